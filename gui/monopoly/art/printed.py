"""The board as it lies on a table, where each side faces the player who sits there."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from core.monopoly.board import MonopolyBoard
from core.monopoly.board.parts import Go, Jail
from core.words import money
from gui.kit.paint import saved
from gui.kit.small_print import SmallPrint
from gui.monopoly.art import MonopolyArt
from gui.monopoly.art.emblems import emblem
from gui.monopoly.art.lettering import print_narrow
from gui.monopoly.art.middle import SIDE, Middle
from gui.monopoly.art.ring import Place


class PrintedArt(MonopolyArt):
    """It is printed at `scale` points to its unit, on sheets that meet at the `joins`."""

    name_size = 18

    def __init__(
        self,
        board: MonopolyBoard,
        ink_saving: bool,
        small: SmallPrint,
        scale: float,
        joins: tuple[Sequence[float], Sequence[float]],
    ) -> None:
        super().__init__(board, ink_saving=ink_saving)
        self._small, self._scale, self._joins = small.at(scale), scale, joins

    def middle(self, ink: QColor) -> Middle:
        room = self.ring.middle.translated(-self.bounds.topLeft())
        zoom = room.width() / SIDE
        across, down = ([(at - room.left()) / zoom for at in each] for each in self._joins)
        small = self._small.at(self._scale * zoom)
        return Middle(self.board, ink, self.ink_saving, small, (across, down))

    def paint_square(
        self, painter: QPainter, index: int, place: Place, ink: QColor, value: str
    ) -> None:
        """As if it were on the bottom side, with the painter turned."""
        size = place.box.size() if place.in_row else place.box.size().transposed()
        box = QRectF(QPointF(-size.width() / 2, -size.height() / 2), size)
        with saved(painter):
            painter.translate(place.box.center())
            painter.rotate(90 * place.side)
            if place.corner and not isinstance(self.board.squares[index], Jail):
                self._paint_corner(painter, index, ink)
            else:
                super().paint_square(painter, index, Place(box, 0, place.corner), ink, value)

    def _paint_corner(self, painter: QPainter, index: int, ink: QColor) -> None:
        """Paint a corner on the slant, to be read from both of its sides."""
        square = self.board.squares[index]
        painter.rotate(-45)
        with saved(painter):
            painter.translate(0, -46)
            if isinstance(square, Go):  # its arrow points the way
                painter.rotate(45)
            emblem(self.board, index).paint(painter, QRectF(-28, -28, 56, 56))
        size = 34 if isinstance(square, Go) else 23
        self.write_name(painter, QRectF(-68, -16, 136, 46), square.name, size, ink)
        self.write_detail(painter, QRectF(-44, 28, 88, 44), self.detail(index), 15, ink)

    def detail(self, index: int) -> str:
        if isinstance(self.board.squares[index], Go):
            return f"Collect\n{money(self.board.currency, self.board.rules.salary)}"
        return super().detail(index)

    def write_name(
        self, painter: QPainter, area: QRectF, name: str, size: int, ink: QColor
    ) -> None:
        print_narrow(painter, area.adjusted(2, 0, -2, 0), name, size, ink, self._small)

    def write_detail(
        self,
        painter: QPainter,
        area: QRectF,
        words: str,
        size: int,
        ink: QColor,
        bold: bool = False,
    ) -> None:
        if words:
            self._small.write(painter, area, words, size, ink, bold)
