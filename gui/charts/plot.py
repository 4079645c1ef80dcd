"""Curves over an axis: their range, markers and error bars."""

import math

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt

from gui.charts.frame import round_step
from gui.charts.layer import AXIS_ROOM, Canvas, Hover, Layer
from gui.kit.paint import LEFT, RIGHT, pen, width_of, write
from gui.kit.theme import MARGIN, font
from gui.model.figure import Key, Plot

_RISES = (19, 33, 47)  # the rows in which markers are named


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
                lows, highs = np.maximum(series.y - series.error, 0), series.y + series.error
                for x, low, high in zip(series.x, lows, highs, strict=True):
                    bar = canvas.to_pixels.map(QLineF(x, low, x, high))
                    if high > low and bar.x1() <= area.right() and bar.y2() >= area.top():
                        painter.drawLine(bar)
        self._paint_markers(canvas)

    def _paint_markers(self, canvas: Canvas) -> None:
        """Flags point outward, and inner ones stand taller, so that no line crosses a flag."""
        area, painter = canvas.area, canvas.painter
        markers = sorted(self.figure.markers, key=lambda marker: marker.x)
        half = len(markers) // 2
        taken: list[QRectF] = []
        for index in (*range(half), *reversed(range(half, len(markers)))):
            marker = markers[index]
            x = canvas.to_pixels.map(QPointF(marker.x, 0)).x()
            if not area.left() <= x <= area.right():
                continue
            face = font(11, marker.strong)
            width = width_of(marker.text, face) + 4
            leftward = index < half or x + width > area.right() + MARGIN
            for rise in _RISES:
                flag = QRectF(x - width if leftward else x, area.top() - rise, width, 14)
                if not any(flag.intersects(other) for other in taken):
                    break
            taken.append(flag)
            ink = canvas.theme.colour("text" if marker.strong else "muted")
            write(painter, flag, marker.text, face, ink, LEFT if leftward else RIGHT)
            painter.setPen(
                pen(ink, 1, Qt.PenStyle.SolidLine if marker.strong else Qt.PenStyle.DotLine)
            )
            painter.drawLine(QLineF(x, flag.top() + 2, x, area.bottom()))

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
