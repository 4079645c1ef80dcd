"""Words around numbers, read as a person would: "Ladders: 3 -> 22", "go back 3", "6 rows"."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from ...errors import require
from ...race.board.effects import EFFECTS
from .amounts import parse_whole
from .effects import needs_no_number, read_effect
from .source import BLANKS, Row, quoted
from .vocabulary import has_digit, senses, vocabulary, words_in
from .words import PARTNER, RACE, end_in, kind_in, meanings, says

PIXELS = re.compile(r"(?i)(cell|tile|square|font)[ _]?size")
_FACTS = ("size", "rows", "columns", "players")
_ABOUT_THE_BOARD = RACE | vocabulary({"size": "first_to exactly_on", "filler": "by x finish"})
_NAMES_THE_SIZE = re.compile(r"(?i)\W*(\w+ )*(n\s|(n|board|finish)\s*[:=])")
_A_POSITION = re.compile(r"(?i)\W*(\w+ )?(pos|square \d)|.*finish\W*$")
# A dash is a minus sign only when it touches the number after it and not the one before.
NUMBER = re.compile(r"((?:(?<![^\s,;|:=(\[\"'])[-+−])?\d+(?:\.\d+)*%?)")
numbers_in = NUMBER.findall
_JOINED = re.compile(r"\s*(?:[-–—=:]*>|[-–—:=→⇒➔➜⟶]|to)\s*", re.IGNORECASE)
_BACKWARDS = re.compile("<[-=]|←")
_NUMBERING = re.compile(r"^(?:([^\W\d]+)[ .]?#?\d+ ?[:=]|\d+[.)] )(?=[^\d,]*+\d++\D++\d++\D*$)")
_GRID = re.compile(r"(?i)(?<!\bx)(\d{1,5}) ?(?:[x×*]|by) ?(\d{1,5})")


def phrase_of(row: Row) -> str:
    """The row's text, less its comment, its bullet or number in a list, and its count of pairs."""
    text, numbers = row.text, [parse_whole(c) for c in row.cells if has_digit(c)]
    if len(numbers) == 2 and None not in numbers and re.search("[\t;|]", text):
        # Here "3,0" and "1,200" are one number each, since something else separates the cells.
        text = " ".join(str(parse_whole(c)) if has_digit(c) else c for c in row.filled)
    text = re.split(r"\s(?:#(?!\d)|//)", unicodedata.normalize("NFKC", text), maxsplit=1)[0]
    text = re.sub(r"^[-*•] +", "", text)
    counted = re.match(r"([^\d(]++)\(?(\d{1,4})\)? ?[(\[:] ?(\d.*)", text)
    if counted and kind_in(counted[1]) and len(numbers_in(counted[3])) == 2 * int(counted[2]):
        return f"{counted[1]} {counted[3]}"
    return _NUMBERING.sub(r"\1 ", text)


def read_facts(text: str) -> list[tuple[str, int]]:
    """What a line such as "30 squares", "Board: 10x10" or "rows=6, columns=7" states."""
    said = meanings(text, _ABOUT_THE_BOARD) - {"count"}
    numbers, grid = [parse_whole(number) or 0 for number in numbers_in(text)], _GRID.search(text)
    if said - {"square", *_FACTS} or not numbers:
        return []
    if said & {*_FACTS[1:]}:
        order = (sense.replace("square", "size") for sense in senses(text, RACE))
        named = [sense for sense in dict.fromkeys(order) if sense in _FACTS]
        named = named if len(named) == len(numbers) else [word for word in named if word != "size"]
        return list(zip(named, numbers, strict=True)) if len(named) == len(numbers) else []
    if grid and len(numbers) == 2:
        columns = numbers[1] if grid[1] == grid[2] else 0
        return [("size", numbers[0] * numbers[1]), ("columns", columns)]
    is_size = (said or _NAMES_THE_SIZE.match(text)) and len(numbers) == 1
    is_other = PIXELS.search(text) or _A_POSITION.match(text)
    return [("size", numbers[0])] if is_size and not is_other else []


def effects_in(text: str) -> list[tuple[str, str]]:
    """Squares, each with the words for what it does, if that is what the line gives."""
    parts = NUMBER.split(text)
    gaps, numbers = parts[::2], parts[1::2]
    rest = re.sub(r"^\W+ |^[:=,;.)\s]+", "", "".join(parts[2:])).strip(" ,;\t")
    is_listed = words_in("".join(gaps[1:-1])) == ("and",)
    if needs_no_number(gaps[0]) and not meanings(rest):  # "Miss a turn: 12, 15"
        return [(number, gaps[0].strip(" :=\t-")) for number in numbers]
    if is_listed and needs_no_number(gaps[-1]):  # "Squares 12 and 15: miss a turn"
        return [(number, gaps[-1].strip(" :=\t-")) for number in numbers]
    effect = meanings("".join(gaps[1:2])) and not says(gaps[0], "by", "back") and read_effect(rest)
    is_pair = effect and effect.name == "to" and len(numbers) > 1 and not says(rest, "by", "back")
    is_named = len(numbers) == 1 and words_in(rest) and not kind_in(text)  # "Square 6: Bridge"
    return [(numbers[0], rest)] if is_named or (effect and not is_pair) else []


def read_pairs(text: str, row: Row) -> Iterator[Row]:
    """Rows of from and to. A word before a pair may give its kind, or its order."""
    parts, kind = NUMBER.split(text), row.kind
    gaps, numbers = parts[::2], parts[1::2]
    fault = f"the numbers do not make pairs in {quoted(text)}"
    require(len(numbers) != 1, f"half a pair: {quoted(text)} does not say where it leads")
    require(numbers and len(numbers) % 2 == 0, fault)
    require(not says(text, *EFFECTS, *_FACTS[1:]), f"cannot read {quoted(text)} as jumps")
    if len(numbers) > 2 and kind_in(gaps[-1]):  # each label follows its pair
        gaps[:-1:2] = gaps[2::2]
    for index in range(0, len(numbers), 2):
        before, between = gaps[index : index + 2]
        relative = says(before + between, "by", "back") and not says(between, "to")
        require(not relative and not (index and _JOINED.fullmatch(before)), fault)
        kind = kind_in(text if len(numbers) == 2 else before) or kind
        second = end_in(_BACKWARDS.sub(" from ", between))
        first = PARTNER.get(second) or end_in(before) or "from"
        ends = dict(zip((first, PARTNER[first]), numbers[index : index + 2], strict=True))
        yield Row.of(row.place, directed(ends, kind, text), kind)


def directed(ends: dict[str, str], kind: str, words: str) -> tuple[str, str]:
    """From and to. Which of a top and a bottom is which depends on the kind."""
    if "from" in ends:
        return ends["from"], ends["to"]
    kind = kind or ("snake" if {"head", "tail"} <= {*words_in(words)} else "")
    require(kind, "nothing says whether this top and bottom are a ladder's or a snake's")
    return (ends["top"], ends["bottom"]) if kind == "snake" else (ends["bottom"], ends["top"])


def first_squares(cells: Sequence[str]) -> tuple[int, ...]:
    """For a list with an entry for each square, most of them idle: where it may start."""
    idle = sum(cell.lower() in ("0", "-1", *BLANKS) for cell in cells)
    if len(cells) < 10 or any(not re.fullmatch(r"[-+]?\d+|None|null|nil", c) for c in cells):
        return ()
    for first in (0, 1):
        if 2 * sum(cell == str(square) for square, cell in enumerate(cells, first)) > len(cells):
            return (first,)
    firsts = (0,) if len(cells) % 10 == 1 else (0, 1)  # 101 entries are the start and 100 squares
    return firsts if len(cells) / 2 < idle < len(cells) else ()
