"""Changes to the position that is saved with a board. Each keeps `players` in step with it."""

from collections.abc import Sequence

from msgspec.structs import replace

from ...errors import BoardError, require
from . import MonopolyBoard
from .parts import HOTEL, Holding, Position, Street


def position_of(board: MonopolyBoard) -> Position:
    """The saved position, or else everyone on Go with the starting cash."""
    return board.position or Position((_newcomer(board),) * max(board.players, 2))


def _newcomer(board: MonopolyBoard) -> Holding:
    return Holding(board.rules.starting_cash, on_first_lap=board.rules.first_lap)


def players_of(board: MonopolyBoard) -> tuple[Holding, ...]:
    return position_of(board).players


def with_position(board: MonopolyBoard, position: Position) -> MonopolyBoard:
    return replace(board, position=position, players=len(position.players))


def with_seats(board: MonopolyBoard, seats: int) -> MonopolyBoard:
    """Newcomers start on Go. Only those with nothing to lose leave: newcomers and bankrupts."""
    if board.position is None:
        return replace(board, players=seats)
    require(seats > 1, "A position needs two players")
    newcomer = _newcomer(board)
    while len(players := players_of(board)) > seats:
        spare = [seat for seat, each in enumerate(players) if each.bankrupt]
        spare = spare or [seat for seat, each in enumerate(players) if each == newcomer]
        require(spare, "Choose who leaves: click them in My game, and press Leave the game")
        board = without_player(board, spare[-1])
    return _with_players(board, players + (newcomer,) * (seats - len(players)))


def without_player(board: MonopolyBoard, seat: int) -> MonopolyBoard:
    """Their deeds go back to the bank, and the later seats move up."""
    position = position_of(with_bankruptcy(board, seat))
    players = position.players[:seat] + position.players[seat + 1 :]
    turn = position.turn - 1 if position.turn > seat else position.turn
    return with_position(board, replace(position, players=players, turn=turn))


def with_bankruptcy(board: MonopolyBoard, seat: int, creditor: int | None = None) -> MonopolyBoard:
    """Buildings are sold at half price. The creditor, or else the bank, takes what is left.

    A creditor's new deeds stay mortgaged if they were.
    """
    players = list(players_of(board))
    debtor = players[seat]
    if creditor is not None:
        require(creditor != seat and not players[creditor].bankrupt, "That player cannot be owed")
        taker = players[creditor]
        built = sum(
            deed.house_cost * debtor.owns.get(square, 0)
            for square, deed in board.deeds.items()
            if isinstance(deed, Street)
        )
        cash = taker.cash + debtor.cash + built / 2
        players[creditor] = replace(
            taker,
            cash=int(cash) if cash.is_integer() else cash,
            owns=dict(sorted((taker.owns | dict.fromkeys(debtor.owns, 0)).items())),
            mortgaged=tuple(sorted(taker.mortgaged + debtor.mortgaged)),
            jail_cards=taker.jail_cards + debtor.jail_cards,
        )
    players[seat] = Holding(0, name=debtor.name, bankrupt=True)
    return _with_players(board, players)


def with_turn(board: MonopolyBoard, seat: int) -> MonopolyBoard:
    return with_position(board, replace(position_of(board), turn=seat))


def with_player(board: MonopolyBoard, seat: int, **changes: object) -> MonopolyBoard:
    """Giving anything to a bankrupt brings them back."""
    players = list(players_of(board))
    players[seat] = replace(players[seat], **{"bankrupt": False} | changes)
    return _with_players(board, players)


def with_token(
    board: MonopolyBoard, seat: int, square: int, in_jail: bool = False
) -> MonopolyBoard:
    tries = players_of(board)[seat].jail_tries if in_jail else 0
    square = board.jail if in_jail else square
    return with_player(board, seat, square=square, in_jail=in_jail, jail_tries=tries)


def with_owner(board: MonopolyBoard, squares: Sequence[int], seat: int | None) -> MonopolyBoard:
    """Hand deeds, unmortgaged, to a player or to the bank. A group that changes hands is bare."""
    deeds, position = board.deeds, position_of(board)
    for square in squares:
        require(square in deeds, f"{board.squares[square].name} is not for sale")
    moved = {square for square in squares if position.owner(square) != seat}
    groups = {deeds[square].group for square in moved}

    def dealt(player: Holding, gets: bool) -> Holding:
        owns = {i: 0 if deeds[i].group in groups else n for i, n in player.owns.items()}
        owns = {i: n for i, n in owns.items() if i not in moved} | dict.fromkeys(
            moved if gets else (), 0
        )
        mortgaged = tuple(i for i in player.mortgaged if i not in moved)
        out = player.bankrupt and not gets
        return replace(player, owns=dict(sorted(owns.items())), mortgaged=mortgaged, bankrupt=out)

    return _with_players(board, [dealt(p, at == seat) for at, p in enumerate(position.players)])


def with_buildings(board: MonopolyBoard, square: int, count: int) -> MonopolyBoard:
    """The rest of the group follows as far as even building needs."""
    seat, deed = _owner(board, square), board.deeds[square]
    require(isinstance(deed, Street), f"Nothing can be built on {deed.name}")
    owns, group = players_of(board)[seat].owns, board.members[deed.group]
    require(
        all(other in owns for other in group),
        f"{position_of(board).name(seat)} needs all of {deed.group} to build on it",
    )
    count = min(max(count, 0), HOTEL)
    low, high = (count - 1, count) if count > owns[square] else (count, count + 1)
    even = {other: min(max(owns[other], low), high) for other in group}
    return with_player(board, seat, owns=owns | even | {square: count})


def with_mortgage_toggled(board: MonopolyBoard, square: int) -> MonopolyBoard:
    seat = _owner(board, square)
    mortgaged = set(players_of(board)[seat].mortgaged) ^ {square}
    return with_player(board, seat, mortgaged=tuple(sorted(mortgaged)))


def _with_players(board: MonopolyBoard, players: Sequence[Holding]) -> MonopolyBoard:
    position = replace(position_of(board), players=tuple(players))
    if position.turn not in position.solvent:
        later = [seat for seat in position.solvent if seat > position.turn]
        position = replace(position, turn=min(later or position.solvent, default=0))
    return with_position(board, position)


def _owner(board: MonopolyBoard, square: int) -> int:
    if (seat := position_of(board).owner(square)) is None:
        raise BoardError(f"Nobody owns {board.squares[square].name} yet")
    return seat
