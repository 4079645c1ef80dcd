"""Files that are easy to take for another board, or to refuse without need."""

import json

import pytest

from core.errors import BoardError
from core.files.imports import read_text
from core.files.imports.reading import Choices

FOUR = {4: 19, 13: 33, 26: 11, 37: 8}
PAIRS = "4 19\n13 33\n26 11\n37 8"
CALLS = "b.addLadder(4, 19);\nb.addLadder(13, 33);\nb.addSnake(26, 11);\nb.addSnake(37, 8);"
HEADER = "Index,Title,Cost,Build cost,Rent,Rent1,Rent2,Rent3,Rent4,Hotel\n"
ELM_WAY = {"position": 6, "name": "Elm Way", "price": 80, "rent": [4, 18, 50, 130, 210, 320]}


def race(text, **choices):
    board = read_text(text, Choices(**choices)).board
    return board.squares, {jump.source: jump.to for jump in board.jumps}


def array(idle):
    return ", ".join(str(FOUR.get(square, idle)) for square in range(41))


@pytest.mark.parametrize(
    ("text", "squares"),
    [
        (f"Zeilen=6\nSpalten=7\n{PAIRS}", 42),
        (f"lignes: 6\ncolonnes: 7\n{PAIRS}", 42),
        ("BOARD_SIZE = 10\njumps = {4: 19, 13: 33, 26: 11, 37: 8}", 100),
        ("ladder.1=4,19\nladder.2=13,33\nsnake1 = 26,11\nsnake2 = 37,8", 40),
        ("snake_count=2\nladder_count=2\nsnakes=37:8,26:11\nladders=4:19,13:33", 40),
        ("pos,next\n" + "\n".join(f"{n},{FOUR.get(n, '-')}" for n in range(1, 43)), 42),
        (f"int board[41] = {{{array(0)}}};", 40),
        (f"import numpy as np\nboard = np.array([{array(-1)}])", 40),
        ("ladders = np.array([[4, 19], [13, 33]])\nsnakes = np.array([[26, 11], [37, 8]])", 40),
        ("board = [0] * 41\nboard[4] = 19\nboard[13] = 33\nboard[26] = 11\nboard[37] = 8", 40),
        ("var jumps = new Dictionary<int,int> { {4, 19}, {13, 33}, {26, 11}, {37, 8} };", 40),
        ("Map<Integer,Integer> jumps = Map.of(4, 19, 13, 33, 26, 11, 37, 8);", 40),
        (
            "There is a ladder from 4 to 19. Another ladder goes from 13 to 33.\n"
            "A snake takes you from 26 down to 11, and a snake from 37 to 8.",
            40,
        ),
        ("4 19\nFeld 13: vor auf 33\nFeld 26: zurück auf 11\nCase 37: reculez à la case 8", 40),
        ("type,from,to\n" + "\n".join(f"LadderAction,{a},{b}" for a, b in FOUR.items()), 40),
        (f"col1 col2\n{PAIRS}\nPrinted 05/03/2024", 40),
        (f"x1 x2\n{PAIRS}\n(c) 2023 Ann", 40),
        ("4 19 26 11\n13 33 37 8\n4 19 26 11\nPrinted 05/03/2024", 40),
        (f"Ladder board\n{PAIRS}", 40),
        ("start=4 end=19\nstart=13 end=33\nstart=26 end=11\nstart=37 end=8\nTotal,80,71", 40),
    ],
)
def test_the_same_four_jumps(text, squares):
    assert race(text) == (squares, FOUR)


@pytest.mark.parametrize(
    "text",
    [
        f"Rozmiar: 42\n{PAIRS}",
        f"wiersze=6\nkolumny=7\n{PAIRS}",
        f"6 7\n{PAIRS}",
        f"Board b = new Board(42);\n{CALLS}",
        f"Board b = new Board(6, 7);\n{CALLS}",
        json.dumps({"length": 42, "jumps": FOUR}),
    ],
)
def test_what_may_be_the_size_is_asked_about(text):
    with pytest.raises(BoardError, match=r"may say that there are 42 squares.* --squares"):
        read_text(text)
    assert race(text, squares=42) == (42, FOUR)


def test_a_first_pair_is_a_jump_unless_it_just_fits_as_the_size():
    assert race(f"6 7\n{PAIRS}", squares=40) == (40, FOUR | {6: 7})
    assert race(f"9 10\n{PAIRS}") == (40, FOUR | {9: 10})
    assert "Line 1: took 9 10 as a jump, not as the size" in read_text(f"9 10\n{PAIRS}").assumed
    assert race(f"delay = 900\n{PAIRS}") == (40, FOUR)
    assert race("2 3\n4 6\n5 1") == (10, {2: 3, 4: 6, 5: 1})


@pytest.mark.parametrize(
    "text",
    [
        "ladder (1,2) -> (3,4)\nsnake (5,4) -> (2,1)",
        "ladders = {(1, 2): (3, 4)}",
        "ladders = [((1, 2), (3, 4)), ((5, 6), (7, 8))]",
        '{"ladders": [{"start": [1, 2], "end": [3, 4]}]}',
    ],
)
def test_coordinates_are_never_squares(text):
    with pytest.raises(BoardError, match="x, y coordinates"):
        read_text(text)


def test_a_first_sentence_with_jumps_in_it_is_not_a_title():
    with pytest.raises(BoardError, match="Line 1: cannot read"):
        read_text("Ropes hang from 4 to 19 and from 13 to 33\n26 11")


def test_words_under_the_role_of_a_pair_are_refused():
    with pytest.raises(BoardError, match="Line 2: the numbers do not make pairs"):
        read_text("from,to,note\n3,22,rope", Choices(("note=pair",)))


def test_a_size_alone_is_no_board():
    with pytest.raises(BoardError, match="No ladders"):
        read_text('{"size": 40, "names": ["Go", "Jail"]}')


@pytest.mark.parametrize("rents", ["20,0,0,0,0,0", "20,40,80,160,N/A,N/A", "20,20,40,80,160,0"])
def test_a_railroads_rents(rents):
    board = read_text(f"{HEADER}6,Elm Way,80,45,4,18,50,130,210,320\n15,Halt,190,,{rents}").board
    assert board.squares[15].rent == (20, 40, 80, 160)


def test_amounts_that_follow_from_others_are_left_out():
    board = read_text(
        "pos,name,Zastaw,Cena,house,R1,R2,R3,R4,R5,R6,R7\n"
        "6,Elm Way,45,90,35,4,8,18,50,130,210,320\n8,Oak Hill,60,120,35,7,14,35,95,260,390,520"
    ).board
    assert (board.squares[6].price, list(board.squares[6].rent)) == (90, ELM_WAY["rent"])


def test_a_deeds_amounts_may_be_nested():
    text = json.dumps([{"position": 6, "name": "Elm Way", "details": {"price": 80, "rent": [4]}}])
    assert read_text(text).board.squares[6].price == 80


def test_a_groups_house_cost_is_not_replaced_by_the_us_boards():
    text = json.dumps({"groups": [{"houseCost": 45, "streets": [ELM_WAY]}]})
    assert read_text(text).board.squares[6].house_cost == 45
    deeds = (
        "Position,Name,Group,Price\n6,Elm Way,Teal,80\n8,Oak Hill,Teal,80\n9,Ash Row,Teal,90\n\n"
    )
    for apart in "House cost,45", "Teal,45":
        with pytest.raises(BoardError, match="house cost may stand outside the deeds, on line 6"):
            read_text(deeds + apart)
    listed = read_text(f'{deeds}Notes,,House costs\nBuild evenly,,"Red, Teal",45')
    assert listed.board.squares[6].house_cost == 45


def test_a_groups_total_is_no_street():
    board = read_text(
        "Name,Price\nChance\nJail / Just Visiting\nRailroads,800\n"
        "Oriental Avenue,110\nVermont Avenue,120\nConnecticut Avenue,130\nLight Blue,360"
    ).board
    assert [board.squares[index].price for index in (5, 6, 8, 9)] == [200, 110, 120, 130]
