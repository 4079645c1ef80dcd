"""Menus declared as data."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QObject, QPoint
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from gui.kit.modal import waiting_for_user

Keys = QKeySequence.StandardKey | str | None


@dataclass(frozen=True)
class Command:
    text: str
    act: Callable[[], object]
    keys: Keys = None
    checked: bool | None = None
    enabled: bool = True

    def action(self, parent: QObject) -> QAction:
        action = QAction(
            self.text, parent, enabled=self.enabled, checkable=self.checked is not None
        )
        action.setIconText(self.text.partition("\t")[0].replace("&", ""))
        action.setChecked(bool(self.checked))
        if isinstance(self.keys, str):
            action.setShortcuts(QKeySequence.listFromString(self.keys))
        elif self.keys:
            action.setShortcuts(self.keys)
        action.triggered.connect(lambda: self.act())
        return action


@dataclass(frozen=True)
class Submenu:
    """Its entries are listed afresh each time that it opens."""

    text: str
    entries: Callable[[], "Entries"]


Entries = Sequence[Command | Submenu | QAction | None]


def fill(menu: QMenu, entries: Entries) -> QMenu:
    """None is a separator."""
    for entry in entries:
        if entry is None:
            menu.addSeparator()
        elif isinstance(entry, Submenu):
            menu.addMenu(keep_filled(QMenu(entry.text, menu), entry.entries))
        else:
            menu.addAction(entry if isinstance(entry, QAction) else entry.action(menu))
    return menu


def keep_filled(menu: QMenu, entries: Callable[[], Entries]) -> QMenu:
    def refill() -> None:
        menu.clear()
        fill(menu, entries())

    menu.aboutToShow.connect(refill)
    return menu


def pop_up(parent: QWidget, at: QPoint, entries: Entries) -> None:
    menu = fill(QMenu(parent), entries)
    with waiting_for_user():
        menu.exec(at)
    menu.deleteLater()
