"""`simulate --games`, `duel --style` and `advise`."""

import csv
import json

import pytest

from core import BoardError
from core.cli import commands

POSITION = {
    "players": [
        {
            "name": "Ann",
            "cash": 700,
            "square": 10,
            "in_jail": True,
            "owns": {"16": 0, "18": 0, "19": 0},
        },
        {"cash": 300, "square": 12, "owns": {"21": 2, "23": 2, "24": 2}},
    ]
}


@pytest.fixture
def say(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "now.json").write_text(json.dumps(POSITION))

    def say(line):
        commands.run(commands.parse(line.split()))
        said = capsys.readouterr().out
        return json.loads(said, parse_constant=pytest.fail) if "--json" in line else said

    return say


def test_whole_games_and_their_log(say, tmp_path):
    found = say("simulate monopoly-uk --games 30 --players 3 --seed 1 --csv log.csv --json")
    with (tmp_path / "log.csv").open(encoding="utf-8-sig") as log:
        rows = list(csv.DictReader(log))
    assert (len(rows), found["unfinished"]) == (30, 0)
    for mean, column in (
        (found["rounds"]["mean"], "rounds"),
        (found["minutes"], "minutes"),
        (found["trades_per_game"], "trades"),
        (found["auctions_per_game"], "auctions"),
    ):
        assert mean == pytest.approx(sum(float(row[column]) for row in rows) / 30)
    assert found["win_by_seat"][2] == sum(row["winner"] == "3" for row in rows) / 30
    assert "50% end by" in say("simulate monopoly-uk --games 3")


def test_unfinished_games_leave_no_mean(say):
    found = say("simulate monopoly-us --games 5 --style simple --cap 3 --json")
    rounds = found["rounds"]
    assert (found["unfinished"], found["trades_per_game"]) == (5, 0)
    assert found["minutes"] is rounds["mean"] is rounds["percentiles"]["5"] is None
    assert "100.0% are unfinished" in say("simulate monopoly-us --games 1 --cap 3")


def test_advice(say):
    found = say(
        "advise monopoly-us now.json --games 24 --seed 1 --spend 300 --bid boardwalk --json"
    )
    duel = say("duel monopoly-us now.json --games 24 --seed 1 --json")
    assert duel.keys() <= found.keys() and duel["style"] == found["style"] == ["expert"]
    assert found["plan"]["win"] == found["win_by_seat"][0]
    assert found["build"]["cost"] == 100 * sum(found["build"]["squares"].values()) <= 300
    assert found["jail"].keys() >= {"best", "pay", "stay", "clear", "pay_se"}
    assert (found["bid"]["square"], 0 <= found["bid"]["most"] <= 700) == (39, True)
    assert (found["trades"], found["risk"]["short_next_turn"]) == ([], 0)
    told = say("advise monopoly-us now.json --games 24 --seed 1 --spend 300 --bid 39")
    steps = [f"{place}. {step}" for place, step in enumerate(found["plan"]["steps"], 1)]
    assert told.split("\n\n")[0].splitlines() == ["The plan for Ann", *steps]
    assert "Boardwalk" in told and "No trade" not in told


def test_rivals_can_have_a_style_of_their_own(say):
    found = say("duel monopoly-us now.json --games 5 --rivals family --json")
    assert found["style"] == ["expert", "family"]


def test_a_tie_is_logged_with_all_its_winners(say, tmp_path):
    squares = [{"name": "Go", "kind": "go"}, {"name": "Jail", "kind": "jail"}]
    board = {"format": 1, "game": "monopoly", "dice": "1d1", "squares": squares}
    (tmp_path / "tie.boardodds").write_text(json.dumps(board | {"rules": {"time_limit": 5}}))
    found = say("simulate tie.boardodds --games 3 --players 2 --csv log.csv --json")
    with (tmp_path / "log.csv").open(encoding="utf-8-sig") as log:
        assert [row["winner"] for row in csv.DictReader(log)] == ["1 and 2"] * 3
    assert found["win_by_seat"] == [0.5, 0.5]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("advise classic", "needs a Monopoly board"),
        ("advise monopoly-us", "POSITION"),
        ("advise monopoly-us now.json --bid 21", "Player 2 owns it"),
        ("advise monopoly-us now.json --bid Mayfair", "no square 'Mayfair'"),
        ("advise monopoly-us now.json --spend nan", "sum to spend"),
        ("duel monopoly-us now.json --style simple,trader,trader", "3 styles for 2 players"),
        ("simulate monopoly-us --games 5 --style shark", "not simple, family, trader or expert"),
        ("simulate monopoly-us --games 5 --players 1", "from 2 to 8"),
        ("simulate monopoly-us --rolls 5 --style trader", "whole games"),
        ("simulate classic --games 5 --cap 9", "whole Monopoly games"),
    ],
)
def test_bad_requests(say, line, reason):
    with pytest.raises(BoardError, match=reason):
        say(line)
