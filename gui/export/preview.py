"""A picture in a dialog, as it will be saved."""

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QBrush, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gui.board.scene import Scene
from gui.export.drawing import Drawing
from gui.export.formats import to_image
from gui.kit import theme
from gui.kit.paint import pen, shape


class Preview(QWidget):
    """A drawing, scaled to fit."""

    def __init__(self, width: int, height: int) -> None:
        super().__init__()
        self.setMinimumSize(width, height)
        self.setAccessibleName("Preview")
        self._drawing: Drawing | None = None
        self._image = QImage()

    def present(self, what: Drawing | Scene) -> None:
        if isinstance(what, Scene):
            scene, size = what, what.size(560)
            what = Drawing(
                size, lambda painter: scene.paint(painter, QRectF(QPointF(), size), theme.current())
            )
        self._drawing, self._image = what, QImage()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._drawing:
            return
        size = self._drawing.size.scaled(QSizeF(self.size()), Qt.AspectRatioMode.KeepAspectRatio)
        area, colours = QRectF(QPointF(), size), theme.current()
        area.moveCenter(QRectF(self.rect()).center())
        area = QRectF(area.toRect())
        width = max(round(area.width() * self.devicePixelRatioF()), 1)
        if self._image.width() != width:
            self._image = to_image(self._drawing, width)
        with QPainter(self) as painter:
            painter.fillRect(area, colours.colour("surface"))
            if self._drawing.transparent:
                painter.fillRect(
                    area, QBrush(colours.colour("line"), Qt.BrushStyle.DiagCrossPattern)
                )
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(area, self._image)
            shape(painter, None, pen(colours.colour("line")))
            painter.drawRect(area.adjusted(0, 0, -1, -1))
