from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from core import load
from core.errors import BoardError
from core.race.board import EventCard, Jump, Miss, RaceBoard
from core.race.drawing.bends import steadied
from core.race.drawing.branches import branches_at, with_branch, without_branch
from core.race.drawing.edits import along_stroke, resized, with_shape
from core.race.drawing.layout import distances_to
from core.race.drawing.routes import routing_of
from core.race.drawing.shapes import arms_of, layout_of

FORKED = RaceBoard(squares=40, next={5: (6, 18), 17: (24,)})
TRAIL = RaceBoard(
    squares=30,
    shape="trail",
    jumps=(Jump(4, 20), Jump(28, 12)),
    specials=(Miss(15),),
    events=(EventCard(to=25),),
    labels={6: "inn"},
    safe=(9,),
    common=(2, 27),
)


def branched(board, fork, join, bow=0.0):
    start, end = layout_of(board).centres[[fork, join]]
    along = np.linspace(0, 1, 30)
    sway = 1j * (end - start) / abs(end - start) * bow * np.sin(np.pi * along)
    return with_branch(board, fork, join, list(start + (end - start) * along + sway))


def steps_of(board):
    return {(s, way) for s in range(board.squares) for way in board.squares_after(s)}


def steps_drawn(layout):
    straight = {(s, s + 1) for s in range(len(layout.centres) - 1) if s not in layout.breaks}
    return straight | set(layout.side_roads)


def test_a_branch_lies_where_it_is_drawn_and_everything_keeps_its_square():
    board = branched(TRAIL, 2, 6, 2.5)
    assert board.next == {2: (3, 6), 5: (11,)} and board.squares == 35
    assert board.jumps == (Jump(4, 25), Jump(33, 17)) and board.specials == (Miss(20),)
    assert (board.labels, board.safe, board.common) == ({11: "inn"}, (14,), (2, 32))
    assert board.events == (EventCard(to=30),)
    old, new = layout_of(TRAIL).centres[1:], np.delete(layout_of(board).centres, range(6, 11))[1:]
    assert (new - new[0]) / (new[-1] - new[0]) == pytest.approx(
        (old - old[0]) / (old[-1] - old[0]), abs=0.002
    )


def test_a_branch_bends_no_jump():
    board = steadied(TRAIL, branched(TRAIL, 2, 6, 2.5))
    before, after = (sorted(routing_of(each).routes.items()) for each in (TRAIL, board))
    assert [route.bend for _, route in before] == [route.bend for _, route in after]


def test_either_way_of_a_fork_can_be_removed():
    assert branches_at(FORKED, 5) == [(5, 6), (5, 18)] and branches_at(FORKED, 20) == [(5, 18)]
    assert branches_at(FORKED, 24) == []
    board = replace(FORKED, jumps=(Jump(3, 19), Jump(30, 7)), labels={20: "gone", 24: "join"})
    assert without_branch(board, 5, 18) == RaceBoard(
        squares=34, jumps=(Jump(24, 7),), labels={18: "join"}
    )
    assert without_branch(board, 5, 6) == RaceBoard(
        squares=28, jumps=(Jump(3, 7),), labels={8: "gone", 12: "join"}
    )


@pytest.mark.parametrize("seed", range(30))
def test_any_branches_are_drawn_as_the_rules_have_them_and_come_off_again(seed):
    rng = Random(seed)
    board = first = RaceBoard(squares=rng.randint(20, 70), shape=rng.choice(["winding", "trail"]))
    added = []
    for _ in range(3):
        fork = rng.randrange(board.squares - 3)
        join = rng.randint(fork + 3, min(fork + 20, board.squares))
        if join not in board.squares_after(fork):
            board = branched(board, fork, join, rng.uniform(-2, 2))
            added.append((fork, join))
        assert steps_drawn(layout_of(board)) == steps_of(board)
    for fork, join in reversed(added):
        board = without_branch(board, fork, join)
    assert board.plays_like(first)


@pytest.mark.parametrize("seed", range(40))
def test_the_forks_of_a_file_are_laid_out_clear_of_each_other(seed):
    rng, forks, square = Random(seed), {}, 0
    for _ in range(rng.randint(1, 4)):
        fork = square + rng.randint(1, 9)
        second = fork + 1 + rng.randint(1, 14)
        square = second + rng.randint(0, 14)
        forks |= {fork: (fork + 1, second), second - 1: (square,)}
    layout = layout_of(RaceBoard(squares=square + rng.randint(1, 9), next=forks))
    apart = abs(layout.centres[:, None] - layout.centres) + np.eye(len(layout.centres))
    assert apart.min() > 0.85
    for step, road in layout.side_roads.items():
        assert road[[0, -1]] == pytest.approx(layout.centres[list(step)], abs=0.25)
        assert distances_to(road, np.delete(layout.centres, step)).min() > 0.55


def test_a_forked_path_is_redrawn_and_resized_with_its_branch():
    board = along_stroke(FORKED, list(5 - 3j + 4 * np.exp(1j * np.linspace(0, 5, 50))))
    centres = layout_of(board).centres
    assert abs(centres[18:24, None] - centres[6:18]).min(axis=1) == pytest.approx(1.5, abs=0.4)
    assert resized(board, 45, None).path[:24] == board.path[:24]
    assert resized(with_shape(FORKED, "path"), 24, None).squares == 24
    with pytest.raises(BoardError, match="A branch joins on square 24"):
        resized(board, 20, None)


@pytest.mark.parametrize("name", ["ludo", "ur"])
def test_a_branch_on_arms_is_a_shortcut(name):
    board = branched(load(name), 6, 10, 2)
    assert board == replace(load(name), next={6: (7, 10)}) and arms_of(board)
    with pytest.raises(BoardError, match="7 follows 6 already"):
        branched(board, 6, 7)
