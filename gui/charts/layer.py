"""How a kind of figure fills the chart: its range, its marks, and what is under the pointer."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QTransform

from gui.kit.paint import width_of
from gui.kit.theme import MARGIN, Theme, font
from gui.model.figure import NOTHING, Key, Scale, Squares, Unit

AXIS_ROOM = 70


@dataclass(frozen=True)
class Hover:
    words: str = ""
    squares: Squares = NOTHING
    guide: float | None = None


@dataclass(frozen=True)
class Canvas:
    """`to_pixels` maps data to the pixels of `area`."""

    painter: QPainter
    theme: Theme
    area: QRectF
    to_pixels: QTransform
    lit: Squares


class Layer:
    x: Unit
    y: Unit | None = None  # None where rows are named rather than measured
    keys: Sequence[Key] = ()
    scale: Scale | None = None
    downward = False
    numbered_columns = True

    def area(self, room: QRectF) -> QRectF:
        """The part of `room` that the data takes."""
        return room.adjusted(AXIS_ROOM, 0, 0, 0)

    def extent(self, area: QRectF) -> QRectF:
        raise NotImplementedError

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def hover(self, point: QPointF) -> Hover:
        raise NotImplementedError


def names_width(names: Sequence[str], size: int, room: QRectF) -> float:
    widest = max((width_of(name, font(size, True)) for name in names), default=0)
    return MARGIN + min(widest + 4, room.width() * 0.4)
