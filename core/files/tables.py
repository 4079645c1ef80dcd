"""Tables out, as CSV files or as text for the clipboard."""

import codecs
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
_BLOCK = 1 << 20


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
    """Stream rows into a CSV file that appears only when it is complete."""
    with replacing(path) as scratch:
        with scratch.open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file)
            yield lambda rows: writer.writerows(map(defused, row) for row in rows)
        if scratch.is_file():
            _mark_for_excel(scratch)


def _mark_for_excel(path: Path) -> None:
    """Excel reads accents rightly only after a byte-order mark; plain ASCII is better without."""
    size = path.stat().st_size
    with path.open("r+b") as file:
        if all(block.isascii() for block in iter(lambda: file.read(_BLOCK), b"")):
            return
        # From the end backwards, so that a log of any size is moved along in place.
        for start in reversed(range(0, size, _BLOCK)):
            file.seek(start)
            block = file.read(min(_BLOCK, size - start))
            file.seek(start + len(codecs.BOM_UTF8))
            file.write(block)
        file.seek(0)
        file.write(codecs.BOM_UTF8)


def save_csv(path: Path, rows: Sequence[Row]) -> None:
    with csv_writer(path) as write:
        write(rows)


def tab_separated(rows: Iterable[Row]) -> str:
    text = io.StringIO()
    csv.writer(text, "excel-tab", lineterminator="\n").writerows(map(defused, row) for row in rows)
    return text.getvalue()
