"""Where the squares of a ring lie. Go is at the bottom right, and play goes clockwise."""

from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF

from core.monopoly.board import MonopolyBoard
from core.monopoly.board.parts import Jail, Square, Street
from gui.board.scene import CELL

DEPTH = 152.0
BAND = 28.0
EMBLEM = 45.0
_NARROWEST = 56.0


@dataclass(frozen=True)
class Place:
    box: QRectF
    side: int  # 0 is the bottom, and the others follow clockwise
    corner: bool = False

    @property
    def in_row(self) -> bool:
        """Whether it is along the top or the bottom."""
        return self.side % 2 == 0

    @property
    def inward(self) -> QPointF:
        return QPointF(*((0, -1), (1, 0), (0, 1), (-1, 0))[self.side])

    def strip(self, start: float, end: float = DEPTH) -> QRectF:
        """Part of the box, measured from its inner edge. Below 0 is the middle of the board."""
        near, far = (start, end) if self.side in (0, 3) else (DEPTH - end, DEPTH - start)
        if self.in_row:
            return QRectF(self.box.left(), self.box.top() + near, self.box.width(), far - near)
        return QRectF(self.box.left() + near, self.box.top(), far - near, self.box.height())

    def face(self, square: Square) -> QRectF:
        """What a street's band, or another square's emblem, leaves for words and pawns."""
        whole = self.corner or isinstance(square, Jail)
        taken = BAND if isinstance(square, Street) else 0 if whole else EMBLEM
        return self.strip(taken).adjusted(4, 3, -4, -3)


@dataclass(frozen=True)
class Ring:
    side: float
    places: tuple[Place, ...]

    @property
    def middle(self) -> QRectF:
        return QRectF(DEPTH, DEPTH, self.side - 2 * DEPTH, self.side - 2 * DEPTH)


def ring_for(board: MonopolyBoard) -> Ring:
    """Jail, Free Parking and Go To Jail keep the corners, unless the sides would be too uneven."""
    size, kinds = len(board.squares), [square.kind for square in board.squares]
    if "go_to_jail" in kinds:
        last = kinds.index("go_to_jail")
        rests = [index for index in range(board.jail, last) if kinds[index] == "parking"]
        rest = min(rests, key=lambda index: abs(2 * index - board.jail - last), default=0)
        counts = tuple(end - start for start, end in pairwise((0, board.jail, rest, last, size)))
        if min(counts) > 0.6 * max(counts):
            return _ring(counts)
    return _ring(tuple((size + 3 - side) // 4 for side in range(4)))


@cache
def _ring(counts: tuple[int, ...]) -> Ring:
    """A long side narrows its squares before it grows, which keeps their names legible."""
    most = max(counts) - 1
    inner = max(min(max(most, 5), 9) * CELL, most * _NARROWEST)
    far, places = DEPTH + inner, []
    for side, count in enumerate(counts):
        if count:
            x, y = ((far, far), (0, far), (0, 0), (far, 0))[side]
            places.append(Place(QRectF(x, y, DEPTH, DEPTH), side, corner=True))
        for index in range(count - 1):
            width = inner / (count - 1)
            along = far - (index + 1) * width if side < 2 else DEPTH + index * width
            across = far if side in (0, 3) else 0
            box = (
                QRectF(along, across, width, DEPTH)
                if side % 2 == 0
                else QRectF(across, along, DEPTH, width)
            )
            places.append(Place(box, side))
    return Ring(far + DEPTH, tuple(places))
