"""A player who buys and builds above a cash reserve, and never bids or trades."""

import math
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from ....progress import checkpoint
from ...board.parts import HOTEL
from ..bank import Bank, Player
from ..events import Trade
from ..tables import Lot, Tables


class Simple:
    about = (
        "Simple players buy every deed they land on, lift mortgages and build evenly where a house "
        "adds most rent for its cost, as long as they keep the cash reserve. To pay a debt they "
        "mortgage deeds first and sell buildings last. They never bid or trade."
    )

    def __init__(self, bank: Bank, player: Player, reserve: float) -> None:
        self.bank, self.player, self.reserve = bank, player, reserve
        self._yields = _printed_yields(bank.tables)

    def scale_reserve(self, factor: float) -> None:
        self.reserve *= factor

    def buys(self, lot: Lot) -> bool:
        return self.player.cash - lot.price >= self.reserve

    def bid(self, lot: Lot) -> float:
        return 0.0

    def offers(self) -> Iterable[Trade]:
        return ()

    def accepts(self, trade: Trade) -> bool:
        return False

    def lifts_at_once(self, lot: Lot) -> bool:
        """Only what `invest` would lift next anyway."""
        if self.player.cash - lot.mortgage < self.reserve:
            return False
        return lot.group in self.player.groups or not self._sites()

    def pays_fine(self) -> bool:
        return self.bank.tables.rules.jail == "pay"

    def invest(self) -> None:
        """Spend the cash above the reserve, each time on the first wish that it covers."""
        bank, player = self.bank, self.player
        while True:
            checkpoint()
            cheapest = math.inf
            for lot in self._wishes():
                mortgaged = lot.square in bank.mortgaged
                cost = lot.mortgage + lot.interest if mortgaged else lot.house_cost
                if player.cash >= self.reserve + cost:
                    (bank.lift if mortgaged else bank.build)(player, lot)
                    break
                cheapest = min(cheapest, self.reserve + cost)
            else:
                player.saving_for = cheapest
                return

    def raise_cash(self, amount: float) -> None:
        """Mortgage, then sell, until the player has `amount` or nothing is left."""
        bank, player, buildings = self.bank, self.player, self.bank.buildings
        deeds = bank.mortgageable(player)
        while player.cash < amount:
            if deeds:
                deeds.sort(key=lambda lot: (lot.group in player.groups, lot.price))
                for lot in deeds:
                    if player.cash < amount:
                        bank.mortgage(player, lot)
                deeds = []
            elif built := bank.saleable(player):
                lot = min(built, key=lambda lot: self._yields[lot][buildings[lot.square] - 1])
                bank.sell(player, lot)
                if not buildings[lot.square]:
                    deeds = bank.mortgageable(player)
            else:
                return

    def _sites(self) -> list[Lot]:
        bank = self.bank
        clear = (group for group in self.player.groups if bank.mortgaged.isdisjoint(group.squares))
        return [lot for group in clear for lot in bank.sites(group)]

    def _wishes(self) -> list[Lot]:
        """Mortgages that stop building, then buildings by yield, then the other mortgages."""
        bank, player, sites = self.bank, self.player, self._sites()
        sites.sort(key=lambda lot: -self._yields[lot][bank.buildings[lot.square]])
        if not bank.mortgaged:
            return sites
        mortgaged = [lot for lot in player.deeds if lot.square in bank.mortgaged]
        mortgaged.sort(key=lambda lot: -lot.price)
        urgent = [lot for lot in mortgaged if lot.group in player.groups]
        return urgent + sites + [lot for lot in mortgaged if lot.group not in player.groups]


@lru_cache(maxsize=16)
def _printed_yields(tables: Tables) -> dict[Lot, list[float]]:
    """By street, the rent that each further building adds, over its cost."""

    def yields(lot: Lot) -> list[float]:
        rents = (lot.rent(built, len(lot.group.lots), None).fixed for built in range(HOTEL + 1))
        cost = lot.house_cost
        return [(more - less) / cost if cost else math.inf for less, more in pairwise(rents)]

    return {lot: yields(lot) for lot in tables.lots.values() if lot.group.street}
