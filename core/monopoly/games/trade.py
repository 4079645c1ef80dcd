"""A trade of deeds and cash between two players, and the position that it leads to."""

from dataclasses import dataclass

from msgspec.structs import replace

from ...errors import require, require_within
from ...words import money
from ..board import MonopolyBoard
from ..pieces import MAX_MONEY, Holding, Money, Position
from .tables import interest_on


@dataclass(frozen=True)
class Trade:
    """Seat `first` hands over `gives` and pays `cash` (negative: receives it) for `takes`."""

    first: int
    second: int
    gives: frozenset[int]
    takes: frozenset[int]
    cash: Money = 0


def traded(board: MonopolyBoard, position: Position, trade: Trade) -> Position:
    """The position after a trade. A mortgaged deed stays so, and costs its taker the interest."""
    board = replace(board, position=position)
    players = list(position.players)
    for seat in (trade.first, trade.second):
        require(0 <= seat < len(players), f"There is no {player_name(seat)} to trade with")
    require(trade.first != trade.second, "A trade needs two different players")
    require_within(trade.cash, -MAX_MONEY, MAX_MONEY, "The cash in a trade")
    _check_deeds(board, position, trade.first, trade.gives)
    _check_deeds(board, position, trade.second, trade.takes)
    for seat, other, gives, takes, pays in (
        (trade.first, trade.second, trade.gives, trade.takes, trade.cash),
        (trade.second, trade.first, trade.takes, trade.gives, -trade.cash),
    ):
        player, partner = position.players[seat], position.players[other]
        interest = _interest(board, partner, takes)
        cash = player.cash - interest - pays
        included = (
            f", with {money(board.currency, interest)} of interest on mortgages" if interest else ""
        )
        require(
            cash >= 0,
            f"{player_name(seat)} has {money(board.currency, player.cash)} "
            f"but would have to pay {money(board.currency, pays + interest)}{included}",
        )
        owns = {square: player.owns.get(square, 0) for square in player.owns.keys() - gives | takes}
        mortgaged = {*player.mortgaged, *partner.mortgaged} & owns.keys()
        players[seat] = replace(
            player,
            cash=tidy(cash),
            owns=dict(sorted(owns.items())),
            mortgaged=tuple(sorted(mortgaged)),
        )
    after = Position(tuple(players))
    replace(board, position=after)  # refuses more cash than a position can hold
    return after


def cash_limits(board: MonopolyBoard, position: Position, trade: Trade) -> tuple[Money, Money]:
    """The least and the most `cash` with which the same deeds can change hands."""
    first, second = position.players[trade.first], position.players[trade.second]
    first_has = first.cash - _interest(board, second, trade.takes)
    second_has = second.cash - _interest(board, first, trade.gives)
    return max(-second_has, first_has - MAX_MONEY), min(first_has, MAX_MONEY - second_has)


def player_name(seat: int) -> str:
    return f"Player {seat + 1}"


def tidy(amount: Money) -> Money:
    """Whole sums as integers, as a person would write them in a file."""
    return int(amount) if amount == int(amount) else amount


def _check_deeds(
    board: MonopolyBoard, position: Position, seat: int, squares: frozenset[int]
) -> None:
    owns, who = position.players[seat].owns, player_name(seat)
    deeds, members = board.deeds, board.members
    for square in sorted(squares):
        require(square in deeds, f"Square {square} is not a deed that can be traded")
        require(square in owns, f"{who} does not own {board.mention(square)}")
        group = deeds[square].group
        require(
            not any(owns.get(other) for other in members[group]),
            f"{who} cannot trade {deeds[square].name!r} while there are buildings on {group!r}",
        )


def _interest(board: MonopolyBoard, giver: Holding, squares: frozenset[int]) -> float:
    deeds = board.deeds
    return sum(interest_on(deeds[square]) for square in sorted(squares & set(giver.mortgaged)))
