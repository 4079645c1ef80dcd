"""The cards of Monopoly's decks."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QPainter

from core.monopoly.board import MonopolyBoard
from core.monopoly.board.parts import AnyCard
from core.monopoly.text.rulebook import instruction
from gui.export.cards import Back, TwoSided, size_for
from gui.export.cutouts import inset
from gui.export.drawing import Drawing
from gui.export.paper import INK, MM, Setup
from gui.kit.icons import paint_icon
from gui.kit.paint import pen, shape
from gui.kit.small_print import SmallPrint
from gui.monopoly.art.emblems import deck_emblem

_SIZES = (QSizeF(84, 55) * MM, QSizeF(112, 80) * MM)
_MARGIN = 44  # on the left, for the deck's icon
_INSTRUCTION = 38  # its height, under the user's own words


def card_size(board: MonopolyBoard, deck: str) -> QSizeF:
    texts = [card.text for card in board.decks[deck]]
    return size_for(texts, _SIZES, lambda size: _room(size).adjusted(0, 0, 0, -_INSTRUCTION))


def deck_cards(board: MonopolyBoard, deck: str, setup: Setup, small: SmallPrint) -> list[TwoSided]:
    mark, size = deck_emblem(board, deck), card_size(board, deck)
    back = partial(Back(deck, mark.icon, mark.colour).paint, size, setup, small)
    return [
        TwoSided(partial(_paint_card, board, deck, card, size, setup, small), back)
        for card in board.decks[deck]
    ]


def card_drawing(board: MonopolyBoard, deck: str, card: AnyCard) -> Drawing:
    size = card_size(board, deck)

    def paint(painter: QPainter) -> None:
        painter.fillRect(QRectF(QPointF(), size), QColor("white"))
        _paint_card(board, deck, card, size, Setup(), SmallPrint(), painter)

    return Drawing(size, paint)


def _panel(size: QSizeF) -> QRectF:
    return inset(QRectF(QPointF(), size), 3 * MM).adjusted(_MARGIN, 4, -4, -4)


def _room(size: QSizeF) -> QRectF:
    return inset(_panel(size), 7)


def _paint_card(
    board: MonopolyBoard,
    deck: str,
    card: AnyCard,
    size: QSizeF,
    setup: Setup,
    small: SmallPrint,
    painter: QPainter,
) -> None:
    mark, frame = deck_emblem(board, deck), inset(QRectF(QPointF(), size), 3 * MM)
    shape(painter, setup.fill(mark.colour), pen(mark.colour, 2))
    painter.drawRoundedRect(frame, 9, 9)
    side = QRectF(frame.left() + 6, frame.top(), _MARGIN - 12, frame.height())
    paint_icon(painter, mark.icon, side, INK)
    shape(painter, QColor("white"))
    painter.drawRoundedRect(_panel(size), 6, 6)
    words = _room(size)
    if card.text:
        small.write(painter, words.adjusted(0, 0, 0, -_INSTRUCTION), card.text, 14, INK, bold=True)
        words.setTop(words.bottom() - _INSTRUCTION + 2)
        small.write(painter, words, instruction(board, card), 10, INK)
    else:
        small.write(painter, words, instruction(board, card), 13, INK, bold=True)
