"""Where each entry lies, and what kind of square it is.

Every way to lay the entries on the US board is tried, and the one that they contradict least is
taken. A table of every square that fits none is a board of its own.
"""

from functools import cache
from itertools import pairwise, permutations
from typing import NamedTuple, cast

from ...errors import BoardError, require
from ...monopoly.board import MonopolyBoard
from ...monopoly.board.parts import CardSquare
from ..examples import example
from .amounts import square_in
from .deed_words import DECKS, DEEDS, RENTS, kind_named, kind_spelled
from .entries import Entry
from .source import Source, at, quoted
from .vocabulary import folded

US = cast(MonopolyBoard, example("monopoly-us"))
US_KINDS = {i: s.deck if isinstance(s, CardSquare) else s.kind for i, s in enumerate(US.squares)}
PRICED = {index for index, kind in US_KINDS.items() if kind not in DECKS}  # Go has its salary
_OF_KIND = {kind: [i for i in US_KINDS if US_KINDS[i] == kind] for kind in DEEDS}
# How people list the squares: all of them, the deeds as they come, or the deeds kind by kind.
_ORDERS = [[*US_KINDS], [*US.deeds]] + [
    [index for kind in kinds for index in _OF_KIND[kind]]
    for count in (1, 2, 3)
    for kinds in permutations(DEEDS, count)
    if "street" in kinds
]
_IN_ORDER = "Each kind of square is listed in the order of the board"
_MOST_FALLS = 6  # with more, the rows are sorted by something else


class _Misfits(NamedTuple):
    contradictions: int  # rows that cannot be their squares
    hints: int  # names that suggest other squares
    falls: int  # streets that are cheaper than the last, and stations that are not priced alike


class Layout(NamedTuple):
    entries: dict[int, Entry]  # by square
    kinds: dict[int, str]  # of those squares; a card square's is its deck
    size: int


def layout_of(entries: list[Entry], source: Source) -> Layout:
    entries = _without_second_jail(entries, source)
    numbers = _numbers(entries)
    first = min(numbers, default=0)
    is_run = sorted(numbers) == [*range(first, first + len(numbers))] and first < 2
    indices, note = _on_us_board(entries, numbers)
    fits = indices and not _misfits(entries, indices).contradictions
    size = len(US_KINDS)
    has_corner = {"go", "jail"} & {*_kinds(entries, [-1] * len(entries))}
    if source.settings or (not fits and is_run and has_corner):
        size, indices = len(entries), [n - first for n in numbers] or [*range(len(entries))]
        note = "" if numbers else _IN_ORDER
        require(is_run, "A square is missing or repeated: the positions must count up from 0")
    if not indices:
        lost = next((e for e in entries if len(namesakes(e.texts["name"])) != 1), entries[0])
        cause = f"nothing says where {quoted(lost.texts['name'] or lost.text)} is"
        cause += ': add a "Position" column'
        raise BoardError(lost.place.says(cause))
    source.notes += filter(None, [note])
    placed: dict[int, Entry] = {}
    for index, entry in zip(indices, entries, strict=True):
        earlier = placed.setdefault(index, entry)
        with at(entry.place):
            require(index < size, f"there is no square {index}: positions go from 0 to {size - 1}")
            require(earlier is entry, f"square {index} is already given on {earlier.place}")
    on_us_board = indices if size == len(US_KINDS) else [0 if i == 0 else -1 for i in indices]
    return Layout(placed, dict(zip(indices, _kinds(entries, on_us_board), strict=True)), size)


def _on_us_board(entries: list[Entry], numbers: list[int]) -> tuple[list[int], str]:
    """Where the entries lie, if anything tells, and what that assumes."""
    ways = []
    # Numbers that only count the rows need not be positions.
    if all(b == a + 1 for a, b in pairwise(numbers)):
        ways = [(_by_names(entries), "Each deed is where its name usually is")]
        ways += [(order, _IN_ORDER) for order in _ORDERS]
    scored = [(_misfits(entries, way[0]), way) for way in ways if len(way[0]) == len(entries)]
    sound = [each for each in scored if not each[0].contradictions and each[0].falls <= _MOST_FALLS]
    from_0, from_1 = (sum(_misfits(entries, [n - go for n in numbers])[:2]) for go in (0, 1))
    if numbers and from_0 > 4 * from_1:
        note = "Positions count Go as 1, since only then do the deeds fit the board"
        return [number - 1 for number in numbers], note
    if sound and (not numbers or _misfits(entries, numbers).contradictions):
        return min(sound, key=lambda each: each[0])[1]
    return numbers, ""


def _by_names(entries: list[Entry]) -> list[int]:
    """Of squares that share a name, such as Chance, the first that is free."""
    indices: list[int] = []
    for name in (entry.texts["name"] for entry in entries[:50]):
        kind = kind_spelled(name)
        alike = [index for index in US_KINDS if US_KINDS[index] == kind not in (*DEEDS, "tax")]
        indices += [index for index in namesakes(name) or alike if index not in indices][:1]
    return indices


def _kinds(entries: list[Entry], indices: list[int]) -> list[str]:
    """Of the entries, were they on these squares of the US board."""
    has_all = len(entries) == len(US_KINDS)
    return [_kind(e, US_KINDS.get(i, ""), has_all) for e, i in zip(entries, indices, strict=False)]


def _kind(entry: Entry, usual: str, has_all: bool) -> str:
    """By the best evidence that the row has, where the US board has the `usual` kind."""
    texts, amounts = entry.texts, entry.amounts
    stated, named = kind_named(texts["kind"]), kind_named(texts["name"])
    rents = {amounts[role] for role in RENTS if role in amounts}
    # A tax may have two amounts. In a table of all squares, a corner may have a salary or a fine.
    room = 2 if usual == "tax" else int(has_all and usual not in DECKS)
    is_usual = usual in DEEDS or len({*amounts.values()}) <= (0 if stated == "deed" else room)
    evidence = (
        stated,
        "street" if len(rents) > 4 or "house-cost" in amounts else "",
        *(kind_spelled(texts[role]) for role in ("group", "colour", "name")),
        usual if is_usual else "",
        named,
        "street" if amounts else "parking",
    )
    kind = next(kind for kind in evidence if kind not in ("", "deed"))
    if kind == "card":
        return next(deck for deck in (named, usual, DECKS[0]) if deck in DECKS)
    # People call both of these corners the jail.
    sends = kind == "jail" and "go_to_jail" in (named, usual) and not entry.is_exact
    return "go_to_jail" if sends else kind


def namesakes(name: str) -> list[int]:
    """The squares that have this name on the US board or the London one."""
    return _squares_by_name().get(folded(name), [])


@cache
def _squares_by_name() -> dict[str, list[int]]:
    squares: dict[str, set[int]] = {}
    for board in US, cast(MonopolyBoard, example("monopoly-uk")):
        for index, square in enumerate(board.squares):
            squares.setdefault(folded(square.name), set()).add(index)
    return {name: sorted(indices) for name, indices in squares.items()}


def _numbers(entries: list[Entry]) -> list[int]:
    numbers = []
    for entry in entries if any(entry.texts["position"] for entry in entries) else ():
        with at(entry.place):
            require(entry.texts["position"], "the position is missing")
            numbers.append(square_in(entry.texts["position"]))
    return numbers


def _misfits(entries: list[Entry], indices: list[int]) -> _Misfits:
    contradictions = hints = falls = 0
    prices: dict[str, float] = {}  # the latest of each kind
    placed = zip(indices, entries, _kinds(entries, indices), strict=False)
    for index, entry, kind in sorted(placed, key=lambda each: each[0]):
        usual, name = US_KINDS.get(index, ""), entry.texts["name"]
        contradictions += kind != usual
        hints += index not in (namesakes(name) or [index])
        hints += kind_named(name) not in ("", "street", usual)
        price = entry.amounts.get("price", 0)
        before, prices[usual] = prices.get(usual, price), price
        falls += price < before if usual == "street" else usual in DEEDS and price != before
    return _Misfits(contradictions, hints, falls)


def _without_second_jail(entries: list[Entry], source: Source) -> list[Entry]:
    """Tables of odds have one row for visiting the jail and another for sitting in it."""
    jails = [entry for entry in entries if kind_named(entry.texts["name"]) == "jail"]
    if len(entries) != len(US_KINDS) + 1 or len(jails) != 2 or source.settings:
        return entries
    spare = min(reversed(jails), key=lambda entry: entry.texts["position"] in ("10", "11"))
    source.pass_over(spare.place, spare.texts["name"])
    return [entry for entry in entries if entry is not spare]
