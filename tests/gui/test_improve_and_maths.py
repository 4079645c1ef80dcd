"""House rules for a time, the matrices, the handouts, and that what is saved is what is shown."""

import csv
import re
from contextlib import suppress
from fractions import Fraction
from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageSequence
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from core import BoardError, analyze, load
from core.cli.commands import parse
from core.race.advice.shorten import shorten
from core.race.text.exercises import exercises
from core.shortening import Limit
from gui.export.drawing import Style, draw
from gui.export.formats import to_image
from gui.export.paper import Setup
from gui.model.live import Question
from gui.model.plans import plans_figure
from gui.race.figures.overlays import spreading
from gui.race.figures.pictures import Pictures
from gui.race.figures.settings import LengthView, Pin
from gui.race.prints.worksheet import worksheet
from gui.shell.export_command import export
from tests.boards import board_of, race
from tests.gui.user import LEFT, answer, choose, field, fill, pick, press, until, words_in
from tests.strategies import seeded, tables


@pytest.fixture
def run(qapp, qtbot):
    return lambda *words: export(parse(["export", *map(str, words)]))


def pages_in(path):
    return len(re.findall(rb"/Type /Page\b", path.read_bytes()))


def warnings_in(parent):
    labels = parent.findChildren(QLabel)
    return [w.text() for w in labels if w.isVisible() and w.property("role") == "warning"]


def test_house_rules_are_previewed_applied_in_one_step_and_printed(user, tmp_path):
    panel = user.page("Fit the time")
    user.set("Minutes", 5)
    user.set("How often", "on average")
    plans, port = user.figure.advice.plans, panel.plans.viewport()
    row = next(index for index, plan in enumerate(plans) if len(plan.rules) > 1)
    spot = panel.plans.visualRect(panel.plans.model().index(row, 0)).center()
    for shift in (1, 0):
        QTest.mouseMove(port, spot + QPoint(shift, 0))
    assert user.window.document.shown == plans[row].board != user.board
    QTest.mouseClick(port, LEFT, pos=spot)
    assert analyze(user.board).minutes <= 5
    assert user.figure.advice.plans == plans  # so that another can be tried
    user.expect(answer("Save PDF"), choose(tmp_path / "slip.pdf"))
    press(panel, "Print a slip")
    user.settle()
    assert pages_in(tmp_path / "slip.pdf") == 1
    user.window.undo.trigger()
    assert user.board == load("classic")


def test_a_time_that_cannot_be_met_says_so(launch):
    user = launch("nine-squares")
    user.page("Fit the time")
    user.set("Minutes", 0.1)
    assert user.headline.startswith("0.1 min is out of reach | The nearest")


def test_a_cancelled_search_does_not_claim_to_go_on(launch):
    user = launch("goose")
    user.set("Players", 8)
    panel = user.page("Fit the time", settle=False)
    user.set("Minutes", 0.5)
    until(lambda: not panel.feed.stale)
    for job in user.window.jobs.running:  # its button comes later, so might come too late
        job.cancel()
    user.settle()
    assert user.headline.startswith("No house rule found yet")


def test_a_change_that_is_no_longer_pointed_at_leaves_no_mark(user):
    table = user.page("One change").pane.table
    table.setFocus()
    spot = table.visualRect(table.model().index(2, 1)).center()
    for shift in (1, 0):
        QTest.mouseMove(table.viewport(), spot + QPoint(shift, 0))
    assert user.model.previewing
    QApplication.sendEvent(table, QEvent(QEvent.Type.Leave))
    assert not user.model.previewing and not table.currentIndex().isValid()


def test_jumps_are_named_as_the_board_draws_them(launch):
    def look(dialog):
        assert "A shortcut from" in words_in(dialog)
        dialog.reject()

    user = launch("goose")
    user.expect(look)
    user.keys("Ctrl+J")
    user.show(load("colour-trail"))
    user.settle()
    user.page("Jumps")
    assert len(user.figure.keys) == 1  # it has nothing that goes down


def test_the_goose_and_its_jumps_are_judged_at_the_table(launch):
    user = launch("goose")
    user.set("Measured in", "In minutes")
    assert re.match(r"4\.\d min when it ends \(simulated\) \| 23% of two", user.headline)
    user.page("Jumps")
    assert user.figure.x.name == "Rounds added, 2 players"
    assert "from 58 matters most" in user.headline


def test_the_matrices_in_fractions_linked_to_the_board_and_copied(launch):
    user = launch("nine-squares")
    panel = user.page("Matrices")
    one = user.figure.cells
    assert user.figure.fractions[3][7] == Fraction(1, 2)
    chart = panel.pane.chart
    QTest.mouseMove(chart.viewport(), chart.to_pixels().map(QPointF(7.5, 3.5)).toPoint())
    assert user.model.lit == {3, 7}
    user.set("Power", 3)
    assert user.figure.cells == pytest.approx(np.linalg.matrix_power(one, 3))
    user.set("Matrix", "N: fundamental")
    assert user.figure.sums[0] == pytest.approx(analyze(user.board).turns.mean)
    assert "exactly 5" in user.headline
    pick(panel.take, "Copy for numpy")
    user.settle()
    exec(QApplication.clipboard().text(), names := {})
    assert names["N"] == pytest.approx(user.figure.cells)
    user.set("Matrix", "Q: no finish")
    press(panel, "Jumps")
    assert np.flatnonzero(user.figure.cells[3]).tolist() == [4, 5]


def test_the_diagram_and_the_worksheet(launch, tmp_path):
    user = launch("nine-squares")
    panel = user.page("Diagram")
    assert [node.label for node in user.figure.nodes] == list("01235789")
    user.expect(answer("Save PDF"), choose(tmp_path / "sheet.pdf"))
    press(panel, "Worksheet")
    user.settle()
    assert pages_in(tmp_path / "sheet.pdf") == 2
    answers = [each.answer for each in exercises(analyze(user.board)).exercises]
    assert answers[2] == "3 turns, with a chance of 1/8 = 0.125."  # 2, 4 and up to 7, then 9
    assert answers[3] == "E(0) = 1 + 1/2 E(1) + 1/2 E(2)"
    assert answers[4].startswith("E(0) = 5.")


@pytest.mark.parametrize("board", ["classic", "goose", "colour-trail", "berry-basket"])
def test_any_board_has_a_worksheet_with_the_answers_apart(run, tmp_path, board):
    run(board, "worksheet", "-o", tmp_path / "w.pdf", "--paper", "letter")
    assert pages_in(tmp_path / "w.pdf") == 2


def test_a_matrix_takes_the_endings_of_text(run, tmp_path):
    for ending in ("tex", "txt", "csv"):
        run("classic", "fundamental", "-o", tmp_path / f"n.{ending}")
    assert (tmp_path / "n.tex").read_text().startswith("\\documentclass")
    assert np.loadtxt(tmp_path / "n.txt")[0].sum() == pytest.approx(39.5984, abs=1e-4)
    table = np.loadtxt(tmp_path / "n.csv", delimiter=",", skiprows=1)
    assert table[:, 1:] == pytest.approx(np.loadtxt(tmp_path / "n.txt"))


def test_a_gif_has_the_turns_size_time_and_scale_asked_for(run, tmp_path):
    flags = "--turns", 7, "--width", 200, "--frame-seconds", 0.125, "--same-scale"
    run("classroom", "heatmap", "-o", tmp_path / "h.gif", *flags)
    with Image.open(tmp_path / "h.gif") as gif:
        times = [frame.info["duration"] for frame in ImageSequence.Iterator(gif)]
        assert (gif.width, len(times), sum(times)) == (200, 8, 1000)
    for same, scales in ((True, 1), (False, 4)):
        scenes = spreading(analyze(load("classroom")), 3, same)
        assert len({scene.overlay.scale for scene in scenes}) == scales


def test_all_figures_are_saved_with_the_settings_on_screen(launch, tmp_path):
    def saved(name):
        with (tmp_path / f"all-{name}.csv").open(encoding="utf-8-sig") as file:
            return list(csv.reader(file))

    user = launch("nine-squares")
    user.set("Measured in", "In minutes")
    user.page("Matrices")
    user.set("Power", 4)
    shown = user.figure.cells
    user.page("Where a pawn is")
    user.set("Turns", 1)
    user.expect(choose(tmp_path / "all.csv"))
    user.menu("File", "Export", "All")
    user.settle()
    assert saved("length")[0][0] == "Minutes, at 10 s a roll"
    assert np.array(saved("matrix")[1:], float)[:, 1:] == pytest.approx(shown)
    assert saved("heatmap")[1:] == [["1", "0.5"], ["2", "0.5"]]


def test_the_budget_that_is_saved_is_the_one_on_screen(launch, tmp_path):
    user = launch("monopoly-us")
    user.page("Budget")
    user.set("Budget", 600)
    assert user.headline.startswith("$600 earns most in ")
    user.page("Groups")
    user.expect(choose(tmp_path / "all.csv"))
    user.menu("File", "Export", "All")
    user.settle()
    with (tmp_path / "all-budget.csv").open(encoding="utf-8-sig") as file:
        assert 500 < max(float(row["Spent"] or 0) for row in csv.DictReader(file)) <= 600


def test_an_error_under_a_field_goes_as_soon_as_its_text_is_right(user):
    press(user.window, "Your own dice")
    user.set("Faces", "1 2 x")
    faces = field(user.window, "Faces")
    assert faces.text() == "1 2 x" and warnings_in(user.workspace.inspector)
    QTest.keyClick(faces, Qt.Key.Key_Backspace)
    assert not warnings_in(user.workspace.inspector)
    QTest.keyClick(faces, Qt.Key.Key_Return)
    assert user.board.dice.faces == (1, 2)


def test_the_jump_dialog_opens_on_a_free_square(user):
    def look(dialog):
        assert dialog.ok.isEnabled() and not warnings_in(dialog)
        fill(dialog, "From", 28)
        assert warnings_in(dialog)
        dialog.reject()

    user.click(28)
    user.expect(look)
    user.keys("Ctrl+J")


@seeded(4)
@given(tables(), st.sampled_from(["rounds", "minutes", "turns"]), st.booleans())
def test_any_board_is_drawn_or_says_why_not(qapp, fields, measure, log):
    analysis = analyze(board_of(fields))
    pins = (Pin("Pinned", load("nine-squares")),) * log
    views = Pictures(LengthView(measure=measure, pins=pins, log_x=log, log_y=log)).figures()
    names = "length", "survival", "changes", "fundamental", "diagram"
    advice = Question(shorten, analysis.board, Limit(1, log))

    def plans():
        return plans_figure(advice(), None)

    for make in (*(partial(views[name], analysis) for name in names), plans):
        try:
            figure = make()
        except BoardError as error:
            assert len(str(error)) > 20
            continue
        assert to_image(draw(figure, Style()), 200).width() == 200
        for row in figure.table.rows:
            assert len([u.write(c) for u, c in zip(figure.table.columns, row, strict=True)]) > 1
    with suppress(BoardError):
        assert len(worksheet(exercises(analysis), Setup())["answers"]) == 1


def test_on_a_board_that_traps_the_cures_come_first_and_can_be_read(user):
    user.show(race(30, [(3, 24), *((wall, wall - 7) for wall in range(15, 21))]))
    user.settle()
    table = user.page("One change").pane.table
    never = [change.never_ends > 0 for change in user.figure.changes]
    assert never == sorted(never) and never[-1] and not never[0]
    assert "Ignore every chute" in user.headline
    for row, change in enumerate(user.figure.changes):
        cell = table.visualRect(table.model().index(row, 0))
        words = table.fontMetrics().boundingRect(cell, Qt.TextFlag.TextWordWrap, change.words)
        assert words.height() <= cell.height()
    assert "sure to end" in user.figure.title and "60% of games never end" in user.headline
    press(user.panel, "Chart")
    chart, longest = user.panel.pane.chart, max(c.time.minutes for c in user.figure.changes)
    marks, _ = chart.layer.ticks(chart.layer.extent(chart.area), chart.area)
    assert 0 < marks[-1][0] <= longest  # no grid line runs through the notes


def test_the_published_fraction_is_shown_whole_and_can_be_copied(launch):
    top = "225837582538403273407117496273279920181931269186581786048583"
    bottom = "5757472998140039232950575874628786131130999406013041613400"
    user = launch("classic-47")
    panel = user.page("Matrices")
    user.set("Matrix", "N: fundamental")
    assert user.headline.endswith(f"{top} / {bottom}")
    third = user.workspace.answers.headline.third
    wrapped = third.fontMetrics().boundingRect(third.rect(), Qt.TextFlag.TextWordWrap, third.text())
    assert third.rect().contains(wrapped)
    pick(panel.take, "Copy the Mean")
    user.settle()
    assert QApplication.clipboard().text() == f"{top}/{bottom}"


def test_the_table_of_a_matrix_is_in_fractions_when_they_are_chosen(launch):
    user = launch("nine-squares")
    panel = user.page("Matrices")
    press(panel, "Table")
    cells = panel.pane.table.model()
    assert [cells.index(0, column).data() for column in (1, 2)] == ["0", "1/2"]
    user.set("Numbers", "Decimals")
    user.settle()
    assert cells.index(0, 2).data() == "50.00%"
