"""Every choice that a player makes. All players make them alike."""

import math

from ...progress import checkpoint
from .bank import Bank, Player
from .tables import Lot

POLICY = (
    "Players buy every deed they land on, lift mortgages and build evenly where a house adds most "
    "rent for its cost, as long as they keep the cash reserve. To pay a debt they mortgage deeds "
    "first and sell buildings last. They make no auctions and no further trades."
)


def buys(player: Player, lot: Lot, reserve: float) -> bool:
    return player.cash - lot.price >= reserve


def invest(bank: Bank, player: Player, reserve: float) -> None:
    """Spend the cash above the reserve, each time on the first wish that it covers."""
    while True:
        checkpoint()
        cheapest = math.inf
        for lot in _wishes(bank, player):
            mortgaged = lot.square in bank.mortgaged
            needed = reserve + (lot.mortgage + lot.interest if mortgaged else lot.house_cost)
            if player.cash >= needed:
                (bank.lift if mortgaged else bank.build)(player, lot)
                break
            if needed < cheapest:
                cheapest = needed
        else:
            player.saving_for = cheapest
            return


def _wishes(bank: Bank, player: Player) -> list[Lot]:
    """Mortgages that stop building, then buildings by yield, then the other mortgages."""
    sites = bank.sites(player)
    sites.sort(key=lambda lot: -lot.yields[bank.buildings[lot.square]])
    if not bank.mortgaged:
        return sites
    mortgaged = [lot for lot in player.deeds if lot.square in bank.mortgaged]
    mortgaged.sort(key=lambda lot: -lot.price)
    urgent = [lot for lot in mortgaged if bank.in_whole_group(lot)]
    return urgent + sites + [lot for lot in mortgaged if not bank.in_whole_group(lot)]


def raise_cash(bank: Bank, player: Player, amount: float) -> None:
    """Mortgage, then sell, until the player has `amount` or nothing is left."""
    while player.cash < amount:
        checkpoint()
        if deeds := bank.mortgageable(player):
            deeds.sort(key=lambda lot: (bank.in_whole_group(lot), lot.price))
            for lot in deeds:
                if player.cash < amount:
                    bank.mortgage(player, lot)
        elif built := bank.saleable(player):
            poorest = min(built, key=lambda lot: lot.yields[bank.buildings[lot.square] - 1])
            bank.sell(player, poorest)
        else:
            return
