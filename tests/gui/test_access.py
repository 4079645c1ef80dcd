from itertools import groupby

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QLabel, QToolTip, QWidget

from core import load
from core.about import VERSION
from core.monopoly.board.edits import with_square
from tests.gui.user import answer, field, pause, press, until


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
    workspace = user.workspace
    for section in ("More rules", "Your own dice"):
        press(user.window, section)
    for page in user.pages:
        user.page(page)
        stops = [stop for stop in tab_stops(user) if workspace.isAncestorOf(stop)]
        assert not [
            s
            for s in stops
            if not (s.accessibleName() or (isinstance(s, QAbstractButton) and s.text()))
        ]
        panes = [
            next(n for n in range(3) if workspace.widget(n).isAncestorOf(stop)) for stop in stops
        ]
        under_the_board = [1] if user.model.is_on_play else []
        assert [pane for pane, _ in groupby(panes)] == [*under_the_board, 2, 0, 1]
        assert user.panel.pane.as_table in stops
        assert user.window.size().toTuple() == (1366, 768)
        plain = [
            w
            for w in workspace.findChildren(QWidget)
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

    user.expect(read_help, answer("OK", f"Board Odds {VERSION}"))
    user.menu("Help", "Board Odds Help")
    user.menu("Help", "About")
    pause()
    assert not user.expected


@pytest.mark.parametrize(
    ("board", "tabs"),
    [
        ("classic", ["Length", "Improve", "Play", "Maths"]),
        ("monopoly-us", ["Values", "My game", "House rules", "Play"]),
    ],
)
def test_each_of_four_tabs_has_its_own_headline(launch, board, tabs):
    user, headlines = launch(board), set()
    for number, tab in enumerate(tabs, 1):
        user.keys(f"Ctrl+{number}")
        until(lambda: user.panel.pane.figure or user.panel.says())
        until(lambda: not user.workspace.answers.headline.veil.isVisible())
        assert user.pages[user.panel.title] == tab
        headlines.add(user.workspace.answers.headline.main.text())
    assert len(headlines) == 4
    assert not headlines & user.pages.keys()


def test_the_side_columns_fold_away_and_the_selection_stays_in_sight(launch):
    user = launch("monopoly-us")
    press(user.window, "More rules")
    user.click(39)
    pause()
    assert not field(user.window, "Hotel").visibleRegion().isEmpty()
    assert user.window.height() == 768
    user.keys("Ctrl+[", "Ctrl+]")
    pause()
    assert user.view.width() == user.window.width()
    user.keys("F2")
    assert field(user.window, "Name").hasFocus()


def test_long_and_broken_names_push_nothing_off_the_screen(launch, tmp_path):
    def fits(dialog):
        assert dialog.height() < 400
        assert dialog.width() < 900
        press(dialog, "Cancel")

    board, name = load("monopoly-us"), "Long\nname\x07 " * 500
    board = with_square(board, 39, replace(board.squares[39], name=name))
    user = launch()
    user.show(replace(board, name=name))
    user.settle()
    pane = user.page("Properties").pane
    assert len(user.workspace.answers.headline.main.text()) > 20
    for x in (1, 2):
        spot = pane.chart.to_pixels().map(QPointF(x * 5, 0.5)).toPoint()
        QTest.mouseMove(pane.chart.viewport(), spot)
    assert 20 < len(QToolTip.text()) < 200
    press(pane, "Table")
    assert pane.table.horizontalHeader().length() <= pane.table.viewport().width()
    assert pane.table.columnWidth(2) >= pane.table.sizeHintForColumn(2)
    user.drag(1, 3)
    user.expect(fits)
    assert not user.window.close()
    assert user.board.name == name


def test_a_narrow_toolbar_shows_that_it_has_more(user):
    user.keys("Ctrl+]")
    pause(20)
    user.window.resize(900, 700)
    pause(20)
    more = user.window.findChild(QWidget, "qt_toolbar_ext_button")
    image = more.grab().toImage()
    shades = [image.pixelColor(x, image.height() // 2).lightness() for x in range(image.width())]
    assert more.isVisible() and max(shades) - min(shades) > 60
