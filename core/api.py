"""The two functions that other programs call."""

from collections.abc import Collection, Sequence
from numbers import Integral
from os import PathLike
from typing import overload

from .board import MAX_PLAYERS
from .errors import require, require_within
from .files.boardfile import AnyBoard
from .monopoly.analysis import MonopolyAnalysis
from .monopoly.board import MonopolyBoard
from .race.analysis import RaceAnalysis
from .race.board import RaceBoard


def load(board: str | PathLike[str]) -> AnyBoard:
    """Read a board from a path, in any format that the window opens, or by an example's name."""
    from .files.named import find  # the readers of tables are slow to load

    return find([board]).board


@overload
def analyze(
    board: RaceBoard, *, players: int | None = None, starts: Sequence[int] | None = None
) -> RaceAnalysis: ...
@overload
def analyze(
    board: MonopolyBoard, *, players: int | None = None, level: int | None = None
) -> MonopolyAnalysis: ...
def analyze(
    board: AnyBoard,
    *,
    players: int | None = None,
    starts: Sequence[int] | None = None,
    level: int | None = None,
) -> RaceAnalysis | MonopolyAnalysis:
    """The exact figures for a board, each worked out when it is first read."""
    require(isinstance(board, AnyBoard), "analyze needs a board, such as load gives")
    require(starts is None or isinstance(starts, Collection), "starts must be a list of squares")
    for value in (players, level, *(() if starts is None else starts)):
        is_whole = isinstance(value, Integral) and not isinstance(value, bool)
        require(value is None or is_whole, f"{value!r} is not a whole number")
    if players is not None:
        require_within(players, 1, MAX_PLAYERS, "The number of players")
    if isinstance(board, RaceBoard):
        require(level is None, "A level is for Monopoly boards, and this is a race board")
        return RaceAnalysis(board, players, starts)
    require(starts is None, "Starting squares are for race boards, and this is a Monopoly board")
    return MonopolyAnalysis(board) if level is None else MonopolyAnalysis(board, level)
