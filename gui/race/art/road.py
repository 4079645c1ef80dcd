"""Paints a board on which all seats share one road of numbered squares."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from core.race.board import RaceBoard
from core.race.drawing.routes import routing_of, worded
from core.race.drawing.shapes import layout_of
from gui.kit.paint import mixed
from gui.kit.small_print import SmallPrint
from gui.kit.theme import Theme
from gui.model.overlay import Overlay
from gui.race.art import ground, squares
from gui.race.art.jumps import INK
from gui.race.art.looks import LOOKS
from gui.race.art.points import box_of

_LEGIBLE = 0.24  # pixels to a board unit, under which numbers and fine drawing are left out
_ALWAYS_DETAILED = 400  # squares


def is_detailed(painter: QPainter, board: RaceBoard, on_paper: SmallPrint | None) -> bool:
    always = board.squares <= _ALWAYS_DETAILED or on_paper is not None
    return always or painter.transform().m11() >= _LEGIBLE


class RoadPainter:
    def __init__(self, board: RaceBoard, ink_saving: bool, on_paper: SmallPrint | None) -> None:
        self._board, self._ink_saving, self._on_paper = board, ink_saving, on_paper
        self._layout, self._look = layout_of(board), LOOKS[board.look]

    def paint_ground(self, theme: Theme, painter: QPainter, visible: QRectF) -> None:
        board, layout = self._board, self._layout
        if board.picture:
            ground.paint_picture(painter, layout, board.picture, board.fade, theme.colour("line"))
            if is_detailed(painter, self._board, self._on_paper):
                # Only a grid has printed lines to lie on.
                ground.paint_outlines(
                    painter, layout, self._seen(visible), board.shape != "winding"
                )
            return
        if not self._ink_saving:
            ground.paint_ground(painter, layout, self._look, theme.dark)
        if is_detailed(painter, self._board, self._on_paper):
            look = None if self._ink_saving else self._look
            ground.paint_road(painter, layout, look, self._seen(visible))

    def _colours(self, theme: Theme, overlay: Overlay) -> list[QColor]:
        return squares.colours_of(self._board, self._look, theme, overlay, self._ink_saving)

    def paint_squares(
        self, theme: Theme, overlay: Overlay, painter: QPainter, visible: QRectF
    ) -> None:
        colours, seen = self._colours(theme, overlay), self._seen(visible)
        if self._board.picture:
            colours = squares.over_picture(self._board, colours, overlay.values is not None)
        if not is_detailed(painter, self._board, self._on_paper):
            squares.paint_specks(painter, self._layout, colours, seen)
            return
        squares.paint_squares(painter, self._layout, colours, seen)
        edge = INK.edge if self._ink_saving else QColor(self._look.edge)
        rim = QColor("white" if self._ink_saving else self._look.road)
        squares.paint_way(painter, self._layout, mixed(edge, rim, 0.1), rim, seen)

    def paint_words(
        self, theme: Theme, overlay: Overlay, painter: QPainter, visible: QRectF
    ) -> None:
        scale, written = painter.transform().m11(), worded(self._board)
        routing, colours = routing_of(self._board), self._colours(theme, overlay)
        letters = squares.Lettering(self._board, self._layout, routing, colours, self._on_paper)
        detailed = is_detailed(painter, self._board, self._on_paper)
        for square in self._seen(visible) if detailed else ():
            value = overlay.words(square).replace("endless", "∞")
            if not square:
                letters.start(painter, value)
                continue
            letters.number(painter, square, 24 if scale > 0.42 or self._on_paper else 30)
            if value == "∞" or (value and scale > 0.33):
                letters.value(painter, square, value)
            elif square in written and not value:
                letters.contents(painter, square)

    def _seen(self, visible: QRectF) -> list[int]:
        return list(self._layout.within(box_of(visible)).tolist())
