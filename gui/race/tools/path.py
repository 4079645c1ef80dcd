"""The tool that lays the squares along a drawn line, and then moves any of them."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter, QPolygonF

from core.race.drawing import edits
from gui.kit.paint import pen, saved, shape
from gui.kit.theme import Theme
from gui.race.art.marks import paint_badge
from gui.race.art.points import in_cells
from gui.race.tools.tool import Tool, Touch


class PathTool(Tool):
    title = "Draw the Path"
    key = Qt.Key.Key_D
    hint = "Draw a line and the squares spread along it. Then drag any square to move it."

    _stroke: tuple[QPointF, ...] = ()
    _square: int | None = None  # in the hand
    _offset = QPointF()  # from the pointer to its centre

    def _movable(self, touch: Touch) -> int | None:
        free = self.model.board.shape == "path" and not touch.shift
        return touch.square if free and touch.square else None

    def hover(self, touch: Touch) -> Qt.CursorShape:
        return Qt.CursorShape.OpenHandCursor if self._movable(touch) else Qt.CursorShape.CrossCursor

    def press(self, touch: Touch) -> bool:
        self._square, self._stroke = self._movable(touch), (touch.point,)
        if self._square:
            self._offset = self.art.box(self._square).center() - touch.point
        return True

    def drag(self, touch: Touch) -> None:
        self._stroke += (touch.point,)
        self.view.update()

    def release(self, touch: Touch) -> None:
        if square := self._square:
            to = in_cells(touch.point + self._offset)
            self.document.edit(
                f"Move square {square}", lambda b: edits.with_square_at(b, square, to)
            )
        else:
            line = [in_cells(point) for point in self._stroke]
            refusal = self.document.edit("Draw the path", lambda b: edits.along_stroke(b, line))
            self.refuse(touch, refusal)

    def click(self, touch: Touch) -> None:
        self.model.selection.select([], touch.square)

    def abort(self) -> None:
        self._stroke, self._square = (), None

    def paint(self, painter: QPainter, colours: Theme) -> None:
        if len(self._stroke) < 2:
            return
        art, square, accent = self.art, self._square, colours.colour("accent")
        shape(painter, colours.colour("surface", 0.35 if square else 0.7))
        painter.drawRect(art.bounds)
        if not square:
            painter.setPen(pen(accent, 22))
            painter.drawPolyline(QPolygonF(self._stroke))
            paint_badge(painter, self._stroke[0], "1", accent, 40)
            paint_badge(painter, self._stroke[-1], str(art.board.squares), accent, 40)
            return
        at = self._stroke[-1] + self._offset
        painter.setPen(pen(accent, 8))
        for other in filter(art.squares.__contains__, (square - 1, square + 1)):
            painter.drawLine(at, art.box(other).center())
        with saved(painter):
            painter.translate(at - art.box(square).center())
            self.view.outline(painter, square, colours, "accent", wash=0.3)
        paint_badge(painter, at, str(square), accent, 30)
