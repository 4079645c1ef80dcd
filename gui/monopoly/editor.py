"""The Monopoly board by hand: click a square to choose it, drag it on to another to swap them."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QFocusEvent, QKeyEvent, QMouseEvent, QPainter

from core.errors import BoardError
from core.monopoly import edits
from gui.board.view import BoardView
from gui.kit.commands import pop_up
from gui.kit.theme import Theme
from gui.model.figure import NOTHING
from gui.monopoly.art import MonopolyArt

if TYPE_CHECKING:
    from gui.monopoly.workspace import MonopolyWorkspace

Key = Qt.Key
_STEPS = {Key.Key_Right: 1, Key.Key_Up: 1, Key.Key_Left: -1, Key.Key_Down: -1}


class MonopolyEditor(BoardView):
    clicked = Signal(int)
    selected = Signal()

    def __init__(self, space: "MonopolyWorkspace") -> None:
        super().__init__(MonopolyArt(space.board))
        self._space, self._document = space, space.document
        self.setAccessibleDescription("Arrow keys go round; with Shift they move the square")
        self.square: int | None = None
        self._held: int | None = None
        self._over: int | None = None

    def follow(self) -> None:
        if self._document.shown is self._document.board and self._over != self._held:
            self._over = self._held
        self.present(MonopolyArt(self._space.analysis.board, self._space.showing_position))
        if self.square not in self.art.squares:
            self.select(None)
        if self._held not in self.art.squares:
            self._held = self._over = None

    def select(self, square: int | None) -> None:
        if square != self.square:
            self.square = square
            self.selected.emit()
            self.update()

    def abandon(self) -> None:
        self._held = self._over = None
        self._document.preview(None)
        self.say(QPointF(), "")
        self.update()

    def pressed(self, event: QMouseEvent) -> None:
        self._held = self._over = self.square_at(event.position())

    def moved(self, event: QMouseEvent) -> None:
        at, square, board = event.position(), self.square_at(event.position()), self._space.board
        if self._held is None:
            self.setCursor(
                Qt.CursorShape.ArrowCursor if square is None else Qt.CursorShape.PointingHandCursor
            )
            self.point_at(NOTHING if square is None else frozenset({square}))
            tinted = square is not None and self.overlay.words(square, 2)
            self.say(at, f"{board.squares[square or 0].name}: {tinted}" if tinted else "")
            return
        try:
            swap = (
                None
                if square in (None, self._held)
                else edits.swapped(board, self._held, square or 0)
            )
            self._document.preview(swap)
            self.say(at, f"Swap with {board.squares[square or 0].name}" if swap else "")
        except BoardError as error:
            self._document.preview(None)
            self.say(at, str(error), warn=True)
        self._over = square

    def released(self, event: QMouseEvent) -> None:
        held, square = self._held, self.square_at(event.position())
        self._held = self._over = None
        if held is not None and square is not None and held != square:
            refusal = self._swap(held, square)
            self.say(event.position(), refusal or "", warn=True)
            return
        self.abandon()
        if held == square:
            self.select(square)
            if square is not None:
                self.clicked.emit(square)

    def _swap(self, first: int, second: int) -> str | None:
        refusal = self._document.edit(
            "Swap squares", lambda board: edits.swapped(board, first, second)
        )
        self.select(first if refusal else second)
        return refusal

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Key(event.key())
        if key in _STEPS:
            beside = 0 if self.square is None else self.art.step(self.square, _STEPS[key])
            if self.square is not None and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
                self._swap(self.square, beside)
            else:
                self.select(beside)
                self._space.said.emit(self._space.board.squares[beside].name)
            self.reveal(self.square or 0)
        elif key in (Key.Key_Return, Key.Key_Enter) and self.square is not None:
            self.clicked.emit(self.square)
        elif key in (Key.Key_Delete, Key.Key_Backspace):
            self._space.remove_square()
        elif key == Key.Key_Escape:
            if self._held is None:
                self.select(None)
            self.abandon()
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.abandon()
        if event.reason() == QContextMenuEvent.Reason.Mouse:
            self.select(self.square_at(QPointF(event.pos())))
        pop_up(self, event.globalPos(), self._space.square_commands(keys=False))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.abandon()

    def paint_marks(self, painter: QPainter, colours: Theme) -> None:
        super().paint_marks(painter, colours)
        for square in self._space.marked:
            self.outline(painter, square, colours, "rival", wash=0.22)
        for chosen in {self.square, self._held, self._over}:
            if chosen is not None:
                self.outline(painter, chosen, colours, "accent", wash=0.1)
