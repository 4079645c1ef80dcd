"""Workers share one analysis, so reading it must change nothing that another thread can see."""

import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from msgspec.structs import replace

from core import analyze, load
from core.race import edits, whatif
from core.race.board import Jump, RaceBoard
from core.race.matrices import Matrices

CLASSIC = load("classic")
LARGE = RaceBoard(squares=600, jumps=tuple(Jump(n, n + 47 - n % 90) for n in range(60, 540, 13)))


def race_readings(race):
    start = race.chain.state_on(0)
    return [
        lambda: race.chain.landings(start),
        lambda: list(whatif.means_with(race.chain, [Jump(2, to) for to in range(3, 40)]))[-1],
        lambda: whatif.means_without(race.chain, 0),
        lambda: [effect.turns_added for effect in race.jumps],
        lambda: race.rounds_for(3).cdf(300),
        lambda: race.turns_to_go,
        lambda: list(race.position(7).values()),
        lambda: Matrices(race.chain).matrix("P", 5).values,
    ]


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
        (replace(load("monopoly-us"), players=3), monopoly_readings, 15),
    ],
    ids=["dense", "rolls within turns", "sparse", "monopoly"],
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
