"""Opening and saving. Nothing unsaved is replaced without asking."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

from core.api import find, is_example
from core.errors import BoardError
from core.files import boardfile
from core.files.boardfile import AnyBoard
from core.files.disk import read_bytes
from core.files.examples import example, example_names
from core.files.imports import Imported, read_files, read_text
from gui.kit.choosers import choose_to_open, choose_to_save
from gui.kit.commands import Command, Entries
from gui.kit.settings import recall, remember
from gui.kit.widgets import ask, confirm, literal, run_dialog, tell
from gui.shell.games import NEW_BOARDS, workspace_for
from gui.shell.importing import ImportDialog
from gui.shell.recovery import orphans

if TYPE_CHECKING:
    from gui.shell.window import Window

_RECENT = 10


class Files:
    def __init__(self, window: "Window") -> None:
        self._window = window

    def examples(self) -> Entries:
        boards = sorted(map(example, example_names()), key=lambda board: board.title)
        entries: list[Command | None] = []
        for game in NEW_BOARDS:
            entries += [
                Command(literal(b.title), partial(self.replace, b))
                for b in boards
                if b.game == game
            ]
            entries.append(None)
        return entries[:-1]

    def recent(self) -> Entries:
        entries = [Command(literal(name), partial(self.open, [name])) for name in _recent()]
        return [
            *entries,
            None,
            Command("Clear This List", lambda: remember(recent=[]), enabled=bool(entries)),
        ]

    def new(self, game: str) -> None:
        if board := workspace_for(game).new_board(self._window):
            self.replace(board)

    def browse(self) -> None:
        if paths := choose_to_open(self._window, "Open a board"):
            self.open([str(path) for path in paths])

    def open(self, names: Sequence[str]) -> None:
        """Paths to read together, or one example's name."""
        paths = [Path(name).absolute() for name in names]
        own = paths[0].suffix.lower() == boardfile.SUFFIX and not is_example(names[0])
        home = paths[0] if own else None

        def read() -> Imported:
            return find(names[0]) if len(names) == 1 else read_files(paths)

        def arrived(found: Imported) -> None:
            if found.native and not found.assumed:
                self.replace(found.board, home)
            else:
                self._review(found, home)

        self._window.jobs.once("Reading", read, arrived, self._refuse)

    def open_text(self, text: str) -> None:
        """What is not a board may still be text for the squares."""

        def otherwise(reason: str) -> None:
            if not self._window.space.paste(text):
                self._refuse(f"{reason}\n\n{self._window.space.paste_hint}".strip())

        self._window.jobs.once("Reading", lambda: read_text(text), self._review, otherwise)

    def revert(self) -> None:
        document = self._window.document
        if not (path := document.path):
            self._window.say("This board has no file to go back to. Undo takes back your changes.")
            return
        question = f"Go back to the saved {path.name}?"
        if not document.modified or confirm(
            self._window, question, "Your changes will be lost.", "Revert"
        ):
            self._window.jobs.once(
                "Reading",
                lambda: read_files([path]),
                lambda found: self._show(found.board, path),
                self._refuse,
            )

    def replace(self, board: AnyBoard, path: Path | None = None, modified: bool = False) -> None:
        if self.may_discard():
            self._show(board, path, modified)

    def may_discard(self) -> bool:
        self._window.finish_typing()
        if not self._window.document.modified:
            return True
        question = f"Save the changes to {self._window.document_name}?"
        answer = ask(
            self._window, question, "They will be lost otherwise.", "Save", "Don't Save", "Cancel"
        )
        return answer == "Don't Save" or (answer == "Save" and self.save())

    def save(self) -> bool:
        path = self._window.document.path
        if not path:
            return self.save_as()
        if _digest(path) not in (self._window.document.based_on, None):
            detail = "Saving would replace its changes with yours."
            answer = ask(
                self._window,
                f"Another program has changed {path.name}.",
                detail,
                "Save As…",
                "Replace It",
                "Cancel",
            )
            if answer != "Replace It":
                return answer == "Save As…" and self.save_as()
        return self._write(path)

    def save_as(self) -> bool:
        document = self._window.document
        name = document.path.stem if document.path else document.board.title
        path = choose_to_save(
            self._window, "Save the board", name, {boardfile.SUFFIX[1:]: "Board Odds board"}
        )
        return path is not None and self._write(path)

    def offer_recovery(self) -> None:
        for orphan in orphans():
            detail = f"{orphan.board.title}, as it was on {orphan.when:%d %B at %H:%M}."
            answer = ask(
                self._window,
                "Board Odds closed with work unsaved. Recover it?",
                detail,
                "Recover",
                "Discard",
                "Later",
            )
            if answer == "Recover" and self.may_discard():
                self._show(orphan.board, orphan.path, modified=True)
                self._window.document.based_on = orphan.based_on
                if self._window.recovery.keep():
                    orphan.discard()
                return
            if answer == "Discard":
                orphan.discard()

    def _review(self, found: Imported, path: Path | None = None) -> None:
        dialog = ImportDialog(self._window, found)
        if run_dialog(dialog):
            self.replace(dialog.board, path, modified=not found.native)

    def _refuse(self, reason: str) -> None:
        tell(self._window, "That could not be opened.", reason)

    def _show(self, board: AnyBoard, path: Path | None, modified: bool = False) -> None:
        self._window.show_board(board, path, modified)
        self._note(path)

    def _write(self, path: Path) -> bool:
        self._window.finish_typing()
        document = self._window.document
        try:
            boardfile.save(document.board, path)
        except BoardError as error:
            detail = f"{error}\n\nYour work is still here, and any old file is as it was."
            again = confirm(self._window, "The board was not saved.", detail, "Save As…")
            return again and self.save_as()
        document.mark_saved(path)
        self._note(path)
        self._window.recovery.keep()
        self._window.say(f"Saved {path}")
        return True

    def _note(self, path: Path | None) -> None:
        if path:
            self._window.document.based_on = _digest(path)
            remember(recent=list(dict.fromkeys([str(path), *_recent()]))[:_RECENT])


def _recent() -> list[str]:
    nothing: list[object] = []
    return [name for name in recall("recent", nothing) if isinstance(name, str)]


def _digest(path: Path) -> str | None:
    with suppress(BoardError):
        return sha256(read_bytes(path)).hexdigest() if path.is_file() else None
    return None
