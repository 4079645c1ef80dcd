"""The role of each column of a table of deeds, where its heading leaves that to its values.

A column of amounts that nothing explains keeps the role "?", which stops the US board from lending.
"""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import combinations, pairwise, permutations

from .amounts import amounts_among_words, amounts_in, money_in, parse_whole
from .deed_words import AMOUNTS, RENTS, kind_named, said_by, spoken_of
from .layout import PRICED
from .source import Doubt, Source, Table, Tests
from .vocabulary import folded, ruling, true_of, words_in
from .words import colour_in

_MOST_CANDIDATES = 16  # for the six rents
_ALMOST_AN_AMOUNT = re.compile(r"\W*\d[\d.,]* ?\w?\W*")  # such as 60k
_FLAGS = {"true", "false", "yes", "no", "-1", "0"}
_LOOKS: Tests = {
    "percentages": re.compile(r"[-\d.,]+ ?%").fullmatch,
    "amounts": lambda cell: amounts_in(cell) or _ALMOST_AN_AMOUNT.fullmatch(cell),
    "wholes": parse_whole,
    "colours": colour_in,
    "kinds": lambda cell: " " not in cell and len(folded(cell)) < 15 and kind_named(cell),
    "lists": lambda cell: " / " in cell,
}
# From the role by heading and what `_traits` finds. "=" keeps the role.
_ROLES = {
    "percentages -tax": "",
    "flags single position|#|name": "=",
    "flags": "",
    "? unpriced": "tax",
    "unsure odds|codes -single": "",
    "bare_house codes -single": "",  # how many stand there
    "house-cost lists": "rent1",
    "?|# amounts": "=",
    "-?|#|position|kind": "=",
    "wholes": "=",
    "colours -has_colour": "colour",
    "kind|kinds -has_kind": "kind",
    "distinct -has_name": "name",
    "payments -has_tax": "tax",
}


def guess_deeds(table: Table, roles: list[str], told: dict[int, str], _: Source) -> None:
    """Improves `roles`, which begin as the headings give them. Those that the user `told` stay."""
    _Columns(table, roles, told).guess()


class _Columns:
    def __init__(self, table: Table, roles: list[str], told: dict[int, str]) -> None:
        rows = [row for row in table.rows if not row.is_aside]
        self.table, self.roles, self.told = replace(table, rows=rows or table.rows), roles, told
        self.free = [column for column in self.table.columns[:60] if column not in told]
        # A heading with a word that we do not know is only a hint.
        self.vague = {column for column in self.free if "?" in said_by(table.heading(column))}
        self.streets: list[dict[int, list[float]]] = []  # the fullest rows' amounts, by column

    def guess(self) -> None:
        for column in (c for c in self.free if self.roles[c] not in ("", "?", "#")):
            if any(self._yields(column, other) for other in self._having(self.roles[column])):
                self.roles[column] = "?"
        for column in sorted(self.free, key=lambda column: self.roles[column] == "?"):
            role = self.roles[column]
            self.roles[column] = ruling({role, *self._traits(column)}, _ROLES).replace("=", role)
        self._find_position()
        money = self._having(*AMOUNTS, "?")[:60]
        rows = [{c: n for c in money if (n := _values(r.cell(c)))} for r in self.table.rows[:200]]
        fullest = max(rows, key=lambda row: sum(map(len, row.values())))
        self.streets = [
            r for r in rows if all(len(r.get(c, ())) == len(fullest[c]) for c in fullest)
        ]
        self.streets = [{c: street[c] for c in fullest} for street in self.streets]
        self._drop_derived()
        self._find_rents()
        self._find_costs()
        levels = sum(len(fullest[c]) for c in self._filled(*RENTS))
        if {"price", "house-cost"} <= {*self.roles} and levels == len(RENTS):
            self._give("", *self._filled("?"))  # a street lacks nothing that these could be
        self._give("?", *filter(self._tells_of_lack, self._having("", "tax")))

    def _tells_of_lack(self, column: int) -> bool:
        """Whether it speaks of an amount that has no column, as a mortgage does of a price."""
        values = [v for v in self.table.values(column)[:200] if re.search("[1-9]", v)]
        role = spoken_of(f"{self.table.heading(column)} {''.join(values[:1])}")
        return bool(values and role) and role not in self.roles

    def _yields(self, column: int, other: int) -> bool:
        """Of two headings with one role, the plainer holds: "Rent" beside "Rent per price"."""
        own, plain = self.table.heading(column), self.table.heading(other)
        is_longer = said_by(plain) <= said_by(own) and len(words_in(plain)) < len(words_in(own))
        is_beside = any(_values(r.cell(column)) and _values(r.cell(other)) for r in self.table.rows)
        is_vaguer = column in self.vague and other not in self.vague
        return (is_longer and is_beside) or (is_vaguer and self.roles[column] not in RENTS)

    def _is_tax(self, column: int) -> bool:
        """Amounts that only the squares with no price or rent have."""
        rows, others = self.table.rows[:200], self._having(*AMOUNTS)
        own = [row for row in rows if amounts_among_words(row.cell(column))]
        return bool(own and others) and not any(_values(r.cell(c)) for r in own for c in others)

    def _traits(self, column: int) -> set[str]:
        role, values, amounts = self.roles[column], self.table.values(column), self._all(column)
        has_cents = any(value % 1 for c in self._having("price") for value in self._all(c))
        facts = {
            "flags": {value.lower() for value in values} <= _FLAGS,
            "single": len(values) == 1,
            "distinct": 2 * len({*values}) > len(values) and 2 * len(values) > len(self.table.rows),
            "unpriced": role == "?" and self._is_tax(column),
            "payments": any(money_in(v) or words_in(v)[:1] == ("pay",) for v in values[:200]),
            "unsure": role == "?" or (role in RENTS and column in self.vague),
            "bare_house": said_by(self.table.heading(column)) == {"house"},
            "odds": not has_cents and 2 * sum(value % 1 > 0 for value in amounts) > len(amounts),
            "codes": 0 < max(amounts, default=0) <= 10 and 2 * len({*amounts}) <= len(amounts),
        }
        others = (f"has_{role}" for role in self.roles[:column] + self.roles[column + 1 :])
        return {*self.table.looks(column, _LOOKS), *true_of(facts), *others}

    def _find_position(self) -> None:
        """Positions are distinct and put deeds on deeds. The mere number of the row comes last."""
        rows, money = self.table.rows[:130], self._having(*AMOUNTS, "?")[:60]
        is_deed = [sum(len(_values(row.cell(c))) for c in money) > 2 for row in rows]
        runs = [[*range(first, first + len(rows))] for first in (0, 1)]
        ranks = {}
        for column in self._having("position", "#", "?")[:60]:
            role, cells = self.roles[column], [parse_whole(row.cell(column)) for row in rows]
            numbers = [number for number in cells if number is not None]
            deeds = {n for n, deed in zip(cells, is_deed, strict=True) if deed and n is not None}
            fits = any({n - go for n in deeds or numbers} <= PRICED for go in (0, 1))
            is_distinct = len({*numbers}) == len(numbers) > 0 and max(numbers) <= 120
            is_evident = (sorted(numbers) in runs and len(rows) > 3) or (fits and len(numbers) > 1)
            if role == "position" or (is_distinct and (role == "#" or is_evident)):
                has_gaps = any(b != a + 1 for a, b in pairwise(numbers))
                ranks[column] = role == "position", has_gaps, fits, role == "#"
        counters = [column for column, (_, has_gaps, *_) in ranks.items() if not has_gaps]
        self._give("", *self._having("position", "#"), *counters)
        if ranks and "position" not in self.roles:
            self._give("position", max(ranks, key=ranks.__getitem__))

    def _drop_derived(self) -> None:
        """Leaves out a mortgage, a group's doubled rent and a hotel's cost."""
        first, roles = self.streets[0], self.roles
        least = min(self._filled(*RENTS) or first, key=lambda c: first[c][0], default=0)
        levels = sum(len(first[column]) for column in self._filled(*RENTS))
        for half, double in (pair for pair in permutations(first, 2) if self._is_double(*pair)):
            if half == least and (roles[double] == "?" or levels > len(RENTS)):
                self._give("", double)
            elif roles[half] == "?" and roles[double] in ("?", "price") and first[half] > [20]:
                self._give("", half)
                self._give("price", double)
        for hotel in self._filled("hotel"):
            others = [c for c in self._filled(*RENTS, "house-cost") if c != hotel]
            is_bare = said_by(self.table.heading(hotel)) == {"hotel"}
            if is_bare and any(self._is_at_most(hotel, other) for other in others):
                self._give("", hotel)

    def _find_rents(self) -> None:
        """Six amounts that rise in every street are its rents, whatever their headings count."""
        first, headed = self.streets[0], self._filled(*RENTS)
        levels = sorted(
            RENTS.index(self.roles[c]) + n for c in headed for n in range(len(first[c]))
        )
        if levels == [*range(len(RENTS))] or {*headed} & {*self.told} == {*headed} != set():
            return
        pool = (headed + self._filled("?"))[:_MOST_CANDIDATES]
        places = {column: place for place, column in enumerate(sorted(pool))}
        pool.sort(key=lambda column: sum(street[column][0] for street in self.streets))
        rises = {(a, b) for a, b in combinations(pool, 2) if self._rises(a, b)}
        chains: dict[tuple[int, ...], tuple[int, ...]] = {}
        for chain in (c for size in range(1, 7) for c in combinations(pool, size)):
            if sum(len(first[c]) for c in chain) != len(RENTS) or {*pairwise(chain)} - rises:
                continue
            # Columns that no heading vouches for must stand evenly, from left to right.
            gaps = {b - a for a, b in pairwise(places[c] for c in chain if c not in headed)}
            stated = [RENTS.index(self.roles[c]) for c in chain if c in {*headed} - self.vague]
            if len(gaps) < 2 and min(gaps, default=1) > 0 and stated == sorted(stated):
                strides = {places[b] - places[a] for a, b in pairwise(chain)}
                chains[chain] = len(stated), len({*chain} & {*headed}), -len(strides)
        best = [chain for chain, score in chains.items() if score == max(chains.values())]
        numbered = any(not {"house", "hotel"} & said_by(self.table.heading(c)) for c in headed)
        if len(best) == 1:
            self._give("?", *headed)
            for index, column in enumerate(best[0]):
                self._give(RENTS[sum(len(first[c]) for c in best[0][:index])], column)
        elif best or (numbered and (0 not in levels or len({*levels}) < len(levels))):
            names = self.table.mention(*sorted({*headed}.union(*best)))
            raise Doubt(f"Nothing says which of the columns {names} is the rent with no houses")

    def _find_costs(self) -> None:
        """Beside the rents, one amount with no heading is the price. Of two, the lower that
        streets share is a house's cost."""
        pair = sorted(self._filled("?", "price", "house-cost"), key=self.streets[0].__getitem__)
        if len(pair) == 1 and not self.table.headings and self.streets[0][pair[0]] > [20]:
            self._give("price", *pair)
        if len(pair) == 2 and self._filled("hotel") and len(self.streets) > 2:
            house, price = ([street[column][0] for street in self.streets] for column in pair)
            is_free = self.roles[pair[0]] != "price" and self.roles[pair[1]] != "house-cost"
            if is_free and 3 * len({*house}) <= 2 * len({*price}):
                self._give("house-cost", pair[0])
                self._give("price", pair[1])

    def _rises(self, low: int, high: int) -> bool:
        return self._usually(lambda street: street[low][-1] < street[high][0])

    def _is_at_most(self, low: int, high: int) -> bool:
        return self._usually(lambda street: street[low][0] <= street[high][-1])

    def _is_double(self, half: int, double: int) -> bool:
        return self._usually(lambda street: street[double] == [2 * street[half][0]])

    def _usually(self, test: Callable[[dict[int, list[float]]], bool]) -> bool:
        """Stations that are filled up like streets, and slips, do not spoil a pattern."""
        return 3 * sum(map(test, self.streets)) > 2 * len(self.streets)

    def _give(self, role: str, *columns: int) -> None:
        for column in {*columns} - {*self.told}:
            self.roles[column] = role

    def _having(self, *roles: str) -> list[int]:
        return [column for column, role in enumerate(self.roles) if role in roles]

    def _filled(self, *roles: str) -> list[int]:
        """The columns of these roles in which streets have amounts."""
        return [column for column in self.streets[0] if self.roles[column] in roles]

    def _all(self, column: int) -> list[float]:
        return [value for cell in self.table.values(column)[:200] for value in _values(cell)]


def _values(cell: str) -> list[float]:
    return [amount.value for amount in amounts_in(cell) or () if amount.value]
