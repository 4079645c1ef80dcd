"""Things to cut out, at their real size: a grid of cards, and pawns."""

import math
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter

from gui.export.paper import INK, MARK, MM, MUTED, Flow, Setup
from gui.kit.icons import paint_icon
from gui.kit.paint import Paint, pen, saved, shape
from gui.kit.theme import SEATS

_PAWN = QSizeF(48, 108)  # as it is drawn, before it is scaled to its squares
_ANIMALS = ("owl", "cat", "tortoise", "rabbit", "goose", "dolphin", "butterfly", "elephant")
_TICK = MARK - 0.5  # with its round end


def inset(box: QRectF, by: float) -> QRectF:
    return box.adjusted(by, by, -by, -by)


def add_cutouts(
    flow: Flow, cards: Sequence[Paint], size: QSizeF, centred: bool = False, in_a_row: int = 0
) -> None:
    """Each paints from (0, 0) to `size`. They touch, so that one cut serves two."""
    while cards:
        flow.need(size.height())
        across, down = room_for(size, flow.room)
        across = min(across, in_a_row or across)
        block, cards = cards[: across * down], cards[across * down :]
        area = flow.take(math.ceil(len(block) / across) * size.height(), gap=3 * MARK)
        left = area.center().x() - across * size.width() / 2 if centred else area.left()
        area = QRectF(left, area.top(), min(across, len(block)) * size.width(), area.height())
        flow.add(partial(paint_block, block, size, area))


def room_for(size: QSizeF, room: QRectF) -> tuple[int, int]:
    """How many fit across and down."""
    return int(room.width() / size.width() + 1e-3), int(room.height() / size.height() + 1e-3)


def paint_block(
    cards: Sequence[Paint],
    size: QSizeF,
    area: QRectF,
    painter: QPainter,
    fold: Qt.Edge | None = None,
) -> None:
    """Paint cards with marks to cut by. No mark lies along an edge that is a `fold`, or beyond."""
    across, down = room_for(size, area)
    for index, card in enumerate(cards):
        row, column = divmod(index, across)
        corner = area.topLeft() + QPointF(column * size.width(), row * size.height())
        with saved(painter):
            painter.translate(corner)
            card(painter)
        shape(painter, None, pen(QColor("#c4c8d0"), 0.3))
        painter.drawRect(QRectF(corner, size))
    painter.setPen(pen(INK, 0.5))
    for column in range(across + (fold != Qt.Edge.RightEdge)):
        x = area.left() + column * size.width()
        painter.drawLine(QLineF(x, area.top() - _TICK, x, area.top() - 2))
        if fold != Qt.Edge.BottomEdge:
            painter.drawLine(QLineF(x, area.bottom() + 2, x, area.bottom() + _TICK))
    for row in range(down + (fold != Qt.Edge.BottomEdge)):
        y = area.top() + row * size.height()
        painter.drawLine(QLineF(area.left() - _TICK, y, area.left() - 2, y))
        if fold != Qt.Edge.RightEdge:
            painter.drawLine(QLineF(area.right() + 2, y, area.right() + _TICK, y))


def add_heading(flow: Flow, heading: str, advice: str, height: float) -> None:
    """It keeps to the same page as what follows, which is `height` high."""
    flow.need(height + 46)
    flow.text(heading, 12, bold=True, gap=1)
    flow.text(advice, 9, ink=MUTED, gap=MARK + 4)


def add_pawns(
    flow: Flow, setup: Setup, square: float, seats: int = len(SEATS), each: int = 1
) -> None:
    """To stand on squares that are `square` wide, as far as fingers allow."""
    share = 0.8 if each == 1 else 0.65  # several must find room in a yard, or on one square
    scale = min(max(share * square, 11 * MM), 20 * MM) / _PAWN.width()
    advice = "Cut them out, and fold each along its dots to stand it up."
    add_heading(flow, "Pawns", advice, scale * _PAWN.height())
    pawns = [partial(_paint_pawn, seat, setup, scale) for seat in range(seats) for _ in range(each)]
    rows = math.ceil(seats / max(room_for(_PAWN * scale, flow.room)[0] // each, 1))
    add_cutouts(flow, pawns, _PAWN * scale, in_a_row=each * math.ceil(seats / rows))


def _paint_pawn(seat: int, setup: Setup, scale: float, painter: QPainter) -> None:
    colour, (width, half) = QColor(SEATS[seat]), (_PAWN.width(), _PAWN.height() / 2)
    painter.scale(scale, scale)
    painter.fillRect(QRectF(QPointF(), _PAWN), setup.fill(colour))
    ink = colour if setup.ink_saving else QColor("white")
    painter.translate(width / 2, half)
    painter.setPen(pen(ink, 0.8, Qt.PenStyle.DotLine))
    painter.drawLine(QLineF(-width / 2, 0, width / 2, 0))
    for _ in range(2):
        paint_icon(painter, _ANIMALS[seat], QRectF(-18, 9, 36, 36), ink)
        painter.rotate(180)
