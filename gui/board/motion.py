"""Where the pawns are at any moment of a game."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from PySide6.QtCore import QPointF, QRectF

from core.story import Move, Roll, ShownCard, Story
from gui.board.pieces import PAWN_WIDTH, Pawn
from gui.board.scene import Art
from gui.model.playback import CARD_TIME, ROLL_TIME, move_time

_OVERLAP = 0.27  # from one pawn of a stack to the next, as a share of their height


@dataclass(frozen=True)
class Moment:
    """The pawn that last moved comes last, so it is drawn on top."""

    pawns: Sequence[Pawn] = ()
    faces: tuple[int, ...] = ()
    seat: int = 0
    remark: str = ""
    card: ShownCard | None = None  # the last one turned up in this roll
    reading: bool = False  # play has paused on that card


def standing(art: Art, squares: Sequence[int], each: int = 1) -> list[Pawn]:
    """`squares` are listed as in a story, with `each` for a seat.

    A seat's pawns on one square overlap in a stack. Stacks shrink to stand side by side.
    """
    crowds: dict[object, tuple[QRectF, dict[int, list[int]]]] = {}
    for index, square in enumerate(squares):
        seat = index // each
        area = art.berth(seat, square, squares[seat * each : index].count(square))
        if area is not None:
            spot = round(area.center().x() + 0.01), round(area.center().y() + 0.01)
            crowds.setdefault(spot, (area, {}))[1].setdefault(seat, []).append(index)
    pawns = {}
    for area, stacks in crowds.values():
        width = PAWN_WIDTH + _OVERLAP * (max(map(len, stacks.values())) - 1)
        crowd = len(stacks)
        height, columns = max(
            (
                min(
                    area.height() / math.ceil(crowd / n), area.width() / n / width, art.tallest_pawn
                ),
                n,
            )
            for n in range(1, crowd + 1)
        )
        rows = math.ceil(crowd / columns)
        for place, (seat, stack) in enumerate(stacks.items()):
            row, column = divmod(place, columns)
            for nth, index in enumerate(stack):
                x = (column - (columns - 1) / 2) * width + (nth - (len(stack) - 1) / 2) * _OVERLAP
                centre = area.center() + QPointF(x, row - (rows - 1) / 2) * height
                pawns[index] = Pawn(seat, centre, height, squares[index])
    return [pawns[index] for index in sorted(pawns)]


def moment_in(art: Art, story: Story, done: int, time: float = 0) -> Moment:
    """The board as it is seen after `done` rolls, and `time` into the next."""
    art, each = art.during(story, done), story.pawns
    if not time:
        pawns = standing(art, story.squares_after(done), each)
        if not done:
            return Moment(pawns)
        last = story.rolls[done - 1]
        card = last.cards[-1] if last.cards else None
        return Moment(
            _on_top(pawns, last.seat, _reached(last)), last.faces, last.seat, last.remark, card
        )
    roll = story.rolls[done]
    if time < ROLL_TIME:
        return Moment(standing(art, story.squares_after(done), each), roll.faces, roll.seat)
    time -= ROLL_TIME
    squares, card = list(story.squares_after(done)), None
    reached = None
    steps: list[Move | ShownCard] = [*roll.moves]
    for shown in reversed(roll.cards):
        steps.insert(shown.after, shown)
    for step in steps:
        if isinstance(step, ShownCard):
            card, time = step, time - CARD_TIME
            if time < 0:
                pawns = standing(art, squares, each)
                return Moment(
                    _on_top(pawns, roll.seat, reached), roll.faces, roll.seat, "", card, True
                )
            continue
        seat = roll.seat if step.seat is None else step.seat
        mover = _picked_up(squares, seat, each, step.start)
        if time < move_time(step):
            pawns = _moving(art, squares, each, mover, step, time / move_time(step))
            return Moment(pawns, roll.faces, roll.seat, card=card)
        squares[mover] = step.end
        reached = step.end if seat == roll.seat else reached
        time -= move_time(step)
    return moment_in(art, story, done + 1)


def _reached(roll: Roll) -> int | None:
    """Where the roller's pawn came to rest."""
    own = [move.end for move in roll.moves if move.seat in (None, roll.seat)]
    return own[-1] if own else None


def _picked_up(squares: list[int], seat: int, each: int, square: int) -> int:
    """Make a pawn on a square the last of its seat, so that it goes on top of any stack."""
    last = (seat + 1) * each - 1
    if square in squares[seat * each : last + 1]:
        squares.insert(last, squares.pop(squares.index(square, seat * each)))
    return last


def _moving(
    art: Art, squares: list[int], each: int, mover: int, move: Move, share: float
) -> list[Pawn]:
    seat = mover // each
    lift = 0.0 if move.kind == "jump" else 22.0
    if move.kind == "walk":
        taken, share = divmod(share * abs(move.steps), 1)
        way = 1 if move.steps > 0 else -1
        here = art.step(move.start, way * int(taken))
        move = Move("walk", here, art.step(here, way))
    eased = share * share * (3 - 2 * share)
    before, after = (
        standing(art, (*squares[:mover], square, *squares[mover + 1 :]), each)
        for square in (move.start, move.end)
    )
    pawns = [_blend(first, second, eased) for first, second in zip(before, after, strict=True)]
    own = [index for index, pawn in enumerate(pawns) if pawn.seat == seat]
    if own:
        moved = pawns.pop(own[-1])
        detour = art.detour(seat, move, eased) - QPointF(0, lift * math.sin(math.pi * share))
        pawns.append(replace(moved, centre=moved.centre + detour))
    return pawns


def _blend(first: Pawn, second: Pawn, share: float) -> Pawn:
    centre = first.centre + (second.centre - first.centre) * share
    height = first.height + (second.height - first.height) * share
    return replace(first, centre=centre, height=height)


def _on_top(pawns: list[Pawn], seat: int, square: int | None) -> list[Pawn]:
    return sorted(pawns, key=lambda pawn: (pawn.seat == seat, pawn.square == square))
