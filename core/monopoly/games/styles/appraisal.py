"""What deeds and buildings are worth to a trader, from the exact chain of the board."""

import math
from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache

from ...board.parts import HOTEL
from ...solve.chain import long_run
from ..tables import Group, Lot, Tables

LAPS = 10  # that the rivals' tokens are expected to make between them
PART = (
    0.5  # the hope of a whole group is this much of its worth, times the square of the share held
)
LIKELIEST = 12  # totals of the dice that a trader looks ahead to


@dataclass(frozen=True, slots=True)
class Prospect:
    """What a group promises. Once it is whole, spending `needs` on it brings a profit at `rate`."""

    worths: list[float]  # by the number held, beyond what the deeds can be mortgaged for
    rate: float
    needs: float


class Appraisal:
    """Rents are what one turn of one rival brings, in the long run."""

    def __init__(self, tables: Tables) -> None:
        board, run = tables.board, long_run(tables.board)
        self._mean = board.dice.mean
        self._visits = defaultdict(list)
        for rest, share, pips in zip(run.rests, run.per_roll, run.pips, strict=True):
            per_turn = float(share) * run.rolls_per_turn, float(pips) * run.rolls_per_turn
            self._visits[rest.square].append((rest.card, *per_turn))
        lots = tables.lots.values()
        self.laps_a_turn = self._mean * run.rolls_per_turn / tables.size
        self.turns = LAPS / self.laps_a_turn
        self.landings = {lot: sum(visit[1] for visit in self._visits[lot.square]) for lot in lots}
        # By the number held of the group; then, for a whole group, on by the buildings.
        self.rents = {lot: self._rents(lot) for lot in lots}
        self.returns = {lot: self._returns(lot) for lot in lots if lot.group.street}
        self.ranks = [  # by buildings, a key that puts the best return first
            {lot: -returns[built] for lot, returns in self.returns.items()}
            for built in range(HOTEL)
        ]
        self.prospects = [self._prospect(group) for group in tables.groups]
        totals, chances = (column.tolist() for column in board.dice.totals())
        throws = sorted(zip(chances, totals, strict=True), reverse=True)[:LIKELIEST]
        seen = sum(chance for chance, _ in throws)
        # By square: each deed that the next throw may reach, its group, and the rent to expect.
        self.ahead = [
            [
                (lot.square, lot.group.number, self._on_landing(lot, chance / seen))
                for chance, total in throws
                if (lot := tables.lots.get((square + total) % tables.size)) and self.landings[lot]
            ]
            for square in range(tables.size)
        ]

    def _on_landing(self, lot: Lot, chance: float) -> list[float]:
        return [rent / self.landings[lot] * chance for rent in self.rents[lot]]

    def _rents(self, lot: Lot) -> list[float]:
        size = len(lot.group.lots)
        stages = [(0, held) for held in range(1, size + 1)]
        stages += [(built, size) for built in range(1, HOTEL + 1) if lot.group.street]
        return [0.0, *(self._rent(lot, built, held) for built, held in stages)]

    def _rent(self, lot: Lot, built: int, held: int) -> float:
        earned = 0.0
        for card, share, pips in self._visits[lot.square]:
            due = lot.rent(built, held, card)
            earned += (due.fixed + due.fresh * self._mean) * share + due.arriving * pips
        return earned

    def _returns(self, lot: Lot) -> list[float]:
        """By buildings, the most rent per unit spent that building on from there can reach."""
        rents = self.rents[lot][-HOTEL - 1 :]
        gains = [
            max((rents[top] - rents[now]) / (top - now) for top in range(now + 1, HOTEL + 1))
            for now in range(HOTEL)
        ]
        return [gain / (lot.house_cost or math.ulp(1)) for gain in gains]

    def _prospect(self, group: Group) -> Prospect:
        size, floor = len(group.lots), sum(lot.house_cost for lot in group.lots)
        stages = zip(*(self.rents[lot] for lot in group.lots), strict=True)
        whole = [self.turns * sum(rents) for rents in stages]
        sure = [whole[held] * held / size for held in range(size + 1)]
        gains = [earned - whole[size] for earned in whole[size:]]
        # Build to the level with the best return, if that is a profit.
        level = max(range(len(gains)), key=lambda level: gains[level] / (level or 1))
        profit = max(gains[level] - level * floor, 0)
        worths = [
            rent + PART * (held / size) ** 2 * (profit + sure[size] - rent)
            for held, rent in enumerate(sure)
        ]
        if not (needs := level * floor):
            return Prospect([*worths[:-1], sure[size] + profit], 0.0, 0.0)
        return Prospect(worths, (1 - PART) * profit / needs, needs)


@lru_cache(maxsize=16)
def appraise(tables: Tables) -> Appraisal:
    return Appraisal(tables)
