"""A solver may not stop because little is left, when that little lasts long."""

import math
from pathlib import Path

import pytest
from msgspec.structs import replace

from core import analyze, load
from core.dice import Dice
from core.race.board import Again, Jump, RaceBoard
from core.race.solve.together import listed, turns

FAULTS = Path(__file__).parents[2] / "data" / "faults"
ALWAYS_ONE = Dice((1,))


def test_a_well_out_of_reach_changes_nothing():
    with_well = load(FAULTS / "pit-unreachable-well.boardodds")
    together, apart = analyze(with_well), analyze(replace(with_well, specials=()))
    assert (together.method, together.rounds.complete) == ("exact", True)
    assert apart.rounds.mean == pytest.approx(472.9588, abs=1e-4)
    assert together.rounds.mean == pytest.approx(apart.rounds.mean, rel=1e-7)
    assert together.rounds.sd == pytest.approx(apart.rounds.sd, rel=1e-6)
    assert together.minutes == pytest.approx(apart.minutes, rel=1e-7)


@pytest.mark.parametrize("most_listed", [1500, 0], ids=["as one chain", "round by round"])
def test_the_few_games_that_escape_deadlock_late_count_in_the_mean(monkeypatch, most_listed):
    monkeypatch.setattr(listed, "MAX_DENSE", most_listed)
    ended = analyze(load(FAULTS / "near-deadlock.boardodds")).ended
    assert ended.mean == pytest.approx(9.316, abs=5e-4)


def test_a_mean_that_cannot_be_bounded_in_time_is_not_given(monkeypatch):
    monkeypatch.setattr(turns, "_MOST_WORK", 1e7)
    monkeypatch.setattr(listed, "MAX_DENSE", 0)  # as if the table were large
    analysis = analyze(load(FAULTS / "near-deadlock.boardodds"))
    assert not analysis.rounds.complete
    assert math.isnan(analysis.ended.mean)


def test_a_rare_pit_does_not_lend_its_length_to_the_quick_games():
    quick = (Jump(2, 20, 0.52), Jump(3, 0))
    pits = (Jump(11, 10, 1 - 1e-15), Jump(12, 20), Jump(15, 14, 1 - 1e-9))
    board = RaceBoard(squares=20, dice=ALWAYS_ONE, jumps=(Jump(1, 10, 1e-19), *quick, *pits))
    # The first seat needs three turns for each try, and the second sits in a pit of its own.
    assert analyze(board, starts=[0, 14]).rounds.mean == pytest.approx(3 / 0.52 - 1, abs=1e-7)


def test_a_pace_that_only_looks_settled_is_not_used_for_the_rest():
    rolls_by_turn = [2] * 64 + [1] * 10 + [3] * 10
    ends = [sum(rolls_by_turn[: turn + 1]) for turn in range(len(rolls_by_turn))]
    again = tuple(Again(square) for square in range(1, ends[-1]) if square not in ends)
    analysis = analyze(RaceBoard(squares=ends[-1], dice=ALWAYS_ONE, specials=again))
    assert analysis.minutes / analysis.minutes_per_roll == pytest.approx(ends[-1] + ends[-2])
