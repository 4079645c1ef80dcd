"""The two functions that other programs call."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import overload

from .errors import BoardError, require
from .files.boardfile import AnyBoard
from .files.examples import example, example_names
from .files.imports import Imported, read_files
from .monopoly.analysis import MonopolyAnalysis
from .monopoly.board import MonopolyBoard
from .race.analysis import RaceAnalysis
from .race.board import RaceBoard


def load(board: str | PathLike[str]) -> AnyBoard:
    """Read a board from a path, in any format that the window opens, or by an example's name."""
    return find(board).board


def find(board: str | PathLike[str]) -> Imported:
    path = Path(board)
    if is_example(board):
        return Imported(example(str(board)), native=True)
    if not path.suffix and len(path.parts) == 1 and not path.exists():
        raise BoardError(
            f"There is no file or example named {str(board)!r}; "
            f"the examples are {', '.join(example_names())}"
        )
    return read_files([path])


def is_example(board: str | PathLike[str]) -> bool:
    return board in example_names() and not Path(board).is_file()


@overload
def analyze(
    board: RaceBoard, *, players: int | None = None, starts: Sequence[int] | None = None
) -> RaceAnalysis: ...
@overload
def analyze(board: MonopolyBoard, *, level: int | None = None) -> MonopolyAnalysis: ...
def analyze(
    board: AnyBoard,
    *,
    players: int | None = None,
    starts: Sequence[int] | None = None,
    level: int | None = None,
) -> RaceAnalysis | MonopolyAnalysis:
    """The exact figures for a board, each worked out when it is first read."""
    if isinstance(board, RaceBoard):
        require(level is None, "A level is for Monopoly boards, and this is a race board")
        return RaceAnalysis(board, players, starts)
    require(starts is None, "Starting squares are for race boards, and this is a Monopoly board")
    return MonopolyAnalysis(board) if level is None else MonopolyAnalysis(board, level)
