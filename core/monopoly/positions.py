"""Changes to the position that is saved with a board."""

from msgspec.structs import replace

from ..errors import require
from .board import MonopolyBoard
from .pieces import Holding, Position


def players_of(board: MonopolyBoard) -> tuple[Holding, ...]:
    """The saved position, or else everyone on Go with the starting cash."""
    if board.position:
        return board.position.players
    return (Holding(board.rules.starting_cash),) * max(board.players, 2)


def position_of(board: MonopolyBoard) -> Position:
    return Position(players_of(board))


def owner_of(board: MonopolyBoard, square: int) -> int | None:
    return next((i for i, player in enumerate(players_of(board)) if square in player.owns), None)


def with_seats(board: MonopolyBoard, seats: int) -> MonopolyBoard:
    players = players_of(board) + (Holding(board.rules.starting_cash),) * seats
    return replace(board, position=Position(players[:seats]))


def with_player(board: MonopolyBoard, seat: int, **changes: object) -> MonopolyBoard:
    players = list(players_of(board))
    players[seat] = replace(players[seat], **changes)
    return replace(board, position=Position(tuple(players)))


def with_token(board: MonopolyBoard, seat: int, square: int) -> MonopolyBoard:
    """Put a token on a square. On the jail square, doing so again locks it up or lets it out."""
    player = players_of(board)[seat]
    jailed = square == board.jail == player.square and not player.in_jail
    return with_player(board, seat, square=square, in_jail=jailed)


def with_owner(board: MonopolyBoard, square: int, seat: int | None) -> MonopolyBoard:
    """Hand a deed, bare and unmortgaged, to a player or back to the bank."""
    players = [
        replace(
            player,
            owns={i: n for i, n in player.owns.items() if i != square}
            | ({square: 0} if index == seat else {}),
            mortgaged=tuple(i for i in player.mortgaged if i != square),
        )
        for index, player in enumerate(players_of(board))
    ]
    return replace(board, position=Position(tuple(players)))


def with_group_owner(board: MonopolyBoard, square: int, seat: int) -> MonopolyBoard:
    require(square in board.deeds, f"{board.squares[square].name!r} is not for sale")
    for member in board.members[board.deeds[square].group]:
        if owner_of(board, member) != seat:
            board = with_owner(board, member, seat)
    return board


def with_buildings(board: MonopolyBoard, square: int, more: int) -> MonopolyBoard:
    seat = _owner(board, square)
    owns = players_of(board)[seat].owns
    return with_player(board, seat, owns=owns | {square: owns[square] + more})


def with_mortgage_toggled(board: MonopolyBoard, square: int) -> MonopolyBoard:
    seat = _owner(board, square)
    mortgaged = set(players_of(board)[seat].mortgaged) ^ {square}
    return with_player(board, seat, mortgaged=tuple(sorted(mortgaged)))


def _owner(board: MonopolyBoard, square: int) -> int:
    seat = owner_of(board, square)
    require(seat is not None, f"Nobody owns {board.squares[square].name!r} yet")
    return seat or 0
