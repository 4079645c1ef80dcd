"""Whole games: every event, compiled and plain, against a naive ledger; and the exact chain."""

import json
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from core.dice import Dice
from core.engine.luck import engine_seed
from core.files.boardfile import dumps
from core.files.examples import example
from core.monopoly.advice.flows import rent_flows
from core.monopoly.board import MAX_CARDS, MAX_SQUARES, MonopolyBoard, parts
from core.monopoly.board.parts import MAX_MONEY, Holding, MonopolyRules, Position
from core.monopoly.board.positions import position_of, with_position
from core.monopoly.board.trades import Trade, check_trade
from core.monopoly.playing.watching import watch_game
from core.monopoly.rules import events as ev
from core.monopoly.rules.apply import apply
from core.monopoly.rules.game import ASK_ANSWER, ASK_BUILD_OR_TRADE, put_first, question
from core.monopoly.rules.moves import OFFER, YES, move_of
from core.monopoly.rules.rents import rents_at_level
from core.monopoly.rules.setup import events_of, lay_out, position_in, trade_in
from core.monopoly.simulation.dealer import shuffle
from core.monopoly.simulation.games import LONGEST_JOURNAL, goes_on, next_move
from core.monopoly.simulation.series import Series, Terms, kit_for, sit_down
from core.monopoly.simulation.styles.catalogue import STYLES
from core.monopoly.solve.chain import long_run
from tests.boards import board_of, largest_monopoly
from tests.core.monopoly.ledger import Ledger
from tests.core.monopoly.legality import is_legal
from tests.strategies import monopolies, seeded

US = example("monopoly-us")
GO, JAIL = parts.Go("Go"), parts.Jail("Jail")
ALL_STYLES = tuple(STYLES)


def shared_out(board, players, cash):
    """Whole groups dealt round the table, so that there is building and ruin."""
    owns = [{} for _ in range(players)]
    for number, group in enumerate(board.members.values()):
        owns[number % players].update(dict.fromkeys(group, 0))
    return with_position(board, Position(tuple(Holding(cash, owns=deeds) for deeds in owns)))


def state_of(game):
    players, deeds = game.players, dict(enumerate(game.deeds))
    return {
        "cash": pytest.approx([*(player.cash for player in players), game.pot], 1e-9, 1e-9),
        "owner": {i: deed.owner for i, deed in deeds.items() if deed.owner >= 0},
        "built": {i: deed.buildings for i, deed in deeds.items() if deed.buildings},
        "mortgaged": {i for i, deed in deeds.items() if deed.mortgaged},
        "stock": (game.houses, game.hotels),
        "at": [player.square for player in players],
        "jailed": {seat for seat, player in enumerate(players) if player.jailed},
        "cards": [player.jail_cards for player in players],
        "out": {seat for seat, player in enumerate(players) if player.bankrupt},
    }


def check_plain_run(board, terms, choose=next_move):
    """The events of game 0, which is not compiled, and the ledger that has checked them."""
    kit, sitting = kit_for(board, terms), sit_down(board, terms, is_recorded=True)
    game, events, states = sitting.game, [], {}
    shuffle(kit.box, game, sitting.dealer, engine_seed(terms.seed), 0)
    while goes_on(game, terms.cap):
        move = choose(kit.box, kit.values, sitting)
        assert is_legal(kit.box, game, move), (move, question(game))
        if move.kind == OFFER:
            check_trade(board, position_in(board, game, game.turn), trade_in(game))
        apply(kit.box, game, move)
        if game.noted:
            events += events_of(game)
            states[len(events)] = state_of(game)
    ledger = Ledger(json.loads(dumps(board)), position_of(board), board.seconds_per_turn)
    ledger.read(events, terms.cap)
    for count, state in states.items():
        assert ledger.states[count] == state
    assert {seat for seat, player in enumerate(game.players) if player.won} == ledger.winners
    return events, ledger


def check_both_runs(board, terms):
    """How many events there were of each kind, and of each kind and reason."""
    events, ledger = check_plain_run(board, terms)
    series = Series(board, terms)
    assert series.events(0, terms.cap) == events and len(events) < LONGEST_JOURNAL
    winners = sum(1 << seat for seat in ledger.winners)
    result = [winners, ledger.rounds, ledger.rolls, ledger.trades, ledger.auctions]
    assert series.tally(1).results.tolist() == [result]
    return Counter(key for event in events for key in (event.kind, (event.kind, event.reason)))


@pytest.mark.parametrize(
    "rules",
    [
        MonopolyRules(),
        MonopolyRules(jail="pay", parking_pot=True, pot_seed=100, salary=50, go_bonus=30),
        MonopolyRules(jail="sit", house_supply=13, hotel_supply=3, rent_in_jail=False),
        MonopolyRules(auctions=False, utility_roll="fresh", starting_cash=700),
        MonopolyRules(dealt=3, first_lap=True, ends_at_bankruptcy=2, roll_again_after_jail=True),
        MonopolyRules(dealt=99, dealt_free=True, time_limit=120),
    ],
    ids=["usual", "pot", "shortage", "poor", "dealt", "timed"],
)
def test_a_naive_ledger_agrees_after_every_event(rules):
    board, kinds = replace(US, rules=rules), Counter()
    for seed in range(2):
        kinds += check_both_runs(board, Terms(cap=80, seed=seed))
        kinds += check_both_runs(board, Terms(ALL_STYLES, 100, 60, seed, "readily"))
        kinds += check_both_runs(shared_out(board, 4, 1500), Terms(ALL_STYLES, 100, 60, seed))
    for kind in (ev.WENT_BANKRUPT, ev.BUILT, ev.TRADED, ev.LIFTED, ev.KEPT_CARD):
        assert kinds[kind] > 1


def test_the_ledger_sees_scarce_buildings_auctioned():
    board = shared_out(replace(US, rules=MonopolyRules(house_supply=14, hotel_supply=2)), 3, 3000)
    assert check_both_runs(board, Terms(("expert",), cap=20))[ev.BUILT, ev.AT_AUCTION]


def test_the_ledger_follows_a_trade_among_three():
    players = (
        Holding(900, owns={1: 0, 16: 0, 18: 0}, mortgaged=(1,)),
        Holding(300, owns={3: 0, 39: 0}, mortgaged=(39,)),
        Holding(300, owns={19: 0, 37: 0}),
    )
    offers = [Trade(((1, 1), (19, 0), (39, 2)), ((0, -120), (1, 100), (2, 20)))]

    def choose(box, values, sitting):
        asked = question(sitting.game).kind
        if asked == ASK_BUILD_OR_TRADE and offers:
            lay_out(sitting.game, offers.pop())
            return move_of(OFFER)
        return move_of(YES) if asked == ASK_ANSWER else next_move(box, values, sitting)

    board = with_position(US, Position(players))
    events, ledger = check_plain_run(board, Terms(("simple",), 900, cap=1), choose)
    assert [ledger.owner[square] for square in (1, 19, 39)] == [1, 0, 2]
    assert sorted(each.amount for each in events if each.reason == ev.FOR_INTEREST) == [3, 20]


def test_the_ledger_notices_any_event_that_is_missing():
    board, terms = shared_out(US, 4, 600), Terms(cap=12)
    events, whole = check_plain_run(board, terms)
    for index in range(0, len(events), 5):
        ledger = Ledger(json.loads(dumps(board)), board.position, board.seconds_per_turn)
        with pytest.raises((AssertionError, KeyError)):
            ledger.read(events[:index] + events[index + 1 :], terms.cap)
            assert ledger.states[-1] == whole.states[-1]


MONEY = st.sampled_from([0, 0.1, 1, 7.3, 50, 400])
SIGNED = st.one_of(MONEY, MONEY.map(lambda amount: -amount))
NAME = st.just("x")
SQUARES = st.one_of(
    st.builds(parts.Street, NAME, st.sampled_from("ab"), MONEY, MONEY, st.tuples(*[MONEY] * 6)),
    st.builds(parts.Railroad, NAME, st.just("r"), MONEY, st.tuples(MONEY).map(lambda r: r * 9)),
    st.builds(parts.Utility, NAME, st.just("u"), MONEY, st.tuples(MONEY).map(lambda r: r * 9)),
    st.builds(parts.Tax, NAME, MONEY),
    st.sampled_from([parts.Parking("x"), parts.GoToJail("x"), parts.CardSquare("x", "deck")]),
)
CARDS = st.one_of(
    st.builds(parts.Cash, SIGNED),
    st.builds(parts.FromEach, SIGNED),
    st.builds(parts.Repairs, MONEY, MONEY),
    st.sampled_from([parts.JailFree(), parts.ToJail(), parts.Advance(0)]),
)
MONEY_RULES = st.fixed_dictionaries(
    {
        **dict.fromkeys(("salary", "fine", "pot_seed", "go_bonus"), MONEY),
        **dict.fromkeys(("parking_pot", "auctions", "rent_in_jail"), st.booleans()),
        **dict.fromkeys(("dealt_free", "first_lap"), st.booleans()),
        "starting_cash": st.sampled_from([0, 7.3, 400, 900, 3000]),
        "house_supply": st.integers(0, 12),
        "hotel_supply": st.integers(0, 3),
        "dealt": st.integers(0, 3),
        "ends_at_bankruptcy": st.sampled_from([None, None, 1, 2]),
        "time_limit": st.sampled_from([None, None, 1, 7.5]),
    }
)
ODD_BOARDS = st.builds(
    MonopolyBoard,
    dice=st.sampled_from(["d1", "2d2", "2d6", "2d40"]).map(Dice.parse),
    rules=st.builds(
        MonopolyRules,
        jail=st.sampled_from(["pay", "stay", "sit"]),
        doubles_to_jail=st.integers(0, 3),
    ),
    groups=st.just(dict.fromkeys("abru", "#000")),
    squares=st.lists(SQUARES, min_size=3, max_size=9).map(lambda squares: (GO, *squares, JAIL)),
    decks=st.lists(CARDS, min_size=1, max_size=4).map(lambda cards: {"deck": tuple(cards)}),
)
SEATINGS = st.lists(st.sampled_from(ALL_STYLES), min_size=2, max_size=8).map(tuple)


@seeded(120)
@given(st.one_of(ODD_BOARDS, monopolies.map(board_of)), MONEY_RULES, SEATINGS, MONEY, st.booleans())
def test_every_style_keeps_the_rules_on_any_board(board, rules, styles, reserve, is_shared_out):
    board = replace(board, rules=replace(board.rules, **rules), players=len(styles))
    if is_shared_out:
        board = shared_out(board, len(styles), rules["starting_cash"])
    assert check_both_runs(board, Terms(styles, reserve, 18, readiness="readily"))[ev.ROLLED]


@pytest.mark.parametrize("group_size", [1, 3, 100])
def test_the_largest_boards_and_sums(group_size):
    board = largest_monopoly(group_size)
    assert (len(board.squares), len(board.decks["Luck"])) == (MAX_SQUARES, MAX_CARDS)
    for each in (board, shared_out(board, 8, MAX_MONEY)):
        assert check_both_runs(each, Terms(ALL_STYLES * 2, cap=8))[ev.PAID]
        assert Series(each, Terms(ALL_STYLES * 2, cap=50)).tally(8).games == 8


def test_games_from_just_after_a_refused_offer_do_not_depend_on_each_other():
    """A review plays on from such a moment, when a player still has ideas for offers to try."""
    deeds = (11, 13, 16, 18, 21), (19, 23, 24), (14,)
    players = tuple(Holding(900, owns=dict.fromkeys(each, 0)) for each in deeds)
    board, terms = with_position(US, Position(players)), Terms(("expert",), cap=2)
    sitting = sit_down(board, terms)
    put_first(sitting.game, ASK_BUILD_OR_TRADE, 0)
    sitting.game.refusals_this_turn = 1
    one_by_one = Series(board, terms, sitting)
    for games in range(1, 101):
        apart = one_by_one.tally(games)
    assert Series(board, terms, sitting).tally(100).results.tolist() == apart.results.tolist()


@pytest.mark.parametrize("seed", range(3))
def test_a_watched_game_can_be_taken_up_at_any_moment(seed):
    named = Position((Holding(1500, name="Ann <b>"), Holding(1500), Holding(1500)), turn=1)
    story = watch_game(with_position(US, named), Terms(seed=seed))
    assert (story.positions[0], story.worths[0]) == (named, (1500,) * 3)
    for roll, before, after in zip(story.rolls, story.positions, story.positions[1:], strict=False):
        with_position(US, before)  # which refuses anything illegal
        assert (roll.seat, roll.squares) == (before.turn, tuple(p.square for p in after.players))
        path = [before.players[roll.seat].square, *(move.end for move in roll.moves)]
        assert [*(move.start for move in roll.moves), roll.squares[roll.seat]] == path
        assert roll.words.startswith(named.name(roll.seat))
        assert not roll.faces or f"rolls {roll.faces[0]} + " in roll.words
    (winner,) = story.positions[-1].solvent
    assert story.ending == f"{named.name(winner)} wins in round {story.rolls[-1].round}"
    assert [worth > 0 for worth in story.worths[-1]] == [seat == winner for seat in range(3)]
    log = " ".join(roll.words for roll in story.rolls)
    assert all(
        word in log for word in ("buys it", "in rent", "gives", "houses", "mortgages", "bankrupt")
    )


@pytest.mark.parametrize(
    ("name", "jail"), [("monopoly-us", "stay"), ("monopoly-us", "pay"), ("monopoly-simple", "sit")]
)
def test_the_long_run_matches_the_exact_chain(name, jail):
    board = example(name)
    # No card is held, and nobody runs short.
    decks = {
        deck: tuple(parts.Cash(0) if isinstance(card, parts.JailFree) else card for card in cards)
        for deck, cards in board.decks.items()
    }
    board = replace(board, decks=decks, rules=replace(board.rules, jail=jail, hotel_supply=22))
    owns = {i: 5 * isinstance(deed, parts.Street) for i, deed in board.deeds.items()}
    position = Position((Holding(10**11), Holding(10**11, owns=owns)))
    games, turns = 60, 2200
    series = Series(with_position(board, position), Terms(("simple",), 10**12))
    shares, rents, all_rolls, all_rent = np.zeros((games, 40)), np.zeros((games, 40)), 0, 0
    for game in range(games):
        events, ends, paid = series.events(game, turns), [0], Counter()
        assert len(events) < LONGEST_JOURNAL
        for event in (event for event in events if event.seat == 0):
            if event.kind == ev.ROLLED:
                ends.append(ends[-1])
            elif event.kind in (ev.MOVED, ev.JAILED):
                ends[-1] = event.square
            elif event.reason == ev.FOR_RENT:
                paid[ends[-1]] += event.amount
        rolls = len(ends) - 1
        shares[game] = np.bincount(ends[1:], minlength=40) / rolls
        rents[game] = [paid[square] / rolls for square in range(40)]
        all_rolls, all_rent = all_rolls + rolls, all_rent + paid.total()

    run = long_run(board)
    for seen, exact in (
        (shares, run.by_square(run.per_roll)),
        (rents, run.expected(rents_at_level(board, run.rests, 5))),
    ):
        error = seen.std(axis=0, ddof=1) / games**0.5
        assert np.all(np.abs(seen.mean(axis=0) - exact) <= 4 * error + 1e-12)
    assert all_rolls / (games * turns) == pytest.approx(run.rolls_per_turn, rel=0.003)
    earned = rent_flows(run, position)[1].earned
    assert all_rent / (games * turns) == pytest.approx(earned, rel=0.01)
