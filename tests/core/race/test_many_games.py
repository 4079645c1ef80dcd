"""What holds of any simulated race: its seed, cancelling, memory, cut-off games and real decks."""

import json
import math
import os
import subprocess
import sys
import tracemalloc
from collections import deque

import pytest

from core import analyze, load
from core.cli import analyze as analyze_command
from core.cli import commands
from core.cli import simulate as simulate_command
from core.progress import Cancelled, watching
from core.race import minutes
from core.race.analysis import RaceAnalysis
from core.race.board import Card
from core.race.board.edits import with_rules
from core.race.simulation.simulate import simulate
from tests.boards import ROOT, race
from tests.core.race.naive_table import NaiveTable

WITHOUT_NUMBA = """
import sys
from core import analyze, load
from core.race.playing.watching import play
from gui.race.figures.headline import headline
from gui.shell.app import start
from PySide6.QtWidgets import QApplication

for name in ("classic", "goose"):
    figures = analyze(load(name))
    assert figures.method == "exact" and figures.minutes and figures.jumps
    assert "rounds" in headline(figures, timed=False).main
assert analyze(load("colour-trail")).turns.mean
for name in ("classic", "colour-trail", "ludo"):
    board = load(name)
    assert "wins" in play(board, 1).ending
app = QApplication([])
window = start([])
while not (window.workspace.answers.panel.pane.figure and window.jobs.idle):
    app.processEvents()
window.close()
assert "numba" not in sys.modules
"""


def run(verb, board, *flags):
    command = {"analyze": analyze_command, "simulate": simulate_command}[verb]
    return command.run(board, commands.parse([verb, "BOARD", *flags]))


def figures(verb, board, *flags):
    return json.loads(run(verb, board, "--json", *flags))


def test_exact_figures_the_launch_and_one_watched_game_never_load_numba():
    subprocess.run([sys.executable, "-c", WITHOUT_NUMBA], cwd=ROOT, check=True, timeout=300)


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="cores cannot be taken away")
@pytest.mark.parametrize("name", ["classic", "goose", "colour-trail", "ludo-28"])
def test_a_seed_gives_the_same_games_on_any_number_of_cores(name):
    def logged():
        rows = []
        deque(simulate(RaceAnalysis(load(name), styles=["random"]), 600, 5, rows.extend))
        return rows

    cores, on_all = os.sched_getaffinity(0), logged()
    os.sched_setaffinity(0, {min(cores)})
    try:
        assert logged() == on_all
    finally:
        os.sched_setaffinity(0, cores)


def test_games_that_would_run_for_hours_can_be_cancelled():
    checkpoints = iter(range(20))

    def cancel_soon(done):
        if done is not None and next(checkpoints, None) is None:
            raise Cancelled

    with watching(cancel_soon), pytest.raises(Cancelled):
        deque(simulate(analyze(load("ludo")), 10**9, 1))


def test_memory_does_not_grow_with_the_games():
    def peak(games):
        tracemalloc.start()
        deque(simulate(analyze(load("nine-squares")), games, 1), 1)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    deque(simulate(analyze(load("nine-squares")), 1, 1))  # loads the compiled code
    assert peak(1_000_000) - peak(1000) < 100e6


def test_games_that_are_cut_off_give_no_wrong_chances():
    path = ROOT / "tests/data/faults/cut-off.boardodds"
    board = load(path)
    table, naive = analyze(board), NaiveTable(json.loads(path.read_text())).solve([0, 0], 0)
    assert table.method == "exact" and table.win_by_seat == pytest.approx([0.5, 0.5], abs=1e-4)
    assert table.win_by_seat == pytest.approx(naive.wins)
    assert table.rounds.mean == pytest.approx(naive.mean_when_ended)
    assert table.minutes == pytest.approx(naive.rolls * table.minutes_per_roll)
    assert minutes.rolls(table).mean == pytest.approx(naive.rolls)
    (sample,) = simulate(table, 20, 1)
    assert sample.rounds.cut_off > 10 and all(map(math.isnan, sample.win_by_seat))


def test_a_real_deck_deals_each_card_once_before_any_comes_again():
    """Of one 5 and three 0s, the 5 comes within four turns, or else after four on average."""
    board = race(5, cards=(Card(move=5), Card(move=0, count=3)), players=1)
    assert analyze(board).rounds.cdf(4) == pytest.approx([0, 0.25, 0.5, 0.75, 1], abs=0.006)
    assert analyze(board).turns.mean == pytest.approx(4)
    put_back = analyze(with_rules(board, deck="replace"))
    assert (put_back.method, put_back.rounds.mean) == ("exact", pytest.approx(4))


def test_colour_trail_has_a_real_deck_unless_the_flag_says_otherwise():
    board = load("colour-trail")
    real, put_back = figures("analyze", board), figures("analyze", board, "--cards", "independent")
    assert (real["method"], round(real["rounds"]["mean"], 1)) == ("simulated", 24.7)
    assert (put_back["method"], round(put_back["rounds"]["mean"], 1)) == ("exact", 25.9)
    assert real["turns"] == put_back["turns"]
    assert real["deck"] == {"table": "through", "alone": "replace"}
    replacing = with_rules(board, deck="replace")
    for flags, mean in ([], 25.9), (["--cards", "cycled"], 24.7):
        played = figures("simulate", replacing, "--games", "20000", "--seed", "1", *flags)
        assert played["rounds"]["mean"] == pytest.approx(mean, abs=0.4)


def test_a_board_with_choices_takes_styles_and_pawns_and_has_no_figures_for_one_token():
    board = race(12, pawns=2)
    found = figures("analyze", board, "--style", "family,random", "--from", "9+11,2")
    assert found["style"] == ["family", "random"] and found["method"] == "simulated"
    assert found["win_by_seat"][0] > 0.6 and math.isclose(sum(found["win_by_seat"]), 1)
    assert [found[key] for key in ("turns", "jumps", "finish_probability")] == [None] * 3
    played = figures("simulate", board, "--games", "10")
    assert (played["style"], played["turns"]) == (["family", "family"], None)
