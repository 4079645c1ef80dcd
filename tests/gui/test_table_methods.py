"""Numbers that leave the window say so if they are simulated or provisional."""

import csv
import threading

import pytest
from PySide6.QtWidgets import QApplication

from core import load
from core.race.analysis import RaceAnalysis
from core.race.board.parts import RaceRules
from gui.export.figures import save_text
from gui.model.live import Question
from gui.race.figures.pictures import Pictures
from tests.boards import race
from tests.gui.user import press, until


def saved(analysis, name, folder):
    save_text(Pictures().figures()[name](analysis), folder / "a.csv")
    with (folder / "a.csv").open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def copied(user):
    QApplication.clipboard().clear()
    user.window.exports.copy_table()
    until(QApplication.clipboard().text)
    return QApplication.clipboard().text().splitlines()


@pytest.mark.parametrize("name", ["length", "finished", "seats"])
def test_a_file_of_simulated_figures_says_so_in_every_row(tmp_path, name):
    board = race(100, rules=RaceRules(meet="bump"), players=6)
    crowded = RaceAnalysis(board, quick=True, games=200)
    assert {row["Method"] for row in saved(crowded, name, tmp_path)} == {"simulated from 200 games"}
    assert "Method" not in saved(RaceAnalysis(load("classic")), name, tmp_path)[0]


def test_a_copied_table_and_copied_rows_say_so(launch):
    user = launch("monopoly-us")
    panel = user.page("Simulated")
    assert copied(user)[1].endswith("\tpartly simulated from 10,000 rolls")
    press(panel, "Table")
    panel.pane.table.selectRow(2)
    panel.pane.table.setFocus()
    user.keys("Ctrl+C")
    (row,) = QApplication.clipboard().text().splitlines()
    assert row == copied(user)[3]


def test_a_figure_that_is_still_improving_is_provisional(user):
    figure, may_end = user.figure, threading.Event()

    def slowly():
        yield figure
        may_end.wait(20)

    user.panel.feed.ask = lambda: Question(slowly)
    user.model.refresh()
    until(lambda: not user.panel.feed.stale)
    early = copied(user)
    may_end.set()
    user.settle()
    assert early[1].endswith("\tprovisional") and "provisional" not in copied(user)[1]
