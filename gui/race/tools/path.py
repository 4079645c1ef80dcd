"""The tool that lays the squares along a drawn line, moves any of them, or adds a branch."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter, QPolygonF

from core.race.drawing import edits
from core.race.drawing.branches import with_branch
from core.words import count
from gui.kit.paint import pen, saved, shape
from gui.kit.theme import Theme
from gui.race.art.marks import paint_badge
from gui.race.art.points import in_cells
from gui.race.tools.tool import Tool, Touch

_BRANCH_HINT = (
    "Draw from one square to another. The longer the line, the more squares the branch has."
)


class PathTool(Tool):
    title = "Draw the Path"
    key = Qt.Key.Key_D
    hint = "Draw a line and the squares spread along it. Then drag any square to move it."

    _stroke: tuple[QPointF, ...] = ()
    _square: int | None = None  # in the hand
    _offset = QPointF()  # from the pointer to its centre

    @property
    def advice(self) -> str:
        return _BRANCH_HINT if self._branching else self.hint

    @property
    def _branching(self) -> bool:
        return self.model.palette.branching

    def _movable(self, touch: Touch) -> int | None:
        board = self.model.board
        free = board.shape == "path" and not (board.ring or touch.shift or self._branching)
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
        if self._branching:
            self._add_branch(touch)
        elif square := self._square:
            to = in_cells(touch.point + self._offset)
            self.document.edit(
                f"Move square {square}", lambda b: edits.with_square_at(b, square, to)
            )
        else:
            line = [in_cells(point) for point in self._stroke]
            refusal = self.document.edit("Draw the path", lambda b: edits.along_stroke(b, line))
            self.refuse(touch, refusal)

    def _add_branch(self, touch: Touch) -> None:
        fork, join = self.art.square_at(self._stroke[0]), touch.square
        if fork is None or join is None:
            self.refuse(touch, "A branch begins on one square and ends on another")
            return
        line, before = [in_cells(point) for point in self._stroke], self.model.board.squares
        refusal = self.document.edit("Add a branch", lambda b: with_branch(b, fork, join, line))
        self.refuse(touch, refusal)
        if not refusal:
            new = self.model.board.squares - before
            renumbered = (
                f" It has {count(new, 'new square')}, so later numbers go up." if new else ""
            )
            self.model.said.emit(f"Players now choose their way at {min(fork, join)}.{renumbered}")

    def click(self, touch: Touch) -> None:
        self.model.selection.select([], touch.square)

    def abort(self) -> None:
        self._stroke, self._square = (), None

    def paint(self, painter: QPainter, colours: Theme) -> None:
        if len(self._stroke) < 2:
            return
        art, square, accent = self.art, self._square, colours.colour("accent")
        shape(painter, colours.colour("surface", 0.35 if square or self._branching else 0.7))
        painter.drawRect(art.bounds)
        if not square:
            painter.setPen(pen(accent, 22))
            painter.drawPolyline(QPolygonF(self._stroke))
            ends = self._stroke[0], self._stroke[-1]
            numbers = map(art.square_at, ends) if self._branching else (1, art.board.squares)
            for end, number in zip(ends, numbers, strict=True):
                if number is not None:
                    paint_badge(painter, end, str(number or "Start"), accent, 40)
            return
        at = self._stroke[-1] + self._offset
        painter.setPen(pen(accent, 8))
        for other in art.squares:
            if max(square, other) in art.board.squares_after(min(square, other)):
                painter.drawLine(at, art.box(other).center())
        with saved(painter):
            painter.translate(at - art.box(square).center())
            self.view.outline(painter, square, colours, "accent", wash=0.3)
        paint_badge(painter, at, str(square), accent, 30)
