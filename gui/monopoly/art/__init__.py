"""The drawing of a Monopoly board. A position is a layer of its own, from `holdings`."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPolygonF

from core.monopoly.board import MonopolyBoard
from core.monopoly.board.parts import Deed, Go, Jail, Position, Street, Tax
from core.monopoly.text.story import GameStory
from core.story import Story
from core.words import count, money
from gui.board.layers import PaintLayer
from gui.board.scene import Art
from gui.charts.heat import tints
from gui.kit.icons import paint_icon
from gui.kit.paint import CENTRE, pen, saved, shape, write, write_to_fit
from gui.kit.theme import Theme, font, ink_on
from gui.model.overlay import Overlay
from gui.monopoly.art.emblems import deck_emblem, emblem
from gui.monopoly.art.holdings import Holdings
from gui.monopoly.art.lettering import write_narrow
from gui.monopoly.art.ring import BAND, EMBLEM, Place, ring_for

_NAME = 22
_PAWNS = 54  # the height of the room that they stand in


@dataclass(frozen=True)
class _Inks:
    rim: str
    paper: str
    felt: str


_LIGHT = _Inks("#33415c", "#fffdf6", "#dcefe3")
_DARK = _Inks("#10131a", "#383f4e", "#243a38")
_SPARING = _Inks("#33415c", "#ffffff", "#ffffff")


class MonopolyArt(Art):
    """With a `position`, it shows the players and what they own, and marks the `chosen` seat.

    What is `printed` will be read from close by, and played on with no program to explain it.
    """

    def __init__(
        self,
        board: MonopolyBoard,
        position: Position | None = None,
        chosen: int | None = None,
        printed: bool = False,
        ink_saving: bool = False,
    ) -> None:
        self.board, self.position, self.ring = board, position, ring_for(board)
        self.title, self.squares = board.title, range(len(board.squares))
        self.bounds = QRectF(0, 0, self.ring.side, self.ring.side).adjusted(-6, -6, 6, 6)
        self._printed, self._ink_saving = printed, ink_saving
        self._holdings = position and Holdings(board, self.ring, position, chosen)

    def box(self, square: int) -> QRectF:
        return self.ring.places[square].box

    def stand(self, square: int) -> QRectF:
        """Below the name and clear of the houses. In jail, this is the visitors' side."""
        face = self.ring.places[square].face(self.board.squares[square])
        return face.adjusted(0, max(face.height() - _PAWNS, 0), 0, 0)

    def stand_for(self, seat: int, square: int) -> QRectF | None:
        player = self.position.players[seat] if self.position else None
        if player and player.bankrupt:
            return None
        locked_up = player and player.in_jail and square == self.board.jail
        return self.cell if locked_up else self.stand(square)

    def during(self, story: Story, rolls: int) -> "MonopolyArt":
        position = story.positions[rolls] if isinstance(story, GameStory) else None
        return self if position is self.position else MonopolyArt(self.board, position)

    @property
    def cell(self) -> QRectF:
        """The part of jail that is behind bars."""
        box = self.box(self.board.jail)
        return box.adjusted(6, 6, -6, -0.4 * box.height())

    def step(self, square: int, steps: int) -> int:
        return (square + steps) % len(self.squares)

    def square_at(self, point: QPointF) -> int | None:
        return next((square for square in self.squares if self.box(square).contains(point)), None)

    def band_at(self, point: QPointF) -> int | None:
        """The street whose buildings stand here."""
        square = self.square_at(point)
        if square is None or not isinstance(self.board.squares[square], Street):
            return None
        return square if self.ring.places[square].strip(0, BAND).contains(point) else None

    def owner_at(self, point: QPointF) -> int | None:
        """The square whose owner's tag is here."""
        return self._holdings.tag_at(point) if self._holdings else None

    def player_at(self, point: QPointF) -> int | None:
        """The seat whose line in the middle is here."""
        return self._holdings.player_at(point) if self._holdings else None

    def layers(self, theme: Theme, overlay: Overlay) -> list[PaintLayer]:
        board, held = self.board, self._holdings
        inks = _SPARING if self._ink_saving else _DARK if theme.dark else _LIGHT
        look = (inks, self._printed, bool(held), theme, overlay)
        content = (board.squares, board.groups, board.decks, board.currency, self.title)
        layers = [PaintLayer((content, look), partial(self._paint, inks, theme, overlay))]
        if held:
            layers.append(PaintLayer((held, theme), lambda painter, _: held.paint(painter, theme)))
        return layers

    def _paint(
        self, inks: _Inks, theme: Theme, overlay: Overlay, painter: QPainter, visible: QRectF
    ) -> None:
        rim, tinted = QColor(inks.rim), tints(theme, overlay)
        shape(painter, QColor(inks.felt), pen(rim, 7))
        painter.drawRoundedRect(self.bounds.adjusted(3.5, 3.5, -3.5, -3.5), 5, 5)
        if not self._holdings:
            self._paint_middle(painter, ink_on(QColor(inks.felt)))
        for index, place in enumerate(self.ring.places):
            ground = tinted.get(index, QColor(inks.paper))
            painter.fillRect(place.box, ground)
            self._paint_square(painter, index, ink_on(ground), overlay.words(index))
        shape(painter, None, pen(rim, 2))
        painter.drawRects([place.box for place in self.ring.places])
        for square in filter(self.squares.__contains__, overlay.ringed):
            shape(painter, None, pen(theme.colour("rival"), 8))
            painter.drawRoundedRect(self.box(square).adjusted(3, 3, -3, -3), 8, 8)

    def _paint_square(self, painter: QPainter, index: int, ink: QColor, value: str) -> None:
        square, place = self.board.squares[index], self.ring.places[index]
        mark, face = emblem(self.board, index), place.face(square)
        detail = value or self._detail(index)
        if isinstance(square, Jail):
            self._paint_jail(painter, ink, value)
        elif isinstance(square, Street):
            painter.fillRect(place.strip(0, BAND), mark.colour)
            self._paint_words(painter, place, face, square.name, detail, ink, bool(value))
        elif place.corner:
            top = face.adjusted(0, 0, 0, 46 - face.height())
            write_narrow(painter, top, square.name, 40 if index == 0 else 26, ink)
            if not value:
                mark.paint(painter, top.adjusted(0, 48, 0, 52 if index == 0 or detail else 76))
            under = top.translated(0, 50 if value else 100)
            write_to_fit(painter, under, detail, 32 if value else 18, ink, bool(value))
        else:
            mark.paint(painter, place.strip(5, EMBLEM + 2).adjusted(1, 1, -1, -1))
            self._paint_words(painter, place, face, square.name, detail, ink, bool(value))

    def _detail(self, index: int) -> str:
        square, sign = self.board.squares[index], self.board.currency
        if isinstance(square, Go) and self._printed:
            return f"Collect {money(sign, self.board.rules.salary)}"
        if isinstance(square, Tax):
            return f"Pay {money(sign, square.amount)}"
        return money(sign, square.price) if isinstance(square, Deed) else ""

    def _paint_words(
        self,
        painter: QPainter,
        place: Place,
        face: QRectF,
        name: str,
        detail: str,
        ink: QColor,
        stress: bool,
    ) -> None:
        with saved(painter):
            painter.translate(face.center())
            size = face.size()
            if place.in_row and size.width() < 64:  # no name would fit upright
                painter.rotate(-90)
                size.transpose()
            room = QRectF(QPointF(-size.width() / 2, -size.height() / 2), size)
            line = min(28, room.height() * 0.42) if detail else 0
            above = room.adjusted(0, 0, 0, -line)
            small = 4 * self._printed
            write_narrow(painter, above, name, _NAME - small, ink, hyphens=not self._printed)
            below = room.adjusted(0, above.height(), 0, 0)
            write_to_fit(painter, below, detail, _NAME - small, ink, stress)

    def _paint_jail(self, painter: QPainter, ink: QColor, value: str) -> None:
        cell, jail, iron = self.cell, self.board.jail, QColor(_LIGHT.rim)
        wall = emblem(self.board, jail).colour
        shape(painter, wall, pen(iron, 3))
        painter.drawRoundedRect(cell, 6, 6)
        bars = [cell.left() + cell.width() * bar / 7 for bar in range(1, 7)]
        painter.drawLines([QLineF(x, cell.top(), x, cell.bottom()) for x in bars])
        plate = cell.adjusted(0, 0, 0, -0.62 * cell.height())
        painter.drawRoundedRect(plate, 6, 6)
        write_narrow(painter, plate.adjusted(3, 0, -3, 0), self.board.squares[jail].name, 25, iron)
        outside = self.box(jail).adjusted(4, cell.height() + 8, -4, -2)
        write_to_fit(painter, outside, value or "Visiting", 32 if value else 21, ink, bool(value))

    def _paint_middle(self, painter: QPainter, ink: QColor) -> None:
        middle = self.ring.middle
        with saved(painter):
            painter.translate(middle.topLeft())
            painter.scale(middle.width() / 900, middle.height() / 900)
            write_to_fit(painter, QRectF(70, 290, 760, 190), self.title, 80, ink, bold=True)
            self._paint_terrace(painter)
            decks = list(self.board.decks.items())[:3]
            for index, (name, cards) in enumerate(decks):
                card = QRectF(450 + 280 * (index - len(decks) / 2) + 15, 530, 250, 170)
                mark = deck_emblem(self.board, name)
                fill, dark = (
                    QColor("white") if self._ink_saving else mark.colour,
                    QColor(_LIGHT.rim),
                )
                for depth in (0,) if self._printed else (12, 6, 0):
                    shape(painter, fill, pen(mark.colour.darker(150), 2.5))
                    painter.drawRoundedRect(card.translated(depth * 0.6, depth), 16, 16)
                paint_icon(painter, mark.icon, card.adjusted(0, 18, 0, -84), dark)
                write_to_fit(painter, card.adjusted(12, 90, -12, -14), name, 27, dark, bold=True)
                if not self._printed:
                    under = card.adjusted(0, 190, 0, 56)
                    write(painter, under, count(len(cards), "card"), font(24), ink, CENTRE)

    def _paint_terrace(self, painter: QPainter) -> None:
        """A house in the colour of each group of streets, rising as the prices do."""
        streets = [deed for deed in self.board.deeds.values() if isinstance(deed, Street)]
        groups = list(dict.fromkeys(street.group for street in streets))[:10]
        for index, group in enumerate(groups):
            x, eaves = 450 + 64 * (index - len(groups) / 2) + 4, 236 - 8 * index
            outline = ((0, 280), (0, eaves), (28, eaves - 26), (56, eaves), (56, 280))
            colour = QColor(self.board.groups[group])
            shape(painter, colour, pen(colour.darker(135), 2.5))
            painter.drawPolygon(QPolygonF([QPointF(x + along, y) for along, y in outline]))
            shape(painter, QColor("white"))
            painter.drawRect(QRectF(x + 20, 256, 16, 23))
            for top in range(232, eaves - 1, -24):
                painter.drawRects([QRectF(x + left, top, 11, 13) for left in (11, 34)])
