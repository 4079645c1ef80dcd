"""Whom a trade favours, given tallies from before and after it, and how to say so."""

from ...words import money
from ..board import MonopolyBoard
from ..pieces import Money
from .tally import Tally
from .trade import Trade, player_name


def gain(before: Tally, after: Tally, trade: Trade) -> float:
    """How much more the trade adds to the first player's chance than to the second's."""
    was, now = before.win_by_seat, after.win_by_seat
    return (now[trade.first] - was[trade.first]) - (now[trade.second] - was[trade.second])


def favoured(before: Tally, after: Tally, trade: Trade) -> int | None:
    """The seat that gains on the other wherever in their intervals the four chances lie."""
    for seat, other in ((trade.first, trade.second), (trade.second, trade.first)):
        if _least_rise(before, after, seat) > -_least_rise(after, before, other):
            return seat
    return None


def _least_rise(start: Tally, end: Tally, seat: int) -> float:
    return end.interval(seat)[0] - start.interval(seat)[1]


def verdict_words(before: Tally, after: Tally, trade: Trade) -> str:
    seats = trade.first, trade.second
    first, second = (
        f"from {before.win_by_seat[seat]:.0%} to {after.win_by_seat[seat]:.0%}" for seat in seats
    )
    words = (
        f"The trade {_leaning(favoured(before, after, trade))}. "
        f"{player_name(trade.first)}'s chance of winning goes {first}, "
        f"and {player_name(trade.second)}'s {second}."
    )
    if all(_least_rise(before, after, seat) > 0 for seat in seats):
        return f"{words} Both win more often with it."
    if all(_least_rise(after, before, seat) > 0 for seat in seats):
        return f"{words} Both win less often with it."
    return words


def reserve_words(
    board: MonopolyBoard,
    usual: int | None,
    reserves: tuple[Money, Money],
    leanings: list[int | None],
) -> str:
    """`reserves` and the seats in `leanings` are the bold one's, then the cautious one's."""
    bold = f"a bold reserve of {money(board.currency, reserves[0])}"
    cautious = f"a cautious one of {money(board.currency, reserves[1])}"
    if leanings == [usual, usual]:
        return f"The verdict holds with both {bold} and {cautious}."
    return (
        f"The verdict depends on the reserve. With {bold} the trade {_leaning(leanings[0])}, "
        f"and with {cautious} it {_leaning(leanings[1])}."
    )


def fair_words(board: MonopolyBoard, trade: Trade, cash: Money) -> str:
    if cash == trade.cash:
        return "The trade is about fair as it stands."
    if not cash:
        return "The trade is about fair with no cash."
    payer, payee = (trade.first, trade.second) if cash > 0 else (trade.second, trade.first)
    return (
        f"The trade is fair if {player_name(payer)} pays {player_name(payee)} "
        f"about {money(board.currency, abs(cash))}{' instead' if trade.cash else ''}."
    )


def unfair_words(seat: int) -> str:
    return (
        f"No affordable sum makes the trade fair: it favours {player_name(seat)} "
        "even if they part with all their cash."
    )


def _leaning(seat: int | None) -> str:
    return "is too close to call" if seat is None else f"favours {player_name(seat)}"
