"""Dialogs for a race board: its size, and a new jump."""

from PySide6.QtWidgets import QWidget

from core.errors import BoardError
from core.race import edits
from core.race.board import MAX_SQUARES, Jump, RaceBoard
from core.words import listed
from gui.kit.dialog import Dialog
from gui.kit.widgets import Number


class SizeDialog(Dialog):
    def __init__(self, parent: QWidget, title: str, verb: str, board: RaceBoard) -> None:
        super().__init__(parent, title, verb)
        self._before = self.board = board
        self.squares = Number("Squares", 2, MAX_SQUARES, board.squares, self._resize)
        self.columns = Number("Columns", 0, MAX_SQUARES, board.columns or 0, self._resize)
        self.columns.setSpecialValueText("to suit")
        self.add_fields(self.squares, self.columns)
        for field in (self.squares, self.columns):
            field.setKeyboardTracking(True)

    def _resize(self) -> None:
        try:
            self.board = edits.resized(
                self._before, self.squares.whole(), self.columns.whole() or None
            )
        except BoardError as error:
            self.say(str(error), allow=False)
            return
        lost = edits.losses(self._before, self.board)
        self.say(f"This loses {listed(lost)}. It can be undone." if lost else "", warn=True)


class JumpDialog(Dialog):
    def __init__(self, parent: QWidget, board: RaceBoard, square: int) -> None:
        super().__init__(parent, "Add a ladder or chute", "Add")
        self._board = board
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
            edits.with_jumps(self._board, new=[self.jump])
            self.say(f"A {self.jump}.")
        except BoardError as error:
            self.say(str(error), allow=False)
