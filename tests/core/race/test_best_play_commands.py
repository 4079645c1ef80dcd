"""What `analyze --solve` and `advise` say of a race. Their figures are among the references."""

import json

import pytest

from core.cli import advise, analyze, commands
from core.errors import BoardError
from tests.boards import board_of, fields_of

UR = fields_of("ur", pawns=2)
TWO_DICE = {"format": 1, "game": "race", "squares": 12, "dice_to_choose": ["1d2", "1d6"]}


def run(verb, fields, line):
    flags = commands.parse([verb, "BOARD", *line.split()])
    return {"advise": advise, "analyze": analyze}[verb].run(board_of(fields), flags)


def test_a_solved_game_in_words():
    assert "the first player wins 51.8573% and the second" in run("analyze", UR, "--solve")


def test_a_position_that_no_game_comes_to_is_solved_too():
    solved = json.loads(run("analyze", UR, "--solve --from 12+15,12+15 --json"))["solved"]
    assert 0.5 < solved["win_by_seat"][0] < 1
    assert sum(solved["win_by_seat"]) == pytest.approx(1)


def test_advice_in_words():
    lines = [line.split() for line in run("advise", UR, "--from 2+8,7+10").splitlines()]
    assert ["0", "none"] in lines
    at = lines.index(["2", "2", "to", "4", "51.31%"])
    assert lines[at + 1] == ["8", "to", "10", "50.13%", "1.18%"]


def test_advice_on_dice():
    advice = json.loads(run("advise", TWO_DICE, "--from 11 --json"))
    turns = [(each["dice"], each["turns"]) for each in advice["dice"]]
    assert turns == [("1d2", pytest.approx(2)), ("1d6", pytest.approx(1 + 5 / 6 * 2))]
    assert (advice["method"], len(advice["rolls"])) == ("exact", 8)


@pytest.mark.parametrize(
    ("verb", "fields", "line", "words"),
    [
        ("advise", UR, "--roll 5", "A roll here is 0, 1, 2, 3 or 4, not 5"),
        ("advise", fields_of("classic"), "", "has no choices"),
        ("analyze", fields_of("ludo"), "--solve", "would fit"),
        ("analyze", fields_of("ludo"), "--style best", "would fit"),
    ],
)
def test_what_is_refused(verb, fields, line, words):
    with pytest.raises(BoardError, match=words):
        run(verb, fields, line)
