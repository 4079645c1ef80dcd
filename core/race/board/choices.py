"""The checks of a race with several pawns, a ring, forks or a choice of dice."""

from typing import TYPE_CHECKING

from ...errors import BoardError, require, require_within
from .parts import MAX_PAWNS, Draw, Hold, Repeat

if TYPE_CHECKING:
    from . import RaceBoard

MAX_KINDS_OF_DICE = 4
MAX_FORKS = 100
MAX_WAYS = 4
MAX_STEPS_WITH_FORKS = 60

_FORKS = "Forks (next)"


def check_choices(board: "RaceBoard") -> None:
    _check_pawns(board)
    _check_meeting_places(board)
    if board.dice_to_choose:
        _check_dice_to_choose(board)
    if board.next:
        _check_forks(board)
        _check_one_way_back(board)
        _refuse(_FORKS, _for_one_pawn_on_one_track(board))
    if board.pawns > 1:
        _refuse("Several pawns (pawns)", _for_one_pawn_on_one_track(board))


def _refuse(rule: str, others: dict[str, object]) -> None:
    """`others` gives the words for each rule that cannot go with it, and whether it is in use."""
    for other, in_use in others.items():
        require(not in_use, f"{rule} cannot go with {other}")


def _has(board: "RaceBoard", effect: type) -> bool:
    return any(isinstance(special, effect) for special in board.specials)


def _for_one_pawn_on_one_track(board: "RaceBoard") -> dict[str, object]:
    rules = board.rules
    return {
        "a square that holds (hold)": _has(board, Hold),
        "a square that repeats the move (repeat)": _has(board, Repeat),
        "swapping places (swap)": rules.meet == "swap",
        "starting again on the third in a row (restart)": rules.third_in_a_row == "restart",
        "opening throws (openings)": rules.openings,
        "cards with a colour (cards)": any(card.colour for card in board.cards),
    }


def _check_pawns(board: "RaceBoard") -> None:
    require_within(board.pawns, 1, MAX_PAWNS, "The number of pawns")
    require_within(board.rules.begin_out, 0, board.pawns, "The pawns that begin out (begin_out)")
    require(
        board.rules.home != "row" or board.pawns <= board.squares - board.rules.start,
        f"A row at home (home) for {board.pawns} pawns (pawns) needs more squares",
    )


def _check_meeting_places(board: "RaceBoard") -> None:
    first, last = board.common_squares
    require_within(first, 1, board.squares - 1, "The first common square (common)")
    require_within(last, first, board.squares - 1, "The last common square (common)")
    for square in board.safe:
        require_within(square, 1, board.squares - 1, "A safe square (safe)")
    if ring := board.ring:
        require(
            last - first < ring.places,
            f"The {last - first + 1} common squares (common) do not fit "
            f"on a ring of {ring.places} places (ring)",
        )
        board.require_seats(board.players)
        clashes: dict[str, object] = {
            "swapping places (swap)": board.rules.meet == "swap",
            "a square that holds (hold)": _has(board, Hold),
        }
        _refuse("A ring (ring)", clashes)


def _check_dice_to_choose(board: "RaceBoard") -> None:
    kinds = board.dice_to_choose
    require_within(len(kinds), 2, MAX_KINDS_OF_DICE, "The kinds of dice to choose (dice_to_choose)")
    clashes: dict[str, object] = {
        "a deck of cards (cards)": board.cards,
        f"{board.dice} (dice)": board.dice.notation != "1d6",
        "opening throws (openings)": board.rules.openings,
    }
    _refuse("A choice of dice (dice_to_choose)", clashes)


def _check_forks(board: "RaceBoard") -> None:
    require_within(len(board.next), 1, MAX_FORKS, "The number of forks and joins (next)")
    for square, ways in board.next.items():
        require_within(square, board.rules.start, board.squares - 1, "A fork or join (next)")
        require_within(len(ways), 1, MAX_WAYS, f"The number of ways on from {square} (next)")
        require(len(set(ways)) == len(ways), f"A way on from {square} (next) is listed twice")
        for way in ways:
            require_within(way, square + 1, board.squares, f"A square that follows {square} (next)")
    require(
        not (board.rules.enter_on and 0 in board.next),
        "A fork on the start (next) cannot go with a roll to enter (enter_on)",
    )


def _check_one_way_back(board: "RaceBoard") -> None:
    """Only a throw has a choice of ways, and only forwards."""
    totals = [card.move for card in board.cards if card.move is not None]
    if not board.cards:
        totals = [total for dice in board.kinds_of_dice for total in dice.totals()[0].tolist()]
    longest = max(totals, default=0)
    require(
        longest <= MAX_STEPS_WITH_FORKS,
        f"With forks (next) a move is at most {MAX_STEPS_WITH_FORKS} squares, not {longest}",
    )
    mover = "cards" if board.cards else "dice"
    _refuse(_FORKS, {f"stepping backwards ({mover})": min(totals, default=0) < 0})
    if board.rules.finish == "bounce" and _passes_a_fork(board, board.squares, 1 - longest):
        raise BoardError(f"{_FORKS} cannot go with bouncing back through one of them (bounce)")
    for special in board.specials:
        if isinstance(special, Draw):
            moves = (card.move for card in board.events if card.move)
            require(
                not any(_passes_a_fork(board, special.square, move) for move in moves),
                f"{_FORKS} cannot go with an event card that moves a pawn from square "
                f"{special.square} through one of them (events)",
            )


def _passes_a_fork(board: "RaceBoard", square: int, steps: int) -> bool:
    """Whether so many steps, forwards or back, meet a fork or a join."""
    forks = {fork: ways for fork, ways in board.next.items() if ways != (fork + 1,)}
    if steps > 0:
        return any(square <= fork < square + steps for fork in forks)
    joins = {way for fork, ways in forks.items() for way in ways if way != fork + 1}
    dead_ends = {fork + 1 for fork, ways in forks.items() if fork + 1 not in ways}
    return any(square + steps < left <= square for left in joins | dead_ends)
