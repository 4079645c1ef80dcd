"""The curve and the colour of each jump.

A jump with a `Bend` in the board is drawn from that alone. One is chosen for any other: the
cheapest of a family of curves, between a few spots on its two squares, on a map of what is in the
way. It leaves the curve that it would take with no other jump about only for a clear gain.
"""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import numpy as np
from msgspec.structs import replace

from ...arrays import Floats
from ...lazy import lazy
from ..board import RaceBoard
from ..board.bends import MAX_ARC, SHADES, Bend
from .layout import Box, Layout, Points, directions, distances_to
from .obstacles import NUMBER, WORDS, Obstacles
from .shapes import layout_of

Manner = Literal["straight", "sweeping", "wriggling"]
Ends = tuple[int, int]

MOST_TIDIED = 150  # beyond that the search would be felt, so jumps take their plainest curves

# Of the jumps that go up and of those that go down, in each look.
_MANNERS: dict[str, tuple[Manner, Manner]] = {
    "chutes": ("straight", "sweeping"),
    "snakes": ("straight", "wriggling"),
    "sweets": ("straight", "sweeping"),
    "space": ("straight", "sweeping"),
    "parchment": ("sweeping", "sweeping"),
}
_SPOTS = np.array([0.1 + 0.25j, 0.5 + 0.42j, -0.36 + 0.46j, 0.56 - 0.1j, 0.05 + 0.55j])
_BESIDE_WORDS = np.array([0.52 - 0.46j])
_ON_START = np.array([-0.3 - 0.8j, 0.52 - 0.46j])
_ARCS = [0.0, 0.09, -0.09, 0.19, -0.19, 0.3, -0.3]
_LONGEST_SWAY = 6.0  # a longer jump sways no more than one of so many cells
_SHORTLIST = 6
_WORTH_A_DETOUR = 3.0


@dataclass(frozen=True)
class Route:
    points: Points
    bend: Bend

    @lazy
    def box(self) -> Box:
        return Box.round(self.points, 0.5)

    def at(self, share: float) -> complex:
        return complex(np.interp(share, np.linspace(0, 1, len(self.points)), self.points))

    def distance(self, point: complex) -> float:
        return float(distances_to(self.points, np.array([point]))[0])


def worded(board: RaceBoard) -> frozenset[int]:
    """The squares with more on them than a number. A jump's end keeps to their top right corner."""
    specials = (special.square for special in board.specials)
    return frozenset([*board.labels, *board.icons, *specials, *board.safe, 0, board.squares])


def routing_of(board: RaceBoard, arm: int = 0) -> "Routing":
    """The same object for boards whose jumps are drawn from the same things.

    The jumps of every arm are bent like those of the first.
    """
    jumps = sorted((jump.source, jump.to) for jump in board.jumps)
    bends = tuple((ends, board.bends.get(ends[0])) for ends in jumps)
    if arm:
        routes = routing_of(board).routes
        bends = tuple((ends, routes[ends].bend) for ends in jumps)
    return _routing(layout_of(board, arm), bends, worded(board), _MANNERS[board.look])


class Routing:
    def __init__(
        self,
        layout: Layout,
        bends: tuple[tuple[Ends, Bend | None], ...],
        worded: frozenset[int],
        manners: tuple[Manner, Manner],
    ) -> None:
        self._layout, self._given = layout, dict(bends)
        self._worded, self._manners = worded, manners
        self.shared = worded.intersection(square for ends in self._given for square in ends)
        self.numbers = self._place_numbers()

    @lazy
    def routes(self) -> dict[Ends, Route]:
        given = self._given
        if len(given) > MOST_TIDIED or all(given.values()):
            return {ends: self.drawn(ends, given[ends] or self._plainest(ends)) for ends in given}
        return self._shaded(self._untangled())

    @lazy
    def crossed(self) -> frozenset[int]:
        """The squares over which some jump may pass."""
        points = np.concatenate([[0j], *(route.points for route in self.routes.values())])
        near = points[1:, None] + np.array([0, 0.25, -0.25, 0.25j, -0.25j])
        return frozenset(self._layout.under(near).ravel().tolist())

    def route(self, ends: Ends) -> Route:
        """A jump that is not on the board takes its plainest curve, so is steady in the hand."""
        return self.routes.get(ends) or _in_hand(self, ends)

    def drawn(self, ends: Ends, bend: Bend) -> Route:
        starts, stops = (self._spots(square) for square in ends)
        sways = _sways(self._manner(ends), _rounded(_span(starts, stops)), [(bend.arc, bend.wave)])
        first, last = min(bend.spots[0], len(starts) - 1), min(bend.spots[1], len(stops) - 1)
        return Route(_swayed(starts[[first]], stops[[last]], sways)[0, 0, 0], bend)

    def bent_through(self, ends: Ends, point: complex) -> Bend:
        """The bend with which the middle part of a jump passes through a point."""
        route = self.routes[ends]
        along = ((point - route.at(0)) / (route.at(1) - route.at(0) + 1e-12)).real
        share, bend = min(max(along, 0.25), 0.75), route.bend
        unbowed, bowed = (self.drawn(ends, replace(bend, arc=arc)).at(share) for arc in (0, 1))
        arc = ((point - unbowed) / (bowed - unbowed)).real
        return replace(bend, arc=round(min(max(arc, -MAX_ARC), MAX_ARC), 2) + 0.0)

    def _manner(self, ends: Ends) -> Manner:
        up, down = self._manners
        return up if ends[1] > ends[0] else down

    def _plainest(self, ends: Ends) -> Bend:
        family, _ = _family(self._manner(ends))
        arc, wave = family[0]
        return Bend(arc, wave, shade=ends[0] % SHADES)

    def _held(self, ends: Ends) -> Route:
        """One that is being moved by an end keeps its colour."""
        bend = self._plainest(ends)
        for end in (1, 0):
            for other, route in self.routes.items():
                if other[end] == ends[end]:
                    bend = replace(bend, shade=route.bend.shade)
        return self.drawn(ends, bend)

    def _place_numbers(self) -> Points:
        layout = self._layout
        numbers = layout.centres + layout.number * layout.rooms.imag / layout.rooms.imag[1]
        moved = sorted(self.shared)
        numbers[moved] -= np.maximum(layout.number.real + 0.19, 0)
        return np.asarray(numbers)

    def _spots(self, square: int) -> Points:
        if not self._layout.number:  # then there is nothing on a square to keep clear of
            return self._layout.centres[[square]]
        spots = _ON_START if not square else _BESIDE_WORDS if square in self._worded else _SPOTS
        room = self._layout.rooms[square]
        return np.asarray(
            self._layout.centres[square] + spots.real * room.real + 1j * spots.imag * room.imag
        )

    def _lettering(self) -> Obstacles:
        layout, obstacles = self._layout, Obstacles(self._layout.bounds)
        last = layout.squares[-1]
        if layout.number:
            obstacles.add(self.numbers[1:], *NUMBER)
        obstacles.add(self.numbers[sorted(self.shared - {0})], NUMBER.reach, WORDS.cost)
        obstacles.add(layout.centres[sorted(self._worded)] + 0.15j, *WORDS)
        obstacles.add(layout.centres[[last]], 1.2 * layout.rooms[last].imag, 2 * WORDS.cost)
        return obstacles

    def _untangled(self) -> dict[Ends, Route]:
        obstacles = self._lettering()
        routes = {ends: self.drawn(ends, bend) for ends, bend in self._given.items() if bend}
        alone = {ends: self._best(ends, obstacles) for ends in self._given if ends not in routes}
        for route in routes.values():
            obstacles.add_jump(route.points)
        for route in alone.values():
            obstacles.add_ends(route.points)
        spans = {ends: float(abs(own.points[-1] - own.points[0])) for ends, own in alone.items()}
        # Ladders and short jumps go first, as they have the least room to give way.
        for ends in sorted(alone, key=lambda ends: (ends[1] < ends[0], spans[ends])):
            own = alone[ends]
            obstacles.remove_ends(own.points)
            detour = self._best(ends, obstacles)
            stay, go = obstacles.prices(np.array([own.points, detour.points]), spans[ends])
            routes[ends] = detour if stay - go > _WORTH_A_DETOUR else own
            obstacles.add_jump(routes[ends].points)
        return routes

    def _best(self, ends: Ends, obstacles: Obstacles) -> Route:
        starts, stops = (self._spots(square) for square in ends)
        length, manner = _span(starts, stops), self._manner(ends)
        family, strains = _family(manner)
        sways = _sways(manner, _rounded(length), family)
        # Only the few best sways go on to be tried between all the spots.
        prices = obstacles.prices(_swayed(starts[:1], stops[:1], sways), length)[0, 0] + strains
        best = prices.argsort(kind="stable")[:_SHORTLIST]
        curves = _swayed(starts, stops, sways[best])
        prices = obstacles.prices(curves, length) + strains[best]
        # An end is best in the middle of its square, and a very short jump cannot be drawn.
        prices += 0.35 * np.add.outer(starts != starts[0], 1.0 * (stops != stops[0]))[..., None]
        prices += 4 * np.maximum(1.1 - abs(stops - starts[:, None]), 0)[..., None]
        start, stop, sway = map(int, np.unravel_index(prices.round(3).argmin(), prices.shape))
        arc, wave = family[best[sway]]
        return Route(curves[start, stop, sway].copy(), Bend(arc, wave, (start, stop)))

    def _shaded(self, routes: dict[Ends, Route]) -> dict[Ends, Route]:
        """Each jump that had no bend gets a shade that those of its kind nearby do not have."""
        taken: dict[tuple[bool, int], Points] = defaultdict(lambda: np.zeros(0, complex))
        for source, to in sorted(routes, key=lambda ends: (not self._given[ends], ends)):
            curve, bend, up = routes[source, to].points, routes[source, to].bend, to > source
            if not self._given[source, to]:
                shades = [(source + offset) % SHADES for offset in range(SHADES)]
                gaps = [_gap(curve, taken[up, shade]) for shade in shades]
                bend = replace(bend, shade=shades[int(np.argmax(gaps))])
            taken[up, bend.shade] = np.append(taken[up, bend.shade], curve[::4])
            routes[source, to] = Route(curve, bend)
        return routes


_routing = lru_cache(maxsize=32)(Routing)
_in_hand = lru_cache(maxsize=8)(Routing._held)  # each frame asks for it more than once


@lru_cache
def _family(manner: Manner) -> tuple[list[tuple[float, float]], Floats]:
    """The arcs and waves to try, the best looking first, and how much worse each looks."""
    if manner == "straight":
        family = [(arc, 0.0) for arc in (0.0, 0.12, -0.12, 0.24, -0.24)]
    else:
        waves = (1.0, -1.0, 0.0, 1.6, -1.6) if manner == "sweeping" else (1.0, -1.0)
        family = [(arc, wave) for arc in _ARCS for wave in waves]
    arc, wave = np.abs(family).T
    strains = 4 * arc
    if manner == "straight":
        strains[arc != 0] += 7
    elif manner == "sweeping":
        strains += 0.45 * abs(wave - 1)
        strains[(arc == 0) & (wave == 0)] += 3
    return family, strains


def _sways(manner: Manner, length: float, arcs_and_waves: list[tuple[float, float]]) -> Floats:
    """For each, how far it lies to the side of the straight line, from end to end."""
    angle = np.linspace(0, np.pi, int(min(max(7 * length, 16), 72)))
    reach, (arcs, waves) = min(length, _LONGEST_SWAY), np.array(arcs_and_waves).T[..., None]
    sways = arcs * reach * np.sin(angle)
    if manner == "sweeping":
        sways += waves * 0.075 * reach * np.sin(2 * angle)
    elif manner == "wriggling":
        wriggle = min(0.1 * length, 0.21) * np.sin(max(round(length * 1.1), 3) * angle)
        sways += np.copysign(1, waves) * wriggle * np.minimum(angle * length / 2, 1)  # a neck
    return np.asarray(sways)


def _swayed(starts: Points, stops: Points, sways: Floats) -> Points:
    """A curve for each start, stop and sway."""
    runs = (stops - starts[:, None])[..., None, None]
    lines = starts[:, None, None, None] + runs * np.linspace(0, 1, sways.shape[1])
    return np.asarray(lines + 1j * directions(runs) * sways)


def _span(starts: Points, stops: Points) -> float:
    return max(float(abs(stops[0] - starts[0])), 0.1)


def _rounded(length: float) -> float:
    return max(round(length * 2), 1) / 2


def _gap(curve: Points, others: Points) -> float:
    """The distance from a curve to the nearest of the others, up to as far as matters."""
    return float(abs(curve[::4, None] - others).min(initial=1.2))
