"""Ladders, slides, snakes and arrows, each painted along a curve in board units."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from core.arrays import Floats
from core.race.drawing.layout import Points, directions, lengths_along, points_along, spread_along
from gui.board.pieces import paint_arrow_head
from gui.kit.paint import mixed, pen, saved, shape
from gui.race.art.points import lines, point, polygon

_WHITE, _BLACK = QColor("white"), QColor("#1c1420")
_SHADOW, _DROP = QColor(30, 20, 30, 56), 3 + 6j
_HALF_TURN = np.exp(1j * np.linspace(0, np.pi, 11)[1:-1])


@dataclass(frozen=True)
class Paints:
    edge: QColor
    body: QColor
    light: QColor
    trim: QColor
    shadow: QColor | None


@cache
def paints_of(colour: str) -> Paints:
    body = QColor(colour)
    return Paints(mixed(body, _BLACK, 0.42), body, mixed(body, _WHITE, 0.68), _WHITE, _SHADOW)


INK = Paints(QColor("#333333"), _WHITE, _WHITE, QColor("#333333"), None)


JumpPainter = Callable[[QPainter, Points, Paints], None]


def paint_stick(painter: QPainter, start: QPointF, end: QPointF, paints: Paints) -> None:
    """Any jump, from afar. Qt paints a hairline many times faster than a wider one."""
    hairline = painter.transform().m11() < 0.1
    painter.setPen(QPen(paints.body, 0) if hairline else _flat(paints.body, 22))
    painter.drawLine(start, end)
    shape(painter, paints.edge)
    paint_arrow_head(painter, end, start, 60)


def ladder(painter: QPainter, curve: Points, paints: Paints) -> None:
    length = lengths_along(curve)[-1]
    straight = length < abs(curve[-1] - curve[0]) + 0.5
    spine = curve[[0, -1]] if straight else curve
    sides = 1j * 14 * _headings(spine)
    count = int(min(max(length / 27, 3), 80))
    places = (np.arange(count) + 0.5) / count * length
    middles = points_along(curve, places)
    across = 14j * directions(points_along(curve, places + 1) - middles)
    rungs = lines(middles - across, middles + across)
    rails = [polygon(spine + sides), polygon(spine - sides)]

    def paint_rails(stroke: QPen, shift: complex = 0) -> None:
        painter.setPen(stroke)
        for rail in rails:
            painter.drawPolyline(rail.translated(point(shift)))

    if paints.shadow:
        paint_rails(pen(paints.shadow, 9), _DROP * 0.7)
    for colour, width in ((paints.edge, 8), (paints.light, 4.6)):
        painter.setPen(_flat(colour, width))
        painter.drawLines(rungs)
    paint_rails(pen(paints.edge, 9.5))
    paint_rails(pen(paints.body, 6))


def slide(painter: QPainter, curve: Points, paints: Paints) -> None:
    """A flat bed between two raised rails, from a little tower down to a flared, open end."""
    gone = lengths_along(curve)
    left, ahead = gone[-1] - gone, _headings(curve)
    half = 13 + 4 * gone / max(gone[-1], 1) + 8 * np.maximum(1 - left / 60, 0) ** 2
    bed = _ribbon(curve, ahead, half, lip=0.28)
    rails = bed[: len(curve)], bed[-len(curve) :]
    if paints.shadow:
        shape(painter, paints.shadow)
        painter.drawPolygon(polygon(_ribbon(curve, ahead, half + 4, lip=0.3) + 1.6 * _DROP))
    shape(painter, paints.light, pen(paints.edge, 2))
    painter.drawPolygon(polygon(bed))
    places = np.arange(gone[-1] - 10, 30, -44)[:24]
    spots, ways = np.interp(places, gone, curve), directions(np.interp(places, gone, ahead))
    shape(painter, None, pen(paints.body if paints.shadow else paints.edge, 3))
    for chevron in spots[:, None] + ways[:, None] * np.array([-4 + 6j, 2, -4 - 6j]):
        painter.drawPolyline(polygon(chevron))
    # Seen from the front, each rail shows its side below its top.
    for rail in map(polygon, rails):
        for colour, width, lift in ((paints.edge, 8.5, 0), (paints.body, 5.5, -1.6)):
            painter.setPen(pen(colour, width))
            painter.drawPolyline(rail.translated(0, lift if paints.shadow else 0))
    _tower(painter, curve[0], paints)


def _tower(painter: QPainter, at: complex, paints: Paints) -> None:
    """An open deck under a striped roof."""
    with saved(painter):
        painter.translate(point(at))
        shape(painter, paints.light, pen(paints.edge, 2))
        painter.drawRoundedRect(QRectF(-19, -9, 38, 22), 4, 4)
        painter.setBrush(paints.body)
        for x in (-21, 15):
            painter.drawRoundedRect(QRectF(x, -10, 6, 26), 2, 2)
        roof = np.array([-26 - 8j, -30j, 26 - 8j])
        painter.drawPolygon(polygon(roof))
        painter.setBrush(_WHITE)
        painter.drawPolygon(polygon(roof.real / 3 + 1j * roof.imag))


def snake(painter: QPainter, curve: Points, paints: Paints) -> None:
    length = lengths_along(curve)[-1]
    shares = np.linspace(0, 1, len(curve))
    half = 1.2 + 13 * np.minimum(0.7 + 2 * shares, 1) * np.minimum((1 - shares) * 2.6, 1) ** 0.7
    body = _ribbon(curve, _headings(curve), half)
    if paints.shadow:
        shape(painter, paints.shadow)
        painter.drawPolygon(polygon(body + _DROP))
    shape(painter, paints.body, pen(paints.edge, 2.5))
    painter.drawPolygon(polygon(body))
    places = np.arange(36, length - 24, 25)[:60]
    spots, sizes = points_along(curve, places), np.interp(places, lengths_along(curve), half)
    aheads = directions(points_along(curve, places + 2) - spots)
    shape(painter, mixed(paints.light, QColor("#ffe95c"), 0.7) if paints.shadow else paints.trim)
    for spot, size in zip(spots, sizes * aheads, strict=True):
        painter.drawPolygon(polygon(spot + size * np.array([0.72, 0.6j, -0.72, -0.6j])))
    with saved(painter):
        painter.translate(point(curve[0]))
        painter.rotate(float(np.angle(curve[0] - curve[2], deg=True)))
        shape(painter, None, pen(QColor("#d8304a") if paints.shadow else paints.edge, 2.6))
        painter.drawLines([QLineF(16, 0, 27, 0), QLineF(27, 0, 32, -4), QLineF(27, 0, 32, 4)])
        shape(painter, paints.body, pen(paints.edge, 2.5))
        painter.drawEllipse(QRectF(-23, -18, 43, 36))
        for side in (-9, 9):
            shape(painter, _WHITE, pen(paints.edge, 1.5))
            painter.drawEllipse(QPointF(-1, side), 7.5, 7.5)
            shape(painter, _BLACK)
            painter.drawEllipse(QPointF(1, side * 0.9), 3.6, 3.6)
            painter.drawEllipse(QPointF(14, side * 0.4), 1.2, 1.2)


def arrow(painter: QPainter, curve: Points, paints: Paints) -> None:
    """A dotted footpath with a pointer, for games that have no ladders of their own."""
    length = lengths_along(curve)[-1]
    neck = points_along(curve, np.array([length - 24]))[0]
    line = polygon(points_along(curve, np.linspace(0, length - 24, len(curve))))
    head = polygon(neck + (curve[-1] - neck) * np.array([1.2, -0.1 + 0.7j, -0.1 - 0.7j]))
    rim = paints.trim
    for colour, more in ((rim, 5), (paints.body, 0)):
        shape(painter, None, pen(colour, 11 + more))
        painter.drawPolyline(line)
        shape(painter, colour, pen(colour, 1 + more))
        painter.drawPolygon(head)
        painter.drawEllipse(point(curve[0]), 11, 11)
    shape(painter, rim)
    for spot in spread_along(curve, int(min(length / 20, 80)) + 2)[:-2]:
        painter.drawEllipse(point(spot), 2.4, 2.4)


def _headings(curve: Points) -> Points:
    padded = np.concatenate([curve[:1], curve, curve[-1:]])
    return directions(padded[2:] - padded[:-2])


def _ribbon(curve: Points, ahead: Points, half: Floats, lip: float = 1.0) -> Points:
    """The outline of a band along a curve, rounded off at its far end."""
    side = 1j * ahead * half
    end = curve[-1] + side[-1] * (_HALF_TURN.real - 1j * lip * _HALF_TURN.imag)
    return np.concatenate([curve + side, end, (curve - side)[::-1]])


def _flat(colour: QColor, width: float) -> QPen:
    return QPen(colour, width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.FlatCap)
