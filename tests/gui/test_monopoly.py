import pytest
from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest

from core import analyze, load
from core.monopoly.board.parts import Advance, Tax
from tests.gui.user import field, press, words_in


def earnings(user):
    return {row[0]: round(row[1], 2) for row in user.figure.table.rows}


def test_the_simple_board_ranks_as_published(launch):
    user = launch("monopoly-simple")
    ranked = {"Green": 93.96, "Yellow": 85.52, "Red": 85.44, "Blue": 78.79, "Orange": 77.77}
    assert list(earnings(user).items())[:5] == list(ranked.items())
    assert user.headline.startswith("Green earns most: $93.96 a roll | Orange pays back first")
    press(user.window, "Notes")
    assert field(user.window, "Notes").toPlainText() == user.board.notes
    user.page("Properties")
    names = [bar.name for bar in user.figure.bars]
    assert (names[0], names[5]) == ("Boardwalk", "Park Place")


def test_the_level_and_the_unit_need_no_new_solve(launch):
    user = launch("monopoly-us")
    run, exact = user.model.analysis.run, analyze(user.board, level=0)
    field(user.window, "Level of building").setFocus()
    user.keys("Home")
    user.set("Counted per", "Per turn")
    assert earnings(user) == {
        g.name: round(g.rent_per_roll * exact.rolls_per_turn, 2) for g in exact.groups
    }
    assert user.model.analysis.run is run


@pytest.mark.parametrize("board", ["monopoly-us", "monopoly-uk"])
def test_every_exact_panel_has_a_chart_and_a_table(launch, board):
    user = launch(board)
    headlines = set()
    for title in ("Groups", "Properties", "Payback", "Budget", "Landing"):
        panel = user.page(title)
        assert panel.pane.chart.isVisible()
        headlines.add(user.headline)
        assert panel.pane.chart.figure is user.figure
        press(panel, "Table")
        assert user.panel.pane.table.model().rowCount() == len(user.figure.table.rows) > 5
    assert len(headlines) == 5


def test_bars_that_have_no_room_are_left_to_the_table(launch):
    user = launch("monopoly-us")
    user.page("Landing")
    user.window.resize(1172, 560)
    user.settle()
    chart = user.panel.pane.chart
    rows = round(chart.layer.extent(chart.area).height())
    assert rows < len(user.figure.table.rows) == 40
    assert chart.area.height() / rows > 9.5
    assert chart.layer.hover(QPointF(0, rows - 1.5)).squares
    assert not chart.layer.hover(QPointF(0, rows - 0.5)).squares


def test_bars_and_squares_light_each_other(launch):
    user = launch("monopoly-us")
    chart = user.panel.pane.chart
    QTest.mouseMove(chart.viewport(), chart.to_pixels().map(QPointF(10, 0.5)).toPoint())
    assert user.model.lit == {31}
    user.move(39)
    assert user.panel.pane.table.rows.lit == {39}


def test_groups_are_shown_under_both_jail_rules(launch):
    user = launch("monopoly-us")
    press(user.panel, "Both jail rules")
    assert user.headline.startswith("Staying in jail saves")
    assert [key.name for key in user.figure.keys] == ["Paying at once", "Staying in jail"]


def test_where_next_says_the_rent_to_expect(launch):
    user = launch("monopoly-us")
    user.click(35)
    user.set("Show on board", "Where next?")
    user.settle()
    exact = analyze(user.board)
    rent = exact.rents_of(exact.next_turn(35), 5).sum()
    assert user.model.overlay.title.endswith(f"Short Line: ${rent:,.0f} rent with hotels")


def test_a_dropped_zero_is_taken_with_a_warning(launch):
    user = launch("monopoly-us")
    user.click(39)
    user.set("Hotel", 200)
    assert user.board.squares[39].rent[5] == 200
    assert "Boardwalk falls from 1,700 to 200" in user.headline
    assert "Boardwalk falls" in words_in(user.workspace.inspector)


def test_dragging_swaps_squares_and_their_cards_follow(launch):
    user = launch("monopoly-us")
    user.drag(39, 1)
    assert user.board.squares[1].name == "Boardwalk"
    assert user.board.decks["Chance"][4] == Advance(1)
    user.drag(0, 5)
    assert "Go stays" in user.view.note[1]
    user.keys("Ctrl+Z")
    assert user.board == load("monopoly-us")


def test_squares_are_added_changed_and_removed(launch):
    user = launch("monopoly-us")
    user.click(3)
    user.keys("Ctrl+J")
    user.set("Kind", "Tax")
    user.set("Name", "Toll")
    assert user.board.squares[4] == Tax("Toll", 200)
    assert user.board.decks["Chance"][4] == Advance(40)
    assert [i for i, place in enumerate(user.view.art.ring.places) if place.corner] == [
        0,
        11,
        21,
        31,
    ]
    user.click(4)
    user.keys("Del")
    assert user.board == load("monopoly-us")
    for square, reason in ((10, "no jail"), (39, "Card 5 of 'Chance' leads to")):
        user.click(square)
        user.keys("Del")
        assert reason in user.status


def test_a_number_field_left_empty_goes_back_to_what_it_was(launch):
    user = launch("monopoly-us")
    user.click(39)
    user.set("Price", "")
    assert user.board == load("monopoly-us")
