"""`.boardodds` files that have been edited by hand."""

import json
from pathlib import Path

import pytest
from msgspec.structs import replace

from core.errors import BoardError
from core.files.boardfile import dumps, loads
from core.files.examples import example
from core.files.imports import read_files, read_text

CAFE = replace(example("classic"), name="Café")


def race(**keys: object) -> str:
    return json.dumps({"format": 1, "game": "race", "squares": 30, **keys})


def monopoly(squares: int = 2, cards: int = 1) -> str:
    kinds = ["go", "jail", *["parking"] * (squares - 2)]
    return race(
        game="monopoly",
        squares=[{"name": kind, "kind": kind} for kind in kinds],
        decks={"Chance": [{"effect": "jail"}] * cards},
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("name", ["board.boardodds", "board.boardodds.txt"])
def test_a_file_that_has_been_through_notepad(tmp_path: Path, encoding: str, name: str) -> None:
    (tmp_path / name).write_text(dumps(CAFE), encoding=encoding, newline="\r\n")
    imported = read_files([tmp_path / name])
    assert (imported.board, imported.native) == (CAFE, True)


def test_a_pasted_file() -> None:
    imported = read_text("\ufeff" + dumps(CAFE))
    assert (imported.board, imported.native) == (CAFE, True)


@pytest.mark.parametrize("name", ["board.boardodds", "board.json"])
def test_a_syntax_error_gives_its_line(tmp_path: Path, name: str) -> None:
    (tmp_path / name).write_bytes(b'{\r\n"format": 1,\r\n"game": "race"\r\n"squares": 30}')
    with pytest.raises(BoardError, match=f"^{name}: Line 4, column 1 "):
        read_files([tmp_path / name])


def test_the_ending_makes_reading_strict(tmp_path: Path) -> None:
    (tmp_path / "pairs.BOARDODDS").write_text('{"3": 22}')
    with pytest.raises(BoardError, match='"format" is missing'):
        read_files([tmp_path / "pairs.BOARDODDS"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (race(colour="red"), 'Unknown key "colour"'),
        (race(rules={"finsh": "exact"}), 'Unknown key "finsh" in rules'),
        (race(jumps=[{"from": 3}]), r'Missing key "to" in jumps\[0\]'),
        (race()[:-1] + ', "squares": 40}', "'squares' is repeated"),
        (race(format=2, novelty=True), "A newer release"),
        (race(format=True), '"format" must be 1'),
        (race(game=["race"]), '"game" must be'),
        (race(squares="30"), "Expected a whole number, got text in squares"),
        (race(name="\ud800"), "half a character"),
        (race(jumps=[{"from": 3, "to": 9, "chance": float("nan")}]), "needs a chance"),
        ("[]", "one JSON object"),
        pytest.param("[" * 100_000, "nested too deeply", id="deep"),
        pytest.param("9" * 5_000, "too many digits", id="long"),
    ],
)
def test_faults_are_named(text: str, message: str) -> None:
    with pytest.raises(BoardError, match=message):
        loads(text)


LIMITS = {
    "race squares": (lambda n: race(squares=n), 10_000, "number of squares"),
    "monopoly squares": (lambda n: monopoly(squares=n), 120, "number of squares"),
    "cards": (lambda n: monopoly(cards=n), 100, "number of cards"),
    "players": (lambda n: race(players=n), 8, "number of players"),
    "dice": (lambda n: race(dice=f"{n}d6"), 10, "number of dice"),
    "faces": (lambda n: race(dice={"faces": [1] * n}), 100, "number of faces"),
    "face": (lambda n: race(dice={"faces": [1, -n]}), 10_000, "A face"),
    "missed turns": (
        lambda n: race(specials=[{"square": 5, "effect": "miss", "turns": n}]),
        10,
        "turns missed",
    ),
    "moves": (lambda n: race(squares=n, dice="10d100"), 5_000_000 // 991, "5,000,000"),
}


@pytest.mark.parametrize("limit", LIMITS)
def test_a_limit_may_be_reached_but_not_passed(limit: str) -> None:
    text, most, message = LIMITS[limit]
    assert loads(text(most)).game in ("race", "monopoly")
    with pytest.raises(BoardError, match=message):
        loads(text(most + 1))


def test_a_file_may_be_20_mb_but_no_more(tmp_path: Path) -> None:
    path = tmp_path / "large.boardodds"
    path.write_text(race().ljust(20_000_000))
    assert read_files([path]).board.squares == 30
    path.write_text(race().ljust(20_000_001))
    with pytest.raises(BoardError, match=r"large\.boardodds .* 20 MB"):
        read_files([path])
    path.unlink()
