"""Boards as people keep them, read in three steps.

1. Bytes become tables of cells that know their lines: `sheets`, `delimited`, `nested`.
2. Rows are given a meaning: `scan` for jumps, `deedtable` for deeds.
3. The meanings become a board: `race`, `monopoly`.

Whatever is guessed or passed over goes into `Notes`; whatever is in doubt is an error.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from ...errors import BoardError, require
from ...race.board import MAX_SQUARES, RaceBoard
from ...race.edits import resized
from .. import boardfile
from ..boardfile import AnyBoard
from ..disk import MAX_BYTES, read_bytes
from ..text import decode, tidy
from .brackets import is_bracketed
from .deedtable import is_deed_header
from .delimited import read_rows
from .monopoly import read_monopoly
from .nested import read_nested
from .race import read_race
from .rows import Notes, Place, Table
from .sheets import is_workbook, read_sheets
from .words import kind_in

__all__ = ["Imported", "read_files", "read_text"]

# Not found by parsing, so that a board file with a slip in it is still reported as one.
_NATIVE_KEY = re.compile(r'"format"\s*:\s*\d|"game"\s*:\s*"(race|monopoly)"')
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1b]")


@dataclass(frozen=True)
class Imported:
    board: AnyBoard
    native: bool = False  # it was a .boardodds document
    understood: tuple[str, ...] = ()
    assumed: tuple[str, ...] = ()
    size_assumed: bool = False

    @property
    def sizes(self) -> range:
        """The numbers of squares that the user may choose instead, if the file gave none."""
        if not (self.size_assumed and isinstance(self.board, RaceBoard)):
            return range(0)
        least = max((max(jump.source + 1, jump.to) for jump in self.board.jumps), default=2)
        return range(least, MAX_SQUARES + 1)

    @property
    def squares(self) -> int:
        return self.board.squares if isinstance(self.board, RaceBoard) else len(self.board.squares)

    def sized(self, squares: int) -> AnyBoard:
        assert isinstance(self.board, RaceBoard)
        return resized(self.board, squares, self.board.columns)


def read_files(paths: Sequence[Path]) -> Imported:
    """One file, or several that make one board between them."""
    require(paths, "There is no file to read")
    several = len(paths) > 1
    notes, tables = Notes(), []
    for path in paths:
        data = read_bytes(path)
        source = _printable(path.name) if several else ""
        with _naming([path]):
            if is_workbook(data) and not _has_native_name(path):
                found = read_sheets(data, source, notes)
            else:
                text = _text_of(data, source, notes)
                if _has_native_name(path) or _is_native(text):
                    require(not several, "A board file is a whole board, so open it by itself")
                    return Imported(boardfile.loads(text), True, assumed=tuple(notes.assumed))
                found = _tables(text, source)
        tables += [_under_name(table, path.stem, binding=several) for table in found]
    with _naming(paths):
        return _board(tables, " and ".join(_printable(path.stem) for path in paths), notes)


def read_text(text: str) -> Imported:
    """Pasted text."""
    with _naming([]):
        require(len(text) <= MAX_BYTES, "The text is larger than the limit of 20 MB")
        text = tidy(text.encode(errors="replace").decode())
        if _is_native(text):
            return Imported(boardfile.loads(text), native=True)
        return _board(_tables(text, ""), "", Notes())


def _text_of(data: bytes, source: str, notes: Notes) -> str:
    text, guessed = decode(data)
    if guessed:
        notes.assumed.append(
            f"{source or 'The file'} was read as {guessed}, not UTF-8: check its accents"
        )
    return text


def _has_native_name(path: Path) -> bool:
    return path.name.lower().endswith(boardfile.SUFFIX)


def _is_native(text: str) -> bool:
    return text.lstrip().startswith("{") and bool(_NATIVE_KEY.search(text))


def _tables(text: str, source: str) -> list[Table]:
    require(text.strip(), "There is nothing to read")
    if control := _CONTROL.search(text):
        raise Place(text.count("\n", 0, control.start()) + 1, source).error(
            f"there is a control character (code {ord(control[0])}), so this is not plain text"
        )
    return read_nested(text, source) if is_bracketed(text) else [Table(read_rows(text, source))]


def _under_name(table: Table, stem: str, binding: bool) -> Table:
    """Beside ladders.csv, snakes.csv holds only snakes. Alone, it may be the whole game."""
    name = table.name if kind_in(table.name) else stem
    return replace(table, name=name, kind=table.kind or (kind_in(name) if binding else None))


def _board(tables: list[Table], name: str, notes: Notes) -> Imported:
    board: AnyBoard
    if any(is_deed_header(row) for table in tables for row in table.rows[:100]):
        board, size_assumed = read_monopoly(tables, name, notes), False
    else:
        board, size_assumed = read_race(tables, name, notes)
    assumed = tuple(dict.fromkeys(notes.assumed))
    return Imported(board, False, tuple(notes.understood), assumed, size_assumed)


@contextmanager
def _naming(paths: Sequence[Path]) -> Iterator[None]:
    """Make every error one line that names a file."""
    try:
        yield
    except BoardError as error:
        message = " ".join(str(error).split())
        names = [_printable(path.name) for path in paths]
        if names and not any(f" of {name}" in message for name in names):
            message = f"{' and '.join(names)}: {message}"
        raise BoardError(message) from None


def _printable(name: str) -> str:
    return " ".join(name.encode(errors="replace").decode().split())
