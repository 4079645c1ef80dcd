"""How a trader weighs a change of deeds and cash, and finds trades that suit both sides."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..bank import Bank, Player
from ..events import Trade
from ..tables import Group, Lot
from .appraisal import Appraisal

SALARIES = 2  # that a trader counts on, besides cash, when planning to build
HAGGLING = 5  # tries at the price that shares the gain

Project = tuple[float, float]  # building to be done: its profit for each unit spent, and its cost


class Side(NamedTuple):
    """What a change of deeds does for one player."""

    gain: float  # before counting what cash can do afterwards
    means: float
    projects: list[Project]  # afterwards, best first

    def paying(self, cash: float) -> float:
        """The whole gain. Cash is worth more than its face to one who has a use for it."""
        return self.gain - cash + _profit(self.projects, self.means - cash)


def _profit(projects: list[Project], means: float) -> float:
    profit = 0.0
    for rate, needs in projects:
        if means <= needs:
            return profit + rate * means
        profit, means = profit + rate * needs, means - needs
    return profit


class Bargains:
    def __init__(self, bank: Bank, values: Appraisal) -> None:
        self.bank, self._prospects = bank, values.prospects
        self._income = SALARIES * bank.tables.rules.salary

    def worth(self, player: Player, lot: Lot) -> float:
        """Of one more deed from the bank."""
        group = lot.group
        held, worths = player.held[group.number], self._prospects[group.number].worths
        if group.street and held + 1 == len(group.lots):
            return self.side(player, [[lot]], []).paying(lot.price) + lot.price
        return lot.mortgage + worths[held + 1] - worths[held]

    def side(self, player: Player, gets: Sequence[list[Lot]], gives: Sequence[list[Lot]]) -> Side:
        """The deeds come in a list for each group."""
        prospects, mortgaged = self._prospects, self.bank.mortgaged
        projects = {group: self._project(group) for group in player.groups}
        means, held = player.cash + self._income, player.held.copy()
        gain = -_profit(sorted(projects.values(), reverse=True), means) if projects else 0.0
        for sign, parcels in ((-1, gives), (1, gets)):
            for lots in parcels:
                group = lots[0].group
                worths, had = prospects[group.number].worths, held[group.number]
                held[group.number] = has = had + sign * len(lots)
                gain += worths[has] - worths[had]
                for lot in lots:
                    if lot.square not in mortgaged:
                        gain += sign * lot.mortgage
                    elif sign > 0:
                        gain -= lot.interest
                if group.street and has == len(group.lots):
                    projects[group] = self._project(group)
                else:
                    projects.pop(group, None)
        return Side(gain, means, sorted(projects.values(), reverse=True))

    def suits(self, mine: float, theirs: float) -> bool:
        """A rival's gain is paid by all the others, so each of them bears a share of it."""
        slack = 2 * self.bank.tables.coin  # without which two players could never agree
        return mine > 0 and (mine + slack) * (len(self.bank.playing) - 1) >= theirs

    def suits_second(self, trade: Trade) -> bool:
        first, second = self.bank.players[trade.first], self.bank.players[trade.second]
        gives, takes = self._parcels(trade.gives), self._parcels(trade.takes)
        return self.suits(
            self.side(second, gives, takes).paying(-trade.cash),
            self.side(first, takes, gives).paying(trade.cash),
        )

    def deals(self, me: Player) -> Iterator[Trade]:
        """Trades from which both sides expect to gain, the most promising first."""
        bank = self.bank
        split = [
            group
            for group, held, unsold in zip(bank.tables.groups, me.held, bank.unsold, strict=True)
            if held and not unsold and held < len(group.lots)
        ]
        ideas = [
            (surplus, rival, takes, gives)
            for rival in (bank.playing if split else ())
            if rival is not me and (shared := [g for g in split if rival.held[g.number]])
            for surplus, takes, gives in self._ideas(me, rival, shared)
        ]
        for _, rival, takes, gives in sorted(ideas, key=lambda idea: -idea[0]):
            taken = [self._part(takes, rival)]
            given = [self._part(gives, me)] if gives else []
            if trade := self._priced(me, rival, given, taken):
                yield trade

    def _ideas(
        self, me: Player, rival: Player, shared: list[Group]
    ) -> Iterator[tuple[float, Group, Group | None]]:
        """Take the rival's part of one group, for cash or for this player's part of another."""
        surplus = {}
        for group in shared:
            prospect = self._prospects[group.number]
            mine, theirs, worths = me.held[group.number], rival.held[group.number], prospect.worths
            surplus[group] = worths[mine + theirs] - worths[mine] - worths[theirs]
            if mine + theirs == len(group.lots):
                surplus[group] += prospect.rate * prospect.needs
        wanted = [g for g in shared if me.held[g.number] >= rival.held[g.number]]
        if not wanted:
            return
        takes = max(wanted, key=surplus.__getitem__)
        yield surplus[takes], takes, None
        spare = [g for g in shared if me.held[g.number] <= rival.held[g.number] and g is not takes]
        if spare:
            gives = max(spare, key=surplus.__getitem__)
            yield surplus[takes] + surplus[gives], takes, gives

    def _priced(
        self, me: Player, rival: Player, given: list[list[Lot]], taken: list[list[Lot]]
    ) -> Trade | None:
        """With the cash that comes nearest to sharing the gain equally, if that suits both."""
        mine, theirs = self.side(me, taken, given), self.side(rival, given, taken)
        least, most = self._interest(given) - rival.cash, me.cash - self._interest(taken)
        if least > most or not self.suits(theirs.paying(-most), mine.paying(most)):
            return None
        low, high, coin = least, most, self.bank.tables.coin
        lead_low, lead_high = (mine.paying(cash) - theirs.paying(-cash) for cash in (low, high))
        cash = low if lead_low <= 0 else high
        for _ in range(HAGGLING if lead_low > 0 > lead_high else 0):
            cash = low + (high - low) * lead_low / (lead_low - lead_high)
            if abs(lead := mine.paying(cash) - theirs.paying(-cash)) < coin:
                break
            if lead > 0:
                low, lead_low = cash, lead
            else:
                high, lead_high = cash, lead
        cash = math.trunc(cash / coin) * coin
        gains = mine.paying(cash), theirs.paying(-cash)
        if not (least <= cash <= most and self.suits(*gains) and self.suits(*gains[::-1])):
            return None
        gives, takes = (frozenset([x.square for xs in side for x in xs]) for side in (given, taken))
        return Trade(me.seat, rival.seat, gives, takes, cash)

    def _project(self, group: Group) -> Project:
        prospect, buildings = self._prospects[group.number], self.bank.buildings
        needs = prospect.needs
        for lot in group.lots:
            needs -= buildings[lot.square] * lot.house_cost
        return prospect.rate, max(needs, 0)

    def _part(self, group: Group, player: Player) -> list[Lot]:
        return [lot for lot in group.lots if self.bank.owners[lot.square] is player]

    def _parcels(self, squares: frozenset[int]) -> list[list[Lot]]:
        parcels: dict[Group, list[Lot]] = {}
        for lot in map(self.bank.tables.lots.__getitem__, sorted(squares)):
            parcels.setdefault(lot.group, []).append(lot)
        return list(parcels.values())

    def _interest(self, parcels: list[list[Lot]]) -> float:
        mortgaged = self.bank.mortgaged
        return sum([lot.interest for lots in parcels for lot in lots if lot.square in mortgaged])
