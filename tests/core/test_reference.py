"""Published figures, through the code behind each command's `--json`."""

import json

import pytest

from core import analyze as analyze_board
from core.cli import advise, analyze, commands, simulate
from tests.boards import ROOT, board_of, fields_of

COMMANDS = {"advise": advise, "analyze": analyze, "simulate": simulate}
CASES = [
    json.loads(line)
    for path in sorted((ROOT / "tests/data/reference").glob("*.jsonl"))
    for line in path.read_text("utf-8").splitlines()
]


def follow(value, path):
    for step in path.split("."):
        if step.startswith("="):
            (value,) = (x for x in value if str(x.get("name", x.get("from"))) == step[1:])
        else:
            value = value[int(step) if isinstance(value, list) else step]
    return value


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_reference_figures(case):
    fields = case["board"]
    if isinstance(fields, str):
        fields = fields_of(fields, **case.get("change", {}))
    verb = case.get("verb", "analyze")
    flags = commands.parse([verb, "BOARD", "--json", *case.get("args", [])])
    output = json.loads(COMMANDS[verb].run(board_of(fields), flags))
    for path, (value, tolerance) in case["expect"].items():
        exactly = value is None or not tolerance
        expected = value if exactly else pytest.approx(value, rel=0, abs=tolerance)
        assert follow(output, path) == expected, path


def test_project_euler_84():
    board = board_of(fields_of("monopoly-us", dice="2d4", rules={"jail": "pay"}))
    busiest = sorted(analyze_board(board).squares, key=lambda square: -square.per_roll)
    assert [square.index for square in busiest[:3]] == [10, 15, 24]
