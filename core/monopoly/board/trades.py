"""A trade as people state it, and whether a position allows it."""

import math
from collections.abc import Iterable

from msgspec import Struct

from ...errors import require
from ...words import money
from . import MonopolyBoard
from .parts import MAX_MONEY, Money, Position
from .positions import position_of


class Trade(Struct, frozen=True):
    """Deeds and cash change hands among any number of players."""

    deeds: tuple[tuple[int, int], ...] = ()  # each square, with the seat that gets it
    cash: tuple[tuple[int, Money], ...] = ()  # each seat, with what it gets; negative if it pays

    @classmethod
    def between(
        cls, first: int, second: int, gives: Iterable[int], takes: Iterable[int], pays: Money = 0
    ) -> "Trade":
        """A trade of two players, in which the first `gives`, `takes` and `pays`."""
        deeds = dict.fromkeys(gives, second) | dict.fromkeys(takes, first)
        return cls(tuple(sorted(deeds.items()))).with_payment(first, second, pays)

    def with_payment(self, payer: int, payee: int, amount: Money) -> "Trade":
        """The same deeds, with this payment in place of any other cash."""
        cash = sorted([(payer, -amount), (payee, amount)]) if amount else []
        return Trade(self.deeds, tuple(cash))

    def parties(self, position: Position) -> list[int]:
        givers = {position.owner(square) for square, _ in self.deeds}
        named = {seat for _, seat in self.deeds} | {seat for seat, _ in self.cash}
        return [seat for seat in range(len(position.players)) if seat in givers | named]

    def deeds_to(self, seat: int) -> list[int]:
        return [square for square, taker in self.deeds if taker == seat]

    def cash_to(self, seat: int) -> Money:
        return sum(amount for purse, amount in self.cash if purse == seat)


def interest_in(board: MonopolyBoard, position: Position, trade: Trade, seat: int) -> float:
    """What a player must pay the bank at once, for the mortgaged deeds received."""
    mortgaged = {square for player in position.players for square in player.mortgaged}
    return sum(board.deeds[square].interest for square in mortgaged & {*trade.deeds_to(seat)})


def most_payable(board: MonopolyBoard, trade: Trade, payer: int, payee: int) -> Money:
    """The most cash that could go with the deeds of a trade, in the board's position."""
    position = position_of(board)
    payer_has, payee_has = (
        position.players[seat].cash - interest_in(board, position, trade, seat)
        for seat in (payer, payee)
    )
    return min(payer_has, MAX_MONEY - payee_has)


def check_trade(board: MonopolyBoard, position: Position, trade: Trade) -> None:
    for seat in [seat for _, seat in trade.deeds] + [seat for seat, _ in trade.cash]:
        require(seat in position.solvent, f"There is no Player {seat + 1} to trade with")
    require(len(dict(trade.deeds)) == len(trade.deeds), "A deed can go to only one player")
    for square, taker in trade.deeds:
        _check_deed(board, position, square, taker)
    for _, amount in trade.cash:
        require(math.isfinite(amount), f"The cash in a trade must be a number, not {amount}")
    balance = sum(amount for _, amount in trade.cash)
    require(abs(balance) < 1e-6, "In a trade, the cash that is paid must equal what is received")
    require(len(trade.parties(position)) > 1, "A trade needs two different players")
    for seat in trade.parties(position):
        has, interest = position.players[seat].cash, interest_in(board, position, trade, seat)
        due = interest - trade.cash_to(seat)
        included = f", with {money(board.currency, interest)} of interest on mortgages"
        require(
            has >= due,
            f"{position.name(seat)} has {money(board.currency, has)} but would have to pay "
            f"{money(board.currency, due)}{included if interest else ''}",
        )


def _check_deed(board: MonopolyBoard, position: Position, square: int, taker: int) -> None:
    require(square in board.deeds, f"Square {square} is not a deed that can be traded")
    deed, owner = board.deeds[square], position.owner(square)
    require(owner is not None, f"Nobody owns {board.mention(square)}")
    require(owner != taker, f"{position.name(taker)} already owns {board.mention(square)}")
    owns = position.players[owner or 0].owns
    require(
        not any(owns.get(other) for other in board.members[deed.group]),
        f"{position.name(owner or 0)} cannot trade {deed.name!r} "
        f"while there are buildings on {deed.group!r}",
    )
