"""Tables with their roles to a Monopoly board: the US board, with the deeds written over it."""

import re
from itertools import pairwise
from typing import NamedTuple, cast

from msgspec.structs import replace

from ...errors import BoardError, require
from ...monopoly.board import MonopolyBoard
from ...monopoly.board import parts as pieces
from ...monopoly.board.parts import AnySquare, Deed, Money, Street
from ...words import count, listed
from ..examples import example
from ..tables import undefused
from .amounts import Amount, parse_amount, parts_of, square_in
from .source import BLANKS, Doubt, Place, Row, Source, Table, at, quoted
from .words import RENTS, colour_in, deed_role, folded

KINDS = {kind: kind for kind in ("street", "railroad", "utility", "tax", "parking")}
KINDS |= {"railway": "railroad", "station": "railroad", "gare": "railroad", "property": ""}
KINDS |= {"chance": "Chance", "chest": "Community Chest", "communitychest": "Community Chest"}
PRICED = frozenset(range(40)) - {2, 7, 17, 22, 33, 36}  # a corner may state a salary or a fine
TEXTS = ("position", "name", "kind", "group", "colour", "currency")
_FILLER = re.compile("|".join([*BLANKS, r"[-−](1|99+)(\.0+)?"]), re.IGNORECASE)
_US = cast(MonopolyBoard, example("monopoly-us"))
_DEEDS = ("street", "railroad", "utility")


class Entry(NamedTuple):
    place: Place
    texts: dict[str, str]  # by role, with "" for a blank
    amounts: dict[str, Money]  # by role, with blanks left out
    kind: str  # a square's kind, or a card square's deck; "Property" leaves it to the square


class Monopoly:
    def __init__(self, tables: list[tuple[Table, list[str]]], source: Source) -> None:
        entries, self.currency = _entries(tables, source)
        require(entries, "There are no deeds under the header")
        require(source.squares in (None, 40), "A table of deeds always has 40 squares")
        self.notes, self.settings = source.notes, source.settings
        self.placed = _positions(entries, self.notes)
        self.kinds = {i: entry.kind or _US.squares[i].kind for i, entry in self.placed.items()}
        self.borrowed: dict[str, dict[int, None]] = {}  # the squares for which each part is lent
        self.groups = {index: deed.group for index, deed in _US.deeds.items()}
        spellings = {folded(name): name for name in _US.groups}
        for index, (_, texts, *_) in self.placed.items():
            name = texts["group"] or texts["colour"]
            if self.kinds[index] not in _DEEDS:
                self.groups.pop(index, "")
            elif texts["group"] and texts["currency"]:  # defined in full, as in a table of ours
                self.groups[index] = name
            elif name.lower() not in BLANKS:
                self.groups[index] = spellings.setdefault(folded(name), name)

    def board(self, name: str) -> tuple[MonopolyBoard, str]:
        """The board, and what was understood."""
        squares = list(_US.squares)
        for index, entry in self.placed.items():
            kind, was = self.kinds[index], squares[index]
            with at(entry.place):
                is_fixed = was.kind in ("go", "jail") and kind != was.kind
                require(not is_fixed, f"square {index} is {was.name}, not a {kind}")
                squares[index] = (self._deed if kind in _DEEDS else self._other)(index, kind, was)
        order = [group for group in _US.groups if group in self.groups.values()]
        groups = {group: self._colour(group, squares) for group in [*order, *self.groups.values()]}
        for part, indices in self.borrowed.items():
            stray = [key for key, _ in self.settings if deed_role(key).replace("-", " ") == part]
            require(not stray, f"The {part} stands outside the deeds: give it with each of them")
            where = f"square{'s' * (len(indices) > 1)} {listed([*indices], most=6)}"
            self.notes.append(f"The US board's {part} for {where}")
        given = len(self.placed.keys() & self.groups.keys())
        others = [count(len(self.groups) - given, "other deed")] * (len(self.groups) > given)
        self.notes.append(f"The US board's {listed([*others, 'layout', 'cards', 'rules'])}")
        board = replace(_US, name=name, notes="", currency=self.currency or _US.currency)
        return replace(board, groups=groups, squares=tuple(squares)), count(given, "Monopoly deed")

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
        rents = _rents(entry, kind, [*self.groups.values()].count(group), self.notes)
        scale = tuple(self._lent(index, "rent", rent, lent.get(n)) for n, rent in enumerate(rents))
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
        if kind in _US.decks:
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
        given = {c.lower(): c for row in rows if row["group"] and (c := colour_in(row["colour"]))}
        require(len(given) < 2, f"The group {quoted(group)} has two colours: {listed([*given])}")
        before = _US.deeds.get(members[0])
        lent = _US.groups[before.group] if before else "#808080"
        return "".join(given.values()) or _US.groups.get(group) or colour_in(group) or lent


def _rents(entry: Entry, kind: str, members: int, notes: list[str]) -> list[Money | None]:
    """A rent for each level, or None. Zeros only fill the row, except in a table of ours."""
    amounts = {role: n for role, n in entry.amounts.items() if n or entry.texts["currency"]}
    owned = {int(role[5:]): amount for role, amount in amounts.items() if role.startswith("owned")}
    rents = [amounts[role] for role in RENTS if amounts.get(role)]
    if kind == "street":
        require(not owned, "a street's rent goes by houses, not by the number owned")
        top = max((level for level, role in enumerate(RENTS) if role in amounts), default=-1)
        return [entry.amounts.get(r) if level <= top else None for level, r in enumerate(RENTS)]
    require({*rents} <= {*owned.values()} or not owned, f"this {kind} has two lists of rents")
    # Most tables put a railroad's rents in the streets' columns, and fill up those beside them.
    if len(rents) > members and sorted({*rents}) != rents:
        rents = [rent for rent, higher in pairwise([*rents, 2 * rents[-1]]) if rent < higher]
        notes.append(entry.place.says("left out the rents that do not rise"))
    if kind == "railroad" and len(rents) == 1 < members:
        notes.append("A railroad's rent doubles with each one owned")
        rents = [rents[0] * 2**number for number in range(members)]
    require(len(rents) < len(RENTS), f"this square is a {kind}, which has no hotel")
    owned = owned or dict(enumerate(rents, 1))
    return [owned.get(number) for number in range(1, max([members, *owned]) + 1)]


def namesakes(name: str) -> list[int]:
    return [i for i, square in enumerate(_US.squares) if folded(square.name) == folded(name)]


def _entries(tables: list[tuple[Table, list[str]]], source: Source) -> tuple[list[Entry], str]:
    """The rows, and the currency if they give one."""
    entries, typed = [], list[tuple[Place, Amount]]()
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
            typed += [(row.place, amount) for amount in found.values()]
            amounts = {role: amount.value for role, amount in found.items()}
            entries.append(Entry(row.place, texts, amounts, KINDS.get(folded(texts["kind"]), "")))
    _check_marks(typed, source.notes)
    signs = {e.texts["currency"]: e.place for e in entries if e.texts["currency"]}
    signs = signs or {amount.sign: place for place, amount in typed if amount.sign}
    mixed = [f"{quoted(sign)} on {place}" for sign, place in signs.items()]
    require(len(mixed) < 2, f"The currency is both {' and '.join(mixed[:2])}")
    return entries, "".join(signs)


def _amounts(table: Table, roles: list[str], row: Row) -> dict[str, Amount]:
    found: dict[str, Amount] = {}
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
            if level in found and found[level].value not in (0, amount.value):
                raise Doubt(f"{table.mention(column)} and an earlier column head the same thing")
            found[level] = amount
    for rent, higher in pairwise(found[level] for level in RENTS if level in found):
        unlikely = rent.doubt and rent.value > 10 * higher.value > 0
        require(not unlikely, f"{rent.doubt}, since the next rent is {higher.value}")
    return found


def _check_marks(typed: list[tuple[Place, Amount]], notes: list[str]) -> None:
    """1.400 is fourteen hundred, unless the table also uses that mark in another way."""
    marks = {amount.point: (place, amount) for place, amount in reversed(typed)}
    for place, amount in (each for each in typed if each[1].doubt):
        if amount.thousands in marks:
            other, seen = marks[amount.thousands]
            cause = f"{amount.doubt}, since {other} has {quoted(seen.text)}"
            raise BoardError(place.says(f"{cause}; write it without a mark for thousands"))
        if marks.setdefault(",."[amount.thousands == ","], (place, amount)) == (place, amount):
            notes.append(f"Amounts such as {quoted(amount.text)} are read as {amount.value}")


def _positions(entries: list[Entry], notes: list[str]) -> dict[int, Entry]:
    find = _numbered if any(entry.texts["position"] for entry in entries) else _unnumbered
    placed: dict[int, Entry] = {}
    for index, entry in zip(find(entries, notes), entries, strict=True):
        first, says = placed.setdefault(index, entry), entry.place.says
        require(index < 40, says(f"there is no square {index}: positions go from 0 to 39"))
        require(first is entry, says(f"square {index} is already given on {first.place}"))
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
    square, named = _US.squares[index], namesakes(entry.texts["name"])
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
    streets = [index for index, deed in _US.deeds.items() if isinstance(deed, Street)]
    for indices in (streets, list(_US.deeds), list(range(40))):
        if len(indices) == len(entries):
            notes.append("The rows are in the order of the board")
            return indices
    cause = f'nothing says where {quoted(lost[0].texts["name"])} is: add a "Position" column'
    raise BoardError(lost[0].place.says(cause))
