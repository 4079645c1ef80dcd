"""Boards and dice: what is refused, and that a file keeps all of its meaning."""

import json

import pytest
from hypothesis import given

from core import BoardError, analyze, load
from core.board import Value
from core.dice import Dice
from core.files.boardfile import dumps, loads
from tests.boards import ROOT, board_of, fields_of
from tests.core.exact import dice_throws
from tests.core.monopoly.naive import Player
from tests.core.race.naive import Solver
from tests.strategies import monopolies, races, seeded

FORMATS = ROOT / "tests/data/formats"


@seeded(150)
@given(races(most=60) | monopolies)
def test_any_board_survives_saving(fields):
    board = board_of(fields)
    assert loads(dumps(board)) == board


def test_the_frozen_race_file_keeps_its_meaning():
    fields = json.loads((FORMATS / "race-1.boardodds").read_text("utf-8"))
    board = load(FORMATS / "race-1.boardodds")
    assert analyze(board).turns.mean == pytest.approx(Solver(fields).mean(), rel=1e-12)
    del fields["rules"]["start"]  # defaults are not written
    assert json.loads(dumps(board)) == fields


def test_the_frozen_monopoly_file_keeps_its_meaning():
    fields = json.loads((FORMATS / "monopoly-1.boardodds").read_text("utf-8"))
    board, player = load(FORMATS / "monopoly-1.boardodds"), Player(fields)
    rents = player.by_square(player.long_run(), lambda roll: player.rent(roll, 5))
    assert [square.rent_per_roll for square in analyze(board).squares] == pytest.approx(rents)
    del fields["rules"]["jail"], fields["rules"]["roll_again"]  # defaults are not written
    assert json.loads(dumps(board)) == fields


@pytest.mark.parametrize("name", sorted(path.stem for path in FORMATS.glob("*-1-*")))
def test_the_frozen_files_of_later_keys_open_whole(name):
    path = FORMATS / f"{name}.boardodds"
    assert json.loads(dumps(load(path))) == json.loads(path.read_text("utf-8"))


def test_every_key_is_in_a_frozen_file():
    frozen = " ".join(path.read_text("utf-8") for path in FORMATS.iterdir())
    keys, kinds = set(), [Value]
    while kinds:
        kinds += (kind := kinds.pop()).__subclasses__()
        keys.update(kind.__struct_encode_fields__)
    assert not {key for key in keys if f'"{key}":' not in frozen}


@seeded(60)
@given(races() | monopolies)
def test_the_chance_of_each_throw(fields):
    throws = {(t.total, t.double): t.chance for t in board_of(fields).dice.throws()}
    assert throws == pytest.approx(dict(dice_throws(fields["dice"])), rel=1e-14)


def test_a_total_too_unlikely_for_a_float_is_still_possible():
    totals, chances = Dice((1, 2), (1, 1e-200), 3).totals()
    assert (totals.tolist(), chances[-1]) == ([3, 4, 5, 6], 0)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"squares": 10_001}, "squares must be from 2 to 10,000"),
        ({"players": 0}, "players"),
        ({"columns": 0}, "columns"),
        ({"dice": "11d6"}, "number of dice"),
        ({"dice": "d101"}, "number of faces"),
        ({"dice": "six"}, "'six'"),
        ({"dice": {"faces": [10_001]}}, "face of the dice"),
        ({"dice": {"faces": [1, 2], "weights": [1]}}, "2 faces but 1 weights"),
        ({"dice": {"faces": [1, 2], "weights": [0, 0]}}, "all 0"),
        ({"dice": {"faces": [1, 2], "weights": [1, -1]}}, "at least 0"),
        ({"dice": "6d100", "squares": 10_000}, "limit is 5,000,000"),
        ({"jumps": [{"from": 100, "to": 1}]}, "chute from 100 to 1 must start"),
        ({"jumps": [{"from": 5, "to": 101}]}, "ladder from 5 to 101 must end"),
        ({"jumps": [{"from": 5, "to": 0}], "rules": {"start": 1}}, "from 1 to 100"),
        ({"jumps": [{"from": 5, "to": 5}]}, "ends where it starts"),
        ({"jumps": [{"from": 5, "to": 9, "chance": 0}]}, "chance above 0"),
        ({"jumps": [{"from": 5, "to": 9}, {"from": 5, "to": 2}]}, "Square 5 cannot hold both"),
        (
            {
                "jumps": [{"from": 5, "to": 9, "chance": 0.5}, {"from": 9, "to": 5}],
                "rules": {"chain": True},
            },
            "ring: 5 → 9 → 5",
        ),
        ({"specials": [{"square": 4, "effect": "again"}]}, "Square 4 cannot hold both"),
        ({"specials": [{"square": 2, "effect": "miss", "turns": 11}]}, "missed on square 2"),
        ({"specials": [{"square": 100, "effect": "again"}]}, "from 1 to 99"),
        ({"labels": {"101": "Beyond"}}, "label"),
        ({"rules": {"start": 1, "enter_on": [6]}}, "enter_on"),
        ({"pawns": 8}, "pawns must be from 1 to 7"),
        ({"pawns": 2, "rules": {"meet": "swap"}}, r"\(pawns\).*\(swap\)"),
        ({"pawns": 2, "specials": [{"square": 2, "effect": "hold"}]}, r"\(pawns\).*\(hold\)"),
        ({"pawns": 2, "rules": {"home": "row"}}, r"\(home\).*\(own"),
        ({"pawns": 2, "rules": {"begin_out": 3}}, "begin_out"),
        ({"common": [9, 5]}, "last common square"),
        ({"safe": [101]}, "safe square"),
        ({"ring": {"places": 52, "arms": 4}}, r"\(common\).*\(ring\)"),
        ({"ring": {"places": 101, "arms": 4}}, "shared equally"),
        ({"ring": {"places": 100, "arms": 2}, "players": 3}, "cannot seat 3"),
        ({"next": {"5": [4]}}, "follows 5"),
        ({"next": {"5": [6, 9]}, "dice": {"faces": [2, -1]}}, r"\(next\).*backwards"),
        ({"next": {"90": [91, 98]}, "rules": {"finish": "bounce"}}, r"\(next\).*\(bounce\)"),
        ({"dice_to_choose": ["1d4"]}, "from 2 to 4"),
        ({"dice_to_choose": ["1d4", "1d6"], "dice": "2d6"}, r"\(dice_to_choose\).*dice"),
    ],
    ids=str,
)
def test_a_race_board_that_makes_no_sense_names_the_cause(change, cause):
    with pytest.raises(BoardError, match=cause):
        board_of(fields_of("classic", **change))
