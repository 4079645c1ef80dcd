"""The one renderer of figures, on screen and off. Importing it loads pyqtgraph, which is slow."""

from dataclasses import replace

import pyqtgraph as pg
from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent, QTransform
from PySide6.QtWidgets import QFrame, QGraphicsView

from gui.charts.bars import BarsLayer
from gui.charts.curve import Curve
from gui.charts.diagram import DiagramLayer
from gui.charts.frame import Frame, paint_axis_names, paint_ticks
from gui.charts.grid import GridLayer
from gui.charts.heat import heat
from gui.charts.layer import Canvas, Hover, Layer
from gui.charts.matrix import MatrixLayer
from gui.charts.plot import PlotLayer
from gui.kit.paint import pen, smooth
from gui.kit.theme import MARGIN, Theme
from gui.model.figure import (
    NOTHING,
    Bars,
    Diagram,
    Figure,
    Grid,
    Lens,
    MatrixGrid,
    Plot,
)

_MOST_ZOOM = 500


class Chart(pg.GraphicsView):  # type: ignore[misc]
    """pyqtgraph zooms, and draws the curves and image; words and bars are painted over them."""

    def __init__(self, theme: Theme) -> None:
        self.figure: Figure | None = None
        super().__init__(background=None)
        self.theme, self.lens, self.layer, self.area = theme, Lens(), Layer(), QRectF()
        self._lit, self._hover = NOTHING, Hover()
        self._curves: list[Curve] = []
        self._placed: object = None
        self._top = 0.0  # of the data, in pixels
        self.setCacheMode(QGraphicsView.CacheModeFlag.CacheNone)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        # Left to the scene, a change of range would be painted twice.
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.NoViewportUpdate)
        self._box = pg.ViewBox(enableMenu=False, defaultPadding=0)
        self._box.disableAutoRange()
        self._image = pg.ImageItem(axisOrder="row-major")
        self._box.addItem(self._image)
        self.scene().addItem(self._box)
        self._box.sigRangeChanged.connect(self._repaint)

    def restyle(self, theme: Theme) -> None:
        self.theme = theme
        if self.figure:
            self.present(self.figure)

    def present(self, figure: Figure) -> None:
        """A zoom outlasts the figure if the axes do, and a hidden curve if the curves do."""
        lens, before = figure.lens or self.lens, self.layer
        if not figure.lens and _colours(figure) != _colours(self.figure):
            lens = replace(lens, hidden=frozenset())
        if not _same_curves(figure, self.figure):
            self._top = 0
        self.figure, self.layer = figure, (layer := _layer_for(figure, lens))
        same_axes = figure.lens or layer.zoom_key == before.zoom_key
        self.lens = lens if same_axes else replace(lens, window=None)
        self.setAccessibleName(figure.title)
        series = layer.shown if isinstance(layer, PlotLayer) else ()
        while len(self._curves) < len(series):
            self._curves.append(Curve())
            self._box.addItem(self._curves[-1], ignoreBounds=True)
        for index, curve in enumerate(self._curves):
            curve.setVisible(index < len(series) and len(series[index].x) > 1)
            if curve.isVisible() and isinstance(layer, PlotLayer):
                curve.trace(series[index], layer, self.theme)
        self._image.setVisible(isinstance(figure, Grid | MatrixGrid))
        if isinstance(figure, Grid | MatrixGrid):
            self._image.setImage(heat(self.theme, figure.scale, figure.cells), autoLevels=False)
            self._image.setRect(layer.extent(QRectF()))
        self._box.setMouseEnabled(layer.zoom_key is not None, layer.zoom_key is not None)
        self._lay_out()

    def _lay_out(self) -> None:
        if not self.figure:
            return
        layer = self.layer
        self.frame = Frame(self.figure, self.width(), layer.keys, layer.scale)
        # Words that come and go, as in a drag, must not move the curves.
        self._top = top = max(self._top, self.frame.bottom)
        width, height = self.width() - MARGIN - 4, self.height() - top - layer.below
        self.area = area = layer.area(QRectF(0, top, max(width, 160), max(height, 40)))
        whole = layer.extent(area)
        # In a drag the axes seldom change, and pyqtgraph is slow to find that they have not.
        if (area, whole, layer.downward) != self._placed:
            self._place_box(area, whole, layer.downward)
        seen = QRectF(*self.lens.window) if self.lens.window else whole
        if seen.getRect() != self._box.viewRect().getRect():  # Qt's own comparison is fuzzy
            self._box.setRange(seen, padding=0)
        self._repaint()

    def _place_box(self, area: QRectF, whole: QRectF, downward: bool) -> None:
        self._placed = area, whole, downward
        self._box.setGeometry(area)
        self._box.invertY(downward)
        self._box.setLimits(
            xMin=whole.left(),
            xMax=whole.right(),
            yMin=whole.top(),
            yMax=whole.bottom(),
            minXRange=whole.width() / _MOST_ZOOM,
            minYRange=whole.height() / _MOST_ZOOM,
        )

    def _repaint(self) -> None:
        self.viewport().update()

    def to_pixels(self) -> QTransform:
        (left, right), (low, high) = self._box.viewRange()
        area, down = self.area, self.layer.downward
        sx, sy = area.width() / (right - left), area.height() / (high - low) * (1 if down else -1)
        top = area.top() if down else area.bottom()
        return QTransform(sx, 0, 0, sy, area.left() - left * sx, top - low * sy)

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        if self.figure:
            marks = self.layer.ticks(self._box.viewRect(), self.area)
            canvas = Canvas(painter, self.theme, self.area, self.to_pixels(), self._lit)
            paint_ticks(canvas, *marks, self.layer.grid_lines)

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        if not self.figure:
            return
        smooth(painter)
        layer, area, to_pixels = self.layer, self.area, self.to_pixels()
        self.frame.paint(painter, self.theme)
        paint_axis_names(painter, self.theme, area, layer.x_name, layer.y_name)
        layer.paint(Canvas(painter, self.theme, area, to_pixels, self._lit))
        if self._hover.guide is not None:
            x = to_pixels.map(QPointF(self._hover.guide, 0)).x()
            if area.left() <= x <= area.right():
                painter.setPen(pen(self.theme.colour("faint")))
                painter.drawLine(QLineF(x, area.top(), x, area.bottom()))

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        self._top = 0
        self._lay_out()

    def paintEvent(self, event: QPaintEvent) -> None:
        # Entering Python once here, not once an item, keeps a busy worker from stalling the view.
        super().paintEvent(event)


def _colours(figure: Figure | None) -> list[str]:
    series = figure.series if isinstance(figure, Plot) else ()
    return [each.colour for each in series if each.style != "ghost"]


def _same_curves(figure: Figure, before: Figure | None) -> bool:
    return bool(_colours(figure)) and _colours(figure) == _colours(before)


def _layer_for(figure: Figure, lens: Lens) -> Layer:
    match figure:
        case Plot():
            return PlotLayer(figure, lens.hidden)
        case Bars():
            return BarsLayer(figure)
        case Grid():
            return GridLayer(figure)
        case MatrixGrid():
            return MatrixLayer(figure)
        case Diagram():
            return DiagramLayer(figure)
    raise TypeError(figure)
