"""How many jumps a design gets: a plan of their kinds and best lengths."""

import math
from dataclasses import dataclass

import numpy as np

from ...arrays import Bools, Ints
from ...errors import require
from ...words import count
from ..board import Jump, RaceBoard
from ..drawing.shapes import layout_of
from .brief import Brief


@dataclass(frozen=True)
class PlannedJump:
    """A jump to place: its best `length` in cells, and whether it may be a `ladder` or a `chute`.

    One that is not `needed` may be left out. A `spare` one is used only if the target demands it.
    """

    length: float
    ladder: bool
    chute: bool
    needed: bool = False
    spare: bool = False


def kept_jumps(board: RaceBoard) -> tuple[Jump, ...]:
    """The jumps that a design keeps: locked ones, and those with text at either end."""
    written = board.labels.keys() - {board.squares}
    return tuple(jump for jump in board.jumps if jump.locked or {jump.source, jump.to} & written)


class FreeSquares:
    """The squares on which a new jump may start, and those on which it may end."""

    def __init__(self, board: RaceBoard, any_layout: bool) -> None:
        self._board, self._any_layout = board, any_layout
        squares = np.arange(board.squares + 1)
        self._starts: Bools = (squares > 0) & (squares < board.squares)
        self._starts[[special.square for special in board.specials]] = False
        if len(board.labels) < board.squares / 2:  # words on most squares are only a theme
            self._starts[list(board.labels)] = False
        self._ends: Bools = squares >= board.rules.start
        if not any_layout:
            self._starts[board.rules.start] = False  # being placed there triggers nothing
            self._ends = self._starts | (squares == board.squares)

    def left_by(self, sources: Ints, ends: Ints) -> tuple[Bools, Bools]:
        """By square, whether a jump may start and whether it may end there, beside these."""
        may_start, may_end = self._starts.copy(), self._ends.copy()
        may_start[sources] = False
        if not self._any_layout:
            may_start[ends] = may_end[sources] = may_end[ends] = False
        return may_start, may_end

    def room_for(self, ladders: bool) -> int:
        """At most how many more jumps the board takes. Only a ladder can use the last square."""
        pairs = np.array([(jump.source, jump.to) for jump in self._board.jumps], int)
        may_start, may_end = self.left_by(*pairs.reshape(-1, 2).T)
        free = int(may_start.sum())
        return free if self._any_layout else (free + int(ladders and may_end[-1])) // 2


def plan_jumps(board: RaceBoard, brief: Brief) -> list[PlannedJump]:
    """The plan for the jumps to add to a board that has only its kept ones, longest first."""
    locked = len(board.jumps)
    locked_ladders = sum(jump.is_ladder for jump in board.jumps)
    ladders = _to_add(brief.ladders, locked_ladders, "ladder")
    chutes = _to_add(brief.chutes, locked - locked_ladders, "chute")
    limit = _to_add(brief.most_jumps, locked, "jump")
    needed = (ladders or 0) + (chutes or 0)
    room = FreeSquares(board, brief.any_layout).room_for(ladders != 0)
    asked = count(needed + locked, "jump")
    require(
        limit is None or needed <= limit,
        f"That is {asked}, but at most {brief.most_jumps} are allowed",
    )
    require(needed <= room, f"This board has room for {count(room + locked, 'jump')}, not {asked}")

    usual_total = _usual_jumps(board.squares)
    if ladders is None and chutes is None:
        usual = usual_total - locked
    elif ladders is None:
        usual = (brief.chutes or usual_total // 2) - locked_ladders
    elif chutes is None:
        usual = (brief.ladders or usual_total // 2) - (locked - locked_ladders)
    else:
        usual = limit = 0
    usual = max(usual, 0)
    most = usual + usual_total // 3 + 1
    if limit is not None:
        most = min(limit - needed, room if brief.any_layout else 2 * usual_total + usual)
    most = max(min(most, room - needed), 0)
    usual = min(usual, most)

    total = locked + needed + usual
    free = ladders is None, chutes is None
    plan = [
        *(
            PlannedJump(length, True, False, True)
            for length in _lengths(board, ladders or 0, total)
        ),
        *(PlannedJump(length, False, True, True) for length in _lengths(board, chutes or 0, total)),
        *(PlannedJump(length, *free) for length in _lengths(board, usual, total)),
        *(
            PlannedJump(length, *free, spare=True)
            for length in _lengths(board, most - usual, total)
        ),
    ]
    return sorted(plan, key=lambda planned: -planned.length)


def spacing(board: RaceBoard, jumps: int) -> float:
    """The cells from one jump to the next, if so many are spread evenly."""
    return math.sqrt(board.squares / max(jumps, 1))


def _to_add(wanted: int | None, locked: int, noun: str) -> int | None:
    """How many are wanted besides the locked ones, or None if no number was asked for."""
    if wanted is None:
        return None
    require(wanted >= 0, f"The number of {noun}s cannot be negative: {wanted}")
    require(
        wanted >= locked,
        f"The number of {noun}s must cover the {locked:,} locked or with text, not {wanted}",
    )
    return wanted - locked


def _usual_jumps(squares: int) -> int:
    """6 on 30 squares and 16 on 100. Beyond that they thin out, or every turn would meet one."""
    return round(min(squares / 5, 16 * (squares / 100) ** 0.7))


def _lengths(board: RaceBoard, jumps: int, total: int) -> list[float]:
    """Best lengths for so many of `total` jumps: a few long and most not, as on printed boards."""
    layout, rank = layout_of(board), (np.arange(jumps) + 0.5) / max(jumps, 1)
    lengths = spacing(board, total) * (0.6 + 0.8 * rank + 1.3 * rank**5)
    longest = 0.8 * (layout.frame.size.imag if layout.breadth > 1.5 else board.squares)
    return [max(min(float(length), longest), 1.4) for length in lengths]
