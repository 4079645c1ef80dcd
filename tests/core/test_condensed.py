"""The distribution on large boards, against plain steps of one turn."""

import numpy as np
import pytest
from msgspec.structs import replace

from core import analyze
from core.dice import Dice
from core.markov.condensed import condensed
from core.race.board import RaceRules
from tests.boards import large_board, race

PLAIN = large_board(1000, 60, seed=2)
TRAP = race(1000, [(500 + step, 499) for step in range(6)]).jumps
BOARDS = {
    **{f"seed {seed}": large_board(1000, 60, seed) for seed in (3, 4, 5)},
    "long": large_board(3000, 60),
    "extra rolls": replace(PLAIN, rules=RaceRules(again_on=(6,), third_in_a_row="void")),
    "quizzes": replace(PLAIN, jumps=tuple(replace(jump, chance=0.5) for jump in PLAIN.jumps)),
    "a trap": replace(
        PLAIN, jumps=(*(jump for jump in PLAIN.jumps if not 490 < jump.source < 510), *TRAP)
    ),
    "a beat of two": race(400, dice=Dice((-1, 1), (2, 3))),
    "a faint beat": race(400, dice=Dice((-1, 1, 2), (2000, 3000, 1))),
}


def stepped(analysis, count):
    """The chance of finishing on each of the first turns, and the spread after them."""
    start = analysis.chain.state_on(analysis.starts[0])
    turns = analysis.chain.turns_from(start)
    spread, ending = turns.on(start), np.zeros(count + 1)
    for turn in range(1, count + 1):
        spread = turns.step(spread)
        ending[turn], spread[turns.goal] = spread[turns.goal], 0
    return ending, spread


@pytest.mark.parametrize("name", BOARDS)
def test_every_turn_is_as_stepped_and_the_rarest_early_ones_keep_their_digits(name):
    analysis = analyze(BOARDS[name])
    expected, _ = stepped(analysis, 5000)
    ending = analysis.turns.at(np.arange(5001.0)).ending
    assert ending.min() >= 0
    assert np.abs(ending - expected).sum() < 2e-10
    assert np.abs(ending.cumsum() - expected.cumsum()).max() < 1e-10
    early = expected.cumsum() < 1e-13
    assert ending[early] == pytest.approx(expected[early], rel=1e-12, abs=1e-190)


@pytest.mark.parametrize("name", ["seed 3", "extra rolls", "quizzes", "a trap"])
def test_a_stand_in_is_given_only_within_its_tolerance(name):
    analysis = analyze(BOARDS[name])
    chain, turns = analysis.chain, analysis.chain.turns_from(analysis.chain.state_on(0))
    ahead = np.array([chain.finish * chain.playing, chain.to_go])[:, turns.states]
    given = []
    for after in (1, 16, 64, 256):
        block = condensed(turns, chain.fundamental, stepped(analysis, after)[1], ahead, 1e-11)
        given.append(block is not None)
        if block:
            expected, _ = stepped(analysis, after + len(block.ending))
            assert np.abs(block.ending - expected[after + 1 :]).sum() < 1e-11
    assert not given[0] and given[-1]
