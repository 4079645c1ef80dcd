"""The tools that are brushed over squares. One stroke is one undo step."""

from collections.abc import Collection

from PySide6.QtCore import QLineF, QPointF, Qt

from core.errors import BoardError
from core.race.board import RaceBoard, edits
from core.race.drawing import edits as drawing
from core.words import count
from gui.race.model.palette import Brush
from gui.race.tools.tool import Tool, Touch

_STRIDE = 30  # board units between the points of a stroke that are tried


class _BrushTool(Tool):
    verb: str
    _squares: frozenset[int] = frozenset()
    _last = QPointF()

    def brushed(self, board: RaceBoard, squares: Collection[int]) -> RaceBoard:
        raise NotImplementedError

    def press(self, touch: Touch) -> bool:
        self._last = touch.point
        return bool(touch.square)

    def drag(self, touch: Touch) -> None:
        """A quick hand skips squares, so the line since its last point is filled in."""
        line, self._last = QLineF(self._last, touch.point), touch.point
        strides, before = int(line.length() / _STRIDE) + 1, self._squares
        passed = (self.art.square_at(line.pointAt(n / strides)) for n in range(strides + 1))
        for square in set(filter(None, passed)) - before:
            try:
                self.brushed(self.model.board, [square])
                self._squares |= {square}
            except BoardError as error:  # the rest of the stroke stands
                self.refuse(touch, str(error))
        if self._squares != before:
            self.document.preview(self.brushed(self.model.board, self._squares))

    def release(self, touch: Touch) -> None:
        if squares := self._squares:
            name = f"{self.verb} {count(len(squares), 'square')}"
            self.refuse(touch, self.document.edit(name, lambda b: self.brushed(b, squares)))

    def click(self, touch: Touch) -> None:
        self._squares = frozenset(filter(None, [touch.square]))
        self.release(touch)

    def abort(self) -> None:
        self._squares = frozenset()


class EffectTool(_BrushTool):
    title, verb = "Square Effect", "Change"
    key = Qt.Key.Key_E
    hint = "Click squares, or drag over them, to give them the effect."

    def brushed(self, board: RaceBoard, squares: Collection[int]) -> RaceBoard:
        for square in sorted(squares):
            board = edits.with_effect(board, square, self.model.palette.effect)
        return board

    def click(self, touch: Touch) -> None:
        super().click(touch)
        self.model.selection.select([], touch.square)  # which shows the effect's fields


class PaintTool(_BrushTool):
    title, verb = "Paint", "Paint"
    key = Qt.Key.Key_P
    hint = "Click squares, or drag over them, to give them the colour or the icon."

    def brushed(self, board: RaceBoard, squares: Collection[int]) -> RaceBoard:
        return painted(board, squares, self.model.palette.brush)


def painted(board: RaceBoard, squares: Collection[int], brush: Brush) -> RaceBoard:
    if brush.icon or not brush.colour:
        board = drawing.with_icon(board, squares, brush.icon)
    return board if brush.icon else drawing.with_colour(board, squares, brush.colour)
