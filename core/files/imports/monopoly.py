"""Tables with their roles to a Monopoly board: the US board, with the deeds written over it."""

import re

from msgspec.structs import replace

from ...errors import BoardError, require
from ...monopoly import pieces
from ...monopoly.board import MonopolyBoard
from ...monopoly.pieces import AnySquare, Money
from ...race.colours import NAMES
from ...words import count, listed
from .deeds import Entry, folded, positions, read_entries, usual_board
from .source import BLANKS, Source, Table, at, quoted
from .words import RENTS

_DEEDS = ("street", "railroad", "utility")


class Monopoly:
    def __init__(self, tables: list[tuple[Table, list[str]]], source: Source) -> None:
        entries, self.currency = read_entries(tables, source)
        require(entries, "There are no deeds under the header")
        self.usual, self.notes = usual_board(), source.notes
        self.placed = positions(entries, self.notes)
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

    def board(self, name: str) -> tuple[MonopolyBoard, str]:
        """The board, and what was understood."""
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
            return pieces.Street(name or was.name, group, price, cost, scale)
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
