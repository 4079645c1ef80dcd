"""Minutes at the table, single changes, and the fewest house rules for a time."""

from itertools import combinations

import numpy as np
import pytest
from msgspec.structs import replace

from core.cli.terminal import last
from core.errors import BoardError
from core.files.examples import example
from core.house_rules import as_printed, played_by
from core.race.advice.changes import changes, jump_options
from core.race.advice.house_rules import Needs, general_options
from core.race.advice.shorten import plan_for, shorten
from core.race.analysis import RaceAnalysis
from core.race.board import Draw, EventCard
from core.race.board.edits import with_rules
from core.race.minutes import rolls
from core.race.simulation.simulate import simulate
from core.shortening import Limit
from tests.boards import race

CLASSIC = example("classic")


@pytest.mark.parametrize(("players", "meet"), [(1, "share"), (3, "share"), (2, "bump")])
def test_the_exact_spread_of_rolls_agrees_with_the_mean_and_with_played_games(players, meet):
    table = RaceAnalysis(with_rules(CLASSIC, meet=meet), players)
    exact, played = rolls(table), table.sample.as_length(table.sample.rolls)
    assert exact.games is None
    assert exact.mean * table.minutes_per_roll == pytest.approx(table.minutes, rel=1e-8)
    assert exact.min == 6 * players + 1
    assert np.abs(exact.cdf(400) - played.cdf(400)).max() < 0.012
    assert exact.cdf(30 * players)[::players] == pytest.approx(table.rounds.cdf(30))


def test_extra_rolls_are_simulated():
    table = RaceAnalysis(with_rules(CLASSIC, again_on=(6,)))
    spread = rolls(table)
    assert spread.games
    assert abs(spread.mean - table.minutes / table.minutes_per_roll) < 4 * spread.mean_se


def test_changes_are_ranked_by_the_minutes_at_the_real_table():
    found = changes(RaceAnalysis(CLASSIC, 3))
    minutes = [change.time.minutes for change in found]
    assert minutes == sorted(minutes)
    solved = [change for change in found if not (change.time.games or change.never_ends)]
    assert len(solved) > 30
    for change in solved:
        assert change.time.minutes == pytest.approx(RaceAnalysis(change.board, 3).minutes)
    assert next(c for c in found if c.words == "Roll two dice").never_ends > 0  # stuck on 99
    assert {"Ignore the chute from 87 to 24", "Roll again on 6"} <= {c.words for c in found}


@pytest.mark.parametrize(
    ("board", "limit"),
    [
        (replace(CLASSIC, players=4), Limit(15, nearly_always=True)),
        (with_rules(example("classroom"), meet="bump"), Limit(6)),
        (example("colour-trail"), Limit(5)),
        (example("goose"), Limit(5, nearly_always=True)),
    ],
)
def test_every_answer_meets_the_limit_and_moves_no_jump(board, limit):
    advice = last(shorten(board, limit))
    assert advice.finished and advice.plans
    assert len({plan.board.jumps + plan.rules for plan in advice.plans}) == len(advice.plans)
    for plan in advice.plans:
        table = RaceAnalysis(played_by(board, plan.rules))
        length = rolls(table)
        taken = length.percentile(90) if limit.nearly_always else length.mean
        assert taken * table.minutes_per_roll <= limit.minutes
        assert set(plan.board.jumps) <= set(board.jumps)


@pytest.mark.parametrize("minutes", [8, 4, 2.6])
def test_no_smaller_set_would_do(minutes):
    board = example("classroom")
    options = [*general_options(board), *jump_options(RaceAnalysis(board), 99)]
    rules = [option.rule for option in options if option.topic != "meet"]
    fewest = min(len(plan.rules) for plan in last(shorten(board, Limit(minutes))).plans)
    for smaller in combinations(rules, fewest - 1):
        if not any(one.overlaps(other) for one, other in combinations(smaller, 2)):
            assert RaceAnalysis(played_by(board, smaller)).minutes > minutes


@pytest.mark.parametrize("minutes", [10, 7])
def test_what_is_in_the_box_comes_before_other_dice_and_spinners(minutes):
    needs = {option.words: option.needs for option in general_options(CLASSIC)}
    plans = last(shorten(CLASSIC, Limit(minutes, nearly_always=True))).plans
    needed = [max(needs.get(rule.words, Needs.NOTHING) for rule in plan.rules) for plan in plans]
    assert needed[0] == Needs.NOTHING and needed == sorted(needed)


def test_a_cure_comes_before_rules_that_leave_deadlocks():
    advice = last(shorten(example("goose"), Limit(4)))
    deadlocks = [plan.never_ends > 0 for plan in advice.plans]
    assert advice.printed.never_ends > 0.2
    assert not deadlocks[0] and deadlocks == sorted(deadlocks)


@pytest.mark.parametrize(("name", "minutes"), [("goose", 4), ("ur", 10)])
def test_no_answer_has_a_rule_to_spare(name, minutes):
    board, limit = example(name), Limit(minutes)
    for plan in last(shorten(board, limit)).plans:
        for fewer in combinations(plan.rules, len(plan.rules) - 1):
            without = plan_for(played_by(board, fewer), limit)
            assert not without.meets(limit) or without.never_ends > plan.never_ends


def test_advice_is_compared_with_the_box_whatever_rules_are_in_use():
    option = next(each for each in general_options(CLASSIC) if each.words == "Ignore every chute")
    board = replace(played_by(CLASSIC, [option.rule]), players=4)
    advice = last(shorten(board, Limit(12)))
    assert advice.printed.board == as_printed(board) == replace(CLASSIC, players=4)
    assert advice.printed.time.minutes == pytest.approx(RaceAnalysis(CLASSIC, 4).minutes)
    assert advice.in_use.time.minutes == pytest.approx(RaceAnalysis(board).minutes)
    assert advice.plan_with(board.house_rules).words == "Ignore every chute"


def test_a_limit_that_is_met_already_or_cannot_be():
    assert "already fits" in last(shorten(CLASSIC, Limit(60))).verdict
    advice = last(shorten(example("classroom"), Limit(0.5)))
    assert not advice.plans and advice.verdict.startswith("No house rules")
    assert 0.5 < advice.nearest.time.minutes < advice.printed.time.minutes
    with pytest.raises(BoardError, match="above 0"):
        Limit(float("nan"))


def test_a_card_back_to_the_start_is_one_that_says_to_go_back():
    kind = (EventCard(move=2), EventCard(to=15))
    board = race(20, specials=(Draw(5),), events=(*kind, EventCard(to=0), EventCard(miss=1)))
    (option,) = (option for option in general_options(board) if option.topic == "events")
    assert played_by(board, [option.rule]).events == kind


def test_ludo_is_offered_the_rules_that_families_use_and_no_other_dice():
    ludo = example("ludo")
    words = {option.words for option in general_options(ludo)}
    wanted = {"Play with 2 pawns each", "The first pawn home wins", "Allow 3 tries to enter"}
    assert wanted | {"Enter on any roll", "No bumping"} <= words
    assert not any(option.needs for option in general_options(ludo))


def test_a_plan_with_fewer_pawns_says_which_squares_now_win():
    german = replace(example("ludo-german"), players=2)
    fewer = next(each for each in general_options(german) if each.words.startswith("Play with 2"))
    assert "the last 2 squares" in plan_for(played_by(german, [fewer.rule]), Limit(9)).details


def test_twenty_minutes_of_ludo_hold_on_other_dice():
    advice = last(shorten(example("ludo"), Limit(20)))
    assert [plan.words for plan in advice.plans[:2]] == [
        "Play with 2 pawns each",
        "The first pawn home wins",
    ]
    for plan in advice.plans:
        sample = last(simulate(RaceAnalysis(plan.board), 1500, seed=5))
        assert sample.as_length(sample.rolls).mean * 6 / 60 < 20.3
