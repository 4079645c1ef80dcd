"""Curves over an axis: their range, markers and error bars.

On a logarithmic axis, the chart's coordinates are the logarithms of the figure's.
"""

import math

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt

from core.arrays import Floats
from gui.charts.layer import AXIS_ROOM, Canvas, Hover, Layer
from gui.charts.ticks import Ticks, log_ticks, round_step, ticks
from gui.kit.paint import CENTRE, LEFT, RIGHT, pen, saved, shape, width_of, write
from gui.kit.theme import MARGIN, font, ink_on
from gui.model.figure import Key, Plot, Series

_FLAG_ROW, _READING_ROW = 15, 30
_DECADES = 5


class PlotLayer(Layer):
    grid_lines = Qt.Orientation.Horizontal

    def __init__(self, figure: Plot, hidden: frozenset[int]) -> None:
        self.figure, self.x_name, self.y_name = figure, figure.x.name, figure.y.name
        self.zoom_key = axes_of(figure)
        named = [
            Key(each.name, each.colour, each.style, off=index in hidden)
            for index, each in enumerate(figure.series)
            if each.style != "ghost"
        ]
        self.keys = named if len(named) > 1 else []
        self.shown = [
            s for index, s in enumerate(figure.series) if index not in hidden and len(s.x)
        ]
        self._flag_rows = (len(figure.markers) + 1) // 2
        self._whole = self._range()
        self.reading = figure.reading if self.shown else None
        self.quote, self.reading_colour = "", "accent"
        if self.reading:
            self.quote = self.reading.words(hidden)
            self.reading_colour = figure.series[self.reading.speaks_of(hidden)].colour
        self.handle = QRectF()  # around the quote, in pixels

    def area(self, room: QRectF) -> QRectF:
        above = self._flag_rows * _FLAG_ROW + (_READING_ROW if self.figure.reading else 0)
        left = AXIS_ROOM + 8 if self.figure.log_y else AXIS_ROOM
        return room.adjusted(left, max(above + 5, 12), 0, 0)

    def extent(self, area: QRectF) -> QRectF:
        return self._whole

    def _range(self) -> QRectF:
        figure, series = self.figure, [each for each in self.figure.series if len(each.x)]
        right = figure.right or max((float(each.x[-1]) for each in series), default=1) or 1
        if figure.x.decimals == 0 and any(each.style == "columns" for each in series):
            right += 0.5
        heights = _known(np.concatenate([[0.0], *(each.y for each in self.shown)]))
        peak = float(heights.max()) or 1
        step = round_step(peak, 7)
        left, low, top = 0.0, 0.0, figure.top or step * math.ceil(peak * 1.02 / step)
        if figure.log_x:
            first = min((float(s.x[s.x > 0].min(initial=right)) for s in series), default=1)
            left, right = math.log10(min(first, right / 2)), math.log10(right)
        if figure.log_y:
            top = math.log10(figure.top or 1.5 * peak)
            least = math.log10(heights[heights > 0].min(initial=peak))
            low = math.floor(min(max(least, top - _DECADES), top - 0.5))
        return QRectF(left, low, right - left, top - low)

    def across(self, x: Floats | float) -> Floats:
        return _placed(x, self.figure.log_x, self._whole.left())

    def up(self, y: Floats) -> Floats:
        return _placed(_known(y), self.figure.log_y, self._whole.top())

    @property
    def floor(self) -> float:
        """Where columns stand."""
        return float(_placed(0.0, self.figure.log_y, self._whole.top()))

    def x_at(self, point: QPointF) -> float:
        x = min(max(point.x(), self._whole.left()), self._whole.right())
        return float(10**x if self.figure.log_x else x)

    def is_stepped(self, series: Series) -> bool:
        like = self.figure.series[0] if series.style == "ghost" else series
        return like.style in ("columns", "outline")

    def ticks(self, seen: QRectF, area: QRectF) -> tuple[Ticks, Ticks]:
        figure = self.figure
        across, up = (log_ticks if log else ticks for log in (figure.log_x, figure.log_y))
        room = 76 if self.x_at(seen.topRight()) >= 1e5 else 56
        return (
            across(figure.x, seen.left(), seen.right(), area.width() / room),
            up(figure.y, seen.top(), seen.bottom(), area.height() / 40),
        )

    def paint(self, canvas: Canvas) -> None:
        painter = canvas.painter
        for series in self.shown:
            if series.error is not None:
                ends = self.up(series.y - series.error), self.up(series.y + series.error)
                with saved(painter):
                    painter.setClipRect(canvas.area)
                    painter.setPen(pen(canvas.theme.colour(series.colour, 0.5)))
                    for x, low, high in zip(self.across(series.x), *ends, strict=True):
                        painter.drawLine(canvas.to_pixels.map(QLineF(x, low, x, high)))
        self._paint_reading(canvas)
        self._paint_markers(canvas)

    def _pixel(self, canvas: Canvas, x: float) -> float | None:
        """None if it is out of sight."""
        pixel = canvas.to_pixels.map(QPointF(float(self.across(x)), 0)).x()
        return pixel if canvas.area.left() - 0.5 <= pixel <= canvas.area.right() + 0.5 else None

    def _paint_reading(self, canvas: Canvas) -> None:
        if not (reading := self.reading):
            return
        painter, area, theme, face = canvas.painter, canvas.area, canvas.theme, font(12, True)
        x, ink = self._pixel(canvas, reading.x), theme.colour(self.reading_colour)
        width = min(width_of(self.quote, face) + 18, area.right())
        left = min(max((x or area.center().x()) - width / 2, MARGIN), area.right() + 8 - width)
        top = area.top() - self._flag_rows * _FLAG_ROW - _READING_ROW - 2
        self.handle = QRectF(left, top, width, 22)
        shape(painter, ink)
        painter.drawRoundedRect(self.handle, 6, 6)
        write(painter, self.handle, self.quote, face, ink_on(ink), CENTRE)
        if x is not None:
            painter.setPen(pen(ink, 2))
            painter.drawLine(QLineF(x, self.handle.bottom(), x, area.bottom()))

    def _paint_markers(self, canvas: Canvas) -> None:
        """Flags point outward, and inner ones stand taller, so that no line crosses a flag.

        One for which there is no room is left out, the strong ones last.
        """
        area, painter, theme = canvas.area, canvas.painter, canvas.theme
        markers = sorted(self.figure.markers, key=lambda marker: marker.x)
        taken: list[QRectF] = []
        for index in sorted(range(len(markers)), key=lambda index: not markers[index].strong):
            marker, face = markers[index], font(11, markers[index].strong)
            if (x := self._pixel(canvas, marker.x)) is None:
                continue
            width, row = width_of(marker.text, face) + 5, min(index, len(markers) - 1 - index)
            leftward = index < len(markers) // 2 or x + width > area.right() + MARGIN
            rise = 3 + _FLAG_ROW * (row + 1)
            flag = QRectF(x - width if leftward else x, area.top() - rise, width, _FLAG_ROW - 1)
            if flag.left() < 0 or any(flag.intersects(other) for other in taken):
                continue
            taken.append(flag)
            ink = theme.colour("text" if marker.strong else "muted")
            if self.figure.reading:  # whose line passes behind
                painter.fillRect(flag.adjusted(1, 0, -1, 0), theme.colour("surface"))
            write(painter, flag, marker.text, face, ink, LEFT if leftward else RIGHT)
            dashes = Qt.PenStyle.SolidLine if marker.strong else Qt.PenStyle.DotLine
            painter.setPen(pen(ink, 1, dashes))
            painter.drawLine(QLineF(x, flag.top() + 2, x, area.bottom()))

    def hover(self, point: QPointF) -> Hover:
        figure, series = self.figure, [each for each in self.shown if each.style != "ghost"]
        if not series:
            return Hover()
        longest = max(series, key=lambda each: each.x[-1])
        x = float(longest.x[np.abs(longest.x - self.x_at(point)).argmin()])
        lines = [f"{figure.x.name}: {figure.x.write(x)}"]
        for each in series:
            value = float(each.y[np.abs(each.x - x).argmin()])
            lines.append(f"{each.name}: {figure.y.write(value, figure.y.decimals + 1)}")
        return Hover("\n".join(lines), guide=float(self.across(x)))


def axes_of(figure: Plot) -> object:
    return figure.x.name, figure.y.name, figure.log_x, figure.log_y


def _known(heights: Floats) -> Floats:
    return np.where(np.isfinite(heights), heights, 0.0)


def _placed(values: Floats | float, log: bool, least: float) -> Floats:
    """What has no logarithm goes just beyond the edge."""
    return np.log10(np.maximum(values, 10 ** (least - 0.1))) if log else np.asarray(values)
