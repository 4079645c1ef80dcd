"""Whatever the readers are given, they return a valid board or raise our own one-line error."""

from collections.abc import Callable
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.errors import BoardError
from core.files import boardfile
from core.files.imports import Draft, File, Imported, read_files, read_text
from core.files.imports.reading import ROLES, Choices

DATA = Path(__file__).parents[2] / "data"
FILES = sorted(p for p in (DATA / "imports").rglob("[!.]*.*") if p.stem != "expected")
SHEETS = sorted((DATA / "sheets").glob("titled.*"))
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)

NUMBERS = ["0", "1", "3", "22", "39", "100", "-4", "1.400", "2,5", "1e9", "²", "٣", "9" * 5000]
WORDS = ["from", "to", "top", "tail", "Snakes", "ladder", "size", "chance", "x", "Total", "null"]
MARKS = [*",;\t\n\n\n \"'#{}[]():=%", "->", "\ud800"]
HEADINGS = ["Name", "Kind", "Group", "Colour", "Price", "House cost", "Rent", "Hotel", "2 owned"]
CELLS = ["", "", "street", "railroad", "utility", "Brown", "Railroads", "red", "$5", "1/2", "Go"]


def check(read: Callable[[], Imported]) -> None:
    try:
        imported = read()
    except BoardError as error:
        assert len(str(error).splitlines()) == 1
    else:
        assert boardfile.loads(boardfile.dumps(imported.board)) == imported.board
        assert all(len(note.splitlines()) == 1 for note in imported.assumed)


@pytest.fixture(scope="module")
def scratch(tmp_path_factory: pytest.TempPathFactory) -> Path:
    return tmp_path_factory.mktemp("imports") / "board"


@seeded
@given(
    st.text() | st.lists(st.sampled_from(NUMBERS + WORDS + MARKS * 2), max_size=30).map(" ".join)
)
def test_any_text(text: str) -> None:
    check(lambda: read_text(text))


@seeded
@given(
    st.recursive(
        st.integers(-1, 40) | st.sampled_from(NUMBERS + WORDS) | st.none(),
        lambda inner: (
            st.lists(inner, max_size=3)
            | st.dictionaries(st.sampled_from(NUMBERS + WORDS + HEADINGS), inner, max_size=3)
        ),
        max_leaves=10,
    )
)
def test_any_nesting(value: object) -> None:
    check(lambda: read_text(repr(value)))


@seeded
@given(st.lists(st.sampled_from(HEADINGS), unique=True, min_size=1), st.data())
def test_any_table_of_deeds(headings: list[str], data: st.DataObject) -> None:
    cells = st.lists(st.sampled_from(CELLS + NUMBERS[:8]), max_size=len(headings))
    rows = data.draw(st.lists(st.tuples(st.integers(0, 41), cells), max_size=3))
    lines = [["Position", *headings], *([str(position), *row] for position, row in rows)]
    check(lambda: read_text("\n".join(map(";".join, lines))))


@seeded
@given(st.sampled_from(FILES + SHEETS), st.floats(0, 1), st.integers(0, 3), st.binary(max_size=3))
def test_any_damaged_file(scratch: Path, path: Path, where: float, cut: int, put: bytes) -> None:
    data = path.read_bytes()
    at = int(where * len(data))
    scratch.write_bytes(data[:at] + put + data[at + cut :])
    check(lambda: read_files([scratch]))


@seeded
@given(st.sampled_from(FILES), st.sampled_from(list(ROLES)), st.booleans(), st.data())
def test_any_choices(path: Path, game: str, transpose: bool, data: st.DataObject) -> None:
    draft = Draft([File.at(path)], Choices(transpose=transpose, game=game))
    offered = st.sampled_from(ROLES[game])
    columns = tuple(
        ",".join(data.draw(st.just(role or "-") | offered) for role in roles)
        for roles in (draft.reading.roles if draft.reading else ())
    )
    check(Draft(draft.files, draft.choices._replace(columns=columns)).finished)


@seeded
@given(
    st.dictionaries(st.integers(1, 999), st.integers(0, 999), min_size=1, max_size=12),
    st.sampled_from([",", ";", "\t", " ", "   ", " | ", ", ", " -> ", "-", ": "]),
    st.sampled_from(["", "Our board\n", "Year 3, room 12; 2024 edition\n\n", "# 1, 2\n"]),
    st.booleans(),
)
def test_no_jump_is_lost(jumps: dict[int, int], separator: str, title: str, header: bool) -> None:
    pairs = [(source, to if to != source else 0) for source, to in jumps.items()]
    rows = [("from", "to")] * header + pairs
    board = read_text(title + "\n".join(f"{a}{separator}{b}" for a, b in rows)).board
    assert [(jump.source, jump.to) for jump in board.jumps] == sorted(pairs)
