"""Keeps a copy of unsaved work, and finds the copies that a crash left behind.

A copy holds the board, and the draft in any dialog that is open over it.

Each running window holds a lock beside its copy. A lock whose process has died can be taken over,
so two copies of the app never offer each other's work.
"""

import json
import secrets
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from msgspec import ValidationError, convert
from PySide6.QtCore import QLockFile, QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from core.errors import BoardError
from core.files import boardfile
from core.files.boardfile import AnyBoard
from core.files.disk import read_bytes, write_bytes
from gui.kit.drafts import DialogDraft, draft_over
from gui.kit.settings import data_folder
from gui.model.document import Document

_DELAY_MS = 1000


def _folder() -> Path:
    return data_folder() / "recovery"


def _lock_for(copy: Path) -> QLockFile:
    lock = QLockFile(str(copy.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # age alone never makes a lock stale
    return lock


@dataclass(frozen=True)
class Orphan:
    """A copy whose window has gone."""

    board: AnyBoard
    modified: bool
    draft: DialogDraft | None
    path: Path | None
    based_on: str | None
    when: datetime
    copy: Path

    def discard(self) -> None:
        with suppress(OSError):
            self.copy.unlink()


def orphans() -> Iterator[Orphan]:
    """The copies left by crashes, each locked while the caller decides. Unreadable ones stay."""
    for copy in sorted(_folder().glob("*.json")):
        lock = _lock_for(copy)
        if not lock.tryLock(0):
            continue
        try:
            if orphan := _read(copy):
                yield orphan
        finally:
            lock.unlock()


def _read(copy: Path) -> Orphan | None:
    try:
        kept = json.loads(read_bytes(copy))
        path = Path(kept["path"]) if kept["path"] else None
        when = datetime.fromtimestamp(copy.stat().st_mtime)
        board, modified = boardfile.loads(kept["board"]), kept.get("modified", True)
        draft = convert(kept.get("draft"), DialogDraft | None)
        return Orphan(board, modified, draft, path, kept["based_on"], when, copy)
    except (BoardError, OSError, ValueError, KeyError, TypeError, ValidationError):
        return None


class Recovery(QObject):
    failed = Signal(str)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._kept_draft: DialogDraft | None = None
        self._copy = _folder() / f"{secrets.token_hex(8)}.json"
        self._lock = _lock_for(self._copy)
        self._document: Document | None = None
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self.keep)
        self._draft_timer = QTimer(self, interval=_DELAY_MS)
        self._draft_timer.timeout.connect(self._keep_changed_draft)
        self._draft_timer.start()

    def watch(self, document: Document) -> None:
        self._document = document
        document.edited.connect(self._keep_soon)
        document.played.connect(self._keep_soon)
        document.history.cleanChanged.connect(self._keep_soon)
        self.keep()

    def keep(self, reopening: DialogDraft | None = None) -> bool:
        """Bring the copy up to date, and say whether that worked."""
        document = self._document
        draft = self._kept_draft = reopening or draft_over(self._window)
        try:
            if document and (document.modified or draft):
                _folder().mkdir(parents=True, exist_ok=True)
                if not self._lock.isLocked():
                    self._lock.tryLock(0)
                kept = {
                    "path": str(document.path) if document.path else None,
                    "based_on": document.based_on,
                    "board": boardfile.dumps(document.whole),
                    "modified": document.modified,
                    "draft": draft,
                }
                write_bytes(self._copy, json.dumps(kept).encode())
            elif self._lock.isLocked():
                self._copy.unlink(missing_ok=True)
        except (OSError, BoardError) as error:
            self.failed.emit(f"No recovery copy is being kept, so save often. {error}")
            return False
        return True

    def close(self) -> None:
        self._timer.stop()
        self._draft_timer.stop()
        self._document = None
        self.keep()
        self._lock.unlock()

    def _keep_changed_draft(self) -> None:
        if draft_over(self._window) != self._kept_draft:
            self.keep()

    def _keep_soon(self) -> None:
        if not self._timer.isActive():
            self._timer.start()
