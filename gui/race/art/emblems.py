"""The small figures on the squares of Ludo and Ur, in board units."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from gui.kit.paint import mixed, pen, saved, shape
from gui.race.art.points import point, polygon

_STAR = -1j * np.exp(0.2j * np.pi * np.arange(10)) * np.tile([1, 0.45], 5)
_POINTER = np.array([24, 2 + 19j, 2 + 7j, -22 + 7j, -22 - 7j, 2 - 7j, 2 - 19j])
_PETALS = QColor("#c8452d"), QColor("#27478f")
_GOLD, _WHITE = QColor("#e9b23c"), QColor("white")


def paint_star(
    painter: QPainter, at: QPointF, radius: float, colour: QColor, rim: QColor | None = None
) -> None:
    shape(painter, colour, pen(rim or colour, 2))
    painter.drawPolygon(polygon(_STAR * radius + 0.08j * radius).translated(at))


def paint_pointer(painter: QPainter, at: complex, ahead: complex, colour: QColor) -> None:
    shape(painter, colour, pen(colour, 3))
    painter.drawPolygon(polygon(at + ahead * _POINTER))


def paint_gate(painter: QPainter, at: complex, ahead: complex) -> None:
    shape(painter, _GOLD, pen(_PETALS[1], 1.5))
    painter.drawPolygon(polygon(at + ahead * np.array([8, -5 + 8j, -5 - 8j])))


def paint_rosette(painter: QPainter, at: QPointF, radius: float, in_outline: bool) -> None:
    with saved(painter):
        painter.translate(at)
        painter.scale(radius / 42, radius / 42)
        for petal in range(8):
            colour = _PETALS[petal % 2]
            shape(painter, None if in_outline else colour, pen(colour, 2 if in_outline else 0.5))
            painter.drawEllipse(QRectF(9, -8, 28, 16))
            painter.rotate(45)
        shape(painter, _WHITE if in_outline else _GOLD, pen(_PETALS[1], 2))
        painter.drawEllipse(QPointF(), 9, 9)


def paint_studs(painter: QPainter, at: QPointF, colour: QColor, ground: QColor) -> None:
    """Five ringed dots, pale enough for a pawn to stand out on them."""
    ink = mixed(ground, colour, 0.6)
    for offset in (0, 17 + 17j, 17 - 17j, -17 + 17j, -17 - 17j):
        shape(painter, None, pen(ink, 2))
        painter.drawEllipse(at + point(offset), 7.5, 7.5)
        shape(painter, ink)
        painter.drawEllipse(at + point(offset), 3.5, 3.5)
