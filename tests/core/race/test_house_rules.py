"""Minutes at the table, single changes, and the fewest house rules for a time."""

from itertools import combinations

import numpy as np
import pytest
from msgspec.structs import replace

from core.cli.terminal import last
from core.errors import BoardError
from core.files.examples import example
from core.race.advice.changes import changes, jump_rules
from core.race.advice.house_rules import applied, general_rules
from core.race.advice.shorten import Limit, shorten
from core.race.analysis import RaceAnalysis
from core.race.board import Draw, EventCard
from core.race.board.edits import with_rules
from core.race.minutes import rolls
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
        table = RaceAnalysis(applied(board, plan.rules))
        length = rolls(table)
        taken = length.percentile(90) if limit.nearly_always else length.mean
        assert taken * table.minutes_per_roll <= limit.minutes
        assert set(plan.board.jumps) <= set(board.jumps)


@pytest.mark.parametrize("minutes", [8, 4, 2.6])
def test_no_smaller_set_would_do(minutes):
    board = example("classroom")
    rules = [*general_rules(board), *jump_rules(RaceAnalysis(board), 99)]
    rules = [rule for rule in rules if rule.topic != "meet"]
    fewest = len(last(shorten(board, Limit(minutes))).plans[0].rules)
    for smaller in combinations(rules, fewest - 1):
        assert RaceAnalysis(applied(board, smaller)).minutes > minutes


def test_a_limit_that_is_met_already_or_cannot_be():
    assert "already fits" in last(shorten(CLASSIC, Limit(60))).verdict
    advice = last(shorten(example("classroom"), Limit(0.5)))
    assert not advice.plans and advice.verdict.startswith("No house rules")
    assert 0.5 < advice.nearest.time.minutes < advice.now.time.minutes
    with pytest.raises(BoardError, match="above 0"):
        Limit(float("nan"))


def test_a_card_back_to_the_start_is_one_that_says_to_go_back():
    kind = (EventCard(move=2), EventCard(to=15))
    board = race(20, specials=(Draw(5),), events=(*kind, EventCard(to=0), EventCard(miss=1)))
    (rule,) = (rule for rule in general_rules(board) if rule.topic == "events")
    assert rule.edit(board).events == kind
