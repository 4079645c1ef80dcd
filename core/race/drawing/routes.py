"""The curve of each jump, chosen to keep clear of other jumps, of numbers and of text.

Whatever is in the way adds to a map of costs. A jump tries a family of curves between a few spots
on its two squares, and its own curve is the cheapest with no other jump about. It leaves that only
for a clear gain, so an edit moves few of the others.
"""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal

import numpy as np

from ...arrays import Floats, Ints
from ...lazy import lazy
from .layout import Box, Layout, Points, directions

Bend = Literal["straight", "sweeping", "wriggling"]
Ends = tuple[int, int]

SHADES = 5

_FINE = 8  # points of the map to a cell
_RIM = 1.0
_SHORTLIST = 6
_MOST_ROUTED = 150  # beyond that the search would be felt, so jumps take their plainest curves
_SPOTS = np.array([0.1 + 0.25j, 0.5 + 0.42j, -0.36 + 0.46j, 0.56 - 0.1j, 0.05 + 0.55j])
_BESIDE_WORDS = np.array([0.52 - 0.46j])
_ON_START = np.array([-0.3 - 0.8j, 0.52 - 0.46j])
_ARCS = [0.0, 0.09, -0.09, 0.19, -0.19, 0.3, -0.3]  # as shares of a jump's length
# What is in the way: how far it reaches, and about what it costs to go straight over it.
_NUMBER = (0.36, 0.55)
_WORDS = (0.55, 2.5)
_END = (0.62, 10.0)
_BY_AN_END = (1.2, 2.0)
_BODY = (0.6, 2.0)
_WORTH_A_DETOUR = 3.0


@dataclass(frozen=True)
class Route:
    """`shade` picks a colour that differs from those of the jumps nearby."""

    points: Points
    shade: int

    @lazy
    def box(self) -> Box:
        return Box.round(self.points, 0.5)

    def at(self, share: float) -> complex:
        return complex(np.interp(share, np.linspace(0, 1, len(self.points)), self.points))

    def distance(self, point: complex) -> float:
        starts, steps = self.points[:-1], np.diff(self.points) + 1e-12
        along = (point - starts) / steps
        return float((abs(along - np.clip(along.real, 0, 1)) * abs(steps)).min())


class Routing:
    """`worded` squares have text or an icon, so a jump's end keeps to their top right corner."""

    def __init__(
        self, layout: Layout, jumps: tuple[Ends, ...], worded: frozenset[int], up: Bend, down: Bend
    ) -> None:
        self._layout, self._worded, self._up, self._down = layout, worded, up, down
        self.shared = worded.intersection(square for ends in jumps for square in ends)
        self.numbers = self._place_numbers()
        self._costs = _Costs(layout.bounds)
        self._costs.add(self.numbers[1:], *_NUMBER)
        self._costs.add(self.numbers[sorted(self.shared - {0})], _NUMBER[0], _WORDS[1])
        self._costs.add(layout.centres[sorted(worded)] + 0.15j, *_WORDS)
        self._costs.add(layout.centres[-1:], 1.2 * layout.rooms[-1].imag, 2 * _WORDS[1])
        if len(jumps) > _MOST_ROUTED:
            self.routes = {ends: self._plainest(ends) for ends in jumps}
        else:
            self.routes = _shaded(self._untangled(jumps))

    @lazy
    def crossed(self) -> frozenset[int]:
        """The squares over which some jump may pass."""
        points = np.concatenate([[0j], *(route.points for route in self.routes.values())])
        near = points[1:, None] + np.array([0, 0.25, -0.25, 0.25j, -0.25j])
        return frozenset(self._layout.under(near).ravel().tolist())

    def route(self, ends: Ends) -> Route:
        """Any other than the board's own takes its plainest curve, so is steady in the hand."""
        return self.routes.get(ends) or _in_hand(self, ends)

    def _plainest(self, ends: Ends) -> Route:
        return Route(self._curve(ends, search=False), ends[0] % SHADES)

    def _place_numbers(self) -> Points:
        layout = self._layout
        numbers = layout.centres + layout.number * layout.rooms.imag / layout.rooms.imag[1]
        moved = sorted(self.shared)
        numbers[moved] -= np.maximum(layout.number.real + 0.19, 0)
        return np.asarray(numbers)

    def _untangled(self, jumps: tuple[Ends, ...]) -> dict[Ends, Points]:
        curves = {ends: self._curve(ends) for ends in jumps}
        for curve in curves.values():
            self._costs.mark_ends(curve)
        # Ladders and short jumps go first, as they have the least room to give way.
        for ends in sorted(curves, key=lambda e: (e[1] < e[0], _span(curves[e]))):
            own = curves[ends]
            self._costs.mark_ends(own, -1)
            detour = self._curve(ends)
            stay, go = self._prices(np.array([own, detour]), _span(own))
            curves[ends] = detour if stay - go > _WORTH_A_DETOUR else own
            self._costs.lay(curves[ends])
        return curves

    def _spots(self, square: int) -> Points:
        spots = _ON_START if not square else _BESIDE_WORDS if square in self._worded else _SPOTS
        room = self._layout.rooms[square]
        return np.asarray(
            self._layout.centres[square] + spots.real * room.real + 1j * spots.imag * room.imag
        )

    def _curve(self, ends: Ends, search: bool = True) -> Points:
        starts, stops = (self._spots(square) for square in ends)
        length = max(abs(stops[0] - starts[0]), 0.1)
        bend = self._up if ends[1] > ends[0] else self._down
        sways, strains = _family(bend, max(round(length * 2), 1) / 2)
        curves = _swayed(starts[:1], stops[:1], sways if search else sways[:1])
        if not search:
            return np.array(curves[0, 0, 0])
        # Only the few best sways go on to be tried between all the spots.
        best = (self._prices(curves, length)[0, 0] + strains).argsort(kind="stable")[:_SHORTLIST]
        curves = _swayed(starts, stops, sways[best])
        prices = self._prices(curves, length) + strains[best]
        # An end is best in the middle of its square, and a very short jump cannot be drawn.
        prices += 0.35 * np.add.outer(starts != starts[0], 1.0 * (stops != stops[0]))[..., None]
        prices += 4 * np.maximum(1.1 - abs(stops - starts[:, None]), 0)[..., None]
        return np.array(curves.reshape(-1, sways.shape[1])[prices.round(3).argmin()])

    def _prices(self, curves: Points, length: float) -> Floats:
        costs = self._costs.at(curves)
        return np.asarray(costs.mean(axis=-1) * length + 0.5 * (costs[..., 0] + costs[..., -1]))


routing_of = lru_cache(maxsize=6)(Routing)
_in_hand = lru_cache(maxsize=1)(Routing._plainest)  # each frame asks for it more than once


class _Costs:
    def __init__(self, bounds: Box) -> None:
        self._origin, size = bounds.low - _RIM * (1 + 1j), bounds.size + 2 * _RIM * (1 + 1j)
        self._rows, self._columns = int(size.imag * _FINE) + 1, int(size.real * _FINE) + 1
        costs, edge = np.full((self._rows, self._columns), 8.0), int((_RIM + 0.4) * _FINE)
        costs[edge:-edge, edge:-edge] = 0
        self._costs = costs.ravel()

    def at(self, points: Points) -> Floats:
        return self._costs[self._places(points)]

    def add(self, points: Points, reach: float, cost: float) -> None:
        offsets, heights = _mound(reach)
        places = self._places(points)[:, None] + offsets @ (self._columns, 1)
        np.add.at(
            self._costs, places.ravel() % len(self._costs), np.tile(cost * heights, len(points))
        )

    def lay(self, curve: Points) -> None:
        step = abs(curve[2] - curve[0])
        self.add(curve[::2], _BODY[0], _BODY[1] * step / _BODY[0])
        self.mark_ends(curve)

    def mark_ends(self, curve: Points, sign: int = 1) -> None:
        for reach, cost in (_END, _BY_AN_END):
            self.add(curve[[0, -1]], reach, sign * cost)

    def _places(self, points: Points) -> Ints:
        at = (points - self._origin) * _FINE + (0.5 + 0.5j)
        # Whatever strays off the map wraps round, by way of its costly rim.
        places = at.imag.astype(int) * self._columns + at.real.astype(int)
        return np.asarray(places % len(self._costs))


@cache
def _mound(reach: float) -> tuple[Ints, Floats]:
    """Offsets on the map, and heights that add up to about 1 along a line over the top."""
    most = int(reach * _FINE)
    offsets = np.mgrid[-most : most + 1, -most : most + 1].reshape(2, -1).T
    heights = (1 - (offsets**2).sum(axis=1) / (reach * _FINE) ** 2) * 0.75 / reach
    return offsets[heights > 0], heights[heights > 0]


@lru_cache(maxsize=256)
def _family(bend: Bend, length: float) -> tuple[Floats, Floats]:
    """Sideways sways from end to end, the best looking first, and how much worse each looks."""
    angle = np.linspace(0, np.pi, int(min(max(7 * length, 16), 72)))
    reach = min(length, 6.0)
    if bend == "straight":
        arcs, twists, wave = [0.0, 0.12, -0.12, 0.24, -0.24], [0.0], 0 * angle
    elif bend == "sweeping":
        arcs, twists = _ARCS, [0.075, -0.075, 0.0, 0.12, -0.12]
        wave = reach * np.sin(2 * angle)
    else:
        arcs, twists = _ARCS, [1.0, -1.0]
        wave = min(0.1 * length, 0.21) * np.sin(max(round(length * 1.1), 3) * angle)
        wave *= np.minimum(angle * length / 2, 1)  # a straight neck
    pairs = np.array([(arc, twist) for arc in arcs for twist in twists])
    sways = pairs[:, :1] * reach * np.sin(angle) + pairs[:, 1:] * wave
    strains = 4 * abs(pairs[:, 0]) + 7.0 * (bend == "straight") * (pairs[:, 0] != 0)
    if bend == "sweeping":
        strains += 6 * abs(abs(pairs[:, 1]) - 0.075) + 3.0 * (pairs == 0).all(axis=1)
    return sways, strains


def _swayed(starts: Points, stops: Points, sways: Floats) -> Points:
    """A curve for each start, stop and sway."""
    runs = (stops - starts[:, None])[..., None, None]
    lines = starts[:, None, None, None] + runs * np.linspace(0, 1, sways.shape[1])
    return np.asarray(lines + 1j * directions(runs) * sways)


def _span(curve: Points) -> float:
    return float(abs(curve[-1] - curve[0]))


def _shaded(curves: dict[Ends, Points]) -> dict[Ends, Route]:
    routes: dict[Ends, Route] = {}
    taken: dict[tuple[bool, int], Points] = defaultdict(lambda: np.zeros(0, complex))
    for (source, to), curve in curves.items():
        shades = [(source + offset) % SHADES for offset in range(SHADES)]
        gaps = [_gap(curve, taken[to > source, shade]) for shade in shades]
        shade = shades[int(np.argmax(gaps))]
        taken[to > source, shade] = np.append(taken[to > source, shade], curve[::4])
        routes[source, to] = Route(curve, shade)
    return routes


def _gap(curve: Points, others: Points) -> float:
    """Up to as far as matters."""
    return float(abs(curve[::4, None] - others).min(initial=1.2))
