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
PATIENCE = 6  # turns between looks for a trade, when the last found none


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
        self._wait, self._caution = 0, CAUTION

    def scale_reserve(self, factor: float) -> None:
        self._caution *= factor

    def buys(self, lot: Lot) -> bool:
        return self._limit(lot, lot.price) >= lot.price

    def bid(self, lot: Lot) -> float:
        return self._limit(lot, math.inf)

    def _limit(self, lot: Lot, enough: float) -> float:
        """Its worth, and this player's share of the harm if the keenest rival had it instead.

        That is as far as funds go, and is not worked out beyond what is `enough`.
        """
        player, worth = self.player, self.bargains.worth
        funds = player.cash - self._keep()
        if funds < enough:
            funds += sum([idle.mortgage for idle in self._idle()])
        most = min(funds, enough)
        if most <= 0 or (mine := worth(player, lot)) >= most:
            return most
        worths = [worth(rival, lot) for rival in self.bank.playing if rival is not player]
        return min(mine + (max(worths) - lot.mortgage) / len(worths), most)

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
        wanted = lot.group in player.groups or not self._best_sites()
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
            elif lot.square in bank.mortgaged:
                continue
            elif owner is not player:
                brings -= self._rent(lot, owner)
            elif not rules.rent_in_jail:
                brings += self._rent(lot, owner) * (len(bank.playing) - 1)
        return brings > 0

    def invest(self) -> None:
        """Build while there is anywhere to build, and only then lift other mortgages."""
        if not (sites := self._best_sites()):
            self._lift_mortgages()
            return
        bank, player, keep = self.bank, self.player, self._keep()
        while sites:
            for site in sites:
                lifts = bank.mortgaged.intersection(site.group.squares)
                if (lifts or player.cash < site.house_cost + keep) and not self._funds(site, keep):
                    return
                bank.build(player, site)
                if not (bank.houses and bank.hotels):
                    break  # so the other sites may be out of stock
            sites = self._best_sites()

    def _funds(self, site: Lot, keep: float) -> bool:
        """Get ready to build: mortgage what earns less than the house, and clear its group."""
        bank, player = self.bank, self.player
        lifts = [lot for lot in site.group.lots if lot.square in bank.mortgaged]
        cost = site.house_cost + sum([lot.mortgage + lot.interest for lot in lifts])
        pays = self._values.returns[site][bank.buildings[site.square]]
        spare, short = [], cost + keep - player.cash
        for lot in self._idle():
            if short > 0 and self._rent(lot, player) < pays * lot.mortgage:
                spare.append(lot)
                short -= lot.mortgage
        if short > 0:
            player.saving_for = player.cash + short - keep  # what must be kept changes every turn
            return False
        for lot in spare:
            bank.mortgage(player, lot)
        if player.cash < cost:  # by a rounding error
            return False
        for lot in lifts:
            bank.lift(player, lot)
        return True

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

    def _best_sites(self) -> list[Lot]:
        """The next buildings of the group where one returns most, the best first."""
        bank, returns, best, most = self.bank, self._values.returns, [], 0.0
        for group in self.player.groups:
            if sites := bank.sites(group):
                built = bank.buildings[sites[0].square]
                sites.sort(key=self._values.ranks[built].__getitem__)
                if (pays := returns[sites[0]][built]) > most:
                    best, most = sites, pays
        return best

    def _idle(self) -> list[Lot]:
        """Deeds outside whole groups of streets that can still be mortgaged."""
        mortgaged, whole = self.bank.mortgaged, self.player.groups
        deeds = self.player.deeds
        return [lot for lot in deeds if lot.square not in mortgaged and lot.group not in whole]

    def _keep(self) -> float:
        bank, player, expected = self.bank, self.player, 0.0
        for square, group, rents in self._values.ahead[player.square]:
            owner = bank.owners[square]
            if owner and owner is not player and square not in bank.mortgaged:
                expected += rents[owner.held[group] + bank.buildings[square]]
        return self._caution * expected

    def _rent(self, lot: Lot, owner: Player) -> float:
        stage = owner.held[lot.group.number] + self.bank.buildings[lot.square]
        return self._values.rents[lot][stage]
