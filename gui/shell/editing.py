"""Cut, Copy, Paste and Select All: for the field that has the focus, or else for the window."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication

from gui.kit.commands import Command, Entries

Act = Callable[[], object]
Standard = QKeySequence.StandardKey


def editing_commands(copy: Act, paste: Act, select_all: Act) -> Entries:
    """The four commands. On macOS, their keys reach a file dialog only under these titles."""
    return [
        Command(title, partial(_send_to_focus, keys, otherwise), keys, for_typing=True)
        for title, keys, otherwise in (
            ("Cu&t", Standard.Cut, lambda: None),
            ("&Copy", Standard.Copy, copy),
            ("&Paste", Standard.Paste, paste),
            ("Select &All", Standard.SelectAll, select_all),
        )
    ]


def _send_to_focus(keys: Standard, otherwise: Act) -> None:
    """Send the keys to the focused widget if it wants them, and else call `otherwise`."""
    key, focus = QKeySequence(keys)[0], QApplication.focusWidget()  # type: ignore[index]
    claim, press = (
        QKeyEvent(kind, key.key(), key.keyboardModifiers())
        for kind in (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress)
    )
    claim.ignore()
    if focus and QApplication.sendEvent(focus, claim) and claim.isAccepted():
        QApplication.sendEvent(focus, press)
    else:
        otherwise()
