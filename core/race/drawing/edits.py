"""Changes to how a race board looks."""

from collections.abc import Collection, Sequence

import numpy as np
from msgspec.structs import replace

from ...errors import require
from ..board import RaceBoard, Shape
from .forks import along_line, forks_of
from .layout import Box, Points, lengths_along, spread_along
from .shapes import aspect_of, columns_for, layout_of

Path = tuple[tuple[float, float], ...]


def with_shape(board: RaceBoard, shape: Shape) -> RaceBoard:
    """A free path begins with the squares where they are."""
    if shape == board.shape:
        return board
    if shape == "path":
        return with_centres(board, layout_of(board).centres[1:], board)
    columns = columns_for(board.squares) if shape == "winding" else None
    return replace(board, shape=shape, columns=columns, path=(), aspect=None)


def along_stroke(board: RaceBoard, stroke: Sequence[complex]) -> RaceBoard:
    """Spread the squares along a line that was drawn on the board, in cells."""
    line = np.array(stroke)
    require(lengths_along(line)[-1] > 2, "Draw a longer line: the squares will spread along it")
    require(not board.ring, "The squares of a ring keep their places")
    if board.next:
        centres = along_line(smoothed(line), board.squares, forks_of(board))[1:]
    else:
        centres = spread_along(smoothed(line), board.squares)
    return with_centres(board, centres, board)


def smoothed(line: Points) -> Points:
    """A hand shakes, so round the line off a little, leaving its ends where they are."""
    line = spread_along(line, int(lengths_along(line)[-1] * 8) + 3)
    padded = np.pad(line, 2, "reflect", reflect_type="odd")
    return np.asarray(np.convolve(padded, np.ones(5) / 5, "valid"), complex)


def with_centres(board: RaceBoard, centres: Points, drawn_on: RaceBoard) -> RaceBoard:
    """A free path through points, in the cells of another board. Without a photo it may grow."""
    layout = layout_of(drawn_on)
    frame = layout.frame if drawn_on.picture or drawn_on.shape == "path" else layout.bounds
    if not drawn_on.picture and frame.margins(centres).min() < 0:
        around = Box.round(centres, 0.8)
        frame = Box.round(np.array([frame.low, frame.high, around.low, around.high]))
    aspect = round(min(max(frame.size.real / frame.size.imag, 0.1), 10), 3)
    return replace(board, shape="path", path=as_path(frame.shares(centres)), aspect=aspect)


def with_square_at(board: RaceBoard, square: int, point: complex) -> RaceBoard:
    """Move one square of a path to a point, in cells."""
    place = as_path(layout_of(board).frame.shares(np.array([point])))
    return replace(board, path=board.path[: square - 1] + place + board.path[square:])


def path_for(board: RaceBoard, squares: int) -> Path:
    """The same road, for another number of squares. Only the part after any branches changes."""
    if not board.path or squares == board.squares:
        return board.path
    aspect, kept = aspect_of(board), max(map(max, board.next.values()), default=1) - 1
    road = np.array(board.path[kept:]) @ np.array([aspect, 1j])
    if len(road) == 1:  # a branch joins on the finish
        road = np.append(road, complex(aspect, 1) / 2)
    spread = spread_along(road, max(squares - kept, 0))
    return board.path[:kept] + as_path(spread.real / aspect + 1j * spread.imag)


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
    join = max(map(max, board.next.values()), default=0)
    require(join <= squares, f"A branch joins on square {join}. Remove it first")
    return replace(
        board,
        squares=squares,
        columns=columns,
        jumps=tuple(jump for jump in board.jumps if jump.source < squares >= jump.to),
        specials=tuple(special for special in board.specials if special.square < squares),
        labels={square: text for square, text in board.labels.items() if square <= squares},
        icons={square: name for square, name in board.icons.items() if square <= squares},
        safe=tuple(square for square in board.safe if square < squares),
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
