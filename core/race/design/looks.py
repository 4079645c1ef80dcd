"""How ugly a layout is: a price on each jump, on each pair of jumps, and on the mix.

Points are complex numbers, column + row × i. A price of 1 is a blemish, and a crossing costs 5.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...arrays import Bools, Floats, Ints
from ..board import RaceBoard
from ..layout import Layout
from .plan import PlannedJump, spacing

Points = NDArray[np.complexfloating[Any, Any]]

BREACH = 1e7  # worse than any miss, so it is paid only where nothing else fits
_VACANCY = 12.0
_CROSSING = 5.0
_GRAZE = 8.0
_CLEARANCE = 0.95
_WRONG_LENGTH = 8.0
_UNEVEN, _UNFAIR = 6.0, 30.0


class Looks:
    def __init__(self, board: RaceBoard, plan: list[PlannedJump]) -> None:
        self._layout = layout = Layout.of(board)
        cells = np.array([layout.cell(square) for square in range(board.squares + 1)])
        self._point: Points = cells[:, 0] + 1j * cells[:, 1]
        self._square = np.zeros((layout.columns + 2, layout.rows + 2), int)  # with a rim of 0
        self._square[cells[1:, 0] + 1, cells[1:, 1] + 1] = np.arange(1, board.squares + 1)
        self._spacing = spacing(
            board, len(board.jumps) + sum(not planned.spare for planned in plan)
        )
        self._mixed = any(planned.ladder and planned.chute for planned in plan)
        # An end would hide the text on a square, or the start or finish.
        self._hides = np.zeros(board.squares + 1)
        self._hides[list(board.labels)] = 1.5
        self._hides[[1, -1]] = 4.0
        # Jumps repel each other, which would drive them all to the rim.
        self._at_side = np.isin(cells[:, 0], (0, layout.columns - 1))
        self._rim = 0.5 * self._at_side + 0.5 * np.isin(cells[:, 1], (0, layout.rows - 1))

    def ends_for(self, planned: PlannedJump, sources: Ints, random: np.random.Generator) -> Ints:
        """For each source a likely end at random, or 0 where that falls off the board."""
        size, layout = len(sources), self._layout
        length = planned.length * random.lognormal(0, 0.3, size) * random.choice((-1, 1), size)
        heading = 1j * np.exp(1j * random.uniform(-1, 1, size)) if layout.rows > 1 else 1
        end = np.round(self._point[sources] + length * heading)
        column, row = np.clip(end.real, -1, layout.columns), np.clip(end.imag, -1, layout.rows)
        return np.asarray(self._square[column.astype(int) + 1, row.astype(int) + 1])

    def vacancy(self, planned: PlannedJump) -> float:
        return 0.0 if planned.spare else _VACANCY

    def alone(self, planned: PlannedJump, sources: Ints, ends: Ints) -> Floats:
        line = self._point[ends] - self._point[sources]
        across, up = np.abs(line.real), np.abs(line.imag)
        price = _WRONG_LENGTH * np.log(np.abs(line) / planned.length) ** 2 + 2.0 * planned.spare
        price += self._hides[sources] + self._hides[ends] + 3.0 * (np.abs(ends - sources) < 3)
        price += self._rim[sources] + self._rim[ends]
        if self._layout.rows > 1:
            price += (across == 0) * (1.0 + 2.0 * self._at_side[sources]) + 1.0 * (across > up)
            price += BREACH * (across > 2 * up)
        return np.asarray(price)

    def beside(self, sources: Ints, ends: Ints, other_sources: Ints, other_ends: Ints) -> Floats:
        """For each jump, the price of all its pairs with the others."""
        a, b = self._point[sources], self._point[ends]
        c, d = self._point[other_sources], self._point[other_ends]
        apart = np.abs((a + b)[:, None] - (c + d)) / 2
        reach = np.maximum((np.abs(b - a)[:, None] + np.abs(d - c)) / 2 + 1, 2 * self._spacing)
        one, other = np.nonzero(apart < reach)
        alike = (ends > sources)[one] == (other_ends > other_sources)[other]
        price = self._pair(a[one], b[one], c[other], d[other], alike)
        return np.bincount(one, price, len(sources)).astype(float)

    def mix(self, ladders: Ints | int, chutes: Ints | int) -> Floats:
        """Mild up to two of one kind for each of the other, and steep beyond."""
        excess, total = np.abs(np.subtract(ladders, chutes)), np.add(ladders, chutes)
        unfair = np.maximum(excess - np.maximum(total / 3, 1), 0)
        return np.asarray(self._mixed * (_UNEVEN * excess**2 / (total + 2) + _UNFAIR * unfair))

    def _pair(self, a: Points, b: Points, c: Points, d: Points, alike: Bools) -> Floats:
        # Each jump's ends, in a frame where the other runs from 0 to 1.
        ab, cd = b - a, d - c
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
