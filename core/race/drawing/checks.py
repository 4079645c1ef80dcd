"""What a board's keys for drawing must satisfy."""

from typing import TYPE_CHECKING

from ...errors import require, require_within
from ...words import count
from .picture import size_of

if TYPE_CHECKING:
    from ..board import RaceBoard


def check_drawing(board: "RaceBoard") -> None:
    for square in board.icons:
        require_within(square, 1, board.squares, "The square of an icon")
    if board.shape == "path":
        require(
            len(board.path) == board.squares,
            f"The path has {count(len(board.path), 'point')}, "
            f"but needs one for each of the {board.squares:,} squares",
        )
    for square, (x, y) in enumerate(board.path, 1):
        if not (0 <= x <= 1 and 0 <= y <= 1):
            require_within(x, 0, 1, f"The x of square {square} in the path")
            require_within(y, 0, 1, f"The y of square {square} in the path")
    if board.aspect is not None:
        require_within(board.aspect, 0.1, 10, "The width over the height (aspect)")
    require_within(board.fade, 0, 1, "The picture's fade")
    if board.picture is not None:
        size_of(board.picture)
