"""The colour and icon that stand for a square or a deck, on the board, its cards and its tables."""

from dataclasses import dataclass

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from core.monopoly.board import MonopolyBoard
from core.monopoly.board.parts import CardSquare, Railroad, Street, Utility
from gui.kit.icons import paint_icon
from gui.kit.paint import shape
from gui.kit.theme import ink_on

_DECKS = (("question", "#ffc466"), ("chest", "#8fcbff"), ("gift", "#d3b8f5"), ("star", "#9be3b8"))
_KINDS = {
    "go": ("go", "#e5484d"),
    "jail": ("hold", "#f5a742"),
    "go_to_jail": ("police", "#33518f"),
    "parking": ("car", "#1f8a70"),
    "tax": ("coins", "#e4dcc6"),
}


@dataclass(frozen=True)
class Emblem:
    icon: str
    colour: QColor

    def paint(self, painter: QPainter, area: QRectF) -> None:
        """As a disc, as large as fits."""
        radius = min(area.width(), area.height()) / 2
        shape(painter, self.colour)
        painter.drawEllipse(area.center(), radius, radius)
        inside = QRectF(0, 0, 1.4 * radius, 1.4 * radius)
        inside.moveCenter(area.center())
        paint_icon(painter, self.icon, inside, ink_on(self.colour))


def deck_emblem(board: MonopolyBoard, deck: str) -> Emblem:
    icon, colour = _DECKS[list(board.decks).index(deck) % len(_DECKS)]
    return Emblem(icon, QColor(colour))


def emblem(board: MonopolyBoard, index: int) -> Emblem:
    match square := board.squares[index]:
        case CardSquare():
            return deck_emblem(board, square.deck)
        case Street():
            icon, colour = "house", board.groups[square.group]
        case Railroad():
            icon, colour = "train", board.groups[square.group]
        case Utility():
            nth = board.members[square.group].index(index)
            icon, colour = ("bulb", "tap", "fire")[nth % 3], board.groups[square.group]
        case _:
            icon, colour = _KINDS[square.kind]
    return Emblem(icon, QColor(colour))
