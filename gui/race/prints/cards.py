"""A race's cards: those that move the pawns, and those of events."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QPainter

from core.race.board import Card, Draw, EventCard, RaceBoard
from core.race.board.effects import EFFECTS
from core.race.text.describe import card_effect
from core.words import sentence
from gui.export.cards import Back, TwoSided, size_for
from gui.export.cutouts import inset
from gui.export.paper import INK, MM, Setup
from gui.kit.colours import colour_of
from gui.kit.icons import paint_icon
from gui.kit.paint import mixed, pen, shape, write_to_fit
from gui.kit.small_print import SmallPrint
from gui.kit.theme import ink_on

_SIZES = (QSizeF(44, 63) * MM, QSizeF(56, 82) * MM, QSizeF(82, 116) * MM)
_PICTURE, _INSTRUCTION = 42, 24  # their heights, over and under the user's own words
_WHITE = QColor("white")


@dataclass(frozen=True)
class Deck:
    board: RaceBoard
    kinds: tuple[Card | EventCard, ...]
    back: Back
    setup: Setup
    small: SmallPrint

    @property
    def size(self) -> QSizeF:
        return size_for([card.text for card in self.kinds], _SIZES, _room_for_text)

    def cards(self) -> list[TwoSided]:
        size = self.size
        back = partial(self.back.paint, size, self.setup, self.small)
        return [
            TwoSided(partial(self._paint, card, size), back)
            for card in self.kinds
            for _ in range(card.count)
        ]

    def _paint(self, card: Card | EventCard, size: QSizeF, painter: QPainter) -> None:
        """A picture comes first, for players who cannot read yet."""
        frame, colour = inset(QRectF(QPointF(), size), 3 * MM), self.back.colour
        shape(painter, self.setup.fill(mixed(colour, _WHITE, 0.93)), pen(colour, 2))
        painter.drawRoundedRect(frame, 8, 8)
        inside, order = inset(frame, 6), _instruction(self.board, card)
        height = _PICTURE if card.text else 0.66 * inside.height()
        picture = QRectF(inside.topLeft(), QSizeF(inside.width(), height))
        self._paint_picture(painter, card, picture)
        if card.text:
            words = _room_for_text(size)
            under = QRectF(words.bottomLeft(), inside.bottomRight())
            self.small.write(painter, words if order else words | under, card.text, 13, INK, True)
            self.small.write(painter, under, order, 9, INK)
        else:
            self.small.write(painter, inside.adjusted(0, height + 4, 0, 0), order, 14, INK, True)

    def _paint_picture(self, painter: QPainter, card: Card | EventCard, area: QRectF) -> None:
        board, side = self.board, min(area.height() - 4, 62)
        ink = self.back.colour.darker(125) if ink_on(self.back.colour) == _WHITE else INK
        box = QRectF(0, 0, side, side)
        box.moveCenter(area.center())
        if isinstance(card, Card) and card.colour:
            self._paint_colour(painter, self._as_on_board(card.colour), card.steps, area)
        elif card.to:
            painted = board.colour_of(card.to)
            ground = self._as_on_board(painted) if painted else _WHITE
            shape(painter, ground, pen(ground.darker(140) if painted else ink, 1.5))
            painter.drawRoundedRect(box, 7, 7)
            ink = ink_on(ground) if painted else ink
            if card.to in board.icons:
                paint_icon(painter, board.icons[card.to], inset(box, side / 9), ink)
            else:
                write_to_fit(painter, inset(box, 3), str(card.to), 30, ink, bold=True)
        elif card.move:
            write_to_fit(painter, area, f"{card.move:+}".replace("-", "−"), 48, ink, bold=True)
        elif isinstance(card, EventCard) and (card.miss or card.again):
            paint_icon(painter, "miss" if card.miss else "again", box, ink)
        else:
            paint_icon(painter, "start" if card.to == 0 else "smile", box, ink)

    def _paint_colour(self, painter: QPainter, colour: QColor, steps: int, area: QRectF) -> None:
        shown = steps if steps <= 2 else 1
        box = QRectF(QPointF(), QSizeF(1, 1) * min(62, area.height() / shown - 3 * shown))
        shape(painter, colour, pen(colour.darker(140), 1))
        for index in range(shown):
            down = (index - (shown - 1) / 2) * (box.height() + 6)
            box.moveCenter(area.center() + QPointF(0, down))
            painter.drawRoundedRect(box, 7, 7)
        if shown < steps:
            write_to_fit(painter, box, f"×{steps}", 28, ink_on(colour), bold=True)

    def _as_on_board(self, colour: str) -> QColor:
        return mixed(colour_of(colour), _WHITE, 0.5) if self.setup.ink_saving else colour_of(colour)


def decks_of(board: RaceBoard, setup: Setup, small: SmallPrint) -> list[Deck]:
    decks = (
        Deck(board, board.cards, Back("Move", "flag", QColor("#33518f")), setup, small),
        Deck(board, board.events, _event_back(board), setup, small),
    )
    return [deck for deck in decks if deck.kinds]


def _event_back(board: RaceBoard) -> Back:
    """In the colour and with the icon of the squares that draw them, if those all agree."""
    squares = [special.square for special in board.specials if isinstance(special, Draw)]
    colours = {board.colour_of(square) for square in squares}
    icons = {board.icons.get(square) for square in squares}
    colour, icon = (each.pop() if len(each) == 1 else None for each in (colours, icons))
    usual = EFFECTS["draw"]
    return Back("Event", icon or usual.icon, colour_of(colour or usual.colour))


def _room_for_text(size: QSizeF) -> QRectF:
    return inset(QRectF(QPointF(), size), 3 * MM + 6).adjusted(0, _PICTURE + 2, 0, -_INSTRUCTION)


def _instruction(board: RaceBoard, card: Card | EventCard) -> str:
    if isinstance(card, Card) and (card.colour or "").startswith("#"):
        return ""  # a colour with no name
    if isinstance(card, EventCard) and card.text and card_effect(card) == card_effect(EventCard()):
        return ""  # its words are all that happens
    place = board.labels.get(card.to or 0, "")
    is_name = 0 < len(place) <= 24  # a longer label is something to do there
    return sentence(card_effect(card)) + (f": {place}" if is_name else "")
