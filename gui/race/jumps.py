"""Drawing ladders, chutes and snakes between two points."""

import math
from dataclasses import dataclass
from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPolygonF, QTransform

from gui.board.pieces import paint_arrow_head
from gui.kit.paint import pen, saved, shape

_SHADOW = QColor(30, 25, 20, 46)
_CHEVRON = (-4 + 6j, 2, -4 - 6j, -7 - 5j, -2, -7 + 5j)
_DROP = QPointF(2.5, 4)


@dataclass(frozen=True)
class Paints:
    edge: QColor
    body: QColor
    trim: QColor
    shaded: bool = True


def _paints(*names: str) -> Paints:
    return Paints(*map(QColor, names))  # type: ignore[arg-type]


WOOD = _paints("#8a5a22", "#dba45a", "#efc688")
SLIDE = _paints("#b8324f", "#f0708a", "#ffffff")
SCALES = (
    _paints("#1f6b45", "#3fae73", "#f4ec9a"),
    _paints("#5a3d9e", "#9377dd", "#ffe3a3"),
    _paints("#a83c2a", "#ec7357", "#ffe9b8"),
)
INK = Paints(QColor("#333333"), QColor("white"), QColor("#333333"), shaded=False)


def course(start: QPointF, end: QPointF, wavy: bool, share: float) -> QPointF:
    """A point on the line that a pawn follows."""
    return _point(_along(_plain(start), _plain(end), wavy, share))


def course_points(start: QPointF, end: QPointF, wavy: bool) -> list[QPointF]:
    return [_point(spot) for spot in _course(start, end, wavy)]


def paint_ladder(painter: QPainter, start: QPointF, end: QPointF, paints: Paints) -> None:
    line = QLineF(start, end)
    length = line.length()
    count = int(min(max(length / 27, 3), 80))
    # Nested fills give each piece of wood its edge, and are quicker than strokes.
    rungs = [QRectF(length * (n + 0.5) / count - 3.2, -14, 6.4, 28) for n in range(count)]
    rails = [QRectF(-10, side - 4, length + 20, 8) for side in (-14, 14)]
    with saved(painter):
        painter.translate(start)
        painter.rotate(-line.angle())
        if paints.shaded:
            shape(painter, _SHADOW)
            drop = QTransform().rotate(line.angle()).map(_DROP)
            for rail in rails:
                painter.drawRoundedRect(rail.translated(drop), 4, 4)
        for colour, inset in (
            (paints.edge, 0),
            (paints.trim if paints.shaded else paints.body, 1.5),
        ):
            shape(painter, colour)
            painter.drawRects([rung.adjusted(inset, 0, -inset, 0) for rung in rungs])
        for colour, inset in ((paints.edge, 0), (paints.body, 1.7)):
            shape(painter, colour)
            for rail in rails:
                painter.drawRoundedRect(
                    rail.adjusted(inset, inset, -inset, -inset), 4 - inset, 4 - inset
                )


def paint_chute(painter: QPainter, start: QPointF, end: QPointF, paints: Paints) -> None:
    spots = _course(start, end, wavy=True)
    body = _ribbon(spots[:-1], [11.5] * (len(spots) - 1))
    _shadow(painter, body, paints)
    shape(painter, paints.body, pen(paints.edge, 3))
    painter.drawPolygon(body)
    tip = spots[-1] + _heading(spots[-3], spots[-1]) * 12
    paint_arrow_head(painter, _point(tip), _point(spots[-3]), 32)
    painter.drawEllipse(start, 19, 19)
    shape(painter, paints.edge)
    painter.drawEllipse(start, 11, 11)
    shape(painter, paints.trim)
    for before, here in list(pairwise(spots))[3:-3:3]:
        ahead = _heading(before, here)
        painter.drawPolygon([_point(here + ahead * corner) for corner in _CHEVRON])


def paint_snake(painter: QPainter, start: QPointF, end: QPointF, paints: Paints) -> None:
    spots = _course(start, end, wavy=True)
    shares = [index / (len(spots) - 1) for index in range(len(spots))]
    widths = [
        1 + 12 * min(0.7 + 2 * share, 1) * min((1 - share) * 2.4, 1) ** 0.8 for share in shares
    ]
    body = _ribbon(spots, widths)
    _shadow(painter, body, paints)
    shape(painter, paints.body, pen(paints.edge, 2.5))
    painter.drawPolygon(body)
    shape(painter, paints.trim)
    for spot, width in list(zip(spots, widths, strict=True))[3:-2:2]:
        painter.drawEllipse(_point(spot), width * 0.38, width * 0.38)
    with saved(painter):
        painter.translate(start)
        painter.rotate(-QLineF(_point(spots[2]), start).angle())
        shape(painter, None, pen(QColor("#d8304a") if paints.shaded else paints.edge, 2.4))
        painter.drawLines([QLineF(18, 0, 29, 0), QLineF(29, 0, 34, -4), QLineF(29, 0, 34, 4)])
        shape(painter, paints.body, pen(paints.edge, 2.5))
        painter.drawEllipse(QRectF(-18, -16, 40, 32))
        for side in (-7.5, 7.5):
            shape(painter, QColor("white"))
            painter.drawEllipse(QPointF(6, side), 5.5, 5.5)
            shape(painter, QColor("#1c2230"))
            painter.drawEllipse(QPointF(7.5, side), 2.8, 2.8)


# Curves are worked out in complex numbers, since arithmetic on QPointF is slow enough to show.
def _plain(point: QPointF) -> complex:
    return complex(point.x(), point.y())


def _point(spot: complex) -> QPointF:
    return QPointF(spot.real, spot.imag)


def _along(start: complex, end: complex, wavy: bool, share: float) -> complex:
    run = end - start
    length = abs(run)
    bends = 2 if length < 480 else 3 if length < 750 else 4
    sway = min(0.075 * length + 3, 34) * math.sin(bends * math.pi * share) if wavy else 0
    return start + run * share + _heading(start, end) * 1j * (sway if run.real >= 0 else -sway)


def _course(start: QPointF, end: QPointF, wavy: bool) -> list[complex]:
    first, last = _plain(start), _plain(end)
    count = int(min(abs(last - first) / 14 + 10, 60)) if wavy else 1
    return [_along(first, last, wavy, index / count) for index in range(count + 1)]


def _heading(start: complex, end: complex) -> complex:
    return (end - start) / (abs(end - start) or 1)


def _ribbon(spots: list[complex], widths: list[float]) -> QPolygonF:
    left, right = [], []
    for index, (spot, width) in enumerate(zip(spots, widths, strict=True)):
        ahead = _heading(spots[max(index - 1, 0)], spots[min(index + 1, len(spots) - 1)])
        left.append(spot + ahead * 1j * width)
        right.append(spot - ahead * 1j * width)
    return QPolygonF([_point(spot) for spot in left + right[::-1]])


def _shadow(painter: QPainter, body: QPolygonF, paints: Paints) -> None:
    if paints.shaded:
        shape(painter, _SHADOW)
        painter.drawPolygon(body.translated(_DROP))
