"""Every figure of a race against the naive solver, on boards that mix all the rules."""

import math
from collections import defaultdict
from decimal import localcontext
from fractions import Fraction
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import BoardError, analyze, load
from core.dice import Dice
from core.markov.graph import SMALL
from core.markov.length import PERCENTILES
from core.race.board import Jump, edits
from core.race.solve.matrices import Matrices
from core.race.solve.whatif import means_with
from core.race.text.describe import rulebook
from tests.boards import board_of, race
from tests.core.exact import decimal
from tests.core.race.naive import Solver, Throw
from tests.strategies import races, random_race, seeded, tables

HORIZON = 400


def close(value, tolerance=1e-11):
    return pytest.approx(math.inf if value is None else np.array(value, float), 1e-9, tolerance)


def finished_by(solver, turns):
    return np.array([at.get(solver.player.won, 0.0) for at in solver.history(turns, float)])


def still_to_finish(solver, done):
    return float(solver.finish_probability()) - done[-1]


def check_distribution(length, done, rest):
    """`done` is the naive distribution up to a horizon; `rest` is the chance of ending later."""
    assert length.complete
    assert length.cdf(len(done) - 1) == close(done)
    for p in PERCENTILES:
        reached = np.flatnonzero(done >= p / 100 - 1e-12)
        if len(reached):
            assert length.percentile(p) == reached[0]
        elif done[-1] + rest < p / 100 - 1e-9:
            assert length.percentile(p) is None
    ending = np.diff(done, prepend=0)
    if ending.max() > max(rest, 1e-9):
        assert length.mode == np.argmax(ending >= ending.max() - 1e-14)


def check_solo(fields, origin=None, horizon=HORIZON):
    solver = Solver(fields, origin)
    analysis = analyze(board_of(fields), starts=[solver.player.first.square])
    turns = analysis.turns
    assert analysis.finish_probability == close(solver.finish_probability())
    assert (analysis.finish_probability == 1) == solver.certain
    assert analysis.trap_squares == solver.trap_squares
    assert turns.mean == close(solver.mean())
    assert turns.sd == close(math.sqrt(solver.variance()) if solver.certain else None, 1e-7)
    assert turns.min == solver.shortest()
    done = finished_by(solver, horizon)
    check_distribution(turns, done, still_to_finish(solver, done))
    if turns.min is None:
        assert turns.mode is None


def check_rounds(fields, starts):
    solvers = {square: Solver(fields, square) for square in set(starts)}
    done = {square: finished_by(solver, HORIZON) for square, solver in solvers.items()}
    wins = np.zeros(len(starts))
    for seat, square in enumerate(starts):
        chance = np.diff(done[square])
        for other, place in enumerate(starts):
            if other != seat:
                chance *= 1 - (done[place][1:] if other < seat else done[place][:-1])
        wins[seat] = chance.sum()
    left = np.prod([1 - done[square] for square in starts], axis=0)
    rest = left[-1] - math.prod(1 - float(solvers[s].finish_probability()) for s in starts)

    analysis = analyze(board_of(fields), starts=starts)
    rounds = analysis.rounds
    check_distribution(rounds, 1 - left, rest)
    assert analysis.win_by_seat == close(wins, 1e-10 + rest)
    assert sum(analysis.win_by_seat) == close(wins.sum() + rest, 1e-10)
    assert rounds.min == min(filter(None, map(Solver.shortest, solvers.values())), default=None)
    if not any(solver.certain for solver in solvers.values()):
        assert rounds.mean == rounds.sd == math.inf
    elif left[-1] < 1e-14:
        variance = np.diff(-left) @ (np.arange(1, len(left)) - left.sum()) ** 2
        assert rounds.mean == close(left.sum())
        assert rounds.sd**2 == close(variance, 1e-8)


def check_jumps(fields, origin=None):
    solver = Solver(fields, origin)
    effects = analyze(board_of(fields), starts=[solver.player.first.square]).jumps
    assert [e.jump.source for e in effects] == sorted(jump["from"] for jump in fields["jumps"])
    if not solver.certain:
        assert all(math.isnan(e.uses) and math.isnan(e.turns_added) for e in effects)
        return
    uses, mean = solver.uses(), solver.mean()
    for effect in effects:
        others = [jump for jump in fields["jumps"] if jump["from"] != effect.jump.source]
        without = Solver(fields | {"jumps": others}, origin).mean()
        assert effect.uses == close(uses[effect.jump.source])
        assert effect.turns_added == close(
            -math.inf if without is None else mean - without, 1e-9 * float(mean)
        )


def check_position(fields, turns, rng):
    analysis, exact = analyze(board_of(fields)), defaultdict(Fraction)
    for rest, chance in Solver(fields).history(turns)[-1].items():
        exact[rest.square] += chance
    position = analysis.position(turns)
    assert sum(position.values()) == close(1)
    if sum(exact.values()) < 1:  # the rest of it is inside an endless turn
        for square in (position.keys() | exact.keys()) - set(analysis.trap_squares):
            assert position.get(square, 0) == close(exact[square])
        return
    assert position == {square: close(chance, 0) for square, chance in exact.items()}
    among = rng.sample(range(fields["rules"]["start"], fields["squares"] + 1), 2)
    if whole := sum(exact[square] for square in among):
        assert analysis.position(turns, among) == {s: close(exact[s] / whole, 0) for s in among}
    else:
        with pytest.raises(BoardError, match="cannot be on any"):
            analysis.position(turns, among)


def any_start(fields, rng):
    return rng.randrange(fields["rules"]["start"], fields["squares"])


@seeded(150)
@given(races())
def test_a_solo_game(fields):
    check_solo(fields)


@seeded(100)
@given(tables(), st.randoms(use_true_random=True))
def test_a_solo_game_with_geese_holds_and_cards(fields, rng):
    check_solo(fields, rng.choice([None, any_start(fields, rng)]), horizon=100)
    check_jumps(fields)


@seeded(60)
@given(races(), st.randoms(use_true_random=True))
def test_a_solo_game_from_any_square(fields, rng):
    check_solo(fields, any_start(fields, rng))


@seeded(60)
@given(races(), st.integers(2, 8), st.randoms(use_true_random=True))
def test_several_players_from_any_squares(fields, players, rng):
    squares = [fields["rules"]["start"], any_start(fields, rng), any_start(fields, rng)]
    check_rounds(fields, rng.choices(squares, k=players))


@seeded(80)
@given(races(), st.randoms(use_true_random=True))
def test_what_each_jump_does(fields, rng):
    check_jumps(fields, rng.choice([None, any_start(fields, rng)]))


@seeded(100)
@given(races(), st.integers(0, 9), st.randoms(use_true_random=True))
def test_where_the_token_is(fields, turns, rng):
    check_position(fields, turns, rng)


def lengthened(fields, by):
    """The same game at the far end of a longer board, behind which every token is carried back."""
    last, start = fields["squares"], fields["rules"]["start"]
    jumps = [jump | {"from": jump["from"] + by, "to": jump["to"] + by} for jump in fields["jumps"]]
    jumps += [{"from": square, "to": by + start} for square in range(1, by + start)]
    specials = [special | {"square": special["square"] + by} for special in fields["specials"]]
    return fields | {"squares": last + by, "jumps": jumps, "specials": specials}


@pytest.mark.parametrize("seed", range(25))
def test_the_sparse_solver_on_mixed_rules(seed):
    rng = Random(seed)
    fields = lengthened(random_race(rng), SMALL + 20)
    check_solo(fields)
    check_rounds(fields, [any_start(fields, rng), fields["squares"] - 1])
    check_position(fields, 5, rng)


@pytest.fixture
def sixty_digits():
    with localcontext(prec=60):
        yield


@pytest.mark.usefixtures("sixty_digits")
@pytest.mark.parametrize("seed", [0, 1, 3, 4, 5, 6, 7, 8])  # 2 takes the naive solver many seconds
def test_large_boards_on_mixed_rules(seed):
    rng = Random(seed)
    fields = random_race(rng, SMALL + 60, SMALL + 120, crowding=0.1)
    solver, analysis = Solver(fields, number=decimal), analyze(board_of(fields))
    assert analysis.finish_probability == close(solver.finish_probability())
    assert analysis.trap_squares == solver.trap_squares
    assert analysis.turns.mean == close(solver.mean())
    assert analysis.turns.min == solver.shortest()
    done = finished_by(solver, 150)
    check_distribution(analysis.turns, done, still_to_finish(solver, done))
    if solver.certain:
        uses = solver.uses()
        assert [e.uses for e in analysis.jumps] == close(
            [uses[e.jump.source] for e in analysis.jumps]
        )


def test_a_turn_that_never_ends_is_a_trap_and_blocks_nobody():
    fields = {
        "format": 1,
        "game": "race",
        "squares": 5,
        "dice": "d2",
        "rules": {"start": 0},
        "jumps": [{"from": 1, "to": 5}, {"from": 3, "to": 2}, {"from": 4, "to": 2}],
        "specials": [{"square": 2, "effect": "again"}],
    }
    analysis = analyze(board_of(fields), players=2)
    assert (analysis.finish_probability, analysis.trap_squares) == (0.5, [2])
    assert analysis.win_by_seat == close([0.5, 0.25])
    assert analysis.position(3) == {2: 0.5, 5: 0.5}
    assert (analysis.rounds.percentile(75), analysis.rounds.percentile(76)) == (1, None)
    check_solo(fields)


@seeded(60)
@given(races())
def test_the_shortest_game_can_be_played(fields):
    solver, game = Solver(fields), analyze(board_of(fields)).shortest
    assert (game and game.turns) == solver.shortest()
    rest, player = solver.player.first, solver.player
    for hop in game.hops if game else ():
        assert hop.start == rest.square
        rolls = player.roll(rest._replace(owed=0), Throw(hop.total))
        rest = next(roll.rest for roll in rolls if roll.rest.square == hop.rest)
    assert not game or rest == player.won


@seeded(40)
@given(races(), st.integers(1, 6))
def test_the_matrix_and_the_turns_to_go(fields, power):
    analysis = analyze(board_of(fields))
    matrix = Matrices(analysis.chain).matrix("P", power)
    for square in range(fields["rules"]["start"], fields["squares"]):
        position = analyze(analysis.board, starts=[square]).position(power)
        row = np.bincount(matrix.squares, matrix.values[matrix.labels.index(str(square))])
        assert row == close([position.get(s, 0) for s in range(len(row))])
        assert analysis.turns_to_go[square] == close(Solver(fields, square).mean())


def test_a_shortest_game_too_unlikely_for_a_float():
    analysis = analyze(race(6000))
    assert analysis.turns.min == 1000
    assert analysis.shortest.log10_chance == close(-1000 * math.log10(6))


def test_a_condition_too_unlikely_for_a_float():
    among = analyze(load("classic")).position(1_000_000, [97, 99])
    assert among == pytest.approx(analyze(load("classic")).position(2_000, [97, 99]), rel=1e-9)


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        ({"players": 9}, "number of players"),
        ({"players": 3, "starts": [0, 1]}, "3 starting squares"),
        ({"starts": [100]}, "starting square"),
        ({"starts": []}, "number of players"),
        ({"level": 2}, "Monopoly"),
    ],
)
def test_a_bad_request_names_its_cause(request_, cause):
    with pytest.raises(BoardError, match=cause):
        analyze(load("classic"), **request_)


def test_a_jump_that_earns_a_roll_saves_a_turn_wherever_it_is_dropped():
    plain = race(12, dice=Dice((2,)), players=1)
    again = Jump(2, 6, again=True)
    board = edits.with_jumps(plain, new=[again])
    assert analyze(board).turns.mean == pytest.approx(3)
    assert analyze(board).jumps[0].turns_added == pytest.approx(-3)
    *_, means = means_with(analyze(plain).chain, [again, Jump(2, 6)])
    assert means == pytest.approx([3, 4])
    assert "After jumping from 2, go again." in rulebook(board)
