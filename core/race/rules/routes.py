"""The squares that a pawn steps on, which matter where the track forks or walls can stand on it."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...arrays import Bools, Ints
from ...board import MAX_MOVES
from ...errors import require
from ...progress import checkpoint
from ..board import RaceBoard
from .roll import Rules

MAX_ROUTES = 64  # for one throw from one square

_TOO_MANY_STEPS = (
    f"With forks (next) or walls (own), all throws from all squares may take {MAX_MOVES:,} steps, "
    "and on this board they take more"
)

Route = tuple[int, ...]  # it goes on past the last square, as if the track did


class Ways(NamedTuple):
    """Every way that one pawn can move, in order of square and then of throw.

    `counts` and `too_far` are by square and throw, `landing` and `steps` by way.
    """

    counts: Ints
    too_far: Bools
    landing: Ints
    steps: list[Route]


def has_walls(board: RaceBoard) -> bool:
    return board.rules.own == "wall" and board.pawns > 1


def ways_of(rules: Rules) -> Ways:
    """`steps` is empty on a board without walls."""
    if rules.board.next or has_walls(rules.board):
        return _step_by_step(rules)
    throws, parts = np.arange(len(rules.throws)), []
    for squares in rules.in_batches(len(throws)):
        square = squares[:, None]
        aim, too_far = rules.aim(square, np.array(0), throws), rules.too_far(square, throws)
        parts.append((aim.lands.ravel(), too_far.ravel(), aim.target[aim.lands].astype(np.int16)))
    counts, too_far, landing = map(np.concatenate, zip(*parts, strict=True))
    return Ways(counts, too_far, landing, [])


def routes(rules: Rules, square: int, throw: int) -> list[tuple[int, Route]]:
    """Where each way of making a throw lands, and the squares that it steps on."""
    distance = int(rules.distance(np.array(square), np.array(throw)))
    found = _routes(rules.board, square, throw, distance)
    stride = rules.stride(np.array(square), np.array([route[-1] for route in found]) - square)
    ways = zip(stride.target.tolist(), found, stride.moves.tolist(), strict=True)
    return [(end, tuple(_on_track(rules.board, route))) for end, route, moves in ways if moves]


def _step_by_step(rules: Rules) -> Ways:
    board, throws = rules.board, np.arange(len(rules.throws))
    counts, too_far = np.zeros((2, board.squares, len(throws)), int)
    landing: list[int] = []
    steps: list[Route] = []
    stepped = 0
    for square in range(board.squares):
        checkpoint()
        distances = enumerate(rules.distance(np.array(square), throws).tolist())
        found: list[tuple[int, Route]] = []
        for index, distance in distances:
            for route in _routes(board, square, index, distance):
                found.append((index, route))
                stepped += len(route)
            require(stepped <= MAX_MOVES, _TOO_MANY_STEPS)
        throw, end = np.array([(throw, route[-1]) for throw, route in found]).T
        stride = rules.stride(np.array(square), end - square)
        counts[square] = np.bincount(throw[stride.moves], minlength=len(throws))
        too_far[square] = ~np.isin(throws, throw[~stride.passes])
        landing += stride.target[stride.moves].tolist()
        if has_walls(board):
            made = np.flatnonzero(stride.moves).tolist()
            steps += [tuple(_on_track(board, found[way][1])) for way in made]
    return Ways(counts.ravel(), too_far.ravel() > 0, np.array(landing, np.int16), steps)


def _routes(board: RaceBoard, square: int, throw: int, distance: int) -> list[Route]:
    """Every way to go so far from a square, in order of where they end."""
    flies = board.cards and board.cards[throw].to is not None
    if flies or distance == 0:
        return [(square + distance,)]
    if distance < 0:
        return [tuple(range(square - 1, square + distance - 1, -1))]
    if not any(square <= fork < square + distance for fork in board.next):
        return [tuple(range(square + 1, square + distance + 1))]
    found: list[Route] = [(square,)]
    for _ in range(distance):
        found = [(*route, onward) for route in found for onward in board.squares_after(route[-1])]
        if not has_walls(board):  # then only the end matters
            found = list({route[-1]: route for route in found}.values())
        require(
            len(found) <= MAX_ROUTES,
            f"The forks (next) give a throw from square {square} more than {MAX_ROUTES} ways to go",
        )
    return sorted((route[1:] for route in found), key=lambda route: route[-1])


def _on_track(board: RaceBoard, route: Route) -> Iterator[int]:
    for square in route:
        if square > board.squares and board.rules.finish == "bounce":
            square = 2 * board.squares - square
        if board.rules.start <= square <= board.squares:
            yield square
