"""Named bars, laid out in rows."""

import math

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPen

from gui.charts.layer import Canvas, Hover, Layer, names_width
from gui.charts.ticks import Ticks, ticks
from gui.kit.paint import LEFT, RIGHT, height_of, pen, shape, width_of, write
from gui.kit.theme import MARGIN, Theme, font
from gui.model.figure import NOTHING, Bars, Piece, Squares

_LOWEST_ROW, _TALLEST_ROW = 10, 56


class BarsLayer(Layer):
    downward, grid_lines = True, Qt.Orientation.Vertical

    def __init__(self, figure: Bars) -> None:
        self.figure, self.x_name, self.keys = figure, figure.x.name, figure.keys
        self._shown = self._rows = len(figure.bars)
        self._face = font(12)
        # Beside a tick, a note would seem to be about the tick; those stand in a column instead.
        self._ends = [self._end(index) for index in range(len(figure.bars))]
        self._reach = max([0.0, *self._ends, *(bar.exact or 0 for bar in figure.bars)])

    def area(self, room: QRectF) -> QRectF:
        """If there is no room to name every bar, a last row counts those that are left out."""
        bars = len(self.figure.bars)
        self._rows = max(min(bars, int(room.height() / _LOWEST_ROW)), 1)
        self._shown = bars if bars <= self._rows else self._rows - 1
        height = min(room.height(), self._rows * _TALLEST_ROW)
        self._pitch = height / self._rows
        self._face = font(int(min(self._pitch * 0.95, 12)))
        names = names_width([bar.name for bar in self.figure.bars], self._face.pixelSize(), room)
        return QRectF(names, room.top() + 2, room.right() - names, height - 2)

    def extent(self, area: QRectF) -> QRectF:
        bars = self.figure.bars
        starts = [min(*bar.error, sum(p.value for p in bar.pieces)) for bar in bars if bar.error]
        low, high = min([0.0, *self._ends, *starts]), self._reach
        notes = max((width_of(bar.note, self._face) for bar in self.figure.bars), default=0) + 12
        span = (high - low or 1) / max(1 - notes / area.width(), 0.3)
        margin = 0.02 * span if low < 0 else 0
        return QRectF(low - margin, 0, span + margin, self._rows)

    def ticks(self, seen: QRectF, area: QRectF) -> tuple[Ticks, Ticks]:
        """None beyond the bars, where their lines would run through the notes."""
        marks = ticks(self.figure.x, seen.left(), seen.right(), area.width() / 56)
        end = self._reach + 4 * seen.width() / area.width()
        clear = [mark for mark in marks if mark[0] <= end]
        return clear if len(clear) > 1 else marks, []

    def paint(self, canvas: Canvas) -> None:
        painter, theme, area = canvas.painter, canvas.theme, canvas.area
        if more := len(self.figure.bars) - self._shown:
            last = QRectF(area.left() + 4, area.bottom() - self._pitch, area.width(), self._pitch)
            write(painter, last, f"and {more} more", self._face, theme.colour("muted"))
        for index, bar in enumerate(self.figure.bars[: self._shown]):
            band = self._band(index)
            line = canvas.to_pixels.mapRect(band)
            lit = any(piece.squares & canvas.lit for piece in bar.pieces)
            for piece, box in self._boxes(index):
                fill = theme.colour(piece.colour, 0.45 if piece.pale else 1)
                shape(painter, fill, _edge(theme, piece, canvas.lit))
                box = canvas.to_pixels.mapRect(box)
                gap = 1.5 if box.width() > 4 and len(bar.pieces) > 1 else 0
                painter.drawRect(box.adjusted(0, 0, -gap, 0))
            painter.setPen(pen(theme.colour("text"), 1.2))
            if bar.error:
                y = band.center().y()
                painter.drawLine(canvas.to_pixels.map(QLineF(bar.error[0], y, bar.error[1], y)))
            if bar.exact is not None:
                painter.setPen(pen(theme.colour("text"), 2))
                tick = QLineF(bar.exact, band.top(), bar.exact, band.bottom())
                painter.drawLine(canvas.to_pixels.map(tick))
            face = font(self._face.pixelSize(), lit)
            paired = index + 1 < len(self.figure.bars) and not self.figure.bars[index + 1].name
            drop = line.height() / 2 * paired
            name = QRectF(MARGIN - 8, line.top() + drop, area.left() - MARGIN, line.height())
            long = width_of(bar.name, face) > name.width()
            wrap = (
                long
                and face.pixelSize() * 2 < height_of(bar.name, face, name.width()) < self._pitch
            )
            write(painter, name, bar.name, face, theme.colour("text"), RIGHT, wrap)
            reach = self._reach if bar.exact is not None else self._end(index)
            end = canvas.to_pixels.map(QPointF(max(reach, 0), 0)).x() + (
                6 if bar.exact is None else 10
            )
            note = QRectF(end, line.top(), area.right() + MARGIN - end, line.height())
            write(painter, note, bar.note, face, theme.colour("text" if lit else "muted"), LEFT)

    def hover(self, point: QPointF) -> Hover:
        index = math.floor(point.y())
        if not 0 <= index < self._shown:
            return Hover()
        for piece, box in self._boxes(index):
            if box.left() <= point.x() <= box.right():
                return Hover(piece.words, piece.squares)
        pieces = self.figure.bars[index].pieces
        return Hover(
            "\n".join(p.words for p in pieces[:8]), NOTHING.union(*(p.squares for p in pieces))
        )

    def _band(self, index: int) -> QRectF:
        bars = self.figure.bars
        if not bars[index].name:
            return QRectF(0, index + 0.02, 1, 0.7)
        if index + 1 < len(bars) and not bars[index + 1].name:
            return QRectF(0, index + 0.28, 1, 0.7)
        return QRectF(0, index + 0.16, 1, 0.68)

    def _boxes(self, index: int) -> list[tuple[Piece, QRectF]]:
        boxes, start, band = [], 0.0, self._band(index)
        for piece in self.figure.bars[index].pieces:
            if piece.value and math.isfinite(piece.value):
                boxes.append(
                    (piece, QRectF(start, band.top(), piece.value, band.height()).normalized())
                )
                start += piece.value
        return boxes

    def _end(self, index: int) -> float:
        bar = self.figure.bars[index]
        end = sum(piece.value for piece in bar.pieces if math.isfinite(piece.value))
        return max(end, bar.error[1]) if bar.error else end


def _edge(theme: Theme, piece: Piece, lit: Squares) -> QPen | None:
    """Yellow on white and black on grey need an outline to be seen."""
    if piece.squares & lit:
        return pen(theme.colour("text"), 2)
    faint = theme.colour("text", 0.55 if theme.dark else 0.3)
    return pen(faint, 0.7) if piece.colour.startswith("#") else None
