"""Text that needs no font to be seen: letters as shapes, and emoji as small bitmaps."""

from math import ceil

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter, QPainterPath

from gui.kit.paint import has_emoji, saved

_EMOJI_PIXELS = 128  # to the em, which is about as many as their fonts hold


def paint_outlined(target: QPainter, at: QPointF, face: QFont, text: str, ink: QColor) -> None:
    if has_emoji(text):  # once asked for their outlines, Qt paints no more emoji at all
        _paint_as_bitmap(target, at, face, text, ink)
        return
    letters = QPainterPath()
    letters.setFillRule(Qt.FillRule.WindingFill)
    letters.addText(at, face, text)
    target.fillPath(letters, ink)


def _paint_as_bitmap(target: QPainter, at: QPointF, face: QFont, text: str, ink: QColor) -> None:
    metrics, scale = QFontMetricsF(face), _EMOJI_PIXELS / face.pixelSize()
    spare = metrics.height() / 4
    box = QRectF(0, -metrics.ascent(), metrics.horizontalAdvance(text), metrics.height())
    box.adjust(-spare, -spare, spare, spare)
    size = ceil(box.width() * scale), ceil(box.height() * scale)
    image = QImage(*size, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.scale(scale, scale)
        painter.setFont(face)
        painter.setPen(ink)
        painter.drawText(-box.topLeft(), text)
    with saved(target):
        target.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        target.translate(at + box.topLeft())
        target.scale(1 / scale, 1 / scale)
        target.drawImage(0, 0, image)
