"""Opening and saving. Nothing unsaved is replaced without asking.

The readers of tables are imported where they are used, since the launch needs none of them.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QWidget

from core.errors import BoardError
from core.files import boardfile
from core.files.boardfile import AnyBoard
from core.files.disk import read_bytes
from core.files.examples import example, is_example
from gui.kit.choosers import PHOTO_ENDINGS, choose_photo, choose_to_open, choose_to_save
from gui.kit.commands import Command, Entries, Submenu
from gui.kit.drafts import DialogDraft
from gui.kit.settings import recall, remember
from gui.kit.typed import finish_typing
from gui.kit.widgets import ask, confirm, literal, run_dialog, tell
from gui.model.document import Document
from gui.model.jobs import Jobs
from gui.shell.gallery import Tile, show_gallery
from gui.shell.games import GAMES, resume_tracing, trace_photo, views_for
from gui.shell.recovery import Recovery, orphans

if TYPE_CHECKING:
    from core.files.imports import Draft

Standard = QKeySequence.StandardKey
_RECENT = 10


@dataclass(frozen=True)
class _OwnFile:
    """A board's own file. Its digest is taken before reading, so a change is never missed."""

    path: Path
    digest: str | None

    @classmethod
    def of(cls, path: Path) -> "_OwnFile":
        with suppress(BoardError):
            return cls(path, sha256(read_bytes(path)).hexdigest() if path.is_file() else None)
        return cls(path, None)


class Files(QObject):
    """Holds the open document. Opening another ends in `opened`."""

    opened = Signal(object)  # the document that was open until now
    begun = Signal()  # after `opened`, if the board is a blank one
    draft_recovered = Signal(object)  # after `opened`, for one of the board's own dialogs
    said = Signal(str)
    not_a_board = Signal(str, str)  # pasted text, and why

    def __init__(self, window: QWidget, jobs: Jobs, recovery: Recovery, board: AnyBoard) -> None:
        super().__init__(window)
        self._window, self._jobs, self._recovery = window, jobs, recovery
        self.document = Document(board, None, False, None)
        recovery.watch(self.document)

    def commands(self) -> Entries:
        return [
            Command("&New…", self.new, Standard.New),
            Command("&Open…", self.browse, Standard.Open),
            Submenu("Open &Recent", self.recent),
            None,
            Command("&Save", self.save, Standard.Save),
            Command("Save &As…", self.save_as, "Ctrl+Shift+S"),
            Command("Re&vert", self.revert),
        ]

    def recent(self) -> Entries:
        entries = [Command(literal(name), partial(self.open, [name])) for name in _recent()]
        return [
            *entries,
            None,
            Command("Clear This List", lambda: remember(recent=[]), enabled=bool(entries)),
        ]

    def start(self, names: Sequence[str]) -> None:
        """Offer any work that a crash left behind. If none is recovered, open the named files."""
        if self._recover():
            others = [p.name for p in map(Path, names) if p.absolute() != self.document.path]
            if others:
                self.said.emit(f"Your work is recovered, so {others[0]} was not opened.")
        elif names:
            self.open(names)

    def new(self) -> None:
        blanks = [
            Tile(names.blank, names.icon, partial(self._blank, game))
            for game, names in GAMES.items()
        ]
        photo = Tile("From a photo", "photo", self.from_photo)
        typed = Tile("From a list", "list", self.from_list)
        show_gallery(self._window, self._jobs, [*blanks, photo, typed], self.replace)

    def from_photo(self, path: Path | None = None) -> None:
        if path := path or choose_photo(self._window):
            trace_photo(self._window, self._jobs, path, partial(self.replace, modified=True))

    def from_list(self) -> None:
        from core.files.imports import Draft, File

        self._review(Draft([File("", b"")]))

    def _blank(self, game: str) -> None:
        if (board := views_for(game).new_board(self._window)) and self.replace(board):
            self.begun.emit()

    def browse(self) -> None:
        if paths := choose_to_open(self._window, "Open a board"):
            self.open([str(path) for path in paths])

    def open(self, names: Sequence[str]) -> None:
        """Open files that are read together, or one example by its name."""
        from core.files.imports import Draft
        from core.files.named import file_named

        paths = [Path(name).absolute() for name in names]
        if paths[0].suffix.lower() in PHOTO_ENDINGS:
            self.from_photo(paths[0])
            return
        if len(names) == 1 and is_example(names[0]):
            self._jobs.once("Reading", partial(example, names[0]), self.replace)
            return

        def read() -> tuple[Draft, _OwnFile | None]:
            file = _OwnFile.of(paths[0]) if paths[0].suffix.lower() == boardfile.SUFFIX else None
            return Draft([file_named(name) for name in names]), file

        def arrived(result: tuple[Draft, _OwnFile | None]) -> None:
            draft, file = result
            if draft.imported and draft.imported.native and not draft.imported.assumed:
                self.replace(draft.imported.board, file)
            elif draft.imported or draft.source.tables or any(draft.texts):
                self._review(draft, file)
            else:
                self.refuse(draft.problem)

        self._jobs.once("Reading", read, arrived, self.refuse)

    def open_text(self, text: str) -> None:
        from core.files.imports import Draft, File

        def arrived(draft: Draft) -> None:
            if draft.imported or draft.source.tables:
                self._review(draft)
            else:
                self.not_a_board.emit(text, draft.problem)

        pasted = File("", text.encode(errors="replace"))
        self._jobs.once("Reading", lambda: Draft([pasted]), arrived, self.refuse)

    def revert(self) -> None:
        if not (path := self.document.path):
            self.said.emit("This board has no file to go back to. Undo takes back your changes.")
            return
        question, detail = f"Go back to the saved {path.name}?", "Your changes will be lost."
        if not self.document.modified or confirm(self._window, question, detail, "Revert"):
            self._reread(path)

    def replace(
        self, board: AnyBoard, file: _OwnFile | None = None, modified: bool = False
    ) -> bool:
        """Open this board in place of the present one. False if the user cancels."""
        if not self.may_discard():
            return False
        if file and file != _OwnFile.of(file.path):  # saved over while we read it, or asked
            self._reread(file.path)
        else:
            self._show(board, file, modified)
        return True

    def may_discard(self) -> bool:
        finish_typing()
        if not self.document.modified:
            return True
        question = f"Save the changes to {self.document.name}?"
        answer = ask(
            self._window, question, "They will be lost otherwise.", "Save", "Don't Save", "Cancel"
        )
        return self.save() if answer == "Save" else answer == "Don't Save"

    def save(self) -> bool:
        path = self.document.path
        if not path:
            return self.save_as()
        if _OwnFile.of(path).digest not in (self.document.based_on, None):
            news = f"Another program has changed {path.name}."
            detail = "Saving would replace its changes with yours."
            answer = ask(self._window, news, detail, "Save As…", "Replace It", "Cancel")
            if answer == "Save As…":
                return self.save_as()
            if answer != "Replace It":
                return False
        return self._write(path)

    def save_as(self) -> bool:
        document = self.document
        name = document.path.stem if document.path else document.board.title
        path = choose_to_save(
            self._window, "Save the board", name, {boardfile.SUFFIX[1:]: "Board Odds board"}
        )
        return path is not None and self._write(path)

    def refuse(self, reason: str) -> None:
        tell(self._window, "That could not be opened.", reason)

    def _recover(self) -> bool:
        for orphan in orphans():
            what = orphan.board.title + (f" and {orphan.draft.words}" if orphan.draft else "")
            detail = f"{what}, from {orphan.when:%d %B at %H:%M}."
            question = "Board Odds closed with work unsaved. Recover it?"
            answer = ask(self._window, question, detail, "Recover", "Discard", "Later")
            if answer == "Recover" and self.may_discard():
                file = _OwnFile(orphan.path, orphan.based_on) if orphan.path else None
                self._show(orphan.board, file, orphan.modified)
                if self._recovery.keep(orphan.draft):
                    orphan.discard()
                if orphan.draft:
                    self._reopen(orphan.draft)
                return True
            if answer == "Discard":
                orphan.discard()
        return False

    def _reopen(self, draft: DialogDraft) -> None:
        if draft.kind == "photo":
            resume_tracing(self._window, draft.state, partial(self.replace, modified=True))
        else:
            self.draft_recovered.emit(draft)

    def _review(self, draft: "Draft", file: _OwnFile | None = None) -> None:
        from gui.shell.importing import ImportDialog

        dialog = ImportDialog(self._window, self._jobs, draft)

        def deliver() -> bool:
            found = dialog.draft.imported
            return found is not None and self.replace(found.board, file, not found.native)

        dialog.deliver = deliver
        run_dialog(dialog)

    def _reread(self, path: Path) -> None:
        """Open a file again. Not on a worker, or an edit made meanwhile would be lost."""
        from core.files.imports import read_files

        file = _OwnFile.of(path)
        try:
            self._show(read_files([path]).board, file)
        except BoardError as error:
            self.refuse(str(error))

    def _show(self, board: AnyBoard, file: _OwnFile | None, modified: bool = False) -> None:
        before = self.document
        path, digest = (file.path, file.digest) if file else (None, None)
        self.document = Document(board, path, modified, digest)
        self._recovery.watch(self.document)
        self.opened.emit(before)
        if file:
            _note_recent(file.path)

    def _write(self, path: Path) -> bool:
        finish_typing()
        try:
            written = boardfile.save(self.document.whole, path)
        except BoardError as error:
            detail = f"{error}\n\nYour work is still here, and any old file is as it was."
            answer = ask(self._window, "The board was not saved.", detail, "Save As…", "Cancel")
            return answer == "Save As…" and self.save_as()
        self.document.mark_saved(path, sha256(written).hexdigest())
        _note_recent(path)
        self._recovery.keep()
        self.said.emit(f"Saved {path}")
        return True


def _note_recent(path: Path) -> None:
    remember(recent=list(dict.fromkeys([str(path), *_recent()]))[:_RECENT])


def _recent() -> list[str]:
    nothing: list[object] = []
    return [name for name in recall("recent", nothing) if isinstance(name, str)]
