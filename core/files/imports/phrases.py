"""Lines with no header over them, read as a person would: "Ladders: 3 -> 22, 20 to 29"."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from .amounts import parse_whole, square_in
from .links import PARTNER, Link
from .rows import Kind, Place, Row, quoted
from .words import End, end_in, kind_in, meanings

# A dash is a minus sign only when it touches the number after it and not the one before.
_NUMBER = re.compile(r"((?:(?<![^\s,;|:=(\[\"'])[-+−])?\d+(?:\.\d+)*%?)")
_JOINED = re.compile(r"\s*(?:[-–—=:]*>|[-–—:=→⇒➔➜⟶]|to)\s*", re.IGNORECASE)
_NUMBERING = re.compile(r"(?:([^\W\d]+) #?\d+:|\d+[.)]) +(?=[^\d,]*\d+[^\d,]+\d+\D*$)")
_GRID = re.compile(r"(\d{1,5}) ?[x×] ?(\d{1,5})", re.IGNORECASE)


@dataclass(frozen=True)
class Size:
    place: Place
    squares: int
    columns: int | None = None


def phrase_of(row: Row) -> str:
    """The row's text, less its comment, its number in a list and any label of the user's own."""
    cells = [cell for cell in row.cells if cell]
    numbers = [parse_whole(cell) for cell in cells if re.search(r"\d", cell)]
    if len(numbers) == 2 and None not in numbers and re.search("[\t;|]", row.text):
        # Here "3,0" and "1,200" are one number each, since something else separates the cells.
        tidy = [str(parse_whole(cell)) if re.search(r"\d", cell) else cell for cell in cells]
        text = " ".join(tidy)
    else:
        text = row.text
    text = re.split(r"\s(?:#(?!\d)|//)", unicodedata.normalize("NFKC", text), maxsplit=1)[0]
    numbering = _NUMBERING.match(text)
    return f"{numbering[1] or ''} {text[numbering.end() :]}" if numbering else text


def numbers_in(text: str) -> list[str]:
    return _NUMBER.findall(text)


def is_plain(text: str) -> bool:
    """Whether every word is one that the reader knows."""
    return None not in meanings(text)


def looks_like_a_jump(text: str) -> bool:
    """Whether passing over this line as a remark might lose a jump."""
    parts = _NUMBER.split(text)
    if len(parts) == 5 and is_plain(parts[2]):
        return True
    return len(parts) > 1 and (not re.search(r"\w", parts[0]) or _is_label(parts[0]))


def read_size(text: str, place: Place) -> Size | None:
    """A size that says it is one: "30 squares", "Board size: 10x10"."""
    numbers = numbers_in(text)
    words = set(meanings(_GRID.sub("", text)))
    if not words <= {"size", "count", "filler"}:
        return None
    if len(numbers) == 2 and (grid := _GRID.search(text)):
        across, up = int(grid[1]), int(grid[2])
        return Size(place, across * up, across if across == up else None)
    if len(numbers) == 1 and ("size" in words or re.match(r"(?i)\W*(n\s|(n|board)\s*[:=])", text)):
        return Size(place, square_in(numbers[0], place))
    return None


def read_links(text: str, place: Place, kind: Kind | None) -> Iterator[Link]:
    """Numbers go in pairs. A word before a pair may give its kind, or say which end is which."""
    parts = _NUMBER.split(text)
    gaps, numbers = parts[::2], parts[1::2]
    if len(numbers) % 2:
        cause = "half a pair" if len(numbers) == 1 else "the numbers do not make pairs"
        raise place.error(f"{cause} in {quoted(text)}")
    if len(numbers) == 2:
        kind = kind_in(text) or kind
    elif kind_in(gaps[-1]):  # each label follows its pair
        gaps[:-1:2] = gaps[2::2]
    for index in range(0, len(numbers), 2):
        before, between = gaps[index : index + 2]
        if index and _JOINED.fullmatch(before):
            raise place.error(f"the numbers do not make pairs in {quoted(text)}")
        if len(numbers) > 2 and {"ladder", "snake"} & set(meanings(before)):
            kind = kind_in(before)
        if end_in(before) and not re.search(r"[^\s,;]", between):
            raise place.error(f"{quoted(text)} lists one end of the jumps, not pairs")
        first = _first_end(before, between)
        one, other = (square_in(number, place) for number in numbers[index : index + 2])
        yield Link(place, {first: one, PARTNER[first]: other}, kind)


def _first_end(before: str, between: str) -> End:
    if re.search("<[-=]|←", between):
        return "to"
    second = end_in(between)
    return PARTNER[second] if second else end_in(before) or "from"


def _is_label(text: str) -> bool:
    return is_plain(text) and kind_in(text) is not None
