"""A board on which each seat has squares of its own, and so a `Layout` of its own: an arm."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from ...lazy import lazy
from .layout import Box, Layout, Points, directions

Style = Literal["tiles", "circles", "lanes"]


class Track(NamedTuple):
    """The keys that arms are laid out from."""

    start: int
    first: int  # of the common squares
    last: int
    squares: int
    pawns: int


class Berths(NamedTuple):
    """Where pawns wait or rest, one on each."""

    centres: Points
    radius: float


class Arm(NamedTuple):
    """By square from 0, as in a `Layout`. `links` show the way across a gap."""

    centres: Points
    outlines: Points
    rooms: Points
    berths: dict[int, Berths]
    links: tuple[Points, ...] = ()

    def turned(self, spin: complex) -> "Arm":
        berths = {s: Berths(each.centres * spin, each.radius) for s, each in self.berths.items()}
        links = tuple(link * spin for link in self.links)
        return Arm(self.centres * spin, self.outlines * spin, self.rooms, berths, links)


class Tile(NamedTuple):
    """One place on the board, with the number that each arm which passes it gives it."""

    centre: complex
    outline: Points
    squares: dict[int, int]


@dataclass(frozen=True, eq=False)
class Arms:
    """`ring` has the centre and outline of each place on it, even one that nobody passes."""

    style: Style
    track: Track
    arms: tuple[Arm, ...]
    ring: tuple[tuple[complex, Points], ...] = ()

    @lazy
    def frame(self) -> Box:
        parts = [arm.outlines[self.track.start :].ravel() for arm in self.arms]
        parts += [link for arm in self.arms for link in arm.links]
        return Box.round(np.concatenate(parts + [outline for _, outline in self.ring]), 0.34)

    @lazy
    def layouts(self) -> tuple[Layout, ...]:
        return tuple(map(self._layout, self.arms))

    @lazy
    def tiles(self) -> tuple[Tile, ...]:
        shapes = {_spot(centre): (centre, outline) for centre, outline in self.ring}
        numbers: dict[complex, dict[int, int]] = defaultdict(dict)
        for index, arm in enumerate(self.arms):
            for square, centre in list(enumerate(arm.centres.tolist()))[self.track.start :]:
                shapes[_spot(centre)] = centre, arm.outlines[square]
                numbers[_spot(centre)][index] = square
        return tuple(Tile(*shape, numbers[spot]) for spot, shape in shapes.items())

    def arm_at(self, point: complex) -> int:
        """The first of the arms that have a square nearest to a point."""
        gaps = [
            (abs(arm.centres - point) - arm.rooms.imag)[self.track.start :].min()
            if layout.square_at(point) is not None
            else np.inf
            for arm, layout in zip(self.arms, self.layouts, strict=True)
        ]
        return int(np.round(gaps, 6).argmin())

    def _layout(self, arm: Arm) -> Layout:
        centres, headings = arm.centres, directions(np.gradient(arm.centres))
        return Layout(
            self.track.start, centres, arm.outlines, headings, arm.rooms, centres, 0j, self.frame
        )


def _spot(centre: complex) -> complex:
    """The same for two centres that differ only by rounding."""
    return complex(round(centre.real + 1e-7, 3), round(centre.imag + 1e-7, 3))
