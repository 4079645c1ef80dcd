"""Each kind of file that people keep boards in, and the user's corrections to our guesses."""

import json
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest

from core.cli.commands import parse
from core.errors import BoardError
from core.files.imports import read_files, read_text
from core.files.imports.reading import Choices
from core.files.text import decode
from core.race.board.parts import Again, Miss, Repeat

ROOT = Path(__file__).parents[3]
KINDS = ROOT / "tests/data/imports/kinds"
EXPECTED = json.loads((KINDS / "expected.json").read_text(encoding="utf-8"))
REFUSALS = {
    "twobarelines.txt": r"starts above ends \(5 to 21\) or pairs side by side .* --transpose",
    "coordinates.json": "x, y coordinates .* square numbers are needed",
}
FOUR = {3: 22, 8: 26, 21: 9, 27: 1}
MILL = ("Mill Lane", 70, 40, (3, 15, 45, 120, 200, 300))


def jumps(board):
    return {jump.source: jump.to for jump in board.jumps}


def mill_lane(board):
    street = board.squares[1]
    return street.name, street.price, street.house_cost, street.rent


def command(*words):
    line = [sys.executable, "main.py", *map(str, words)]
    return subprocess.run(line, cwd=ROOT, capture_output=True, encoding="utf-8")


@pytest.mark.parametrize("name", EXPECTED)
def test_each_kind_means_what_is_expected(name):
    expected = EXPECTED[name]
    if "refused" in expected:
        with pytest.raises(BoardError, match=REFUSALS[name]):
            read_files([KINDS / name])
        return
    board = read_files([KINDS / name]).board
    for position, fields in expected.get("deeds", {}).items():
        square = json.loads(msgspec.json.encode(board.squares[int(position)]))
        assert {key: square[key] for key in fields} == fields
    assert len(expected.keys() & {"deeds", "size", "jumps"}) == 1
    if "size" in expected:
        assert len(board.squares) == expected["size"]
    if "jumps" in expected:
        specials = {str(each.square): type(each).__name__.lower() for each in board.specials}
        assert specials == expected.get("specials", specials)
        assert board.squares == expected["squares"]
        assert jumps(board) == {int(source): to for source, to in expected["jumps"].items()}


def listing(idle, first=1, last=30):
    return [FOUR.get(n, n if idle == "same" else idle) for n in range(first, last + 1)]


def every_square(idle, header="square,destination\n"):
    return header + "\n".join(f"{n},{to}" for n, to in enumerate(listing(idle), 1))


@pytest.mark.parametrize(
    "text",
    [
        "rows: 5, columns: 6\n3 22\n8 26\n27 1\n21 9",
        "2 players, 30 squares\n3 22\n8 26\n27 1\n21 9",
        "5 rows by 6 columns\n3 22\n8 26\n27 1\n21 9",
        "width = 6\nheight = 5\nladder 3 22\nladder 8 26\nsnake 27 1\nsnake 21 9",
        "Rows,5\nColumns,6\nFrom,To\n3,22\n8,26\n27,1\n21,9",
        '{"rows": 5, "cols": 6, "jumps": [[3, 22], [8, 26], [27, 1], [21, 9]]}',
        *map(every_square, (0, -1, "", "-", "same")),
        every_square(0, ""),
        every_square(0, "Pole,Cel\n"),
        f"board = {listing('same', 0)}",
        f"board = {listing('same')}",
        f"int[] moves = {{{', '.join(map(str, listing(-1, 0)))}}};",
        f"goesTo = {listing(None, 0)}",
        json.dumps({"size": 30, "board": listing(0, 0)}),
        "size: 30\nsquare,offset\n3,19\n8,18\n27,-26\n21,-12",
        "size: 30\ncell,move\n3,19\n8,18\n27,-26\n21,-12",
        "size: 30\nPole;Ruch\n3;+19\n8;+18\n27;-26\n21;-12",
        "size: 30\ntype,start,length\nladder,3,19\nladder,8,18\nsnake,27,26\nsnake,21,12",
        "size: 30\nsquare,forward,back\n3,19,\n8,18,\n27,,26\n21,,12",
        "size: 30\nsquare,ladder,snake\n3,22,\n8,26,\n27,,1\n21,,9",
        "let finalSquare = 30\nboard[03] = +19; board[08] = +18\nboard[27] = -26; board[21] = -12",
        "N = 30\nmoves[3] = 22\nmoves[8] = 26\nmoves[27] = 1\nmoves[21] = 9",
        "30 squares\n3: advance 19\n8: move forward 18 spaces\n27: go back 26\n21: back to 9",
        "30 squares\nIf you land on 3, climb the ladder to 22.\nOn square 8 fly to 26\n"
        "Square 27 sends you back to square 1\nLand on 21 and slide down to 9",
        "Our game\n30 squares\nSquare 3 - go to 22\nSquare 8 - go to 26\n"
        "Square 27 - oops, go back to 1\nSquare 21 - move back 12 squares",
        "n <- 30\nladder_start <- c(3, 8)\nladder_end <- c(22, 26)\n"
        "snake_start <- c(27, 21)\nsnake_end <- c(1, 9)",
        "size = 30\ndf = data.frame(start=c(3, 8, 27, 21),\n end=c(22, 26, 1, 9))",
        "size: 30\nfrom,3,8,27,21\nto,22,26,1,9",
        "size: 30\nSnake heads: 27, 21\nSnake tails: 1, 9\nLadder feet: 3 8\nLadder tops: 22 26",
        "size: 30\nstarts = [3, 8, 27, 21]\nends = [22, 26, 1, 9]",
        "board:\n  size: 30\n  ladders:\n    - {start: 3, end: 22}\n    - {start: 8, end: 26}\n"
        "  snakes:\n    - head: 27\n      tail: 1\n    - head: 21\n      tail: 9",
        "size: 30\nladders:\n  - [3, 22]\n  - [8, 26]\nsnakes:\n  27: 1\n  21: 9",
        "<game><size>30</size><ladders><ladder><bottom>3</bottom><top>22</top></ladder>"
        "<ladder><bottom>8</bottom><top>26</top></ladder></ladders><snakes>"
        '<snake head="27" tail="1"/><snake head="21" tail="9"/></snakes></game>',
        '<b size="30"><cell id="3" goto="22"/><cell id="8" goto="26"/><cell id="27" goto="1"/>'
        '<cell id="21" goto="9"/></b>',
        "size: 30\nCase;Avance de\n3;19\n8;18\n27;-26\n21;-12",
        '<board rows="5" columns="6"><jump from="3" to="22"/><jump from="8" to="26"/>'
        '<jump from="27" to="1"/><jump from="21" to="9"/></board>',
        "class Game {\n  static final int SIZE = 30;\n  int CELL_SIZE = 60;\n  void setUp() {\n"
        "    ladders.add(new Ladder(3, 22));\n    ladders.add(new Ladder(8, 26));\n"
        "    addSnake(27, 1);\n    addSnake(21, 9);\n    setBounds(10, 20);\n  }\n}",
        "int size = 30;\nmap.put(3, 22);\nmap.put(8, 26);\nmap.put(27, 1);\nmap.put(21, 9);",
        "size=30\nladders=2[3:22, 8:26]\nsnakes=2 (27-1 21-9)",
        "30\n2\n27 1\n21 9\n2\n3 22\n8 26\n3\nAnn\nBo\nPlayer 3",
        "<?php\n$size = 30;\n$jumps = [3 => 22, 8 => 26, 27 => 1, 21 => 9];",
        json.dumps(
            {
                "tiles": [
                    {"id": n, "nextTile": n + 1}
                    | ({"action": {"type": "Move", "destinationTileId": to}} if to else {})
                    for n, to in enumerate(listing(0), 1)
                ]
            }
        ),
        "size = 30\noffsets = {3: 19, 8: 18, 27: -26, 21: -12}",
        "The board has 30 squares.\nLadders (2): 3-22, 8-26\nSnakes = 2: 27-1, 21-9",
        "int n = 30;\nint[] snakeHeads = {27, 21};\nint[] snakeTails = {1, 9};\n"
        "int[] ladderStarts = {3, 8};\nint[] ladderEnds = {22, 26};",
        "size = 30\ndescription = 'Go to 30 from 1'\ndice = [{'min': 1, 'max': 6}]\n"
        "cell_size = 60\ncolors = {1: 'red'}\njumps = {3: 22, 8: 26, 27: 1, 21: 9}",
        "30 squares\nposition,new_position\n3,22\n8,26\n9,none\n27,1\n21,9\nPrinted 05/03/2024",
        "30 squares\n1,3,22\n2,8,26\n3,27,1\n4,21,9",
        "30 squares\nStart;Koniec\n3;22\n8;26\n27;1\n21;9",
    ],
)
def test_other_files_of_those_kinds(text):
    imported = read_text(text)
    assert (imported.board.squares, jumps(imported.board)) == (30, FOUR)
    assert not any("no size" in note for note in imported.assumed)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("square,bonus\n3,9\n12,5\n21,7\n30,4", "squares to go to or steps to move by.* 2=by"),
        ("3 8 27\n22 26 1", "starts above ends"),
        ("[[3, 8, 27, 21], [22, 26, 1, 9]]", "starts above ends"),
        (f"board = {listing(0)}", "nothing says which columns"),
        ("Nr;Ulica;Cena;Dom\n1;Wola;70;40\n3;Praga;90;40", "nothing says which columns"),
        ("a,b,c\n3,22,7\n8,26,9", "nothing says which columns"),
        ('[{"start": [2, 0], "end": [3, 3]}, {"start": [4, 4], "end": [1, 1]}]', "coordinates"),
        ('{"snakes": [{"from": {"x": 2, "y": 3}, "to": {"x": 1, "y": 0}}]}', "coordinates"),
        ("type,startRow,startCol,endRow,endCol\nladder,0,2,3,3", "coordinates"),
        ("3 22\nWhoever meets 8 is whisked off, reaching 26", "Line 2: cannot read"),
        ("3 22\nGo back 3 from square 27", "Line 2"),
        ("3 22\nSquare 9: go back 3 and miss a turn", "Line 2"),
        ("LADDERS=3(7-26,19-43)", "do not make pairs"),
        ("6 7\n4 19\n37 8", "may be a jump, or may say that there are 42 squares"),
        ("start,move\n3,9\n12,5\n21,7", "steps to move by"),
        ("a <- c(4, 13, 22, 35)\nb <- c(18, 29, 6, 16)", "No ladders"),
        ("30 2\n3 22\n27 1", "may be a jump, or may say that there are 30 squares"),
        ("square,effect\n5,pay 3 sweets", 'Line 2: "pay 3 sweets" is not an effect'),
        ("Position,Name,Rent 1,Rent 2,Rent 3\n1,Lane,3,15,45", "the rent with no houses"),
        ("Position,Name,Koszt\n1,Lane,70\n3,Row,90", '"Koszt" are not understood'),
    ],
)
def test_two_readings_or_none_stop_the_import(text, message):
    with pytest.raises(BoardError, match=message):
        read_text(text)


def test_effects_colours_and_text():
    board = read_text(
        "Forest walk\nSquare,Effect,Colour,Text\n1,,red,Gate\n2,Miss 2 turns,Light blue,\n"
        "3,go forward 2,#0f0,\n4,Roll again,,\n5,goose,,\n6,back to start,,\n7,Sing,,\n8,,,Home"
    ).board
    assert (board.name, board.squares, jumps(board)) == ("Forest walk", 8, {3: 5, 6: 0})
    assert board.specials == (Miss(2, 2), Again(4), Repeat(5))
    assert board.colours[:4] == ("red", "lightblue", "#00ff00", None)
    assert board.labels == {1: "Gate", 7: "Sing", 8: "Home"}
    assert read_text("3 22\nMiss a turn: 5, 12").board.specials == (Miss(5), Miss(12))


def test_a_grid_keeps_its_columns_or_gets_some_that_leave_no_hole():
    assert read_files([KINDS / "gridsize.txt"]).board.width == 7
    assert read_text("63 squares\n3 22").board.width == 9


@pytest.mark.parametrize(
    "text",
    [
        "Pos,Name,Price,House,Rent0,Rent1,Rent2,Rent3,Rent4,Rent5\n1,Mill Lane,70,40,{}",
        "Pos,Name,Price,House,Rent,Rent2,Rent3,Rent4,Rent5,Rent6\n1,Mill Lane,70,40,{}",
        "Pos,Name,Price,House,R1,R2,R3,R4,R5,R6\n1,Mill Lane,70,40,{}",
        "id,Name,Cost,Mortgage,Build cost,Site,1H,2H,3H,4H,Hotel\n1,Mill Lane,70,35,40,{}",
        "Feld,Straße,Kaufpreis,Hauspreis,Miete,1 Haus,2 Häuser,3 Häuser,4 Häuser,Hotel\n"
        "1,Mill Lane,70,40,{}",
        "Pos,Name,Price,House cost,Rent,Rent with set,1 house,2 houses,3 houses,4 houses,Hotel,"
        "Hotel cost\n1,Mill Lane,70,40,3,6,15,45,120,200,300,40",
        'Pos,Name,Price,House cost,Rents\n1,Mill Lane,70,40,"{}"',
        "Pos,Name,Price,House cost,Rents\n1,Mill Lane,70,40,3 6 15 45 120 200 300",
        '[{{"position": 1, "name": "Mill Lane", "price": 70, "housecost": 40, "rent": 3, '
        '"multipliedrent": [15, 45, 120, 200, 300]}}]',
        "{{1: {{'name': 'Mill Lane', 'cost': 70, 'improvementCost': 40, 'owner': None,"
        "'rentLevels': {{0: 3, 1: 15, 2: 45, 3: 120, 4: 200, 5: 300}}}}}}",
        "deeds:\n  - name: Mill Lane\n    position: 1\n    price: 70\n    house: 40\n"
        "    hotel: 200\n    rent: [{}]",
        '<board><street position="1" name="Mill Lane"><price>70</price><house>40</house>'
        "<rent>3</rent><rent>15</rent><rent>45</rent><rent>120</rent><rent>200</rent>"
        "<rent>300</rent></street></board>",
        'deeds = [Deed(name="Mill Lane", position=1, price=70, house_cost=40, rent=({}))]',
    ],
)
def test_other_ways_to_write_a_deed(text):
    assert mill_lane(read_text(text.format("3,15,45,120,200,300")).board) == MILL


@pytest.mark.parametrize("separator", [",", ";", "\t", " | "])
@pytest.mark.parametrize("title", ["", "Our town\n\n"])
@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_ordinary_variants_give_the_same_board(separator, title, case):
    def varied(name):
        header, *rows = (ROOT / "tests/data/imports" / name).read_text("utf-8-sig").splitlines()
        return title + "\n\n".join([case(header), *rows]).replace(",", separator)

    assert mill_lane(read_text(varied("kinds/deedstaxrow.csv")).board) == MILL
    assert len(jumps(read_text(varied("columns-swapped.csv")).board).items() & FOUR.items()) == 4


POLISH = "Nr;Ulica;Cena;Dom;A;B;C;D;E;F\n1;Żoliborz;70;40;3;15;45;120;200;300\n"
POLISH += "3;Wola;90;40;5;25;75;190;330;470"


def test_a_table_in_another_language_needs_only_what_its_values_cannot_tell():
    with pytest.raises(BoardError, match=r'"Cena" and "Dom" are not understood.* --columns'):
        read_text(POLISH)
    board = read_text(POLISH, Choices(("cena=price,4=house-cost",))).board
    assert mill_lane(board) == ("Żoliborz", *MILL[1:])


def test_choices_overrule_guesses():
    lines = (KINDS / "twobarelines.txt").read_text()
    assert jumps(read_text(lines, Choices(transpose=True)).board) == {5: 21, 12: 30, 26: 8, 34: 17}
    assert jumps(read_text(lines, Choices(("from,to,from,to",))).board)[5] == 12
    board = read_text("a,b,c\n22,7,3", Choices(("to,-,from",), squares=25)).board
    assert (board.squares, jumps(board)) == (25, {3: 22})


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ("from,too", '"too" is not a column\'s role'),
        ("from,to,text", 'does not fit the columns "a" and "b"'),
        ("c=to", "does not fit"),
        ("from,price", "not all roles of one game"),
        ("to,to", "half a pair"),
    ],
)
def test_columns_that_make_no_sense(columns, message):
    with pytest.raises(BoardError, match=message):
        read_text("a,b\n3,22", Choices((columns,)))


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        ("Żoliborz", "cp1250"),
        ("Łódź;Poznań;Śródmieście", "cp1250"),
        ("Václavské náměstí", "cp1250"),
        ("Mühlenweg;Schloßallee;60 €", "cp1252"),
        ("Château d’Eau;£60", "cp1252"),
        ("Rådhuspladsen;Østerbrogade", "cp1252"),
        ("Beşiktaş;Beyoğlu", "cp1254"),
        ("Житная улица;Нагатинская улица;Варшавское шоссе", "cp1251"),
        ("Арбат", "cp1251"),
        ("南京路;王府井大街", "gb18030"),
        ("臺北車站;中山路", "cp950"),
        ("רחוב דיזנגוף;שדרות רוטשילד", "cp1255"),
        ("Old Kent Road;£60", "cp1252"),
    ],
)
def test_code_pages(words, encoding):
    text = f"Position;Name\n1;{words}\n"
    assert decode(text.encode(encoding))[0] == text


LAUGHS = "a: &a [1, 1]\n" + "".join(
    f"{new}: &{new} [{', '.join([f'*{old}'] * 9)}]\n"
    for old, new in zip("abcdefghi", "bcdefghij", strict=True)
)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        pytest.param("[" * 100_000, "nested too deeply", id="brackets"),
        pytest.param("[" * 40 + "1" + "]" * 40, "nested too deeply", id="lists"),
        pytest.param("<a>" * 100_000, "nested too deeply", id="xml"),
        pytest.param("a:\n  b: " + "[" * 100_000, "nested too deeply", id="yaml"),
        pytest.param("a:\n  b: " + "[1, " * 50_000, "nested too deeply", id="yaml lists"),
        pytest.param("a: &a [*a]", "aliases|nested too deeply", id="ring"),
        pytest.param(LAUGHS, "aliases stand for too much", id="aliases"),
        ('<!DOCTYPE a [<!ENTITY b "3">]><a>&b;</a>', "entities are never expanded"),
    ],
)
def test_nesting_and_expansion_are_refused(text, message):
    with pytest.raises(BoardError, match=message):
        read_text(text)


def test_a_command_takes_several_files_and_tells_its_assumptions_in_json(tmp_path):
    (tmp_path / "ladders.csv").write_text("Góra;Dół\n22;3\n26;8", encoding="cp1250")
    (tmp_path / "snakes.csv").write_text("Góra;Dół\n27;1\n21;9", encoding="cp1250")
    flags = "--columns", "góra=top,dół=bottom", "--encoding", "cp1250", "--json"
    figures = json.loads(command("analyze", *sorted(tmp_path.iterdir()), *flags).stdout)
    assert {jump["from"]: jump["to"] for jump in figures["jumps"]} == FOUR
    assert figures["assumed"] == ["30 squares, since no size is given"]


def test_after_several_tables_a_command_still_takes_its_position_or_figure():
    duel = parse(["duel", "a.csv", "b.csv", "ours.json"])
    assert (duel.board, duel.position) == (["a.csv", "b.csv"], Path("ours.json"))
    assert parse(["duel", "a.csv", "b.csv"]).position is None
    assert parse(["duel", "monopoly-us", "ours"]).position == Path("ours")
    export = parse(["export", "a.csv", "b.csv", "board", "-o", "x.png"])
    assert (export.board, export.figure) == (["a.csv", "b.csv"], "board")


def test_a_doubt_stops_a_command_with_the_way_out():
    done = command("analyze", KINDS / "twobarelines.txt")
    assert (done.returncode, done.stdout) == (2, "")
    assert "--transpose" in done.stderr


def test_a_command_takes_a_sheet_and_roles_that_begin_with_a_dash(tmp_path):
    book = ROOT / "tests/data/sheets/sheet-for-each-kind.xlsx"
    figures = json.loads(command("analyze", book, "--sheet", "ladders", "--json").stdout)
    assert {jump["from"]: jump["to"] for jump in figures["jumps"]} == {3: 22, 8: 26, 20: 29}
    assert 'no sheet "Rules", only "' in command("analyze", book, "--sheet", "Rules").stderr
    assert "only a workbook" in command("analyze", KINDS / "gooselist.txt", "--sheet", 1).stderr
    (tmp_path / "ours.csv").write_text("7,3,22\n9,27,1")
    done = command("analyze", tmp_path / "ours.csv", "--columns", "-,from,to", "--json")
    assert {jump["from"]: jump["to"] for jump in json.loads(done.stdout)["jumps"]} == {3: 22, 27: 1}
