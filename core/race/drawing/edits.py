"""Changes to how a race board looks."""

from collections.abc import Collection, Sequence

import numpy as np
from msgspec.structs import replace

from ...errors import require
from ..board import RaceBoard, Shape
from .layout import Points, lengths_along, spread_along
from .shapes import aspect_of, columns_for, layout_of

Path = tuple[tuple[float, float], ...]


def with_shape(board: RaceBoard, shape: Shape) -> RaceBoard:
    """A free path begins with the squares where they are."""
    if shape == board.shape:
        return board
    if shape == "path":
        layout = layout_of(board)
        frame = layout.frame if board.picture else layout.bounds
        aspect = round(min(max(frame.size.real / frame.size.imag, 0.1), 10), 3)
        return replace(
            board, shape=shape, path=as_path(frame.shares(layout.centres[1:])), aspect=aspect
        )
    columns = columns_for(board.squares) if shape == "winding" else None
    return replace(board, shape=shape, columns=columns, path=(), aspect=None)


def along_stroke(board: RaceBoard, stroke: Sequence[complex]) -> RaceBoard:
    """Spread the squares along a line that was drawn on the board, in cells."""
    line = np.array(stroke)
    require(lengths_along(line)[-1] > 2, "Draw a longer line: the squares will spread along it")
    layout = layout_of(board)
    frame = layout.frame if board.picture or board.shape == "path" else layout.bounds
    # A hand shakes, so round the line off a little, leaving its ends where they are.
    line = spread_along(line, int(lengths_along(line)[-1] * 8))
    line = np.convolve(np.pad(line, 2, "reflect", reflect_type="odd"), np.ones(5) / 5, "valid")
    path = as_path(frame.shares(spread_along(line, board.squares)))
    return replace(with_shape(board, "path"), path=path)


def with_square_at(board: RaceBoard, square: int, point: complex) -> RaceBoard:
    """Move one square of a path to a point, in cells."""
    place = as_path(layout_of(board).frame.shares(np.array([point])))
    return replace(board, path=board.path[: square - 1] + place + board.path[square:])


def path_for(board: RaceBoard, squares: int) -> Path:
    """The same road, for another number of squares."""
    if not board.path or squares == board.squares:
        return board.path
    aspect = aspect_of(board)
    spread = spread_along(np.array(board.path) @ np.array([aspect, 1j]), squares)
    return as_path(spread.real / aspect + 1j * spread.imag)


def as_path(shares: Points) -> Path:
    pairs = np.column_stack([shares.real, shares.imag]).clip(0, 1).round(4)
    return tuple((x, y) for x, y in pairs.tolist())


def with_colour(board: RaceBoard, squares: Collection[int], colour: str | None) -> RaceBoard:
    colours = [
        colour if square in squares else board.colour_of(square)
        for square in range(1, board.squares + 1)
    ]
    return replace(board, colours=tuple(colours) if any(colours) else ())


def with_icon(board: RaceBoard, squares: Collection[int], icon: str | None) -> RaceBoard:
    icons = board.icons | dict.fromkeys(squares, icon or "")
    return replace(board, icons={square: name for square, name in sorted(icons.items()) if name})


def without_picture(board: RaceBoard) -> RaceBoard:
    """A path keeps the proportions that the picture gave it."""
    aspect = round(aspect_of(board), 3) if board.shape == "path" else None
    return replace(board, picture=None, aspect=aspect)


def resized(board: RaceBoard, squares: int, columns: int | None) -> RaceBoard:
    return replace(
        board,
        squares=squares,
        columns=columns,
        jumps=tuple(jump for jump in board.jumps if jump.source < squares >= jump.to),
        specials=tuple(special for special in board.specials if special.square < squares),
        labels={square: text for square, text in board.labels.items() if square <= squares},
        icons={square: name for square, name in board.icons.items() if square <= squares},
        path=path_for(board, squares),
    )


def losses(before: RaceBoard, after: RaceBoard) -> list[str]:
    """What a resize takes away, in words."""
    kept = set(after.jumps)
    return [
        *(f"the {jump}" for jump in before.jumps if jump not in kept),
        *(f"the special square {s.square}" for s in before.specials if s not in after.specials),
        *(f"the text on {square}" for square in before.labels if square not in after.labels),
        *(f"the icon on {square}" for square in before.icons if square not in after.icons),
    ]
