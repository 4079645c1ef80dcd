"""A heat map of named rows and columns."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from gui.charts.heat import heat
from gui.charts.layer import Canvas, Hover, Layer, names_width
from gui.kit.paint import CENTRE, RIGHT, pen, shape, write
from gui.kit.theme import MARGIN, font, ink_on
from gui.model.figure import Grid


class GridLayer(Layer):
    downward = True

    def __init__(self, figure: Grid) -> None:
        self.figure, self.x_name, self.scale = figure, figure.x.name, figure.scale

    def area(self, room: QRectF) -> QRectF:
        return room.adjusted(names_width(self.figure.row_names, 12, room), 4, 0, 0)

    def extent(self, area: QRectF) -> QRectF:
        rows, columns = self.figure.cells.shape
        return QRectF(0, 0, columns, rows)

    def paint(self, canvas: Canvas) -> None:
        figure, painter, theme, area = self.figure, canvas.painter, canvas.theme, canvas.area
        shape(painter, None, pen(theme.colour("line")))
        painter.drawRect(area)
        for row, name in enumerate(figure.row_names):
            band = canvas.to_pixels.mapRect(QRectF(0, row, len(figure.column_names), 1))
            if figure.table.links[row] & canvas.lit:
                shape(painter, None, pen(theme.colour("rival"), 1.2))
                painter.drawRect(band)
            face = font(int(np.clip(band.height() * 0.8, 6, 12)))
            for column, value in enumerate(figure.cells[row].tolist()):
                cell = canvas.to_pixels.mapRect(QRectF(column, row, 1, 1))
                ground = QColor(*heat(theme, figure.scale, np.array(value)).tolist())
                text = figure.scale.unit.write(value if math.isfinite(value) else None)
                write(painter, cell, text, face, ink_on(ground), CENTRE)
                if not row:
                    under = QRectF(cell.left() - 4, area.bottom() + 4, cell.width() + 8, 14)
                    heading = figure.column_names[column]
                    write(painter, under, heading, font(11), theme.colour("muted"), CENTRE)
            beside = QRectF(MARGIN - 8, band.top(), area.left() - MARGIN, band.height())
            write(painter, beside, name, face, theme.colour("text"), RIGHT)

    def hover(self, point: QPointF) -> Hover:
        figure, row, column = self.figure, math.floor(point.y()), math.floor(point.x())
        if not (0 <= row < figure.cells.shape[0] and 0 <= column < figure.cells.shape[1]):
            return Hover()
        value, unit = float(figure.cells[row, column]), figure.scale.unit
        text = unit.write(value if math.isfinite(value) else None, unit.decimals + 2)
        words = f"{figure.row_names[row]}, {figure.column_names[column]}: {text}"
        return Hover(words, figure.table.links[row])
