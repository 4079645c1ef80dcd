"""Jumps in the hand, and the board that dropping them on a square would make."""

from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from core.errors import BoardError
from core.race.board import Jump, RaceBoard, edits
from core.race.drawing.shapes import layout_of
from core.race.text.describe import noun

Grip = Literal["new", "source", "to", "whole"]


@dataclass(frozen=True)
class Drag:
    """`held` are lifted off `board`, having been picked up on the square `origin`."""

    board: RaceBoard
    grip: Grip
    origin: int
    held: tuple[Jump, ...] = ()

    @property
    def rest(self) -> RaceBoard:
        return edits.with_jumps(self.board, self.held)

    def changes(self, square: int) -> bool:
        """Letting go where a new jump began is no request for one."""
        return bool(self.held) or square != self.origin

    def dropped(self, square: int) -> list[Jump] | None:
        """The jumps that a drop would make, or None if any would leave the board."""
        if self.grip == "new":
            return [Jump(self.origin, square)]
        if self.grip != "whole":
            return [replace(self.held[0], **{self.grip: square})]
        layout = layout_of(self.board)
        shift = layout.road[square] - layout.road[self.origin]

        def shifted(end: int) -> int | None:
            return layout.nearest(layout.road[end] + shift)

        moved = []
        for jump in self.held:
            source, to = shifted(jump.source), shifted(jump.to)
            if source is None or to is None:
                return None
            moved.append(replace(jump, source=source, to=to))
        return moved

    def result(self, square: int) -> RaceBoard:
        jumps = self.dropped(square)
        if jumps is None:
            raise BoardError("That would leave the board")
        return edits.with_jumps(self.board, self.held, jumps)

    def name(self, square: int) -> str:
        """What the drag is called in Undo."""
        if self.grip == "new":
            return f"Add {noun(self.board, square > self.origin)} from {self.origin} to {square}"
        return (
            f"Move {noun(self.board, self.held[0].is_ladder) if len(self.held) == 1 else 'jumps'}"
        )
