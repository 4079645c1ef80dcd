"""A player who bids, trades, chooses in jail and keeps cash against the rents ahead."""

import math
from collections.abc import Iterable, Iterator

from ..bank import Bank, Player
from ..events import Trade
from ..tables import Lot
from .appraisal import appraise
from .bargains import Bargains
from .simple import Simple

CAUTION = 2.0  # cash kept, in multiples of the rent to expect of the next throw
PATIENCE = 4  # turns between looks for a trade, when the last found none


class Trader(Simple):
    """Raises cash as a simple player does, and has no use for a fixed reserve."""

    about = (
        "Traders value a deed by the rent that the exact chain gives it, the group that it brings "
        "nearer and the rival that it blocks, and buy or bid up to that. They swap deeds and cash "
        "when both sides gain, at the price that shares the gain, and refuse a trade that helps a "
        "rival too much. They build where the rent returns most, mortgaging idle deeds to do it, "
        "but keep cash against the rents one throw ahead. They stay in jail once a turn on the "
        "board costs more than it brings."
    )

    def __init__(self, bank: Bank, player: Player, reserve: float) -> None:
        super().__init__(bank, player, reserve)
        self._values = appraise(bank.tables)
        self.bargains = Bargains(bank, self._values)
        self._wait = 0

    def buys(self, lot: Lot) -> bool:
        in_hand = self.player.cash >= lot.price + self._keep()
        if in_hand and self.bargains.worth(self.player, lot) >= lot.price:
            return True  # which saves asking what it is worth to the others
        return self.bid(lot) >= lot.price

    def bid(self, lot: Lot) -> float:
        """Its worth, and this player's share of the harm if the keenest rival had it instead."""
        player, worth, rivals = self.player, self.bargains.worth, self.bank.others(self.player)
        harm = (max([worth(rival, lot) for rival in rivals]) - lot.mortgage) / len(rivals)
        funds = player.cash + sum([idle.mortgage for idle in self._idle()]) - self._keep()
        return min(worth(player, lot) + harm, funds)

    def offers(self) -> Iterable[Trade]:
        self._wait -= 1
        return () if self._wait > 0 else self._offering()

    def _offering(self) -> Iterator[Trade]:
        yield from self.bargains.deals(self.player)
        self._wait = PATIENCE  # reached only if none was accepted

    def accepts(self, trade: Trade) -> bool:
        return self.bargains.suits_second(trade)

    def lifts_at_once(self, lot: Lot) -> bool:
        player = self.player
        wanted = lot.group in player.groups or self._best_site() is None
        return wanted and player.cash - lot.mortgage >= self._keep()

    def pays_fine(self) -> bool:
        """Whether a turn on the board brings more than it costs."""
        bank, player, values, rules = self.bank, self.player, self._values, self.bank.tables.rules
        if player.cash < rules.fine and not player.cards:
            return False
        brings = rules.salary * values.laps_a_turn - (0 if player.cards else rules.fine / 2)
        for lot, landings in values.landings.items():
            owner = bank.owners[lot.square]
            if owner is None:
                brings += landings * lot.price
            elif owner is not player:
                brings -= self._rent(lot, owner)
            elif not rules.rent_in_jail:
                brings += self._rent(lot, owner) * (len(bank.playing) - 1)
        return brings > 0

    def invest(self) -> None:
        """Build while there is anywhere to build, and only then lift other mortgages."""
        bank, player = self.bank, self.player
        if (site := self._best_site()) is None:
            self._lift_mortgages()
            return
        keep, idle = self._keep(), self._idle()
        while site:
            lifts = [lot for lot in site.group.lots if lot.square in bank.mortgaged]
            cost = site.house_cost + sum([lot.mortgage + lot.interest for lot in lifts])
            if player.cash < cost + keep:
                pays = self._values.returns[site][bank.buildings[site.square]]
                spare = [lot for lot in idle if self._rent(lot, player) < pays * lot.mortgage]
                credit = sum([lot.mortgage for lot in spare])
                if player.cash + credit < cost + keep:
                    player.saving_for = cost - credit
                    return
                for lot in spare:
                    if player.cash < cost + keep:
                        bank.mortgage(player, lot)
                        idle.remove(lot)
                if player.cash < cost:  # by a rounding error
                    return
            for lot in lifts:
                bank.lift(player, lot)
            bank.build(player, site)
            site = self._best_site()

    def _lift_mortgages(self) -> None:
        bank, player = self.bank, self.player
        mortgaged = [lot for lot in player.deeds if lot.square in bank.mortgaged]
        keep = self._keep() if mortgaged else 0.0
        player.saving_for = math.inf
        for lot in mortgaged:
            cost = lot.mortgage + lot.interest
            if player.cash >= cost + keep:
                bank.lift(player, lot)
            elif cost < player.saving_for:
                player.saving_for = cost

    def _best_site(self) -> Lot | None:
        bank, returns, best, most = self.bank, self._values.returns, None, 0.0
        for group in self.player.groups:
            for lot in bank.sites(group):
                if (pays := returns[lot][bank.buildings[lot.square]]) > most:
                    best, most = lot, pays
        return best

    def _idle(self) -> list[Lot]:
        """Deeds outside whole groups of streets that can still be mortgaged."""
        mortgaged, whole = self.bank.mortgaged, self.player.groups
        deeds = self.player.deeds
        return [lot for lot in deeds if lot.square not in mortgaged and lot.group not in whole]

    def _keep(self) -> float:
        player, owners, expected = self.player, self.bank.owners, 0.0
        for lot, weight in self._values.ahead[player.square]:
            if (owner := owners[lot.square]) is not player and owner:
                expected += weight * self._rent(lot, owner)
        return CAUTION * expected

    def _rent(self, lot: Lot, owner: Player) -> float:
        if lot.square in self.bank.mortgaged:
            return 0.0
        stage = owner.held[lot.group.number] + self.bank.buildings[lot.square]
        return self._values.rents[lot][stage]
