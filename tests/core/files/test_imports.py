"""Race boards as people keep them."""

import json
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from core.errors import BoardError
from core.files.imports import Imported, read_files, read_text

ROOT = Path(__file__).parents[3]
SAMPLES = ROOT / "tests/data/imports"
SHEETS = ROOT / "tests/data/sheets"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text())
SIX = [(3, 22), (8, 26), (17, 4), (20, 29), (21, 9), (27, 1)]
FOUR = [(3, 22), (8, 26), (21, 9), (27, 1)]
TITLES = {"excel-semicolons.csv": "Année 3 : notre jeu", "deeds-european.csv": "Our town"}
SAMPLE_ERRORS = {
    "two-from-one-square.csv": "Line 4: square 3 already .* line 2",
    "half-a-pair.csv": "Line 3: half a pair",
    "snake-that-climbs.txt": "snake from 9 to 21 goes up",
}


def pairs(imported: Imported) -> list[tuple[int, int]]:
    return [(jump.source, jump.to) for jump in imported.board.jumps]


def open_files(folder: Path, files: dict[str, str]) -> Imported:
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    return read_files([folder / name for name in files])


@pytest.mark.parametrize("name", EXPECTED)
def test_each_sample_means_what_is_expected(name: str) -> None:
    expected, path = EXPECTED[name], SAMPLES / name
    if "error" in expected:
        with pytest.raises(BoardError, match=f"^{name}: .*{SAMPLE_ERRORS[name]}"):
            read_files([path])
        return
    imported = read_files([path])
    assert (imported.board.name, imported.native) == (TITLES.get(name, path.stem), False)
    if "monopoly" in expected:
        assert imported.board.squares[39].rent[5] == 2400
        return
    assert pairs(imported) == [tuple(pair) for pair in expected["jumps"]]
    assert imported.board.squares == (expected["squares"] or 30)
    assert any("no size" in note for note in imported.assumed) == (expected["squares"] is None)


@pytest.mark.parametrize(
    "text",
    [
        "3,22\n8,26\n27,1\n21,9",
        "3,22,8,26,27,1,21,9",
        "3,22;8,26;27,1;21,9",
        "3,0;22,0\n8,0;26,0\n27,0;1,0\n21,0;9,0",
        "3.0\t22.0\n8.0\t26.0\n27.0\t1.0\n21.0\t9.0",
        '"3","22"\n"8","26"\n"27","1"\n"21","9"',
        "(3, 22), (8, 26)\n(27, 1), (21, 9)",
        "3 - 22\n8–26\n27 => 1\n9 <- 21",
        "1. 3 to 22\n2. 8 to 26\n3) 27 to 1\n4) 21 to 9",
        "- 3 22\n- 8 26 # the long one\n* 27 1\n* 21 9 // ouch",
        "Ladder 1: 3-22\nLadder 2: 8-26\nSnake 1: 27-1\nSnake 2: 21-9",
        "A ladder from 3 to 22\nto 26 from 8\nsnake tail 1 head 27\n21 down to 9",
        "Ladders: 3-22,\n8-26\nSnakes: 27-1,\n21-9",
        "Ladders: 3-22, 8-26. Snakes: 27-1, 21-9.",
        "3-22 ladder, 27-1 snake\n8-26 (ladder)\n21-9",
        "LADDERS\n3 22\n8 26\n\nSNAKES\n27 1\n21 9",
        "[ladders]\n3 = 22\n8 = 26\n[snakes]\n27 = 1\n21 = 9",
        "2\n27 1\n21 9\n2\n3 22\n8 26",
        "Snakes: 2\n27 1\n21 9\nLadders: 2\n3 22\n8 26",
        "Snakes\n27 1\nSnakes and ladders\n3 22\n8 26\n21 9",
        "L 3 22\nL 8 26\nS 27 1\nS 21 9",
        "From start to finish\n3 22\n8 26\n27 1\n21 9",
        "End of term game\n3 22\n8 26\n27 1\n21 9",
        "Snakes and Ladders 2024\n3 22\n8 26\n27 1\n21 9",
        "# to from\n22 3\n26 8\n1 27\n9 21",
        "to from\n22,3\n26,8\n1,27\n9,21",
        "to,from\n22 3\n26 8\n1 27\n9 21",
        "from,to\n3 -> 22\n8 -> 26\n27,1\n21,9",
        "sep=;\nvon;nach\n3;22\n8;26\n27;1\n21;9",
        "#,from,to\n1,3,22\n2,8,26\n3,27,1\n4,21,9",
        "Square,Name,Goes to\n3,a,22\n8,b,26\n27,c,1\n21,d,9",
        "| to | from |\n|---|---|\n| 22 | 3 |\n| 26 | 8 |\n| 1 | 27 |\n| 9 | 21 |",
        "End square   Start square\n22   3\n26   8\n 1  27\n 9  21",
        'from,to,note\n3,22,"oops\n8,26,\n27,1,\n21,9,',
        "type,top,bottom\nL,22,3\nL,26,8\nS,27,1\nS,21,9",
        "Ladders,,Snakes,\n3,22,27,1\n8,26,,\n,,21,9",
        "Ladders,Snakes\n3-22,27-1\n8-26,21-9",
        "Ladders,,,Snakes,\nTop,Bottom,,Top,Bottom\n22,3,,27,1\n26,8,,21,9",
        "Ladders\nbottom,top\n3,22\n8,26\nSnakes\ntail,head\n1,27\n9,21",
        "type,from,to\nx,3,22\nx,8,26\nx,27,1\nx,21,9\nTotal,59,58",
        "[[3, 22], [8, 26], [27, 1], [21, 9]]",
        "[3, 22]\n[8, 26]\n[27, 1]\n[21, 9]",
        "LADDERS = {3: 22, 8: 26}  # up\nSNAKES: dict[int, int] = {27: 1, 21: 9}",
        "portals = {3: 22, 8: 26, 27: 1, 21: 9}\ndice = [1, 6]",
        "const jumps = new Map([[3, 22], [8, 26], /* down */ [27, 1], [21, 9]]);",
        "int[][] moves = {{3, 22}, {8, 26}, {27, 1}, {21, 9}};",
        "{3 => 22, 8 => 26, 27 => 1, 21 => 9}",
        "board = [Ladder(3, 22), Ladder(8, 26), Snake(27, 1), Snake(21, 9)]",
        "[{id: 1, to: 22, from: 3}, {from: 8, to: 26}, {start: 27, end: 1}, {from: 21, to: 9}]",
        '{"from": [3, 8, 27, 21], "to": [22, 26, 1, 9]}',
        '{"3": {"to": 22}, "8": {"to": 26}, "27": {"to": 1}, "21": {"to": 9}}',
        '{"ladders": ["3-22", "8-26"], "snakes": "27-1, 21-9"}',
        '{"game": "Ours", "start": 1, "end": 30, "players": [[1, 2]],\n'
        ' "board": {"ladders": [[3, 22], [8, 26]], "snakes": [[27, 1], [21, 9]]}}',
    ],
)
def test_ways_to_write_the_same_jumps(text: str) -> None:
    assert pairs(read_text(text)) == FOUR


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "nothing to read"),
        ("Dear diary", "No ladders, chutes or deeds"),
        ("3 22\n8\n20 29", "Line 2: 8 is half a pair"),
        ("8\n3 22\n20 29", "Line 1: 8 is .* neither the size nor a right count"),
        ("3 22\n8 26 5", "Line 2: the numbers do not make pairs"),
        ("Ladders: 3-22, 8, 20-29, 5", "do not make pairs"),
        ("3,22,27,1\n8,,21,", "Line 2"),
        ("March 5, 2024\n3 22\n8 26", "Line 1: cannot read"),
        ("Snake heads: 27, 21\nSnake tails: 1", "Line 1: half a pair"),
        ('{"snakes": [{"a": 1, "b": 27}, {"a": 9, "b": 21}]}', "snake from 1 to 27 goes up"),
        ("3 22\n8 2o", "Line 2: cannot read"),
        ("3 22\nLadder 8 to twenty", "Line 2: cannot read"),
        ("3 22\n27,-1", 'Line 2: "-1" is not the number of a square'),
        ("3 22.5", '"22.5" is not the number of a square'),
        ("3 22\n5 5", "Line 2: the jump from 5 ends where it starts"),
        ("0 22", "Line 1: the ladder from 0 to 22 must start"),
        ("3 20000", "Line 1: .* end by 10000"),
        ("size: 20\n3 22", "Line 2: .* end by 20"),
        ("size: 30\nsize: 40\n3 22", "both 30 and 40"),
        ("size: 99999999999999999\n3 22", "squares must be from 2 to 10,000"),
        ("size: 10001\n3 22", "squares must be from 2 to 10,000"),
        ("Ladders\n3 22\n27 1", "Line 3: the ladder from 27 to 1 goes down"),
        ("type,from,to\nSnake,3,22", "Line 2: the snake from 3 to 22 goes up"),
        ("top,bottom\n22,3", "Line 2: nothing says whether"),
        ("from,to\n3,22\n#REF!,26", 'Line 3: "#REF!" is not'),
        ("from,to\n3,22\nn/a,26", 'Line 3: "n/a" is not'),
        ("from,to\n3,22,8,26", 'Line 2: "8" is in a column with no heading'),
        ("from,to,to\n3,22,26", "Line 2: square 3 already has"),
        ("top,from,to\n22,3,4", "half a pair"),
        ("from,to,chance\n3,22,50", 'Line 2: "50" is not a chance'),
        ('from,to,note\n3,22,"two\nlines"\n8,,', "Line 4: half a pair"),
        ("{3: 22,\n 3: 26}", "Line 2: square 3 already has the ladder from 3 to 22, from line 1"),
        ("{3: 22,\n 8: None}", "Line 2"),
        ("{3: 22,\n 8: 26", "Line 1: a bracket is never closed"),
        ("[[3, 22],\n [8]]", "Line 2"),
        ("[[40], [3, 22]]", "Line 1: half a pair"),
        ('[{"from": 3, "to": 22},\n {"from": 8}]', "Line 2: half a pair"),
        ('{"from": [3, 8], "to": [22]}', "half a pair"),
        ("{3: 20 + 2}", "do not make pairs"),
        ("[" * 100, "nested too deeply"),
        ("3 22\n8\x0026", "Line 2: there is a control character"),
    ],
)
def test_what_is_in_doubt_is_refused(text: str, message: str) -> None:
    with pytest.raises(BoardError, match=message):
        read_text(text)


@pytest.mark.parametrize(
    ("text", "squares", "assumed"),
    [
        ("3 22", 30, True),
        ("3 80", 80, True),
        ("3 81", 100, True),
        ("80 100", 100, True),
        ("100 3", 110, True),
        ('{"font": {"size": 64}, "ladders": {"3": 22}}', 30, True),
        ("64\n3 22", 64, False),
        ("64\n1\n3 22", 64, False),
        ("Board: 8x8\n3 22", 64, False),
        ("3 22\n64 squares", 64, False),
        ("size,64\nfrom,to\n3,22", 64, False),
        ("from,to\n3,22\nsize,64", 64, False),
        ("BOARD_SIZE = 64\nladders = {3: 22}", 64, False),
        ('{"board": {"numCells": 64}, "ladders": {"3": 22}}', 64, False),
    ],
)
def test_size(text: str, squares: int, assumed: bool) -> None:
    imported = read_text(text)
    assert imported.board.squares == squares
    said = imported.assumed if assumed else imported.understood
    assert any(f"{squares} squares" in sentence for sentence in said)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("3 22\nClass 4", 'Line 2: passed over "Class 4"'),
        ("Ours\nSeason 2023-24\nfrom,to\n3,22", 'Line 2: passed over "Season 2023-24"'),
        ("3 22\n# 8 26", 'Line 2: passed over "# 8 26"'),
        ("{3: 22,\n# 8: 26\n}", 'Line 2: passed over "# 8: 26"'),
        ("from,to\n3,22\nMade by class 4", 'Line 3: passed over "Made by class 4"'),
        ("id,from,to\n1,3,22", 'Left out the column "id"'),
        ("Rope 3 22", 'Took the numbers beside "Rope" as a jump'),
        ("3 22\n3 22", "Line 2: the ladder from 3 to 22 is repeated, and counts once"),
        ('{"dice": [1, 6], "ladders": {"3": 22}}', 'Line 1: passed over "dice: 1, 6"'),
    ],
)
def test_what_is_left_out_is_listed(text: str, note: str) -> None:
    imported = read_text(text)
    assert pairs(imported) == [(3, 22)]
    assert note in imported.assumed


def test_chances() -> None:
    board = read_text("from;to;chance\n3;22;50%\n8;26;0,25\n27;1;").board
    assert [jump.chance for jump in board.jumps] == [0.5, 0.25, 1]


def test_the_look_follows_the_words() -> None:
    assert read_text("Snakes: 27-1").board.look == "snakes"
    assert read_text("snakes = [(27, 1)]").board.look == "snakes"
    assert read_text("Chutes: 27-1").board.look == "chutes"


def test_code_is_never_run(tmp_path: Path) -> None:
    witness = tmp_path / "ran"
    with pytest.raises(BoardError):
        read_text(f"{{3: open({str(witness)!r}, 'w')}}")
    assert not witness.exists()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_encodings_and_line_ends(tmp_path: Path, encoding: str, end: str) -> None:
    path = tmp_path / "board.csv"
    path.write_bytes(end.join(["Arrivée;Départ", "22;3", "1;27"]).encode(encoding))
    imported = read_files([path])
    assert pairs(imported) == [(3, 22), (27, 1)]
    assert any("cp1252" in note for note in imported.assumed) == (encoding == "cp1252")


def test_two_files_make_one_board(tmp_path: Path) -> None:
    files = {"snakes.csv": "top,bottom\n27,1\n21,9", "ladders.csv": "2\n3,22\n8,26"}
    imported = open_files(tmp_path, files)
    assert pairs(imported) == FOUR
    assert imported.board.look == "snakes"


@pytest.mark.parametrize(
    ("snakes", "message"),
    [
        ("27,1\n9,21", "^Line 2 of snakes.csv: the snake from 9 to 21 goes up"),
        ("3,1", "Line 1 of ladders.csv: square 3 .* line 1 of snakes.csv"),
        ('{"format": 1, "game": "race", "squares": 9}', "^snakes.csv: .* by itself"),
    ],
)
def test_faults_among_two_files_name_the_file(tmp_path: Path, snakes: str, message: str) -> None:
    with pytest.raises(BoardError, match=message):
        open_files(tmp_path, {"snakes.csv": snakes, "ladders.csv": "3,22"})


def test_alone_a_file_named_snakes_may_be_the_whole_game(tmp_path: Path) -> None:
    assert pairs(open_files(tmp_path, {"snakes.csv": "3,22\n27,1"})) == [(3, 22), (27, 1)]


@pytest.mark.parametrize(
    "name", ["titled.xlsx", "titled.ods", "titled.xls", "sheet-for-each-kind.xlsx"]
)
def test_spreadsheets(name: str) -> None:
    imported = read_files([SHEETS / name])
    assert pairs(imported) == SIX
    assert imported.board.name == "Class 4 board" or "hidden sheet" in imported.assumed[-1]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("pair-became-a-date.xlsx", "Row 2: .*2024-03-22"),
        ("formula-with-no-result.xlsx", 'Row 3: "a formula with no saved result" is not'),
        ("far-cell.xlsx", "Cell XFD1048576 is too far out"),
    ],
)
def test_faults_in_spreadsheets(name: str, message: str) -> None:
    with pytest.raises(BoardError, match=f"^{name}: {message}"):
        read_files([SHEETS / name])


@pytest.mark.parametrize("error", ["#REF!", "#N/A"])
def test_a_formula_in_error_is_not_an_empty_cell(tmp_path, error) -> None:
    with (
        zipfile.ZipFile(SHEETS / "formula-with-no-result.xlsx") as book,
        zipfile.ZipFile(tmp_path / "error.xlsx", "w") as copy,
    ):
        for name in book.namelist():
            part = book.read(name).decode().replace("><f>", ' t="e"><f>')
            copy.writestr(name, part.replace("<v />", f"<v>{error}</v>"))
    with pytest.raises(BoardError, match=f'Row 3: "{error}" is not'):
        read_files([tmp_path / "error.xlsx"])


def test_the_largest_board_is_read_and_far_more_is_refused() -> None:
    text = "\n".join(f"{square} {square + 1}" for square in range(1, 10_000))
    assert len(read_text(text).board.jumps) == 9_999
    with pytest.raises(BoardError, match="too many for a board"):
        read_text("1,2,3,4,5,6,7,8,9,10\n" * 31_000)


def test_reading_plain_text_loads_no_heavy_library() -> None:
    code = (
        "import sys, core.files.imports as imports; imports.read_text('3 22');"
        "print({'python_calamine', 'chardet', 'scipy', 'PIL', 'yaml'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT).strip() == b"set()"
