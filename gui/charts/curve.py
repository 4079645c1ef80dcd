"""One series of a plot, as an item of pyqtgraph's."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from gui.charts.plot import PlotLayer
from gui.kit.theme import Theme
from gui.model.figure import Series

_DASHES = {"ghost": Qt.PenStyle.DotLine, "dashed": Qt.PenStyle.DashLine}


class Curve(pg.PlotCurveItem):  # type: ignore[misc]
    """It is told only what has changed: in a drag, the points of one curve and no more."""

    _look: object = None
    _points: object = None

    def trace(self, series: Series, layer: PlotLayer, theme: Theme) -> None:
        x, stepped, filled = series.x, layer.is_stepped(series), series.style == "columns"
        if stepped:
            half = (x[1:] - x[:-1]) / 2
            x = np.concatenate([x[:1] - half[0], x[:-1] + half, x[-1:] + half[-1]])
        x, y = layer.across(x), layer.up(series.y)
        if (look := (series.style, series.colour, stepped, theme)) != self._look:
            self._look = look
            width = 1 if filled else 1.5 if stepped else 2
            dashes = _DASHES.get(series.style, Qt.PenStyle.SolidLine)
            self.setPen(theme.colour(series.colour), width=width, style=dashes)
            self.setBrush(theme.colour(series.colour, 0.38) if filled else None)
        floor = layer.floor if filled else None
        if (points := (x.tobytes(), y.tobytes(), floor)) != self._points:
            self._points = points
            mode = "center" if stepped else None
            self.setData(x, y, stepMode=mode, fillLevel=floor, antialias=not stepped)

    def _shouldUseFillPathList(self) -> bool:
        """pyqtgraph would fill under the curve in strips, whose seams show in an export."""
        return False

    def paint(self, painter: QPainter, option: object, widget: QWidget | None) -> None:
        """Loose segments are quicker on screen, but an export takes one path."""
        self.opts["segmentedLineMode"] = "auto" if widget else "off"
        super().paint(painter, option, widget)

    def boundingRect(self) -> QRectF:
        """All that is in view. To measure it is slow, and the chart sets its own range."""
        box = self.getViewBox()
        return QRectF(box.viewRect()) if isinstance(box, pg.ViewBox) else QRectF()
