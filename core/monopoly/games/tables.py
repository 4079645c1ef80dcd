"""What every game on a board looks up, worked out once."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache, partial
from itertools import accumulate, chain
from random import Random

from msgspec import json
from msgspec.structs import replace

from ...dice import Throw
from ...progress import checkpoint
from ..board import MonopolyBoard
from ..board.parts import CardSquare, Deed, MonopolyRules, Nearest, Parking, Street, Tax
from ..rules.moves import Route
from ..rules.rents import Rent, rent


@dataclass(slots=True, eq=False)
class Group:
    number: int
    street: bool
    squares: tuple[int, ...]
    lots: list["Lot"] = field(default_factory=list, repr=False)


@dataclass(frozen=True, slots=True, eq=False)
class Lot:
    """A deed, with the sums that the rulebook derives from it."""

    square: int
    group: Group
    price: float
    mortgage: float  # half the price
    interest: float  # a tenth of the mortgage
    house_cost: float
    rent: Callable[[int, int, Nearest | None], Rent]  # by buildings, number owned and card


class Tables:
    def __init__(self, board: MonopolyBoard) -> None:
        self.board, self.rules, self.size = board, board.rules, len(board.squares)
        self.route = Route(board)
        deeds, squares = board.deeds, list(enumerate(board.squares))
        self.groups = [
            Group(number, isinstance(deeds[members[0]], Street), tuple(members))
            for number, members in enumerate(board.members.values())
        ]
        for group in self.groups:
            group.lots += [_lot(board.rules, i, deeds[i], group) for i in group.squares]
        self.lots = {lot.square: lot for group in self.groups for lot in group.lots}
        self.taxes = {i: float(here.amount) for i, here in squares if isinstance(here, Tax)}
        self.parking = {i for i, here in squares if isinstance(here, Parking)}
        self.decks_in_use = {here.deck for _, here in squares if isinstance(here, CardSquare)}
        dearest = max((deed.price for deed in deeds.values()), default=0)
        # A round sum too small to haggle over, by which bids rise: 10 on the usual board.
        self.coin = 10.0 ** math.floor(math.log10(max(dearest / 20, 1e-6))) if dearest else 1.0
        self._throws = board.dice.throws()
        self._odds = list(accumulate(throw.chance for throw in self._throws))

    def dice(self, rng: Random) -> Iterator[Throw]:
        """Endless throws, made in handfuls. Each handful is a checkpoint."""

        def handful() -> list[Throw]:
            checkpoint()
            return rng.choices(self._throws, cum_weights=self._odds, k=64)

        return chain.from_iterable(iter(handful, None))


def tables_of(board: MonopolyBoard) -> Tables:
    """Shared by boards that differ only in their position."""
    return _tables(json.encode(replace(board, position=None)))


@lru_cache(maxsize=16)
def _tables(board: bytes) -> Tables:
    return Tables(json.decode(board, type=MonopolyBoard))


def _lot(rules: MonopolyRules, square: int, deed: Deed, group: Group) -> Lot:
    cost = float(deed.house_cost) if isinstance(deed, Street) else 0.0
    due = cache(partial(_rent, rules, deed, len(group.squares)))
    return Lot(square, group, float(deed.price), deed.price / 2, deed.price / 20, cost, due)


def _rent(
    rules: MonopolyRules, deed: Deed, size: int, buildings: int, owned: int, card: Nearest | None
) -> Rent:
    return rent(rules, deed, buildings, owned, owned == size, card)
