"""A position, drawn over its board: owners, buildings, mortgages and each player's cash."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPolygonF, QTransform

from core.monopoly.board import MonopolyBoard
from core.monopoly.board.parts import HOTEL, Holding, Position
from core.monopoly.text.holdings import bank_words
from core.words import count, money
from gui.board.pieces import Pawn, paint_pawn
from gui.kit.icons import paint_icon
from gui.kit.paint import CENTRE, LEFT, RIGHT, pen, saved, shape, width_of, write, write_to_fit
from gui.kit.theme import SEATS, Theme, font, ink_on
from gui.monopoly.art.lettering import write_narrow
from gui.monopoly.art.ring import BAND, DEPTH, Place, Ring

_HOUSE = ((-10, 10), (-10, -2), (0, -11), (10, -2), (10, 10))
_HOTEL = ((-19, 14), (-19, -6), (0, -17), (19, -6), (19, 14))
_LINE = 88  # for a player, where the middle is 900 across


@dataclass(frozen=True)
class Holdings:
    board: MonopolyBoard
    ring: Ring
    position: Position
    chosen: int | None

    def player_at(self, point: QPointF) -> int | None:
        at, seats = self._middle.inverted()[0].map(point), range(len(self.position.players))
        return next((seat for seat in seats if self._line(seat).contains(at)), None)

    def tag(self, square: int) -> QRectF:
        """Where its owner is named: on the felt, so as not to be taken for a colour band."""
        place, middle = self.ring.places[square], self.ring.middle
        if place.corner:  # it touches no felt, so the tag lies over its price
            return place.box.adjusted(31, DEPTH - 34, -31, -4)
        if place.in_row:
            return place.strip(-37, -7).adjusted(5, 0, -5, 0)
        beside = place.strip(-99, -9)
        # Next to a corner it makes way for the row's tag, as far as its other neighbour allows.
        way = min(52, beside.height() - 18)
        top = min(max(beside.center().y() - 15, middle.top() + way), middle.bottom() - way - 30)
        return QRectF(beside.left(), top, beside.width(), 30)

    def tag_at(self, point: QPointF) -> int | None:
        owned = (square for player in self.position.players for square in player.owns)
        return next((square for square in owned if self.tag(square).contains(point)), None)

    def paint(self, painter: QPainter, theme: Theme) -> None:
        for seat, player in enumerate(self.position.players):
            # A first name fits on a tag, and "Player 1" does too.
            name = next(iter(player.name.split()), self.position.name(seat))
            for square, built in player.owns.items():
                place = self.ring.places[square]
                if square in player.mortgaged:
                    _paint_mortgage(painter, place, place.face(self.board.squares[square]), theme)
                _paint_buildings(painter, place, built)
                _paint_tag(painter, place, self.tag(square), name, QColor(SEATS[seat]))
        with saved(painter):
            painter.setTransform(self._middle, combine=True)
            for seat, player in enumerate(self.position.players):
                self._paint_player(painter, seat, player, theme)
            under = self._line(len(self.position.players)).adjusted(-70, 0, 70, -46)
            write_to_fit(painter, under, self._unowned(), 28, theme.colour("text"), False, CENTRE)

    def _unowned(self) -> str:
        rules, words = self.board.rules, bank_words(self.board, self.position)
        if not (rules.parking_pot or rules.pot_seed):
            return words
        pot = rules.pot_seed if self.position.pot is None else self.position.pot
        return f"{words}; {money(self.board.currency, pot)} in the pot"

    @property
    def _middle(self) -> QTransform:
        middle = self.ring.middle
        scale = middle.width() / 900
        return QTransform(scale, 0, 0, scale, middle.left(), middle.top())

    def _line(self, seat: int) -> QRectF:
        return QRectF(160, 450 + _LINE * (seat - len(self.position.players) / 2), 580, _LINE)

    def _paint_player(self, painter: QPainter, seat: int, player: Holding, theme: Theme) -> None:
        card, chosen = self._line(seat).adjusted(0, 5, 0, -5), seat == self.chosen
        ink, notes = theme.colour("text"), self._notes(seat, player)
        with saved(painter):
            painter.setOpacity(0.45 if player.bankrupt else 1)
            edge = pen(theme.colour("accent"), 5) if chosen else None
            shape(painter, theme.colour("surface", 1 if chosen else 0.72), edge)
            painter.drawRoundedRect(card, 16, 16)
            paint_pawn(painter, Pawn(seat, QPointF(card.left() + 42, card.center().y()), 60))
            cash = "" if player.bankrupt else money(self.board.currency, player.cash)
            right = card.adjusted(340, 0, -22, 0)
            write_to_fit(painter, right, cash, 34, ink, True, RIGHT)
            left = card.adjusted(82, 2, -min(width_of(cash, font(34, True)) + 36, 240), -2)
            name = left.adjusted(0, 0, 0, -28 if notes else 0)
            write(painter, name, self.position.name(seat), font(31, True), ink, LEFT)
            write(painter, left.adjusted(0, 40, 0, 0), notes, font(23), theme.colour("muted"), LEFT)
        if seat == self.position.turn:
            paint_icon(
                painter, "dice", QRectF(card.left() - 52, card.top(), 44, card.height()), ink
            )

    def _notes(self, seat: int, player: Holding) -> str:
        notes = {
            "bankrupt": player.bankrupt,
            "rolls next": seat == self.position.turn and len(self.position.solvent) > 1,
            "in jail": player.in_jail,
            count(player.jail_cards, "jail card"): player.jail_cards,
        }
        return ", ".join(note for note, true in notes.items() if true)


def _paint_tag(painter: QPainter, place: Place, tag: QRectF, name: str, colour: QColor) -> None:
    tip = place.strip(0, 4).center()
    if not place.in_row:
        tip.setY(tag.center().y())
    base, across = tip + place.inward * 16, QPointF(place.inward.y(), place.inward.x()) * 10
    for outline in (pen(QColor("white"), 4), None):
        shape(painter, colour, outline)
        if not place.corner:
            painter.drawPolygon(QPolygonF([tip, base + across, base - across]))
        painter.drawRoundedRect(tag, 15, 15)
    write_narrow(
        painter, tag.adjusted(7, 1, -7, -1), name, 21, ink_on(colour.darker(110)), hyphens=False
    )


def _paint_buildings(painter: QPainter, place: Place, built: int) -> None:
    band, hotel = place.strip(0, BAND), built == HOTEL
    pitch = min(max(band.width(), band.height()) / 4.2, 26)
    along, number = QPointF(place.in_row, not place.in_row) * pitch, 1 if hotel else built
    for index in range(number):
        with saved(painter):
            painter.translate(band.center() + along * (index - (number - 1) / 2))
            if not hotel:
                painter.scale(pitch / 24, pitch / 24)
            shape(painter, QColor("#c81e32" if hotel else "#0b7a3e"), pen(QColor("white"), 3))
            painter.drawPolygon(QPolygonF([QPointF(*at) for at in (_HOTEL if hotel else _HOUSE)]))
            if hotel:
                write(
                    painter, QRectF(-15, -10, 30, 24), "H", font(19, True), QColor("white"), CENTRE
                )


def _paint_mortgage(painter: QPainter, place: Place, face: QRectF, theme: Theme) -> None:
    """Greyed, with a stamp where the price was."""
    box = place.box.adjusted(1, 1, -1, -1)
    painter.fillRect(box, QColor(20, 22, 28, 95) if theme.dark else QColor(150, 155, 165, 95))
    stamp = face.adjusted(-3, face.height() - min(27, face.height() * 0.42), 3, 2)
    painter.fillRect(stamp, QColor("#a61b2b"))
    write_narrow(painter, stamp.adjusted(4, 0, -4, 0), "Mortgaged", 21, QColor("white"), False)
