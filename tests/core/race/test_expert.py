"""The expert, and the advice that it gives where nothing is solved."""

import math

import numpy as np
import pytest
from hypothesis import given

from core.engine.threads import Stop
from core.race.advice.chances import Adviser
from core.race.advice.moves import advise_squares, advise_throws
from core.race.analysis import RaceAnalysis
from core.race.simulation import learning
from core.race.simulation.playout import play_games, room_for_results
from core.race.simulation.simulate import Simulator, sample_table
from core.race.solve.best import puzzle
from tests.boards import board_of, fields_of
from tests.strategies import choices, seeded


def seated(fields, styles=None, starts=None):
    analysis = RaceAnalysis(board_of(fields), starts=starts, styles=styles)
    return analysis.seating, analysis.seating.game(analysis.placing)


@pytest.fixture
def unsolved(monkeypatch):
    """Only one pawn alone counts as quick to solve, and lessons are short."""
    is_quick = property(lambda it: it.players == it.board.pawns == 1 and it.fits)
    monkeypatch.setattr(puzzle.Puzzle, "is_quick", is_quick)
    monkeypatch.setattr(puzzle, "_recent", {})
    monkeypatch.setattr(puzzle.store, "save", lambda *_: None)
    monkeypatch.setattr(learning, "_learned", {})
    monkeypatch.setattr(learning, "ROLLS", 200_000)


def test_the_expert_learns_ur_and_always_alike(unsolved):
    seating, game = seated(fields_of("ur"), ["family", "expert"])
    assert sample_table(seating, game, 1000).win_by_seat[1] > 0.8
    learning._learned.clear()
    assert seated(fields_of("ur"), ["expert"])[0].evaluation.weights == seating.evaluation.weights


def test_the_expert_plays_any_board_and_the_same_plain_and_compiled(unsolved, monkeypatch):
    monkeypatch.setattr(learning, "ROLLS", 2_000)

    @seeded(30)
    @given(choices())
    def check(fields):
        seating, game = seated(fields, ["expert"])
        assert np.isfinite(seating.evaluation.weights).all()
        series, plain = seating.series(game, 7), room_for_results(np.arange(2), seating.players)
        series.most_answers = 200
        play_games(seating.track, seating.traps, seating.lookup, series, plain, 0, 2, Stop())
        if (plain.rounds < 200).all():
            assert np.array_equal(Simulator(seating, game, 7).play(0, 2, (0, 1))[:4], plain[:4])

    check()


@pytest.mark.parametrize("players", [1, 2])
def test_estimates_are_near_the_solved_game(unsolved, players):
    starts = [[2, 8, 0], [7, 10, 0]][:players]
    seating, game = seated(fields_of("ur", pawns=3, players=players), starts=starts)
    (estimated,) = advise_throws(Adviser(seating), game, 2, math.inf, 2000)
    (solved,) = advise_throws(Adviser(seating, seating.puzzle.solve()), game, 2)
    truth = {move.start: move.option.chances for move in solved.moves}
    assert len(truth) > 1
    for start, _, option in estimated.moves:
        assert (option.chances.method, truth[start].method) == ("estimated", "exact")
        assert option.chances.wins[0].mean == pytest.approx(truth[start].wins[0].mean, abs=0.04)
        if players == 1:
            assert option.chances.turns.mean == pytest.approx(truth[start].turns.mean, rel=0.08)


def test_the_best_dice_on_every_square():
    fields = {"format": 1, "game": "race", "squares": 12, "dice_to_choose": ["1d2", "1d6"]}
    dice = {each.square: each.dice for each in advise_squares(board_of(fields))}
    assert (len(dice), dice[0], dice[11]) == (12, 1, 0)


def test_the_rolls_on_which_to_take_a_short_cut():
    fields = {"format": 1, "game": "race", "squares": 30, "next": {"5": [6, 20]}}
    board = board_of(fields | {"jumps": [{"from": 21, "to": 6}]})
    turns_off = {each.square: each.turns_off for each in advise_squares(board)}
    assert turns_off[4] == {2: True, 3: False, 4: True, 5: True, 6: True}
    assert not turns_off[6]
