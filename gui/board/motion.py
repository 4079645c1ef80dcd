"""Where the pawns are at any moment of a game."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from PySide6.QtCore import QPointF

from core.story import Move, ShownCard, Story
from gui.board.pieces import PAWN_WIDTH, Pawn
from gui.board.scene import Art
from gui.model.playback import CARD_TIME, ROLL_TIME, move_time


@dataclass(frozen=True)
class Moment:
    """The pawn that last moved comes last, so it is drawn on top."""

    pawns: Sequence[Pawn] = ()
    faces: tuple[int, ...] = ()
    seat: int = 0
    remark: str = ""
    card: ShownCard | None = None  # the last one turned up in this roll
    reading: bool = False  # play has paused on that card


def standing(art: Art, squares: Sequence[int]) -> list[Pawn]:
    """Pawns that share a square shrink to stand side by side, so none hides another."""
    pawns, areas = [], [art.stand_for(seat, square) for seat, square in enumerate(squares)]
    for seat, area in enumerate(areas):
        if area is None:
            continue
        crowd = areas.count(area)
        height, columns = max(
            (min(area.height() / math.ceil(crowd / n), area.width() / n / PAWN_WIDTH, 72), n)
            for n in range(1, crowd + 1)
        )
        row, column = divmod(areas[:seat].count(area), columns)
        rows = math.ceil(crowd / columns)
        offset = QPointF((column - (columns - 1) / 2) * PAWN_WIDTH, row - (rows - 1) / 2)
        pawns.append(Pawn(seat, area.center() + offset * height, height))
    return pawns


def moment_in(art: Art, story: Story, done: int, time: float = 0) -> Moment:
    """After `done` rolls and `time` into the next."""
    art = art.during(story, done)
    if not time:
        pawns = standing(art, story.squares_after(done))
        if not done:
            return Moment(pawns)
        last = story.rolls[done - 1]
        card = last.cards[-1] if last.cards else None
        return Moment(_on_top(pawns, last.seat), last.faces, last.seat, last.remark, card)
    roll = story.rolls[done]
    if time < ROLL_TIME:
        return Moment(standing(art, story.squares_after(done)), roll.faces, roll.seat)
    time -= ROLL_TIME
    squares, card = list(story.squares_after(done)), None
    steps: list[Move | ShownCard] = [*roll.moves]
    for each in reversed(roll.cards):
        steps.insert(each.after, each)
    for step in steps:
        if isinstance(step, ShownCard):
            card, time = step, time - CARD_TIME
            if time < 0:
                pawns = standing(art, squares)
                return Moment(_on_top(pawns, roll.seat), roll.faces, roll.seat, "", card, True)
            continue
        seat = roll.seat if step.seat is None else step.seat
        if time < move_time(step):
            pawns = _moving(art, squares, seat, step, time / move_time(step))
            return Moment(pawns, roll.faces, roll.seat, card=card)
        squares[seat] = step.end
        time -= move_time(step)
    return moment_in(art, story, done + 1)


def _moving(art: Art, squares: list[int], seat: int, move: Move, share: float) -> list[Pawn]:
    lift = 0.0 if move.kind == "jump" else 22.0
    if move.kind == "walk":
        taken, share = divmod(share * abs(move.steps), 1)
        way = 1 if move.steps > 0 else -1
        here = art.step(move.start, way * int(taken))
        move = Move("walk", here, art.step(here, way))
    eased = share * share * (3 - 2 * share)
    before, after = (
        standing(art, (*squares[:seat], square, *squares[seat + 1 :]))
        for square in (move.start, move.end)
    )
    pawns = [_blend(first, second, eased) for first, second in zip(before, after, strict=True)]
    straight = Art.along(art, move, eased)
    detour = art.along(move, eased) - straight - QPointF(0, lift * math.sin(math.pi * share))
    moved = [replace(p, centre=p.centre + detour) if p.seat == seat else p for p in pawns]
    return _on_top(moved, seat)


def _blend(first: Pawn, second: Pawn, share: float) -> Pawn:
    centre = first.centre + (second.centre - first.centre) * share
    return Pawn(first.seat, centre, first.height + (second.height - first.height) * share)


def _on_top(pawns: list[Pawn], seat: int) -> list[Pawn]:
    return sorted(pawns, key=lambda pawn: pawn.seat == seat)
