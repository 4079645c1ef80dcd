"""Who has what, and the dealings with the bank that the rulebook allows."""

from collections import deque
from dataclasses import dataclass, field

from msgspec.structs import replace

from ..board.parts import HOTEL, Holding, Money, Position
from ..rules.moves import FREE, Phase
from .agent import Agent
from .events import Built, Collected, Lifted, Mortgaged, Reason, Recorder
from .tables import Group, Lot, Tables

HOUSES = HOTEL - 1  # that a hotel replaces


@dataclass(frozen=True, slots=True)
class HeldCard:
    deck: deque[int]
    number: int

    def put_back(self) -> None:
        self.deck.append(self.number)


@dataclass(slots=True, eq=False)
class Player:
    seat: int
    cash: float
    square: int
    phase: Phase
    bankrupt: bool
    held: list[int]  # how many deeds of each group
    deeds: list[Lot] = field(default_factory=list)
    groups: list[Group] = field(default_factory=list)  # whole groups of streets
    cards: list[HeldCard] = field(default_factory=list)
    # With less cash than this the agent has nothing to invest in, which saves asking every turn.
    # Whatever could change that sets it to 0.
    saving_for: float = 0.0
    agent: Agent = field(init=False)


class Bank:
    def __init__(self, tables: Tables, position: Position, record: Recorder | None = None) -> None:
        self.tables, self.record, self._start = tables, record, position
        self.cash = 0.0  # taken in less paid out: the bank never runs dry
        self.pot = float(tables.rules.pot_seed if position.pot is None else position.pot)
        self.houses = tables.rules.house_supply
        self.hotels = tables.rules.hotel_supply
        self.owners: list[Player | None] = [None] * tables.size
        self.unsold = [len(group.lots) for group in tables.groups]
        self.buildings = [0] * tables.size
        self.mortgaged: set[int] = set()
        self.trades = self.auctions = 0  # that have been made, and that found a buyer
        self.players = [self._seat(*seated) for seated in enumerate(position.players)]
        self.playing = [player for player in self.players if not player.bankrupt]

    def _seat(self, seat: int, holding: Holding) -> Player:
        phase = Phase(jailed=True, tries=holding.jail_tries) if holding.in_jail else FREE
        held = [0] * len(self.unsold)
        player = Player(seat, float(holding.cash), holding.square, phase, holding.bankrupt, held)
        for square, buildings in sorted(holding.owns.items()):
            self.hand_over(self.tables.lots[square], player)
            if buildings:
                self._stand(square, buildings)
        self.mortgaged.update(holding.mortgaged)
        return player

    def position(self, turn: int) -> Position:
        """The game as it stands, with seat `turn` about to roll."""
        players = tuple(
            replace(
                self._start.players[player.seat],
                cash=tidy(player.cash),
                square=player.square,
                owns={i: self.buildings[i] for i in sorted(lot.square for lot in player.deeds)},
                mortgaged=tuple(sorted(i for i in self.mortgaged if self.owners[i] is player)),
                in_jail=player.phase.jailed,
                jail_cards=len(player.cards),
                jail_tries=player.phase.tries,
                bankrupt=player.bankrupt,
            )
            for player in self.players
        )
        seeded = self.pot == self.tables.rules.pot_seed
        return Position(players, turn, None if seeded else tidy(self.pot))

    def pay_out(self, player: Player, amount: float, reason: Reason) -> None:
        self.cash -= amount
        player.cash += amount
        if self.record:
            self.record(Collected(player.seat, "bank", amount, reason))

    def hand_over(self, lot: Lot, player: Player | None) -> None:
        """Move a bare deed to a player, or back to the bank."""
        group, former = lot.group, self.owners[lot.square]
        self.owners[lot.square] = player
        if former is None:
            self.unsold[group.number] -= 1
        else:
            former.deeds.remove(lot)
            former.held[group.number] -= 1
            if group in former.groups:
                former.groups.remove(group)
        if player is None:
            self.unsold[group.number] += 1
            self.mortgaged.discard(lot.square)
            return
        player.deeds.append(lot)
        player.held[group.number] += 1
        player.saving_for = 0.0
        if group.street and player.held[group.number] == len(group.lots):
            player.groups.append(group)

    def mortgageable(self, player: Player) -> list[Lot]:
        """A deed cannot be mortgaged while anything stands on its group."""
        barred = self.mortgaged.copy()
        for group in player.groups:
            if any(map(self.buildings.__getitem__, group.squares)):
                barred.update(group.squares)
        return [lot for lot in player.deeds if lot.square not in barred]

    def mortgage(self, player: Player, lot: Lot) -> None:
        self.mortgaged.add(lot.square)
        self.cash -= lot.mortgage
        player.cash += lot.mortgage
        player.saving_for = 0.0
        if self.record:
            self.record(Mortgaged(player.seat, lot.square, lot.mortgage))

    def lift(self, player: Player, lot: Lot, interest_paid: bool = False) -> None:
        amount = lot.mortgage if interest_paid else lot.mortgage + lot.interest
        self.mortgaged.remove(lot.square)
        self.cash += amount
        player.cash -= amount
        if self.record:
            self.record(Lifted(player.seat, lot.square, amount))

    def sites(self, group: Group) -> list[Lot]:
        """Where one more building may go on a whole group with no mortgage: evenly, from stock."""
        buildings = self.buildings
        lowest = min(map(buildings.__getitem__, group.squares))
        if lowest == HOTEL or not (self.houses if lowest < HOUSES else self.hotels):
            return []
        return [lot for lot in group.lots if buildings[lot.square] == lowest]

    def build(self, player: Player, lot: Lot) -> None:
        self.rebuild(player, {lot.square: self.buildings[lot.square] + 1}, lot.house_cost)

    def saleable(self, player: Player) -> list[Lot]:
        """Where one building may be sold: evenly, so from the fullest streets of a group."""
        buildings, saleable = self.buildings, []
        for group in player.groups:
            if highest := max(map(buildings.__getitem__, group.squares)):
                saleable += [lot for lot in group.lots if buildings[lot.square] == highest]
        return saleable

    def sell(self, player: Player, lot: Lot) -> None:
        """Sell one building, or more if the bank lacks the houses to break up a hotel."""
        buildings, squares = self.buildings, lot.group.squares
        if buildings[lot.square] < HOTEL or self.houses >= HOUSES:
            self.rebuild(player, {lot.square: buildings[lot.square] - 1}, -lot.house_cost / 2)
            return
        standing = sum(buildings[square] for square in squares if buildings[square] < HOTEL)
        each, spare = divmod(self.houses + standing, len(squares))
        self.sell_down(player, {i: each + (n < spare) for n, i in enumerate(reversed(squares))})

    def sell_down(self, player: Player, left: dict[int, int]) -> None:
        """The bank buys buildings back at half their cost."""
        lots = self.tables.lots
        cost = sum((count - self.buildings[i]) * lots[i].house_cost for i, count in left.items())
        self.rebuild(player, left, cost / 2)

    def rebuild(self, player: Player, buildings: dict[int, int], cost: float) -> None:
        # What comes back may be what someone was waiting for.
        for waiting in self.playing if not (self.houses and self.hotels) else (player,):
            waiting.saving_for = 0.0
        for square, count in buildings.items():
            self._stand(square, count)
        self.cash += cost
        player.cash -= cost
        if self.record:
            self.record(Built(player.seat, buildings, cost))

    def _stand(self, square: int, count: int) -> None:
        before, self.buildings[square] = self.buildings[square], count
        self.houses += before % HOTEL - count % HOTEL
        self.hotels += before // HOTEL - count // HOTEL

    def can_raise(self, player: Player) -> float:
        """The cash that a player would have after selling and mortgaging everything."""
        cash = player.cash
        for lot in player.deeds:
            if lot.square not in self.mortgaged:
                cash += lot.mortgage + self.buildings[lot.square] * lot.house_cost / 2
        return cash

    def others(self, player: Player) -> list[Player]:
        """Those still playing, in order from the next seat."""
        after = [other for other in self.playing if other.seat > player.seat]
        return after + [other for other in self.playing if other.seat < player.seat]


def tidy(amount: Money) -> Money:
    """Whole sums as integers, as a person would write them in a file."""
    return int(amount) if amount == int(amount) else amount
