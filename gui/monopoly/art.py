"""The drawing of a Monopoly board."""

from functools import partial

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPolygonF

from core.monopoly.board import MonopolyBoard
from core.monopoly.pieces import HOTEL, CardSquare, Deed, Holding, Tax
from core.monopoly.positions import players_of
from core.words import count, money
from gui.board.layers import PaintLayer
from gui.board.pieces import paint_arrow_head
from gui.board.scene import Art
from gui.charts.heat import tints
from gui.kit.paint import CENTRE, LEFT, RIGHT, pen, saved, shape, write, write_to_fit
from gui.kit.theme import SEATS, Theme, font, ink_on
from gui.model.overlay import Overlay
from gui.monopoly.ring import DEPTH, Place, ring_for

_BAND = 34
_DECK_COLOURS = ("#f2a541", "#5aa9e6", "#b48ee0", "#6fcf97")


class MonopolyArt(Art):
    """With `owners`, it also shows the position: who has each deed, and what is built on it."""

    def __init__(self, board: MonopolyBoard, owners: bool = False) -> None:
        self.board, self.ring = board, ring_for(board)
        self.title, self.squares = board.title, range(len(board.squares))
        self.bounds = QRectF(0, 0, self.ring.side, self.ring.side).adjusted(-6, -6, 6, 6)
        self._players = players_of(board) if owners else ()

    def box(self, square: int) -> QRectF:
        return self.ring.places[square].box

    def stand(self, square: int) -> QRectF:
        place = self.ring.places[square]
        if place.corner:
            return place.box.adjusted(8, 150, -8, -6)
        return place.frame.mapRect(place.strip(-30, 46).adjusted(0, 3, 0, -3))  # clear of the name

    def step(self, square: int, steps: int) -> int:
        return (square + steps) % len(self.squares)

    def square_at(self, point: QPointF) -> int | None:
        return next((square for square in self.squares if self.box(square).contains(point)), None)

    def layers(self, theme: Theme, overlay: Overlay) -> list[PaintLayer]:
        return [
            PaintLayer(
                (self.board, self._players, theme, overlay), partial(self._paint, theme, overlay)
            )
        ]

    def _paint(self, theme: Theme, overlay: Overlay, painter: QPainter, visible: QRectF) -> None:
        rim = QColor("#10131a" if theme.dark else "#33415c")
        shape(painter, rim)
        painter.drawRoundedRect(self.bounds, 14, 14)
        self._paint_middle(painter, theme)
        tinted, paper = tints(theme, overlay), QColor("#343a48" if theme.dark else "#fffdf6")
        for square, place in enumerate(self.ring.places):
            ground = tinted.get(square, paper)
            shape(painter, ground, pen(rim, 2.5))
            painter.drawRect(place.box)
            with saved(painter):
                painter.setTransform(place.frame, combine=True)
                self._paint_square(painter, square, place, ink_on(ground), overlay.words(square))
        for square in filter(self.squares.__contains__, overlay.ringed):
            shape(painter, None, pen(theme.colour("rival"), 9))
            painter.drawRoundedRect(self.box(square).adjusted(4, 4, -4, -4), 8, 8)

    def _paint_square(
        self, painter: QPainter, index: int, place: Place, ink: QColor, value: str
    ) -> None:
        square, sign = self.board.squares[index], self.board.currency
        detail = value
        if isinstance(square, Deed | Tax) and not value:
            detail = (
                money(sign, square.price)
                if isinstance(square, Deed)
                else f"Pay {money(sign, square.amount)}"
            )
        band = place.strip(1, _BAND)
        colour = self._colour(index)
        if colour:
            painter.fillRect(band.adjusted(0, 1.2, 0, -1.2), colour)
            _paint_emblem(painter, square.kind, band.center(), ink_on(colour), 0.3)
        words = place.strip(_BAND + 4 if colour else 8, DEPTH - 7).adjusted(0, 3, 0, -3)
        if place.corner and not colour:
            if not detail:
                _paint_emblem(painter, square.kind, QPointF(DEPTH / 2, 110), ink, 0.85)
            write_to_fit(painter, QRectF(14, 12, DEPTH - 28, 54), square.name, 34, ink, bold=True)
            write(painter, QRectF(0, 80, DEPTH, 50), detail, font(38, True), ink, CENTRE)
            return
        owner = next(
            (seat for seat, player in enumerate(self._players) if index in player.owns), None
        )
        if owner is not None:
            detail = self._paint_owner(painter, place, owner, self._players[owner], index) or detail
            words = place.strip(_BAND + 2, DEPTH - 44).adjusted(0, 3, 0, -3)
        spare = max(words.height() - 110, 0) / 2
        words.adjust(0, spare, 0, -spare)
        if words.height() < 70:  # room for one line only
            write_to_fit(painter, words, f"{square.name} {value}".strip(), 25, ink, bold=True)
            return
        name = words.adjusted(0, 0, 0, -28 if detail else 0)
        write_to_fit(painter, name, square.name, 25, ink, bold=True)
        faded = QColor(ink.red(), ink.green(), ink.blue(), 255 if value else 185)
        write(
            painter,
            words.adjusted(0, words.height() - 31, 0, -2),
            detail,
            font(24, bool(value)),
            faded,
            CENTRE,
        )

    def _colour(self, index: int) -> QColor | None:
        square = self.board.squares[index]
        if isinstance(square, CardSquare):
            return QColor(
                _DECK_COLOURS[list(self.board.decks).index(square.deck) % len(_DECK_COLOURS)]
            ).lighter(130)
        return QColor(self.board.groups[square.group]) if isinstance(square, Deed) else None

    def _paint_owner(
        self, painter: QPainter, place: Place, seat: int, player: Holding, index: int
    ) -> str:
        badge, colour = QRectF(0, 0, 38, 38), QColor(SEATS[seat])
        badge.moveCenter(place.strip(DEPTH - 44, DEPTH - 2).center())
        shape(painter, colour, pen(QColor("white"), 3))
        painter.drawEllipse(badge)
        write(painter, badge, str(seat + 1), font(26, True), ink_on(colour), CENTRE)
        built, middle = player.owns[index], place.strip(1, _BAND).center()
        shape(painter, QColor("#d62839" if built == HOTEL else "#148548"), pen(QColor("white"), 3))
        if built == HOTEL:
            painter.drawRoundedRect(QRectF(middle.x() - 11, middle.y() - 28, 22, 56), 3, 3)
        for house in range(built % HOTEL):
            painter.drawRoundedRect(
                QRectF(middle.x() - 10, middle.y() + 23 * (house - built / 2) + 2, 20, 19), 3, 3
            )
        if index in player.mortgaged:
            return "Mortgaged"
        if built == HOTEL:
            return "Hotel"
        return count(built, "house") if built else ""

    def _paint_middle(self, painter: QPainter, theme: Theme) -> None:
        middle = self.ring.middle
        felt = QColor("#243a38" if theme.dark else "#dcefe3")
        painter.fillRect(middle, felt)
        ink = ink_on(felt)
        with saved(painter):
            painter.translate(middle.topLeft())
            painter.scale(middle.width() / 900, middle.height() / 900)
            if self._players:
                self._paint_cash(painter, ink)
                return
            write_to_fit(painter, QRectF(70, 170, 760, 200), self.title, 72, ink, bold=True)
            decks = list(self.board.decks.items())[:3]
            for index, (name, cards) in enumerate(decks):
                card = QRectF(450 + 280 * (index - len(decks) / 2) + 15, 460, 250, 170)
                colour = QColor(_DECK_COLOURS[index]).lighter(130)
                for depth in (12, 6, 0):
                    shape(painter, colour, pen(colour.darker(150), 2.5))
                    painter.drawRoundedRect(card.translated(depth * 0.6, depth), 16, 16)
                write_to_fit(
                    painter, card.adjusted(14, 14, -14, -56), name, 34, ink_on(colour), bold=True
                )
                write(
                    painter,
                    card.adjusted(0, 112, 0, -18),
                    count(len(cards), "card"),
                    font(27),
                    ink_on(colour),
                    CENTRE,
                )

    def _paint_cash(self, painter: QPainter, ink: QColor) -> None:
        for seat, player in enumerate(self._players):
            line = QRectF(170, 450 + 84 * (seat - len(self._players) / 2), 560, 84)
            shape(painter, QColor(SEATS[seat]))
            painter.drawEllipse(QPointF(line.left(), line.center().y()), 20, 20)
            name = f"Player {seat + 1}" + (", in jail" if player.in_jail else "")
            write(painter, line.adjusted(40, 0, 0, 0), name, font(40, True), ink, LEFT)
            write(painter, line, money(self.board.currency, player.cash), font(40), ink, RIGHT)


def _paint_emblem(painter: QPainter, kind: str, centre: QPointF, ink: QColor, scale: float) -> None:
    """Drawn on a square of side 100."""
    with saved(painter):
        painter.translate(centre)
        painter.scale(scale, scale)
        shape(painter, None, pen(ink, 7))
        if kind == "railroad":
            ties = [QLineF(-36, y, 36, y) for y in range(-112, 113, 45)]
            painter.drawLines([QLineF(-18, -135, -18, 135), QLineF(18, -135, 18, 135), *ties])
        elif kind == "utility":
            shape(painter, ink)
            bolt = ((18, -85), (-34, 14), (-2, 14), (-18, 85), (34, -18), (2, -18))
            painter.drawPolygon(QPolygonF([QPointF(x, y) for x, y in bolt]))
        elif kind == "card":
            write(painter, QRectF(-80, -80, 160, 160), "?", font(130, True), ink, CENTRE)
        elif kind == "go":
            shape(painter, QColor("#e5484d"), pen(QColor("#e5484d"), 18))
            painter.drawLine(QLineF(75, 0, -40, 0))
            paint_arrow_head(painter, QPointF(-75, 0), QPointF(0, 0), 36)
        elif kind == "parking":
            shape(painter, QColor("#2f7bd9"))
            painter.drawRoundedRect(QRectF(-42, -42, 84, 84), 18, 18)
            write(painter, QRectF(-42, -42, 84, 84), "P", font(64, True), QColor("white"), CENTRE)
        elif kind in ("jail", "go_to_jail"):
            if kind == "go_to_jail":
                painter.translate(38, 0)
                shape(painter, ink, pen(ink, 9))
                painter.drawLine(QLineF(-118, 0, -76, 0))
                paint_arrow_head(painter, QPointF(-62, 0), QPointF(-100, 0), 20)
            shape(painter, QColor("#f2a541"), pen(QColor("#33415c"), 6))
            painter.drawRoundedRect(QRectF(-42, -40, 84, 80), 8, 8)
            painter.drawLines([QLineF(x, -40, x, 40) for x in (-21, 0, 21)])
