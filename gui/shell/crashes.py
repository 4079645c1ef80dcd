"""An unexpected error is logged and shown, and the window stays up so that work can be saved."""

import faulthandler
import platform
import sys
import traceback
from contextlib import suppress
from datetime import datetime
from types import TracebackType
from typing import TextIO

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QApplication, QPlainTextEdit

from core.about import NAME, VERSION
from gui.kit.dialog import Dialog
from gui.kit.settings import data_folder
from gui.kit.widgets import button, run_dialog
from gui.shell.window import Window


def log_native_crashes() -> None:
    """A crash outside Python leaves each thread's stack in the log."""
    with suppress(OSError):
        faulthandler.enable(_open_log())  # which keeps the file open


def _open_log() -> TextIO:
    data_folder().mkdir(parents=True, exist_ok=True)
    return (data_folder() / "errors.log").open("a", encoding="utf-8", errors="replace")


class CrashReporter(QObject):
    _raised = Signal(str)

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window = window
        self._seen: set[str] = set()
        self._raised.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def report(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        """For `sys.excepthook`. An error that recurs, as in painting, is reported once."""
        story = "".join(traceback.format_exception(kind, error, trace))
        if story in self._seen:
            return
        self._seen.add(story)
        when = f"{datetime.now():%Y-%m-%d %H:%M:%S}"
        text = f"{NAME} {VERSION} on {platform.platform()}, {when}\n{story}"
        if sys.stderr:
            print(text, file=sys.stderr)
        with suppress(OSError), _open_log() as log:
            print(text, file=log)
        self._raised.emit(text)

    def _show(self, text: str) -> None:
        self._window.recovery.keep()
        details = QPlainTextEdit(text, readOnly=True, tabChangesFocus=True)
        details.setAccessibleName("Details of the error")
        details.setMinimumSize(480, 260)
        dialog = Dialog(self._window, "Something went wrong", "Save My Work", details)
        dialog.say(
            f"{NAME} met an error that it did not expect. Your board is intact, and can be saved."
            f"\n\nThe details are also in {data_folder() / 'errors.log'}"
        )
        copy = button("Copy Details", lambda: QApplication.clipboard().setText(text))
        dialog.buttons.addButton(copy, dialog.buttons.ButtonRole.ActionRole)
        if run_dialog(dialog):
            self._window.files.save()
