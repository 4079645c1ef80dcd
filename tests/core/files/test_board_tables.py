"""A board that is exported as a table opens as the same game."""

import json
import random
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from core import analyze
from core.board import Seat
from core.errors import BoardError
from core.files import boardfile, settings
from core.files.deeds import deed_rows
from core.files.examples import example, example_names
from core.files.imports import read_files, read_text
from core.files.jumps import jump_rows
from core.files.tables import save_csv, tab_separated
from core.monopoly.board.edits import swapped
from core.monopoly.playing.referee import MonopolyReferee
from core.monopoly.playing.watching import present_position
from core.monopoly.simulation.series import Terms
from core.playing.game import PlayedGame
from core.race.board.parts import Jump, Miss
from core.race.playing.referee import RaceReferee
from tests import strategies

DATA = Path(__file__).parents[2] / "data"
SAVED = [*sorted(DATA.glob("formats/*")), *sorted(DATA.glob("boards/*"))]
SAVED.append(DATA / "faults/swapped.boardodds")
GOOSE, UK = example("goose"), example("monopoly-uk")


def rows_of(board):
    return (jump_rows if board.game == "race" else deed_rows)(board)


def reopened(board, edit=str):
    return read_text(edit(tab_separated(rows_of(board))))


def comparable(board):
    """A table lists jumps and special squares in the order of the track, and holds no photo."""
    if board.game == "monopoly":
        return replace(board, picture=None)
    jumps = tuple(sorted(board.jumps, key=lambda jump: jump.source))
    specials = tuple(sorted(board.specials, key=lambda special: special.square))
    return replace(board, jumps=jumps, specials=specials, picture=None)


def assert_survives(board, folder):
    board = replace(board, name=board.name or "Ours")
    assert len({len(row) for row in rows_of(board)}) == 1
    save_csv(folder / "board.csv", rows_of(board))
    for back in read_files([folder / "board.csv"]), reopened(board):
        assert comparable(back.board) == comparable(board)
        assert [note for note in back.assumed if not note.startswith("Missing")] == []


@pytest.mark.parametrize("name", example_names())
def test_the_examples(name, tmp_path):
    assert_survives(example(name), tmp_path)


@pytest.mark.parametrize("path", SAVED, ids=lambda path: path.stem)
def test_every_key_of_the_format_travels(path, tmp_path):
    assert_survives(read_files([path]).board, tmp_path)


@pytest.mark.parametrize(("first", "second"), [(36, 37), (10, 30), (2, 7), (4, 5), (12, 39)])
def test_squares_that_have_changed_places(first, second, tmp_path):
    assert_survives(swapped(UK, first, second), tmp_path)


@strategies.seeded(60)
@given(strategies.races(most=40) | strategies.tables())
def test_random_races_give_the_same_figures(fields):
    board = boardfile.loads(json.dumps(fields))
    back = reopened(board).board
    assert comparable(back) == comparable(board)
    np.testing.assert_allclose(analyze(back).turns.mean, analyze(board).turns.mean, rtol=1e-9)


@strategies.seeded(60)
@given(strategies.monopolies)
def test_random_monopolies_give_the_same_figures(fields):
    board = boardfile.loads(json.dumps(fields))
    back = reopened(board).board
    assert back == board
    np.testing.assert_allclose(analyze(back).per_roll, analyze(board).per_roll, rtol=1e-9)


def later_race_keys(rng, board):
    last = board["squares"]
    fork = rng.randint(1, last)
    yield {"jumps": [jump | {"again": rng.random() < 0.5} for jump in board["jumps"]]}
    yield {"specials": [], "rules": {"meet": "bump", "again_on_bump": True, "tries": 3}}
    yield {"pawns": rng.randint(2, 4), "safe": [fork]}
    yield {"common": [1, 4], "ring": {"places": 8, "arms": 4}}
    yield {"next": {str(fork): [fork + 1, rng.randint(fork + 2, fork + 4)]}}
    yield {"rules": {"own": rng.choice(["block", "wall"]), "must": ["enter"], "begin_out": 1}}
    yield {"house_rules": [{"words": "Two dice", "set": {"dice": "2d6"}}]}
    yield {"house_rules": [{"words": "No jumps", "without": {"jumps": board["jumps"][:1]}}]}


def later_monopoly_keys(rng, _):
    yield {"rules": {"dealt": 1, "dealt_free": rng.random() < 0.5, "first_lap": True}}
    yield {"rules": {"ends_at_bankruptcy": 1, "time_limit": rng.choice([45, 1500])}}
    yield {"house_rules": [{"words": "Pay 400, at Go", "set": {"rules.salary": 400}}]}


@strategies.seeded(40)
@given(strategies.choices())
def test_random_races_with_choices_come_back_whole(fields):
    board = boardfile.loads(json.dumps(fields))
    assert comparable(reopened(board).board) == comparable(board)


@strategies.seeded(80)
@given(strategies.races(fewest=8, most=30) | strategies.monopolies, st.integers())
def test_pawns_forks_and_house_rules_travel(fields, seed):
    rng = random.Random(seed)
    later = later_race_keys if fields["game"] == "race" else later_monopoly_keys
    for keys in later(rng, fields):
        with suppress(BoardError):  # not every rule goes with every other
            settings.board_of(wider := settings.merged(fields, keys))
            fields = wider if rng.random() < 0.7 else fields
    board = settings.board_of(fields)
    back = reopened(board)
    assert (in_order(back.board), back.assumed) == (in_order(board), ())


def in_order(board):
    """As its file has it, so that house rules count."""
    fields = settings.fields_of(board) | {"name": board.name}
    lists = {key: sorted(map(str, fields[key])) for key in ("jumps", "specials") if key in fields}
    return fields | lists


AWKWARD = [
    *("=1+1", "'=1+1", "-", "+44 Road", "@home", "'s-Hertogenbosch", "#1 Street", "Total", "none"),
    *('A<B & "C"', "a,b;c\td|e", "two\nlines", "x\ny = {3: 22}", "東京 🚂", "1,400", "Price", "12"),
    *("Boardwalk", "Jail", "a\x00b", "a\x0bb\x1cc\x85d\u2028e", "x = [1, 2]", "- a: b", "true"),
    *("Miss a turn", "(1, 2) to (3, 4)", "Setting", "St. John"),
]


@pytest.mark.parametrize("text", AWKWARD)
def test_awkward_text(text, tmp_path):
    squares = list(UK.squares)
    for index in 1, 3:
        squares[index] = replace(squares[index], name=text, group=text)
    squares[2] = replace(squares[2], name=text, deck=text)
    groups = {text if group == "Brown" else group: colour for group, colour in UK.groups.items()}
    decks = UK.decks | {text: UK.decks["Chance"][:1]}
    keys = {"name": text, "currency": text, "groups": groups, "decks": decks}
    assert_survives(replace(UK, squares=tuple(squares), **keys), tmp_path)
    assert_survives(replace(GOOSE, name=text, notes=text, labels={1: text, 6: text}), tmp_path)


@pytest.mark.parametrize("text", ["", " padded ", "\x07Bell\x1b[0m"])
def test_names_that_a_cell_would_change(text, tmp_path):
    squares = (replace(UK.squares[0], name=text), replace(UK.squares[1], name=text))
    assert_survives(replace(UK, squares=squares + UK.squares[2:], currency=text), tmp_path)
    assert_survives(replace(GOOSE, labels={6: text}), tmp_path)


def test_odd_amounts(tmp_path):
    squares = list(UK.squares)
    rents = (1e-07, 0.5, 2.25, 1400, 10**12, 0)
    squares[1] = replace(squares[1], price=1.125, house_cost=0, rent=rents)
    squares[4] = replace(squares[4], amount=0)
    squares[5] = replace(squares[5], price=0, rent=(30, 0, 0, 0, 7))
    groups = UK.groups | {"Unused": "Teal"}
    assert_survives(replace(UK, squares=tuple(squares), groups=groups), tmp_path)


def test_what_no_cell_can_hold_is_named_as_missing():
    back = reopened(replace(GOOSE, notes="Long. " * 6000))
    assert comparable(back.board) == replace(GOOSE, notes="")
    assert back.assumed == ("Missing, since the table does not hold it: the board's notes",)


@pytest.mark.parametrize("board", [GOOSE, UK], ids=lambda board: board.game)
def test_columns_may_be_moved_and_added(board):
    text = tab_separated([None, *reversed(row)] for row in rows_of(board))
    assert comparable(read_text(text).board) == comparable(board)


def test_edits_in_a_spreadsheet_count():
    def edit(text):
        text = text.replace("\n2\t\t\t", "\n2\t\t\tMiss 2 turns").replace("\n3\t", "\n3\t11")
        return text.replace("bounce", "overshoot") + "rules.chain\tTRUE\nseconds_per_turn\t7,5"

    board = reopened(GOOSE, edit).board
    assert (board.special_on(2), board.jump_from(3)) == (Miss(2, 2), Jump(3, 11))
    assert (board.rules.finish, board.rules.chain) == ("overshoot", True)
    assert board.seconds_per_turn == 7.5


@pytest.mark.parametrize(
    ("board", "old", "new", "message"),
    [
        (GOOSE, "rules.finish", "rules.finnish", 'Unknown key "finnish"'),
        (GOOSE, "rules.meet", "rules.finish", r"Line \d+: 'rules.finish' is set twice"),
        (GOOSE, "format\t1", "format\t2", "newer release"),
        (UK, "\n39\t", "\n41\t", "A square is missing or repeated"),
        (UK, '""deck"": ""Chance""}', "deck", "Line 9: .* is not a list of keys"),
    ],
)
def test_slips_in_an_edit_are_refused(board, old, new, message):
    with pytest.raises(BoardError, match=message):
        reopened(board, lambda text: text.replace(old, new))


def test_a_released_table_of_jumps_says_what_it_lacks():
    header = "from,to,chance,63 squares\n"
    back = read_text(header + "5,0,1,\n9,0,1,\n58,0,1,")
    assert (back.board.squares, back.board.jumps) == (63, (Jump(5, 0), Jump(9, 0), Jump(58, 0)))
    assert "special squares, dice, rules and decks" in back.assumed[0]
    assert read_text(header).board.squares == 63


def test_a_released_table_of_moved_deeds_gains_no_street():
    def deeds_only(board):
        return "Position,Name,Kind,Group,Currency,Price\n" + "".join(
            f"{index},{deed.name},{deed.kind},{deed.group},£,{deed.price}\n"
            for index, deed in board.deeds.items()
        )

    assert read_text(deeds_only(UK)).board.deeds == UK.deeds
    with pytest.raises(BoardError, match=r"square 36 is Chance, not a deed.* list every square"):
        read_text(deeds_only(swapped(UK, 36, 37)))


@pytest.mark.parametrize("name", ["goose", "ludo", "monopoly-uk"])
def test_a_saved_game_travels(name, tmp_path):
    board, seats = example(name), (Seat("=Ann", "family"), Seat("12", "family"))
    is_race = board.game == "race"
    referee = RaceReferee(board, seats) if is_race else MonopolyReferee(board, seats, Terms())
    game = PlayedGame.begin(referee).played_on(1, 20)
    position = {} if is_race else {"position": present_position(game)}
    saved = boardfile.loads(
        boardfile.dumps(replace(board, players=2, seats=seats, played=game.played, **position))
    )
    assert len(saved.played) >= 20
    assert_survives(saved, tmp_path)
