"""What squares and groups are worth. One solve serves every level of building."""

import math
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from ..arrays import Floats
from ..errors import require, require_within
from ..lazy import lazy
from .board import MonopolyBoard
from .board.parts import HOTEL, JailRule, Money, Street
from .rules.rents import rents_at_level
from .solve.chain import LongRun, MonopolyChain, after_turns, one_turn, settle

MAX_AFTER = 1_000_000


@dataclass(frozen=True)
class SquareOdds:
    index: int
    name: str
    per_roll: float
    end_of_turn: float
    rent_per_roll: float


@dataclass(frozen=True)
class GroupWorth:
    name: str
    rent_per_roll: float
    cost: Money
    payback_rolls: float | None


@dataclass(frozen=True)
class Purchase:
    """The best that a budget does in one group: buildings by square, or None if it is too dear."""

    group: str
    buildings: dict[int, int] | None
    spent: Money
    rent_per_roll: float


def payback(cost: Money, rent_per_roll: float) -> float | None:
    """The opponents' rolls that it takes to earn the cost back, or None if it earns nothing."""
    return cost / rent_per_roll if rent_per_roll > 0 else None


class MonopolyAnalysis:
    """`squares`, `groups`, `rolls_per_turn` and `in_jail` are public; the rest is internal."""

    def __init__(self, board: MonopolyBoard, level: int = HOTEL) -> None:
        require_within(level, 0, HOTEL, "The level")
        self.board, self.level = board, level
        self._variants: dict[JailRule, MonopolyAnalysis] = {}

    @lazy
    def chain(self) -> MonopolyChain:
        return MonopolyChain(self.board)

    @lazy
    def run(self) -> LongRun:
        return settle(self.chain)

    @property
    def rolls_per_turn(self) -> float:
        return self.run.rolls_per_turn

    @property
    def in_jail(self) -> float:
        return self.run.in_jail

    @lazy
    def per_roll(self) -> Floats:
        return self.run.by_square(self.run.per_roll)

    @lazy
    def end_of_turn(self) -> Floats:
        return self.run.by_square(self.run.end_of_turn)

    @lazy
    def rents(self) -> Floats:
        """Rent per roll, by level and square."""
        return np.array([self.rents_of(self.run, level) for level in range(HOTEL + 1)])

    def rents_of(self, run: LongRun, level: int) -> Floats:
        return run.expected(rents_at_level(self.board, run.rests, level))

    @property
    def squares(self) -> list[SquareOdds]:
        figures = np.stack([self.per_roll, self.end_of_turn, self.rents[self.level]], axis=1)
        return [
            SquareOdds(index, square.name, *figures[index].tolist())
            for index, square in enumerate(self.board.squares)
        ]

    @property
    def groups(self) -> list[GroupWorth]:
        return self.groups_at(self.level)

    def groups_at(self, level: int) -> list[GroupWorth]:
        """Highest rent first, with ties in board order."""
        deeds, worths = self.board.deeds, []
        for name, members in self.board.members.items():
            earned = float(self.rents[level, members].sum())
            cost = sum(
                deed.price + (level * deed.house_cost if isinstance(deed, Street) else 0)
                for deed in (deeds[index] for index in members)
            )
            worths.append(GroupWorth(name, earned, cost, payback(cost, earned)))
        return sorted(worths, key=lambda worth: -float(f"{worth.rent_per_roll:.11e}"))

    def with_jail(self, rule: JailRule) -> "MonopolyAnalysis":
        if rule == self.board.rules.jail:
            return self
        board = replace(self.board, rules=replace(self.board.rules, jail=rule))
        return self._variants.setdefault(rule, MonopolyAnalysis(board, self.level))

    def next_turn(self, square: int, jailed: bool = False) -> LongRun:
        return one_turn(self.chain, square, jailed)

    def position(
        self, after: int, among: Collection[int] | None = None, start: int = 0
    ) -> dict[int, float]:
        """Where a token on `start` is after some turns, given that it is on one of `among`."""
        require_within(after, 0, MAX_AFTER, "The number of turns")
        everywhere = range(len(self.board.squares))
        for square in (start, *(among or ())):
            require_within(square, 0, everywhere[-1], "A square")
        squares = everywhere if among is None else sorted(among)
        chances = after_turns(self.chain, start, after, np.isin(everywhere, squares))
        require(chances.any(), f"After {after:,} turns the token cannot be on any of those squares")
        return {s: float(chances[s]) for s in squares if chances[s] or among is not None}

    def purchases(self, budget: Money) -> list[Purchase]:
        """For each group, what the budget earns after buying all of it and building evenly."""
        best = [self._purchase(group, budget) for group in self.board.members]
        return sorted(best, key=lambda purchase: -purchase.rent_per_roll)

    def _purchase(self, group: str, budget: Money) -> Purchase:
        deeds, members = self.board.deeds, self.board.members[group]
        houses = {i: deed.house_cost for i in members if isinstance(deed := deeds[i], Street)}
        best = Purchase(group, None, 0, 0.0)
        for level in range(HOTEL if houses else 1):
            spent = sum(deeds[index].price + level * houses.get(index, 0) for index in members)
            if spent > budget:
                break
            gains = self.rents[level + 1] - self.rents[level]
            extra, gain, raised = _best_houses(houses, gains, budget - spent)
            earned = float(self.rents[level, members].sum()) + gain
            if best.buildings is None or earned > best.rent_per_roll:
                buildings = {index: level + (index in raised) for index in members}
                best = Purchase(group, buildings, spent + extra, earned)
        return best


def _best_houses(
    costs: dict[int, Money], gains: Floats, budget: Money
) -> tuple[Money, float, tuple[int, ...]]:
    """Which streets should get one more house: a knapsack, keeping only unbeaten choices."""
    choices: list[tuple[Money, float, tuple[int, ...]]] = [(0, 0.0, ())]
    for index, cost in costs.items():
        choices += [
            (spent + cost, gain + float(gains[index]), (*raised, index))
            for spent, gain, raised in choices
            if spent + cost <= budget
        ]
        unbeaten, most = [], -math.inf
        for choice in sorted(choices):
            if choice[1] > most:
                unbeaten.append(choice)
                most = choice[1]
        choices = unbeaten
    return choices[-1]


def rent_warnings(board: MonopolyBoard, square: int | None = None) -> list[str]:
    """Warnings about rents that fall as more is built or owned: often a dropped zero."""
    warnings = []
    for index, deed in board.deeds.items():
        if square not in (None, index):
            continue
        step = "building" if isinstance(deed, Street) else "square owned"
        for low, high in zip(deed.scale, deed.scale[1:], strict=False):
            if high < low:
                warnings.append(
                    f"The rent of {deed.name} falls from {low:,} to {high:,} with one more {step}."
                )
    return warnings
