"""Many games: as released, how traders fare, the tallies, and the processes that share the work."""

import json
import multiprocessing
import os
import signal
import subprocess
import sys
import time
from functools import partial

import numpy as np
import pytest
from msgspec.structs import replace

from core.dice import Dice
from core.errors import BoardError
from core.files.boardfile import loads_position
from core.files.examples import example
from core.monopoly.board import MonopolyBoard
from core.monopoly.board import parts as pieces
from core.monopoly.board.parts import Holding, MonopolyRules, Position
from core.monopoly.board.positions import with_position
from core.monopoly.games import pool
from core.monopoly.games.game import LONGEST_TURN
from core.monopoly.games.styles import Simple
from core.monopoly.play import series
from core.monopoly.play.series import AS_IT_STANDS, Terms, play_games, play_out
from core.monopoly.play.tally import Estimate, Tally, percentile
from core.progress import Cancelled, watching
from tests.boards import ROOT

US = example("monopoly-us")
GO, JAIL = pieces.Go("Go"), pieces.Jail("Jail")
SIMPLE = Terms(("simple",))
# What the first release gave, before there were styles.
DUELS = list(map(json.loads, (ROOT / "tests/data/duels.jsonl").read_text().splitlines()))


def played(board, games, terms=SIMPLE, **changes):
    return list(play_out(replace(board, **changes), terms, games))[-1]


@pytest.mark.parametrize("duel", DUELS, ids=lambda duel: duel["board"])
def test_simple_players_play_as_released(duel, monkeypatch):
    if len(duel["wins"]) > 2:  # where deeds are inherited, the interest used to be paid twice
        monkeypatch.setattr(Simple, "lifts_at_once", lambda self, lot: False)
    board = with_position(example(duel["board"]), loads_position(json.dumps(duel["position"])))
    terms = Terms(("simple",), duel["reserve"], seed=duel["seed"])
    tally = Tally(len(duel["wins"]), play_games(board, terms, (AS_IT_STANDS, range(duel["games"]))))
    assert [tally.won(seat).sum() for seat in range(tally.seats)] == duel["wins"]
    assert tally.each("rolls").sum() == duel["rolls"]


@pytest.mark.parametrize("name", ["monopoly-us", "monopoly-uk"])
@pytest.mark.parametrize("players", [3, 4, 6])
def test_traders_finish(name, players):
    tally = played(example(name), 40, Terms(), players=players)
    assert tally.undecided_share <= 0.05
    assert min(tally.each("trades").mean(), tally.each("auctions").mean()) > 1


def test_a_trader_beats_a_simple_player_from_either_seat():
    for seat, styles in enumerate([("trader", "simple"), ("simple", "trader")]):
        tally = played(US, 60, Terms(styles), players=2)
        assert tally.interval(seat)[0] > 0.58
        assert not tally.each("trades").any()


def test_tallies_grow_and_the_last_repeats_for_a_seed():
    tallies = list(play_out(US, Terms(seed=5), 40))
    counts = [tally.games for tally in tallies]
    assert (counts, counts[-1], len(counts) > 1) == (sorted(set(counts)), 40, True)
    assert all(sum(t.win_by_seat) + t.undecided_share == pytest.approx(1) for t in tallies)
    assert np.array_equal(played(US, 20, Terms(seed=5)).results, tallies[-1].results[:20])
    assert not np.array_equal(played(US, 20, Terms(seed=6)).results, tallies[-1].results[:20])


def test_games_at_the_cap_are_undecided_and_count_as_longest():
    tally = played(US, 20, Terms(cap=2), players=2)
    assert (tally.win_by_seat, tally.undecided_share) == ([0, 0], 1)
    assert percentile(tally.rounds, 5) == percentile(tally.minutes(30), 5) == np.inf


def test_a_game_counts_the_round_in_which_it_is_won_and_begins_with_whose_turn_it_is():
    board = MonopolyBoard(squares=(GO, JAIL, pieces.Tax("Tax", 9)), dice=Dice.parse("d1"))
    tally = played(board, 1, position=Position((Holding(9), Holding(8))))
    assert (tally.win_by_seat, tally.rounds, tally.minutes(30)) == ([1, 0], [2], [2])
    players = Holding(0, bankrupt=True), Holding(0), Holding(0)
    assert played(board, 1, position=Position(players, turn=2)).win_by_seat == [0, 1, 0]


@pytest.mark.parametrize("doubles_to_jail", [0, 100_000])
def test_a_turn_that_never_ends_leaves_the_game_undecided(doubles_to_jail):
    board = MonopolyBoard(
        squares=(GO, JAIL),
        dice=Dice((1, 2), (1, 1e-300), count=2),
        rules=MonopolyRules(doubles_to_jail=doubles_to_jail),
    )
    tally = played(board, 3)
    assert (tally.unfinished, tally.each("rolls").sum()) == (3, 3 * LONGEST_TURN)
    with pytest.raises(BoardError, match="double so often"):
        played(board, 3, Terms())


def test_the_statistics_of_a_tally():
    rounds = [1, 1, 1, 1, 2, 6, 9, 9, 9, 9]
    tally = Tally(2, np.array([[-(n == 9), n, 0, 0, 0] for n in rounds]))
    assert tally.interval(0) == pytest.approx((0.3127, 0.8318), abs=1e-4)
    assert tally.interval(1) == pytest.approx((0, 0.2775), abs=1e-4)
    assert tally.chance(0).se == pytest.approx((0.6 * 0.4 / 9) ** 0.5)
    assert [percentile(tally.rounds, p) for p in (40, 50, 60, 61)] == [1, 2, 6, np.inf]
    assert [Estimate(mean, 1).clear for mean in (-2, 1.9, 2)] == [True, False, True]


@pytest.mark.parametrize(
    ("request_", "reason"),
    [
        (lambda: play_out(US, SIMPLE, 0), "number of games"),
        (lambda: play_out(US, Terms(("simple", "trader")), 1), "2 styles for 4 players"),
        (lambda: Terms(("shark",)), "'shark' is not simple or trader"),
        (lambda: Terms(reserve=-1), "reserve"),
        (lambda: Terms(reserve=float("nan")), "reserve"),
        (lambda: Terms(cap=0), "cap"),
    ],
)
def test_bad_requests_are_refused_at_once(request_, reason):
    with pytest.raises(BoardError, match=reason):
        request_()


def test_a_run_can_be_cancelled_within_a_game():
    def cancel(done, calls=[]):  # noqa: B006
        calls.append(done)
        if len(calls) > 50:
            raise Cancelled

    with watching(cancel), pytest.raises(Cancelled):
        played(MonopolyBoard(squares=(GO, JAIL)), 1, Terms(("simple",), cap=100_000))


def children(pid):
    listing = subprocess.run(["ps", "-A", "-o", "pid=,ppid=,comm="], capture_output=True, text=True)
    rows = [line.split() for line in listing.stdout.splitlines()]
    return {int(row[0]) for row in rows if int(row[1]) == pid and row[2] != "ps"}


@pytest.fixture
def two_cores(monkeypatch):
    monkeypatch.setattr(pool, "cores", lambda: 2)
    monkeypatch.setattr(series, "LONG_RUN_SECONDS", 0)


@pytest.mark.usefixtures("two_cores")
def test_workers_give_the_same_games_even_if_one_dies():
    work = partial(play_games, US, Terms())
    tasks, crew = [(AS_IT_STANDS, range(n, n + 2)) for n in range(6)], pool.Pool(work)
    try:
        crew.hire()
        deadline = time.monotonic() + 60
        while crew.hands < 2 and time.monotonic() < deadline:
            crew.do([(AS_IT_STANDS, range(1))])
        assert crew.hands == 2
        multiprocessing.active_children()[0].kill()
        done = dict(crew.do(tasks))
        assert crew.hands == 1
    finally:
        crew.close()
    assert all(np.array_equal(done[task], work(task)) for task in tasks)


@pytest.mark.skipif(os.name != "posix", reason="lists processes with ps")
@pytest.mark.usefixtures("two_cores")
def test_cancelling_leaves_no_process():
    def cancel(done):
        if multiprocessing.active_children():
            raise Cancelled

    before = children(os.getpid())
    with watching(cancel), pytest.raises(Cancelled):
        played(US, 10**6)
    assert children(os.getpid()) <= before


@pytest.mark.skipif(os.name != "posix" or pool.cores() == 1, reason="needs ps and two cores")
def test_workers_die_with_their_parent():
    words = [sys.executable, ROOT / "main.py", "simulate", "monopoly-us", "--games", "9999999"]
    with subprocess.Popen(words, stdout=subprocess.PIPE) as parent:
        deadline = time.monotonic() + 60
        while len(found := children(parent.pid)) < 3 and time.monotonic() < deadline:
            time.sleep(0.1)
        parent.send_signal(signal.SIGKILL)
        assert len(found) >= 3
        # They share its output, which closes only when the last of them has gone.
        assert parent.communicate(timeout=60)[0] == b""
