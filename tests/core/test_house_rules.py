"""House rules stay apart from the board as printed: in memory, through edits, and in the file."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from core import BoardError, analyze, load
from core.dice import Dice
from core.files.boardfile import dumps, loads
from core.house_rules import (
    as_printed,
    house_rule,
    played_by,
    reconciled,
    with_house_rule,
    without_house_rule,
)
from core.race.advice.house_rules import general_options, ignoring
from core.race.board import Jump
from core.race.board.edits import with_jumps, with_rules
from tests.boards import board_of
from tests.strategies import seeded, tables

CLASSIC = load("classic")
RULES = {
    option.words: option.rule
    for option in (*general_options(CLASSIC), *(ignoring(CLASSIC, j) for j in CLASSIC.jumps))
}
ONE_CHUTE, EVERY_CHUTE = "Ignore the chute from 87 to 24", "Ignore every chute"


def playing(*words):
    return played_by(CLASSIC, [RULES[each] for each in words])


def words_of(board):
    return [rule.words for rule in board.house_rules]


def file_with(*house_rules):
    return json.dumps(json.loads(dumps(CLASSIC)) | {"house_rules": house_rules})


@seeded(60)
@given(tables(most=12), st.randoms(use_true_random=False))
def test_any_rules_are_saved_and_come_off_in_any_order(fields, rng):
    board = printed = board_of(fields)
    options = [*general_options(printed), *(ignoring(printed, jump) for jump in printed.jumps)]
    for option in rng.sample(options, min(len(options), 4)):
        try:
            board = with_house_rule(board, option.rule)
        except BoardError:
            continue
    saved = json.loads(dumps(board))
    assert loads(dumps(board)) == board
    saved.pop("house_rules", None)
    assert saved == json.loads(dumps(printed))
    for rule in rng.sample(board.house_rules, len(board.house_rules)):
        board = without_house_rule(board, rule)
    assert board == printed


def test_a_file_is_analysed_with_its_house_rules():
    board = loads(
        file_with(
            {"words": "Two dice", "set": {"dice": "2d6", "rules.finish": "overshoot"}},
            {"words": "No long chute", "without": {"jumps": [{"from": 87, "to": 24}]}},
        )
    )
    plain = with_jumps(with_rules(CLASSIC, finish="overshoot"), [Jump(87, 24)])
    assert analyze(board).minutes == pytest.approx(
        analyze(replace(plain, dice=Dice.parse("2d6"))).minutes
    )
    assert as_printed(board) == CLASSIC


def test_monopoly_has_them_too():
    printed = load("monopoly-us")
    board = played_by(printed, [house_rule(printed, "Deal two deeds each", {"rules.dealt": 2})])
    assert board.rules.dealt == 2 and loads(dumps(board)) == board
    assert as_printed(board) == printed
    three = reconciled(board, replace(board, rules=replace(board.rules, dealt=3)))
    assert words_of(three) == ["Deal 3 deeds to each player"]


@pytest.mark.parametrize(
    ("rules", "named"),
    [
        ([{"words": "x", "set": {"squares": 50}}], 'cannot change "squares"'),
        ([{"words": "x", "set": {"rules.finish": "soon"}}], "'soon' in rules.finish"),
        ([{"words": "x", "set": {"pawns": 99}}], "pawns must be"),
        ([{"words": "x", "without": {"jumps": [{"from": 2, "to": 3}]}}], 'not in "jumps"'),
        ([{"words": "x", "without": {"jumps": [{"from": 2}]}}], r'"to" in jumps\[0\]'),
        ([{"words": "x", "without": {"dice": []}}], "no list of pieces"),
        ([{"words": "x", "sett": {}}], r'Unknown key "sett" in house_rules\[0\]'),
        ([{"words": " "}], 'needs "words"'),
        ([{"words": w, "set": {"dice": "2d6"}} for w in "ab"], '"a" and "b" change the same'),
        ([{"words": "x"}] * 101, "number of house rules"),
    ],
)
def test_a_bad_house_rule_is_named(rules, named):
    with pytest.raises(BoardError, match=named):
        loads(file_with(*rules))


def test_a_rule_takes_the_place_of_one_about_the_same_thing():
    board = with_house_rule(playing(ONE_CHUTE, "Roll two dice"), RULES[EVERY_CHUTE])
    board = with_house_rule(board, RULES["Roll three dice"])
    assert words_of(board) == [EVERY_CHUTE, "Roll three dice"]
    assert as_printed(board) == CLASSIC


def test_other_edits_change_the_printed_board():
    before, old, new = playing(EVERY_CHUTE), CLASSIC.jump_from(4), Jump(5, 15)
    board = reconciled(before, with_jumps(before, [old, CLASSIC.jump_from(1)], [new]))
    assert words_of(board) == [EVERY_CHUTE] and loads(dumps(board)) == board
    assert set(as_printed(board).jumps) == {*CLASSIC.jumps, new} - {old, CLASSIC.jump_from(1)}


def test_to_change_what_a_rule_set_is_to_change_that_rule():
    before = playing("Let passing the end win")
    bouncing = reconciled(before, with_rules(before, finish="bounce"))
    assert (words_of(bouncing), as_printed(bouncing)) == (["Bounce back from the end"], CLASSIC)
    assert reconciled(before, with_rules(before, finish="exact")) == CLASSIC


@pytest.mark.parametrize(("rule", "jump"), [(EVERY_CHUTE, Jump(30, 3)), (ONE_CHUTE, Jump(87, 90))])
def test_an_edit_that_would_make_a_rule_false_is_refused(rule, jump):
    before = playing(rule)
    with pytest.raises(BoardError, match="Take off the house rule"):
        reconciled(before, with_jumps(before, new=[jump]))
