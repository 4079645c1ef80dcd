"""What is written over a race board without being part of it: badges, arrows, handles and locks."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from gui.board.pieces import paint_arrow_head
from gui.kit.icons import paint_icon
from gui.kit.paint import CENTRE, pen, shape, width_of, write
from gui.kit.theme import Theme, font, ink_on

_GLOW, _DARK = QColor("#ffd83d"), QColor("#2f3545")


def paint_badge(painter: QPainter, centre: QPointF, text: str, ground: QColor, size: int) -> None:
    box = QRectF(0, 0, max(width_of(text, font(size, True)) + 12, size * 1.4), size * 1.4)
    box.moveCenter(centre)
    shape(painter, ground, pen(QColor("white"), 2))
    painter.drawRoundedRect(box, size * 0.7, size * 0.7)
    write(painter, box, text, font(size, True), ink_on(ground), CENTRE)


def paint_handles(painter: QPainter, colours: Theme, ends: tuple[QPointF, QPointF]) -> None:
    pixel = 1 / painter.transform().m11()
    shape(painter, QColor("white"), pen(colours.colour("accent"), 2 * pixel))
    for end in ends:
        painter.drawEllipse(end, 5 * pixel, 5 * pixel)


def paint_bend_handle(painter: QPainter, colours: Theme, at: QPointF) -> None:
    pixel = 1 / painter.transform().m11()
    shape(painter, colours.colour("accent"), pen(QColor("white"), 2 * pixel))
    painter.drawEllipse(at, 6 * pixel, 6 * pixel)


def paint_lock(painter: QPainter, colours: Theme, at: QPointF) -> None:
    shape(painter, colours.colour("text"), pen(colours.colour("surface"), 3))
    painter.drawEllipse(at, 18, 18)
    paint_icon(painter, "hold", QRectF(at.x() - 12, at.y() - 12, 24, 24), colours.colour("surface"))


def paint_glow(painter: QPainter, outline: QPainterPath, bold: bool) -> None:
    """Lights up a square of any colour."""
    painter.strokePath(outline, pen(_DARK, 13 if bold else 9))
    shape(painter, QColor(255, 226, 90, 170 if bold else 110), pen(_GLOW, 8 if bold else 5))
    painter.drawPath(outline)


def paint_hop(painter: QPainter, start: QPointF, end: QPointF, colour: QColor, bold: bool) -> None:
    """From a pawn, which is lit from behind, in an arch to where it may go."""
    run = QLineF(start, end)
    side = run.normalVector()
    side.setLength(min(0.3 * run.length(), 70) * (1 if side.dy() <= 0 else -1))
    bend = run.center() + side.p2() - side.p1()
    curve = QPainterPath(start)
    curve.quadTo(bend, end)
    shape(painter, _GLOW, pen(_DARK, 2.5))
    painter.drawEllipse(start, 40, 40)
    neck = curve.pointAtPercent(curve.percentAtLength(max(curve.length() - 22, 0)))
    for ink, more in ((QColor("white"), 7), (colour, 0)):
        painter.strokePath(curve, pen(ink, (9 if bold else 5) + more))
        shape(painter, ink, pen(ink, (9 if bold else 5) + more))
        paint_arrow_head(painter, end, neck, 20 if bold else 16)


def paint_arrow(painter: QPainter, start: QPointF, end: QPointF, text: str, colour: QColor) -> None:
    """A roll, which has a text, arches over the squares that it passes; a jump goes straight."""
    bend = (start + end) / 2 - QPointF(0, 60 if text else 0)
    curve = QPainterPath(start)
    curve.quadTo(bend, end)
    painter.strokePath(curve, pen(QColor(255, 255, 255, 200), 12))
    shape(painter, None, pen(colour, 7, Qt.PenStyle.SolidLine if text else Qt.PenStyle.DotLine))
    painter.drawPath(curve)
    shape(painter, colour, pen(colour, 5))
    paint_arrow_head(painter, end, bend, 20)
    if text:
        paint_badge(painter, curve.pointAtPercent(0.5), text, colour, 26)
