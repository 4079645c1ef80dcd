"""The open board, its undo stack and its file."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from core.errors import BoardError
from core.files.boardfile import AnyBoard, without_keys
from core.house_rules import reconciled


def refusal(error: BoardError) -> str:
    return without_keys(str(error))


class Document(QObject):
    """`board` is what is saved; `shown` differs from it during a drag or a hover."""

    changed = Signal()  # what is shown
    edited = Signal()  # the board itself
    saved = Signal()
    refused = Signal(str)

    def __init__(
        self, board: AnyBoard, path: Path | None, modified: bool, based_on: str | None
    ) -> None:
        super().__init__()
        self.board = self.shown = board
        self.path = path
        self.based_on = based_on  # a digest of the file when it was last read or written
        self.history = QUndoStack(self)
        # A game's last word on every edit, given the board before and after it.
        self.complete: Callable[[Any, Any], AnyBoard] = lambda before, after: after
        if modified:
            self.history.resetClean()

    @property
    def modified(self) -> bool:
        return not self.history.isClean()

    @property
    def name(self) -> str:
        return self.path.name if self.path else self.board.title

    def mark_saved(self, path: Path, digest: str) -> None:
        self.path, self.based_on = path, digest
        self.history.setClean()
        self.saved.emit()

    def preview(self, board: AnyBoard | None) -> None:
        if (board or self.board) != self.shown:
            self.shown = board or self.board
            self.changed.emit()

    def edit(
        self, name: str, change: Callable[[Any], AnyBoard], typing: bool = False
    ) -> str | None:
        """Make one undo step, or else return the reason why not. Runs of `typing` merge."""
        try:
            board = self.complete(self.board, reconciled(self.board, change(self.board)))
        except BoardError as error:
            self.preview(None)
            self.refused.emit(reason := refusal(error))
            return reason
        if board == self.board:
            self.preview(None)
        else:
            self.history.push(_Swap(self, name, board, typing))
        return None

    def put(self, board: AnyBoard) -> None:
        self.board = self.shown = board
        self.edited.emit()
        self.changed.emit()


class _Swap(QUndoCommand):
    def __init__(self, document: Document, name: str, after: AnyBoard, typing: bool) -> None:
        super().__init__(name)
        self._document, self._typing = document, typing
        self._before, self._after = document.board, after

    def redo(self) -> None:
        self._document.put(self._after)

    def undo(self) -> None:
        self._document.put(self._before)

    def id(self) -> int:
        return 1 if self._typing else -1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _Swap) or other.text() != self.text():
            return False
        self._after = other._after
        self.setObsolete(self._after == self._before)
        return True
