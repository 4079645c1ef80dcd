"""Lays out a short common row with a lane for each seat beside it, as in the Royal Game of Ur.

The first seat is below the row and the second above it. Further seats lie beyond those.
"""

from functools import lru_cache

import numpy as np

from .arms import Arm, Arms, Berths, Track
from .layout import rounded

_WIDEST = 16  # squares
_TILE = rounded(0.465, 0.465, 0.05)
_TO_TRAY = 1.2
_TIER = 2.45  # from one seat's lane to the next on that side


def suits_lanes(track: Track) -> bool:
    before, common, after = _lengths(track)
    width = common if _folds(track) else before + common + after
    return before + after > 0 and common > 1 and width <= _WIDEST


@lru_cache(maxsize=4)
def lane_arms(track: Track, players: int) -> Arms:
    return Arms("lanes", track, tuple(_arm(track, seat) for seat in range(max(players, 2))))


def _lengths(track: Track) -> tuple[int, int, int]:
    """The squares before the common ones, those, and the ones between them and the finish."""
    return track.first - 1, track.last - track.first + 1, track.squares - 1 - track.last


def _folds(track: Track) -> bool:
    """Whether both of a seat's lanes fit beside the row, with a gap each to come and go by."""
    before, common, after = _lengths(track)
    return before + after + 2 <= common


def _arm(track: Track, seat: int) -> Arm:
    before, common, after = _lengths(track)
    tier, out = seat // 2, -1j if seat % 2 else 1j
    lane, inward = out * (1 + tier * _TIER), 1 if _folds(track) else -1
    # Each begins or ends with the gap beside its tray.
    way_in = lane + inward * np.arange(before, -1, -1)
    way_out = lane + common - 1 - inward * np.arange(after + 1)
    squares = np.concatenate([way_in[1:], np.arange(common), way_out[:-1]])

    least, edge = 0.36 * track.pawns + 0.39, lane + out * _TO_TRAY
    left, right = way_in[0].real + 0.46, way_out[-1].real - 0.46
    start = _tray(min(-0.46, left - least), left, edge, track.pawns)
    finish = _tray(right, max(common - 0.54, right + least), edge, track.pawns)

    coming = [way_in[0] + out * (_TO_TRAY - 0.44), way_in[0]]
    going = [way_out[-1], way_out[-1] + out * (_TO_TRAY - 0.5)]
    links = [[*coming, way_in[0] - inward * 0.46], [way_out[-1] + inward * 0.46, *going]]
    joins, leaves = _bypasses(lane, common, tier)
    if not before:
        links[0] = [*coming, *joins[1:]]
    elif tier:
        links.append(joins)
    if not after:
        links[1] = [*leaves[:-1], *going]
    elif tier:
        links.append(leaves)
    return Arm(
        np.concatenate([start.centres, squares, finish.centres]),
        np.vstack([start.outlines, squares[:, None] + _TILE, finish.outlines]),
        np.concatenate([start.rooms, np.full(len(squares), 0.46 + 0.46j), finish.rooms]),
        {0: start.berths[0], track.squares: finish.berths[0]},
        tuple(np.array(link) for link in links[track.start :]),
    )


def _bypasses(lane: complex, common: int, tier: int) -> tuple[list[complex], list[complex]]:
    """From a lane to the common row, and back. An outer lane's go round the ends of the inner."""
    out, end = lane / abs(lane), common - 1
    if not tier:
        return [lane, 0.54 * out], [end + 0.46 * out, end + lane]
    away, level = 0.72 + 0.3 * tier, out * (0.32 - 0.1 * tier)
    joins = [lane - 0.46, lane - away, level - away, level - 0.54]
    return joins, [end + level + 0.46, end + level + away, end + lane + away, end + lane + 0.54]


def _tray(left: float, right: float, level: complex, pawns: int) -> Arm:
    centre, half = (left + right) / 2 + level, (right - left) / 2
    pitch = min((2 * half - 0.36) / pawns, 0.7)
    berths = Berths(centre + pitch * (np.arange(pawns) - (pawns - 1) / 2), 0.38)
    outline = centre + rounded(half, 0.44, 0.3)
    return Arm(np.array([centre]), outline[None], np.array([half + 0.44j]), {0: berths})
