"""The one renderer of figures, on screen and off. Importing it loads pyqtgraph, which is slow."""

import html

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QLineF, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QResizeEvent, QTransform
from PySide6.QtWidgets import QFrame, QGraphicsView, QToolTip

from core.words import abridged
from gui.charts.bars import BarsLayer
from gui.charts.frame import Frame, paint_axis_names, ticks
from gui.charts.grid import GridLayer
from gui.charts.heat import heat
from gui.charts.layer import Canvas, Hover, Layer
from gui.charts.plot import PlotLayer
from gui.kit.paint import pen, smooth
from gui.kit.theme import MARGIN, Theme, font
from gui.model.figure import NOTHING, Bars, Figure, Grid, Plot, Series, Squares

_BELOW = 46
_BESIDE = 60


class _Curve(pg.PlotCurveItem):  # type: ignore[misc]
    def _shouldUseFillPathList(self) -> bool:
        """pyqtgraph would fill under the curve in strips, whose seams show in an export."""
        return False


class Chart(pg.GraphicsView):  # type: ignore[misc]
    """pyqtgraph draws the axes, curves and image; words and bars are painted over them."""

    pointed = Signal(object)

    def __init__(self, theme: Theme) -> None:
        self.figure: Figure | None = None
        super().__init__(background=None)
        self.theme, self._lit, self._hover = theme, NOTHING, Hover()
        self._layer, self._area = Layer(), QRectF()
        self._curves: list[_Curve] = []
        self._ticks: dict[str, object] = {}
        self.setCacheMode(QGraphicsView.CacheModeFlag.CacheNone)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self._box = pg.ViewBox(enableMenu=False, defaultPadding=0)
        self._box.disableAutoRange()
        self._image = pg.ImageItem(axisOrder="row-major")
        self._box.addItem(self._image)
        self._axes = {side: pg.AxisItem(side, maxTickLength=0) for side in ("left", "bottom")}
        for item in (*self._axes.values(), self._box):
            self.scene().addItem(item)
        for axis in self._axes.values():
            axis.setStyle(tickFont=font(11), tickTextOffset=6, hideOverlappingLabels=False)
            axis.setStyle(autoExpandTextSpace=False, textFillLimits=[(0, 9)])
        self._box.sigRangeChanged.connect(self._place_ticks)
        self.restyle(theme)

    def restyle(self, theme: Theme) -> None:
        self.theme = theme
        for axis in self._axes.values():
            axis.setPen(pg.mkPen(None))
            axis.setTextPen(theme.colour("muted"))
        if self.figure:
            self.present(self.figure)

    def present(self, figure: Figure) -> None:
        before, self.figure, self._layer = self.figure, figure, _layer_for(figure)
        self.setAccessibleName(figure.title)
        series = figure.series if isinstance(figure, Plot) else ()
        while len(self._curves) < len(series):
            self._curves.append(_Curve())
            self._box.addItem(self._curves[-1], ignoreBounds=True)
        for index, curve in enumerate(self._curves):
            curve.setVisible(index < len(series) and len(series[index].x) > 1)
            if curve.isVisible():
                self._draw(curve, series[index])
        self._image.setVisible(isinstance(figure, Grid))
        if isinstance(figure, Grid):
            self._image.setImage(heat(self.theme, figure.scale, figure.cells), autoLevels=False)
            self._image.setRect(self._layer.extent(QRectF()))
        zoomable = isinstance(figure, Grid) and not figure.row_names
        self._box.setMouseEnabled(zoomable, zoomable)
        same_grid = (
            isinstance(before, Grid)
            and isinstance(figure, Grid)
            and before.cells.shape == figure.cells.shape
        )
        self._lay_out(keep_zoom=zoomable and same_grid)

    def light(self, squares: Squares) -> None:
        if squares != self._lit and not isinstance(self.figure, Plot):
            self._lit = squares
            self.viewport().update()

    def _draw(self, curve: _Curve, series: Series) -> None:
        x, y, colour = series.x, np.nan_to_num(series.y), self.theme.colour(series.colour)
        stepped = series.style in ("columns", "outline") or (
            series.style == "ghost" and self._has_columns()
        )
        if stepped:
            half = np.diff(x) / 2
            x = np.concatenate([x[:1] - half[0], x[:-1] + half, x[-1:] + half[-1]])
        filled = series.style == "columns"
        dashes = Qt.PenStyle.DotLine if series.style == "ghost" else Qt.PenStyle.SolidLine
        curve.setData(
            x,
            y,
            stepMode="center" if stepped else None,
            pen=pg.mkPen(colour, width=1 if filled else 1.5 if stepped else 2, style=dashes),
            fillLevel=0 if filled else None,
            brush=self.theme.colour(series.colour, 0.38) if filled else None,
            antialias=not stepped,
        )

    def _has_columns(self) -> bool:
        return isinstance(self.figure, Plot) and self.figure.series[0].style == "columns"

    def _lay_out(self, keep_zoom: bool = False) -> None:
        if not self.figure:
            return
        layer = self._layer
        self._frame = Frame(self.figure, self.width(), layer.keys, layer.scale)
        top = self._frame.bottom
        room = QRectF(
            0, top, max(self.width() - MARGIN - 4, 160), max(self.height() - top - _BELOW, 40)
        )
        self._area = area = layer.area(room)
        self._box.setGeometry(area)
        self._box.invertY(layer.downward)
        self._axes["left"].setGeometry(area.left() - _BESIDE, area.top(), _BESIDE, area.height())
        self._axes["left"].setWidth(_BESIDE)
        self._axes["bottom"].setGeometry(area.left(), area.bottom(), area.width(), 22)
        if not keep_zoom:
            whole = layer.extent(area)
            self._box.setLimits(
                xMin=whole.left(), xMax=whole.right(), yMin=whole.top(), yMax=whole.bottom()
            )
            self._box.setRange(whole, padding=0)
        self._place_ticks()

    def _place_ticks(self) -> None:
        layer, (xs, ys) = self._layer, self._box.viewRange()
        across = ticks(layer.x, xs, self._area.width() / 56) if layer.numbered_columns else []
        up = ticks(layer.y, ys, self._area.height() / 40) if layer.y else []
        # An axis redraws all its text when touched, so leave it alone while its range holds.
        for side, span, marks in (
            ("bottom", xs, across),
            ("left", ys[:: -1 if layer.downward else 1], up),
        ):
            if self._ticks.get(side) != (span, marks):
                self._ticks[side] = (span, marks)
                self._axes[side].setRange(*span)
                self._axes[side].setTicks([marks])
        self._grid_lines = up if isinstance(self.figure, Plot) else across
        self.viewport().update()

    def _to_pixels(self) -> QTransform:
        (left, right), (low, high) = self._box.viewRange()
        area, down = self._area, self._layer.downward
        sx, sy = area.width() / (right - left), area.height() / (high - low) * (1 if down else -1)
        top = area.top() if down else area.bottom()
        return QTransform(sx, 0, 0, sy, area.left() - left * sx, top - low * sy)

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        if not self.figure or isinstance(self.figure, Grid):
            return
        area, to_pixels = self._area, self._to_pixels()
        for value, _ in self._grid_lines:
            at = to_pixels.map(QPointF(value, value))
            painter.setPen(
                pen(self.theme.colour("line" if value else "faint", 0.7 if value else 1))
            )
            if isinstance(self.figure, Plot):
                painter.drawLine(QLineF(area.left(), at.y(), area.right(), at.y()))
            else:
                painter.drawLine(QLineF(at.x(), area.top(), at.x(), area.bottom()))

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        if not self.figure:
            return
        smooth(painter)
        layer, area, to_pixels = self._layer, self._area, self._to_pixels()
        self._frame.paint(painter, self.theme)
        paint_axis_names(painter, self.theme, area, layer.x.name, layer.y.name if layer.y else "")
        layer.paint(Canvas(painter, self.theme, area, to_pixels, self._lit))
        if self._hover.guide is not None:
            x = to_pixels.map(QPointF(self._hover.guide, 0)).x()
            painter.setPen(pen(self.theme.colour("accent")))
            painter.drawLine(QLineF(x, area.top(), x, area.bottom()))

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        self._lay_out()

    def paintEvent(self, event: QPaintEvent) -> None:
        # Entering Python once here, not once an item, keeps a busy worker from stalling the view.
        super().paintEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        at = event.position()
        inside = self.figure and self._area.adjusted(-self._area.left(), 0, 0, 0).contains(at)
        self._point(
            self._layer.hover(self._to_pixels().inverted()[0].map(at)) if inside else Hover()
        )
        words = html.escape(abridged(self._hover.words, 100))
        tip = words and f"<div style='white-space: pre'>{words}</div>"
        QToolTip.showText(event.globalPosition().toPoint(), tip, self)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._lay_out()

    def leaveEvent(self, event: QEvent) -> None:
        self._point(Hover())

    def _point(self, hover: Hover) -> None:
        if hover != self._hover:
            self._hover = hover
            self.viewport().update()
            self.pointed.emit(hover.squares)


def _layer_for(figure: Figure) -> Layer:
    match figure:
        case Plot():
            return PlotLayer(figure)
        case Bars():
            return BarsLayer(figure)
        case Grid():
            return GridLayer(figure)
    raise TypeError(figure)
