"""The corners of the limits: a right answer, or a plain word that there is none."""

import json
import math
from itertools import islice
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from core import BoardError, analyze
from core.cli import analyze as command
from core.cli import commands
from core.dice import Dice
from core.markov.sparse import Iterated
from core.monopoly.playing.watching import watch_game
from core.monopoly.simulation.landings import simulate as simulate_rolls
from core.monopoly.simulation.series import Terms
from core.progress import Cancelled, watching
from core.race.board import RaceRules
from core.race.simulation.simulate import simulate as simulate_games
from tests.boards import board_of, fields_of, large_board, race, walled
from tests.core.monopoly.naive import Player

COIN = Dice((-1, 1))


def output(board, *flags):
    return command.run(board, commands.parse(["analyze", "BOARD", *flags]))


@pytest.mark.parametrize("squares", [200, 10_000])
def test_a_random_walk_has_its_known_mean(squares):
    assert analyze(race(squares, dice=COIN)).turns.mean == pytest.approx(
        squares * (squares + 1), rel=1e-11
    )


def test_a_random_walk_keeps_its_beat_of_two_far_into_the_tail():
    spread, ending = np.eye(200)[0], [0.0]
    for _ in range(40_000):
        ending.append(spread[-1] / 2)
        spread = (np.append(spread[0], spread[:-1]) + np.append(spread[1:], 0)) / 2
    turns = analyze(race(200, dice=COIN)).turns
    assert turns.cdf(40_000) == pytest.approx(np.cumsum(ending), abs=1e-10)
    assert turns.mode == np.argmax(ending)


def test_dice_that_go_all_over_a_large_board():
    rng = Random(1)
    faces = np.array(rng.sample(range(-2500, 2500), 12))
    analysis = analyze(race(3100, [(5, 2000)], dice=Dice(tuple(faces.tolist()))))
    assert isinstance(analysis.chain.fundamental, Iterated)
    moves = np.zeros((3101, 3101))
    for square in range(3100):
        for target in np.maximum(square + faces, 0):
            moves[square, square if target > 3100 else 2000 if target == 5 else target] += 1 / 12
    matrix = np.eye(3100) - moves[:-1, :-1]
    visits = np.linalg.solve(matrix.T, np.eye(1, 3100)[0])
    landings = visits @ np.isin(5 - np.arange(3100), faces) / 12
    assert analysis.turns.mean == pytest.approx(visits.sum(), rel=1e-10)
    assert analysis.jumps[0].uses == pytest.approx(landings, rel=1e-9)


def test_ten_thousand_chained_quiz_jumps():
    jumps = [(square, square + 1, 0.999) for square in range(1, 10_000)]
    turns = analyze(race(10_000, jumps, dice=Dice((1,)), rules=RaceRules(chain=True))).turns
    # Each question that is failed costs one turn.
    assert turns.mean == pytest.approx(1 + 9_999 * 0.001, rel=1e-11)
    assert turns.sd == pytest.approx(math.sqrt(9_999 * 0.001 * 0.999), rel=1e-9)


def test_a_well_too_deep_for_floats_spoils_nothing_beyond_it():
    board = walled(3000, range(2, 2990, 6))
    turns = analyze(board, starts=[2995]).turns
    assert (turns.mean, turns.sd) == pytest.approx((6, math.sqrt(30)))
    assert turns.percentile(50) == 4
    figures = json.loads(output(board, "--json"))
    assert figures["turns"]["too_long"] and figures["turns"]["mean"] is None
    assert "endless" not in output(board)


def test_jumps_too_many_to_solve_for_are_marked_incomplete():
    board, wall = large_board(9000, 60), walled(10_000, range(9100, 9700, 100))
    effects = analyze(replace(wall, jumps=board.jumps + wall.jumps)).jumps
    assert all(effect.uses >= 0 for effect in effects)
    assert all(math.isnan(effect.turns_added) for effect in effects if effect.uses)
    assert not any(effect.backfires for effect in effects)


def test_a_difference_lost_in_rounding_is_not_reported():
    board = walled(200, range(2, 108, 6))
    board = replace(board, jumps=(*board.jumps, *race(200, [(150, 152)]).jumps))
    *chutes, ladder = json.loads(output(board, "--json"))["jumps"]
    assert (ladder["turns_added"], ladder["incomplete"]) == (None, True)
    assert all(chute["turns_added"] > 0 for chute in chutes)


def test_a_million_turns_on_a_large_board():
    assert analyze(large_board(1000, 60)).position(1_000_000) == {1000: 1}


def test_a_turn_too_long_to_follow_is_refused():
    board = race(30, dice=Dice((-1, 1), (1, 1e-20)), rules=RaceRules(again_on=(-1, 1)))
    with pytest.raises(BoardError, match="too long to follow"):
        analyze(board).position(3)


def test_a_thousand_doubles_to_jail():
    never = Player(fields_of("monopoly-us", rules={"doubles_to_jail": 0}))
    analysis = analyze(board_of(fields_of("monopoly-us", rules={"doubles_to_jail": 1000})))
    assert analysis.per_roll == pytest.approx(never.by_square(never.long_run()), rel=1e-11)


@pytest.mark.parametrize(("weight", "doubles"), [(1e-9, 10_000), (1e-300, 0)])
def test_dice_that_all_but_always_double_are_refused(weight, doubles):
    dice = {"faces": [20, 21], "weights": [1, weight], "count": 2}
    fields = fields_of("monopoly-us", dice=dice, rules={"doubles_to_jail": doubles})
    with pytest.raises(BoardError, match="double so often"):
        analyze(board_of(fields)).groups_at(5)


def test_a_played_turn_that_goes_on_and_on_is_cut_off():
    dice = {"faces": [20, 21], "weights": [1, 1e-9], "count": 2}
    board = board_of(fields_of("monopoly-us", dice=dice, rules={"doubles_to_jail": 0}))
    story = watch_game(board, Terms(("simple",)))
    assert (len(story.rolls), story.ending) == (500, "Nobody has won after 1 round")


def test_a_board_of_nothing_but_cards():
    squares = [{"name": "Go", "kind": "go"}, {"name": "Jail", "kind": "jail"}]
    squares += [{"name": "Luck", "kind": "card", "deck": "Luck"}] * 118
    cards = [{"effect": "back", "steps": 1}] * 99 + [{"effect": "jail_free"}]
    fields = {"format": 1, "game": "monopoly", "squares": squares, "decks": {"Luck": cards}}
    analysis = analyze(board_of(fields))
    (*_, sample) = simulate_rolls(analysis.board, 200_000, 1)
    assert np.all(np.abs(sample.per_roll.mean - analysis.per_roll) <= 5 * sample.per_roll.se + 3e-5)


@pytest.mark.parametrize(
    "work",
    [
        lambda: analyze(race(10_000, dice=COIN)).turns.percentile(50),
        lambda: analyze(race(10_000, dice=COIN)).position(1_000_000),
        lambda: analyze(large_board(10_000, 60)).jumps,
        lambda: list(islice(simulate_games(analyze(race(100, dice=COIN)), 10**6, 1), 50)),
    ],
    ids=["distribution", "position", "jumps", "simulation"],
)
def test_long_work_reports_a_share_and_can_be_cancelled(work):
    shares = []

    def watcher(done):
        if done and done not in shares:
            shares.append(done)
        if len(shares) > 20:
            raise Cancelled

    with pytest.raises(Cancelled), watching(watcher):
        work()
    assert all(0 < share <= 1 for share in shares)
