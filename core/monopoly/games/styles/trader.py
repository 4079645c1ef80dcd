"""A player who bids, trades, chooses in jail and keeps cash against the rents ahead."""

import math
from collections.abc import Iterable, Iterator

from ..bank import Bank, Player
from ..events import Trade
from ..tables import Group, Lot
from .appraisal import appraise
from .simple import Simple

CAUTION = 2.0  # cash kept, in multiples of the rent to expect of the next throw
SALARIES = 2  # that a trader counts on, besides cash, when planning to build
LEAST_MEANS = 0.3  # of a group's promise, which even a pauper sees in it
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
        self._wait = 0

    def buys(self, lot: Lot) -> bool:
        if self.player.cash >= lot.price and self._worth(self.player, lot) >= lot.price:
            return self.player.cash - lot.price >= self._keep() or self.bid(lot) >= lot.price
        return self.bid(lot) >= lot.price

    def bid(self, lot: Lot) -> float:
        """Its worth, and this player's share of the harm if the keenest rival had it instead."""
        player, rivals = self.player, self.bank.others(self.player)
        harm = max(self._worth(rival, lot) - lot.mortgage for rival in rivals) / len(rivals)
        funds = player.cash + sum(idle.mortgage for idle in self._idle()) - self._keep()
        return min(self._worth(player, lot) + harm, funds)

    def offers(self) -> Iterable[Trade]:
        self._wait -= 1
        return () if self._wait > 0 else self._offering()

    def _offering(self) -> Iterator[Trade]:
        yield from self.deals()
        self._wait = PATIENCE  # reached only if none was accepted

    def deals(self) -> list[Trade]:
        """Trades from which both sides expect to gain, the best first."""
        me, unsold = self.player, self.bank.unsold
        split = [
            group
            for group, held, left in zip(self.bank.tables.groups, me.held, unsold, strict=True)
            if held and not left and held < len(group.lots)
        ]
        deals = [
            deal
            for rival in (self.bank.playing if split else ())
            if rival is not me
            for deal in self._deals_with(rival, [g for g in split if rival.held[g.number]])
        ]
        return [trade for _, trade in sorted(deals, key=lambda deal: -deal[0])]

    def accepts(self, trade: Trade) -> bool:
        bank, me, rival = self.bank, self.player, self.bank.players[trade.first]
        mine, theirs = float(trade.cash), -float(trade.cash)
        for squares, taker, giver in ((trade.gives, me, rival), (trade.takes, rival, me)):
            for group in {bank.tables.lots[square].group: None for square in sorted(squares)}:
                lots = [lot for lot in group.lots if lot.square in squares]
                gain, loss = self._passing(group, lots, taker, giver)
                mine += gain if taker is me else -loss
                theirs += -loss if taker is me else gain
        return self._gains(mine, theirs)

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

    def _change(self, player: Player, group: Group, more: int) -> float:
        """What having `more` deeds of a group adds to a player's prospects."""
        prospect, held = self._values.prospects[group.number], player.held[group.number]
        hoped = prospect.hoped[held + more] - prospect.hoped[held]
        means = player.cash + SALARIES * self.bank.tables.rules.salary
        if means < prospect.needs:
            hoped *= max(means / prospect.needs, LEAST_MEANS)
        return hoped + prospect.sure[held + more] - prospect.sure[held]

    def _worth(self, player: Player, lot: Lot) -> float:
        return lot.mortgage + self._change(player, lot.group, 1)

    def _passing(
        self, group: Group, lots: list[Lot], taker: Player, giver: Player
    ) -> tuple[float, float]:
        """The taker's gain and the giver's loss, if these deeds of a group change hands."""
        gain, loss = self._change(taker, group, len(lots)), -self._change(giver, group, -len(lots))
        for lot in lots:
            if lot.square in self.bank.mortgaged:
                gain -= lot.interest
            else:
                gain, loss = gain + lot.mortgage, loss + lot.mortgage
        return gain, loss

    def _gains(self, mine: float, theirs: float) -> bool:
        """A rival's gain is paid by all the others, so this player bears a share of it."""
        slack = self.bank.tables.coin  # without which two players could never agree
        return mine > 0 and (mine + slack) * (len(self.bank.playing) - 1) >= theirs

    def _deals_with(self, rival: Player, shared: list[Group]) -> Iterator[tuple[float, Trade]]:
        """Take the rival's part of one group, for cash or for this player's part of another."""
        me, owners = self.player, self.bank.owners
        takes, gives = [], []
        for group in shared:
            lead = me.held[group.number] - rival.held[group.number]
            if lead >= 0:
                lots = [lot for lot in group.lots if owners[lot.square] is rival]
                takes.append((group, lots, *self._passing(group, lots, me, rival)))
            if lead <= 0 and len(shared) > 1:
                lots = [lot for lot in group.lots if owners[lot.square] is me]
                gives.append((group, lots, *self._passing(group, lots, rival, me)))
        for group, taken, my_gain, their_loss in takes:
            for other, given, their_gain, my_loss in (*gives, (None, [], 0.0, 0.0)):
                mine, theirs = my_gain - my_loss, their_gain - their_loss
                if other is not group and (trade := self._priced(rival, given, taken, mine, theirs)):
                    yield mine + theirs, trade

    def _priced(
        self, rival: Player, given: list[Lot], taken: list[Lot], mine: float, theirs: float
    ) -> Trade | None:
        """With the cash that comes nearest to sharing the gain equally, if both then gain."""
        me, coin = self.player, self.bank.tables.coin
        cash = min(max((mine - theirs) / 2, -rival.cash), me.cash)
        if not (self._gains(mine - cash, theirs + cash) and self._gains(theirs + cash, mine - cash)):
            return None
        mortgaged = self.bank.mortgaged
        most = me.cash - sum([lot.interest for lot in taken if lot.square in mortgaged])
        least = sum([lot.interest for lot in given if lot.square in mortgaged]) - rival.cash
        cash = math.trunc(min(max(cash, least), most) / coin) * coin
        if not least <= cash <= most or not self._gains(mine - cash, theirs + cash):
            return None
        gives, takes = (frozenset([lot.square for lot in lots]) for lots in (given, taken))
        return Trade(me.seat, rival.seat, gives, takes, cash)
