"""`simulate --games`, `duel`, `advise` and `analyze --after` on Monopoly boards."""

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


def test_where_a_token_is_after_a_turn(say):
    # From Water Works, Boardwalk takes a 5 and a 6, a card, or a double on the way.
    found = say("analyze monopoly-us --from 28 --after 1 --json")["position"]
    assert sum(found.values()) == pytest.approx(1) and "30" not in found
    assert 2 / 36 < found["39"] < 3 / 36
    given = say("analyze monopoly-us --from 28 --after 1 --among 37,39 --json")["position"]
    assert given["39"] == pytest.approx(found["39"] / (found["37"] + found["39"]))
    assert say("analyze monopoly-us --after 0").split()[-3:] == ["Go", "0", "100.0000%"]


CHANCES = """game games seed cap style undecided undecided_se
    win_by_seat win_by_seat_se win_by_seat_interval"""
RELEASED_KEYS = {
    "duel monopoly-us now.json --games 5": {"": CHANCES},
    "advise monopoly-us now.json --games 9 --bid 39": {
        "": CHANCES,
        "bid": "square most most_se rival all_cash",
        "build": "squares lifts cost win win_se clear others",
        "jail": "best clear pay pay_se stay stay_se",
        "risk": "short_next_turn keep mean",
    },
    "advise monopoly-us swap.json --games 1000 --style trader": {
        "trades": "with gives takes cash win win_se gain gain_se their_gain their_gain_se",
    },
    "simulate monopoly-us --games 50 --cap 40": {
        "": f"""{CHANCES} players unfinished minutes minutes_se minutes_finished minutes_percentiles
            trades_per_game trades_per_game_se auctions_per_game auctions_per_game_se""",
        "rounds": "mean mean_se sd min mode percentiles unfinished finished",
    },
    "simulate monopoly-us --rolls 50": {
        "": "game rolls seed",
        "squares": "index name per_roll per_roll_se",
        "groups": "name rent_per_roll rent_per_roll_se",
    },
}


@pytest.mark.parametrize("line", RELEASED_KEYS)
def test_the_keys_of_the_first_release_are_all_there(say, tmp_path, line):
    players = [
        {"cash": 900, "owns": {"16": 0, "18": 0, "24": 0}},
        {"cash": 900, "owns": {"21": 0, "23": 0, "19": 0}},
        {"cash": 300, "owns": {"26": 3, "27": 3, "29": 3}},
    ]
    (tmp_path / "swap.json").write_text(json.dumps({"players": players}))
    found = say(f"{line} --seed 1 --json")
    for part, keys in RELEASED_KEYS[line].items():
        fields = found[part] if part else found
        assert set(keys.split()) <= set(fields[0] if isinstance(fields, list) else fields)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("analyze monopoly-us --from 1", "needs --after"),
        ("analyze monopoly-us --from 1,2 --after 1", "takes one square"),
        ("analyze monopoly-us --from 40 --after 1", "from 0 to 39"),
        ("analyze monopoly-us --after -1", "number of turns"),
        ("analyze monopoly-us --after 2 --among 30", "cannot be on any"),
        ("advise classic", "has no choices"),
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
