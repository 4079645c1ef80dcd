"""A heat map of rows and columns."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from gui.charts.heat import heat
from gui.charts.layer import AXIS_ROOM, Canvas, Hover, Layer, names_width
from gui.kit.paint import CENTRE, RIGHT, pen, shape, write
from gui.kit.theme import MARGIN, font, ink_on
from gui.model.figure import Grid, Squares


class GridLayer(Layer):
    downward = True

    def __init__(self, figure: Grid) -> None:
        self.figure, self.x, self.scale = figure, figure.x, figure.scale
        self.y = None if figure.row_names else figure.y
        self.numbered_columns = not figure.column_names

    def area(self, room: QRectF) -> QRectF:
        if self.figure.row_names:
            return room.adjusted(names_width(self.figure.row_names, 12, room), 4, 0, 0)
        side = min(room.width() - AXIS_ROOM, room.height() - 4)
        return QRectF(AXIS_ROOM, room.top() + 4, side, side)

    def extent(self, area: QRectF) -> QRectF:
        rows, columns = self.figure.cells.shape
        return QRectF(self.figure.first - 0.5, self.figure.first - 0.5, columns, rows)

    def paint(self, canvas: Canvas) -> None:
        figure, painter, theme, area = self.figure, canvas.painter, canvas.theme, canvas.area
        shape(painter, None, pen(theme.colour("line")))
        painter.drawRect(area)
        whole = self.extent(area)
        for row in range(len(figure.cells)):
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
                    heading = figure.column_names[column]
                    write(painter, under, heading, font(11), theme.colour("muted"), CENTRE)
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
        figure = self.figure
        return figure.table.links[row] if figure.row_names else frozenset({row + figure.first})
