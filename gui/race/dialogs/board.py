"""Dialogs for a race board: its size, and a new jump."""

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from core.errors import BoardError
from core.race.board import MAX_SQUARES, Jump, RaceBoard, Shape, edits
from core.race.drawing.edits import losses, resized, with_shape
from core.race.drawing.shapes import arms_of, columns_for
from core.race.text.describe import noun
from core.words import abridged, listed
from gui.board.scene import Scene
from gui.export.preview import Preview
from gui.kit.dialog import Dialog
from gui.kit.widgets import Choice, Number
from gui.race.art import RaceArt
from gui.race.art.looks import LOOKS

SHAPES: dict[Shape, str] = {
    "winding": "Winding Grid",
    "spiral": "Spiral",
    "trail": "Trail",
    "path": "Free Path",
}


class SizeDialog(Dialog):
    """Resizes a board, or with none makes a blank one. Columns follow the squares until set."""

    def __init__(self, parent: QWidget, board: RaceBoard | None = None) -> None:
        self._preview = Preview(400, 400)
        words = ("Resize the board", "Resize") if board else ("A blank race", "Create")
        super().__init__(parent, *words, self._preview)
        self._before = self.board = board or RaceBoard(squares=100, columns=10)
        self._columns_set = False
        self._has_rows = not (arms_of(self.board) or self.board.next)
        self.squares = Number("Squares", 2, MAX_SQUARES, self.board.squares, self._recount)
        self.columns = Number("Columns", 0, MAX_SQUARES, self.board.columns or 0, self._set_columns)
        self.columns.setSpecialValueText("to suit")
        for field in (self.squares, self.columns):
            field.setKeyboardTracking(True)
        self.shape = Choice("Shape", SHAPES, self._reshape)
        self.look = Choice("Look", {key: look.name for key, look in LOOKS.items()}, self._reshape)
        self.add_fields(self.squares, self.shape, self.look, self.columns)
        for choice in (self.shape, self.look):
            self.fields.setRowVisible(choice, not board)
        self._show()

    def _reshape(self) -> None:
        before = with_shape(self._before, self.shape.value())
        self._before = replace(before, look=self.look.value())
        self._columns_set &= before.shape == self.board.shape
        self._recount()

    def _recount(self) -> None:
        before, squares = self._before, self.squares.whole()
        # Other columns would move the jumps about, or the squares off their photo.
        if not (self._columns_set or before.jumps or before.picture):
            self.columns.show_value(columns_for(squares) if before.shape == "winding" else 0)
        self._resize()

    def _set_columns(self) -> None:
        self._columns_set = True
        self._resize()

    def _resize(self) -> None:
        squares, winding = self.squares.whole(), self._before.shape == "winding"
        columns = self.columns.whole() or (columns_for(squares) if winding else None)
        try:
            self.board = resized(self._before, squares, columns if self._has_rows else None)
        except BoardError as error:
            self.say(str(error), allow=False)
            return
        lost = abridged(listed(losses(self._before, self.board) or [""]), 400)
        self.say(f"This loses {lost}. It can be undone." if lost else "", warn=True)
        self._show()

    def _show(self) -> None:
        self.fields.setRowVisible(
            self.columns, self._has_rows and self.board.shape in ("winding", "trail")
        )
        self._preview.present(Scene(RaceArt(self.board)))


class JumpDialog(Dialog):
    def __init__(self, parent: QWidget, board: RaceBoard, square: int) -> None:
        super().__init__(parent, "Add a ladder or chute", "Add")
        self._board = board
        taken = {jump.source for jump in board.jumps} | {each.square for each in board.specials}
        free = (each for each in range(1, board.squares) if each not in taken)
        square = min(free, key=lambda each: abs(each - square), default=square)
        self.source = Number("From", 0, MAX_SQUARES, square, self._check)
        self.to = Number(
            "To", 0, MAX_SQUARES, min(square + board.width, board.squares), self._check
        )
        self.add_fields(self.source, self.to)
        for field in (self.source, self.to):
            field.setKeyboardTracking(True)
        self._check()

    @property
    def jump(self) -> Jump:
        return Jump(self.source.whole(), self.to.whole())

    def _check(self) -> None:
        try:
            jump = self.jump
            edits.with_jumps(self._board, new=[jump])
            self.say(f"A {noun(self._board, jump.is_ladder)} from {jump.source} to {jump.to}.")
        except BoardError as error:
            self.say(str(error), allow=False)
