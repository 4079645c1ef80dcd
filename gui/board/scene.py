"""A picture of a board as a value, painted the same way on screen, on paper and in a GIF."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter, QPainterPath, QTransform

from core.story import Move, ShownCard, Story
from gui.board.layers import LayerCache, PaintLayer
from gui.board.pieces import Pawn, paint_card, paint_dice, paint_pawn
from gui.charts.heat import colour_bar
from gui.kit.paint import LEFT, saved, smooth, write, write_to_fit
from gui.kit.theme import MARGIN, Theme, font
from gui.model.figure import Table
from gui.model.overlay import PLAIN, Overlay

CELL = 100.0  # the width of a square, in board units
HEADER = 44


class Art:
    """A game's drawing of one board, in board units."""

    bounds: QRectF
    title: str
    squares: range
    pawns = 1  # of each seat
    tallest_pawn = 72.0

    def box(self, square: int) -> QRectF:
        raise NotImplementedError

    def outline(self, square: int) -> QPainterPath:
        path = QPainterPath()
        path.addRoundedRect(self.box(square).adjusted(2, 2, -2, -2), 8, 8)
        return path

    def square_at(self, point: QPointF) -> int | None:
        raise NotImplementedError

    def layers(self, theme: Theme, overlay: Overlay) -> list[PaintLayer]:
        raise NotImplementedError

    def paint(self, painter: QPainter, theme: Theme, overlay: Overlay = PLAIN) -> None:
        """Paint every layer as vectors, leaving out what the painter clips."""
        visible = painter.clipBoundingRect() & self.bounds if painter.hasClipping() else self.bounds
        for layer in self.layers(theme, overlay):
            with saved(painter):
                painter.setOpacity(layer.opacity)
                layer.paint(painter, visible)

    def stand(self, square: int) -> QRectF:
        """Where pawns stand."""
        raise NotImplementedError

    def stand_for(self, seat: int, square: int) -> QRectF | None:
        """Where this seat's pawn stands, or None if it is out of the game."""
        return self.stand(square)

    def berth(self, seat: int, square: int, nth: int) -> QRectF | None:
        """Where the nth of a seat's pawns on a square stands. Only a yard has one for each."""
        return self.stand_for(seat, square)

    def during(self, story: Story, rolls: int) -> "Art":
        """The drawing after so many rolls, for a game that changes more than its pawns."""
        return self

    def step(self, square: int, steps: int) -> int:
        return square + steps

    def detour(self, seat: int, move: Move, share: float) -> QPointF:
        """How far a pawn is from the straight line, after a share of a move."""
        return QPointF()

    def fitted(self, room: QRectF) -> QTransform:
        scale = max(
            min(room.width() / self.bounds.width(), room.height() / self.bounds.height()), 1e-6
        )
        shift = room.center() - self.bounds.center() * scale
        return QTransform(scale, 0, 0, scale, shift.x(), shift.y())


@dataclass(frozen=True, eq=False)
class Scene:
    art: Art
    overlay: Overlay = PLAIN
    pawns: Sequence[Pawn] = ()
    faces: Sequence[int] = ()
    card: ShownCard | None = None
    cache: LayerCache | None = None  # for an animation, whose frames share most of their paint

    @property
    def title(self) -> str:
        return self.overlay.title or self.art.title

    @property
    def table(self) -> Table:
        return self.overlay.table

    def size(self, width: float) -> QSizeF:
        shape = self.art.bounds.height() / self.art.bounds.width()
        return QSizeF(width, HEADER + MARGIN + (width - 2 * MARGIN) * min(shape, 3))

    def paint(self, painter: QPainter, area: QRectF, theme: Theme) -> None:
        smooth(painter)
        self.paint_header(painter, area, theme)
        with saved(painter):
            painter.setTransform(self.art.fitted(board_room(area)), combine=True)
            if self.cache:
                self.cache.paint(painter, self.art.layers(theme, self.overlay))
            else:
                self.art.paint(painter, theme, self.overlay)
            for pawn in self.pawns:
                paint_pawn(painter, pawn)

    def paint_header(self, painter: QPainter, area: QRectF, theme: Theme) -> None:
        line = QRectF(area.left() + MARGIN, area.top() + 6, area.width() - 2 * MARGIN, HEADER - 10)
        if self.overlay.scale:
            bar = QRectF(line.right() - 170, line.top() + 5, 170, 26)
            colour_bar(painter, bar, self.overlay.scale, theme)
            line.setRight(bar.left() - MARGIN)
        if self.card:
            card = QRectF(line.right() - 96, line.top() + 1, 96, 32)
            paint_card(painter, card, self.card, theme.colour("faint"))
            line.setRight(card.left() - 6)
        if self.faces:
            dice = QRectF(line.right() - 110, line.top() + 2, 110, 30)
            paint_dice(painter, dice, self.faces, theme.colour("faint"))
            line.setRight(dice.left())
        if self.overlay.title:
            write_to_fit(painter, line, self.title, 13, theme.colour("text"), True, LEFT)
        else:
            write(painter, line, self.title, font(14, True), theme.colour("text"))


def board_room(area: QRectF) -> QRectF:
    return area.adjusted(MARGIN, HEADER, -MARGIN, -8)
