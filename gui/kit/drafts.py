"""Work that so far exists only in a dialog. It is never dropped unasked, and outlives a crash."""

from collections.abc import Callable
from typing import Any, NamedTuple

from PySide6.QtWidgets import QWidget

from gui.kit.tabbing import TabbedDialog
from gui.kit.typed import finish_typing
from gui.kit.widgets import confirm


class DialogDraft(NamedTuple):
    """`kind` says which dialog to reopen, and `state`, which must fit JSON, what to put in it."""

    kind: str
    words: str  # what the user would call it: "the list that you typed"
    state: dict[str, Any]


class DraftDialog(TabbedDialog):
    """A dialog that asks before it discards what a subclass returns from `unsaved_work`."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        # Takes the result. If it fails, as when a question is cancelled, the dialog stays open.
        self.deliver: Callable[[], bool] = lambda: True

    def unsaved_work(self) -> DialogDraft | None:
        return None

    def exec(self) -> int:
        _running.append(self)
        try:
            return super().exec()
        finally:
            _running.remove(self)

    def accept_typed(self) -> None:
        if finish_typing():
            self.accept()

    def reject(self) -> None:
        """Esc, Cancel and the window's own close button all come here."""
        finish_typing()
        draft = self.unsaved_work()
        if not draft or confirm(self, f"Discard {draft.words}?", "", "Discard"):
            super().reject()

    def done(self, result: int) -> None:
        if result == self.DialogCode.Rejected or self.deliver():
            super().done(result)


_running: list[DraftDialog] = []


def draft_over(window: QWidget) -> DialogDraft | None:
    """The work in whichever of a window's dialogs is open."""
    for dialog in _running:
        parent = dialog.parentWidget()
        if parent and parent.window() is window and (draft := dialog.unsaved_work()):
            return draft
    return None
