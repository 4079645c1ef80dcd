"""Workers share one analysis, so reading it must change nothing that another thread can see."""

import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from msgspec.structs import replace

from core import analyze, load
from core.monopoly.advice.best_plan import advise
from core.monopoly.advice.bid import most_to_bid
from core.monopoly.board.parts import Holding, Position
from core.monopoly.simulation.series import Terms
from core.progress import Cancelled, watching
from core.race.board import Jump, RaceBoard, RaceRules, edits
from core.race.solve import whatif
from core.race.solve.matrices import Matrices
from tests.boards import race

CLASSIC = load("classic")
LARGE = RaceBoard(squares=600, jumps=tuple(Jump(n, n + 47 - n % 90) for n in range(60, 540, 13)))
BUMPING = RaceRules(meet="bump", again_on=(6,))
POSITION = Position((Holding(300, owns={1: 0, 3: 0}), Holding(200, owns={37: 0})))


def race_readings(race):
    start = race.chain.state_on(0)
    return [
        lambda: race.chain.landings(start),
        lambda: list(whatif.means_with(race.chain, [Jump(2, to) for to in range(3, 40)]))[-1],
        lambda: whatif.means_without(race.chain, 0),
        lambda: [effect.turns_added for effect in race.jumps],
        lambda: race.race([start] * 3).cdf(300),
        lambda: race.turns_to_go,
        lambda: list(race.position(7).values()),
        lambda: Matrices(race.chain).matrix("P", 5).values,
    ]


def table_readings(race):
    placed = [race.chain.state_on(square) for square in (5, 17)]
    return [
        lambda: race.races.chances(placed)[0],
        lambda: race.races.chances(placed[::-1])[0],
        lambda: race.rounds.cdf(100),
        lambda: [*race.win_by_seat, race.minutes],
        lambda: race.race(placed).wins,
        lambda: race.sample.rolls.mean,
    ]


def advice_readings(monopoly):
    def advised(seat):
        *_, advice = advise(monopoly.board, Terms(cap=15), 4, seat)
        bid = most_to_bid(monopoly.board, Terms(cap=15), 4, seat, 39)
        return [*advice.best.tally.results.flat, advice.risk.keep, bid.most.amount]

    return [lambda: advised(0), lambda: advised(1)]


def monopoly_readings(monopoly):
    return [
        lambda: monopoly.rents,
        lambda: monopoly.with_jail("pay").per_roll,
        lambda: monopoly.next_turn(7).per_roll,
    ]


@pytest.mark.parametrize(
    ("board", "readings", "repeats"),
    [
        (CLASSIC, race_readings, 150),
        (edits.with_rules(CLASSIC, again_on=(6,), third_in_a_row="void"), race_readings, 15),
        (LARGE, race_readings, 4),
        (race(30, [(4, 20), (25, 3)], rules=BUMPING), table_readings, 3),
        (replace(load("monopoly-us"), players=3), monopoly_readings, 15),
        (replace(load("monopoly-us"), players=2, position=POSITION), advice_readings, 2),
    ],
    ids=["dense", "rolls within turns", "sparse", "table", "monopoly", "advice"],
)
def test_threads_read_the_same_figures_as_one(board, readings, repeats):
    alone = [read() for read in readings(analyze(board))]
    shared = [read for read in readings(analyze(board)) for _ in range(repeats)]
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            found = list(pool.map(lambda read: read(), shared))
    finally:
        sys.setswitchinterval(interval)
    for index, figures in enumerate(found):
        np.testing.assert_allclose(figures, alone[index // repeats], rtol=1e-12, atol=1e-15)


def test_threads_share_one_solve_of_a_table_and_can_stop_waiting_for_it():
    races, solving, resume = analyze(load("goose")).races, threading.Event(), threading.Event()
    assert races.rounds([0]).never  # the token's own chain is ready
    waits = []

    def ask(watcher):
        with watching(watcher):
            return races.rounds([0, 0])

    def pause(_):
        solving.set()
        resume.wait(30)

    def cancel(_):
        raise Cancelled

    def note(_):
        waits.append(resume.set())

    with ThreadPoolExecutor(2) as pool:
        first = pool.submit(ask, pause)
        solving.wait(30)
        with pytest.raises(Cancelled):
            ask(cancel)
        assert ask(note) is first.result() and waits
