"""Tables with their roles to a Monopoly board. The US board lends what they cannot be saying."""

import re
from collections import Counter
from typing import Any

from ...errors import require
from ...monopoly.board.parts import Money
from ...words import count, listed
from ..boardfile import AnyBoard
from ..settings import Fields, fields_of
from .amounts import more_in, parse_amount
from .deed_words import DECKS, DEEDS, RENTS, deed_role, kind_named
from .entries import Entry, currency_of, entries_of
from .layout import US, US_KINDS, layout_of
from .source import BLANKS, Doubt, Source, Table, at, quoted
from .vocabulary import folded
from .words import colour_in

_US = fields_of(US)
_RULES = {"go": "salary", "jail": "fine"}  # what an amount on these squares is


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
            where = listed(sorted({*indices}), most=6)
            self.notes.append(
                f"The US board's {part} for square{'s' if len({*indices}) > 1 else ''} {where}"
            )
        return fields if self.source.settings else fields | self._lent_to_board(squares)

    def understood(self, board: AnyBoard) -> str:
        deeds = count(len(self.entries.keys() & self.groups.keys()), "Monopoly deed")
        return deeds if self.size == 40 else f"{deeds} on {count(self.size, 'square')}"

    def _lent_to_board(self, squares: list[Fields]) -> Fields:
        """The cards and the rules. A card that names a square needs the US board's size."""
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

    def _usual(self, index: int) -> Fields:
        """The square that may lend: the US board's own if it is alike, or any US station."""
        kind = self.kinds[index]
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
        unknown = {
            e.texts["kind"] for e in self.entries.values() if not kind_named(e.texts["kind"])
        }
        if unknown := {quoted(kind) for kind in unknown if kind.lower() not in BLANKS}:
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
        given = next((cost.value for cost in costs if cost), None)
        given = self._house_cost_apart(group) if given is None else given
        return self._lent(index, "house cost", given, self._usual(index).get("house_cost"))

    def _house_cost_apart(self, group: str) -> Money | None:
        """From a line that names the group, under one that speaks of the cost of houses."""
        heading = doubtful = None
        for place, text in self.source.passed_over[:200]:
            cells = [cell.strip() for cell in re.split(r"[\t,;:|]", text[:300])]
            heading = place if "house-cost" in map(deed_role, cells) else heading
            costs = [amount.value for cell in cells if (amount := parse_amount(cell))]
            is_about_group = costs and folded(group) in map(folded, cells)
            doubtful = heading or (place if is_about_group and len(costs) == 1 else doubtful)
            if heading and is_about_group:
                self.notes.append(place.says(f"took {costs[0]} as the house cost of {group}"))
                return costs[0]
        if doubtful and not self.source.is_confirmed:
            raise Doubt(f"the house cost may stand outside the deeds, on {doubtful}")
        return None

    def _groups(self) -> dict[int, str]:
        """Of each deed. Stations and utilities are not grouped by a colour or a shared name."""
        groups = {
            i: d.group for i, d in US.deeds.items() if i < self.size and i not in self.entries
        }
        spellings = {folded(name): name for name in US.groups}
        kinds = {(e.texts["group"], self.kinds[i]) for i, e in self.entries.items()}
        above: dict[str, str] = {}  # the latest name for each group of the US board
        for index, entry in self.entries.items():
            kind, name = self.kinds[index], entry.texts["group"]
            usual = self._usual(index).get("group", "")
            if kind == "street":  # a merged cell names a group once
                name = above[usual] = name or entry.texts["colour"] or above.get(usual, "")
            elif kind in DEEDS and {(name, "railroad"), (name, "utility")} <= kinds:
                name = ""
            if name.lower() not in BLANKS and not self.is_exact:
                name = spellings.setdefault(folded(name), name)
            elif not (name and self.is_exact):
                with at(entry.place):
                    name = (
                        self._lent(index, "group", None, usual or None)
                        if kind == "street"
                        else usual
                    )
            if kind in DEEDS:
                groups[index] = name
        return groups

    def _deed(self, index: int) -> Fields:
        entry, kind, usual = self.entries[index], self.kinds[index], self._usual(index)
        for role, cell in entry.worded.items():
            is_amount = role == "tax" or (kind != "street" and role not in ("price", "house-cost"))
            require(is_amount, f"the {role} {quoted(cell)} is not an amount such as $1,400")
        self._own_up(entry, {role: n for role, n in entry.amounts.items() if role != "tax"})
        # Zeros that follow the last rent only fill the row.
        typed = {role: amount.value for role, amount in entry.typed.items()}
        last = max((n for n, role in enumerate(RENTS) if typed.get(role)), default=-1)
        filling = (
            () if self.is_exact else (*RENTS[last + 1 :], *(r for r in typed if r[:5] == "owned"))
        )
        amounts = {role: n for role, n in typed.items() if n or role not in filling}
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
        amounts = entry.typed if self.is_exact else entry.amounts
        role = next((role for role in ("tax", "price", *amounts) if role in amounts), "")
        amount = entry.typed[role].value if role else None
        self._own_up(entry, {role: amount} if amount and kind in ("tax", *_RULES) else {})
        if kind == "tax":
            for cell in entry.worded.values() if amount is None else ():
                require("%" not in cell, f"the tax {quoted(cell)} is not an amount such as $200")
            usual = self._usual(index).get("amount")
            return {"kind": kind, "amount": self._lent(index, "tax", amount, usual)}
        if kind in _RULES and amount:
            self.rules[_RULES[kind]] = amount
            self.notes.append(entry.place.says(f"took {amount} as the {_RULES[kind]}"))
        said = f"{entry.texts['kind']} {entry.texts['name']}"
        if (
            kind == "parking"
            and not self._usual(index).get("kind")
            and kind_named(said) != kind
            and not self.is_exact
        ):
            self.notes.append(entry.place.says(f"nothing happens on {quoted(entry.texts['name'])}"))
        return {"kind": "card", "deck": kind} if kind in DECKS else {"kind": kind}

    def _own_up(self, entry: Entry, used: dict[str, Money]) -> None:
        """Lists the row's amounts that are not `used`, and the words that stand round any."""
        left = [
            amount
            for amount in dict.fromkeys(entry.amounts.values())
            if amount not in used.values()
        ]
        if left:
            self.notes.append(entry.place.says(f"left out {listed(left)}"))
        for role, cell in entry.worded.items():
            if role != "tax" or role in used:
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
        lent = (
            US.groups.get(self._usual(members[0]).get("group", ""))
            if rows and members[0] in self.kinds
            else None
        )
        return (
            "".join(given.values()) or US.groups.get(group) or colour_in(group) or lent or "#808080"
        )
