"""Whole games: every event against a naive ledger, and the long run against the exact chain."""

import json
from collections import Counter
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from core.dice import Dice
from core.files.boardfile import dumps
from core.files.examples import example
from core.monopoly.advice.flows import rent_flows
from core.monopoly.board import MonopolyBoard
from core.monopoly.board import parts as pieces
from core.monopoly.board.parts import Holding, MonopolyRules, Position
from core.monopoly.board.positions import with_position
from core.monopoly.games.game import Game, shuffled
from core.monopoly.games.tables import tables_of
from core.monopoly.play.series import Terms
from core.monopoly.rules.rents import rents_at_level
from core.monopoly.solve.chain import long_run
from core.monopoly.text.story import watch_game
from tests.boards import board_of
from tests.core.monopoly.ledger import Ledger
from tests.strategies import monopolies, seeded

US = example("monopoly-us")
GO, JAIL = pieces.Go("Go"), pieces.Jail("Jail")


def dealt(board, players, cash):
    """Whole groups dealt round the table, so that there is building and ruin."""
    owns = [{} for _ in range(players)]
    for number, group in enumerate(board.members.values()):
        owns[number % players].update(dict.fromkeys(group, 0))
    return Position(tuple(Holding(cash, owns=deeds) for deeds in owns))


def new_game(board, position, terms, record=None):
    tables, rng = tables_of(board), Random(terms.seed)
    styles = terms.seated(len(position.players))
    return Game(tables, position, styles, shuffled(tables, rng), tables.dice(rng), record)


def play_checked(board, position, terms):
    """How many events there were of each kind."""
    ledger, kinds = Ledger(json.loads(dumps(board)), position), Counter()
    cards = sum(map(len, board.decks.values()))

    def record(event):
        kinds[type(event).__name__] += 1
        ledger.apply(event)
        ledger.matches(game.bank)
        assert sum(ledger.cards) + sum(map(len, game.decks.values())) == cards

    game, unrecorded = new_game(board, position, terms, record), new_game(board, position, terms)
    assert (game.play(terms.cap), game.rolls) == (unrecorded.play(terms.cap), unrecorded.rolls)
    ledger.matches(unrecorded.bank)
    return kinds


@pytest.mark.parametrize(
    "rules",
    [
        MonopolyRules(),
        MonopolyRules(jail="pay", parking_pot=True, pot_seed=100, salary=50, go_bonus=30),
        MonopolyRules(jail="sit", house_supply=13, hotel_supply=3, rent_in_jail=False),
        MonopolyRules(auctions=False, utility_roll="fresh", starting_cash=700),
    ],
)
def test_a_naive_ledger_agrees_after_every_event(rules):
    board, kinds = replace(US, rules=rules), Counter()
    opening = Position((Holding(rules.starting_cash),) * 4)
    for seed in range(3):
        kinds += play_checked(board, opening, Terms(cap=80, seed=seed))
        mixed = Terms(("simple", "trader") * 2, 100, 60, seed)
        kinds += play_checked(board, dealt(board, 4, 1500), mixed)
    assert (
        min(kinds[k] for k in ("Bankrupt", "Built", "Traded", "Lifted", "Declined", "KeptCard")) > 1
    )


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
    dice=st.sampled_from(["d1", "2d2", "2d6", "2d40"]).map(Dice.parse),
    rules=st.builds(
        MonopolyRules,
        jail=st.sampled_from(["pay", "stay", "sit"]),
        doubles_to_jail=st.integers(0, 3),
        salary=MONEY,
        fine=MONEY,
        house_supply=st.integers(0, 12),
        hotel_supply=st.integers(0, 3),
        parking_pot=st.booleans(),
        pot_seed=MONEY,
        go_bonus=MONEY,
        auctions=st.booleans(),
        rent_in_jail=st.booleans(),
    ),
    groups=st.just(dict.fromkeys("abru", "#000")),
    squares=st.lists(SQUARES, max_size=9).map(lambda squares: (GO, *squares, JAIL)),
    decks=st.lists(CARDS, min_size=1, max_size=4).map(lambda cards: {"deck": tuple(cards)}),
)


@settings(max_examples=80, deadline=None, derandomize=True, database=None)
@given(BOARDS, st.integers(2, 8), MONEY, MONEY, st.sampled_from(["simple", "trader"]))
def test_the_books_balance_on_odd_boards(board, players, cash, reserve, style):
    assert play_checked(board, dealt(board, players, cash), Terms((style,), reserve, 10))["Rolled"]


@seeded(30)
@given(monopolies)
def test_traders_keep_the_rules_on_any_board(fields):
    assert play_checked(board_of(fields), Position((Holding(900),) * 3), Terms(cap=25))["Rolled"]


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
        assert roll.words.startswith(f"{named.name(roll.seat)} rolls {roll.faces[0]} + ")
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
    # No card is held, and all that the landlord receives is rent.
    unwanted = pieces.JailFree | pieces.FromEach
    decks = {
        deck: tuple(pieces.Cash(0) if isinstance(card, unwanted) else card for card in cards)
        for deck, cards in board.decks.items()
    }
    board = replace(board, decks=decks, rules=replace(board.rules, jail=jail, hotel_supply=22))
    owns = {i: 5 * isinstance(deed, pieces.Street) for i, deed in board.deeds.items()}
    position = Position((Holding(10**11), Holding(0, owns=owns)))
    games, rolls = 60, 3000
    shares, rents, turns = np.zeros((games, 40)), np.zeros((games, 40)), 0
    for seed in range(games):
        game = new_game(board, position, Terms(("simple",), 10**12, seed=seed))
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
    assert per_turn == pytest.approx(rent_flows(run, position)[1].earned, rel=0.01)
