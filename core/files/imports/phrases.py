"""Words around numbers, read as a person would: "Ladders: 3 -> 22", "go back 3", "6 rows"."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ...errors import require
from ...race.board.effects import EFFECTS
from .amounts import parse_whole
from .source import BLANKS, Row, quoted
from .words import PARTNER, RACE, end_in, kind_in, meanings, says, words_in

# A number that is thrown, as in "Roll a 6 to start", and not a square.
THROW = re.compile(
    r"(?i)\b(an?|(?<!extra )(?<!free )roll\w*|throw\w*|needs?"
    r"|(rolls?|throws?|turn) (again )?(on|after)(?= [16]\W*$)) \d|^\W*[16] to (start|begin)"
)
PIXELS = re.compile(r"(?i)(cell|tile|square|font)[ _]?size")
_FACTS = ("size", "rows", "columns", "players")
# A dash is a minus sign only when it touches the number after it and not the one before.
NUMBER = re.compile(r"((?:(?<![^\s,;|:=(\[\"'])[-+−])?\d+(?:\.\d+)*%?)")
numbers_in = NUMBER.findall
_JOINED = re.compile(r"\s*(?:[-–—=:]*>|[-–—:=→⇒➔➜⟶]|to)\s*", re.IGNORECASE)
_NUMBERING = re.compile(r"^(?:([^\W\d]+)[ .]?#?\d+ ?[:=]|\d+[.)] )(?=[^\d,]*+\d++\D++\d++\D*$)")
_TO_START = re.compile(r"\b(start|begin) (again|over)|\bto (the )?beginning")
_THE_SAME_AGAIN = re.compile(r"\bsame (number|amount|distance|count)|\bdouble (the|your) ")
_GRID = re.compile(r"(?i)(?<!\bx)(\d{1,5}) ?(?:[x×*]|by) ?(\d{1,5})")


def phrase_of(row: Row) -> str:
    """The row's text, less its comment, its bullet or number in a list, and its count of pairs."""
    text, numbers = row.text, [parse_whole(c) for c in row.cells if re.search(r"\d", c)]
    if len(numbers) == 2 and None not in numbers and re.search("[\t;|]", text):
        # Here "3,0" and "1,200" are one number each, since something else separates the cells.
        text = " ".join(str(parse_whole(c)) if re.search(r"\d", c) else c for c in row.filled)
    text = re.split(r"\s(?:#(?!\d)|//)", unicodedata.normalize("NFKC", text), maxsplit=1)[0]
    text = re.sub(r"^[-*•] +", "", text)
    counted = re.match(r"([^\d(]++)\(?(\d{1,4})\)? ?[(\[:] ?(\d.*)", text)
    if counted and kind_in(counted[1]) and len(numbers_in(counted[3])) == 2 * int(counted[2]):
        return f"{counted[1]} {counted[3]}"
    return _NUMBERING.sub(r"\1 ", text)


def read_facts(text: str) -> list[tuple[str, int]]:
    """What a line such as "30 squares", "Board: 10x10" or "rows=6, columns=7" states."""
    said = meanings(re.sub(r"(?i)(?<![a-z])(by|x)(?![a-z])", " ", text)) - {"count"}
    numbers, grid = [parse_whole(number) or 0 for number in numbers_in(text)], _GRID.search(text)
    if said - {"square", *_FACTS} or not numbers:
        return []
    order = (RACE.get(w.removesuffix("s"), "").replace("square", "size") for w in words_in(text))
    named = [word for word in dict.fromkeys(order) if word in _FACTS]
    if said & {*_FACTS[1:]}:
        named = named if len(named) == len(numbers) else [word for word in named if word != "size"]
        return list(zip(named, numbers, strict=True)) if len(named) == len(numbers) else []
    if grid and len(numbers) == 2:
        return [
            ("size", numbers[0] * numbers[1]),
            ("columns", numbers[1] if grid[1] == grid[2] else 0),
        ]
    other = PIXELS.search(text) or re.match(r"(?i)\W*(\w+ )?(pos|square \d)", text)  # a position
    is_size = said or re.match(r"(?i)\W*(\w+ )*(n\s|(n|board)\s*[:=])", text)
    return [("size", numbers[0])] if is_size and len(numbers) == 1 and not other else []


def read_effect(text: str) -> tuple[str, int] | None:
    """What a square does: ("to", 13), ("by", -3), ("miss", 2), or another special."""
    if text in EFFECTS:  # as a board file names it
        return text, 1
    said, words = meanings(text), words_in(text)
    numbers = [int(word) for word in words if word.isdecimal() and len(word) < 9]
    specials, moves = said & {*EFFECTS}, said & {"to", "by", "back", "ladder", "snake", "from"}
    if not numbers and ("restart" in said or _TO_START.search(" ".join(words))):
        return "to", 0
    if not numbers and _THE_SAME_AGAIN.search(" ".join(words)):
        return "repeat", 1
    if len(numbers) > 1 or len(specials) + bool(moves) > 1 or THROW.search(text):
        name, bracket, _ = text.partition("(")  # "The Well (wait until you are freed)"
        return read_effect(name) if bracket and not numbers else None
    if specials:
        is_plain = "turn" in said or not (numbers or "?" in said)  # unlike "Well done"
        return (specials.pop(), (numbers or [1])[0]) if is_plain else None
    if not numbers:
        return ("to", 0) if "from" in said and said & {"to", "back"} else None
    steps = said & {"by", "back"} or re.search(r"[-+−]\d|\d (square|space|cell|field)", text)
    is_place = any(says(word, "square") and after.isdigit() for word, after in pairwise(words))
    if "to" in said or (moves and (is_place or not steps)):
        return "to", numbers[0]
    backwards = said & {"back", "snake"} or re.search(r"[-−]\d", text)
    return ("by", -numbers[0] if backwards else numbers[0]) if steps else None


def is_effect(words: str) -> bool:
    """Whether words with no number say what a square does, as "Back to start" does."""
    return bool(read_effect(words)) and says(words, *EFFECTS, "restart", "back")


def read_phrase(text: str, row: Row) -> Iterator[Row]:
    """Rows of from, to and effect. A word before a pair may give its kind, or its order."""
    parts, kind = NUMBER.split(text), row.kind
    gaps, numbers, rest = (
        parts[::2],
        parts[1::2],
        re.sub(r"^\W+ |^[:=,;.)\s]+", "", "".join(parts[2:])).strip(" ,;\t"),
    )
    # One effect for several squares: "Miss a turn: 12, 15" or "Squares 12 and 15: miss a turn".
    is_listed = not meanings("".join(gaps[1:-1])) and "and" in words_in("".join(gaps[1:-1]))
    shared = gaps[-1] if is_listed and len(numbers) > 1 else ""
    shared = shared if meanings(rest) else gaps[0]
    if is_effect(shared):
        yield from (Row.of(row.place, (n, "", shared.strip(" :=\t-"))) for n in numbers)
        return
    effect = meanings("".join(gaps[1:2])) and not says(gaps[0], "by", "back") and read_effect(rest)
    is_named = len(numbers) == 1 and words_in(rest) and not kind_in(text)  # "Square 6: Bridge"
    if is_named or (
        effect and (effect[0] != "to" or len(numbers) == 1 or says(rest, "by", "back"))
    ):
        yield Row.of(row.place, (numbers[0], "", rest), kind_in(text))
        return
    fault = "half a pair" if len(numbers) == 1 else "the numbers do not make pairs"
    fault += f" in {quoted(text)}"
    require(numbers and len(numbers) % 2 == 0, fault)
    require(not says(text, *EFFECTS, *_FACTS[1:]), f"cannot read {quoted(text)} as jumps")
    if len(numbers) > 2 and kind_in(gaps[-1]):  # each label follows its pair
        gaps[:-1:2] = gaps[2::2]
    for index in range(0, len(numbers), 2):
        before, between = gaps[index : index + 2]
        relative = says(before + between, "by", "back") and not says(between, "to")
        require(not relative and not (index and _JOINED.fullmatch(before)), fault)
        kind = kind_in(text if len(numbers) == 2 else before) or kind
        second = "from" if re.search("<[-=]|←", between) else end_in(between)
        first = PARTNER[second] if second else end_in(before) or "from"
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
