"""Who has what, and the dealings with the bank that the rulebook allows."""

from collections import deque
from dataclasses import dataclass, field

from ..pieces import HOTEL, Holding, Position
from .tables import AT_LARGE, JUST_JAILED, Lot, Tables

HOUSES = HOTEL - 1  # that a hotel replaces


@dataclass(frozen=True, slots=True)
class HeldCard:
    deck: deque[int]
    number: int

    def put_back(self) -> None:
        self.deck.append(self.number)


@dataclass(slots=True, eq=False)
class Player:
    cash: float
    square: int
    phase: int
    deeds: list[Lot] = field(default_factory=list)
    groups: list[list[Lot]] = field(default_factory=list)  # whole groups of streets
    cards: list[HeldCard] = field(default_factory=list)
    bankrupt: bool = False
    # With less cash than this there is nothing to build or lift, which saves looking every turn.
    # Whatever could change that sets it to 0.
    saving_for: float = 0.0


class Bank:
    def __init__(self, tables: Tables, position: Position) -> None:
        self.lots = tables.lots
        self.cash = 0.0  # taken in less paid out: the bank never runs dry
        self.pot = 0.0
        self.houses = tables.rules.house_supply
        self.hotels = tables.rules.hotel_supply
        self.owners: list[Player | None] = [None] * tables.size
        self.owned = [0] * tables.size  # how many of its group a square's owner has
        self.buildings = [0] * tables.size
        self.mortgaged: set[int] = set()
        self.players = [self._seat(holding) for holding in position.players]
        self.playing = list(self.players)

    def _seat(self, holding: Holding) -> Player:
        phase = JUST_JAILED if holding.in_jail else AT_LARGE
        player = Player(float(holding.cash), holding.square, phase)
        for square, buildings in sorted(holding.owns.items()):
            self.grant(player, self.lots[square])
            self._set_buildings(square, buildings)
        self.mortgaged.update(holding.mortgaged)
        return player

    def pay_out(self, player: Player, amount: float) -> None:
        """Pay a player or, with a negative amount, take what they are known to have."""
        self.cash -= amount
        player.cash += amount

    def grant(self, player: Player, lot: Lot) -> None:
        self.owners[lot.square] = player
        player.deeds.append(lot)
        theirs = [square for square in lot.group if self.owners[square] is player]
        for square in theirs:
            self.owned[square] = len(theirs)
        if lot.street and len(theirs) == len(lot.group):
            player.groups.append([self.lots[square] for square in theirs])
            player.saving_for = 0.0

    def buy(self, player: Player, lot: Lot) -> None:
        self.pay_out(player, -lot.price)
        self.grant(player, lot)

    def in_whole_group(self, lot: Lot) -> bool:
        """Whether this is a street whose owner has all of its group."""
        return lot.street and self.owned[lot.square] == len(lot.group)

    def mortgageable(self, player: Player) -> list[Lot]:
        """A deed cannot be mortgaged while anything stands on its group."""
        barred = self.mortgaged.copy()
        for group in player.groups:
            if any(self.buildings[lot.square] for lot in group):
                barred.update(group[0].group)
        return [lot for lot in player.deeds if lot.square not in barred]

    def mortgage(self, player: Player, lot: Lot) -> None:
        self.mortgaged.add(lot.square)
        self.pay_out(player, lot.mortgage)
        player.saving_for = 0.0

    def lift(self, player: Player, lot: Lot) -> None:
        self.mortgaged.remove(lot.square)
        self.pay_out(player, -(lot.mortgage + lot.interest))

    def sites(self, player: Player) -> list[Lot]:
        """Where one more building may go: evenly, on a whole unmortgaged group, from stock."""
        buildings = self.buildings
        sites = []
        for group in player.groups:
            lowest = min([buildings[lot.square] for lot in group])
            in_stock = self.houses if lowest < HOUSES else self.hotels
            if lowest < HOTEL and in_stock and self.mortgaged.isdisjoint(group[0].group):
                sites += [lot for lot in group if buildings[lot.square] == lowest]
        return sites

    def build(self, player: Player, lot: Lot) -> None:
        self.pay_out(player, -lot.house_cost)
        self._rebuild(lot.square, self.buildings[lot.square] + 1)

    def saleable(self, player: Player) -> list[Lot]:
        """Where one building may be sold: evenly, so from the fullest streets of a group."""
        buildings = self.buildings
        saleable = []
        for group in player.groups:
            if highest := max([buildings[lot.square] for lot in group]):
                saleable += [lot for lot in group if buildings[lot.square] == highest]
        return saleable

    def sell(self, player: Player, lot: Lot) -> None:
        """Sell one building, or more if the bank lacks the houses to break up a hotel."""
        buildings = self.buildings
        if buildings[lot.square] < HOTEL or self.houses >= HOUSES:
            self.sell_down(player, lot, buildings[lot.square] - 1)
            return
        standing = sum(buildings[square] for square in lot.group if buildings[square] < HOTEL)
        each, spare = divmod(self.houses + standing, len(lot.group))
        for place, square in enumerate(reversed(lot.group)):
            self.sell_down(player, self.lots[square], each + (place < spare))

    def sell_down(self, player: Player, lot: Lot, buildings: int) -> None:
        """The bank buys buildings back at half their cost."""
        self.pay_out(player, (self.buildings[lot.square] - buildings) * lot.house_cost / 2)
        self._rebuild(lot.square, buildings)
        player.saving_for = 0.0

    def worth(self, player: Player) -> float:
        """The cash that a player would have after selling and mortgaging everything."""
        worth = player.cash
        for lot in player.deeds:
            if lot.square not in self.mortgaged:
                worth += lot.mortgage + self.buildings[lot.square] * lot.house_cost / 2
        return worth

    def _rebuild(self, square: int, buildings: int) -> None:
        if self.houses <= 0 or self.hotels <= 0:
            # What comes back may be what someone was waiting for.
            for player in self.playing:
                player.saving_for = 0.0
        self._set_buildings(square, buildings)

    def _set_buildings(self, square: int, buildings: int) -> None:
        hotels_before, houses_before = divmod(self.buildings[square], HOTEL)
        hotels, houses = divmod(buildings, HOTEL)
        self.houses += houses_before - houses
        self.hotels += hotels_before - hotels
        self.buildings[square] = buildings
