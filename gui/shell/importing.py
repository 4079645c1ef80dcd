"""Shows what was read from a file or the clipboard, before it replaces anything."""

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from core.files.imports import Imported
from gui.board.scene import Scene
from gui.export.preview import Preview
from gui.kit.dialog import Dialog
from gui.kit.widgets import Number
from gui.shell.games import views_for


class ImportDialog(Dialog):
    def __init__(self, parent: QWidget, found: Imported) -> None:
        self._preview = Preview(420, 440)
        super().__init__(parent, "Open this board?", "Open", self._preview)
        self.board, self._found = found.board, found
        if sizes := found.sizes:
            self.squares = Number("Squares", sizes[0], sizes[-1], found.squares, self._resize)
            self.add_fields(self.squares)
        parts = [
            "\n".join([f"{heading}:", *(f"•  {line}" for line in lines)])
            for heading, lines in (("Understood", found.understood), ("Assumed", found.assumed))
            if lines
        ]
        self.account = QPlainTextEdit("\n\n".join(parts), readOnly=True, tabChangesFocus=True)
        self.account.setAccessibleName("What was understood and assumed")
        self.account.setMinimumSize(320, 330)
        self.body.insertWidget(0, self.account, 9)
        self._show()

    def _resize(self) -> None:
        self.board = self._found.sized(self.squares.whole())
        self._show()

    def _show(self) -> None:
        self._preview.present(Scene(views_for(self.board.game).kind.art(self.board)))
