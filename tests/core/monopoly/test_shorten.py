"""House rules that fit a family's game of Monopoly to a time."""

import json
import math
from itertools import combinations

import numpy as np
import pytest
from msgspec.structs import replace

from core import BoardError, load
from core.cli import commands
from core.cli.terminal import last
from core.files.boardfile import save
from core.house_rules import as_printed, played_by, set_by_house_rule
from core.monopoly.advice.shorten import shorten, shortening_rules
from core.monopoly.board.parts import Holding, MonopolyRules, Position
from core.monopoly.simulation.series import Series, Terms
from core.monopoly.text.rulebook import rulebook
from core.shortening import Limit

US = load("monopoly-us")
GAMES = 300


def family(readiness="sometimes", seed=0):
    return Terms(("family",), readiness=readiness, seed=seed)


def advice_for(board, limit, readiness="sometimes"):
    return last(shorten(board, limit, family(readiness), GAMES))


def minutes_on_other_dice(board, readiness):
    return Series(board, family(readiness, seed=7)).tally(1000).minutes(board.seconds_per_turn)


@pytest.mark.parametrize("nearly_always", [False, True])
def test_every_answer_fits_on_other_dice_and_has_no_rule_to_spare(nearly_always):
    limit = Limit(120 if nearly_always else 90, nearly_always)
    advice = advice_for(US, limit, "readily")
    assert advice.finished and not advice.printed.meets(limit)
    keys = {each.key for plan in advice.plans for rule in plan.rules for each in rule.settings}
    assert {"rules.time_limit", "rules.dealt", "rules.ends_at_bankruptcy"} <= keys
    for plan in advice.plans:
        minutes = minutes_on_other_dice(plan.board, "readily")
        taken = np.quantile(minutes, 0.9) if nearly_always else minutes[minutes < math.inf].mean()
        assert taken <= 1.02 * limit.minutes
        assert as_printed(plan.board) == US
    for one, other in combinations(advice.plans, 2):
        assert len(one.rules) <= len(other.rules) and not set(one.rules) <= set(other.rules)


def test_the_answer_says_how_much_it_depends_on_trading():
    advice = advice_for(US, Limit(90))
    times = dict(advice.printed.by_trading)
    assert times["readily"] < times["sometimes"] < times["rarely"] < times["never"] == math.inf
    assert times["sometimes"] == advice.printed.time.minutes
    assert "never, it may stall" in advice.printed.dependence
    (timed,) = advice.plans
    assert timed.dependence == "Much the same however readily they trade"
    assert "finish the round" in timed.details and "Count cash" in timed.details
    assert not advice.nearest.board.rules.time_limit and not advice.nearest.meets(advice.limit)


def test_games_that_mostly_stall_never_fit_on_the_strength_of_those_that_end():
    advice = advice_for(US, Limit(240), "never")
    assert advice.printed.never_ends > 0.5 and not advice.printed.meets(advice.limit)
    assert "too often fails to end" in advice.as_printed
    assert advice.plans[0].board.rules.time_limit and advice.plans[0].never_ends == 0


@pytest.mark.parametrize(("seconds", "minutes"), [(30, 0.5), (3600, 90), (0.1, 0.2)])
def test_a_time_that_is_less_than_a_round_gets_the_nearest(seconds, minutes):
    advice = advice_for(replace(US, seconds_per_turn=seconds), Limit(minutes))
    assert not advice.plans and advice.nearest.time.minutes < advice.printed.time.minutes


def test_only_rules_that_mean_something_are_tried():
    def words(board):
        return " ".join(rule.words for rule in shortening_rules(board))

    assert "bankruptcy" not in words(replace(US, players=2))
    assert "second" not in words(replace(US, players=3)) and "second" in words(US)
    assert "pot" not in words(US)
    assert "No Free Parking pot" in words(replace(US, rules=MonopolyRules(parking_pot=True)))
    with pytest.raises(BoardError, match="two players"):
        advice_for(replace(US, players=1), Limit(90))


def test_a_rule_set_by_hand_is_the_one_that_is_offered_and_its_words_follow_it():
    dealing = next(rule for rule in shortening_rules(US) if rule.words.startswith("Deal 2"))
    board = set_by_house_rule(US, "rules.dealt", 2)
    assert board == played_by(US, [dealing])
    board = set_by_house_rule(board, "rules.dealt", 28)
    assert [rule.words for rule in board.house_rules] == ["Deal out all the deeds"]
    assert "as many as go round equally" in rulebook(board)["Before you start"]
    assert set_by_house_rule(board, "rules.dealt", 0) == US


def test_the_command_saves_house_rules_and_keeps_the_position(tmp_path, capsys):
    ours = replace(US, players=2, position=Position((Holding(5), Holding(900, owns={39: 0}))))
    save(ours, path := tmp_path / "ours.boardodds")
    flags = ["--minutes", "60", "--trading", "rarely", "--json", "-o"]
    commands.run(commands.parse(["shorten", str(path), *flags, str(path)]))
    said = json.loads(capsys.readouterr().out, parse_constant=pytest.fail)
    assert (said["style"], said["trading"], said["met"]) == ("family", "rarely", True)
    assert said["now"]["minutes"] == said["now"]["minutes_by_trading"]["rarely"] > 80
    saved = load(path)
    assert [rule.words for rule in saved.house_rules] == said["answers"][0]["rules"]
    assert as_printed(saved) == ours
    with pytest.raises(BoardError, match="--trading does not apply"):
        commands.run(commands.parse(["shorten", "classic", "--minutes", "9", "--trading", "never"]))
