from itertools import groupby

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QLabel, QWidget

from tests.gui.user import answer, pause, press


def tab_stops(user):
    user.keys("Ctrl+B", "Tab")
    stops = []
    while (stop := user.window.focusWidget()) not in stops:
        stops.append(stop)
        user.keys("Tab")
    return stops


@pytest.mark.parametrize("board", ["classic", "monopoly-uk"])
def test_on_every_panel_controls_are_named_tab_runs_left_to_right_and_nothing_is_cut(launch, board):
    user = launch(board)
    space = user.space
    for section in ("More rules", "Your own dice"):
        press(user.window, section)
    for kind in space.panel_kinds:
        user.tab(kind.title)
        stops = [stop for stop in tab_stops(user) if space.isAncestorOf(stop)]
        assert not [
            s
            for s in stops
            if not (s.accessibleName() or (isinstance(s, QAbstractButton) and s.text()))
        ]
        panes = [next(n for n in range(3) if space.widget(n).isAncestorOf(stop)) for stop in stops]
        assert [pane for pane, _ in groupby(panes)] == [1, 2, 0, 1]
        assert space.panel.pane.as_table in stops
        assert user.window.size().toTuple() == (1366, 768)
        plain = [
            w
            for w in space.findChildren(QWidget)
            if w.isVisible()
            and ((type(w) is QLabel and not w.wordWrap()) or isinstance(w, QAbstractButton))
        ]
        assert not [w.text() for w in plain if w.sizeHint().width() > w.width()]


def test_help_lists_the_keys_and_about_gives_the_version(user):
    def read_help(dialog):
        text = dialog.findChild(
            QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly
        ).toPlainText()
        assert "Turns alone" in text
        assert "Save Image" in text
        press(dialog, "Close")

    user.expect(read_help, answer("OK", "Board Odds 1."))
    user.menu("Help", "Board Odds Help")
    user.menu("Help", "About")
    pause()
    assert not user.expected
