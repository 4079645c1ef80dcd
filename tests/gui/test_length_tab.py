"""The Length chart: its units, ticks, pins, marker, key and axes."""

import csv

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QHelpEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolTip

from core import analyze, load
from core.dice import Dice
from core.race.board.edits import with_rules
from gui.charts.ticks import ticks
from gui.model.figure import Unit
from gui.race.figures.lengths import length_figure
from gui.race.figures.settings import LengthView
from tests.boards import race, walled
from tests.gui.user import LEFT, choose, fill, pause, pick, press, scroll, until


def on_chart(user, x, y=0.001):
    return user.panel.pane.chart.to_pixels().map(QPointF(x, y)).toPoint()


def test_the_marker_is_dragged_and_reads_as_a_sentence(user):
    chart = user.panel.pane.chart
    QTest.mousePress(chart.viewport(), LEFT, pos=on_chart(user, user.figure.reading.x))
    QTest.mouseMove(chart.viewport(), on_chart(user, 30))
    QTest.mouseRelease(chart.viewport(), LEFT, pos=on_chart(user, 30))
    assert user.figure.reading.words() == "7 in 10 games (70.2%) are over by round 30"
    QTest.keyClick(chart, Qt.Key.Key_PageUp)
    assert user.figure.reading.x == 40


def test_minutes_are_a_unit_and_state_their_seconds(user):
    user.set("Measured in", "In minutes")
    assert user.headline.startswith("8.8 min on average | 9 in 10 games are over within 14.7")
    QTest.mouseClick(user.panel.pane.chart.viewport(), LEFT, pos=on_chart(user, 15))
    done = analyze(user.board).rounds.cdf(45)[-1]  # 90 rolls
    assert user.figure.reading.words() == f"9 in 10 games ({done:.1%}) are over within 15 min"
    assert "10 s a roll" in user.figure.x.name
    assert "simulated" not in user.figure.subtitle
    user.show(with_rules(user.board, again_on=(6,)))
    user.settle()
    user.set("Measured in", "In minutes")
    assert "simulated" in user.figure.subtitle


def test_players_are_ticked_and_the_key_switches_curves_off(launch):
    user = launch("snakes")
    pick(user.panel.compare, "Numbers of Players", "1")
    pick(user.panel.compare, "Numbers of Players", "3")
    names = [series.name for series in user.figure.series]
    assert names == ["1 player: 33.2", "2 players: 24.4", "3 players: 21.0"]
    chart = user.panel.pane.chart
    key = next(QPoint(30, y) for y in range(99) if chart.frame.key_at(QPointF(30, y)) == 0)
    QTest.mouseClick(chart.viewport(), LEFT, pos=key)
    assert [series.name for series in chart.layer.shown] == names[1:]
    assert user.workspace.chart_source()().lens.hidden == {0}


def test_the_readout_stays_while_the_pointer_rests(user):
    viewport, spot = user.panel.pane.chart.viewport(), on_chart(user, 20)
    QTest.mouseMove(viewport, spot)
    resting = QHelpEvent(QEvent.Type.ToolTip, spot, viewport.mapToGlobal(spot))
    QApplication.sendEvent(viewport, resting)
    pause(500)  # a tip lingers for 300 ms
    assert QToolTip.isVisible() and "Round: 20" in QToolTip.text()


def test_the_marker_speaks_of_a_curve_that_is_in_sight(launch):
    user = launch("snakes")
    pick(user.panel.compare, "Numbers of Players", "1")
    chart, x = user.panel.pane.chart, user.figure.reading.x
    assert chart.accessibleDescription().startswith("2 players: ")
    spots = (QPoint(x, y) for y in range(99) for x in range(30, 400, 30))
    key = next(spot for spot in spots if chart.frame.key_at(QPointF(spot)) == 1)
    QTest.mouseClick(chart.viewport(), LEFT, pos=key)
    alone = user.model.analysis.turns.cdf(int(x))[-1]
    assert chart.accessibleDescription().startswith("1 player: ")
    assert f"{alone:.1%}" in chart.accessibleDescription()


def test_a_zoom_outlasts_an_edit_and_the_axes_go_logarithmic(user):
    chart = user.panel.pane.chart
    scroll(chart.viewport(), on_chart(user, 20), 4)
    zoomed = chart.lens.window
    user.drag(2, 5)
    user.settle()
    assert zoomed[2] < 40 and chart.lens.window == zoomed
    press(user.panel, "Zoom out")
    assert chart.lens.window is None
    user.set("What to draw", "Still playing")
    pick(user.panel.axes, "Logarithmic Chance")
    user.settle()
    _, up = chart.layer.ticks(chart.layer.extent(chart.area), chart.area)
    assert [text for _, text in up][-4:] == ["0.1%", "1%", "10%", "100%"]


@pytest.mark.parametrize("low", [0, 3.4e-4, 1e-9])
@pytest.mark.parametrize("span", [1e-2, 1e-5, 1e-7, 1e-10])
def test_however_far_an_axis_is_zoomed_its_ticks_say_where_they_are(low, span):
    marks = ticks(Unit("Chance", "percent"), low, low + span, 6)
    assert len(marks) > 2
    for value, text in marks:
        assert float(text.removesuffix("%")) / 100 == pytest.approx(value, abs=span / 1000)


def test_four_named_variants_have_a_table(launch):
    def name(dialog):
        fill(dialog, "Name", "Gran's")

    user = launch("classic-47")
    user.set("Measured in", "In turns alone")
    user.expect(name)
    pick(user.panel.compare, "Pin This")
    user.drag(79, 81)
    for _ in range(4):
        user.keys("Ctrl+K")
    assert len(user.figure.series) == 5 and "4 variants" in user.status
    press(user.panel, "Table")
    table = user.panel.pane.table.rows.table
    assert [column.name for column in table.columns[1:3]] == ["This board", "Gran's"]
    rows = {row[0]: row for row in table.rows}
    assert rows["Difference"][2] == pytest.approx(-2.72, abs=0.005)
    shown = user.panel.pane.table.rows.index(list(rows).index("Difference"), 2).data()
    assert shown == "\N{MINUS SIGN}2.72"
    pick(user.panel.compare, "Gran's", "Use This Board")
    assert user.board == load("classic-47")


def test_simulated_games_are_laid_over_the_exact_curve_and_logged(user, tmp_path):
    press(user.panel, "Simulate")
    user.expect(choose(tmp_path / "log.csv"))
    press(user.panel, "CSV log")
    exact, simulated = user.figure.series
    assert user.figure.subtitle.startswith("10,000 simulated games")
    assert simulated.y == pytest.approx(exact.y, abs=0.01)
    with (tmp_path / "log.csv").open(encoding="utf-8-sig") as log:
        assert len(list(csv.DictReader(log))) == 10_000
    user.drag(2, 99)
    assert user.figure.series[1].y[1:5].sum() > simulated.y[1:5].sum() == 0


def test_a_slow_table_is_simulated_until_it_is_solved(user):
    user.show(with_rules(race(45), meet="bump"))
    user.settle()
    pick(user.panel.compare, "Numbers of Players", "3")
    until(lambda: len(user.panel.pane.figure.series) == 2)
    assert "simulated" in user.panel.pane.figure.series[1].name
    exact = analyze(user.board, players=3).rounds.mean
    assert user.figure.series[1].name == f"3 players: {exact:.1f}"


@pytest.mark.parametrize("measure", ["rounds", "minutes", "turns"])
@pytest.mark.parametrize(
    "board",
    [
        race(2, dice=Dice((2,))),
        race(30, [(2, 25), (20, 10), (21, 10), (22, 10)], dice=Dice.parse("d3")),
        walled(60, [10, 30]),
        load("berry-basket"),
    ],
)
def test_the_area_under_the_curve_is_the_games_that_end_in_sight(board, measure):
    figure = length_figure(analyze(board), LengthView(measure=measure))
    series, spans = figure.series[0], {"minute": 1, "10 seconds": 1 / 6, "second": 1 / 60}
    span = spans.get(figure.y.name.partition(" per ")[2], 1)
    area = series.y.sum() * np.diff(series.x)[-1] / span
    assert area == pytest.approx(figure.table.rows[-1][2], abs=0.003)


def test_a_short_game_is_read_in_seconds_and_its_error_is_never_nought(launch):
    user = launch("nine-squares")
    user.set("Measured in", "In minutes")
    user.settle()
    QTest.mouseClick(user.panel.pane.chart.viewport(), LEFT, pos=on_chart(user, 1.35))
    assert user.figure.reading.words().endswith("over within 1.3 min")
    press(user.panel, "Simulate")
    until(lambda: "10,000 simulated" in user.figure.subtitle)
    assert "± 0.003 minutes" in user.figure.subtitle


def test_turning_the_page_leaves_no_button_looking_chosen(user):
    user.panel.measure.setFocus()
    assert not user.page("Where a pawn is").isAncestorOf(user.window.focusWidget())


def test_a_game_of_seconds_has_figures_that_differ():
    tiny = analyze(with_rules(race(2), finish="overshoot"))
    figure = length_figure(tiny, LengthView(measure="minutes"))
    assert [marker.text for marker in figure.markers] == ["mean 0.20", "median 0.17"]
    assert "middle half" not in figure.subtitle


def test_four_variants_fit_their_table_and_none_is_pinned_twice(user):
    for title in ("Berry", "Berry", "Classroom", "Nine", "Colour"):
        pick(user.panel.compare, "Pin an Example", title)
    assert len({pin.name for pin in user.model.length.pins}) == 4
    press(user.panel, "Table")
    user.settle()
    table = user.panel.pane.table
    assert table.model().columnCount() == 6 and table.horizontalScrollBar().maximum() == 0


def test_the_chart_holds_still_through_a_drag_while_simulating(user):
    press(user.panel, "Simulate")
    user.settle()
    chart = user.panel.pane.chart
    before = chart.area
    user.grab(2)
    user.move(22)
    user.settle()
    assert any(series.style == "ghost" for series in user.figure.series)
    assert chart.area == before
    user.release(22)
    user.settle()
    assert chart.area == before
    press(user.panel, "Simulate")
    user.settle()
    assert chart.area.top() < before.top()


def test_the_marker_has_the_colour_of_the_curve_that_it_speaks_of(user):
    pick(user.panel.compare, "Numbers of Players", "1")
    _, two = user.figure.series
    chart = user.panel.pane.chart
    shown = chart.grab().toImage()
    assert chart.layer.quote.startswith("2 players") and two.colour != "accent"
    inside = chart.layer.handle.topLeft().toPoint() + QPoint(4, 10)
    assert shown.pixelColor(inside * shown.devicePixelRatio()) == chart.theme.colour(two.colour)
