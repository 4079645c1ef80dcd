"""How a kind of figure fills the chart: its range, its marks, and what is under the pointer."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QTransform

from gui.charts.ticks import Ticks
from gui.kit.paint import width_of
from gui.kit.theme import MARGIN, Theme, font
from gui.model.figure import NOTHING, Key, Scale, Squares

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
    """`zoom_key` is None if it cannot be zoomed. A zoom lasts for as long as that stays equal."""

    x_name = y_name = ""
    keys: Sequence[Key] = ()
    scale: Scale | None = None
    downward = False
    grid_lines: Qt.Orientation | None = None
    zoom_key: object = None
    below = 46  # pixels, for an axis and its name

    def area(self, room: QRectF) -> QRectF:
        """The part of `room` that the data takes."""
        raise NotImplementedError

    def extent(self, area: QRectF) -> QRectF:
        raise NotImplementedError

    def ticks(self, seen: QRectF, area: QRectF) -> tuple[Ticks, Ticks]:
        """Across and up."""
        return [], []

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def hover(self, point: QPointF) -> Hover:
        raise NotImplementedError


def names_width(names: Sequence[str], size: int, room: QRectF) -> float:
    widest = max((width_of(name, font(size, True)) for name in names), default=0)
    return MARGIN + min(widest + 4, room.width() * 0.4)
