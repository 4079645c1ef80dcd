"""How ugly a layout is: a price on each jump, on each pair of jumps, and on the mix.

A price of 1 is a blemish, and a crossing costs 5.
"""

import numpy as np

from ...arrays import Bools, Floats, Ints
from ..board import RaceBoard
from ..drawing.layout import Box, Points
from ..drawing.shapes import layout_of
from .plan import PlannedJump, spacing

BREACH = 1e7  # worse than any miss, so it is paid only where nothing else fits
_LEFT_EMPTY = 12.0
_CROSSING = 5.0
_GRAZE = 8.0
_CLEARANCE = 0.95
_WRONG_LENGTH = 8.0
_UNEVEN, _UNFAIR = 6.0, 30.0
_PAST_AN_EFFECT = 0.7  # cells from the middle of a square with an effect, which a jump would hide


class Ugliness:
    def __init__(self, board: RaceBoard, plan: list[PlannedJump]) -> None:
        self._layout = layout = layout_of(board)
        self._point: Points = layout.centres
        self._lane = np.where(layout.headings.real < 0, -layout.headings, layout.headings)
        self._in_line = layout.breadth <= 1.5
        self._spacing = spacing(
            board, len(board.jumps) + sum(not planned.spare for planned in plan)
        )
        self._mixed = any(planned.ladder and planned.chute for planned in plan)
        self._effects = self._point[[special.square for special in board.specials]]
        self._least_squares = 3 if board.squares < 50 else 4  # a shorter jump is not worth drawing
        # An end would hide the text on a square, or the start or finish.
        self._price_of_hiding = np.zeros(board.squares + 1)
        self._price_of_hiding[[*board.labels, *board.icons]] = 1.5
        self._price_of_hiding[[1, -1]] = 4.0
        # Jumps repel each other, which would drive them all to the rim.
        extent = Box.round(layout.centres[1:])
        after, before = self._point - extent.low, extent.high - self._point
        self._at_side = np.minimum(after.real, before.real) < 0.5
        self._rim = 0.5 * self._at_side + 0.5 * (np.minimum(after.imag, before.imag) < 0.5)

    def ends_for(self, planned: PlannedJump, sources: Ints, random: np.random.Generator) -> Ints:
        """For each source a likely end at random, or 0 where that falls off the road."""
        size = len(sources)
        length = planned.length * random.lognormal(0, 0.3, size) * random.choice((-1, 1), size)
        turn = 1 if self._in_line else -1j * np.exp(-1j * random.uniform(-1, 1, size))
        heading = self._lane[sources] * turn
        return self._layout.under(self._point[sources] + length * heading)

    def price_if_empty(self, planned: PlannedJump) -> float:
        return 0.0 if planned.spare else _LEFT_EMPTY

    def price_alone(self, planned: PlannedJump, sources: Ints, ends: Ints) -> Floats:
        """For each jump, the price of its length, its slant and what it hides."""
        line = self._point[ends] - self._point[sources] + 1e-12
        seen = (line / self._lane[sources]).round(6)
        along, across = np.abs(seen.real), np.abs(seen.imag)  # the road at the jump's start
        price = _WRONG_LENGTH * np.log(np.abs(line) / planned.length) ** 2
        if planned.spare:
            price += 2.0
        price += self._price_of_hiding[sources] + self._price_of_hiding[ends]
        price += BREACH * (np.abs(ends - sources) < self._least_squares)
        price += BREACH * self._crosses_an_effect(sources, line)
        price += self._rim[sources] + self._rim[ends]
        if not self._in_line:
            price += (along == 0) * (1.0 + 2.0 * self._at_side[sources]) + 1.0 * (along > across)
            price += BREACH * (along > 2 * across)
        return np.asarray(price)

    def price_beside(
        self, sources: Ints, ends: Ints, other_sources: Ints, other_ends: Ints
    ) -> Floats:
        """For each jump, the price of all its pairs with the others."""
        a, b = self._point[sources], self._point[ends]
        c, d = self._point[other_sources], self._point[other_ends]
        apart = np.abs((a + b)[:, None] - (c + d)) / 2
        reach = np.maximum((np.abs(b - a)[:, None] + np.abs(d - c)) / 2 + 1, 2 * self._spacing)
        one, other = np.nonzero(apart < reach)
        alike = (ends > sources)[one] == (other_ends > other_sources)[other]
        price = self._price_of_pair(a[one], b[one], c[other], d[other], alike)
        return np.bincount(one, price, len(sources)).astype(float)

    def price_of_mix(self, ladders: Ints | int, chutes: Ints | int) -> Floats:
        """It is mild up to twice as many of one kind as of the other, and steep beyond."""
        if not self._mixed:
            return np.zeros(np.shape(ladders))
        excess, total = np.abs(np.subtract(ladders, chutes)), np.add(ladders, chutes)
        unfair = np.maximum(excess - np.maximum(total / 3, 1), 0)
        return np.asarray(_UNEVEN * excess**2 / (total + 2) + _UNFAIR * unfair)

    def _crosses_an_effect(self, sources: Ints, lines: Points) -> Bools:
        seen = (self._effects - self._point[sources, None]) / lines[:, None]
        gaps = np.abs(seen - np.clip(seen.real, 0, 1)) * np.abs(lines[:, None])
        return np.asarray((gaps < _PAST_AN_EFFECT).any(axis=1))

    def _price_of_pair(self, a: Points, b: Points, c: Points, d: Points, alike: Bools) -> Floats:
        # Each jump's ends, in a frame where the other runs from 0 to 1.
        ab, cd = b - a + 1e-12, d - c + 1e-12  # squares of a path may lie on top of each other
        seen = np.array([(c - a) / ab, (d - a) / ab, (a - c) / cd, (b - c) / cd])
        crosses = (seen[0].imag * seen[1].imag < 0) & (seen[2].imag * seen[3].imag < 0)
        gaps = np.abs(seen - np.clip(seen.real, 0, 1)) * np.abs([ab, ab, cd, cd])
        grazes = np.maximum(1 - gaps / _CLEARANCE, 0).sum(axis=0)
        crowds = np.exp(-((gaps / (0.55 * self._spacing)) ** 2)).sum(axis=0)
        near = np.exp(-((np.abs(a + b - c - d) / (2.4 * self._spacing)) ** 2))
        parallel = np.abs((ab / cd).imag) < 1e-9
        return np.asarray(
            _CROSSING * crosses + _GRAZE * grazes + crowds + near * (3.0 * alike + 2.0 * parallel)
        )
