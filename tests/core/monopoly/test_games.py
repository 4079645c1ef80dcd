"""Whole games: what is conserved, the long run against the exact chain, and the tallies."""

from collections import Counter
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from core.dice import Dice
from core.errors import BoardError
from core.files.examples import example
from core.monopoly import pieces
from core.monopoly.board import MonopolyBoard
from core.monopoly.chain import long_run
from core.monopoly.games import Tally, Terms, compare_rules, duel, rent_flows
from core.monopoly.games.game import Game
from core.monopoly.games.tables import LONGEST_TURN, Tables
from core.monopoly.moves import rents_at_level
from core.monopoly.pieces import Holding, MonopolyRules, Position
from core.progress import Cancelled, watching
from tests.boards import opening

US = example("monopoly-us")
PINKS_AND_GREENS = Position(
    (Holding(1200, owns={11: 0, 13: 0, 14: 0}), Holding(200, owns={31: 0, 32: 0, 34: 0}))
)
GO, JAIL = pieces.Go("Go"), pieces.Jail("Jail")


def last(tallies):
    return list(tallies)[-1]


def dealt(board, players, cash):
    """Whole groups dealt round the table, so that there is building and ruin."""
    owns = [{} for _ in range(players)]
    for number, group in enumerate(board.members.values()):
        owns[number % players].update(dict.fromkeys(group, 0))
    return Position(tuple(Holding(cash, owns=deeds) for deeds in owns))


def check_books(board, game, money):
    bank = game.bank
    assert bank.cash + bank.pot + sum(p.cash for p in bank.players) == pytest.approx(money)
    assert min(bank.houses, bank.hotels, bank.pot) >= 0
    assert bank.houses + sum(n for n in bank.buildings if n < 5) == board.rules.house_supply
    assert bank.hotels + bank.buildings.count(5) == board.rules.hotel_supply
    held = sum(len(player.cards) for player in bank.players)
    assert held + sum(map(len, game.decks.values())) == sum(len(board.decks[d]) for d in game.decks)
    holdings = []
    for player in bank.players:
        owns = {lot.square: bank.buildings[lot.square] for lot in player.deeds}
        assert owns.keys() == {i for i, owner in enumerate(bank.owners) if owner is player}
        assert not player.bankrupt or (player.cash, owns, player.cards) == (0, {}, [])
        mortgaged = tuple(bank.mortgaged & owns.keys())
        holdings.append(Holding(player.cash, player.square, owns, mortgaged))
    assert sum(bank.buildings) == sum(sum(holding.owns.values()) for holding in holdings)
    assert len(bank.mortgaged) == sum(len(holding.mortgaged) for holding in holdings)
    # The board refuses debt, uneven building, and houses on a railroad or beside a mortgage.
    replace(board, position=Position(tuple(holdings)))


def play_checked(board, position, reserve, seed, rounds):
    game = Game.shuffled(Tables(board), position, reserve, Random(seed))
    money = sum(player.cash for player in position.players)
    for cap in range(1, rounds + 1):
        out = {player: player.square for player in game.bank.players if player.bankrupt}
        winner = game.play(cap)
        check_books(board, game, money)
        assert all(player.square == square for player, square in out.items())
        if winner is not None:
            assert game.bank.playing == [game.bank.players[winner]]
            break
    return game


@pytest.mark.parametrize(
    "rules",
    [
        MonopolyRules(),
        MonopolyRules(jail="pay", parking_pot=True, salary=50),
        MonopolyRules(jail="sit", house_supply=13, hotel_supply=3, salary=100),
    ],
)
def test_money_houses_and_cards_are_conserved(rules):
    board = replace(US, rules=rules)
    games = [play_checked(board, dealt(board, 4, 1500), 100, seed, 60) for seed in range(8)]
    assert sum(player.bankrupt for game in games for player in game.bank.players) >= 8
    assert any(any(game.bank.buildings) for game in games)


MONEY = st.sampled_from([0, 0.1, 1, 7.3, 50, 400])
SIGNED = st.one_of(MONEY, MONEY.map(lambda amount: -amount))
NAME = st.just("x")
SQUARES = st.one_of(
    st.builds(pieces.Street, NAME, st.sampled_from("ab"), MONEY, MONEY, st.tuples(*[MONEY] * 6)),
    st.builds(pieces.Railroad, NAME, st.just("r"), MONEY, st.tuples(MONEY).map(lambda r: r * 9)),
    st.builds(pieces.Utility, NAME, st.just("u"), MONEY, st.tuples(MONEY).map(lambda r: r * 9)),
    st.builds(pieces.Tax, NAME, MONEY),
    st.sampled_from([pieces.Parking("x"), pieces.GoToJail("x"), pieces.CardSquare("x", "deck")]),
)
CARDS = st.one_of(
    st.builds(pieces.Cash, SIGNED),
    st.builds(pieces.FromEach, SIGNED),
    st.builds(pieces.Repairs, MONEY, MONEY),
    st.sampled_from([pieces.JailFree(), pieces.ToJail(), pieces.Advance(0)]),
)
BOARDS = st.builds(
    MonopolyBoard,
    dice=st.sampled_from(["d1", "2d2", "2d6", "3d100"]).map(Dice.parse),
    rules=st.builds(
        MonopolyRules,
        jail=st.sampled_from(["pay", "stay", "sit"]),
        doubles_to_jail=st.integers(0, 3),
        salary=MONEY,
        fine=MONEY,
        house_supply=st.integers(0, 12),
        hotel_supply=st.integers(0, 3),
        parking_pot=st.booleans(),
    ),
    groups=st.just(dict.fromkeys("abru", "#000")),
    squares=st.lists(SQUARES, max_size=9).map(lambda squares: (GO, *squares, JAIL)),
    decks=st.lists(CARDS, min_size=1, max_size=4).map(lambda cards: {"deck": tuple(cards)}),
)


@settings(max_examples=150, deadline=None, derandomize=True, database=None)
@given(BOARDS, st.integers(2, 8), MONEY, MONEY)
def test_the_books_balance_on_odd_boards(board, players, cash, reserve):
    assert play_checked(board, dealt(board, players, cash), reserve, 0, 15).rolls > 0


@pytest.mark.parametrize("doubles_to_jail", [0, 100_000])
def test_a_turn_that_never_ends_leaves_the_game_undecided(doubles_to_jail):
    board = MonopolyBoard(
        squares=(GO, JAIL),
        dice=Dice((1, 2), (1, 1e-300), count=2),
        rules=MonopolyRules(doubles_to_jail=doubles_to_jail),
    )
    tally = last(duel(board, opening(board, 2), 3))
    assert (tally.undecided, tally.rolls) == (3, 3 * LONGEST_TURN)


@pytest.mark.parametrize(
    ("name", "jail"), [("monopoly-us", "stay"), ("monopoly-us", "pay"), ("monopoly-simple", "sit")]
)
def test_the_long_run_matches_the_exact_chain(name, jail):
    board = example(name)
    # No card is held, and all that the landlord receives is rent.
    unwanted = pieces.JailFree | pieces.FromEach
    decks = {
        deck: tuple(pieces.Cash(0) if isinstance(card, unwanted) else card for card in cards)
        for deck, cards in board.decks.items()
    }
    board = replace(board, decks=decks, rules=replace(board.rules, jail=jail, hotel_supply=22))
    owns = {i: 5 * isinstance(deed, pieces.Street) for i, deed in board.deeds.items()}
    position = Position((Holding(10**11), Holding(0, owns=owns)))
    tables, games, rolls = Tables(board), 100, 3000
    shares, rents, turns = np.zeros((games, 40)), np.zeros((games, 40)), 0
    for seed in range(games):
        game = Game.shuffled(tables, position, 10**12, Random(seed))
        token, landlord = game.bank.players
        landed, paid = Counter(), Counter()
        for _ in range(rolls):
            had = landlord.cash
            turns += not game.roll(token)
            landed[token.square] += 1
            paid[token.square] += landlord.cash - had
        shares[seed] = [landed[square] / rolls for square in range(40)]
        rents[seed] = [paid[square] / rolls for square in range(40)]

    run = long_run(board)
    for seen, exact in (
        (shares, run.by_square(run.per_roll)),
        (rents, run.expected(rents_at_level(board, run.rests, 5))),
    ):
        error = seen.std(axis=0, ddof=1) / games**0.5
        assert np.all(np.abs(seen.mean(axis=0) - exact) <= 4 * error + 1e-12)
    assert games * rolls / turns == pytest.approx(run.rolls_per_turn, rel=0.003)
    per_turn = rents.sum() * rolls / turns
    assert per_turn == pytest.approx(rent_flows(board, position)[1].earned, rel=0.01)


def test_pinks_with_cash_beat_greens_without():
    tally = last(duel(US, PINKS_AND_GREENS, 500))
    assert tally.interval(0)[0] > 0.85
    assert tally.wins[0] / sum(tally.wins) > 0.85


def test_tallies_grow_and_the_last_repeats_for_a_seed():
    position = opening(US, 3)
    tallies = list(duel(US, position, 200, Terms(seed=5)))
    counts = [tally.games for tally in tallies]
    assert counts == sorted(set(counts))
    assert counts[-1] == 200
    assert all(sum(tally.wins) + tally.undecided == tally.games for tally in tallies)
    assert last(duel(US, position, 200, Terms(seed=5))) == tallies[-1]
    assert last(duel(US, position, 200, Terms(seed=-5))) != tallies[-1]


def test_games_at_the_cap_are_undecided():
    tally = last(duel(US, opening(US, 2), 20, Terms(cap=2)))
    assert (tally.win_by_seat, tally.undecided_share) == ((0, 0), 1)
    assert (tally.median_rounds, tally.mean_rounds) == (None, None)


def test_a_game_counts_the_round_in_which_it_is_won():
    board = MonopolyBoard(squares=(GO, JAIL, pieces.Tax("Tax", 9)), dice=Dice.parse("d1"))
    tally = last(duel(board, Position((Holding(9), Holding(8))), 3, Terms(cap=2)))
    assert (tally.wins, tally.rolls, tally.median_rounds, tally.mean_rounds) == ((3, 0), 12, 2, 2)


def test_the_statistics_of_a_tally():
    tally = Tally(10, (6, 0), 4, 0, won_in_round=(0, 4, 1, 0, 0, 0, 1))
    assert tally.interval(0) == pytest.approx((0.3127, 0.8318), abs=1e-4)
    assert tally.interval(1) == pytest.approx((0, 0.2775), abs=1e-4)
    assert tally.margin == pytest.approx(0.2596, abs=1e-4)
    assert (tally.median_rounds, tally.mean_rounds) == (2, 2)
    assert Tally(10, (5, 0), 5, 0, won_in_round=(0, 5)).median_rounds is None


def test_a_duel_reports_progress_and_can_be_cancelled_within_a_game():
    shares = []
    with watching(shares.append):
        last(duel(US, PINKS_AND_GREENS, 10))
    known = [share for share in shares if share is not None]
    assert (known == sorted(known), known[-1]) == (True, 0.9)

    def cancel(done):
        shares.append(done)
        if len(shares) > 50:
            raise Cancelled

    shares.clear()
    board = MonopolyBoard(squares=(GO, JAIL))
    with watching(cancel), pytest.raises(Cancelled):
        last(duel(board, opening(board, 2), 1, Terms(cap=100_000)))


@pytest.mark.parametrize(
    ("request_", "reason"),
    [
        (lambda: duel(US, Position((Holding(0, owns={5: 1}), Holding(0))), 1), "Nothing can be"),
        (lambda: duel(US, PINKS_AND_GREENS, 0), "number of games"),
        (lambda: opening(US, 1), "number of players"),
        (lambda: Terms(reserve=-1), "reserve"),
        (lambda: Terms(reserve=float("nan")), "reserve"),
        (lambda: Terms(cap=0), "cap"),
    ],
)
def test_bad_requests_are_refused_at_once(request_, reason):
    with pytest.raises(BoardError, match=reason):
        request_()


def test_unchanged_rules_give_the_same_games():
    usual, other = last(compare_rules(replace(US, players=1), US.rules, None, 20))
    assert usual == other == last(duel(US, opening(US, 2), 20))


@pytest.mark.parametrize(
    ("change", "wins", "rounds"),
    [
        ({"salary": 5}, (0, 1), 13),
        ({"salary": 10}, (0, 0), None),
        ({"starting_cash": 30}, (0, 1), 13),
        # The first to parking takes both players' tax, so it is the second who runs out.
        ({"parking_pot": True}, (1, 0), 9),
    ],
)
def test_house_rules_change_who_wins_and_when(change, wins, rounds):
    # Both tokens step together, and pay the tax in rounds 1, 5, 9 and 13.
    board = MonopolyBoard(
        squares=(GO, pieces.Tax("Tax", 10), JAIL, pieces.Parking("Parking")),
        dice=Dice.parse("d1"),
        rules=MonopolyRules(salary=0, starting_cash=20),
    )
    usual, other = last(compare_rules(board, replace(board.rules, **change), None, 1))
    assert (usual.wins, usual.median_rounds) == ((0, 1), 9)
    assert (other.wins, other.median_rounds) == (wins, rounds)


def test_a_change_of_starting_cash_shifts_a_position_but_not_below_nothing():
    pinks, greens = PINKS_AND_GREENS.players
    shifted = Position((replace(pinks, cash=700), replace(greens, cash=0)))
    _, other = last(compare_rules(US, MonopolyRules(starting_cash=1000), PINKS_AND_GREENS, 30))
    assert other == last(duel(US, shifted, 30))
