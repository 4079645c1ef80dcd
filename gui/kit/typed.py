"""A field takes what was typed when it loses the focus, but buttons and commands leave it there."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractItemView, QAbstractSpinBox, QApplication, QLineEdit

ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def finish_typing() -> None:
    field = QApplication.focusWidget()
    holder = field and field.parentWidget()
    table = holder and holder.parentWidget()
    if isinstance(table, QAbstractItemView) and table.state() == table.State.EditingState:
        table.setFocus()
    elif isinstance(field, QAbstractSpinBox):
        field.interpretText()
    elif isinstance(field, QLineEdit):
        field.editingFinished.emit()


def after_typing(act: Callable[[], object]) -> Callable[[], None]:
    """A slot that acts on the board as the user sees it."""

    def slot() -> None:
        finish_typing()
        act()

    return slot
