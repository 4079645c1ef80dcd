"""Lays out a ring: as a cross of tiles or of circles where its keys allow, and otherwise round.

The first arm points down, and play goes clockwise. A seat's last common square is at the mouth of
its home lane, which runs to the middle.
"""

import math
from functools import lru_cache

import numpy as np

from ..board import Ring
from .arms import Arm, Arms, Berths, Style, Track
from .layout import CIRCLE, CORNERS, Points, rounded

_DISC = 0.43 * CIRCLE
_ROOM = 0.42 + 0.42j
_PITCH = 1.06  # from one circle of a round board to the next
_YARD = 1.3  # the radius of a round one


@lru_cache(maxsize=4)
def ring_arms(track: Track, ring: Ring, row: bool) -> Arms:
    """With `row`, the pawns finish one on each of the last squares."""
    # An arm of a cross has two sides and a tip, and one of circles a place in its corner too.
    length, corner = divmod(ring.places // ring.arms - 1, 2)
    lane, skipped = track.squares - track.last, ring.places - (track.last - track.first + 1)
    if ring.arms > 2 and length >= 3 and track.first == 1 and skipped < length:
        if corner and _lane_pitch(track, ring, length) >= 0.9:
            return _cross_of_circles(track, ring, length)
        if not corner and not row and 0.5 <= (lane - 1) / (length - 1) <= 1.4:
            return _cross_of_tiles(track, ring, length)
    return _round(track, ring)


def _cross_of_tiles(track: Track, ring: Ring, length: int) -> Arms:
    half, spin = math.pi / ring.arms, _spin(ring)
    inner = 1.5 / math.tan(half)  # from the middle to where an arm begins
    side = 1j * (inner + 0.5 + np.arange(length))
    sector = np.concatenate([side[-1:], side[::-1] - 1, (side + 1) * spin])
    turns = np.concatenate([np.ones(length + 1), np.full(length, spin)])
    outlines = sector[:, None] + turns[:, None] * rounded(0.5, 0.5, 0)

    steps = track.squares - track.last - 1
    depth = (length - 1) / steps
    lane = 1j * (inner + depth * (np.arange(steps)[::-1] + 0.5))
    goal = _polygon(0j, complex(-1.5, inner), complex(1.5, inner))
    home = Arm(
        np.append(lane, 1j * max(inner - 0.52, 0.62 * inner)),
        np.vstack([lane[:, None] + rounded(0.5, depth / 2, 0), goal]),
        np.append(np.full(steps, _ROOM), 0.5 + 0.42j),
        {},
    )

    nook, outward = complex(-1.5, inner), 1j * np.exp(1j * half)
    reach = length * min(1 / math.cos(half), 2 * math.cos(half))
    corners = nook, nook + 1j * length, nook + outward * reach, nook + 1j * length * spin
    # The largest circle that fits in that kite.
    far = abs(corners[2] - corners[1])
    centre = nook + outward * reach * length / (length + far)
    radius = 0.7 * abs(centre - nook) * math.sin(half)
    yard = _yard(track, centre, radius, _polygon(*corners))
    return _joined("tiles", track, ring, (sector, outlines), yard, home)


def _cross_of_circles(track: Track, ring: Ring, length: int) -> Arms:
    half, lane = math.pi / ring.arms, track.squares - track.last
    nook = complex(-1, 1 / math.tan(half))
    side = 1j * (nook.imag + 1 + np.arange(length))
    sector = np.concatenate([side[-1:], side[::-1] - 1, [nook], (side + 1) * _spin(ring)])
    away = length * min(1.15, 1.65 * math.cos(half))
    centre, radius = nook + 1j * np.exp(1j * half) * away, min(away * math.sin(half) - 0.6, _YARD)
    yard = _yard(track, centre, radius, centre + radius * CIRCLE)
    home = _discs(side[-1] - 1j * _lane_pitch(track, ring, length) * np.arange(1, lane + 1))
    return _joined("circles", track, ring, (sector, sector[:, None] + _DISC), yard, home)


def _lane_pitch(track: Track, ring: Ring, length: int) -> float:
    """The circles of a home lane close up, if the lanes would touch in the middle."""
    half = math.pi / ring.arms
    room = 1 / math.tan(half) + length - 0.5 / math.sin(half)
    return min(room / (track.squares - track.last), 1)


def _round(track: Track, ring: Ring) -> Arms:
    half, lane = math.pi / ring.arms, track.squares - track.last
    radius = max(_PITCH / 2 / math.sin(math.pi / ring.places), lane + 0.6 / math.sin(half))
    step, entry = 2 * math.pi / ring.places, 1j * np.exp(1j * half)
    corner, mouth = entry, entry * np.exp(1j * step * (track.last - track.first))
    if track.first == 1 and abs(mouth - entry) < 1.01 * step:  # then a lane points at its yard
        entry, mouth = entry * corner / mouth, corner
    sector = radius * mouth * np.exp(1j * step * np.arange(ring.places // ring.arms))
    outset = radius + _PITCH * (track.first - 1)
    centre = corner * (outset + 0.9 + _YARD)
    yard = _yard(track, centre, _YARD, centre + _YARD * CIRCLE)
    gap = entry * outset - centre
    door = centre + gap / abs(gap) * np.array([_YARD, abs(gap) - 0.5])
    yard = yard._replace(links=() if track.start else (door,))
    way_in = _discs(entry * (radius + _PITCH * np.arange(track.first - 1, 0, -1)))
    home = _discs(mouth * (radius - np.arange(1, lane + 1)))
    places = sector, sector[:, None] + _DISC
    return _joined("circles", track, ring, places, _chained(yard, way_in), home)


def _joined(
    style: Style, track: Track, ring: Ring, sector: tuple[Points, Points], way_in: Arm, home: Arm
) -> Arms:
    """`sector` has the centres and outlines of an arm's share of the ring, from its mouth on."""
    spins = _spin(ring) ** np.arange(ring.arms)
    centres, outlines = (np.concatenate([part * spin for spin in spins]) for part in sector)
    passed = np.arange(track.first - track.last, 1)
    common = Arm(centres[passed], outlines[passed], np.full(len(passed), _ROOM), {})
    arm = _chained(way_in, common, home)
    arms = tuple(arm.turned(spin) for spin in spins.tolist())
    return Arms(style, track, arms, tuple(zip(centres.tolist(), outlines, strict=True)))


def _chained(first: Arm, *rest: Arm) -> Arm:
    parts = first, *rest
    return Arm(
        np.concatenate([part.centres for part in parts]),
        np.vstack([part.outlines for part in parts]),
        np.concatenate([part.rooms for part in parts]),
        first.berths,
        first.links,
    )


def _yard(track: Track, centre: complex, radius: float, outline: Points) -> Arm:
    """Its berths stand in a circle, and a seventh in the middle."""
    around = min(track.pawns, 6)
    if around == 1:
        berths = Berths(np.array([centre]), min(0.6 * radius, 0.7))
    else:
        angles = 2 * np.pi * (np.arange(around) + 0.5) / around
        spots = -1j * np.exp(1j * angles) * radius * (0.53 if around <= 4 else 0.62)
        size = radius * (0.32 if around <= 4 else 0.27)
        berths = Berths(centre + np.append(spots, 0)[: track.pawns], min(size, 0.7))
    return Arm(np.array([centre]), outline[None], np.array([radius * (0.8 + 0.8j)]), {0: berths})


def _discs(centres: Points) -> Arm:
    return Arm(centres, centres[:, None] + _DISC, np.full(len(centres), _ROOM), {})


def _polygon(*corners: complex) -> Points:
    return np.repeat(corners, CORNERS // len(corners))


def _spin(ring: Ring) -> complex:
    """What turns one arm into the next."""
    return complex(np.exp(2j * np.pi / ring.arms))
