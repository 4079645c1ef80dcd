"""A field takes what was typed when it loses the focus, but buttons and commands leave it there."""

from collections.abc import Callable

from PySide6.QtWidgets import QAbstractItemView, QApplication, QLineEdit

from gui.kit.number_field import ENTER as ENTER
from gui.kit.number_field import Number


def finish_typing() -> bool:
    """Make the focused field take what was typed. False if it is a number that is refused."""
    field = QApplication.focusWidget()
    holder = field and field.parentWidget()
    table = holder and holder.parentWidget()
    if isinstance(table, QAbstractItemView) and table.state() == table.State.EditingState:
        table.setFocus()
    elif isinstance(field, Number):
        return field.take_typed()
    elif isinstance(field, QLineEdit):
        field.editingFinished.emit()
    return True


def after_typing(act: Callable[[], object]) -> Callable[[], None]:
    """A slot that calls `finish_typing` before it acts."""

    def slot() -> None:
        finish_typing()
        act()

    return slot
