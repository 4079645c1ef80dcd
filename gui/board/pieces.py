"""Pawns, dice, cards and arrows."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPolygonF

from core.story import ShownCard
from gui.kit.colours import colour_of
from gui.kit.paint import CENTRE, pen, saved, shape, write, write_to_fit
from gui.kit.theme import LIGHT, SEATS, font, ink_on

PAWN_WIDTH = 0.72  # of its height

_SMALL_CARD = 50
_MOST_MARKS = 6
_PIPS = {
    1: [(0, 0)],
    2: [(-1, 1), (1, -1)],
    3: [(-1, 1), (0, 0), (1, -1)],
    4: [(-1, -1), (-1, 1), (1, -1), (1, 1)],
    5: [(-1, -1), (-1, 1), (0, 0), (1, -1), (1, 1)],
    6: [(-1, -1), (-1, 0), (-1, 1), (1, -1), (1, 0), (1, 1)],
}


@dataclass(frozen=True)
class Pawn:
    seat: int
    centre: QPointF
    height: float
    square: int = 0

    def covers(self, point: QPointF) -> bool:
        offset = point - self.centre
        return max(abs(offset.x()) / PAWN_WIDTH, abs(offset.y())) <= self.height / 2


def _pawn_outline() -> QPainterPath:
    """Made afresh, since painting a path writes to it and any thread may paint."""
    body = QPainterPath(QPointF(-33, 42))
    body.cubicTo(-33, 14, -14, 8, -12, -14)
    body.arcTo(QRectF(-20, -50, 40, 40), 233, -286)
    body.cubicTo(14, 8, 33, 14, 33, 42)
    body.quadTo(0, 54, -33, 42)
    return body


def paint_pawn(painter: QPainter, pawn: Pawn) -> None:
    colour = QColor(SEATS[pawn.seat])
    with saved(painter):
        painter.translate(pawn.centre)
        painter.scale(pawn.height / 100, pawn.height / 100)
        shape(painter, QColor(0, 0, 0, 50))
        painter.drawEllipse(QPointF(3, 45), 38, 10)
        shape(painter, colour, pen(QColor("white"), 5))
        painter.drawPath(_pawn_outline())
        shape(painter, QColor(255, 255, 255, 90))
        painter.drawEllipse(QPointF(-6, -33), 6, 6)
        number, chest = str(pawn.seat + 1), QRectF(-30, 4, 60, 40)
        write(painter, chest, number, font(36, True), ink_on(colour), CENTRE)


def paint_dice(painter: QPainter, area: QRectF, faces: Sequence[int], edge: QColor) -> None:
    """Pips from 1 to 6, and any other face as a number."""
    rows = 1 if len(faces) <= 3 else 2
    columns = math.ceil(len(faces) / rows)
    pitch = min(area.height() / rows, area.width() / max(columns, 1))
    corner = area.center() - QPointF(columns * pitch, rows * pitch) / 2
    for index, face in enumerate(faces):
        with saved(painter):
            painter.translate(
                corner + QPointF(index % columns + 0.5, index // columns + 0.5) * pitch
            )
            painter.scale(pitch / 100, pitch / 100)
            shape(painter, QColor("white"), pen(edge, 6))
            painter.drawRoundedRect(QRectF(-43, -43, 86, 86), 20, 20)
            shape(painter, LIGHT.colour("text"))
            for x, y in _PIPS.get(face, ()):
                painter.drawEllipse(QPointF(21 * x, 22 * y), 8.5, 8.5)
            if face not in _PIPS:
                write_to_fit(
                    painter, QRectF(-38, -38, 76, 76), str(face), 54, LIGHT.colour("text"), True
                )


def paint_card(painter: QPainter, area: QRectF, card: ShownCard, edge: QColor) -> None:
    """Its marks of colour, with its words if there is room for both."""
    ink, margin = LIGHT.colour("text"), area.height() / 8
    room = area.adjusted(margin, margin, -margin, -margin)
    with saved(painter):
        shape(painter, QColor("white"), pen(edge, max(area.height() / 30, 1.6)))
        painter.drawRoundedRect(area, margin, margin)
        if card.colour:
            band = QRectF(room)
            band.setHeight(room.height() * (0.62 if area.height() > _SMALL_CARD else 1))
            room.setTop(band.bottom())
            marks = min(card.marks, _MOST_MARKS)
            pitch = min(band.height(), band.width() / marks)
            shape(painter, colour_of(card.colour), pen(QColor(0, 0, 0, 70)))
            for mark in range(marks):
                blot = QRectF(0, 0, 0.86 * pitch, 0.86 * pitch)
                blot.moveCenter(band.center() + QPointF((mark - (marks - 1) / 2) * pitch, 0))
                painter.drawRoundedRect(blot, pitch / 6, pitch / 6)
        if room.height() > 1:
            write_to_fit(painter, room, card.text, 13 if card.colour else 15, ink, True)


def paint_arrow_head(painter: QPainter, tip: QPointF, origin: QPointF, size: float) -> None:
    """With the painter's own pen and brush, pointing away from `origin`."""
    with saved(painter):
        painter.translate(tip)
        painter.rotate(-QLineF(origin, tip).angle())
        corners = [QPointF(0, 0), QPointF(-size, -0.62 * size), QPointF(-size, 0.62 * size)]
        painter.drawPolygon(QPolygonF(corners))
