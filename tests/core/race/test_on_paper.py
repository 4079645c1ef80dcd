"""Corners of the order of a roll, small enough to work out without the naive player."""

import pytest

from core import analyze
from tests.boards import board_of

NEVER = float("inf")
RED_THEN_BLUE = {"colours": ["red", "blue", "blue", "blue"], "cards": [{"colour": "red"}]}


def die(*faces, **rules):
    return {"dice": {"faces": list(faces)}, "rules": rules}


def on(square, effect, **more):
    return {"specials": [{"square": square, "effect": effect, **more}]}


def jump(source, to):
    return {"jumps": [{"from": source, "to": to}]}


# The squares, the rest of the file and where the tokens start; then the mean rounds and rolls.
CASES = {
    "a bounce reverses a repeat": (
        (10, die(4, finish="bounce") | on(8, "repeat"), [0]),
        (NEVER, NEVER),
    ),
    "the end of a jump never repeats": ((10, die(2) | jump(2, 4) | on(4, "repeat"), [0]), (4, 4)),
    "an entry repeats by its total": ((7, die(3, enter_on=[3]) | on(1, "repeat"), [0]), (2, 2)),
    "an opening goes before an entry": (
        (7, die(3, enter_on=[3], openings=[{"faces": [3], "to": 4}]) | on(4, "repeat"), [0]),
        (1, 1),
    ),
    "an event sets off no jump": (
        (4, die(1) | jump(3, 0) | on(1, "draw") | {"events": [{"move": 2}]}, [0]),
        (2, 2),
    ),
    "missed turns and events take no time": (
        (3, die(1) | on(1, "draw") | {"events": [{"miss": 2}]}, [0]),
        (5, 3),
    ),
    "a rethrow counts for nothing": ((3, die(1, 2, finish="reroll"), [0]), (2.25, 2.25)),
    "the roll that frees is played": (
        (3, die(1, 2, enter_on=[1, 2]) | on(1, "hold", until=[2]), [0]),
        (3, 3),
    ),
    "too few of a colour is refused": ((4, RED_THEN_BLUE, [0]), (NEVER, NEVER)),
    "too few of a colour overshoots": (
        (4, RED_THEN_BLUE | {"rules": {"finish": "overshoot"}}, [0]),
        (2, 2),
    ),
    "a well frees whoever was in it": ((3, die(1) | on(1, "hold"), [0, 0]), (3, 4)),
    "a blocked roll takes time": ((3, die(1, meet="block"), [0, 0]), (3, 5)),
    "bumping for ever": ((3, die(1, meet="bump"), [0, 0]), (NEVER, NEVER)),
    "swapping for ever": ((4, die(1, meet="swap"), [1, 2]), (NEVER, NEVER)),
}


@pytest.mark.parametrize(("game", "expected"), CASES.values(), ids=CASES)
def test_on_paper(game, expected):
    squares, fields, starts = game
    board = board_of({"format": 1, "game": "race", "squares": squares} | fields)
    table = analyze(board, starts=starts)
    assert (table.rounds.mean, table.minutes / table.minutes_per_roll) == pytest.approx(expected)
