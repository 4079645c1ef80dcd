"""Menus declared as data."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QObject, QPoint
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from gui.kit.icons import qicon
from gui.kit.modal import waiting_for_user
from gui.kit.typed import after_typing

Keys = QKeySequence.StandardKey | str | None


@dataclass(frozen=True)
class Command:
    text: str
    act: Callable[[], object]
    keys: Keys = None
    checked: bool | None = None
    enabled: bool = True
    icon: str = ""  # on the toolbar, it stands in place of the text
    for_typing: bool = False  # it works on a field's text, so does not finish it first

    def action(self, parent: QObject) -> QAction:
        action = QAction(
            self.text, parent, enabled=self.enabled, checkable=self.checked is not None
        )
        action.setIconText(self.text.replace("&", ""))
        if self.icon:
            action.setIcon(qicon(self.icon))
            action.setIconVisibleInMenu(False)
        action.setChecked(bool(self.checked))
        if isinstance(self.keys, str):
            action.setShortcuts(QKeySequence.listFromString(self.keys))
        elif self.keys:
            action.setShortcuts(self.keys)
        action.triggered.connect(
            (lambda: self.act()) if self.for_typing else after_typing(self.act)
        )
        return action


@dataclass(frozen=True)
class Submenu:
    """A menu within a menu, whose entries are listed afresh each time that it opens."""

    text: str
    entries: Callable[[], "Entries"]


Entries = Sequence[Command | Submenu | QAction | None]


def fill(menu: QMenu, entries: Entries, owner: QWidget | None = None) -> QMenu:
    """Add entries to a menu; None is a separator. They go when their `owner` is deleted."""
    for entry in entries:
        menu.addAction(action_for(entry, owner or menu))
    return menu


def action_for(entry: Command | Submenu | QAction | None, owner: QWidget) -> QAction:
    if isinstance(entry, Command):
        return entry.action(owner)
    if isinstance(entry, QAction):
        return entry
    action = QAction(entry.text if entry else "", owner)
    action.setSeparator(entry is None)
    if entry:
        action.setMenu(keep_filled(QMenu(owner), entry.entries))
    return action


def keep_filled(menu: QMenu, entries: Callable[[], Entries]) -> QMenu:
    def refill() -> None:
        menu.clear()  # which deletes the actions that it owns
        fill(menu, entries())

    menu.aboutToShow.connect(refill)
    return menu


def pop_up(parent: QWidget, at: QPoint, entries: Entries) -> None:
    menu = fill(QMenu(parent), entries)
    with waiting_for_user():
        menu.exec(at)
    menu.deleteLater()
