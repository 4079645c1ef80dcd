"""No command writes over what it reads, and no argument out of range passes in silence."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from core import BoardError, analyze, load
from core.files.boardfile import save

MAIN = Path(__file__).resolve().parent.parent / "main.py"


@pytest.fixture
def run(tmp_path):
    for name in ("j.csv", "game-jumps.csv"):
        (tmp_path / name).write_text("from,to\n3,12\n17,4\n")
    save(load("nine-squares"), tmp_path / "m.boardodds")
    os.link(tmp_path / "j.csv", tmp_path / "hard.csv")
    (tmp_path / "sub").mkdir()

    def run(line):
        command = [sys.executable, MAIN, *line.split()]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)

    return run


def contents(folder):
    return {path: path.read_bytes() for path in folder.iterdir() if path.is_file()}


@pytest.mark.parametrize(
    "line",
    [
        "export j.csv length -o j.csv",
        "export j.csv length -o sub/../j.csv",
        "export j.csv length -o hard.csv",
        "export game-jumps.csv all -o game.csv",
        "simulate m.boardodds --games 5 --csv m.boardodds",
        "design j.csv --mean 9 -o j.csv",
        "shorten j.csv --minutes 1 -o j.csv",
    ],
)
def test_a_command_does_not_overwrite_its_input(run, tmp_path, line):
    before = contents(tmp_path)
    done = run(line)
    assert done.returncode == 2 and "would overwrite the input" in done.stderr
    assert contents(tmp_path) == before


@pytest.mark.skipif(os.name == "nt", reason="symbolic links need a privilege")
def test_nor_through_a_symbolic_link(run, tmp_path):
    (tmp_path / "soft.csv").symlink_to("j.csv")
    assert "would overwrite" in run("simulate j.csv --games 5 --csv soft.csv").stderr


def test_a_board_may_be_saved_over_its_own_file(run, tmp_path):
    assert run("design m.boardodds --mean 4 --steps 20 -o m.boardodds").returncode == 0
    assert load(tmp_path / "m.boardodds") != load("nine-squares")


@pytest.mark.parametrize(
    ("board", "arguments"),
    [
        ("monopoly-us", {"players": 99}),
        ("monopoly-us", {"players": 0}),
        ("monopoly-us", {"level": 2.5}),
        ("classic", {"players": 2.5}),
        ("classic", {"players": True}),
        ("classic", {"players": "3"}),
        ("classic", {"starts": [1.5, 2]}),
        ("classic", {"starts": 5}),
    ],
)
def test_analyze_refuses_what_makes_no_sense(board, arguments):
    with pytest.raises(BoardError):
        analyze(load(board), **arguments)


def test_analyze_needs_a_board():
    with pytest.raises(BoardError, match="such as load gives"):
        analyze("classic")


@pytest.mark.parametrize("flag", ["--minutes -3", "--frame-seconds nan"])
def test_a_flag_is_checked_even_where_it_has_no_effect(run, flag):
    done = run(f"export classic board -o a.csv {flag}")
    assert done.returncode == 2 and "above 0" in done.stderr
