"""The chart on screen, which answers the pointer and the keys."""

import html
from dataclasses import replace

from PySide6.QtCore import QEvent, QObject, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QWheelEvent
from PySide6.QtWidgets import QToolTip

from core.words import abridged
from gui.charts.chart import Chart
from gui.charts.layer import Hover
from gui.charts.plot import PlotLayer
from gui.kit.paint import pen, shape
from gui.kit.theme import Theme
from gui.model.figure import Figure, Plot, Reading, Squares

_REACH = 8  # pixels from a marker's line
_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_PageDown: -10, Qt.Key.Key_PageUp: 10}


class _NoSceneTips(QObject):
    """When the pointer rests, the scene would put its own empty tip in place of the readout."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        return event.type() == QEvent.Type.ToolTip


class LiveChart(Chart):
    """The wheel zooms, over an axis only that one, and a double-click shows everything."""

    pointed = Signal(object)
    marked = Signal(float)  # where the reading is wanted
    zoomed = Signal(bool)

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self._grip: float | None = None  # while the reading is dragged, pixels from it to the hand
        self._box.sigRangeChangedManually.connect(self._keep_zoom)
        self.viewport().installEventFilter(_NoSceneTips(self))

    @property
    def reading(self) -> Reading | None:
        return self.layer.reading if isinstance(self.layer, PlotLayer) else None

    def present(self, figure: Figure) -> None:
        super().present(figure)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus if self.reading else Qt.FocusPolicy.NoFocus)
        self.setAccessibleDescription(self.layer.quote if isinstance(self.layer, PlotLayer) else "")
        self.zoomed.emit(bool(self.lens.window))

    def light(self, squares: Squares) -> None:
        if squares != self._lit and not isinstance(self.figure, Plot):
            self._lit = squares
            self.viewport().update()

    def show_all(self) -> None:
        self.lens = replace(self.lens, window=None)
        self._lay_out()
        self.zoomed.emit(False)

    def _keep_zoom(self) -> None:
        seen, whole = self._box.viewRect(), self.layer.extent(self.area)
        if min(seen.width() / whole.width(), seen.height() / whole.height()) < 0.999:
            self.lens = replace(self.lens, window=seen.getRect())
            self.zoomed.emit(True)
        else:
            self.show_all()

    def _data(self, pixel: QPointF) -> QPointF:
        return self.to_pixels().inverted()[0].map(pixel)

    def _key_at(self, pixel: QPointF) -> int | None:
        return self.frame.key_at(pixel) if isinstance(self.figure, Plot) else None

    def _line(self, layer: PlotLayer, reading: Reading) -> float:
        return self.to_pixels().map(QPointF(float(layer.across(reading.x)), 0)).x()

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        """The reading has a grip only here: in a saved picture there is nothing to drag."""
        super().drawForeground(painter, rect)
        if self.reading and isinstance(self.layer, PlotLayer):
            x, area = self._line(self.layer, self.reading), self.area
            if area.left() - 0.5 <= x <= area.right() + 0.5:
                ink = self.theme.colour(self.layer.reading_colour)
                shape(painter, self.theme.colour("surface"), pen(ink, 2))
                painter.drawRoundedRect(QRectF(x - 4, area.center().y() - 11, 8, 22), 4, 4)

    def _grip_at(self, pixel: QPointF) -> float | None:
        """Until the chart is zoomed, when a drag pans it, the reading jumps to any press."""
        if not (self.reading and isinstance(self.layer, PlotLayer)):
            return None
        line = self._line(self.layer, self.reading)
        if self.layer.handle.contains(pixel):
            return pixel.x() - min(max(line, self.area.left()), self.area.right())
        near = abs(pixel.x() - line) <= _REACH or not self.lens.window
        return 0.0 if near and self.area.contains(pixel) else None

    def _mark(self, x: float) -> None:
        if reading := self.reading:
            self.marked.emit(max(round(x / reading.step), 1) * reading.step)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at, left = event.position(), event.button() == Qt.MouseButton.LeftButton
        self._grip = self._grip_at(at) if left else None
        if left and self.figure and (key := self._key_at(at)) is not None:
            self.lens = replace(self.lens, hidden=self.lens.hidden ^ {key})
            self.present(self.figure)
        elif self._grip is not None:
            self.mouseMoveEvent(event)
        elif left:
            super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._grip = None
        super().mouseReleaseEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at, hover = event.position(), Hover()
        if self._grip is not None and isinstance(self.layer, PlotLayer):
            self._mark(self.layer.x_at(self._data(at - QPointF(self._grip, 0))))
        elif self.figure:
            super().mouseMoveEvent(event)
            cursor = Qt.CursorShape.ArrowCursor
            if self._key_at(at) is not None:
                cursor, hover = Qt.CursorShape.PointingHandCursor, Hover("Click to hide or show")
            elif self._grip_at(at) is not None:
                cursor = Qt.CursorShape.SizeHorCursor
            if self.area.adjusted(-self.area.left(), 0, 0, 0).contains(at):
                hover = self.layer.hover(self._data(at))
            self.viewport().setCursor(cursor)
        self._point(hover)
        words = html.escape(abridged(hover.words, 100))
        tip = words and f"<div style='white-space: pre'>{words}</div>"
        QToolTip.showText(event.globalPosition().toPoint(), tip, self)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._key_at(event.position()) is None:
            self.show_all()
        else:
            self.mousePressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.layer.zoom_key is None:
            return
        at, area, factor = event.position(), self.area, 0.998 ** event.angleDelta().y()
        both = not isinstance(self.layer, PlotLayer)
        x = factor if both or at.x() >= area.left() else 1
        y = factor if both or at.y() <= area.bottom() else 1
        about = self._data(at)
        if isinstance(self.figure, Plot) and not self.figure.log_y and self.figure.top is None:
            about.setY(self._box.viewRect().top())  # columns keep their feet
        self._box.scaleBy((x, y), about)
        self._keep_zoom()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.reading and (steps := _STEPS.get(Qt.Key(event.key()))):
            self._mark(self.reading.x + steps * self.reading.step)
        else:
            event.ignore()

    def leaveEvent(self, event: QEvent) -> None:
        self._point(Hover())

    def _point(self, hover: Hover) -> None:
        if hover != self._hover:
            self._hover = hover
            self.viewport().update()
            self.pointed.emit(hover.squares)
