"""Where the pawns are at any moment of a game. Times are seconds at ordinary speed."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF

from core.story import Beat, Leg, Story
from gui.board.pieces import PAWN_WIDTH, Pawn
from gui.board.scene import Art

_ROLL = 0.45
_STEP = 0.22
_LONGEST_WALK = 4.0
_JUMP = 0.9
_REST = 0.25
_REMARK = 0.8


@dataclass(frozen=True)
class Pose:
    """The pawn that last moved comes last, so it is drawn on top."""

    pawns: Sequence[Pawn] = ()
    faces: tuple[int, ...] = ()
    seat: int = 0
    remark: str = ""


def duration(beat: Beat) -> float:
    return _ROLL + sum(map(_leg_time, beat.legs)) + (_REMARK if beat.remark else _REST)


def standing(art: Art, squares: Sequence[int]) -> list[Pawn]:
    """Pawns that share a square shrink to stand side by side, so none hides another."""
    pawns = []
    for seat, square in enumerate(squares):
        area, crowd = art.stand(square), squares.count(square)
        height, columns = max(
            (min(area.height() / math.ceil(crowd / n), area.width() / n / PAWN_WIDTH, 72), n)
            for n in range(1, crowd + 1)
        )
        row, column = divmod(squares[:seat].count(square), columns)
        rows = math.ceil(crowd / columns)
        offset = QPointF((column - (columns - 1) / 2) * PAWN_WIDTH, row - (rows - 1) / 2)
        pawns.append(Pawn(seat, area.center() + offset * height, height))
    return pawns


def pose(art: Art, story: Story, done: int, time: float = 0) -> Pose:
    """After `done` beats and `time` into the next."""
    if not time:
        pawns = standing(art, story.squares_after(done))
        if not done:
            return Pose(pawns)
        last = story.beats[done - 1]
        return Pose(_on_top(pawns, pawns[last.seat]), last.faces, last.seat, last.remark)
    beat = story.beats[done]
    if time < _ROLL:
        return Pose(standing(art, story.squares_after(done)), beat.faces, beat.seat)
    time -= _ROLL
    for leg in beat.legs:
        if time < _leg_time(leg):
            return Pose(_moving(art, beat, leg, time / _leg_time(leg)), beat.faces, beat.seat)
        time -= _leg_time(leg)
    return pose(art, story, done + 1)


def _leg_time(leg: Leg) -> float:
    return min(abs(leg.steps) * _STEP, _LONGEST_WALK) if leg.kind == "walk" else _JUMP


def _moving(art: Art, beat: Beat, leg: Leg, share: float) -> list[Pawn]:
    lift = 0.0 if leg.kind == "jump" else 22.0
    if leg.kind == "walk":
        taken, share = divmod(share * abs(leg.steps), 1)
        way = 1 if leg.steps > 0 else -1
        here = art.step(leg.start, way * int(taken))
        leg = Leg("walk", here, art.step(here, way))
    eased = share * share * (3 - 2 * share)
    before, after = (
        standing(art, (*beat.squares[: beat.seat], square, *beat.squares[beat.seat + 1 :]))
        for square in (leg.start, leg.end)
    )
    pawns = [_blend(first, second, eased) for first, second in zip(before, after, strict=True)]
    straight = Art.along(art, leg, eased)
    detour = art.along(leg, eased) - straight - QPointF(0, lift * math.sin(math.pi * share))
    mover = pawns[beat.seat]
    return _on_top(pawns, Pawn(beat.seat, mover.centre + detour, mover.height))


def _blend(first: Pawn, second: Pawn, share: float) -> Pawn:
    centre = first.centre + (second.centre - first.centre) * share
    return Pawn(first.seat, centre, first.height + (second.height - first.height) * share)


def _on_top(pawns: list[Pawn], mover: Pawn) -> list[Pawn]:
    return [*(pawn for pawn in pawns if pawn.seat != mover.seat), mover]
