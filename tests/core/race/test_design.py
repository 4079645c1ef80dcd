import math
import time
from itertools import combinations, pairwise, product

import numpy as np
import pytest
from msgspec.structs import replace

from core.dice import Dice
from core.errors import BoardError
from core.files.examples import example
from core.progress import Cancelled, watching
from core.race.analysis import RaceAnalysis
from core.race.board import Again, Jump, Miss, RaceRules
from core.race.design import Brief, Effort, design
from core.race.design.options import Options
from core.race.design.pairs import nearest_pair
from core.race.drawing.shapes import layout_of
from core.race.solve.chain import RaceChain
from core.race.solve.whatif import mean_turns
from tests.boards import race

PUZZLE = 66.978705007555


def final(board, brief, steps=60, seed=1):
    return list(design(board, brief, Effort(seed, steps=steps)))[-1]


def kinds(board):
    ladders = sum(jump.is_ladder for jump in board.jumps)
    return ladders, len(board.jumps) - ladders


def lines(board):
    cells = layout_of(board).centres.conj() - (0.5 + 0.5j)
    return [(cells[jump.source], cells[jump.to]) for jump in board.jumps]


def cross(one, other):
    def straddles(a, b, c, d):
        return ((c - a) / (b - a)).imag * ((d - a) / (b - a)).imag < 0

    return straddles(*one, *other) and straddles(*other, *one)


def shares_an_end(board):
    ends = [end for jump in board.jumps for end in (jump.source, jump.to)]
    return len(set(ends)) < len(ends)


@pytest.mark.parametrize("target", [22, 39, 70])
def test_an_everyday_target_is_met_by_a_board_that_a_person_would_draw(target):
    found = final(race(100), Brief(target), steps=100, seed=target)
    assert found.met and found.achieved == pytest.approx(target, rel=0.01)
    drawn = lines(found.board)
    assert not shares_an_end(found.board)
    assert all(abs((b - a).real) <= 2 * abs((b - a).imag) for a, b in drawn)
    assert sum(cross(*pair) for pair in combinations(drawn, 2)) <= 2
    assert min(kinds(found.board)) >= 5
    lengths = [abs(b - a) for a, b in drawn]
    assert max(lengths) > 2.5 * min(lengths)
    ninths = {(end.real * 3 // 10, end.imag * 3 // 10) for line in drawn for end in line}
    assert len(ninths) == 9


@pytest.mark.parametrize(("unit", "target"), [("turns", 20), ("rounds", 12), ("minutes", 9)])
def test_the_figures_are_those_of_a_full_solve(unit, target):
    found = final(race(48, players=3, seconds_per_turn=15), Brief(target, unit))
    solved = RaceAnalysis(found.board)
    lengths = {"turns": solved.turns.mean, "rounds": solved.rounds.mean, "minutes": solved.minutes}
    assert (found.achieved, found.sd) == pytest.approx((lengths[unit], solved.turns.sd))
    assert found.met and lengths[unit] == pytest.approx(target, rel=0.01)


def test_any_layout_solves_the_ponder_this_puzzle():
    found = final(race(100), Brief(PUZZLE, most_jumps=10, any_layout=True), steps=50)
    assert len(found.board.jumps) <= 10
    assert abs(mean_turns(found.board) - PUZZLE) < 1e-6


def test_a_pair_of_jumps_is_found_from_its_mean():
    board = race(40, [(20, 3, 0.5)], specials=(Miss(9), Again(31)))
    pairs = np.array([pair for pair in product((7, 12, 33), (2, 9, 14, 31)) if pair[0] != pair[1]])
    first = Options(*pairs.T, np.zeros(len(pairs)))
    second = Options(np.array([15]), np.array([6]), np.zeros(1))
    for index, pair in enumerate(pairs.tolist()):
        mean = mean_turns(replace(board, jumps=(*board.jumps, Jump(*pair), Jump(15, 6))))
        assert nearest_pair(RaceChain(board), first, second, mean) == (index, 0)


def test_steady_is_more_predictable():
    """Over three seeds, since one pair of short searches misses the mark one time in five."""
    usual, steady = (
        [final(race(64), Brief(24, steady=flag), 240, seed) for seed in (1, 2, 3)]
        for flag in (False, True)
    )
    assert all(each.met for each in usual + steady)
    assert sum(each.sd for each in steady) < 0.8 * sum(each.sd for each in usual)


@pytest.mark.parametrize("any_layout", [False, True])
def test_only_unlocked_jumps_change(any_layout):
    locked = (Jump(5, 25, 0.5, locked=True), Jump(44, 22, locked=True))
    board = replace(
        race(50, name="Mine", notes="Takes 9 turns", labels={3: "Hop"}, specials=(Miss(17, 2),)),
        jumps=(*locked, Jump(2, 50)),
    )
    found = final(board, Brief(25, ladders=3, chutes=4, any_layout=any_layout), 30).board
    assert kinds(found) == (3, 4)
    assert tuple(jump for jump in found.jumps if jump.locked) == locked
    assert replace(found, jumps=()) == replace(board, jumps=())


def test_counts_are_kept():
    assert kinds(final(race(50), Brief(25, ladders=0), 20).board)[0] == 0
    assert kinds(final(race(50), Brief(25, chutes=7), 20).board)[1] == 7
    assert len(final(race(50), Brief(25, most_jumps=3), 20).board.jumps) <= 3
    assert final(race(50), Brief(25, most_jumps=0)).board.jumps == ()


def test_a_board_can_be_filled():
    found = final(race(30, columns=6), Brief(15, ladders=7, chutes=7), 20).board
    assert kinds(found) == (7, 7) and not shares_an_end(found)


@pytest.mark.parametrize("any_layout", [False, True])
@pytest.mark.parametrize(
    "board",
    [
        race(40, rules=RaceRules(chain=True, finish="bounce", start=1)),
        race(40, rules=RaceRules(again_on=(6,), third_in_a_row="restart", enter_on=(1, 6))),
        race(40, specials=(Miss(7, 3), Again(12)), rules=RaceRules(finish="overshoot")),
        race(40, dice=Dice.parse("3d6")),  # 38 and 39 are traps until a jump leaves them
        race(40, [(square, 4, 1.0, True) for square in range(20, 26)]),  # a locked wall
        race(40, columns=40),
        race(40, columns=1),
    ],
    ids=["chain", "sixes", "specials", "3d6", "wall", "one row", "one column"],
)
def test_awkward_boards_are_sure_to_finish_on_target(board, any_layout):
    found = final(board, Brief(20, any_layout=any_layout), 30)
    assert RaceAnalysis(found.board).finish_probability == 1
    assert found.met and mean_turns(found.board) == pytest.approx(20, rel=0.01)


@pytest.mark.parametrize("squares", [2, 3, 5])
def test_tiny_boards_stop_early(squares):
    # Every jump leaves the mean at 6, and a billion steps would take days.
    found = final(race(squares), Brief(50), steps=10**9)
    assert not found.met and found.achieved == pytest.approx(mean_turns(found.board))


def test_a_large_board_is_met_in_few_steps():
    found = final(race(1000), Brief(200), 20)
    assert found.met and min(kinds(found.board)) > 25 and not shares_an_end(found.board)


def test_a_target_out_of_reach_gives_the_nearest():
    found = final(race(20), Brief(1000, most_jumps=1, any_layout=True), 10)
    jumps = [pair for pair in product(range(1, 20), range(21)) if pair[0] != pair[1]]
    assert not found.met
    assert found.achieved == pytest.approx(max(mean_turns(race(20, [jump])) for jump in jumps))


def test_one_step_gives_a_board_even_where_any_chute_is_endless():
    found = final(race(40, dice=Dice(faces=(1,))), Brief(500), 1)
    assert not found.met and mean_turns(found.board) <= 40


def test_a_game_that_cannot_be_made_to_end_is_refused():
    with pytest.raises(BoardError, match="sure to end"):
        final(race(30, dice=Dice.parse("2d6")), Brief(20, most_jumps=0))


@pytest.mark.parametrize(
    ("brief", "effort", "cause"),
    [
        (Brief(math.nan), Effort(), "not nan"),
        (Brief(math.inf), Effort(), "not inf"),
        (Brief(0.9), Effort(), "at least one turn"),
        (Brief(0.1, "minutes"), Effort(), "at least one turn"),
        (Brief(20, "hours"), Effort(), "hours"),
        (Brief(20, ladders=0), Effort(), "1 locked"),
        (Brief(20, most_jumps=0), Effort(), "1 locked"),
        (Brief(20, chutes=-1), Effort(), "negative"),
        (Brief(20, ladders=3, chutes=3, most_jumps=5), Effort(), "at most 5"),
        (Brief(20, ladders=8, chutes=8), Effort(), "room for 15 jumps"),
        (Brief(20, chutes=29, any_layout=True), Effort(), "room for 29 jumps"),
        (Brief(20), Effort(seconds=0), "seconds"),
        (Brief(20), Effort(seconds=math.nan), "seconds"),
        (Brief(20), Effort(steps=0), "steps"),
        (Brief(20), Effort(seed=-1), "seed"),
    ],
)
def test_a_senseless_brief_is_refused_at_once(brief, effort, cause):
    with pytest.raises(BoardError, match=cause):
        design(race(30, [(3, 15, 1.0, True)]), brief, effort)


def test_steps_repeat_for_a_seed_without_the_clock(monkeypatch):
    monkeypatch.delattr(time, "monotonic")
    one, same, other = (final(race(50), Brief(25), 20, seed) for seed in (1, 1, 2))
    assert one == same != other


def test_progress_only_rises_and_designs_only_improve():
    shares = []
    with watching(shares.append):
        brief = Brief(math.pi * 6, most_jumps=2, any_layout=True)
        designs = list(design(race(30), brief, Effort(steps=110)))
    assert len(shares) > 110 and shares[0] >= 0 and shares[-1] == 1
    assert all(later > earlier - 1e-5 for earlier, later in pairwise(shares))
    misses = [abs(each.achieved - brief.target) for each in designs]
    assert misses == sorted(misses, reverse=True)


def test_it_can_be_cancelled():
    def cancel(share):
        if share > 0.01:
            raise Cancelled

    with watching(cancel), pytest.raises(Cancelled):
        final(race(100), Brief(30), 1000)


def test_text_stays_true():
    words = {87: "Steal a biscuit: down you go", 84: "A kind deed pays", 50: "Rest", 100: "Home"}
    board = replace(example("classic"), labels=words, specials=(Miss(30),))
    for seed in range(3):
        designed = final(board, Brief(25), 40, seed=seed).board
        assert {Jump(87, 24), Jump(28, 84)} <= set(designed.jumps) != set(board.jumps)
        assert designed.jump_from(50) is None
        assert (designed.labels, designed.specials) == (words, board.specials)


def test_the_classroom_example_is_a_design_for_ten_minutes():
    board = example("classroom")
    assert RaceAnalysis(board).minutes == pytest.approx(10, rel=0.01)
    assert (board.players, board.seconds_per_turn) == (4, 20)
    found = final(board, Brief(10, "minutes", 3, 3), 300, seed=12)
    assert found.met and kinds(found.board) == kinds(board)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("name", ["goose", "classic"])
def test_no_jump_is_tiny_or_lies_across_a_square_with_an_effect(name, seed):
    board = replace(example(name), specials=tuple(map(Again, range(5, 30, 4))), jumps=())
    found = final(board, Brief(0.8 * mean_turns(board)), 40, seed)
    layout, effects = layout_of(board), {special.square for special in board.specials}
    assert found.met and len(found.board.jumps) >= 3
    for jump in found.board.jumps:
        line = np.linspace(layout.centres[jump.source], layout.centres[jump.to], 60)
        assert abs(jump.to - jump.source) >= 3
        assert not effects & set(map(layout.square_at, line))
