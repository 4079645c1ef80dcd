"""Simulated games against the exact figures, and played games against the naive player."""

import math
from collections import deque

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import analyze, load
from core.dice import Dice
from core.markov.tabulated import Tabulated
from core.playing.referee import MAX_ROLLS
from core.race.board import Again, Miss
from core.race.playing.watching import play
from core.race.simulation.simulate import simulate
from tests.boards import board_of, fields_of, race, walled
from tests.core.race.naive_table import NaiveTable
from tests.strategies import races, seeded

GAMES = 4000


def sample_of(analysis, games=GAMES, seed=1, log=None):
    return deque(simulate(analysis, games, seed, log), 1)[0]


def check_shares(seen, exact, games):
    """Within five standard errors, and two games for chances too small to be normal."""
    exact = np.clip(exact, 0, 1)
    assert np.all(np.abs(seen - exact) <= 5 * np.sqrt(exact * (1 - exact) / games) + 2 / games)


def check_sample(analysis, games):
    sample = sample_of(analysis, games)
    assert sample.games == games
    for seen, exact in ((sample.turns, analysis.turns), (sample.rounds, analysis.rounds)):
        assert seen.finished + seen.unfinished == games
        check_shares(np.cumsum(seen.shares), exact.cdf(len(seen.counts) - 1), games)
        assert not seen.counts[: exact.min or None].any()
        if exact.certain:
            assert not seen.unfinished
            assert abs(seen.mean - exact.mean) <= 5 * exact.sd / math.sqrt(games) + 1e-9
    check_shares(sample.turns.finished / games, analysis.finish_probability, games)
    check_shares(sample.win_by_seat, analysis.win_by_seat, games)
    if analysis.rounds.certain:
        rolls = analysis.minutes / analysis.minutes_per_roll
        assert abs(sample.rolls.mean - rolls) <= 5 * sample.rolls.mean_se + 1e-6
    return sample


@pytest.mark.parametrize(
    "change",
    [
        {},
        {"dice": "2d6", "rules": {"finish": "bounce"}},
        {"dice": {"faces": [1, 5, -2], "weights": [3, 2.5, 1]}},
        {"rules": {"finish": "overshoot", "start": 1}},
        {"rules": {"finish": "bounce", "enter_on": [1, 6]}},
        *(
            {"rules": {"again_on": [5, 6], "third_in_a_row": x}}
            for x in ("play", "void", "restart")
        ),
        {"jumps": [{"from": 3, "to": 50, "chance": 0.4}, {"from": 50, "to": 90}]},
        {"jumps": [{"from": 3, "to": 50}, {"from": 50, "to": 90}], "rules": {"chain": True}},
        {
            "specials": [
                {"square": 2, "effect": "miss", "turns": 9},
                {"square": 3, "effect": "again"},
            ]
        },
    ],
    ids=str,
)
def test_each_rule_meets_the_exact_figures(change):
    analysis = analyze(board_of(fields_of("classic", **change)), players=3)
    sample = check_sample(analysis, 20_000)
    assert sample.turns.mean_se == pytest.approx(analysis.turns.sd / math.sqrt(20_000), rel=0.05)


@seeded(60)
@given(races())
def test_mixed_rules_meet_the_exact_figures(fields):
    analysis = analyze(board_of(fields))
    if analysis.chain.flow(analysis.chain.state_on(analysis.starts[0])).sum() < 200:
        check_sample(analysis, GAMES)


@pytest.mark.parametrize(("players", "rolls"), [(1, 20), (2, 39), (3, 58)])
def test_only_rolls_up_to_the_win_are_counted(players, rolls):
    specials = (Again(2), Again(3), Miss(7, 9))
    board = race(20, dice=Dice((1,)), specials=specials, players=players)
    assert np.flatnonzero(sample_of(analyze(board), 10).rolls.counts).tolist() == [rolls]


def test_games_cut_off_at_the_cap_are_counted():
    sample = sample_of(analyze(walled(200, range(2, 108, 6))), 3)
    assert (sample.turns.unfinished, sample.rounds.unfinished, sample.wins.sum()) == (3, 3, 0)
    assert sample.rounds.percentile(5) is None


def test_games_that_were_cut_off_leave_only_the_early_figures():
    length = Tabulated(np.array([0, 0.2, 0.3, 0.1]), [0.6], None, 1, games=10, unknown=0.4)
    assert math.isnan(length.mean) and math.isnan(length.sd) and length.mode is None
    assert (length.percentile(50), length.percentile(70)) == (2, None)


def test_a_seed_repeats():
    first, again, other = (sample_of(analyze(load("classic")), 500, seed) for seed in (1, 1, 2))
    assert first.turns.mean == again.turns.mean != other.turns.mean
    assert play(load("classic"), 1, [0, 0]) == play(load("classic"), 1, [0, 0])


def check_story(fields, seed):
    """Follows every way that the naive table could have given each roll as it is told."""
    table, players = NaiveTable(fields), fields["players"]
    player = table.player
    story = play(board_of(fields), seed, [player.start] * players)
    possible, squares = {(0, (player.first,) * players)}, list(story.start)
    for told in story.rolls:
        for move in told.moves:
            seat = told.seat if move.seat is None else move.seat
            assert move.start == squares[seat]
            assert move.kind != "walk" or move.start + move.steps == move.end
            squares[seat] = move.end
        assert tuple(squares) == told.squares
        jumps = tuple(move.start for move in told.moves if move.kind == "jump")
        possible = {
            (turn + (not after[told.seat].again), after)
            for turn, rests in possible
            if (told.round - 1, told.seat) == divmod(turn, players) and player.won not in rests
            for roll in rolls_told(player, rests[told.seat], told)
            for after in [table.meet(rests, told.seat, roll)]
            if (tuple(rest.square for rest in after), roll.jumps) == (told.squares, jumps)
        }
        assert possible, told
    if player.last in squares:
        assert story.ending.startswith(f"Player {squares.index(player.last) + 1} wins")
    elif len(story.rolls) < MAX_ROLLS:
        assert "Deadlock" in story.ending
        assert any(table.is_deadlock(turn % players, rests) for turn, rests in possible)


def rolls_told(player, rest, told):
    if player.is_idle(rest):
        return [] if told.faces or told.cards else player.steps(rest)
    if player.cards:
        return player.steps(rest) if told.cards else []
    throw = player.throw_of(told.faces)
    stands = told.faces and throw in player.standing_throws(rest.square)
    return player.roll(rest, throw) if stands else []


@seeded(120)
@given(races(), st.integers(0, 1000))
def test_each_step_of_a_played_game_is_legal(fields, seed):
    if analyze(board_of(fields)).rounds.mean < 100:
        check_story(fields, seed)


@pytest.mark.parametrize("rules", [{}, {"again_on": [2]}], ids=["turns", "one turn"])
def test_an_endless_game_is_cut_off(rules):
    dice = {"faces": [2], "count": 1}
    fields = {"format": 1, "game": "race", "squares": 5, "players": 2}
    check_story(fields | {"dice": dice, "rules": rules}, 1)
