"""A map of what is in a jump's way, on which a curve has a price."""

from functools import cache
from typing import NamedTuple

import numpy as np

from ...arrays import Floats, Ints
from .layout import Box, Points


class Obstacle(NamedTuple):
    reach: float  # in cells
    cost: float  # of going straight over it, roughly


NUMBER = Obstacle(0.36, 0.55)
WORDS = Obstacle(0.65, 4.0)
_END = Obstacle(0.62, 10.0)
_BY_AN_END = Obstacle(1.2, 2.0)
_BODY = Obstacle(0.6, 2.0)

_FINE = 8  # points of the map to a cell
_RIM = 1.0


class Obstacles:
    def __init__(self, bounds: Box) -> None:
        self._origin, size = bounds.low - _RIM * (1 + 1j), bounds.size + 2 * _RIM * (1 + 1j)
        rows, self._columns = int(size.imag * _FINE) + 1, int(size.real * _FINE) + 1
        costs, edge = np.full((rows, self._columns), 8.0), int((_RIM + 0.4) * _FINE)
        costs[edge:-edge, edge:-edge] = 0
        self._costs = costs.ravel()

    def prices(self, curves: Points, length: float) -> Floats:
        """The price of each of some curves of about one length. The last axis runs along each."""
        costs = self._costs[self._indices(curves)]
        return np.asarray(costs.mean(axis=-1) * length + 0.5 * (costs[..., 0] + costs[..., -1]))

    def add(self, points: Points, reach: float, cost: float) -> None:
        offsets, heights = _mound(reach)
        indices = self._indices(points)[:, None] + offsets @ (self._columns, 1)
        np.add.at(
            self._costs, indices.ravel() % len(self._costs), np.tile(cost * heights, len(points))
        )

    def add_jump(self, curve: Points) -> None:
        step = abs(curve[2] - curve[0])
        self.add(curve[::2], _BODY.reach, _BODY.cost * step / _BODY.reach)
        self.add_ends(curve)

    def add_ends(self, curve: Points) -> None:
        for reach, cost in (_END, _BY_AN_END):
            self.add(curve[[0, -1]], reach, cost)

    def remove_ends(self, curve: Points) -> None:
        for reach, cost in (_END, _BY_AN_END):
            self.add(curve[[0, -1]], reach, -cost)

    def _indices(self, points: Points) -> Ints:
        at = (points - self._origin) * _FINE + (0.5 + 0.5j)
        # Whatever strays off the map wraps round, by way of its costly rim.
        indices = at.imag.astype(int) * self._columns + at.real.astype(int)
        return np.asarray(indices % len(self._costs))


@cache
def _mound(reach: float) -> tuple[Ints, Floats]:
    """Offsets on the map, and heights that add up to about 1 along a line over the top."""
    most = int(reach * _FINE)
    offsets = np.mgrid[-most : most + 1, -most : most + 1].reshape(2, -1).T
    heights = (1 - (offsets**2).sum(axis=1) / (reach * _FINE) ** 2) * 0.75 / reach
    return offsets[heights > 0], heights[heights > 0]
