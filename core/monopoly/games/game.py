"""One game, from a position to its last solvent player, in the order of the rulebook."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from random import Random

from ...dice import Throw
from ..board.parts import HOTEL, AnyCard, Cash, FromEach, JailFree, Position, Repairs
from ..rules.moves import Rest, Step
from .agent import Agent
from .bank import Bank, HeldCard, Player
from .dealings import auction, buy, exchange, pay
from .events import (
    Collected,
    Declined,
    KeptCard,
    Moved,
    PotSeeded,
    Purse,
    Recorder,
    Rolled,
    UsedCard,
)
from .tables import Lot, Tables

# Loaded dice can double all but for ever. A game with a turn this long is left undecided.
LONGEST_TURN = 500

Style = Callable[[Bank, Player], Agent]
Decks = dict[str, deque[int]]  # the numbers of each deck's cards, from the top


def shuffled(tables: Tables, rng: Random) -> Decks:
    decks = {}
    for name, cards in tables.board.decks.items():
        numbers = list(range(len(cards)))
        if name in tables.decks_in_use:
            rng.shuffle(numbers)
        decks[name] = deque(numbers)
    return decks


class Game:
    def __init__(
        self,
        tables: Tables,
        position: Position,
        styles: Sequence[Style],
        decks: Decks,
        dice: Iterator[Throw],
        record: Recorder | None = None,
    ) -> None:
        self.tables, self.rules, self.decks, self.dice = tables, tables.rules, decks, dice
        self.bank = bank = Bank(tables, position, record)
        self.record = record
        self.rolls = self.rounds = 0
        self._order = bank.players[position.turn :] + bank.players[: position.turn]
        self._forfeits: Purse = "pot" if self.rules.parking_pot else "bank"
        for player, holding, style in zip(bank.players, position.players, styles, strict=True):
            player.agent = style(bank, player)
            for _ in range(holding.jail_cards):
                player.cards.append(self._take_jail_card())

    def play(self, cap: int) -> int | None:
        """Play on to the end of round `cap` at most. The winner's seat, or None if undecided."""
        playing = self.bank.playing
        if not self.rounds:  # anyone may build between turns, so nobody waits for their first
            for player in self._order:
                player.agent.invest()
        while self.rounds < cap and len(playing) > 1:
            self.rounds += 1
            for player in self._order:
                if player.bankrupt:
                    continue
                rolls = 1
                while self.roll(player) and len(playing) > 1:
                    if rolls == LONGEST_TURN:
                        return None
                    rolls += 1
                if len(playing) == 1:
                    break
                for trade in player.agent.offers():
                    if (partner := self.bank.players[trade.second]).agent.accepts(trade):
                        exchange(self.bank, trade)
                        partner.agent.invest()
                        break
                if player.cash >= player.saving_for:
                    player.agent.invest()
        return playing[0].seat if len(playing) == 1 else None

    def roll(self, player: Player) -> bool:
        """One throw and all that follows from it. Whether the player rolls again."""
        tables, phase, record = self.tables, player.phase, self.record
        pays = phase.jailed and player.agent.pays_fine()
        throw = next(self.dice)
        self.rolls += 1
        if record:
            record(Rolled(player.seat, self.rounds, throw))
        trip = tables.route.throw(player.square, phase, throw.total, throw.double, pays)
        if trip.verdict.fined:
            self._pay_fine(player)
            if player.bankrupt:
                return False
        if trip.last.deck is not None:
            trip = tables.route.follow(trip, self._draw)
        last = trip.last
        player.square = square = last.rest.square
        player.phase = trip.then
        if record:
            record(Moved(player.seat, trip))
        if trip.salaries:
            self.bank.pay_out(player, trip.salaries * self.rules.salary, "salary")
            if square == 0 and last.salaries and self.rules.go_bonus:
                self.bank.pay_out(player, self.rules.go_bonus, "bonus")

        if square in tables.lots:
            self._visit(player, tables.lots[square], last.rest, throw.total)
        elif square in tables.taxes:
            pay(self.bank, player, self._forfeits, tables.taxes[square], "tax")
        elif square in tables.parking:
            self._park(player)
        elif last.card is not None:
            self._settle(player, last.card, trip.steps[-2])
        return trip.again and not player.bankrupt

    def _visit(self, player: Player, lot: Lot, rest: Rest, total: int) -> None:
        bank, square = self.bank, lot.square
        owner = bank.owners[square]
        if owner is None:
            if not (player.agent.buys(lot) and buy(bank, player, lot, lot.price)):
                if self.record:
                    self.record(Declined(player.seat, square))
                auction(bank, lot, [*bank.others(player), player])
        elif (
            owner is not player
            and square not in bank.mortgaged
            and (self.rules.rent_in_jail or not owner.phase.jailed)
        ):
            rent = lot.rent(bank.buildings[square], owner.held[lot.group.number], rest.card)
            amount = rent.fixed + rent.arriving * total
            if rent.fresh:
                amount += rent.fresh * next(self.dice).total
            pay(bank, player, owner, amount, "rent")

    def _park(self, player: Player) -> None:
        bank = self.bank
        if amount := bank.pot:
            player.cash, bank.pot = player.cash + amount, 0.0
            if self.record:
                self.record(Collected(player.seat, "pot", amount, "parking"))
        if seed := self.rules.pot_seed:
            bank.cash, bank.pot = bank.cash - seed, seed
            if self.record:
                self.record(PotSeeded(player.seat, seed))

    def _draw(self, step: Step) -> int | None:
        """The top card, which goes to the bottom. There is none while all of them are held."""
        deck = self.decks[step.deck or ""]
        deck.rotate(-1)
        return deck[-1] if deck else None

    def _settle(self, player: Player, card: AnyCard, drawn_at: Step) -> None:
        """What a card does besides moving the token."""
        bank = self.bank
        if isinstance(card, Cash):
            if card.amount >= 0:
                bank.pay_out(player, card.amount, "card")
            else:
                pay(bank, player, self._forfeits, -card.amount, "card")
        elif isinstance(card, JailFree):
            deck = self.decks[drawn_at.deck or ""]
            player.cards.append(HeldCard(deck, deck.pop()))
            if self.record:
                self.record(KeptCard(player.seat))
        elif isinstance(card, Repairs):
            built = [bank.buildings[i] for group in player.groups for i in group.squares]
            pay(bank, player, self._forfeits, repair_bill(card, built), "card")
        elif isinstance(card, FromEach):
            for other in bank.others(player):
                debtor, creditor = (other, player) if card.amount > 0 else (player, other)
                pay(bank, debtor, creditor, abs(card.amount), "card")
                if player.bankrupt:
                    break

    def _pay_fine(self, player: Player) -> None:
        if not player.cards:
            pay(self.bank, player, self._forfeits, self.rules.fine, "fine")
            return
        player.cards.pop(0).put_back()
        if self.record:
            self.record(UsedCard(player.seat))

    def _take_jail_card(self) -> HeldCard:
        card = next(
            HeldCard(deck, number)
            for name, deck in self.decks.items()
            for number in deck
            if isinstance(self.tables.board.decks[name][number], JailFree)
        )
        card.deck.remove(card.number)
        return card


def repair_bill(card: Repairs, buildings: list[int]) -> float:
    hotels = buildings.count(HOTEL)
    return hotels * card.hotel + (sum(buildings) - hotels * HOTEL) * card.house
