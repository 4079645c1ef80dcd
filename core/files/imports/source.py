"""What every file is turned into: tables of text that knows its line, and loose facts."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ...errors import BoardError
from ...words import listed, one_line

MAX_CELLS = 300_000  # well above the largest board, yet the wrong file is refused at once
MAX_COLUMNS = 500
TOO_MUCH = f"There are more than {MAX_CELLS:,} values here, which is too many for a board"
TOO_WIDE = "this row has too many columns for a board"
POINTS = "The ends of the jumps are x, y coordinates ({}), and square numbers are needed"
NOTHING = "No ladders, chutes or deeds were found. Give each jump as two numbers: 3 22"
SIZE_FLAG = "give the number of squares with --squares"
COLUMNS_FLAG = "say what each column is with --columns"
SHEET_FLAG = "to read one sheet alone, give --sheet"
SETTING = re.compile(r"([^\W\d][^\d:=]*?) *+[:=,;\t] *+(\d{1,5})(?:, (\d{1,3}))?\W*")
BLANKS = ("", "-", "–", "—", "n/a", "na", "null", "none", "nil")

Tests = dict[str, Callable[[str], object]]  # of a cell, by the name that rules know them by


class Place(NamedTuple):
    number: int
    source: str = ""  # the file or sheet, when there are several
    unit: str = "line"

    def __str__(self) -> str:
        return f"{self.unit} {self.number}" + (f" of {self.source}" if self.source else "")

    def says(self, words: str) -> str:
        return f"{str(self)[0].upper()}{str(self)[1:]}: {words}"


class Doubt(BoardError):
    """A question for the user, with the flag that answers it on the command line."""

    def __init__(self, cause: str, way_out: str = COLUMNS_FLAG) -> None:
        super().__init__(cause)
        self.way_out = way_out


@contextmanager
def at(place: Place) -> Iterator[None]:
    """Errors in the block name this line."""
    try:
        yield
    except BoardError as error:
        raise Doubt(place.says(str(error)), getattr(error, "way_out", "")) from None


class Row(NamedTuple):
    """A line that is not blank, both cut into cells and as it was written."""

    place: Place
    cells: tuple[str, ...]
    text: str
    kind: str = ""  # "ladder" or "snake", if a heading, a key or a file's name says so

    @classmethod
    def of(cls, place: Place, cells: Iterable[str], kind: str = "") -> "Row":
        cells = tuple(cell.strip() for cell in cells)
        return cls(place, cells, "\t".join(cells).strip(), kind)

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def is_aside(self) -> bool:
        """A comment or a total. A formula's error also starts with #."""
        total = r"(?i:(grand |sub)?(totals?|sum|summe|average|mean)):?($|[,;])"
        return bool(re.match(rf"//|#(?!N/A|[A-Z/0]+[!?])|{total}", "".join(self.filled[:1])))


@dataclass
class Table:
    headings: tuple[str, ...]  # a row may have more cells than these
    name: str = ""
    rows: list[Row] = field(default_factory=list)
    is_extra: bool = False  # its key, such as "dice", does not suggest a board

    @property
    def columns(self) -> range:
        return range(max([len(self.headings), *(len(row.cells) for row in self.rows)]))

    def heading(self, column: int) -> str:
        return self.headings[column] if column < len(self.headings) else ""

    def mention(self, *columns: int) -> str:
        return listed([quoted(self.heading(c)) if self.heading(c) else c + 1 for c in columns])

    def mostly(self, column: int, test: Callable[[str], object]) -> bool:
        """Whether most of a column's first values pass the test."""
        cells = (row.cell(column) for row in self.rows[:200] if len(row.filled) > 1)
        values = [cell for cell in cells if cell.casefold() not in BLANKS]
        return 2 * sum(bool(test(value)) for value in values) > len(values)

    def looks(self, column: int, tests: Tests) -> set[str]:
        """The names of the tests that most of a column's values pass."""
        return {name for name, test in tests.items() if self.mostly(column, test)}

    def values(self, column: int) -> list[str]:
        return [cell for row in self.rows if (cell := row.cell(column)).casefold() not in BLANKS]


@dataclass
class Source:
    """All that the files hold. The notes own up to whatever is guessed or passed over."""

    squares: int | None = None  # as the user says
    settings: dict[str, Any] = field(default_factory=dict)  # under a table that we exported
    tables: list[Table] = field(default_factory=list)
    facts: list[tuple[str, int]] = field(default_factory=list)  # size, rows, columns, players
    passed_over: list[tuple[Place, str]] = field(default_factory=list)
    unread: list[tuple[Row, BoardError]] = field(default_factory=list)  # lines that are no jump
    notes: list[str] = field(default_factory=list)
    title: str = ""
    is_confirmed: bool = False  # the user has given every column its role
    snakes: bool = False  # whether that is what they call chutes

    def take_remark(self, row: Row, may_be_title: bool) -> None:
        if may_be_title and not self.title:
            self.title = row.filled[0] if len(row.filled) == 1 else row.text.strip(",;")
        else:
            self.pass_over(row.place, row.text)

    def pass_over(self, place: Place, text: str) -> None:
        self.notes.append(place.says(f"passed over {quoted(text)}"))
        self.passed_over.append((place, text))


def numbered(noun: str, which: Sequence[object], most: int = 10) -> str:
    """Such as "square 5" or "squares 5 and 15"."""
    return f"{noun}{'s' if len(which) > 1 else ''} {listed(which, most=most)}"


def quoted(text: str) -> str:
    """The user's text, short and on one line."""
    return '"' + one_line(text[:1000]).strip(",;") + '"'
