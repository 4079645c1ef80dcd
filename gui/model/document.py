"""The open board, its undo stack and its file."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from core.board import Seat
from core.errors import BoardError
from core.files.boardfile import AnyBoard, without_keys
from core.house_rules import reconciled

_ALONE, _TYPING, _PLAYING = -1, 1, 2  # Qt merges undo steps of one kind, but for the first


def refusal(error: BoardError) -> str:
    return without_keys(str(error))


@dataclass(frozen=True, eq=False)
class Record:
    """The game being played, as the file keeps it."""

    seats: tuple[Seat, ...] = ()
    played: tuple[Any, ...] = ()


class Document(QObject):
    """`board` and `record` are what is saved; `shown` differs during a drag or a hover.

    They are kept apart, so that a roll of the dice is no new board to solve and paint.
    """

    changed = Signal()  # what is shown
    edited = Signal()  # the board itself
    played = Signal()  # only the record
    saved = Signal()
    refused = Signal(str)

    def __init__(
        self, board: AnyBoard, path: Path | None, modified: bool, based_on: str | None
    ) -> None:
        super().__init__()
        has_game = board.seats or board.played
        self.board = self.shown = replace(board, seats=(), played=()) if has_game else board
        self.record = Record(board.seats, board.played)
        self.path = path
        self.based_on = based_on  # a digest of the file when it was last read or written
        self.history = QUndoStack(self)
        # A game's last word on every edit, given the board before and after it.
        self.complete: Callable[[Any, Any], AnyBoard] = lambda before, after: after
        # What then becomes of the record. It may refuse the edit.
        self.carry: Callable[[Any, Any, Record], Record] = lambda before, after, record: record
        if modified:
            self.history.resetClean()

    @property
    def whole(self) -> AnyBoard:
        """The board with its game, as the file holds them."""
        return replace(self.board, seats=self.record.seats, played=self.record.played)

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
            record = self.carry(self.board, board, self.record)
        except BoardError as error:
            self.preview(None)
            self.refused.emit(reason := refusal(error))
            return reason
        if board == self.board:
            self.preview(None)
        else:
            self.history.push(_Swap(self, name, (board, record), _TYPING if typing else _ALONE))
        return None

    def play(self, name: str, board: Any, record: Record, joins: bool = False) -> None:
        """Make one undo step of a game, or add to the last one."""
        self.history.push(_Swap(self, name, (board, record), _PLAYING, joins))

    def put(self, board: AnyBoard, record: Record) -> None:
        self.record = record
        if board == self.board:
            self.played.emit()
            return
        self.board = self.shown = board
        self.edited.emit()
        self.changed.emit()


class _Swap(QUndoCommand):
    def __init__(
        self,
        document: Document,
        name: str,
        after: tuple[AnyBoard, Record],
        kind: int,
        joins: bool = False,
    ) -> None:
        super().__init__(name)
        self._document, self._kind, self._joins = document, kind, joins
        self._before, self._after = (document.board, document.record), after

    def redo(self) -> None:
        self._document.put(*self._after)

    def undo(self) -> None:
        self._document.put(*self._before)

    def id(self) -> int:
        return self._kind

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _Swap):
            return False
        if not (other._joins if self._kind == _PLAYING else other.text() == self.text()):
            return False
        self._after = other._after
        self.setObsolete(self._after == self._before)
        vars(other).clear()  # PySide never frees a merged step, which would keep the whole window
        return True
