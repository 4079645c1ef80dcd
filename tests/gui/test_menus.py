"""The menu bar, and what macOS makes of its titles."""

import re

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMenu

from tests.gui.user import field, pause

# From detectMenuRole in Qt's qcocoamenuitem.mm: such items are moved to the application's menu.
MOVED = re.compile("^(about|config|preference|options|setting|setup|quit|exit)|about$", re.I)


def items(user):
    menus = [action.menu() for action in user.window.menuBar().actions()]
    return [action for menu in menus for action in menu.actions() if action.isVisible()]


def titles(user):
    return [action.text().replace("&", "") for action in items(user)]


@pytest.mark.parametrize("board", ["classic", "monopoly-us"])
def test_titles_and_keys_mean_the_same_on_macos(launch, board):
    user = launch(board)
    assert {"Cut", "Copy", "Paste", "Select All"} <= set(titles(user))
    assert list(filter(MOVED.search, titles(user))) == ["Quit", "About Board Odds"]
    assert not [title for title in titles(user) if "\t" in title]  # it would become a shortcut
    keys = [each.toString() for action in items(user) for each in action.shortcuts()]
    assert len(keys) == len(set(keys))
    assert not {"Ctrl+H", "Ctrl+M", "Ctrl+Alt+H", "Ctrl+Space", "Ctrl+Tab"} & set(keys)


def test_quit_and_about_outlive_a_board(user):
    """macOS hides either of them for good when its item is destroyed."""
    before = [action for action in items(user) if MOVED.search(action.iconText())]
    user.show(user.board)
    user.settle()
    assert [action for action in items(user) if MOVED.search(action.iconText())] == before


def test_the_edit_menu_acts_on_a_field_that_has_the_focus(user):
    title = field(user.window, "Title")
    title.setFocus()
    user.menu("Edit", "Select All")
    user.menu("Edit", "Cut")
    assert (title.text(), QApplication.clipboard().text()) == ("", "Chutes and Ladders")
    user.menu("Edit", "Paste")
    assert title.text() == "Chutes and Ladders"


def test_the_edit_menu_acts_on_the_board_otherwise(user):
    user.view.setFocus()
    user.menu("Edit", "Copy")
    user.settle()
    assert not QApplication.clipboard().image().isNull()
    user.menu("Edit", "Select All")
    user.keys("Del")
    assert not user.board.jumps


def test_keys_reach_the_window_after_one_menu_on_the_heels_of_another(user):
    menu = QMenu(user.window)
    menu.addAction("Nothing")
    menu.popup(user.window.pos())
    menu.close()
    pause(20)
    menu.popup(user.window.pos())
    QTimer.singleShot(50, menu, menu.close)
    user.keys("Ctrl+]")
    assert user.workspace.answers.isHidden()
