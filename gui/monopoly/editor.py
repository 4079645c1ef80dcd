"""The Monopoly board by hand: click a square to choose it, drag it on to another to swap them."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QFocusEvent, QKeyEvent, QMouseEvent, QPainter

from core.errors import BoardError
from core.monopoly.board import edits
from gui.board.motion import Moment
from gui.board.view import BoardView
from gui.kit.commands import pop_up
from gui.kit.theme import SEATS, Theme
from gui.model.figure import NOTHING
from gui.monopoly.art import MonopolyArt
from gui.monopoly.commands import square_commands
from gui.monopoly.model import MonopolyModel
from gui.monopoly.position_editor import PositionEditor

Key = Qt.Key
_STEPS = {Key.Key_Right: 1, Key.Key_Up: 1, Key.Key_Left: -1, Key.Key_Down: -1}


class MonopolyEditor(BoardView):
    """In My game and at the table, the gestures are those of a `PositionEditor`."""

    model: MonopolyModel

    def __init__(self, model: MonopolyModel) -> None:
        super().__init__(model, MonopolyArt(model.board))
        self._document = model.document
        self._position = PositionEditor(self, model)
        self._followed: object = None
        self.setAccessibleDescription("Arrow keys go round; with Shift they move the square")
        self._held: int | None = None
        self._over: int | None = None

    @property
    def _is_of_position(self) -> bool:
        return self.model.pawns_placed or self.model.is_at_table

    def follow(self) -> None:
        model = self.model
        chosen = model.my_game.seat if model.pawns_placed else None
        wanted = model.analysis.board, model.shown_position, chosen
        if wanted == self._followed:
            return
        self._followed = wanted
        self.present(MonopolyArt(*wanted))
        if self._held not in self.art.squares:
            self._held = None
        if not model.previewing:
            self._over = self._held

    def show_moment(self, moment: Moment) -> None:
        super().show_moment(self._position.with_carried(moment))

    def abandon(self) -> None:
        self._held = self._over = None
        self._position.abandon()
        self._document.preview(None)
        self.say(QPointF(), "")
        self.show_pawns()

    def pressed(self, event: QMouseEvent) -> None:
        at = event.position()
        if self._is_of_position:
            self._position.pressed(event)
        elif any(pawn.covers(self.to_board(at)) for pawn in self.moment.pawns):
            self.model.said.emit("Pawns are moved by hand in My game.")
        else:
            self._held = self._over = self.square_at(at)

    def moved(self, event: QMouseEvent) -> None:
        if self._is_of_position:
            self._position.moved(event)
            return
        at, square, board = event.position(), self.square_at(event.position()), self.model.board
        if self._held is None:
            self.setCursor(
                Qt.CursorShape.ArrowCursor if square is None else Qt.CursorShape.PointingHandCursor
            )
            self.model.mark(pointed=NOTHING if square is None else frozenset({square}))
            tinted = square is not None and self.model.overlay.words(square, 2)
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
        if self._is_of_position:
            self._position.released(event)
            return
        held, square = self._held, self.square_at(event.position())
        self._held = self._over = None
        if held is not None and square is not None and held != square:
            refusal = self._swap(held, square)
            self.say(event.position(), refusal or "", warn=True)
            return
        self.abandon()
        if held == square:
            self.model.select(square)

    def _swap(self, first: int, second: int) -> str | None:
        refusal = self._document.edit(
            "Swap squares", lambda board: edits.swapped(board, first, second)
        )
        self.model.select(first if refusal else second)
        return refusal

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Key(event.key())
        if self.model.pawns_placed and self._position.key(event):
            return
        if self.model.is_at_table:
            super().keyPressEvent(event)
        elif key in _STEPS:
            beside = (
                0 if self.model.square is None else self.art.step(self.model.square, _STEPS[key])
            )
            if (
                self.model.square is not None
                and event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            ):
                self._swap(self.model.square, beside)
            else:
                self.model.select(beside)
                self.model.said.emit(self.model.board.squares[beside].name)
            self.reveal(self.model.square or 0)
        elif key in (Key.Key_Delete, Key.Key_Backspace):
            self.model.remove_square()
        elif key == Key.Key_Escape:
            if self._held is None:
                self.model.select(None)
            self.abandon()
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.abandon()
        at = QPointF(event.pos()) if event.reason() == QContextMenuEvent.Reason.Mouse else None
        if self._is_of_position:
            pop_up(self, event.globalPos(), self._position.menu(at))
            return
        if at is not None:
            self.model.select(self.square_at(at))
        pop_up(self, event.globalPos(), square_commands(self.model, keys=False))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.abandon()

    def paint_marks(self, painter: QPainter, colours: Theme) -> None:
        super().paint_marks(painter, colours)
        game = self.model.my_game
        for square in game.marked if self.model.pawns_placed else ():
            taker = dict(game.trade.deeds)[square] if game.trade else game.seat
            self.outline(painter, square, colours, SEATS[taker], wash=0.3)
        for option, _ in self.model.lit_options():
            if option.squares:
                self.outline(painter, option.squares[1], colours, "accent", wash=0.25)
        for chosen in () if self.model.is_at_table else {self.model.square, self._held, self._over}:
            if chosen is not None:
                self.outline(painter, chosen, colours, "accent", wash=0.1)
