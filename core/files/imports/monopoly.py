"""Tables with their roles to a Monopoly board. The US board lends what they cannot be saying."""

import re
from collections import Counter
from collections.abc import Collection
from itertools import pairwise
from typing import Any, NamedTuple

from ...errors import require
from ...monopoly.board.parts import Money
from ...words import count, listed
from ..boardfile import AnyBoard
from ..settings import Fields, fields_of
from .amounts import amounts_among_words, more_in, parse_amount
from .deed_words import DECKS, DEEDS, RENTS, deed_role, kind_named, kinds_named, money_rule
from .entries import Entry, currency_of, entries_of
from .layout import US, US_KINDS, layout_of
from .source import Doubt, Place, Source, Table, at, numbered, quoted
from .vocabulary import folded
from .words import colour_in

_US = fields_of(US)
_BETWEEN_CELLS = r"[\t;:|]|(?<!\d),|,(?!\d{3}\b)"  # and not within 1,500
_RULES = {"go": "salary", "jail": "fine"}  # what an amount on these squares is


class _Aside(NamedTuple):
    """A line beside the deeds."""

    place: Place
    cells: list[str]
    amounts: list[Money]


def _aside(place: Place, text: str) -> _Aside:
    cells = [cell.strip(' "') for cell in re.split(_BETWEEN_CELLS, text[:300])]
    amounts = [*filter(None, map(parse_amount, cells))] or amounts_among_words(" ".join(cells))
    return _Aside(place, cells, [amount.value for amount in amounts])


class Monopoly:
    def __init__(self, tables: list[tuple[Table, list[str]]], source: Source) -> None:
        entries = entries_of(tables, source)
        self.source, self.notes, self.currency = source, source.notes, currency_of(entries)
        self.entries, self.kinds, self.size = layout_of(entries, source)
        require(source.squares in (None, self.size), f"The table has {self.size} squares")
        self.is_exact = entries[0].is_exact
        self.has_houses = self.size == 40 or any("rent1" in each.typed for each in entries)
        self.borrowed: dict[str, list[int]] = {}  # the squares for which each part is lent
        self.rules: Fields = {}
        self.groups: dict[int, str] = {}
        self.asides = [_aside(place, text) for place, text in source.passed_over[:200]]

    def fields(self) -> Fields:
        self._check_layout()
        self._check_signs()
        self.groups = self._groups()
        squares = _US["squares"][: self.size] + [{}] * (self.size - 40)
        for index, entry in self.entries.items():
            with at(entry.place):
                square = self._deed(index) if index in self.groups else self._other(index)
                name = entry.texts["name"] or self._usual(index).get("name", self.kinds[index])
                squares[index] = {"name": name} | square | more_in(entry.texts["more"])
        names = dict.fromkeys(self.groups[index] for index in sorted(self.groups))
        order = [group for group in US.groups if group in names]
        fields = {"squares": squares, "groups": {g: self._colour(g) for g in [*order, *names]}}
        for part, indices in self.borrowed.items():
            where = numbered("square", sorted({*indices}), most=6)
            self.notes.append(f"The US board's {part} for {where}")
        return fields if self.source.settings else fields | self._lent_to_board(squares)

    def understood(self, board: AnyBoard) -> str:
        deeds = count(len(self.entries.keys() & self.groups.keys()), "Monopoly deed")
        return deeds if self.size == 40 else f"{deeds} on {count(self.size, 'square')}"

    def _lent_to_board(self, squares: list[Fields]) -> Fields:
        """The cards and the rules. A card that names a square needs the US board's size."""
        for aside in self.asides:
            self._heed(aside, squares)
        kinds = {square["kind"] for square in squares}
        decks = {
            deck: [
                card
                for card in cards
                if card.get("kind", "go") in kinds and (self.size == 40 or not card.get("to"))
            ]
            for deck, cards in _US["decks"].items()
        }
        lent = ["layout", "cards", "rules"] if self.size == 40 else ["cards", "rules"]
        if others := len(self.groups.keys() - self.entries.keys()):
            lent.insert(0, count(others, "other deed"))
        self.notes.append(f"The US board's {listed(lent)}")
        if decks != _US["decks"]:
            self.notes.append("Left out the cards that lead to squares of the US board")
        if not self.has_houses:
            self.rules |= {"house_supply": 0, "hotel_supply": 0}
            self.notes.append("There are no rents with houses, so the bank has none to sell")
        currency, rules = self.currency or US.currency, _US.get("rules", {}) | self.rules
        return {"players": US.players, "currency": currency, "rules": rules, "decks": decks}

    def _heed(self, aside: _Aside, squares: list[Fields]) -> None:
        """A line beside the deeds may set a rule, or contradict what was lent to a square."""
        if len(aside.amounts) == 1 and (rule := money_rule(" ".join(aside.cells))):
            self._take_rule(aside.place, rule, aside.amounts[0])
        lent = {*range(self.size)} - {*self.entries}
        lent = lent.union(*(self.borrowed.get(part, ()) for part in ("price", "rent", "tax")))
        for cell, after in pairwise([*aside.cells, ""]):
            words = f"{cell} {after}".strip()
            kinds = kinds_named(cell) & {"railroad", "utility", "tax"}
            alike = [squares[index] for index in lent if squares[index]["kind"] in kinds]
            known = {
                n for s in alike for n in (s.get("price"), s.get("amount"), *s.get("rent", ()))
            }
            sums = {a.value for a in amounts_among_words(words) if a.value > 10 and not a.value % 1}
            if alike and sums - known and not self.source.is_confirmed:
                cause = f"{quoted(words)} may give the amounts of a {alike[0]['kind']}"
                raise Doubt(aside.place.says(f"{cause}, which needs a row among the deeds"))

    def _usual(self, index: int) -> Fields:
        """The square that may lend: the US board's own if it is alike, or any US station."""
        kind = self.kinds.get(index) or US_KINDS[index]
        if self.size == 40 and US_KINDS[index] == kind:
            return dict(_US["squares"][index])
        alike = (s for s in _US["squares"] if s["kind"] == kind and kind in DEEDS[1:])
        return next(alike, {}) | {"name": kind.replace("_", " ").capitalize()}

    def _check_layout(self) -> None:
        """A table that moves squares about may have moved those that it does not list."""
        unlisted = [index for index in range(self.size) if index not in self.entries]
        given = Counter(self.kinds.values())
        for index, kind in self.kinds.items() if unlisted else ():
            entry, was = self.entries[index], US.squares[index]
            lent = {folded(US.deeds[i].group) for i in unlisted if US_KINDS[i] == kind in DEEDS}
            is_full = given[kind] >= [*US_KINDS.values()].count(kind)
            may_have_moved = lent and (
                is_full or folded(entry.texts["group"] or entry.texts["colour"]) in lent
            )
            is_changed = kind_named(entry.texts["kind"]) and not may_have_moved
            cause = f"square {index} is {was.name}, not a {'deed' if kind in DEEDS else kind}"
            way_out = "for another layout than the US board's, list every square"
            is_sound = kind == US_KINDS[index] or (is_changed and was.kind not in _RULES)
            require(is_sound, entry.place.says(f"{cause} (Go is 0); {way_out}"))
        stated = {entry.texts["kind"] for entry in self.entries.values()} - {""}
        if unknown := [quoted(kind) for kind in stated if not kind_named(kind)]:
            self.notes.append(f"Left out the kinds that are not known: {listed(sorted(unknown))}")

    def _check_signs(self) -> None:
        """Costs may be written as negatives, if all of them are."""
        streets = [self.entries[i] for i, kind in self.kinds.items() if kind == "street"]
        for entry, role in [(each, role) for each in streets for role in sorted(each.negative)]:
            is_all = all(role in each.negative for each in streets if role in each.amounts)
            require(
                is_all, entry.place.says(f"the {role} is negative, unlike that of other streets")
            )
            self.notes.append(f"Took each negative {role.replace('-', ' ')} as positive")

    def _lent(self, index: int, part: str, given: Any, lent: Any) -> Any:
        """What the row gives, or else the US board's, unless the file may give it elsewhere."""
        if given is not None:
            return given
        if part not in ("name", "group") and (columns := self.entries[index].unexplained):
            cause = f"the amounts under {listed(columns)} are not understood"
            raise Doubt(f"{cause}, and may be what is missing, such as the {part}")
        cause = f"square {index} lacks a {part}, and the US board has none to lend"
        require(lent is not None, f"{cause}: give it in a column headed {quoted(part.title())}")
        self.borrowed.setdefault(part, []).append(index)
        return lent

    def _house_cost(self, index: int) -> Any:
        """A group may state it once: with any of its streets, or in a list beside the deeds."""
        group = self.groups[index]
        mates = [e for i, e in self.entries.items() if self.groups.get(i) == group]
        costs = (e.typed.get("house-cost") for e in [self.entries[index], *mates])
        stated = [cost.value for cost in costs if cost]
        given = stated[0] if stated else self._house_cost_apart(group)
        return self._lent(index, "house cost", given, self._usual(index).get("house_cost"))

    def _house_cost_apart(self, group: str) -> Money | None:
        """From a line that names the group, under one that speaks of the cost of houses."""
        headings = [a.place for a in self.asides if "house-cost" in map(deed_role, a.cells)]
        own = [a for a in self.asides if a.amounts and folded(group) in map(folded, a.cells)]
        for place, _, amounts in own:
            if any(heading <= place for heading in headings):
                self._took(place, amounts[0], f"house cost of {group}")
                return amounts[0]
        doubts = headings + [aside.place for aside in own if len(aside.amounts) == 1]
        if doubts and not self.source.is_confirmed:
            raise Doubt(f"the house cost may stand outside the deeds, on {doubts[0]}")
        return None

    def _groups(self) -> dict[int, str]:
        """Of each deed. Stations and utilities are not grouped by a colour or a shared name."""
        groups = {
            i: d.group for i, d in US.deeds.items() if i < self.size and i not in self.entries
        }
        spellings = {folded(name): name for name in US.groups}
        kinds = {(e.texts["group"], self.kinds[i]) for i, e in self.entries.items()}
        above: dict[str | None, str] = {}  # the latest name for each group of the US board
        for index, entry in (each for each in self.entries.items() if self.kinds[each[0]] in DEEDS):
            name, usual = entry.texts["group"], self._usual(index).get("group")
            if self.kinds[index] == "street":  # a merged cell names a group once
                name = above[usual] = name or entry.texts["colour"] or above.get(usual, "")
                with at(entry.place):
                    name = self._lent(index, "group", name or None, usual)
            elif not name or {(name, "railroad"), (name, "utility")} <= kinds:
                name = str(usual)
            groups[index] = name if self.is_exact else spellings.setdefault(folded(name), name)
        return groups

    def _deed(self, index: int) -> Fields:
        entry, kind, usual = self.entries[index], self.kinds[index], self._usual(index)
        for role, cell in entry.worded.items():
            is_amount = role == "tax" or (kind != "street" and role not in ("price", "house-cost"))
            require(is_amount, f"the {role} {quoted(cell)} is not an amount such as $1,400")
        self._own_up(entry, [n for role, n in entry.amounts.items() if role != "tax"])
        amounts = {role: amount.value for role, amount in entry.typed.items()}
        self._lent(index, "name", entry.texts["name"] or entry.texts["more"] or None, "")
        price = self._lent(index, "price", amounts.get("price"), usual.get("price"))
        deed = {"kind": kind, "group": self.groups[index], "price": price}
        if kind == "street":
            require(
                all(r[:5] != "owned" for r in amounts),
                "a street's rent goes by houses, not by the number owned",
            )
            rents = [amounts.get(role) for role in RENTS]
            if not self.has_houses and rents[0]:  # every level is the rent of a whole group
                return deed | {"house_cost": price, "rent": [rents[0]] + [2 * rents[0]] * 5}
            deed["house_cost"] = self._house_cost(index)
        else:
            require(
                not amounts.get("house-cost"), f"square {index} is a {kind}, which has no houses"
            )
            rents = self._rents_by_number(index, amounts)
        key, scale = "multiplier" if kind == "utility" else "rent", list[Money]()
        lent = dict(enumerate(usual.get(key, ())))
        for level, rent in enumerate(rents):
            # A rent that is lent does not fall below the one before it.
            least = max([lent[level], *scale]) if level in lent else None
            scale.append(self._lent(index, "rent", rent, least))
        return deed | {key: scale}

    def _rents_by_number(self, index: int, amounts: dict[str, Money]) -> list[Money | None]:
        """Most tables put these in the streets' columns, and fill up those beside them."""
        entry, kind = self.entries[index], self.kinds[index]
        members = [*self.groups.values()].count(self.groups[index])
        owned = {int(role[5:]): amount for role, amount in amounts.items() if role[:5] == "owned"}
        rents = [amounts[role] for role in RENTS if amounts.get(role)]
        require({*rents} <= {*owned.values()} or not owned, f"this {kind} has two lists of rents")
        if len(rents) > members:
            rents, typed = sorted({*rents})[:members], listed(rents)
            self.notes.append(entry.place.says(f"of {typed}, took {listed(rents)} as the rents"))
        if kind == "railroad" and len(rents) == 1 < members:
            self.notes.append("A railroad's rent doubles with each one owned")
            rents = [rents[0] * 2**number for number in range(members)]
        if kind == "utility" and max(rents, default=0) > 10:
            self.notes.append(f"A utility's rent is the dice times {listed(rents)}")
        owned = owned or dict(enumerate(rents, 1))
        return [owned.get(number) for number in range(1, max([members, *owned]) + 1)]

    def _other(self, index: int) -> Fields:
        """A square that is not for sale has at most one amount: a tax, Go's salary or the fine."""
        entry, kind = self.entries[index], self.kinds[index]
        roles = sorted(
            entry.typed, key=lambda r: (r not in entry.amounts, r != "tax", r != "price")
        )
        amount = next((entry.typed[role].value for role in roles), None)
        if kind == "tax":
            return {"kind": kind, "amount": self._tax(index, amount)}
        if kind in _RULES and amount:
            self._take_rule(entry.place, _RULES[kind], amount)
        self._own_up(entry, [self.rules.get(_RULES.get(kind, ""))])
        is_named = kind_named(f"{entry.texts['kind']} {entry.texts['name']}") == kind
        if kind == "parking" and not (is_named or self._usual(index).get("kind") or self.is_exact):
            self.notes.append(entry.place.says(f"nothing happens on {quoted(entry.texts['name'])}"))
        return {"kind": "card", "deck": kind} if kind in DECKS else {"kind": kind}

    def _tax(self, index: int, amount: Money | None) -> Any:
        entry = self.entries[index]
        self._own_up(entry, [amount])
        if not (amount or self.is_exact):  # the zero only fills the row
            amount = None
            for cell in entry.worded.values():
                require("%" not in cell, f"the tax {quoted(cell)} is not an amount such as $200")
        return self._lent(index, "tax", amount, self._usual(index).get("amount"))

    def _take_rule(self, place: Place, rule: str, amount: Money) -> None:
        self.rules[rule] = amount
        self._took(place, amount, rule.replace("_", " "))

    def _took(self, place: Place, amount: Money, what: str) -> None:
        """The line is then no longer one that was passed over."""
        self.notes[:] = [n for n in self.notes if not n.startswith(place.says("passed over"))]
        self.notes.append(place.says(f"took {amount} as the {what}"))

    def _own_up(self, entry: Entry, used: Collection[Money | None]) -> None:
        """Lists the row's amounts that are not `used`, and the words that stand round any."""
        if left := [n for n in dict.fromkeys(entry.amounts.values()) if n not in used]:
            self.notes.append(entry.place.says(f"left out {listed(left)}"))
        for role, cell in entry.worded.items():
            if role != "tax" or role in entry.amounts:
                self.notes.append(entry.place.says(f"left out the words of {quoted(cell)}"))

    def _colour(self, group: str) -> str:
        """The group's colour, once it is known that the group makes sense."""
        members = sorted(index for index, name in self.groups.items() if name == group)
        rows = [self.entries[index].texts for index in members if index in self.entries]
        kinds = " and a ".join(sorted({(US_KINDS | self.kinds)[index] for index in members}))
        require(kinds in DEEDS, f"The group {quoted(group)} mixes a {kinds}")
        if len(members) == 1 and not self.is_exact:
            self.notes.append(f"The group {quoted(group)} is only square {members[0]}")
        given = {c.lower(): c for row in rows if row["group"] and (c := colour_in(row["colour"]))}
        require(len(given) < 2, f"The group {quoted(group)} has two colours: {listed([*given])}")
        lent = US.groups.get(self._usual(members[0]).get("group", ""), "#808080")
        return "".join(given.values()) or US.groups.get(group) or colour_in(group) or lent
