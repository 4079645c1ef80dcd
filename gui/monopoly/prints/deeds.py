"""Title deeds: the rents on one side, and the mortgage on the other."""

import math
from dataclasses import dataclass

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QPainter

from core.monopoly.board import MonopolyBoard
from core.monopoly.board.banknotes import bank_notes
from core.monopoly.board.parts import LEVELS, Deed, Street, Utility
from core.words import money
from gui.export.cutouts import inset
from gui.export.paper import INK, MM, MUTED, Setup
from gui.kit.icons import paint_icon
from gui.kit.paint import LEFT, RIGHT, pen, shape, width_of, write
from gui.kit.small_print import SmallPrint
from gui.kit.theme import font, ink_on
from gui.monopoly.art.emblems import emblem

SIZE = QSizeF(56, 82) * MM
_RED = QColor("#a61b2b")


@dataclass(frozen=True)
class TitleDeed:
    board: MonopolyBoard
    square: int
    setup: Setup
    small: SmallPrint

    def paint_front(self, painter: QPainter) -> None:
        board, deed = self.board, self.board.deeds[self.square]
        frame, mark = inset(QRectF(QPointF(), SIZE), 3 * MM), emblem(board, self.square)
        shape(painter, None, pen(INK, 1))
        painter.drawRoundedRect(frame, 6, 6)
        inside = inset(frame, 5)
        head = QRectF(inside.topLeft(), QSizeF(inside.width(), 52))
        ground = self.setup.fill(mark.colour)
        shape(painter, ground, pen(mark.colour, 3))
        painter.drawRoundedRect(inset(head, 1.5), 2, 2)
        self.small.write(painter, head.adjusted(5, 4, -5, -37), deed.group, 8, ink_on(ground))
        self.small.write(painter, head.adjusted(5, 14, -5, -3), deed.name, 14, ink_on(ground), True)
        costs = {"Price": deed.price, "Mortgage": deed.price / 2}
        if isinstance(deed, Street):
            costs["House or hotel"] = deed.house_cost
        foot = inside.adjusted(3, inside.height() - 12 * len(costs) - 1, -3, -1)
        lines = {name: money(board.currency, amount) for name, amount in costs.items()}
        self._paint_lines(painter, foot, lines, 8, MUTED)
        painter.setPen(pen(MUTED, 0.5))
        painter.drawLine(QLineF(foot.topLeft(), foot.topRight()).translated(0, -4))
        body = QRectF(QPointF(foot.left(), head.bottom() + 6), foot.topRight() - QPointF(0, 8))
        rents = _rents(board, deed)
        if len(rents) <= 4:
            mark.paint(painter, QRectF(body.left(), body.top() + 4, body.width(), 44))
            body.adjust(0, 54, 0, 0)
        self._paint_lines(painter, body, rents, 10, INK)

    def paint_back(self, painter: QPainter) -> None:
        board, deed = self.board, self.board.deeds[self.square]
        frame = inset(QRectF(QPointF(), SIZE), 4 * MM)
        shape(painter, self.setup.fill(QColor("#fdeeee")), pen(_RED, 1.5))
        painter.drawRoundedRect(frame, 6, 6)

        def band(top: float, height: float) -> QRectF:
            return QRectF(frame.left() + 6, frame.top() + top, frame.width() - 12, height)

        self.small.write(painter, band(8, 42), deed.name, 13, INK, bold=True)
        shape(painter, emblem(board, self.square).colour)
        painter.drawRoundedRect(band(53, 5).adjusted(30, 0, -30, 0), 2.5, 2.5)
        paint_icon(painter, "bank", band(70, 36), _RED)
        self.small.write(painter, band(110, 24), "Mortgaged", 18, _RED, bold=True)
        loan = f"for {money(board.currency, deed.price / 2)}"
        self.small.write(painter, band(134, 18), loan, 12, _RED)
        terms = f"No rent is due until you repay {money(board.currency, _repayment(board, deed))}."
        self.small.write(painter, band(162, 40), terms, 9, INK)

    def _paint_lines(
        self, painter: QPainter, area: QRectF, lines: dict[str, str], largest: int, ink: QColor
    ) -> None:
        def has_room(size: int) -> bool:
            names = (width_of(name, font(size)) for name in lines)
            amounts = (width_of(amount, font(size, True)) for amount in lines.values())
            widest = max(map(sum, zip(names, amounts, strict=True)))
            return widest + 4 <= area.width() and 1.25 * size * len(lines) <= area.height()

        size = next(filter(has_room, range(largest, self.small.least - 1, -1)), 0)
        if not size:
            words = " ".join(f"{name}: {amount}." for name, amount in lines.items())
            self.small.write(painter, area, words, largest, ink)
            return
        height = min(area.height() / len(lines), 1.7 * size)
        for number, (name, amount) in enumerate(lines.items()):
            line = QRectF(area.left(), area.top() + number * height, area.width(), height)
            write(painter, line, name, font(size), ink, LEFT)
            write(painter, line, amount, font(size, True), ink, RIGHT)


def _repayment(board: MonopolyBoard, deed: Deed) -> float:
    """The loan and a tenth, rounded up to what the notes can pay."""
    smallest = min(bank_notes(board))
    return math.ceil(round((deed.mortgage + deed.interest) / smallest, 3)) * smallest


def _rents(board: MonopolyBoard, deed: Deed) -> dict[str, str]:
    rents = [money(board.currency, amount) for amount in deed.scale]
    if isinstance(deed, Street):
        built = [f"With {level}" for level in (*LEVELS[1:-1], "a hotel")]
        bare = {"Rent": rents[0], "Whole group": money(board.currency, 2 * deed.rent[0])}
        return bare | dict(zip(built, rents[1:], strict=True))
    if isinstance(deed, Utility):
        roll = "a new roll" if board.rules.utility_roll == "fresh" else "the roll"
        rents = [f"{rent} × {roll}" for rent in rents]
    owned = range(1, len(board.members[deed.group]) + 1)
    return {"Rent" if n == 1 else f"Owning {n}": rents[n - 1] for n in owned}
