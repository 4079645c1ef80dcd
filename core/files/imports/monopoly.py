"""Tables with their roles to a Monopoly board: the US board, with the deeds written over it."""

import re
from functools import cache
from itertools import pairwise
from typing import NamedTuple, cast

from msgspec.structs import replace

from ...errors import BoardError, require
from ...monopoly import pieces
from ...monopoly.board import MonopolyBoard
from ...monopoly.pieces import AnySquare, Deed, Money, Street
from ...race.colours import NAMES
from ...words import count, listed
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
_FILLER = re.compile("|".join([*BLANKS, r"[-−](1|99+)(\.0+)?"]), re.IGNORECASE)
_DEEDS = ("street", "railroad", "utility")


class Entry(NamedTuple):
    place: Place
    texts: dict[str, str]  # by role, with "" for a blank
    amounts: dict[str, Money]  # by role, with blanks left out

    @property
    def kind(self) -> str:
        """A square's kind, or a card square's deck. "Property" leaves it to the square."""
        return KINDS.get(folded(self.texts["kind"]), "")


class Monopoly:
    def __init__(self, tables: list[tuple[Table, list[str]]], source: Source) -> None:
        entries, self.currency = _entries(tables, source)
        require(entries, "There are no deeds under the header")
        self.usual, self.notes = _usual_board(), source.notes
        self.placed = _positions(entries, self.notes)
        self.borrowed: dict[str, dict[int, None]] = {}  # the squares for which each part is lent
        self.groups = {index: deed.group for index, deed in self.usual.deeds.items()}
        spellings = {folded(name): name for name in self.usual.groups}
        for index, (_, texts, _) in self.placed.items():
            name = texts["group"] or texts["colour"]
            if self._kind(index) not in _DEEDS:
                self.groups.pop(index, "")
            elif texts["group"] and texts["currency"]:  # defined in full, as in a table of ours
                self.groups[index] = name
            elif name.lower() not in BLANKS:
                self.groups[index] = spellings.setdefault(folded(name), name)

    def board(self, name: str, size: int | None) -> tuple[MonopolyBoard, str]:
        """The board, and what was understood."""
        require(size in (None, 40), "A table of deeds always has 40 squares")
        squares = list(self.usual.squares)
        for index, entry in self.placed.items():
            kind, was = self._kind(index), squares[index]
            with at(entry.place):
                is_fixed = was.kind in ("go", "jail") and kind != was.kind
                require(not is_fixed, f"square {index} is {was.name}, not a {kind}")
                squares[index] = (self._deed if kind in _DEEDS else self._other)(index, kind, was)
        order = [group for group in self.usual.groups if group in self.groups.values()]
        groups = {group: self._colour(group, squares) for group in [*order, *self.groups.values()]}
        for part, indices in self.borrowed.items():
            where = f"square{'s' * (len(indices) > 1)} {listed([*indices], most=6)}"
            self.notes.append(f"The US board's {part} for {where}")
        given = len(self.placed.keys() & self.groups.keys())
        others = [count(len(self.groups) - given, "other deed")] * (len(self.groups) > given)
        self.notes.append(f"The US board's {listed([*others, 'layout', 'cards', 'rules'])}")
        currency = self.currency or self.usual.currency
        board = replace(self.usual, name=name, notes="", currency=currency)
        return replace(board, groups=groups, squares=tuple(squares)), count(given, "Monopoly deed")

    def _kind(self, index: int) -> str:
        return self.placed[index].kind or self.usual.squares[index].kind

    def _lent(self, index: int, part: str, given: Money | None, lent: Money | None) -> Money:
        if given is not None:
            return given
        if lent is None:
            raise BoardError(f"square {index} lacks a {part}, and the US board has none to lend")
        self.borrowed.setdefault(part, {})[index] = None
        return lent

    def _deed(self, index: int, kind: str, was: AnySquare) -> AnySquare:
        entry, like = self.placed[index], was if was.kind == kind else None
        require(index in self.groups, "this deed lacks a group, and the US board has none to lend")
        name, group, cost = entry.texts["name"], self.groups[index], entry.amounts.get("house-cost")
        for part, given in ("name", name), ("group", entry.texts["group"] + entry.texts["colour"]):
            self._lent(index, part, len(given) or None, 0)
        price = self._lent(index, "price", entry.amounts.get("price"), getattr(like, "price", None))
        lent = dict(enumerate(getattr(like, "scale", ())))
        rents = enumerate(_rents(entry, kind, [*self.groups.values()].count(group)))
        scale = tuple(self._lent(index, "rent", rent, lent.get(level)) for level, rent in rents)
        if kind == "street":
            cost = self._lent(index, "house cost", cost, getattr(like, "house_cost", None))
            return Street(name or was.name, group, price, cost, scale)
        require(not cost, f"square {index} is a {kind}, which has no houses")
        made = pieces.Railroad if kind == "railroad" else pieces.Utility
        return made(name or was.name, group, price, scale)

    def _other(self, index: int, kind: str, was: AnySquare) -> AnySquare:
        """A table may rename any square, and set a tax, which has no rent."""
        entry, name = self.placed[index], self.placed[index].texts["name"] or was.name
        amounts = {role: amount for role, amount in entry.amounts.items() if amount}
        if kind == "tax" and (len(amounts) < 2 or amounts.keys() <= {"tax", "price", "rent"}):
            tax = amounts.get("tax") or amounts.get("price") or next(iter(amounts.values()), None)
            if {*amounts.values()} - {tax}:
                self.notes.append(entry.place.says(f"took {tax} as the tax, and not the rent"))
            return pieces.Tax(name, self._lent(index, "tax", tax, getattr(was, "amount", None)))
        if len(self.placed) == 40 and index % 10 == 0 and len({*amounts.values()}) == 1:
            self.notes.append(entry.place.says(f"left out the amount for {quoted(name)}"))
        elif amounts:
            way_out = 'to put a deed there, give it a "Kind" column'
            raise BoardError(f"square {index} is {was.name}, not a deed (Go is 0); {way_out}")
        if kind in self.usual.decks:
            return pieces.CardSquare(name, kind)
        return pieces.Parking(name) if kind == "parking" else replace(was, name=name)

    def _colour(self, group: str, squares: list[AnySquare]) -> str:
        """The group's colour, once it is known that the group makes sense."""
        members = sorted(index for index, name in self.groups.items() if name == group)
        rows = [self.placed[index].texts for index in members if index in self.placed]
        kinds = " and a ".join(sorted({squares[index].kind for index in members}))
        require(kinds in _DEEDS, f"The group {quoted(group)} mixes a {kinds}")
        if len(members) == 1:
            self.notes.append(f"The group {quoted(group)} is only square {members[0]}")
        given = {c.lower(): c for row in rows if row["group"] and (c := _as_colour(row["colour"]))}
        require(len(given) < 2, f"The group {quoted(group)} has two colours: {listed([*given])}")
        before = self.usual.deeds.get(members[0])
        lent = self.usual.groups[before.group] if before else "#808080"
        return "".join(given.values()) or self.usual.groups.get(group) or _as_colour(group) or lent


def _rents(entry: Entry, kind: str, members: int) -> list[Money | None]:
    """A rent for each level, or None. Zeros only fill the row, except in a table of ours."""
    amounts = {role: n for role, n in entry.amounts.items() if n or entry.texts["currency"]}
    owned = {int(role[5:]): amount for role, amount in amounts.items() if role.startswith("owned")}
    rents = [amounts[role] for role in RENTS if amounts.get(role)]
    if kind == "street":
        require(not owned, "a street's rent goes by houses, not by the number owned")
        top = max((level for level, role in enumerate(RENTS) if role in amounts), default=-1)
        return [entry.amounts.get(r) if level <= top else None for level, r in enumerate(RENTS)]
    require({*rents} <= {*owned.values()} or not owned, f"this {kind} has two lists of rents")
    # Most tables put a railroad's rents for 1 to 4 owned in the streets' first four columns.
    while len(rents) > members and rents[-1] == rents[-2]:
        rents.pop()
    require(len(rents) < len(RENTS), f"this square is a {kind}, which has no hotel")
    owned = owned or dict(enumerate(rents, 1))
    return [owned.get(number) for number in range(1, max([members, *owned]) + 1)]


def _as_colour(text: str) -> str:
    if re.fullmatch("#([0-9a-fA-F]{3}){1,2}", text):
        return text
    return next((name for name in (text, folded(text)) if name.lower() in NAMES), "")


@cache
def _usual_board() -> MonopolyBoard:
    return cast(MonopolyBoard, example("monopoly-us"))


def folded(name: str) -> str:
    return "".join(words_in(name)) or name


def namesakes(name: str) -> list[int]:
    squares = enumerate(_usual_board().squares)
    return [index for index, square in squares if folded(square.name) == folded(name)]


def _entries(tables: list[tuple[Table, list[str]]], source: Source) -> tuple[list[Entry], str]:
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
            if _FILLER.fullmatch(part) or (amount and not amount.value and level in found):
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


def _positions(entries: list[Entry], notes: list[str]) -> dict[int, Entry]:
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
    square, named = _usual_board().squares[index], namesakes(entry.texts["name"])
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
    deeds = _usual_board().deeds
    streets = [index for index, deed in deeds.items() if isinstance(deed, Street)]
    for indices in (streets, list(deeds), list(range(40))):
        if len(indices) == len(entries):
            notes.append("The rows are in the order of the board")
            return indices
    cause = f'nothing says where {quoted(lost[0].texts["name"])} is: add a "Position" column'
    raise BoardError(lost[0].place.says(cause))
