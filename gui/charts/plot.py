"""Curves over an axis: their range, markers and error bars."""

import math
from itertools import product

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt

from gui.charts.figure import Key, Plot
from gui.charts.frame import round_step
from gui.charts.layer import AXIS_ROOM, Canvas, Hover, Layer
from gui.paint import pen, width_of, write
from gui.theme import font

_RISES = (16, 30, 44)  # the rows in which markers are named


class PlotLayer(Layer):
    def __init__(self, figure: Plot) -> None:
        self.figure, self.x, self.y = figure, figure.x, figure.y
        named = [Key(s.name, s.colour, s.style) for s in figure.series if s.style != "ghost"]
        self.keys = named if len(named) > 1 else []

    def area(self, room: QRectF) -> QRectF:
        return room.adjusted(AXIS_ROOM, _RISES[-1] + 2 if self.figure.markers else 12, 0, 0)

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
            if not box:
                continue
            taken.append(box)
            write(painter, box, marker.text, face, ink)
            dashes = Qt.PenStyle.SolidLine if marker.strong else Qt.PenStyle.DotLine
            painter.setPen(pen(ink, 1, dashes))
            clear = not any(
                other.left() - 1 < x < other.right() and other.top() > box.top() for other in taken
            )
            painter.drawLine(QLineF(x, box.bottom() if clear else area.top(), x, area.bottom()))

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
    for shift, rise in product((width / 2, 4, width - 4), _RISES):
        box = QRectF(min(x - shift, area.right() - width), area.top() - rise, width, 14)
        if not any(box.adjusted(-5, 0, 5, 0).intersects(other) for other in taken):
            return box
    return None
