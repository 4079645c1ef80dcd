"""A matrix: its colours, and its numbers whenever the cells in sight have room for them."""

import math
from fractions import Fraction

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from gui.charts.heat import heat
from gui.charts.layer import Canvas, Hover, Layer
from gui.charts.ticks import round_step
from gui.kit.fractions import fitting_size, write_fraction
from gui.kit.paint import CENTRE, RIGHT, pen, saved, shape, width_of, write
from gui.kit.theme import MARGIN, font, ink_on
from gui.model.figure import MatrixGrid

_ABOVE, _SUMS = 34, 44
_SMALLEST_CELL, _LARGEST_CELL = 20, 64
_DIGIT = 0.62  # of the size of the type


class MatrixLayer(Layer):
    downward, below, y_name = True, 8, "From square"

    def __init__(self, figure: MatrixGrid) -> None:
        self.figure, self._size = figure, len(figure.labels)
        self.zoom_key = ("matrix", self._size)
        self.scale = figure.scale if self._size > 16 else None  # numbers need no key

    def area(self, room: QRectF) -> QRectF:
        left = MARGIN + 22 + max(width_of(label, font(11, True)) for label in self.figure.labels)
        for_sums = 0 if self.figure.sums is None else _SUMS
        room = room.adjusted(left, _ABOVE, 8 - for_sums, 0)
        most = self._size * _LARGEST_CELL
        width = min(room.width(), 1.3 * room.height(), 1.3 * most)
        return QRectF(room.left(), room.top(), width, min(room.height(), 1.15 * width, most))

    def extent(self, area: QRectF) -> QRectF:
        return QRectF(0, 0, self._size, self._size)

    def paint(self, canvas: Canvas) -> None:
        painter, theme, area = canvas.painter, canvas.theme, canvas.area
        seen = canvas.to_pixels.inverted()[0].mapRect(area)
        rows = range(max(int(seen.top()), 0), min(math.ceil(seen.bottom()), self._size))
        columns = range(max(int(seen.left()), 0), min(math.ceil(seen.right()), self._size))
        cell = canvas.to_pixels.mapRect(QRectF(0, 0, 1, 1))
        with saved(painter):
            painter.setClipRect(area)
            if min(cell.width(), cell.height()) >= _SMALLEST_CELL:
                self._paint_numbers(canvas, rows, columns, cell)
            shape(painter, None, pen(theme.colour("rival"), 1.5))
            for index in range(self._size):
                if self.figure.squares[index] in canvas.lit:
                    painter.drawRect(canvas.to_pixels.mapRect(QRectF(0, index, self._size, 1)))
        shape(painter, None, pen(theme.colour("faint")))
        painter.drawRect(area)
        self._paint_edges(canvas, rows, columns, cell)

    def _paint_numbers(self, canvas: Canvas, rows: range, columns: range, cell: QRectF) -> None:
        """All as fractions if all fit, and otherwise all as decimals."""
        figure, painter, theme = self.figure, canvas.painter, canvas.theme
        exact, size = figure.fractions, 0
        if exact:
            size = fitting_size((exact[row][column] for row in rows for column in columns), cell)
        values = figure.cells[rows.start : rows.stop, columns.start : columns.stop]
        grounds = heat(theme, figure.scale, values).tolist()
        face = font(int(min(max(cell.width() / 3.2, 9), 13)))
        digits = min(int((cell.width() - 3) / (face.pixelSize() * _DIGIT) + 0.55), 5)
        for row, its_values, its_grounds in zip(rows, values.tolist(), grounds, strict=True):
            for column, value, ground in zip(columns, its_values, its_grounds, strict=True):
                box = canvas.to_pixels.mapRect(QRectF(column, row, 1, 1))
                shape(painter, None, pen(theme.colour("surface", 0.8)))
                painter.drawRect(box)
                ink = ink_on(QColor(*ground)) if value else theme.colour("faint")
                if exact and size:
                    write_fraction(painter, box, exact[row][column], size, ink)
                else:
                    write(
                        painter, box.adjusted(-9, 0, 9, 0), _short(value, digits), face, ink, CENTRE
                    )

    def _paint_edges(self, canvas: Canvas, rows: range, columns: range, cell: QRectF) -> None:
        figure, painter, area = self.figure, canvas.painter, canvas.area
        muted = canvas.theme.colour("muted")

        def name(index: int, box: QRectF, beside: bool, stride: float) -> None:
            lit = figure.squares[index] in canvas.lit
            ink = "rival" if lit else "text" if figure.reached[index] or stride > 1 else "faint"
            if index % stride == 0 and area.contains(
                QPointF(area.center().x(), box.center().y())
                if beside
                else QPointF(box.center().x(), area.center().y())
            ):
                face, align = font(11, stride == 1), RIGHT if beside else CENTRE
                write(painter, box, figure.labels[index], face, canvas.theme.colour(ink), align)

        above = QRectF(area.left(), area.top() - _ABOVE, area.width(), 16)
        write(painter, above, "To square", font(12), muted, CENTRE)
        widest = max(width_of(figure.labels[index], font(11, True)) for index in columns)
        stride = round_step(widest + 6, cell.width(), True) if cell.width() >= 1 else 200
        for column in columns:
            x = canvas.to_pixels.map(QPointF(column + 0.5, 0)).x()
            name(column, QRectF(x - 30, area.top() - 17, 60, 15), False, stride)
        stride = round_step(14, cell.height(), True) if cell.height() >= 1 else 100
        for row in rows:
            y = canvas.to_pixels.map(QPointF(0, row + 0.5)).y()
            name(row, QRectF(0, y - 8, area.left() - 5, 16), True, stride)
            if figure.sums is not None and row % stride == 0 and area.top() < y < area.bottom():
                box, total = QRectF(area.right(), y - 8, _SUMS - 2, 16), float(figure.sums[row])
                ink = canvas.theme.colour("text" if row else "accent")
                text = f"{total:.2f}" if total < 100 else _short(total, 5)
                write(painter, box, text, font(11, not row), ink, RIGHT)
        if figure.sums is not None:
            heading = QRectF(area.right(), area.top() - 17, _SUMS - 2, 15)
            write(painter, heading, "Sum", font(11), muted, RIGHT)

    def hover(self, point: QPointF) -> Hover:
        figure, row, column = self.figure, math.floor(point.y()), math.floor(point.x())
        if not (0 <= row < self._size and 0 <= column < self._size):
            return Hover()
        value = f"{figure.cells[row, column]:.6g}"
        exact = figure.fractions[row][column] if figure.fractions else Fraction(0)
        if 1 < exact.denominator < 10**30:
            value = f"{exact} = {value}"
        words = f"From {figure.labels[row]} to {figure.labels[column]}: {value}"
        if not figure.reached[row]:
            words += f"\nNo turn of a real game begins on {figure.labels[row]}"
        return Hover(words, frozenset({figure.squares[row], figure.squares[column]}))


def _short(value: float, characters: int) -> str:
    """Never 0 or 1 unless it is so."""
    if value == round(value) and value < 10**characters:
        return f"{value:.0f}"
    if value >= 10**characters:
        return f"{value:.0e}".replace("e+0", "e").replace("e+", "e")
    if value >= 1 - 1e-12:
        return f"{value:.{max(characters - 1 - len(str(round(value))), 0)}f}"
    zero = "0" if characters > 3 else ""
    decimals = characters - 1 - len(zero)
    step = 10.0**-decimals
    sign = "<" if value < step / 2 else ">" if value > 1 - step / 2 else ""
    return (sign or zero) + f"{min(max(value, step), 1 - step):.{decimals}f}"[1:]
