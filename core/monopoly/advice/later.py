"""The trades that a figure rests on: those that soon complete a group in most of its games."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from ..board import MonopolyBoard
from ..board.parts import Position, Street
from ..rules.events import BOUGHT, HANDED_OVER, Event
from .contest import Contest
from .plans import Plan

SOON = 3  # rounds
_GAMES = 20
_MOST = 3


@dataclass(frozen=True)
class LaterTrade:
    """A player trades for the rest of a group of streets. The terms differ from game to game."""

    seat: int
    group: str
    share: float  # of the games


def later_trades(contest: Contest, plan: Plan) -> tuple[LaterTrade, ...]:
    """Those that are made `SOON` after a plan in at least half of its games, commonest first."""
    made: Counter[tuple[int, str]] = Counter()
    for game in range(_GAMES):
        events = contest.series(plan).events(game, SOON)
        made.update(dict.fromkeys(_completed(contest.board, plan.position, events), 1))
    return tuple(
        LaterTrade(seat, group, count / _GAMES)
        for (seat, group), count in made.most_common(_MOST)
        if 2 * count >= _GAMES
    )


def _completed(
    board: MonopolyBoard, position: Position, events: list[Event]
) -> Iterator[tuple[int, str]]:
    """Each player who completes a group by a trade, with the group."""
    owners = {square: position.owner(square) for square in board.deeds}
    for event in events:
        if event.kind == BOUGHT:
            owners[event.square] = event.seat
        elif event.kind == HANDED_OVER:
            owners[event.square], deed = event.other, board.deeds[event.square]
            is_whole = all(owners[square] == event.other for square in board.members[deed.group])
            if is_whole and isinstance(deed, Street):
                yield event.other, deed.group
