"""Tables out, as CSV files or as text for the clipboard."""

import csv
import io
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from .disk import replacing

Cell = str | int | float | None
Row = Sequence[Cell]

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def defused(cell: Cell) -> Cell:
    """Put an apostrophe before text that a spreadsheet would run as a formula.

    Text that already has apostrophes there gets one more, so that a reader can always take one off.
    """
    if isinstance(cell, str) and cell.lstrip("' ").startswith(FORMULA_STARTS):
        return "'" + cell
    if isinstance(cell, float) and not math.isfinite(cell):
        return None
    return cell


@contextmanager
def csv_writer(path: Path, encoding: str = "utf-8") -> Iterator[Callable[[Iterable[Row]], None]]:
    """Stream rows into a CSV file that appears only when it is complete."""
    with replacing(path) as scratch, scratch.open("w", encoding=encoding, newline="") as file:
        writer = csv.writer(file)
        yield lambda rows: writer.writerows(map(defused, row) for row in rows)


def save_csv(path: Path, rows: Sequence[Row]) -> None:
    # Excel reads accents rightly only after a byte-order mark; plain ASCII is better without.
    plain = all(cell.isascii() for row in rows for cell in row if isinstance(cell, str))
    with csv_writer(path, "utf-8" if plain else "utf-8-sig") as write:
        write(rows)


def tab_separated(rows: Iterable[Row]) -> str:
    text = io.StringIO()
    csv.writer(text, "excel-tab", lineterminator="\n").writerows(map(defused, row) for row in rows)
    return text.getvalue()
