"""Boards as people keep them, in three steps with one value between each.

1. Files are read into a `Source`: `grids` and `trees` parse, and `sheets` or `lines` make tables.
2. A `Reading` gives the game and each column's role: a guess, which `Choices` overrule.
3. The two make a board: `race` or `monopoly`.

`vocabulary` is how words are understood at each step. What they mean is data, in `words`, `effects`
and `deed_words`; `race_columns` and `deed_columns` hold the rules for a column's role.

Every word and number of a file is accounted for. It is used, or listed among the notes, or the
cause of a refusal; and nothing is filled in that the file may be saying.
"""

import re
import unicodedata
from collections.abc import Callable, Sequence
from copy import copy
from itertools import zip_longest
from pathlib import Path, PurePath
from typing import NamedTuple

from ...errors import BoardError, require
from ...words import listed
from .. import boardfile, settings
from ..disk import MAX_BYTES, read_bytes
from ..text import decode
from .grids import EXPORTED, WORKBOOKS, read_rows, read_sheets
from .lines import Lines
from .monopoly import Monopoly
from .race import Race
from .reading import Choices, Reading, chosen_game, columns_fit, is_deeds, names_squares, reading_of
from .sheets import (
    deed_header,
    has_columns,
    is_sideways,
    plain_tables,
    wanted_sheets,
    without_settings,
)
from .source import MAX_COLUMNS, NOTHING, POINTS, SHEET_FLAG, Doubt, Place, Row, Source
from .trees import lines_of, read_tree
from .words import SERPENTS, kind_in

GUESSED = Choices()
_BUILDERS: dict[str, type[Race | Monopoly]] = {"race": Race, "monopoly": Monopoly}
# Not found by parsing, so that a board file with a slip in it is still reported as one.
_NATIVE_KEY = re.compile(r'"format"\s*:\s*\d|"game"\s*:\s*"(race|monopoly)"')
_CODE_FENCE = re.compile(r"(?m)^```\w*$")  # copied along from a chat or a README
_TWO_POINTS = re.compile(r"\(\d+, ?\d+\) ?(->|=>|→|to|:) ?\(\d+, ?\d+\)")
_SNAKES = re.compile(rf"(?i:(?<![a-z])({SERPENTS.replace(' ', '|')}))|Snake")


class File(NamedTuple):
    name: str  # empty for text that was typed or pasted
    data: bytes

    @classmethod
    def at(cls, path: Path) -> "File":
        return cls(" ".join(path.name.encode(errors="replace").decode().split()), read_bytes(path))


class Imported(NamedTuple):
    board: boardfile.AnyBoard
    native: bool = False  # it was a .boardodds document
    understood: tuple[str, ...] = ()
    assumed: tuple[str, ...] = ()


def read_files(paths: Sequence[Path], choices: Choices = GUESSED) -> Imported:
    """One file, or several that make one board between them."""
    return Draft([File.at(path) for path in paths], choices).finished()


def read_text(text: str, choices: Choices = GUESSED) -> Imported:
    return Draft([File("", text.encode(errors="replace"))], choices).finished()


class Draft:
    """The files, read as far as they can be: to a board, or to a problem that the user may mend."""

    def __init__(self, files: Sequence[File], choices: Choices = GUESSED) -> None:
        self.files, self.choices, self.source = files, choices, Source(choices.squares)
        self.texts: list[str] = []  # of the files that are text, other than board files
        self.encoding: str | None = None  # if it had to be guessed
        self.sheets: list[str] = []  # of the workbooks, whether or not they were read
        self._rows: list[tuple[str, list[Row]]] = []  # of each file or sheet that is read, by name
        self.is_sideways = False  # the headings run down the side, so rows and columns are swapped
        self.reading: Reading | None = None
        self.imported: Imported | None = None
        self.problem, self.way_out, names = "", "", []
        try:
            for file in files:
                names = [file.name]
                self._read(file)
            names = [file.name for file in files]
            require(self.sheets or not choices.sheet, "only a workbook has sheets to choose from")
            self.imported = self.imported or self._build()
        except BoardError as error:
            self.problem, self.way_out = " ".join(str(error).split()), getattr(error, "way_out", "")
            if len(self._rows) > len(files) and not self.way_out:
                self.way_out = SHEET_FLAG
            if any(names) and not any(f" of {name}" in self.problem for name in names):
                self.problem = f"{' and '.join(names)}: {self.problem}"

    def finished(self) -> Imported:
        if self.imported is None:
            raise BoardError("; ".join(filter(None, [self.problem, self.way_out])))
        return self.imported

    def _read(self, file: File) -> None:
        source, path, several = self.source, PurePath(file.name.lower()), len(self.files) > 1
        where, is_native = file.name if several else "", path.suffix == boardfile.SUFFIX
        require(len(file.data) <= MAX_BYTES, "The text is larger than the limit of 20 MB")
        if file.data.startswith(WORKBOOKS) and not is_native:
            sheets = read_sheets(file.data, where, source.notes)
            self.sheets += sheets
            sheets = wanted_sheets(sheets, self.choices.sheet, source.notes)
            text = " ".join([*sheets, *(row.text for rows in sheets.values() for row in rows)])
        else:
            text, encoding = decode(file.data, self.choices.encoding if file.name else "utf-8")
            if not (self.choices.encoding or encoding.startswith(("ascii", "utf"))):
                self.encoding = encoding
                source.notes.append(f"Read {file.name} as {encoding}: check its accents")
            if is_native or (text.lstrip().startswith("{") and _NATIVE_KEY.search(text)):
                require(not several, "A board file is a whole board, so open it by itself")
                self.imported = Imported(boardfile.loads(text), True, (), tuple(source.notes))
                return
            self.texts.append(text)
            require(text.strip(), "There is nothing to read")
            text, tree = _CODE_FENCE.sub("", text), None
            if not EXPORTED.search(text):
                text = unicodedata.normalize("NFC", text).replace("\xa0", " ")
                tree = read_tree(text, path.suffix, where, source)
            sheets = {"": read_rows(text, where) if tree is None else [*lines_of(tree, source)]}
        source.snakes |= bool(_SNAKES.search(f"{path.stem} {text}"))
        for name, rows in sheets.items():
            # Beside ladders.csv, snakes.csv holds only snakes. Alone, it may be the whole game.
            kind = kind_in(name if len(self.sheets) > 1 else "") or kind_in(where)
            rows = without_settings([row for row in rows if row.text], source)
            self.is_sideways = is_sideways(rows)
            rows = _transposed(rows) if self.choices.transpose or self.is_sideways else rows
            rows = [row._replace(kind=row.kind or kind) for row in rows if row.text]
            self._rows.append((name if kind_in(name) or len(self.sheets) > 1 else path.stem, rows))
        is_points = _TWO_POINTS.search(text) and not source.settings
        require(not is_points, POINTS.format("two numbers in brackets"))

    def _tabled(self, read: Callable[[str, list[Row], Source], None]) -> Source:
        """A copy of the source, with the rows sorted into tables."""
        source = Source(**{key: copy(value) for key, value in vars(self.source).items()})
        for name, rows in self._rows:
            read(name, rows, source)
        source.tables = [table for table in source.tables if table.rows]
        return source

    def _find_tables(self) -> str:
        """Gives the game. A race is read as a person's list, unless it is a plain table."""
        choices, stated = self.choices, self.source.settings.get("game")
        game = chosen_game(choices) or (stated if stated in ("race", "monopoly") else "")
        sheets = [rows for _, rows in self._rows if has_columns(rows)]
        if not game and any(deed_header(rows) or names_squares(rows) for rows in sheets):
            game = "monopoly"
        if game == "monopoly" or stated:
            self.source = self._tabled(plain_tables)
            return game or "race"
        as_list = self._tabled(lambda name, rows, source: Lines(source, name, rows).read())
        is_stuck = sheets and (as_list.unread or not as_list.tables)
        if is_stuck or any(map(is_deeds, as_list.tables)) or not columns_fit(as_list, choices):
            as_table = self._tabled(plain_tables)
            game = game or ("monopoly" if any(map(is_deeds, as_table.tables)) else "race")
            if game == "monopoly" or (any(choices.columns) and columns_fit(as_table, choices)):
                self.source = as_table
                return game
            # The fault stands, but the user gets columns to pick roles for.
            if 2 * sum(len(table.rows) for table in as_list.tables) < sum(
                len(t.rows) for t in as_table.tables if len(t.columns) > 1
            ):
                self.problem = "" if as_list.unread else NOTHING
                as_list.tables = as_table.tables
        self.source = as_list
        return "race"

    def _build(self) -> Imported:
        game = self._find_tables()
        source = self.source
        self.reading = _, roles, doubts = reading_of(source, self.choices, game)
        for row, fault in source.unread:
            if game == "race":
                raise Doubt(row.place.says(str(fault)), getattr(fault, "way_out", ""))
            source.pass_over(row.place, row.text)
        require(not self.problem, self.problem)
        for doubt in doubts.values():
            raise doubt
        tables = [pair for pair in zip(source.tables, roles, strict=True) if any(pair[1])]
        name = source.title or " and ".join(PurePath(file.name).stem for file in self.files)
        if missing := source.settings.pop(settings.MISSING, None):
            source.notes.append(
                f"Missing, since the table does not hold it: the board's {listed(missing)}"
            )
        builder = _BUILDERS[game](tables, source)
        fields = {"game": game, "name": name} | builder.fields()
        board = settings.board_of(settings.merged(fields, source.settings))
        return Imported(
            board, False, (builder.understood(board),), tuple(dict.fromkeys(source.notes))
        )


def _transposed(rows: list[Row]) -> list[Row]:
    """Titles and facts, which have too few cells to be part of the table, stay as they are."""
    wide = [row.cells for row in rows if len(row.filled) > 2]
    require(len(wide) <= MAX_COLUMNS, "There are too many rows to swap with the columns")
    columns = enumerate(zip_longest(*wide, fillvalue=""), 1)
    turned = [Row.of(Place(number, unit="column"), cells) for number, cells in columns]
    return [row for row in rows if len(row.filled) <= 2] + turned
