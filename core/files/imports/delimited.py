"""Text to rows, whichever separator it uses."""

import re
from collections import Counter
from collections.abc import Iterator

from ...errors import require
from .rows import MAX_CELLS, TOO_MUCH, Place, Row, is_comment

# Rarest first, because commas and spaces also turn up inside names and numbers.
_SEPARATORS = ("\t", ";", r"\|", ",", " {2,}+")
_ANY_SEPARATOR = r" *+[,;|\t] *+|:? ++"
_QUOTED = r'"((?:[^"]++|"")*+)"'
# Blank lines, a spreadsheet's empty rows, and lines ruled with dashes.
_BLANK = re.compile(r"(?:[-=+|:,;\t \xa0]*+(?:\n|\Z))*+")
_SAMPLE = 20_000


def read_rows(text: str, source: str) -> tuple[Row, ...]:
    # Excel obeys a first line such as "sep=;", so programs write one for it.
    if told := re.match(r'"?sep=([^\w\n])"?[,;\t]*$', text, re.IGNORECASE | re.MULTILINE):
        return tuple(_split(text[told.end() :], re.escape(told[1]), source))
    return tuple(_split(text, _separator(text.lstrip()[:_SAMPLE]), source))


def _separator(text: str) -> str:
    """The separator that cuts the most lines into the same number of cells."""
    best, most = _ANY_SEPARATOR, 0
    for separator in _SEPARATORS:
        rows = [row for row in _split(text, separator, "") if not row.aside]
        cut = [row for row in rows if sum(map(bool, row.cells)) > 1]
        agreeing = max(Counter(len(row.cells) for row in cut).values(), default=0)
        if agreeing > most and _count_data(cut) * 2 >= _count_data(rows):
            best, most = separator, agreeing
    return best


def _count_data(rows: list[Row]) -> int:
    """How many rows have a number that is not just part of a sentence."""
    return sum(bool(re.search(r"^\W*\d|[,;|\t]\W*\d|\d\W+\d|  \d", row.text)) for row in rows)


def _split(text: str, separator: str, source: str) -> Iterator[Row]:
    """Like `csv.reader`, but a stray quote is only a character and cannot swallow later lines."""
    end = rf"({separator}|\n|\Z)"
    cell = re.compile(rf" *+(?:{_QUOTED} *?|((?:(?!{separator}).)*+)){end}")
    at, line, total = 0, 1, 0
    while True:
        start = _skip_blank(text, at)
        if start >= len(text):
            return
        line += text.count("\n", at, start)
        cells = []
        for match in cell.finditer(text, start):
            cells.append((match[2] if match[1] is None else match[1].replace('""', '"')).strip())
            require(total + len(cells) <= MAX_CELLS, TOO_MUCH)
            at = match.end()
            if match[3] in ("\n", ""):
                break
        total += len(cells)
        written = text[start:at].strip()
        if any(cells):
            yield Row(Place(line, source), tuple(cells), written, is_comment(written.lstrip('"')))
        line += text.count("\n", start, at)


def _skip_blank(text: str, at: int) -> int:
    blank = _BLANK.match(text, at)
    return blank.end() if blank else at
