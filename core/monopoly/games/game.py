"""One game, from a position to its last solvent player, in the order of the rulebook."""

from collections import deque
from collections.abc import Iterator
from random import Random

from ...dice import Throw
from ..pieces import HOTEL, AnyCard, Cash, FromEach, JailFree, Nearest, Position, Repairs
from . import policy
from .bank import Bank, HeldCard, Player
from .debts import pay_bank, pay_player
from .tables import JUST_JAILED, LONGEST_TURN, Lot, Stop, Tables


class Game:
    """`decks` holds the numbers of each deck's cards, from the top."""

    def __init__(
        self,
        tables: Tables,
        position: Position,
        reserve: float,
        dice: Iterator[Throw],
        decks: dict[str, deque[int]],
    ) -> None:
        self.tables = tables
        self.rules = tables.rules
        self.bank = Bank(tables, position)
        self.reserve = float(reserve)
        self.dice = dice
        self.decks = decks
        self.rolls = 0
        self.rounds = 0

    @classmethod
    def shuffled(cls, tables: Tables, position: Position, reserve: float, rng: Random) -> "Game":
        decks = {name: deque(range(size)) for name, size in tables.deck_sizes.items()}
        for deck in decks.values():
            rng.shuffle(deck)
        return cls(tables, position, reserve, tables.dice(rng), decks)

    def play(self, cap: int) -> int | None:
        """Play on to the end of round `cap` at most. The winner's seat, or None if undecided."""
        bank, playing = self.bank, self.bank.playing
        # The rulebook lets anyone build between turns, so nobody has to wait for their first.
        for player in playing:
            policy.invest(bank, player, self.reserve)
        while self.rounds < cap:
            self.rounds += 1
            for player in bank.players:
                if player.bankrupt:
                    continue
                rolls = 1
                while self.roll(player) and len(playing) > 1:
                    if rolls == LONGEST_TURN:
                        return None
                    rolls += 1
                if len(playing) == 1:
                    return bank.players.index(playing[0])
                if player.cash >= player.saving_for:
                    policy.invest(bank, player, self.reserve)
        return None

    def roll(self, player: Player) -> bool:
        """One throw and all that follows from it. Whether the player rolls again."""
        tables = self.tables
        throw = next(self.dice)
        self.rolls += 1
        step = tables.steps[player.phase][throw.double]
        player.phase = step.then
        if step.fined:
            self._pay_fine(player)
            if player.bankrupt:
                return False
        if not step.moves:
            if step.jails:
                player.square = tables.jail
            return False

        square = player.square + throw.total
        if square >= tables.size:
            laps, square = divmod(square, tables.size)
            self.bank.pay_out(player, laps * self.rules.salary)
        stop = tables.stops[square]
        while stop.deck is not None:
            stop = self._draw(player, stop.square, self.decks[stop.deck])
        player.square = stop.square

        if stop.lot is not None:
            self._visit(player, stop.lot, stop.card, throw.total)
        elif stop.jailed:
            player.phase = JUST_JAILED
            return False
        elif stop.tax:
            self._forfeit(player, stop.tax)
        elif stop.parking:
            player.cash += self.bank.pot
            self.bank.pot = 0.0
        return step.again and not player.bankrupt

    def _visit(self, player: Player, lot: Lot, card: Nearest | None, total: int) -> None:
        bank, square = self.bank, lot.square
        owner = bank.owners[square]
        if owner is None:
            if policy.buys(player, lot, self.reserve):
                bank.buy(player, lot)
        elif owner is not player and square not in bank.mortgaged:
            rent = lot.rent(bank.buildings[square], bank.owned[square], card)
            amount = rent.fixed + rent.arriving * total
            if rent.fresh:
                amount += rent.fresh * next(self.dice).total
            pay_player(bank, player, owner, amount)

    def _draw(self, player: Player, square: int, deck: deque[int]) -> Stop:
        if not deck:  # every card in it is being held
            return Stop(square)
        number = deck.popleft()
        draw = self.tables.draws[square][number]
        if isinstance(draw.card, JailFree):
            player.cards.append(HeldCard(deck, number))
            return draw.stop
        deck.append(number)
        if draw.salary:
            self.bank.pay_out(player, self.rules.salary)
        self._settle(player, draw.card)
        return draw.stop

    def _settle(self, player: Player, card: AnyCard) -> None:
        """The money on a card."""
        if isinstance(card, Cash):
            if card.amount >= 0:
                self.bank.pay_out(player, card.amount)
            else:
                self._forfeit(player, -card.amount)
        elif isinstance(card, Repairs):
            built = [self.bank.buildings[lot.square] for lot in player.deeds]
            hotels = built.count(HOTEL)
            self._forfeit(player, hotels * card.hotel + (sum(built) - hotels * HOTEL) * card.house)
        elif isinstance(card, FromEach):
            playing = self.bank.playing
            seat = playing.index(player)
            for other in playing[seat + 1 :] + playing[:seat]:
                debtor, creditor = (other, player) if card.amount > 0 else (player, other)
                pay_player(self.bank, debtor, creditor, abs(card.amount))
                if player.bankrupt:
                    break

    def _pay_fine(self, player: Player) -> None:
        if player.cards:
            player.cards.pop(0).put_back()
        else:
            self._forfeit(player, self.rules.fine)

    def _forfeit(self, player: Player, amount: float) -> None:
        """A tax, fine or card payment, which the Free Parking house rule diverts to the pot."""
        pay_bank(self.bank, player, amount, self.rules.parking_pot)
