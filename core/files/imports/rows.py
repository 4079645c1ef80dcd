"""What every source is turned into: tables of text cells that remember where they came from."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from ...errors import BoardError

# Well above the largest board, and low enough that the wrong file is refused at once.
MAX_CELLS = 300_000
TOO_MUCH = f"There are more than {MAX_CELLS:,} values here, which is too many for a board"

_MAX_LINE = 200_000
_MAX_COLUMNS = 500
_FORMULA_ERROR = re.compile(r"#(N/A|[A-Z/0]+[!?])")
_TOTAL = re.compile(r"(grand |sub)?(totals?|sum|summe|average|mean):?", re.IGNORECASE)

Kind = Literal["ladder", "snake"]


@dataclass(frozen=True)
class Place:
    number: int
    source: str = ""  # the file or sheet, when there are several
    unit: str = "line"

    def __str__(self) -> str:
        return f"{self.unit} {self.number}" + (f" of {self.source}" if self.source else "")

    def beside(self, other: "Place") -> str:
        if self.source != other.source:
            return f"{self} and {other}"
        if self.number == other.number:
            return str(self)
        return f"{self.unit}s {self.number} and {str(other).removeprefix(other.unit + ' ')}"

    def says(self, words: str) -> str:
        return f"{self.unit.title()}{str(self).removeprefix(self.unit)}: {words}"

    def error(self, cause: str) -> BoardError:
        return BoardError(self.says(cause))


@dataclass(frozen=True)
class Row:
    """A line that is not blank, both cut into cells and as it was written."""

    place: Place
    cells: tuple[str, ...]
    text: str
    aside: bool = False  # a comment, or a key that is not about the board

    def __post_init__(self) -> None:
        if len(self.text) > _MAX_LINE:
            raise self.place.error("this is too long to be part of a board")

    @classmethod
    def of(cls, place: Place, cells: Iterable[str]) -> "Row":
        cells = tuple(cell.strip() for cell in cells)
        return cls(place, cells, "\t".join(cells).strip(), is_comment(cells[0] if cells else ""))

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def is_total(self) -> bool:
        return bool(_TOTAL.fullmatch(next(filter(None, self.cells), "")))

    @property
    def has_numbers(self) -> bool:
        """Whether a cell is a number, as none is in a header."""
        return any(re.fullmatch(r"\W*+\d[\W\d]*", cell) for cell in self.cells)

    @property
    def may_be_header(self) -> bool:
        return len(self.cells) <= _MAX_COLUMNS and not self.has_numbers


@dataclass(frozen=True)
class Table:
    rows: tuple[Row, ...]
    kind: Kind | None = None  # what its key, its sheet or its file says that all its jumps are
    name: str = ""


@dataclass
class Notes:
    """What the user is told before the board is used."""

    understood: list[str] = field(default_factory=list)
    assumed: list[str] = field(default_factory=list)

    def pass_over(self, row: Row) -> None:
        if not row.aside or any(map(str.isdigit, row.text)):
            self.assumed.append(row.place.says(f"passed over {quoted(row.text)}"))

    def leave_out(self, header: Row, columns: Iterable[int], rows: Iterable[Row]) -> None:
        """Own up to the columns that hold something and were not read."""
        filled = {column for row in rows for column, cell in enumerate(row.cells) if cell}
        names = [
            quoted(header.cell(c)) if header.cell(c) else str(c + 1) for c in columns if c in filled
        ]
        if names:
            self.assumed.append(
                f"Left out the {'column' if len(names) == 1 else 'columns'} {listed(names)}"
            )


def is_comment(text: str) -> bool:
    return text.startswith(("#", "//")) and not _FORMULA_ERROR.match(text)


def quoted(text: str) -> str:
    """The user's text, short and on one line."""
    text = " ".join(text.split()).strip(",;")
    text = "".join(char if char.isprintable() else "?" for char in text[:61])
    return f'"{text}"' if len(text) <= 60 else f'"{text[:57]}..."'


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: list[str], most: int = 6) -> str:
    if len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1} more"]
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))
