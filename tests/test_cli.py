"""The command line, run as people and scripts run it."""

import csv
import json
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

import pytest

from tests.boards import ROOT, fields_of

LENGTH = {"mean", "sd", "min", "mode", "percentiles"}
POSITION = {
    "players": [
        {"cash": 1200, "square": 0, "owns": {"11": 3, "13": 3, "14": 3}},
        {"cash": 300, "square": 10, "owns": {"5": 0}, "mortgaged": [5], "in_jail": True},
    ]
}


@pytest.fixture
def run(tmp_path):
    def run(line, python=()):
        command = [sys.executable, "-W", "error", *python, str(ROOT / "main.py"), *line.split()]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)

    return run


@pytest.fixture
def figures(run):
    def figures(line):
        done = run(f"{line} --json")
        assert (done.returncode, done.stderr) == (0, "")
        return json.loads(done.stdout, parse_constant=pytest.fail)

    return figures


@pytest.fixture
def held(tmp_path):
    board = fields_of("monopoly-us", position=POSITION)
    (tmp_path / "held.boardodds").write_text(json.dumps(board))


def rows_of(path):
    with path.open(newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def test_analyze_a_race(figures):
    race = figures("analyze snakes --from 10,20,30 --after 10 --among 58,59")
    assert (race["game"], race["squares"], race["players"]) == ("race", 100, 3)
    assert (race["finish_probability"], race["trap_squares"]) == (1, [])
    for length in (race["turns"], race["rounds"]):
        assert length.keys() == LENGTH
        assert list(length["percentiles"]) == ["5", "10", "25", "50", "75", "90", "95", "99"]
    assert sum(race["win_by_seat"]) == pytest.approx(1)
    assert race["jumps"][0].keys() == {"from", "to", "uses", "turns_added"}
    assert list(race["position"]) == ["58", "59"]


def test_what_does_not_exist_is_null(run, figures, tmp_path):
    (tmp_path / "stuck.boardodds").write_text(json.dumps(fields_of("classic-47", dice="d1")))
    race = figures("analyze stuck.boardodds")
    assert race["turns"]["mean"] is race["rounds"]["sd"] is race["jumps"][0]["uses"] is None
    assert "may never end" in run("analyze stuck.boardodds").stdout
    sample = figures("simulate stuck.boardodds --games 10")
    assert (sample["unfinished"], sample["turns"]["mean"]) == (10, None)


def test_analyze_monopoly(figures):
    ring = figures("analyze monopoly-us --jail pay --level 3")
    assert (ring["game"], round(ring["rolls_per_turn"], 6)) == ("monopoly", 1.186624)
    assert round(ring["in_jail"], 4) == 0.0395
    assert ring["squares"][0].keys() == {
        "index",
        "name",
        "per_roll",
        "end_of_turn",
        "rent_per_roll",
    }
    assert ring["groups"][0].keys() == {"name", "rent_per_roll", "cost", "payback_rolls"}
    assert (ring["groups"][0]["name"], ring["groups"][0]["cost"]) == ("Green", 2720)


def test_the_log_of_games_matches_the_figures(figures, tmp_path):
    sample = figures("simulate classic --games 3000 --players 3 --seed 5 --csv log.csv")
    rows = rows_of(tmp_path / "log.csv")
    assert [int(row["game"]) for row in rows] == list(range(1, 3001))
    for row in rows:
        turns = [int(row[f"turns_seat_{seat}"]) for seat in (1, 2, 3)]
        assert (int(row["rounds"]), int(row["winner"])) == (min(turns), turns.index(min(turns)) + 1)
    for key, column in (("turns", "turns_seat_1"), ("rounds", "rounds")):
        assert sample[key].keys() >= LENGTH | {"mean_se"}
        assert sample[key]["mean"] == pytest.approx(sum(int(row[column]) for row in rows) / 3000)
    wins = Counter(row["winner"] for row in rows)
    assert sample["win_by_seat"] == [wins[seat] / 3000 for seat in "123"]
    assert (len(sample["win_by_seat_se"]), sample["unfinished"]) == (3, 0)


@pytest.mark.parametrize("cards", ["independent", "cycled"])
def test_the_log_of_rolls_matches_the_figures(figures, tmp_path, cards):
    line = f"simulate monopoly-uk --rolls 9000 --seed 5 --cards {cards}"
    sample, rows = figures(f"{line} --csv log.csv"), rows_of(tmp_path / "log.csv")
    assert sample == figures(line)
    assert list(rows[0]) == ["roll", "PropNum", "PropName", "PropGroup", "Rent"]
    rests = {int(row["roll"]): row for row in rows}
    assert list(rests) == list(range(1, 9001))
    landings = Counter(int(row["PropNum"]) for row in rests.values())
    for square in sample["squares"]:
        assert square["per_roll"] == landings[square["index"]] / 9000
        assert square["per_roll_se"] >= 0
    for group in sample["groups"]:
        paid = sum(float(row["Rent"]) for row in rows if row["PropGroup"] == group["name"])
        assert group["rent_per_roll"] == pytest.approx(paid / 9000)
        assert group["rent_per_roll_se"] > 0


@pytest.mark.usefixtures("held")
def test_duel(figures, tmp_path):
    (tmp_path / "position.json").write_text(json.dumps(POSITION))
    duel = figures("duel monopoly-us position.json --games 60 --seed 1")
    assert sum(duel["win_by_seat"]) + duel["undecided"] == pytest.approx(1)
    assert duel["win_by_seat"][0] > 0.5
    assert duel == figures("duel held.boardodds --games 60 --seed 1")


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("analyze classic --after 2", "39.5984"),
        ("analyze monopoly-simple", "93.96"),
        ("simulate classic --games 1", "standard error"),
        ("simulate monopoly-us --rolls 1", "standard error"),
        ("duel held.boardodds --games 5", "Player 2"),
        ("examples", "classic-47"),
        ("--version", "Board Odds"),
        ("--help", "simulate"),
    ],
)
@pytest.mark.usefixtures("held")
def test_commands_print_for_people_and_load_no_qt(run, line, expected):
    done = run(line, python=["-X", "importtime"])
    assert done.returncode == 0
    assert expected in done.stdout
    assert "core.cli" in done.stderr and "PySide6" not in done.stderr


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("analyze nowhere", "nowhere"),
        ("analyze missing.boardodds", "missing.boardodds"),
        ("analyze typo.boardodds", "sqares"),
        ("analyze classic --colour", "--colour"),
        ("analyze classic --players 9", "players"),
        ("analyze classic --from 1,x", "1,x"),
        ("analyze classic --after 1000001", "1,000,000"),
        ("analyze classic --among 5", "--after"),
        ("analyze classic --after 1 --among 99", "cannot be"),
        ("analyze classic --jail pay", "--jail"),
        ("analyze monopoly-us --level 6", "level"),
        ("analyze monopoly-us --fractions", "--fractions does not apply to a monopoly board"),
        ("analyze classic --level 0", "--level does not apply to a race board"),
        ("simulate classic --games 0", "--games"),
        ("simulate classic --rolls 5 --csv log.csv", "--rolls"),
        ("simulate classic --games 5 --csv no/log.csv", "log.csv"),
        ("duel classic", "Monopoly"),
        ("duel monopoly-us", "POSITION"),
    ],
)
def test_bad_input_is_one_line_and_writes_nothing(run, tmp_path, line, cause):
    (tmp_path / "typo.boardodds").write_text('{"format": 1, "game": "race", "sqares": 9}')
    done = run(line)
    assert (done.returncode, done.stdout) == (2, "")
    (message,) = done.stderr.splitlines()
    assert cause in message
    assert [path.name for path in tmp_path.iterdir()] == ["typo.boardodds"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_a_terminated_command_leaves_no_scratch_file(tmp_path):
    main = Path(__file__).parents[1] / "main.py"
    words = ["simulate", "classic", "--games", "900000000", "--csv", "log.csv"]
    with subprocess.Popen([sys.executable, main, *words], cwd=tmp_path) as command:
        while not any(path.stat().st_size for path in tmp_path.iterdir()):
            assert command.poll() is None
            time.sleep(0.02)
        command.terminate()
    assert (command.returncode, list(tmp_path.iterdir())) == (143, [])


def test_fractions_and_house_rules(run, figures):
    assert figures("analyze berry-basket --fractions")["turns"]["mean_fraction"].count("/") == 1
    assert run("analyze monopoly-us --fractions").returncode == 2
    advice = figures("shorten classic --minutes 10 --players 4 -o short.boardodds")
    assert advice["met"] and advice["now"]["minutes"] > 10
    saved = figures("analyze short.boardodds")["minutes"]
    assert saved == pytest.approx(advice["answers"][0]["minutes"]) and saved <= 10
