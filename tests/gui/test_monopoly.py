import pytest
from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest

from core import analyze, load
from core.monopoly.pieces import Advance, Tax
from tests.gui.user import field, press, words_in


def earnings(user):
    return {row[0]: round(row[1], 2) for row in user.figure.table.rows}


def test_the_simple_board_ranks_as_published(launch):
    user = launch("monopoly-simple")
    ranked = {"Green": 93.96, "Yellow": 85.52, "Red": 85.44, "Blue": 78.79, "Orange": 77.77}
    assert list(earnings(user).items())[:5] == list(ranked.items())
    assert user.headline.startswith("Green earns most: $93.96 a roll | Orange pays back first")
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
    for title in ("Groups", "Properties", "Payback", "Landing", "Budget", "Jail", "Next turn"):
        panel = user.page(title)
        assert panel.pane.chart.isVisible()
        headlines.add(user.headline)
        assert panel.pane.chart.figure is user.figure
        press(panel, "Table")
        assert user.panel.pane.table.model().rowCount() == len(user.figure.table.rows) > 5
    assert len(headlines) == 7


def test_bars_and_squares_light_each_other(launch):
    user = launch("monopoly-us")
    chart = user.panel.pane.chart
    QTest.mouseMove(chart.viewport(), chart._to_pixels().map(QPointF(10, 0.5)).toPoint())
    assert user.model.lit == {31}
    user.move(39)
    assert user.panel.pane.table.rows.lit == {39}


def test_where_next_follows_the_clicked_square(launch):
    user = launch("monopoly-us")
    user.page("Next turn")
    user.click(10)
    press(user.panel, "As a prisoner")
    assert user.figure.bars[0].name == "Jail"
    assert user.figure.table.rows[0][2] > 5 / 6
    assert sum(row[2] for row in user.figure.table.rows) == pytest.approx(1)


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


def set_up(user, holdings):
    user.page("Position")
    user.set("At the table", 2)
    user.set("A click will", "Give a whole group")
    for seat, (cash, square) in enumerate(holdings, 1):
        user.set("Setting up", f"Player {seat}")
        user.set("Cash", cash)
        user.click(square)


def test_a_position_is_clicked_together_and_uneven_building_is_refused(launch):
    user = launch("monopoly-us")
    set_up(user, [(1200, 11), (200, 31)])
    user.set("A click will", "Add a house")
    user.click(11)
    user.click(11)
    assert "unevenly" in user.view.note[1]
    first, second = user.board.position.players
    assert (first.cash, first.owns, second.owns) == (
        1200,
        {11: 1, 13: 0, 14: 0},
        {31: 0, 32: 0, 34: 0},
    )


def test_a_trade_shows_its_rents_at_once_and_then_a_verdict(launch):
    user = launch("monopoly-us")
    set_up(user, [(1200, 11), (200, 31)])
    panel = user.page("Trade")
    assert [row[2] > 0 for row in user.figure.table.rows] == [True, True]
    for square in (11, 13, 14):
        user.click(square)
    assert "gives Pink" in words_in(panel)
    assert [row[5] > 0 for row in user.figure.table.rows[:4]] == [True, False, True, True]
    assert "favours Player 2" in user.figure.title
    assert "reserve" in user.figure.subtitle
    assert user.figure.table.rows[0][2] > 0.85
    user.drag(11, 1)
    assert not user.model.on_offer


def test_house_rules_are_compared(launch):
    user = launch("monopoly-us")
    set_up(user, [(1200, 11), (200, 31)])
    user.page("House rules")
    assert sum(row[2] for row in user.figure.table.rows) == pytest.approx(2)
    assert "half the games end by round" in user.figure.subtitle


def test_a_number_field_left_empty_goes_back_to_what_it_was(launch):
    user = launch("monopoly-us")
    user.click(39)
    user.set("Price", "")
    assert user.board == load("monopoly-us")
