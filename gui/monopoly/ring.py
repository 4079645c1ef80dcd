"""Where the squares of a ring lie. Go is at the bottom right, and play goes clockwise."""

from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from PySide6.QtCore import QRectF
from PySide6.QtGui import QTransform

from core.monopoly.board import MonopolyBoard
from gui.board.scene import CELL

DEPTH = 236.0
_NARROWEST = 56.0


@dataclass(frozen=True)
class Place:
    """Names run the long way of a square, so that they can be read at any window size.

    `frame` maps `face`, in which text is upright, on to `box`.
    """

    box: QRectF
    corner: bool
    turned: bool = False
    inner_is_right: bool = False

    @property
    def face(self) -> QRectF:
        size = self.box.size().transposed() if self.turned else self.box.size()
        return QRectF(0, 0, size.width(), size.height())

    @property
    def frame(self) -> QTransform:
        if self.turned:
            return QTransform().translate(self.box.left(), self.box.bottom()).rotate(-90)
        return QTransform.fromTranslate(self.box.left(), self.box.top())

    def strip(self, start: float, end: float) -> QRectF:
        """Part of the face, measured from the inner edge."""
        face = self.face
        return QRectF(
            face.width() - end if self.inner_is_right else start, 0, end - start, face.height()
        )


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
            places.append(Place(QRectF(x, y, DEPTH, DEPTH), corner=True))
        for index in range(count - 1):
            width = inner / (count - 1)
            along = far - (index + 1) * width if side < 2 else DEPTH + index * width
            across = far if side in (0, 3) else 0
            turned = side % 2 == 0
            box = (
                QRectF(along, across, width, DEPTH)
                if turned
                else QRectF(across, along, DEPTH, width)
            )
            places.append(Place(box, False, turned, inner_is_right=side < 2))
    return Ring(far + DEPTH, tuple(places))
