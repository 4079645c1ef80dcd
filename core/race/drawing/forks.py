"""Lays out a road with forks: the longest way is the main road, and each branch runs beside it."""

import math
from functools import lru_cache
from itertools import count, pairwise
from typing import NamedTuple

import numpy as np

from ...arrays import Floats
from ..board import RaceBoard
from .layout import Box, Points, Step, directions, distances_to, lengths_along, spread_along

Forks = tuple[tuple[int, tuple[int, ...]], ...]  # the items of a board's `next`

_APART = 1.4  # roads that run side by side, in paces from square to square
_ROWS_APART = 1.6
_FINE = 6  # points of the main road to a pace
_SHORT = 1.45  # a step to the next number that is no longer than this is drawn straight
_BOWS = np.array([0, 0.4, -0.4, 0.8, -0.8, 1.3, -1.3, 1.8, -1.8, 2.4, -2.4])  # in cells


def forks_of(board: RaceBoard) -> Forks:
    return tuple(sorted(board.next.items()))


class _Branch(NamedTuple):
    lane: float
    start: float  # in paces along the main road
    end: float
    squares: int


class _Side(NamedTuple):
    """For each pace: how far branches reach out on one side, and their squares to a pace."""

    breadths: Floats
    densities: Floats


class _Plan:
    """By square from 0: the paces `along` the main road, and how far `aside` to its left.

    `lanes` has the same for the middle of each step from square to square.
    """

    def __init__(self, squares: int, forks: Forks) -> None:
        self._after = _ways(squares, forks)
        self._to_go, self._before = [0] * (squares + 1), [list[int]() for _ in range(squares + 1)]
        for square in reversed(range(squares)):
            self._to_go[square] = 1 + max(self._to_go[way] for way in self._after[square])
            for way in self._after[square]:
                self._before[way].append(square)
        self.paces = self._to_go[0]
        self.along, self.aside = np.full(squares + 1, np.nan), np.zeros(squares + 1)
        self.along[squares] = self.paces
        self.lanes: dict[Step, float] = {}
        self._branches: list[_Branch] = []
        for square in range(squares):
            if math.isnan(self.along[square]):
                self._lay_strand(square)
        for square, ways in forks:
            for way in ways:
                if (square, way) not in self.lanes:  # a shortcut, with no squares of its own
                    self.lanes[square, way] = self._take_lane(square, way)

    def side(self, sign: int) -> _Side:
        """The left for 1, and the right for -1."""
        side = _Side(np.zeros(self.paces + 1), np.zeros(self.paces + 1))
        for lane, start, end, squares in self._branches:
            if sign * lane > 0:
                span = slice(max(int(start), 0), max(math.ceil(end) + 1, 0))
                density = (squares + 1) / max(end - start, 1) if squares else 0
                side.breadths[span] = np.maximum(side.breadths[span], abs(lane))
                side.densities[span] = np.maximum(side.densities[span], density)
        return side

    def course(self, step: Step) -> tuple[Floats, Floats]:
        """Along and aside: a step swings out to its lane, follows it, and swings back."""
        start, end = self.along[list(step)]
        along = np.linspace(start, end, int(abs(end - start) * _FINE) + _FINE)
        swing, lane = min(max(abs(end - start) / 2, 1e-6), 1.3), self.lanes[step]
        leaving, joining = (np.minimum(abs(along - at) / swing, 1) for at in (start, end))
        aside = lane + (self.aside[step[0]] - lane) * (1 - leaving) ** 2
        return along, aside + (self.aside[step[1]] - lane) * (1 - joining) ** 2

    def _lay_strand(self, first: int) -> None:
        """The longest way on from a square, until it meets one that has its place."""
        along, strand, join = self.along, [], first
        while math.isnan(along[join]):
            strand.append(join)
            join = max(self._after[join], key=lambda s: (math.isnan(along[s]), self._to_go[s]))
        fork = max(self._before[first], key=along.__getitem__, default=None)
        start = along[join] - len(strand) - 1 if fork is None else along[fork]
        end = max(along[join], start + len(strand) + 1)
        along[strand] = np.linspace(start, end, len(strand) + 2)[1:-1]
        way = [*strand, join] if fork is None else [fork, *strand, join]
        self.aside[strand] = lane = self._take_lane(*way) if first else 0
        self.lanes |= dict.fromkeys(pairwise(way), lane)

    def _take_lane(self, *way: int) -> float:
        """The free one nearest to the main road. A branch of a branch keeps to its side."""
        start, end = self.along[list(way)].min(), self.along[list(way)].max()
        used = {lane for lane, first, last, _ in self._branches if first < end and start < last}
        side = np.sign(self.aside[way[0]] or self.aside[way[-1]])
        lanes = (far * each * _APART for far in count(1) for each in ([side] if side else [1, -1]))
        lane = next(lane for lane in lanes if lane not in used)
        self._branches.append(_Branch(lane, start, end, len(way) - 2))
        return float(lane)


_plan = lru_cache(maxsize=8)(_Plan)


def meandering(squares: int, forks: Forks) -> tuple[Points, dict[Step, Points]]:
    """On a road that runs to and fro: the centres by square from 0, and the steps that curve."""
    plan = _plan(squares, forks)
    left, right = plan.side(1), plan.side(-1)
    across = max(round(math.sqrt((left.breadths + right.breadths + _ROWS_APART).sum())) - 2, 4)
    road, heading = [0j], 1
    while len(road) <= plan.paces * _FINE:
        road += list(road[-1] + heading * np.arange(1, across * _FINE + 1) / _FINE)
        road += _bend(road[-1], heading, left if heading > 0 else right, len(road) // _FINE, across)
        heading = -heading
    line = np.array(road[: plan.paces * _FINE + 1])

    def placed(along: Floats, aside: Floats) -> Points:
        points = _beside(line, along, aside)
        return np.asarray(points + 0.25j * np.sin(0.8 * points.real + 0.3 * points.imag))

    centres = placed(plan.along, plan.aside)
    return centres, {step: placed(*plan.course(step)) for step in _curved(centres, forks)}


def along_line(line: Points, squares: int, forks: Forks) -> Points:
    """The centres by square from 0, with the main road spread along a line from square 1 on."""
    plan = _plan(squares, forks)
    paces = max(plan.paces - 1, 1)
    pace = lengths_along(line)[-1] / paces
    road = spread_along(line, paces * _FINE + 1) / pace
    return np.asarray(pace * _beside(road, plan.along - 1, plan.aside))


def bowed_steps(centres: Points, frame: Box, forks: Forks) -> dict[Step, Points]:
    """For squares placed by hand: each long step bows as little as keeps it clear of the rest."""
    along, curves = np.linspace(0, 1, 25), {}
    for step in _curved(centres, forks) if forks else ():
        start, end = ends = centres[list(step)]
        bows = _BOWS if abs(end - start) > _SHORT else _BOWS[:1]
        sways = 1j * directions(end - start) * bows[:, None] * 4 * along * (1 - along)
        tried = start + (end - start) * along + sways
        others = np.delete(centres, step)
        others = others[distances_to(ends, others) < _BOWS.max() + 1]
        gaps = abs(tried[..., None] - others).min(axis=-1, initial=1)
        crowding = np.maximum(0.9 - gaps, 0) + np.maximum(0.3 - frame.margins(tried), 0) / 2
        curves[step] = tried[(crowding.sum(axis=1) + 0.3 * abs(bows)).argmin()]
    return curves


def _ways(squares: int, forks: Forks) -> list[tuple[int, ...]]:
    given = dict(forks)
    return [given.get(square, (square + 1,)) for square in range(squares)]


def _curved(centres: Points, forks: Forks) -> list[Step]:
    return [
        (square, way)
        for square, ways in enumerate(_ways(len(centres) - 1, forks))
        for way in ways
        if way != square + 1 or abs(centres[way] - centres[square]) > _SHORT
    ]


def _bend(start: complex, heading: int, inner: _Side, pace: int, across: int) -> list[complex]:
    """A half turn upward, wide enough for the branches inside it and between its two rows."""
    behind = inner.breadths[max(pace - across, 0) : pace + 1].max(initial=0)
    ahead = inner.breadths[pace : pace + across + 8].max(initial=0)
    within, density = (each[pace + 1 : pace + 8].max(initial=0) for each in inner)
    radius = max((behind + ahead + _ROWS_APART) / 2, within + 0.85)
    # The inside of a bend is shorter, so squares that lie there spread out those on the main road.
    inside = (radius - within) / density if density else radius
    paces = max(int(math.pi * min(radius, inside) / 1.05), 2)
    angles = -heading * np.linspace(0, np.pi, paces * _FINE + 1)[1:]
    return list(start + 1j * radius * (np.exp(1j * angles) - 1))


def _beside(road: Points, along: Floats, aside: Floats) -> Points:
    """What outruns either end of the road goes straight on."""
    paces = np.arange(len(road)) / _FINE
    ahead = directions(np.interp(along, paces, directions(np.gradient(road))))
    beyond = along - along.clip(0, paces[-1])
    return np.asarray(np.interp(along, paces, road) + ahead * (beyond - 1j * aside))
