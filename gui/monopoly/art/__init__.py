"""The drawing of a Monopoly board. A position is a layer of its own, from `holdings`."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from core.monopoly.board import MonopolyBoard
from core.monopoly.board.parts import Deed, Jail, Position, Street, Tax
from core.monopoly.text.story import GameStory
from core.story import Story
from core.words import money
from gui.board.layers import PaintLayer
from gui.board.scene import Art
from gui.charts.heat import tints
from gui.kit.paint import pen, saved, shape, write_to_fit
from gui.kit.theme import Theme, ink_on
from gui.model.overlay import Overlay
from gui.monopoly.art.emblems import emblem
from gui.monopoly.art.holdings import Holdings
from gui.monopoly.art.lettering import write_narrow
from gui.monopoly.art.middle import SIDE, Middle
from gui.monopoly.art.ring import BAND, EMBLEM, Place, ring_for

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
    """With a `position`, it shows the players and what they own, and marks the `chosen` seat."""

    name_size = 22

    def __init__(
        self,
        board: MonopolyBoard,
        position: Position | None = None,
        chosen: int | None = None,
        ink_saving: bool = False,
    ) -> None:
        self.board, self.position, self.ring = board, position, ring_for(board)
        self.title, self.squares = board.title, range(len(board.squares))
        self.bounds = QRectF(0, 0, self.ring.side, self.ring.side).adjusted(-6, -6, 6, 6)
        self.ink_saving = ink_saving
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
        return _cell_of(self.box(self.board.jail))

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
        inks = _SPARING if self.ink_saving else _DARK if theme.dark else _LIGHT
        look = (inks, bool(held), theme, overlay)
        content = (
            board.squares,
            board.groups,
            board.decks,
            board.currency,
            self.title,
            board.picture,
        )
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
            with saved(painter):
                room = self.ring.middle
                painter.translate(room.topLeft())
                painter.scale(room.width() / SIDE, room.height() / SIDE)
                self.middle(ink_on(QColor(inks.felt))).paint(painter)
        for index, place in enumerate(self.ring.places):
            ground = tinted.get(index, QColor(inks.paper))
            painter.fillRect(place.box, ground)
            self.paint_square(painter, index, place, ink_on(ground), overlay.words(index))
        shape(painter, None, pen(rim, 2))
        painter.drawRects([place.box for place in self.ring.places])
        for square in filter(self.squares.__contains__, overlay.ringed):
            shape(painter, None, pen(theme.colour("rival"), 8))
            painter.drawRoundedRect(self.box(square).adjusted(3, 3, -3, -3), 8, 8)

    def middle(self, ink: QColor) -> Middle:
        return Middle(self.board, ink, self.ink_saving)

    def paint_square(
        self, painter: QPainter, index: int, place: Place, ink: QColor, value: str
    ) -> None:
        square = self.board.squares[index]
        mark, face = emblem(self.board, index), place.face(square)
        detail = value or self.detail(index)
        if isinstance(square, Jail):
            self._paint_jail(painter, place.box, ink, value)
        elif isinstance(square, Street):
            painter.fillRect(place.strip(0, BAND), mark.colour)
            self._paint_words(painter, place, face, square.name, detail, ink, bool(value))
        elif place.corner:
            top = face.adjusted(0, 0, 0, 46 - face.height())
            self.write_name(painter, top, square.name, 40 if index == 0 else 26, ink)
            if not value:
                mark.paint(painter, top.adjusted(0, 48, 0, 52 if index == 0 or detail else 76))
            under = top.translated(0, 50 if value else 100)
            self.write_detail(painter, under, detail, 32 if value else 18, ink, bool(value))
        else:
            mark.paint(painter, place.strip(5, EMBLEM + 2).adjusted(1, 1, -1, -1))
            self._paint_words(painter, place, face, square.name, detail, ink, bool(value))

    def detail(self, index: int) -> str:
        """What a square says under its name."""
        square, sign = self.board.squares[index], self.board.currency
        if isinstance(square, Tax):
            return f"Pay {money(sign, square.amount)}"
        return money(sign, square.price) if isinstance(square, Deed) else ""

    def write_name(
        self, painter: QPainter, area: QRectF, name: str, size: int, ink: QColor
    ) -> None:
        write_narrow(painter, area, name, size, ink)

    def write_detail(
        self,
        painter: QPainter,
        area: QRectF,
        words: str,
        size: int,
        ink: QColor,
        bold: bool = False,
    ) -> None:
        write_to_fit(painter, area, words, size, ink, bold)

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
            self.write_name(painter, above, name, self.name_size, ink)
            below = room.adjusted(0, above.height(), 0, 0)
            self.write_detail(painter, below, detail, self.name_size, ink, stress)

    def _paint_jail(self, painter: QPainter, box: QRectF, ink: QColor, value: str) -> None:
        cell, jail, iron = _cell_of(box), self.board.jail, QColor(_LIGHT.rim)
        shape(painter, emblem(self.board, jail).colour, pen(iron, 3))
        painter.drawRoundedRect(cell, 6, 6)
        bars = [cell.left() + cell.width() * bar / 7 for bar in range(1, 7)]
        painter.drawLines([QLineF(x, cell.top(), x, cell.bottom()) for x in bars])
        plate = cell.adjusted(0, 0, 0, -0.62 * cell.height())
        painter.drawRoundedRect(plate, 6, 6)
        name = self.board.squares[jail].name
        self.write_name(painter, plate.adjusted(3, 0, -3, 0), name, 25, iron)
        outside = box.adjusted(4, cell.height() + 8, -4, -2)
        size = 32 if value else 21
        self.write_detail(painter, outside, value or "Visiting", size, ink, bool(value))


def _cell_of(jail: QRectF) -> QRectF:
    return jail.adjusted(6, 6, -6, -0.4 * jail.height())
