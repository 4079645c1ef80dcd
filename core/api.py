"""The two functions that other programs call."""

from collections.abc import Collection, Sequence
from numbers import Integral
from os import PathLike
from pathlib import Path
from typing import overload

from .board import MAX_PLAYERS
from .errors import BoardError, require, require_within
from .files.boardfile import AnyBoard
from .files.examples import example, example_names
from .files.imports import GUESSED, Draft, File, Imported
from .files.imports.reading import Choices
from .monopoly.analysis import MonopolyAnalysis
from .monopoly.board import MonopolyBoard
from .race.analysis import RaceAnalysis
from .race.board import RaceBoard


def load(board: str | PathLike[str]) -> AnyBoard:
    """Read a board from a path, in any format that the window opens, or by an example's name."""
    return find([board]).board


def find(names: Sequence[str | PathLike[str]], choices: Choices = GUESSED) -> Imported:
    """An example, a file, or several files that make one board."""
    if len(names) == 1 and is_example(names[0]):
        found = Imported(example(str(names[0])), native=True)
    else:
        found = Draft([file_named(name) for name in names], choices).finished()
    is_plain = choices._replace(encoding=None) == GUESSED
    flags = "--columns, --sheet, --squares and --transpose"
    require(is_plain or not found.native, f"{flags} are for tables")
    return found


def file_named(name: str | PathLike[str]) -> File:
    path = Path(name)
    if not path.suffix and len(path.parts) == 1 and not path.exists():
        require(not is_example(name), f"The example {str(name)!r} is a whole board by itself")
        raise BoardError(
            f"There is no file or example named {str(name)!r}; "
            f"the examples are {', '.join(example_names())}"
        )
    return File.at(path)


def is_example(board: str | PathLike[str]) -> bool:
    return board in example_names() and not Path(board).is_file()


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
