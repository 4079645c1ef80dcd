"""A picture of a board as a value, painted the same way on screen, on paper and in a GIF."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QPainter, QTransform

from core.arrays import Floats
from core.story import Leg
from gui.board.dryer import Coat, Dryer
from gui.board.pieces import Pawn, paint_dice, paint_pawn
from gui.charts.figure import NOTHING, Scale, Squares, Table
from gui.paint import LEFT, colour_bar, heat, saved, smooth, write, write_to_fit
from gui.theme import MARGIN, Theme, font

CELL = 100.0  # the width of a square, in board units
HEADER = 44


@dataclass(frozen=True)
class Arrow:
    start: int
    end: int
    text: str = ""


@dataclass(frozen=True, eq=False)
class Overlay:
    """By square, `values` tint the board: nan leaves a square plain, and inf marks it endless."""

    title: str = ""
    values: Floats | None = None
    scale: Scale | None = None
    table: Table = field(default_factory=lambda: Table((), ()))
    arrows: Sequence[Arrow] = ()
    ringed: Squares = NOTHING

    def tints(self, theme: Theme) -> dict[int, QColor]:
        if self.values is None or self.scale is None:
            return {}
        colours = heat(theme, self.scale, self.values).tolist()
        values = self.values.tolist()
        return {i: QColor(*colours[i]) for i, value in enumerate(values) if math.isfinite(value)}

    def words(self, square: int, decimals: int = 0) -> str:
        if self.values is None or self.scale is None or square >= len(self.values):
            return ""
        value, unit = float(self.values[square]), self.scale.unit
        least = 10.0 ** -(unit.decimals + 2)
        if unit.kind == "percent" and not decimals and 0 < value < least / 2:
            return f"<{unit.write(least)}"
        return "" if math.isnan(value) else unit.write(value, unit.decimals + decimals)


PLAIN = Overlay()


class Art:
    """A game's drawing of one board, in board units."""

    bounds: QRectF
    title: str
    squares: range

    def box(self, square: int) -> QRectF:
        raise NotImplementedError

    def square_at(self, point: QPointF) -> int | None:
        raise NotImplementedError

    def coats(self, theme: Theme, overlay: Overlay) -> list[Coat]:
        raise NotImplementedError

    def stand(self, square: int) -> QRectF:
        """Where pawns stand."""
        raise NotImplementedError

    def step(self, square: int, steps: int) -> int:
        return square + steps

    def along(self, leg: Leg, share: float) -> QPointF:
        start, end = self.stand(leg.start).center(), self.stand(leg.end).center()
        return start + (end - start) * share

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
    dryer: Dryer | None = None  # for the frames of an animation, which share most of their paint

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
            coats = self.art.coats(theme, self.overlay)
            if self.dryer:
                self.dryer.paint(painter, coats)
            for coat in () if self.dryer else coats:
                with saved(painter):
                    painter.setOpacity(coat.opacity)
                    coat.paint(painter, self.art.bounds)
            for pawn in self.pawns:
                paint_pawn(painter, pawn)

    def paint_header(self, painter: QPainter, area: QRectF, theme: Theme) -> None:
        line = QRectF(area.left() + MARGIN, area.top() + 6, area.width() - 2 * MARGIN, HEADER - 10)
        if self.overlay.scale:
            bar = QRectF(line.right() - 170, line.top() + 5, 170, 26)
            colour_bar(painter, bar, self.overlay.scale, theme)
            line.setRight(bar.left() - MARGIN)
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
