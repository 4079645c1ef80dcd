"""Records painting as plain shapes, to be replayed at any scale, on any device and thread.

pyqtgraph draws with cosmetic pens in data coordinates. Enlarged, those stay hairlines, and in SVG
they become strokes that many viewers cannot scale. Here they get real widths.
"""

from itertools import groupby
from typing import Any

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFont,
    QGuiApplication,
    QImage,
    QPaintDevice,
    QPaintEngine,
    QPainter,
    QPainterPath,
    QPen,
    QPolygonF,
    QTextItem,
    QTransform,
)

from core.progress import checkpoint
from gui.export.outlines import paint_outlined
from gui.kit.paint import Paint, saved

_MOST_CELLS = 600  # a side, for an image that is turned into rectangles


def record(size: QSizeF, paint: Paint, outline_text: bool = False) -> Paint:
    """With `outline_text`, letters become shapes, over invisible text that can be searched."""
    engine = _Engine(outline_text)
    device = _Device(size, engine)
    with _Painter(device) as painter:
        paint(painter)
    strokes = engine.strokes

    def replay(target: QPainter) -> None:
        for stroke in strokes:
            checkpoint()
            with saved(target):
                stroke(target)

    return replay


class _Painter(QPainter):
    """Goes straight to the engine, since PySide never frees the points that it passes on."""

    def drawPolygon(self, points: Any) -> None:  # type: ignore[override]
        self.paintEngine().drawPolygon(points, QPaintEngine.PolygonDrawMode.OddEvenMode)

    def drawPolyline(self, points: Any) -> None:
        self.paintEngine().drawPolygon(points, QPaintEngine.PolygonDrawMode.PolylineMode)

    def drawLine(self, *ends: Any) -> None:
        line = QLineF(*ends)
        self.drawPolyline([line.p1(), line.p2()])

    def drawLines(self, lines: Any) -> None:  # type: ignore[override]
        for line in lines:
            self.drawLine(line)


class _Device(QPaintDevice):
    def __init__(self, size: QSizeF, engine: QPaintEngine) -> None:
        super().__init__()
        self._size, self._engine = size, engine
        self._dpi = round(QGuiApplication.primaryScreen().logicalDotsPerInch())

    def paintEngine(self) -> QPaintEngine:
        return self._engine

    def metric(self, metric: QPaintDevice.PaintDeviceMetric) -> int:
        kind = QPaintDevice.PaintDeviceMetric
        return {
            kind.PdmWidth: round(self._size.width()),
            kind.PdmHeight: round(self._size.height()),
            kind.PdmDepth: 32,
            kind.PdmDevicePixelRatio: 1,
            kind.PdmDevicePixelRatioScaled: round(QPaintDevice.devicePixelRatioFScale()),
        }.get(metric, self._dpi)


class _Engine(QPaintEngine):
    def __init__(self, outline_text: bool) -> None:
        super().__init__(QPaintEngine.PaintEngineFeature.AllFeatures)
        self._outline_text = outline_text
        self.strokes: list[Paint] = []

    def begin(self, device: QPaintDevice) -> bool:
        return True

    def end(self) -> bool:
        return True

    def type(self) -> QPaintEngine.Type:
        return QPaintEngine.Type.User

    def updateState(self, state: object) -> None:
        """The state is read from the painter at each stroke instead."""

    def drawPath(self, path: QPainterPath) -> None:
        self._shape(QPainterPath(path), filled=True)

    def drawPolygon(self, points: Any, mode: Any = None) -> None:
        path = QPainterPath()
        path.addPolygon(QPolygonF([QPointF(point) for point in points]))
        closed = mode != QPaintEngine.PolygonDrawMode.PolylineMode
        if closed:
            path.closeSubpath()
        self._shape(path, filled=closed)

    def drawTextItem(self, at: Any, item: QTextItem) -> None:
        at, text, face = QPointF(at), item.text(), QFont(item.font())
        ink = self.painter().pen().color()
        outline = self._outline_text
        # Shaped again on its own, a run would forget that its line broke, and which way it goes.
        if text.endswith("\N{SOFT HYPHEN}"):
            text = text[:-1] + "-"
        backward = item.renderFlags() & QTextItem.RenderFlag.RightToLeft
        text = f"\N{RIGHT-TO-LEFT EMBEDDING}{text}" if backward else text

        def stroke(target: QPainter) -> None:
            if outline:
                paint_outlined(target, at, face, text, ink)
                target.setOpacity(0)
            target.setFont(face)
            target.setPen(ink)
            target.drawText(at, "".join(filter(str.isprintable, text)) if outline else text)

        self._keep(stroke, self.painter().combinedTransform())

    def drawPixmap(self, area: Any, pixmap: Any, source: Any = None) -> None:
        self.drawImage(area, pixmap.toImage(), source)

    def drawImage(self, area: Any, image: QImage, source: Any = None, flags: Any = None) -> None:
        """A matrix as rectangles, so that it stays sharp. Only a photo asks to be smoothed."""
        if self.painter().testRenderHint(QPainter.RenderHint.SmoothPixmapTransform):
            box, photo = QRectF(area), image.copy()
            self._keep(lambda on: on.drawImage(box, photo), self.painter().combinedTransform())
            return
        if max(image.width(), image.height()) > _MOST_CELLS:
            image = image.scaled(
                _MOST_CELLS, _MOST_CELLS, mode=Qt.TransformationMode.SmoothTransformation
            )
        image = image.convertToFormat(QImage.Format.Format_RGB32)
        width, height = image.width(), image.height()
        pixels = memoryview(bytes(image.constBits())).cast("I")
        cell = QTransform.fromScale(area.width() / width, area.height() / height)
        shift = QTransform.fromTranslate(area.left(), area.top())
        to_device = cell * shift * self.painter().combinedTransform()

        def stroke(target: QPainter) -> None:
            whole = to_device.mapRect(QRectF(0, 0, width, height))
            for y in range(height):
                checkpoint()
                x = 0
                for colour, run in groupby(pixels[y * width : (y + 1) * width]):
                    length = len(list(run))
                    # Each runs on under its neighbours, so that no seams show.
                    box = to_device.mapRect(QRectF(x, y, length + 0.9, 1.9)).intersected(whole)
                    target.fillRect(box, QColor(colour))
                    x += length

        self._keep(stroke, QTransform())

    def _shape(self, path: QPainterPath, filled: bool) -> None:
        painter = self.painter()
        pen, brush = QPen(painter.pen()), QBrush(painter.brush() if filled else QBrush())
        transform = painter.combinedTransform()
        if pen.isCosmetic() or (pen.style() == Qt.PenStyle.NoPen and not brush.gradient()):
            path, transform = transform.map(path), QTransform()
            pen.setCosmetic(False)
            pen.setWidthF(pen.widthF() or 1)

        def stroke(target: QPainter) -> None:
            target.setPen(pen)
            target.setBrush(brush)
            target.drawPath(path)

        self._keep(stroke, transform)

    def _keep(self, stroke: Paint, transform: QTransform) -> None:
        painter = self.painter()
        opacity, clip = painter.opacity(), None
        if painter.hasClipping():
            clip = painter.combinedTransform().mapRect(painter.clipBoundingRect())

        def placed(target: QPainter) -> None:
            if clip is not None:
                target.setClipRect(clip)
            target.setOpacity(opacity)
            target.setTransform(transform, combine=True)
            stroke(target)

        self.strokes.append(placed)
