"""The what-if map and the advice, against solving each changed board."""

import math
from collections import deque

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from core import BoardError
from core.race.board import Jump
from core.race.solve.chain import RaceChain
from core.race.solve.whatif import allowed, mean_turns, means_with, means_without
from tests.boards import board_of, large_board, walled
from tests.core.race.naive import Solver
from tests.strategies import races, seeded


def with_jump(board, jump):
    try:
        return replace(board, jumps=(*board.jumps, jump))
    except BoardError:
        return None


def check_map(board, jumps):
    changed = [with_jump(board, jump) for jump in jumps]
    assert allowed(board, jumps) == [other is not None for other in changed]
    jumps = [jump for jump, other in zip(jumps, changed, strict=True) if other]
    expected = [mean_turns(other) for other in changed if other]
    for means in deque(means_with(RaceChain(board), jumps), 1) or [[]]:
        assert list(means) == pytest.approx(expected, rel=1e-9)


def check_removals(board):
    expected = [
        mean_turns(replace(board, jumps=tuple(j for j in board.jumps if j != jump)))
        for jump in board.jumps
    ]
    means = means_without(RaceChain(board), board.rules.start)
    assert list(means) == pytest.approx(expected, rel=1e-9)


@seeded(40)
@given(races())
def test_brute_force_is_right(fields):
    assert mean_turns(board_of(fields)) == pytest.approx(Solver(fields).mean() or math.inf, 1e-11)


@seeded(60)
@given(races(most=11), st.sampled_from([1.0, 1.0, 0.3]))
def test_every_new_jump(fields, chance):
    squares = range(-1, fields["squares"] + 2)
    check_map(board_of(fields), [Jump(a, b, chance) for a in squares for b in squares])


@seeded(100)
@given(races(most=40))
def test_every_jump_removed(fields):
    check_removals(board_of(fields))


@pytest.mark.parametrize(
    "board",
    [large_board(400, 60), walled(60, [10, 22, 34]), walled(120, range(8, 110, 12))],
    ids=["sparse", "long", "very long"],
)
def test_larger_and_longer_games(board):
    ends = range(0, board.squares + 1, board.squares // 20)
    check_map(board, [Jump(a, b) for end in ends for a, b in ((39, end), (end, 3), (15, end))])
    check_removals(board)


def test_a_jump_that_closes_the_last_gap_is_endless():
    (*_, means) = means_with(RaceChain(walled(30, [10])), [Jump(15, 0), Jump(15, 0, 0.5)])
    assert np.isinf(means).tolist() == [True, False]
