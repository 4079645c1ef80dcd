"""The tool that writes on squares, in a box beside the square."""

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from core.race.board import edits
from gui.board.view import BoardView
from gui.kit.typed import ENTER
from gui.race.model import RaceModel
from gui.race.tools.tool import Tool, Touch


class TextTool(Tool):
    title = "Text"
    key = Qt.Key.Key_T
    hint = "Click a square and type. Tab goes on to the next square."

    def __init__(self, view: BoardView, model: RaceModel) -> None:
        super().__init__(view, model)
        self._square, self._box = 1, _Box(view)
        self._box.textEdited.connect(self._write)
        self._box.stepped.connect(lambda by: self._open(self._square + by))
        model.document.edited.connect(self._follow)

    def hover(self, touch: Touch) -> Qt.CursorShape:
        return Qt.CursorShape.IBeamCursor if touch.square else Qt.CursorShape.ArrowCursor

    def click(self, touch: Touch) -> None:
        self._open(touch.square or 0)

    def _open(self, square: int) -> None:
        view, box = self.view, self._box
        if not 1 <= square <= self.model.board.squares:
            view.setFocus()
            return
        self._square = square
        self.model.selection.select([], square)
        view.reveal(square)
        over = view.to_pixels.mapRect(self.art.box(square))
        at = QPointF(over.center().x() - box.width() / 2, over.bottom() + 6).toPoint()
        y = at.y() if at.y() + box.height() < view.height() else int(over.top()) - box.height() - 6
        box.move(min(max(at.x(), 4), view.width() - box.width() - 4), y)
        box.setText(self.model.board.labels.get(square, ""))
        box.selectAll()
        box.show()
        box.setFocus()

    def _follow(self) -> None:
        """An undo from the toolbar leaves the box open."""
        board, box = self.model.board, self._box
        if box.isVisible() and board.labels.get(self._square, "") != box.text().strip():
            self._open(self._square)

    def _write(self, text: str) -> None:
        square = self._square
        name = f"Write on square {square}"
        self.document.edit(name, lambda b: edits.with_labels(b, square, [text]), typing=True)


class _Box(QLineEdit):
    stepped = Signal(int)

    def __init__(self, view: QWidget) -> None:
        super().__init__(view, placeholderText="Words on this square")
        self.hide()
        self.setAccessibleName("Words on this square")
        self.resize(180, 30)
        self._view = view

    def focusNextPrevChild(self, forward: bool) -> bool:
        if self.hasFocus() and self.isVisible():
            self.stepped.emit(1 if forward else -1)
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (*ENTER, Qt.Key.Key_Escape):
            self._view.setFocus()
        else:
            super().keyPressEvent(event)
            event.accept()  # or the board would take the arrows that this has no use for

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self.hide()
