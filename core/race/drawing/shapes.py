"""The shapes that a race can take. Each is a function that makes a `Layout`."""

import math
from functools import lru_cache

import numpy as np

from ...picture import size_of
from ..board import RaceBoard
from .arms import Arms, Track
from .forks import Forks, bowed_steps, forks_of, meandering
from .lanes import lane_arms, suits_lanes
from .layout import (
    CIRCLE,
    CORNERS,
    Box,
    Layout,
    Points,
    Step,
    directions,
    lengths_along,
    points_along,
    rounded,
)
from .rings import ring_arms

_GAP = 0.02  # left at each end of a square
_ROAD = 0.53  # half the width of a curving road
_ROUND_ROOM = 0.42 + 0.42j
_ROUND_NUMBER = -0.26j
_PACE = 1.06  # from one round square to the next
_START = 0.62  # the radius of a round start


def arms_of(board: RaceBoard) -> Arms | None:
    """A ring is always drawn from its keys, and lanes are unless the board was given a shape."""
    track = Track(board.rules.start, *board.common_squares, board.squares, board.pawns)
    if board.ring:
        return ring_arms(track, board.ring, board.rules.home == "row")
    shaped = board.shape != "winding" or board.columns or board.picture
    unbroken = all(square + 1 in ways for square, ways in board.next.items())
    if shaped or not unbroken or not suits_lanes(track):
        return None
    return lane_arms(track, board.players)


def layout_of(board: RaceBoard, arm: int = 0) -> Layout:
    if arms := arms_of(board):
        return arms.layouts[arm]
    first = board.rules.start
    match board.shape:
        case "path":
            return stones(board.path, first, aspect_of(board), forks_of(board))
        case _ if board.next:
            return forked(board.squares, first, forks_of(board))
        case "winding":
            return winding(board.squares, first, min(board.width, board.squares))
        case "spiral":
            return spiral(board.squares, first)
        case "trail":
            return trail(board.squares, first, board.columns)


def aspect_of(board: RaceBoard) -> float:
    """The width over the height of a board with a path."""
    width, height = size_of(board.picture) if board.picture else (1, 1)
    return board.aspect or min(max(width / height, 0.1), 10)


def columns_for(squares: int) -> int:
    """A grid with no hole if one is at most three times as wide as high, else the least hole."""
    least = math.ceil(math.sqrt(squares))
    most = max(int(math.sqrt(3 * squares)), least) if squares > 5 else squares
    return min(range(least, most + 1), key=lambda columns: -squares % columns)


@lru_cache(maxsize=8)
def winding(squares: int, first: int, columns: int) -> Layout:
    """Rows that run to and fro, upward from the bottom left."""
    row, along = np.divmod(np.arange(squares), columns)
    centres = np.where(row % 2, columns - 0.5 - along, along + 0.5) - 1j * (row + 0.5)
    road = np.concatenate([[0.5 + 0.44j], centres])
    steps = np.round(np.diff(road))
    into, out = steps.copy(), np.append(steps[1:], steps[-1])
    into[0] = out[0]
    turn = np.round((out / into).imag).astype(int)
    corner = _corner()
    tiles = np.array([rounded(0.5 - _GAP, 0.43, 0), corner.conj(), corner])
    outlines = centres[:, None] + into[:, None] * tiles[turn]
    half = min(columns, 2.6) / 2 - 0.07
    start = complex(half + 0.07, 0.44)
    return Layout(
        first,
        np.concatenate([[start], centres]),
        np.vstack([start + rounded(half, 0.31, 0.26), outlines]),
        np.concatenate([[-1j], np.where(row % 2, -1, 1) if columns > 1 else out]),
        np.concatenate([[complex(half, 0.33)], np.full(squares, 0.45 + 0.43j)]),
        road,
        -0.25 - 0.27j,
        Box(-1j * (row[-1] + 1), complex(columns)),
    )


@lru_cache(maxsize=4)
def spiral(squares: int, first: int) -> Layout:
    """Inward and against the clock, to a large last square in the middle."""
    inner, pitch, length = 1.85, 1.27, squares - 1
    turns = (math.sqrt(inner**2 + pitch * (length + 3) / math.pi) - inner) / pitch
    turned = np.linspace(0, turns, int(720 * turns) + 90)
    line = (inner + pitch * turned) * np.exp(2j * np.pi * turned)
    line = points_along(line, np.linspace(length + 1.2, 0, 12 * length + 30))
    return _paved(line * directions(np.array(-1 + 1j) / line[0]), squares, first, 0j, 1.14)


@lru_cache(maxsize=4)
def trail(squares: int, first: int, columns: int | None) -> Layout:
    """A road that wanders to and fro up the board, in rows of about `columns` squares."""
    pitch, length = 1.72, squares - 1 + 1.2 + 0.7
    usual = math.sqrt(length / pitch / 1.15)
    rows = max(round(squares / max(columns, 5) if columns else usual), 1)
    bend = pitch / 2 * np.exp(1j * np.linspace(np.pi / 2, -np.pi / 2, 60))
    width = length / rows
    for _ in range(8):  # the waves add length, so close in on the width that fits
        run = np.linspace(0, width, int(16 * width) + 2)[:-1]
        leg = np.concatenate([run, width - 0.5j * pitch + bend[:-1]])
        legs = [(width - leg.conj() if row % 2 else leg) - 1j * pitch * row for row in range(rows)]
        line = np.concatenate(legs)[: 1 - len(bend)]
        calm = np.clip(np.minimum(line.real, width - line.real) / 2.2, 0, 1)  # or bends would pinch
        line += 0.45j * np.sin(calm * np.pi / 2) ** 2 * np.sin(1.05 * line.real + 0.35 * line.imag)
        line += 0.3 * np.sin(0.7 * line.imag)
        width += (length - lengths_along(line)[-1]) / rows / 1.05
    return _paved(line, squares, first, line[-1], 0.8)


@lru_cache(maxsize=8)
def forked(squares: int, first: int, forks: Forks) -> Layout:
    """Round squares on a road that runs to and fro, with its branches beside it."""
    centres, curves = meandering(squares, forks)
    centres, curves = _PACE * centres, {step: _PACE * curve for step, curve in curves.items()}
    centres[0] -= 0.2  # the start is larger than a square
    frame = Box.round(np.concatenate([centres[first:], *curves.values()]), 0.9)
    return _round_squares(centres, first, frame, forks, curves)


@lru_cache(maxsize=8)
def stones(
    path: tuple[tuple[float, float], ...], first: int, aspect: float, forks: Forks = ()
) -> Layout:
    """Round squares wherever the path puts them, as large as most of them have room to be."""
    centres = np.array(path) @ np.array([aspect, 1j])
    sample = centres[:: len(centres) // 200 + 1]
    room = float(np.median(np.partition(abs(sample[:, None] - centres), 1)[:, 1]))
    longer = max(aspect, 1)
    room = min(max(room, longer / 200), longer / 5)
    scale = 1.04 ** -math.floor(math.log(room, 1.04))  # in steps, so a small move changes nothing
    centres, frame = centres * scale, Box(0j, complex(aspect, 1) * scale)
    places = centres[0] - 1.25 * directions(centres[1:2] - centres[0]) * CIRCLE
    clear = np.minimum(abs(places[:, None] - centres).min(axis=1), 1.2)
    fit = 3 * clear + np.minimum(frame.margins(places), 0.7) + 0.2 * CIRCLE.real
    centres = np.append(places[fit.argmax()], centres)
    return _round_squares(centres, first, frame, forks, bowed_steps(centres, frame, forks))


def _round_squares(
    centres: Points, first: int, frame: Box, forks: Forks, curves: dict[Step, Points]
) -> Layout:
    curves = {step: curve for step, curve in curves.items() if step[0] >= first}
    ends = {square for square, ways in forks if square + 1 not in ways}
    breaks = frozenset(ends | {square for square, way in curves if way == square + 1})
    radii = np.array([_START, *[0.45] * (len(centres) - 2), 0.56])
    outlines = centres[:, None] + radii[:, None] * CIRCLE
    headings, rooms = directions(np.gradient(centres)), radii * (0.88 + 0.88j)
    return Layout(
        first, centres, outlines, headings, rooms, centres, _ROUND_NUMBER, frame, curves, breaks
    )


def _paved(line: Points, squares: int, first: int, last: complex, radius: float) -> Layout:
    """Squares one cell long down a line, after a round start and before a round last square."""
    middles = np.arange(squares - 1) + 1.2 + 0.5
    places = middles[:, None] + np.linspace(_GAP - 0.5, 0.5 - _GAP, CORNERS // 2)
    spine = points_along(line, places)
    ahead = directions(points_along(line, places + 0.1) - points_along(line, places - 0.1))
    sides = np.hstack([spine + 1j * _ROAD * ahead, (spine - 1j * _ROAD * ahead)[:, ::-1]])
    start = points_along(line, np.array([1.2 - _START - _GAP]))
    centres = np.concatenate([start, points_along(line, middles), [last]])
    outlines = np.vstack([start + _START * CIRCLE, sides, last + radius * CIRCLE])
    rooms = np.full(squares + 1, _ROUND_ROOM)
    rooms[[0, -1]] = np.array([_START, radius]) * (0.8 + 0.8j)
    headings, frame = directions(np.gradient(centres)), Box.round(outlines[first:], 0.4)
    return Layout(first, centres, outlines, headings, rooms, centres, _ROUND_NUMBER, frame)


def _corner() -> Points:
    """A square that is entered from the left and left by the top."""
    end, side, radius = 0.5 - _GAP, 0.43, 0.24
    arc = radius * np.exp(0.5j * np.pi * np.linspace(0, 1, CORNERS - 5))
    rest = [(-end, side), (-end, -side), (-side, -side), (-side, -end), (side, -end)]
    return np.concatenate([(side - radius) * (1 + 1j) + arc, [complex(*each) for each in rest]])
