"""What each row of a table of deeds says, and which square it is about."""

import re
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from ...errors import BoardError, require
from ...monopoly.board import MonopolyBoard
from ...monopoly.pieces import Deed, Money, Street
from ..examples import example
from ..tables import undefused
from .amounts import Amount, parse_amount, parts_of, square_in
from .source import BLANKS, Doubt, Place, Row, Source, Table, at, quoted
from .words import RENTS, words_in

KINDS = {kind: kind for kind in ("street", "railroad", "utility", "tax", "parking")}
KINDS |= {"railway": "railroad", "station": "railroad", "gare": "railroad", "property": ""}
KINDS |= {"chance": "Chance", "chest": "Community Chest", "communitychest": "Community Chest"}
PRICED = frozenset(range(40)) - {2, 7, 17, 22, 33, 36}  # a corner may state a salary or a fine
TEXTS = ("position", "name", "kind", "group", "colour", "currency")


class Entry(NamedTuple):
    place: Place
    texts: dict[str, str]  # by role, with "" for a blank
    amounts: dict[str, Money]  # by role, with blanks left out

    @property
    def kind(self) -> str:
        """A square's kind, or a card square's deck. "Property" leaves it to the square."""
        return KINDS.get(folded(self.texts["kind"]), "")


@cache
def usual_board() -> MonopolyBoard:
    board = example("monopoly-us")
    assert isinstance(board, MonopolyBoard)
    return board


def folded(name: str) -> str:
    return "".join(words_in(name)) or name


def namesakes(name: str) -> list[int]:
    squares = enumerate(usual_board().squares)
    return [index for index, square in squares if folded(square.name) == folded(name)]


def read_entries(tables: list[tuple[Table, list[str]]], source: Source) -> tuple[list[Entry], str]:
    """The rows, and the currency if they give one."""
    entries, typed = [], list[tuple[Place, str, Amount]]()
    for table, roles in tables:
        for row in table.rows:
            cells = {r: c for r, c in reversed([*zip(roles, row.cells, strict=False)]) if c}
            texts = {role: undefused(cells.get(role, "")) for role in TEXTS}
            # A comment, a total, a subtitle or a row of units. A deed may be named "#1" or "Total".
            is_bare = not row.filled[1:] or not re.search(r"\w\w", texts["name"])
            is_bare &= len(table.rows) != 40 and not any(map(parse_amount, row.cells))
            if is_bare or (row.is_aside and not texts["position"].isdigit()):
                source.pass_over(row.place, row.text)
                continue
            with at(row.place):
                found = _amounts(table, roles, row)
            typed += [(row.place, *pair) for pair in found.values()]
            entries.append(Entry(row.place, texts, {r: a.value for r, (_, a) in found.items()}))
    _check_marks(typed, source.notes)
    signs = {e.texts["currency"]: e.place for e in entries if e.texts["currency"]}
    signs = signs or {amount.sign: place for place, _, amount in typed if amount.sign}
    mixed = [f"{quoted(sign)} on {place}" for sign, place in signs.items()]
    require(len(mixed) < 2, f"The currency is both {' and '.join(mixed[:2])}")
    return entries, "".join(signs)


def _amounts(table: Table, roles: list[str], row: Row) -> dict[str, tuple[str, Amount]]:
    found: dict[str, tuple[str, Amount]] = {}
    for column, role in ((c, role) for c, role in enumerate(roles) if role not in ("", *TEXTS)):
        cell, levels = row.cell(column), RENTS[RENTS.index(role) :] if role in RENTS else (role,)
        parts = [cell] if role in ("price", "house-cost") else parts_of(cell)
        if len(parts) == 7 and parts[0].isdecimal() and parts[1] == str(2 * int(parts[0][:18])):
            del parts[1]  # the rent of a whole group, which the rules give
        require(len(parts) <= len(levels), f"there are too many rents in {quoted(cell)}")
        for level, part in zip(levels, parts, strict=False):
            amount = parse_amount(part.removeprefix("-") if role == "tax" else part)
            if part.lower() in (*BLANKS, "-1") or (amount and not amount.value and level in found):
                continue
            if amount is None:
                raise BoardError(f"the {role} {quoted(part)} is not an amount such as $1,400")
            if level in found and found[level][1].value not in (0, amount.value):
                raise Doubt(f"{table.mention(column)} and an earlier column head the same thing")
            found[level] = part, amount
    for (cell, rent), (_, higher) in pairwise(found[level] for level in RENTS if level in found):
        unlikely = rent.doubtful and rent.value > 10 * higher.value > 0
        require(not unlikely, f"{_either(cell, rent)}, since the next rent is {higher.value}")
    return found


def _check_marks(typed: list[tuple[Place, str, Amount]], notes: list[str]) -> None:
    """1.400 is fourteen hundred, unless the table also uses that mark in another way."""
    marks = {a.point: (place, cell) for place, cell, a in reversed(typed)}
    for place, cell, amount in (each for each in typed if each[2].doubtful):
        if amount.thousands in marks:
            other, seen = marks[amount.thousands]
            cause = f"{_either(cell, amount)}, since {other} has {quoted(seen)}"
            raise BoardError(place.says(f"{cause}; write it without a mark for thousands"))
        if marks.setdefault(",."[amount.thousands == ","], (place, cell)) == (place, cell):
            notes.append(f"Amounts such as {quoted(cell)} are read as {amount.value}")


def _either(cell: str, amount: Amount) -> str:
    return f"{quoted(cell)} may be {amount.value} or {amount.value / 1000:g}"


def positions(entries: list[Entry], notes: list[str]) -> dict[int, Entry]:
    find = _numbered if any(entry.texts["position"] for entry in entries) else _unnumbered
    placed: dict[int, Entry] = {}
    for index, entry in zip(find(entries, notes), entries, strict=True):
        with at(entry.place):
            require(index < 40, f"there is no square {index}: positions go from 0 to 39")
            first = placed.setdefault(index, entry)
            require(first is entry, f"square {index} is already given on {first.place}")
    return placed


def _numbered(entries: list[Entry], notes: list[str]) -> list[int]:
    numbers = []
    for entry in entries:
        with at(entry.place):
            require(entry.texts["position"], "the position is missing")
            numbers.append(square_in(entry.texts["position"]))
    misfits = [sum(map(_misfits, entries, (n - go for n in numbers))) for go in (0, 1)]
    if misfits[0] > 4 * misfits[1] and min(numbers):
        notes.append("Positions count Go as 1, since only then do the deeds fit the board")
        return [number - 1 for number in numbers]
    return numbers


def _misfits(entry: Entry, index: int) -> bool:
    if not 0 <= index < 40:
        return True
    square, named = usual_board().squares[index], namesakes(entry.texts["name"])
    if (named and index not in named) or entry.kind not in ("", square.kind, square.name):
        return True
    if isinstance(square, Deed):
        return not isinstance(square, Street) and bool(entry.amounts.get("house-cost"))
    return len({*entry.amounts.values()} - {0}) > (square.kind == "tax")


def _unnumbered(entries: list[Entry], notes: list[str]) -> list[int]:
    lost = [entry for entry in entries if len(namesakes(entry.texts["name"])) != 1]
    if not lost:
        notes.append("Each deed is where the US board has its name")
        return [namesakes(entry.texts["name"])[0] for entry in entries]
    deeds = usual_board().deeds
    streets = [index for index, deed in deeds.items() if isinstance(deed, Street)]
    for indices in (streets, list(deeds), list(range(40))):
        if len(indices) == len(entries):
            notes.append("The rows are in the order of the board")
            return indices
    cause = f'nothing says where {quoted(lost[0].texts["name"])} is: add a "Position" column'
    raise BoardError(lost[0].place.says(cause))
