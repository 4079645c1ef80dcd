"""Adding a branch to a race, and taking one away. Both renumber the squares that come after it."""

from bisect import bisect_left
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import pairwise
from typing import Any, TypeVar

import numpy as np
from msgspec.structs import replace

from ...errors import require
from ..board import Card, EventCard, Opening, RaceBoard
from .edits import smoothed, with_centres
from .layout import Points, directions, lengths_along, spread_along
from .shapes import arms_of, layout_of

Ways = Mapping[int, tuple[int, ...]]  # the squares that follow a square
Sender = TypeVar("Sender", Card, EventCard, Opening)

_CLEAR = 0.93  # cells from the centre of a new square to that of any other
_APART = 1.25  # and to one that it must not seem to lead to
_NUDGE = 0.08


def with_branch(board: RaceBoard, fork: int, join: int, stroke: Sequence[complex]) -> RaceBoard:
    """Another way between two squares, with a new square for each cell of a line drawn for it.

    They lie on the line. With no room there the board is laid out afresh, unless its squares were
    placed by hand. On a ring or on lanes the branch is a shortcut with no squares.
    """
    require(fork != join, "Draw the branch from one square to another")
    if fork > join:
        return with_branch(board, join, fork, stroke[::-1])
    if arms_of(board):
        return _branched(board, fork, join, 0)
    centres = layout_of(board).centres
    line = smoothed(np.array([centres[fork], *stroke[1:-1], centres[join]]))
    new = spread_along(line, max(round(lengths_along(line)[-1] / 1.05), 1) + 1)[1:-1]
    others = np.delete(centres, [fork, join])
    clear = _clear_of(centres[board.rules.start :], _nudged(new, others))
    has_room = len(clear) > 0.7 * len(new)
    if not (has_room or board.shape == "path" or board.picture):
        return _branched(replace(board, shape="trail", columns=None), fork, join, len(new))
    pathless = replace(board, shape="trail", columns=None, path=())
    branched = _branched(pathless, fork, join, len(clear))
    return with_centres(branched, np.insert(centres, join, clear)[1:], board)


def branches_at(board: RaceBoard, square: int) -> list[tuple[int, int]]:
    """Each as its fork and its first step: those that leave a square, or alone lead to it."""
    steps = [(fork, way) for fork, ways in board.next.items() if len(ways) > 1 for way in ways]
    leaving = [step for step in steps if step[0] == square]
    return leaving or [step for step in steps if square in _cut_off(board, *step)][-1:]


def without_branch(board: RaceBoard, fork: int, way: int) -> RaceBoard:
    """The squares to which only it leads go too, with all that is on them."""
    gone = sorted(_cut_off(board, fork, way))

    def number(square: int) -> int:
        return square - bisect_left(gone, square)

    ways = _renumbered_ways(_ways_without(board, fork, way), number, gone)
    return _renumbered(board, number, set(gone), ways)


def _nudged(new: Points, others: Points) -> Points:
    """A little way off the line, where that brushes past other squares."""
    for _ in range(6):
        away = new[:, None] - others
        new = new + _NUDGE * (directions(away) * (abs(away) < _APART)).sum(axis=1)
    return new


def _clear_of(centres: Points, new: Points) -> Points:
    kept: list[complex] = []
    for centre in new.tolist():
        if abs(np.append(centres, kept) - centre).min() >= _CLEAR:
            kept.append(centre)
    return np.array(kept, complex)


def _branched(board: RaceBoard, fork: int, join: int, squares: int) -> RaceBoard:
    """The new squares take the numbers before the join, so that every step leads upward."""
    require(
        squares or join not in board.squares_after(fork),
        f"{join} follows {fork} already. Draw a longer way round",
    )

    def number(square: int) -> int:
        return square + squares if square >= join else square

    ways = _renumbered_ways(_ways(board), number, ())
    ways[fork] += (join,)
    ways |= {here: (there,) for here, there in pairwise(range(join, join + squares + 1))}
    return _renumbered(board, number, (), ways)


def _ways(board: RaceBoard) -> dict[int, tuple[int, ...]]:
    return {square: board.squares_after(square) for square in range(board.squares)}


def _ways_without(board: RaceBoard, fork: int, way: int) -> Ways:
    return _ways(board) | {fork: tuple(other for other in board.next[fork] if other != way)}


def _cut_off(board: RaceBoard, fork: int, way: int) -> set[int]:
    return _reached(_ways(board), fork) - _reached(_ways_without(board, fork, way), fork, 0)


def _reached(ways: Ways, *starts: int) -> set[int]:
    reached = set(starts)
    for square in sorted(ways):
        if square in reached:
            reached.update(ways[square])
    return reached


def _renumbered_ways(
    ways: Ways, number: Callable[[int], int], gone: Collection[int]
) -> dict[int, tuple[int, ...]]:
    return {
        number(square): tuple(dict.fromkeys(map(number, onward)))
        for square, onward in ways.items()
        if square not in gone
    }


def _renumbered(
    board: RaceBoard, number: Callable[[int], int], gone: Collection[int], ways: Ways
) -> RaceBoard:
    """`number` gives a square that is gone the number of the next that stays."""
    squares = number(board.squares)
    forks = {s: tuple(sorted(onward)) for s, onward in sorted(ways.items()) if onward != (s + 1,)}
    if squares == board.squares:
        return replace(board, next=forks)
    for rule in board.house_rules:
        names_squares = rule.swaps or any(
            s.key in ("safe", "rules.openings") for s in rule.settings
        )
        require(not names_squares, "Take off the house rules first: a branch renumbers the squares")

    def moved(by_square: Mapping[int, Any]) -> dict[int, Any]:
        return {number(square): value for square, value in by_square.items() if square not in gone}

    def sending(senders: tuple[Sender, ...]) -> tuple[Sender, ...]:
        return tuple(replace(each, to=number(each.to)) if each.to else each for each in senders)

    colours = moved({square: board.colour_of(square) for square in range(1, board.squares + 1)})
    return replace(
        board,
        squares=squares,
        next=forks,
        jumps=tuple(
            replace(jump, source=number(jump.source), to=number(jump.to))
            for jump in board.jumps
            if jump.source not in gone and jump.to not in gone
        ),
        specials=tuple(
            replace(special, square=number(special.square))
            for special in board.specials
            if special.square not in gone
        ),
        safe=tuple(number(square) for square in board.safe if square not in gone),
        common=board.common and (number(board.common[0]), number(board.common[1] + 1) - 1),
        rules=replace(board.rules, openings=sending(board.rules.openings)),
        cards=sending(board.cards),
        events=sending(board.events),
        colours=tuple(map(colours.get, range(1, squares + 1))) if board.colours else (),
        labels=moved(board.labels),
        icons=moved(board.icons),
        bends=moved(board.bends),
        path=tuple(moved(dict(enumerate(board.path, 1))).values()),
    )
