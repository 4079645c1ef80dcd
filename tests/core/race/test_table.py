"""Tables of one to three players, on boards that mix every rule, against the naive table."""

import json
import math
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import BoardError, analyze, load
from core.cli import analyze as analyze_command
from core.cli import commands
from core.cli import simulate as simulate_command
from core.dice import Dice
from core.race.advice.changes import prompt_analysis
from core.race.advice.measure import mean_length, table_effects
from core.race.analysis import RaceAnalysis
from core.race.board import Again, Card, Hold, RaceRules
from core.race.board.edits import with_jumps, with_rules
from core.race.design import Brief, Effort, design
from core.race.minutes import nine_times_in_ten, on_average
from core.race.playing.watching import play
from tests.boards import board_of, fields_of, race, walled
from tests.core.race.naive_table import NaiveTable
from tests.core.race.test_simulate import check_shares, check_story, sample_of
from tests.strategies import races, seeded, tables

HORIZON = 60


def close(value):
    return pytest.approx(value, rel=1e-7, abs=1e-8)


def check_table(fields, starts):
    board, naive = board_of(fields), NaiveTable(fields).solve(starts, HORIZON)
    analysis = analyze(board, starts=starts)
    if naive.endless_turns:
        if board.tokens_meet and len(starts) > 1:
            with pytest.raises(BoardError, match="can never end") as error:
                analysis.rounds  # noqa: B018
            assert int(re.search(r"square (\d+)", str(error.value))[1]) in naive.endless_turns
        return
    assert analysis.method == "exact"
    assert analysis.rounds.certain == naive.certain == (analysis.never_ends == 0)
    if not naive.possible:
        assert (analysis.never_ends, analysis.ended, analysis.rounds.min) == (1, None, None)
        return
    assert analysis.win_by_seat == close(naive.wins)
    assert analysis.never_ends == close(1 - naive.wins.sum())
    assert analysis.rounds.cdf(HORIZON) == close(naive.done)
    assert analysis.rounds.min == np.argmax(naive.done > 1e-15)
    assert analysis.ended.mean == close(naive.mean_when_ended)
    assert analysis.ended.cdf(HORIZON) == close(naive.done / naive.wins.sum())
    assert analysis.rounds.mean == close(naive.mean_when_ended if naive.certain else math.inf)
    assert analysis.minutes == close(naive.rolls / 6 if naive.certain else math.inf)
    found, _ = analysis.races.chances([analysis.chain.state_on(square) for square in starts])
    assert found == pytest.approx(naive.wins, abs=1e-4)


@seeded(150)
@given(tables(most=9) | races(most=8), st.randoms(use_true_random=True))
def test_the_table_from_the_start_or_from_placed_pawns(fields, rng):
    start = fields["rules"]["start"]
    squares = rng.choice([[start], range(start, fields["squares"])])
    check_table(fields, rng.choices(squares, k=min(fields["players"], 3)))


def is_playable(analysis):
    try:
        return analysis.ended and analysis.ended.mean < 40
    except BoardError:
        return False


@seeded(70)
@given(tables(most=12))
def test_simulated_tables_meet_the_exact_figures(fields):
    analysis, games = analyze(board_of(fields)), 2000
    if not (is_playable(analysis) and analysis.turns.certain | analysis.board.tokens_meet):
        return
    sample = sample_of(analysis, games)
    check_shares(sample.win_by_seat, analysis.win_by_seat, games)
    exact = analysis.rounds.cdf(len(sample.rounds.counts) - 1)
    check_shares(np.cumsum(sample.rounds.shares), exact, games)
    check_shares(sample.turns.finished / games, analysis.finish_probability, games)
    if analysis.rounds.certain:
        assert abs(sample.rolls.mean - 6 * analysis.minutes) <= 5 * sample.rolls.mean_se + 1e-6


@seeded(150)
@given(tables(most=12), st.integers(0, 1000))
def test_each_step_of_a_played_table_is_legal(fields, seed):
    if is_playable(analyze(board_of(fields))):
        check_story(fields, seed)


def test_a_throw_that_seldom_fits_is_still_found():
    fields = fields_of("classic", dice="3d6", rules={"finish": "reroll"})
    story = play(board_of(fields), 1, [97])
    assert (story.rolls[0].faces, story.ending) == ((1, 1, 1), "Player 1 wins in round 1")


@pytest.mark.parametrize(
    "board",
    [
        race(7, [(6, 2, 0.5)], dice=Dice((1, 2, 8), (5, 1, 5), 2), specials=(Hold(5),)),
        walled(40, range(2, 32, 6)),
    ],
    ids=["deadlocks", "very long"],
)
def test_the_chances_are_exact_where_play_does_not_drain_away(board):
    table = analyze(with_rules(board, meet="swap", finish="reroll"))
    wins, games = table.races.chances([0, 0])
    assert games is None and wins == pytest.approx(table.win_by_seat, abs=1e-5)


def test_a_table_that_nobody_can_win_has_no_minutes():
    table = analyze(race(5, dice=Dice((2,)), rules=RaceRules(meet="bump")))
    assert table.minutes == on_average(table).minutes == math.inf
    assert nine_times_in_ten(table).minutes == math.inf


def test_a_played_goose_can_end_in_deadlock():
    stories = (play(load("goose"), seed, [0, 0]) for seed in range(50))
    story = next(story for story in stories if "wins" not in story.ending)
    assert "Deadlock" in story.ending and sorted(story.rolls[-1].squares) == [31, 52]


def test_a_turn_that_only_a_block_makes_endless_is_an_error():
    board = board_of(
        {"format": 1, "game": "race", "squares": 4, "dice": {"faces": [1]}}
        | {"rules": {"meet": "block", "again_on": [1]}}
        | {"specials": [{"square": 2, "effect": "miss"}]}
    )
    assert analyze(board, players=1).rounds.mean == 3
    for figures in (lambda table: table.rounds, sample_of):
        with pytest.raises(BoardError, match=r"square 0\) can never end"):
            figures(analyze(board))


@pytest.mark.parametrize("meet", ["bump", "swap", "block"])
def test_an_endless_turn_is_no_error_if_someone_must_win_first(meet):
    rules = RaceRules(meet=meet)
    board = race(9, [(3, 2)], dice=Dice((1,)), specials=(Again(2),), rules=rules)
    table = analyze(board, starts=[0, 8])
    assert table.win_by_seat == sample_of(table, 10).win_by_seat.tolist() == [0, 1]
    assert table.races.chances([0, table.chain.state_on(8)]) == ([0, 1], None)
    for starts in ([0, 6], [0, 1, 3, 4, 5, 6, 7, 7]):  # solved, and too large to solve
        with pytest.raises(BoardError, match="square 1 can never end"):
            analyze(board, starts=starts).rounds  # noqa: B018


def run(command, board, *words):
    return command.run(board, commands.parse([command.__name__.split(".")[-1], "BOARD", *words]))


def test_a_table_too_large_is_simulated_and_says_so():
    board = with_rules(load("classic"), meet="bump")
    found = json.loads(run(analyze_command, board, "--players", "4", "--json"))
    assert (found["method"], found["never_ends"]) == ("simulated", 0)
    assert 0 < found["rounds"]["mean_se"] < 0.05 and 0 < found["minutes_se"] < 0.05
    assert all(0 < error < 0.002 for error in found["win_by_seat_se"])
    other = sample_of(analyze(board, players=4), 5000, seed=7).rounds
    assert abs(found["rounds"]["mean"] - other.mean) < 4 * other.mean_se


def test_a_stand_in_is_simulated_only_where_the_exact_answer_is_slow():
    two, three = (RaceAnalysis(load("goose"), players) for players in (2, 3))
    assert not two.is_slow and two.stand_in.method == "exact"
    assert three.is_slow and three.stand_in.method == "simulated"
    quick = three.stand_in.rounds
    assert abs(quick.mean - 19.912907638) < 4 * quick.mean_se
    assert quick.mean == RaceAnalysis(load("goose"), 3, quick=True).rounds.mean


@pytest.mark.parametrize("rough", [False, True])
def test_a_simulated_table_has_one_figure_for_its_minutes(rough):
    table = prompt_analysis(with_rules(load("classic"), meet="bump"), 3, rough)
    time = on_average(table)
    assert (time.minutes, time.error) == (table.minutes, table.minutes_se)
    assert time.games == table.rounds.games == table.sample.games
    assert time.minutes == close(table.sample.rolls.mean / 6)


def test_jumps_are_judged_at_the_table_where_one_token_may_never_finish():
    goose = analyze(load("goose"))
    assert mean_length(analyze(load("classic"))).unit == "turns"
    assert mean_length(goose).deadlock == goose.never_ends
    for effect in table_effects(goose):
        without = analyze(with_jumps(goose.board, [effect.jump]))
        assert effect.rounds_added == close(goose.ended.mean - without.ended.mean)
        assert effect.deadlock_added == close(goose.never_ends - without.never_ends)
    text = run(analyze_command, goose.board)
    assert "Nobody wins 22.64% of 2-player games" in text and "deadlocks added" in text


@pytest.mark.parametrize(
    ("board", "brief"),
    [
        (load("goose"), Brief(16)),
        (load("colour-trail"), Brief(7, "minutes")),
        (race(30, rules=RaceRules(meet="bump"), players=3), Brief(12, "rounds")),
        (race(50, rules=RaceRules(again_on=(5, 6)), players=1), Brief(4, "minutes")),
    ],
    ids=["wells", "cards", "bumping", "extra rolls"],
)
def test_a_design_meets_its_target_at_the_real_table(board, brief):
    *_, best = design(board, brief, Effort(seed=1, steps=60))
    table = analyze(best.board)
    assert best.achieved == close(table.minutes if brief.unit == "minutes" else table.ended.mean)
    assert best.met and best.deadlock == table.never_ends


def test_a_cycled_deck_deals_every_card_once():
    deck = (Card(move=0, count=3), Card(move=2))
    words = ["--games", "4000", "--seed", "1", "--json", "--cards"]
    board = race(2, cards=deck, players=2)
    real, fresh = (
        json.loads(run(simulate_command, board, *words, how)) for how in ("cycled", "independent")
    )
    assert real["turns"]["percentiles"]["99"] == 4 < fresh["turns"]["percentiles"]["99"]
    assert real["rounds"]["percentiles"]["99"] == 2
    assert real["minutes"] == pytest.approx(2.5 / 6, abs=4 * real["minutes_se"])


def test_berry_basket_has_its_published_mean():
    assert round(analyze(load("berry-basket")).turns.mean, 1) == 15.8


@pytest.mark.parametrize(
    ("example", "change", "named"),
    [
        ("colour-trail", {"dice": "1d6"}, ["cards", "dice"]),
        ("colour-trail", {"dice": "2d6"}, ["cards", "dice"]),
        ("colour-trail", {"rules": {"finish": "bounce"}}, ["cards", "bounce"]),
        ("colour-trail", {"rules": {"finish": "reroll"}}, ["cards", "reroll"]),
        ("colour-trail", {"rules": {"again_on": [6]}}, ["cards", "again_on"]),
        ("colour-trail", {"rules": {"enter_on": [6]}}, ["cards", "enter_on"]),
        ("colour-trail", {"rules": {"openings": [{"faces": [6], "to": 9}]}}, ["cards", "openings"]),
        ("colour-trail", {"specials": [{"square": 3, "effect": "repeat"}]}, ["cards", "repeat"]),
        ("colour-trail", {"colours": ["red"]}, ["cards", "colours", "violet"]),
        ("colour-trail", {"colours": ["reed"]}, ["reed"]),
        ("colour-trail", {"specials": [{"square": 3, "effect": "hold", "until": [6]}]}, ["until"]),
        ("colour-trail", {"cards": [{"move": 1, "count": 300}] * 2}, ["500"]),
        ("colour-trail", {"cards": [{"move": 1, "to": 3}]}, ["move", "to"]),
        ("colour-trail", {"cards": [{"to": 135}]}, ["135"]),
        ("goose", {"specials": [{"square": 3, "effect": "draw"}]}, ["draw", "events"]),
        ("goose", {"dice": "1d6"}, ["openings", "dice"]),
        ("goose", {"events": [{"miss": 1, "again": True}]}, ["miss", "again"]),
        ("goose", {"weather": 1}, ["weather", "newer release"]),
    ],
    ids=str,
)
def test_a_senseless_mix_names_its_rules(example, change, named):
    with pytest.raises(BoardError) as error:
        board_of(fields_of(example, **change))
    assert all(word in str(error.value) for word in named)


def test_paint_does_not_change_the_game():
    plain = race(9, specials=(Hold(3), Again(4)))
    assert plain.plays_like(race(9, specials=plain.specials, colours=("red",), shape="spiral"))
    cards = (Card(colour="red"),)
    assert not race(9, cards=cards, colours=("red",)).plays_like(
        race(9, cards=cards, colours=("red", None))
    )
