"""Deeds, buildings and trades in words."""

from collections.abc import Collection, Mapping

from ...words import count, listed, money
from ..board import MonopolyBoard
from ..board.parts import HOTEL, Position
from ..board.trades import Trade


def deed_names(board: MonopolyBoard, squares: Collection[int]) -> list[str]:
    """A whole group goes by its own name."""
    whole = {name for name, members in board.members.items() if set(members) <= set(squares)}
    deeds = [deed for square, deed in board.deeds.items() if square in squares]
    return list(dict.fromkeys(deed.group if deed.group in whole else deed.name for deed in deeds))


def buildings_words(board: MonopolyBoard, buildings: Mapping[int, int]) -> str:
    """Such as "a hotel on Boardwalk; 3 houses each on Orange"."""
    parts = []
    for level in sorted(set(buildings.values()), reverse=True):
        squares = [square for square, built in buildings.items() if built == level]
        parts.append(f"{_level(level, len(squares))} on {listed(deed_names(board, squares))}")
    return "; ".join(parts)


def _level(buildings: int, streets: int) -> str:
    if buildings == HOTEL:
        return "hotels" if streets > 1 else "a hotel"
    if not buildings:
        return "nothing"
    return count(buildings, "house") + (" each" if streets > 1 else "")


def in_the_bank(board: MonopolyBoard, position: Position) -> tuple[int, int]:
    """The houses and the hotels."""
    built = [level for player in position.players for level in player.owns.values()]
    houses = board.rules.house_supply - sum(level for level in built if level < HOTEL)
    return houses, board.rules.hotel_supply - built.count(HOTEL)


def bank_words(board: MonopolyBoard, position: Position) -> str:
    houses, hotels = in_the_bank(board, position)
    return f"{count(houses, 'house')} and {count(hotels, 'hotel')} in the bank"


def receipts_words(board: MonopolyBoard, trade: Trade, seat: int) -> str:
    """All that one player gets, such as "Boardwalk and $50"."""
    things = deed_names(board, trade.deeds_to(seat))
    if (cash := trade.cash_to(seat)) > 0:
        things.append(money(board.currency, cash))
    return listed(things) or "nothing"


def trade_words(
    board: MonopolyBoard,
    position: Position,
    trade: Trade,
    first: int | None = None,
) -> str:
    """Such as "Ann gives Boardwalk and $50 to Bo for Pink", beginning with `first` if a party."""
    parties, name = sorted(trade.parties(position), key=lambda seat: seat != first), position.name
    if len(parties) == 2:
        one, other = parties
        gives, takes = (receipts_words(board, trade, seat) for seat in (other, one))
        return f"{name(one)} gives {gives} to {name(other)} for {takes}"
    parts = []
    for seat in parties:
        cash = trade.cash_to(seat)
        paying = f" and pays {money(board.currency, -cash)}" if cash < 0 else ""
        parts.append(f"{name(seat)} gets {receipts_words(board, trade, seat)}{paying}")
    return "; ".join(parts)
