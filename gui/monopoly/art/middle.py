"""The middle of the board: its title, its photo or a row of houses, and the decks."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPolygonF

from core.monopoly.board import MonopolyBoard
from core.monopoly.board.parts import Street
from core.picture import decoded
from core.words import count
from gui.kit.icons import paint_icon
from gui.kit.images import as_qimage
from gui.kit.paint import CENTRE, pen, saved, shape, write, write_to_fit
from gui.kit.small_print import SmallPrint
from gui.kit.theme import font
from gui.monopoly.art.emblems import deck_emblem

SIDE = 900  # it is drawn this wide, and then scaled
_DARK = QColor("#33415c")
_DECK = QSizeF(250, 170)
_MOST_DECKS = 3


@dataclass(frozen=True)
class Middle:
    """On paper it has `small` print, and keeps its words off the `joins` between sheets."""

    board: MonopolyBoard
    ink: QColor
    ink_saving: bool = False
    small: SmallPrint | None = None
    joins: tuple[Sequence[float], Sequence[float]] = ((), ())

    def paint(self, painter: QPainter) -> None:
        if self.board.picture:
            _paint_photo(painter, QRectF(70, 190, 760, 470), self.board.picture)
            self._write(painter, QRectF(50, 18, 800, 146), self.board.title, 80, self.ink)
            self._paint_decks(painter, 700, counted=False)
        else:
            self._paint_terrace(painter)
            self._write(painter, QRectF(70, 290, 760, 200), self.board.title, 80, self.ink)
            self._paint_decks(painter, 620 if self.small else 530, counted=not self.small)

    def _write(self, painter: QPainter, area: QRectF, text: str, size: int, ink: QColor) -> None:
        if not self.small:
            write_to_fit(painter, area, text, size, ink, bold=True)
            return
        across, down = self.joins
        left, right = _longest_span(area.left(), area.right(), across)
        top, bottom = _longest_span(area.top(), area.bottom(), down)
        clear = QRectF(QPointF(left, top), QPointF(right, bottom))
        room = clear if self.small.fits(text, clear, bold=True) else area
        self.small.write(painter, room, text, size, ink, bold=True)

    def _paint_decks(self, painter: QPainter, top: float, counted: bool) -> None:
        decks = list(self.board.decks.items())[:_MOST_DECKS]
        # On paper two decks lie apart, each near its own players and on one sheet.
        apart = 600 if self.small and len(decks) == 2 else 300
        for index, (name, cards) in enumerate(decks):
            across = SIDE / 2 + apart * (index - (len(decks) - 1) / 2)
            card = QRectF(QPointF(across - _DECK.width() / 2, top), _DECK)
            mark = deck_emblem(self.board, name)
            fill = QColor("white") if self.ink_saving else mark.colour
            for depth in (0,) if self.small else (12, 6, 0):
                shape(painter, fill, pen(mark.colour.darker(150), 2.5))
                painter.drawRoundedRect(card.translated(depth * 0.6, depth), 16, 16)
            paint_icon(painter, mark.icon, card.adjusted(0, 18, 0, -84), _DARK)
            self._write(painter, card.adjusted(12, 90, -12, -14), name, 27, _DARK)
            if counted:
                under = card.adjusted(0, 190, 0, 56)
                write(painter, under, count(len(cards), "card"), font(24), self.ink, CENTRE)

    def _paint_terrace(self, painter: QPainter) -> None:
        """A house in the colour of each group of streets, rising as the prices do."""
        streets = [deed for deed in self.board.deeds.values() if isinstance(deed, Street)]
        groups = list(dict.fromkeys(street.group for street in streets))[:10]
        for index, group in enumerate(groups):
            x, eaves = SIDE / 2 + 64 * (index - len(groups) / 2) + 4, 236 - 8 * index
            outline = ((0, 280), (0, eaves), (28, eaves - 26), (56, eaves), (56, 280))
            colour = QColor(self.board.groups[group])
            shape(painter, colour, pen(colour.darker(135), 2.5))
            painter.drawPolygon(QPolygonF([QPointF(x + along, y) for along, y in outline]))
            shape(painter, QColor("white"))
            painter.drawRect(QRectF(x + 20, 256, 16, 23))
            for top in range(232, eaves - 1, -24):
                painter.drawRects([QRectF(x + left, top, 11, 13) for left in (11, 34)])


def _longest_span(start: float, end: float, joins: Sequence[float]) -> tuple[float, float]:
    """The longest stretch between the joins, a little clear of each."""
    clearance = 8
    cuts = [start - clearance, *(at for at in joins if start < at < end), end + clearance]
    low, high = max(pairwise(cuts), key=lambda span: span[1] - span[0])
    return low + clearance, high - clearance


def _paint_photo(painter: QPainter, room: QRectF, uri: str) -> None:
    """Whole, with a white border like a snapshot's."""
    image = _image(uri)
    size = QSizeF(image.size()).scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio)
    area = QRectF(QPointF(), size)
    area.moveCenter(room.center())
    shape(painter, QColor("white"), pen(_DARK, 2))
    painter.drawRoundedRect(area.adjusted(-10, -10, 10, 10), 4, 4)
    with saved(painter):
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(area, image)


@lru_cache(maxsize=2)
def _image(uri: str) -> QImage:
    return as_qimage(decoded(uri))
