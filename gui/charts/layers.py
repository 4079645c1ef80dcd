"""How each kind of figure fills the chart: its ranges, its marks and what lies under the pointer."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QTransform

from gui.charts.figure import NOTHING, Bars, Figure, Grid, Key, Piece, Plot, Scale, Squares, Unit
from gui.charts.frame import round_step
from gui.paint import CENTRE, LEFT, RIGHT, heat, pen, shape, width_of, write
from gui.theme import MARGIN, Theme, font, ink_on

_AXIS_ROOM = 70
_TALLEST_ROW = 56


@dataclass(frozen=True)
class Hover:
    words: str = ""
    squares: Squares = NOTHING
    guide: float | None = None


@dataclass(frozen=True)
class Canvas:
    """`to_pixels` maps data to the pixels of `area`."""

    painter: QPainter
    theme: Theme
    area: QRectF
    to_pixels: QTransform
    lit: Squares


class Layer:
    x: Unit
    y: Unit | None = None  # None where rows are named rather than measured
    keys: Sequence[Key] = ()
    scale: Scale | None = None
    downward = False
    numbered_columns = True

    def area(self, room: QRectF) -> QRectF:
        """The part of `room` that the data takes."""
        return room.adjusted(_AXIS_ROOM, 0, 0, 0)

    def extent(self, area: QRectF) -> QRectF:
        raise NotImplementedError

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def hover(self, point: QPointF) -> Hover:
        raise NotImplementedError


class PlotLayer(Layer):
    def __init__(self, figure: Plot) -> None:
        self.figure, self.x, self.y = figure, figure.x, figure.y
        named = [Key(s.name, s.colour, s.style) for s in figure.series if s.style != "ghost"]
        self.keys = named if len(named) > 1 else []

    def area(self, room: QRectF) -> QRectF:
        return room.adjusted(_AXIS_ROOM, 32 if self.figure.markers else 12, 0, 0)

    def extent(self, area: QRectF) -> QRectF:
        series = [each for each in self.figure.series if len(each.x)]
        right = self.figure.right or max((float(each.x[-1]) for each in series), default=1) or 1
        top = self.figure.top
        if top is None:
            peak = max((float(np.nan_to_num(each.y).max()) for each in series), default=0) or 1
            step = round_step(peak, 7)
            top = step * math.ceil(peak * 1.02 / step)
        return QRectF(0, 0, right + 0.5 * any(s.style == "columns" for s in series), top)

    def paint(self, canvas: Canvas) -> None:
        painter, area, theme = canvas.painter, canvas.area, canvas.theme
        for series in self.figure.series:
            if series.error is not None:
                painter.setPen(pen(theme.colour("text", 0.45)))
                ends = zip(
                    series.x,
                    np.maximum(series.y - series.error, 0),
                    series.y + series.error,
                    strict=True,
                )
                bars = [
                    canvas.to_pixels.map(QLineF(x, low, x, high))
                    for x, low, high in ends
                    if high > low
                ]
                painter.drawLines(
                    [bar for bar in bars if bar.x1() <= area.right() and bar.y2() >= area.top()]
                )
        taken: list[QRectF] = []
        for marker in self.figure.markers:
            x = canvas.to_pixels.map(QPointF(marker.x, 0)).x()
            if not area.left() <= x <= area.right():
                continue
            face, ink = font(11, marker.strong), theme.colour("text" if marker.strong else "muted")
            box = _free_place(x, width_of(marker.text, face), area, taken)
            if box:
                taken.append(box)
                write(painter, box, marker.text, face, ink)
            dashes = Qt.PenStyle.SolidLine if marker.strong else Qt.PenStyle.DotLine
            painter.setPen(pen(ink, 1, dashes))
            painter.drawLine(QLineF(x, area.top(), x, area.bottom()))

    def hover(self, point: QPointF) -> Hover:
        series = [each for each in self.figure.series if len(each.x) and each.style != "ghost"]
        if not series:
            return Hover()
        longest = max(series, key=lambda each: each.x[-1])
        x = float(longest.x[np.abs(longest.x - point.x()).argmin()])
        lines = [f"{self.x.name}: {self.x.write(x)}"]
        for each in series:
            value = float(each.y[np.abs(each.x - x).argmin()])
            lines.append(f"{each.name}: {self.figure.y.write(value, self.figure.y.decimals + 1)}")
        return Hover("\n".join(lines), guide=x)


def _free_place(x: float, width: float, area: QRectF, taken: list[QRectF]) -> QRectF | None:
    """Room for a marker's label over its line: in the nearer row if possible, and centred."""
    for shift, rise in product((width / 2, 4, width - 4), (16, 30)):
        box = QRectF(min(x - shift, area.right() - width), area.top() - rise, width, 14)
        if not any(box.adjusted(-5, 0, 5, 0).intersects(other) for other in taken):
            return box
    return None


class BarsLayer(Layer):
    downward = True

    def __init__(self, figure: Bars) -> None:
        self.figure, self.x, self.keys = figure, figure.x, figure.keys
        self._rows = max(len(figure.bars), 1)
        self._face = font(12)

    def area(self, room: QRectF) -> QRectF:
        height = min(room.height(), self._rows * _TALLEST_ROW)
        self._face = font(int(np.clip(height / self._rows * 0.95, 7, 12)))
        names = _names_width([bar.name for bar in self.figure.bars], self._face.pixelSize(), room)
        return QRectF(names, room.top() + 2, room.right() - names, height - 2)

    def extent(self, area: QRectF) -> QRectF:
        ends = [self._end(index) for index in range(len(self.figure.bars))]
        ends += [bar.exact or 0 for bar in self.figure.bars]
        low, high = min([0.0, *ends]), max([0.0, *ends])
        notes = max((width_of(bar.note, self._face) for bar in self.figure.bars), default=0) + 10
        span = (high - low or 1) / max(1 - notes / area.width(), 0.3)
        return QRectF(low - span * 0.02 * (low < 0), 0, span * (1 + 0.02 * (low < 0)), self._rows)

    def paint(self, canvas: Canvas) -> None:
        painter, theme, area = canvas.painter, canvas.theme, canvas.area
        for index, bar in enumerate(self.figure.bars):
            band = self._band(index)
            line = canvas.to_pixels.mapRect(band)
            lit = any(piece.squares & canvas.lit for piece in bar.pieces)
            for piece, box in self._boxes(index):
                shape(
                    painter,
                    theme.colour(piece.colour, 0.45 if piece.pale else 1),
                    _edge(theme, piece, canvas.lit),
                )
                box = canvas.to_pixels.mapRect(box)
                painter.drawRect(
                    box.adjusted(0, 0, -1.5 if box.width() > 4 and bar.pieces[1:] else 0, 0)
                )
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
            write(painter, name, bar.name, face, theme.colour("text"), RIGHT)
            end = canvas.to_pixels.map(QPointF(max(self._end(index), bar.exact or 0, 0), 0)).x() + 6
            note = QRectF(end, line.top(), area.right() + MARGIN - end, line.height())
            write(painter, note, bar.note, face, theme.colour("text" if lit else "muted"), LEFT)

    def hover(self, point: QPointF) -> Hover:
        index = math.floor(point.y())
        if not 0 <= index < len(self.figure.bars):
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
    return pen(theme.colour("text", 0.3), 0.6) if piece.colour.startswith("#") else None


class GridLayer(Layer):
    downward = True

    def __init__(self, figure: Grid) -> None:
        self.figure, self.x, self.scale = figure, figure.x, figure.scale
        self.y = None if figure.row_names else figure.y
        self.numbered_columns = not figure.column_names

    def area(self, room: QRectF) -> QRectF:
        if self.figure.row_names:
            return room.adjusted(_names_width(self.figure.row_names, 12, room), 4, 0, 0)
        side = min(room.width() - _AXIS_ROOM, room.height() - 4)
        return QRectF(_AXIS_ROOM, room.top() + 4, side, side)

    def extent(self, area: QRectF) -> QRectF:
        rows, columns = self.figure.cells.shape
        return QRectF(self.figure.first - 0.5, self.figure.first - 0.5, columns, rows)

    def paint(self, canvas: Canvas) -> None:
        figure, painter, theme, area = self.figure, canvas.painter, canvas.theme, canvas.area
        shape(painter, None, pen(theme.colour("line")))
        painter.drawRect(area)
        whole = self.extent(area)
        for row in range(len(figure.cells)) if canvas.lit else ():
            if self._link(row) & canvas.lit:
                band = QRectF(whole.left(), whole.top() + row, whole.width(), 1)
                shape(painter, None, pen(theme.colour("rival"), 1.2))
                painter.drawRect(canvas.to_pixels.mapRect(band).intersected(area))
        for row, name in enumerate(figure.row_names):
            for column, value in enumerate(figure.cells[row].tolist()):
                cell = canvas.to_pixels.mapRect(QRectF(column - 0.5, row - 0.5, 1, 1))
                ground = QColor(*heat(theme, figure.scale, np.array(value)).tolist())
                text = figure.scale.unit.write(value if math.isfinite(value) else None)
                face = font(int(np.clip(cell.height() * 0.8, 6, 12)))
                write(painter, cell, text, face, ink_on(ground), CENTRE)
                if not row:
                    under = QRectF(cell.left() - 4, area.bottom() + 4, cell.width() + 8, 14)
                    write(
                        painter,
                        under,
                        figure.column_names[column],
                        font(11),
                        theme.colour("muted"),
                        CENTRE,
                    )
            beside = QRectF(MARGIN - 8, cell.top(), area.left() - MARGIN, cell.height())
            write(painter, beside, name, face, theme.colour("text"), RIGHT)

    def hover(self, point: QPointF) -> Hover:
        figure = self.figure
        row, column = round(point.y()) - figure.first, round(point.x()) - figure.first
        if not (0 <= row < figure.cells.shape[0] and 0 <= column < figure.cells.shape[1]):
            return Hover()
        value, unit = float(figure.cells[row, column]), figure.scale.unit
        text = unit.write(value if math.isfinite(value) else None, unit.decimals + 2)
        if figure.row_names:
            return Hover(
                f"{figure.row_names[row]}, {figure.column_names[column]}: {text}", self._link(row)
            )
        to = column + figure.first
        return Hover(f"From {row + figure.first} to {to}: {text}", self._link(row) | {to})

    def _link(self, row: int) -> Squares:
        return (
            self.figure.table.links[row]
            if self.figure.row_names
            else frozenset({row + self.figure.first})
        )


def _names_width(names: Sequence[str], size: int, room: QRectF) -> float:
    widest = max((width_of(name, font(size, True)) for name in names), default=0)
    return MARGIN + min(widest + 4, room.width() * 0.4)


def layer_for(figure: Figure) -> Layer:
    match figure:
        case Plot():
            return PlotLayer(figure)
        case Bars():
            return BarsLayer(figure)
        case Grid():
            return GridLayer(figure)
    raise TypeError(figure)
