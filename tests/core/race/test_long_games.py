"""Games of up to 1e15 turns, where plain floating point loses every digit."""

import math
from decimal import Decimal, localcontext
from functools import cache

import numpy as np
import pytest

from core import analyze
from core.markov.graph import SMALL
from core.markov.length import PERCENTILES
from tests.boards import board_of
from tests.core.exact import decimal
from tests.core.race.naive import Solver


def walls(squares, rows, width=5, also=(), **more):
    """`rows` maps the first square of each row of chutes to where they all lead."""
    jumps = [{"from": first + i, "to": to} for first, to in rows.items() for i in range(width)]
    jumps += [dict(zip(("from", "to", "chance"), jump, strict=True)) for jump in also]
    return {"format": 1, "game": "race", "squares": squares, "jumps": jumps} | more


def loaded(odds, faces=(1, 2)):
    """A spinner whose last face, the only one that clears a chute, comes up once in `odds`."""
    return {"faces": faces, "weights": [odds] * (len(faces) - 1) + [1]}


SIXES = {"again_on": [6], "third_in_a_row": "void"}
RESTART = {"again_on": [1], "third_in_a_row": "restart"}
MISS = [{"square": 1, "effect": "miss", "turns": 2}]
WIDE = {
    "one wall": walls(200, dict.fromkeys(range(2, 108, 6), 0)),
    "spread walls": walls(200, dict.fromkeys(range(10, 190, 17), 0)),
    "wells in a row": walls(200, {f: 0 if f < 100 else 97 for f in range(2, 194, 6) if f != 98}),
    "extra rolls": walls(200, dict.fromkeys(range(10, 150, 16), 0), rules=SIXES, specials=MISS),
    "sparse": walls(SMALL + 30, dict.fromkeys(range(10, 200, 19), 0)),
    "sparse wells": walls(SMALL + 30, {f: f - f % 100 for f in range(10, 300, 20)}),
}
# Few states, so that their powers can be taken to 60 digits.
NARROW = {
    "one well": walls(8, {2: 0, 4: 0, 6: 0}, 1, dice=loaded(30_000)),
    "two equal wells": walls(12, {2: 0, 4: 0, 8: 6, 10: 6}, 1, dice=loaded(10**7)),
    "a quick way and a slow one": walls(
        9, {3: 2, 5: 2, 7: 2}, 1, [(1, 9, 0.5)], dice=loaded(10**4)
    ),
    "periodic": walls(11, {1: 3, 2: 4}, 1, dice=loaded(40, (-1, 1))),
    "a slow ring": walls(8, {5: 0}, 1, dice=loaded(10**12, (1, 5))),
    "extra rolls": walls(
        8, {2: 0, 4: 0, 6: 0}, 1, dice=loaded(20_000), specials=MISS, rules=RESTART
    ),
    "a trap beside a well": walls(
        9, {2: 0, 4: 0, 7: 6, 8: 6}, 1, [(5, 9, 0.625)], dice=loaded(10**6)
    ),
}


@pytest.mark.parametrize("name", WIDE)
def test_moments_and_uses_keep_nine_digits(name):
    solver, analysis = Solver(WIDE[name]), analyze(board_of(WIDE[name]))
    assert 1e6 < solver.mean() < 1e15
    assert analysis.turns.mean == pytest.approx(solver.mean(), rel=1e-9)
    assert analysis.turns.sd == pytest.approx(math.sqrt(solver.variance()), rel=1e-9)
    uses = solver.uses()
    for effect in analysis.jumps:
        assert effect.uses == pytest.approx(uses[effect.jump.source], rel=1e-9)
    for players in range(1, 9):
        race = analyze(analysis.board, players=players)
        assert race.rounds.complete and not race.rounds.too_long
        assert sum(race.win_by_seat) == pytest.approx(1, abs=1e-9)


@pytest.mark.parametrize("players", range(1, 9))
def test_one_deep_well_is_exponential(players):
    """To about one part in the mean, which is far beyond 1e9."""
    mean = float(Solver(WIDE["one wall"]).mean()) / players
    rounds = analyze(board_of(WIDE["one wall"]), players=players).rounds
    assert (rounds.mean, rounds.sd) == pytest.approx((mean, mean), rel=1e-9)
    for p in PERCENTILES:
        assert rounds.percentile(p) == pytest.approx(-mean * math.log1p(-p / 100), rel=1e-9)


class Precise:
    """The distribution of a solo game from powers of its matrix, to 60 digits."""

    def __init__(self, fields):
        solver = Solver(fields)
        rows = solver.turns()
        states = sorted(rows)
        self.first, self.won = states.index(solver.player.first), states.index(solver.player.won)
        with localcontext(prec=60):
            exact = [[rows[a].get(b, 0) for b in states] for a in states]
            self.powers = [np.array([[decimal(p) for p in row] for row in exact])]
            for _ in range(60):
                self.powers.append(self.powers[-1] @ self.powers[-1])

    def left(self, turns):
        with localcontext(prec=60):
            spread = np.eye(len(self.powers[0]), dtype=object)[self.first]
            for bit, power in enumerate(self.powers):
                spread = spread @ power if turns >> bit & 1 else spread
            return 1 - spread[self.won]

    def mean_of_least(self, players):
        """The sum of left(n)^players over all n, by doubling on the chain of all the tokens."""
        playing = np.arange(len(self.powers[0])) != self.won
        with localcontext(prec=60):
            sums = np.ones((int(playing.sum()),) * players, object)
            for power in self.powers:
                later = sums
                for _ in range(players):
                    later = np.tensordot(later, power[playing][:, playing], (0, 1))
                sums = sums + later
        return float(sums[(self.first,) * players])


@cache
def precise(name):
    return Precise(NARROW[name])


@pytest.mark.parametrize("players", [1, 2, 3, 8])
@pytest.mark.parametrize("name", NARROW)
def test_percentiles_and_rounds_against_sixty_digits(name, players):
    exact, analysis = precise(name), analyze(board_of(NARROW[name]), players=players)
    rounds, never = analysis.rounds, float(exact.left(2**60)) ** players
    assert rounds.complete
    assert sum(analysis.win_by_seat) == pytest.approx(1 - never, abs=1e-9)
    for p in PERCENTILES:
        turn, left = rounds.percentile(p), 1 - Decimal(p) / 100 + Decimal("1e-12")
        assert (turn is None) == (never > left)
        if turn is not None:
            slack = turn // 10**9
            assert (
                exact.left(turn + slack) ** players
                <= left
                < exact.left(turn - slack - 1) ** players
            )
    if players <= 2 and rounds.certain:
        assert rounds.mean == pytest.approx(exact.mean_of_least(players), rel=1e-9)


def test_a_mean_beyond_floats_is_too_long_and_keeps_its_minimum():
    turns = analyze(board_of(walls(3000, dict.fromkeys(range(2, 2990, 6), 0)))).turns
    assert turns.too_long
    assert turns.min == 501
