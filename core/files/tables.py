"""Tables out, as CSV files or as text for the clipboard."""

import csv
import io
import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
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


def undefused(text: str) -> str:
    return text[1:] if text.startswith("'") and defused(text) != text else text


def written(value: float) -> str:
    """A number in a form that no reader takes for thousands: 1.125 is 1.1250."""
    text = format(Decimal(repr(value)), "f").removesuffix(".0")
    return text + "0" if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", text) else text


@contextmanager
def csv_writer(path: Path) -> Iterator[Callable[[Iterable[Row]], None]]:
    """Stream rows into a CSV file that appears only when it is complete.

    Excel reads accents rightly only after the byte-order mark of "utf-8-sig".
    """
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        yield lambda rows: writer.writerows(map(defused, row) for row in rows)


def save_csv(path: Path, rows: Sequence[Row]) -> None:
    with csv_writer(path) as write:
        write(rows)


def tab_separated(rows: Iterable[Row], decimal_point: str = ".") -> str:
    def local(cell: Cell) -> Cell:
        return str(cell).replace(".", decimal_point) if isinstance(cell, float) else cell

    text = io.StringIO()
    writer = csv.writer(text, "excel-tab", lineterminator="\n")
    writer.writerows([local(defused(cell)) for cell in row] for row in rows)
    return text.getvalue()
