"""Where the squares of a board lie, whatever its shape.

Points are complex numbers, x + y × i with y downward, in cells: a square is about one across.
"""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...arrays import Floats, Ints
from ...lazy import lazy

Points = NDArray[np.complexfloating[Any, Any]]
Step = tuple[int, int]  # a square, and one that follows it

CORNERS = 48  # in every outline
CIRCLE = np.exp(2j * np.pi * np.arange(CORNERS) / CORNERS)

_REACH = 0.72  # from a square's centre to its corners


@dataclass(frozen=True)
class Box:
    """An upright rectangle, by its top left and bottom right corners."""

    low: complex
    high: complex

    @classmethod
    def round(cls, points: Points, margin: float = 0) -> "Box":
        x, y = points.real, points.imag
        return cls(
            complex(x.min() - margin, y.min() - margin), complex(x.max() + margin, y.max() + margin)
        )

    @property
    def size(self) -> complex:
        return self.high - self.low

    def margins(self, points: Points) -> Floats:
        """How far inside each point is; negative outside."""
        after, before = points - self.low, self.high - points
        return np.asarray(np.min([after.real, after.imag, before.real, before.imag], axis=0))

    def meets(self, other: "Box") -> bool:
        one, two = other.high - self.low, self.high - other.low
        return min(one.real, one.imag, two.real, two.imag) >= 0

    def shares(self, points: Points) -> Points:
        inside = points - self.low
        return np.asarray(inside.real / self.size.real + 1j * inside.imag / self.size.imag, complex)


@dataclass(frozen=True, eq=False)
class Layout:
    """Arrays run by square from 0, the start off the board, which is used only if `first` is 0."""

    first: int
    centres: Points
    outlines: Points  # a row of corners for each square
    headings: Points  # the way of travel, of length 1
    rooms: Points  # half the width and height of the upright box that a square has for contents
    road: Points  # where the way from square to square passes through each
    number: complex  # from a square's centre to its number; 0 where seats count differently
    frame: Box  # what a picture fills, and what the shares of a path are shares of
    # On a board with forks: the steps that are not a short straight line to the next number.
    side_roads: dict[Step, Points] = field(default_factory=dict)
    breaks: frozenset[int] = frozenset()  # the squares from which there is no such line

    @property
    def squares(self) -> range:
        return range(self.first, len(self.centres))

    @lazy
    def bounds(self) -> Box:
        tight = Box.round(self.outlines[self.first :], 0.26)
        boxes = [tight, self.frame, *(Box.round(road, 0.4) for road in self.side_roads.values())]
        return Box.round(np.array([corner for box in boxes for corner in (box.low, box.high)]))

    @lazy
    def roads(self) -> list[Points]:
        """Every line along which squares follow each other."""
        cuts = [self.first, *sorted(square + 1 for square in self.breaks), len(self.road)]
        return [*(self.road[a:b] for a, b in pairwise(cuts)), *self.side_roads.values()]

    @lazy
    def gates(self) -> Points:
        """Where each square gives on to the next."""
        here, there = self.rooms.imag[:-1], self.rooms.imag[1:]
        return self.road[:-1] + np.diff(self.road) * here / (here + there)

    @lazy
    def breadth(self) -> float:
        """The cells across the squares' narrowest way: 1 if they lie in a line."""
        spread = self.centres[1:] - self.centres[1:].mean()
        lengthwise = np.exp(0.5j * np.angle((spread**2).sum()))
        return float(np.ptp((spread / lengthwise).imag).round(6)) + 1

    def square_at(self, point: complex) -> int | None:
        offsets, rooms = (self.centres - point)[self.first :], self.rooms[self.first :]
        boxed = (abs(offsets.real) <= rooms.real) & (abs(offsets.imag) <= rooms.imag)
        apart = abs(offsets) - rooms.imag
        best = int(np.where(boxed, apart - 1e3, apart).argmin())
        return best + self.first if boxed[best] or apart[best] <= _REACH - 0.4 else None

    def nearest(self, point: complex) -> int | None:
        """More forgiving than `square_at`: the gaps between the turns of a road count."""
        apart = abs(self.road - point)[self.first :]
        return int(apart.argmin()) + self.first if apart.min() < 0.95 else None

    def beside(self, square: int, direction: complex) -> int | None:
        """The next square to the left, right, above or below, as for the arrow keys."""
        seen = (self.road - self.road[square])[self.first :] / direction
        ahead = seen.real > np.maximum(0.99 * abs(seen.imag), 1e-9)
        costs = np.where(ahead, seen.real + 1.5 * abs(seen.imag), np.inf)
        # Along the road first, so that the keys can reach every square.
        costs[abs(np.array(self.squares) - square) == 1] -= 0.8
        return int(costs.argmin()) + self.first if ahead.any() else None

    def within(self, box: Box) -> Ints:
        """The squares that may show in a box."""
        near = box.margins(self.centres) > -2 * self.rooms.real
        return np.flatnonzero(near[self.first :]) + self.first

    def under(self, points: Points) -> Ints:
        """Roughly which square is under each of many points; 0 for none."""
        return np.asarray(self._map[self._on_map(points)])

    def _on_map(self, points: Points) -> tuple[Ints, Ints]:
        low, high = self.bounds.low, self.bounds.high
        row = 2 * (points.imag.clip(low.imag - 1, high.imag + 1) - low.imag // 1 + 1)
        column = 2 * (points.real.clip(low.real - 1, high.real + 1) - low.real // 1 + 1)
        return row.astype(int), column.astype(int)

    @lazy
    def _map(self) -> Ints:
        """The squares by half cells, with a rim of 0."""
        size = self.bounds.size
        found = np.zeros((int(2 * size.imag) + 7, int(2 * size.real) + 7), int)
        for offset in (0.25 + 0.25j, 0.25 - 0.25j, -0.25 + 0.25j, -0.25 - 0.25j, 0):
            found[self._on_map(self.centres[1:] + offset)] = np.arange(1, len(self.centres))
        return found


def lengths_along(line: Points) -> Floats:
    return np.concatenate([[0], abs(line[1:] - line[:-1]).cumsum()])


def points_along(line: Points, distances: Floats) -> Points:
    return np.asarray(np.interp(distances, lengths_along(line), line))


def spread_along(line: Points, count: int) -> Points:
    """So many points, evenly spaced from one end of a line to the other."""
    return points_along(line, np.linspace(0, lengths_along(line)[-1], count))


def distances_to(line: Points, points: Points) -> Floats:
    """The distance from each point to the nearest part of a line."""
    steps = np.diff(line) + 1e-12
    along = (points[:, None] - line[:-1]) / steps
    return np.asarray((abs(along - np.clip(along.real, 0, 1)) * abs(steps)).min(axis=1))


def directions(steps: Points) -> Points:
    """Each of length 1; to the right where there is no step."""
    return np.asarray(np.exp(1j * np.angle(steps)))


def rounded(x: float, y: float, radius: float) -> Points:
    """A rectangle from -x to x and -y to y, with round corners."""
    arc = radius * np.exp(0.5j * np.pi * np.linspace(0, 1, CORNERS // 4))
    middles = (x - radius) * np.array([1, -1, -1, 1]) + (y - radius) * np.array([1j, 1j, -1j, -1j])
    return np.asarray(middles[:, None] + 1j ** np.arange(4)[:, None] * arc).ravel()
