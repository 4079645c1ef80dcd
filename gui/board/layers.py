"""Keeps each layer of a board as an image, so that moving a pawn does not repaint the board."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QTransform

from gui.kit.paint import saved, smooth

_CLEAR = "transparent"
_SEE_THROUGH, _OPAQUE = QImage.Format.Format_ARGB32_Premultiplied, QImage.Format.Format_RGB32


@dataclass(frozen=True)
class PaintLayer:
    """Paint over the visible part of a board. It is kept for as long as `key` holds."""

    key: object
    paint: Callable[[QPainter, QRectF], None]
    opacity: float = 1.0


class LayerCache:
    """Also keeps the layers put together, so that most frames take one image."""

    def __init__(self) -> None:
        self._kept: dict[int, tuple[object, QImage]] = {}
        self._whole: tuple[list[object], QImage] = ([], QImage())

    def paint(
        self, painter: QPainter, layers: Sequence[PaintLayer], ground: str = _CLEAR, height: int = 0
    ) -> None:
        """Over a `ground` colour. The painter's transform maps board units to its device, whose
        top `height` may do.
        """
        area, to_pixels = painter.viewport(), painter.transform()
        area.setHeight(height or area.height())
        ratio = round(painter.deviceTransform().m11() / to_pixels.m11(), 4)
        keys = [to_pixels, area, ratio, ground, *((layer.key, layer.opacity) for layer in layers)]
        if keys != self._whole[0]:
            self._whole = (keys, whole := _blank(area, ratio, ground))
            with QPainter(whole) as stack:
                for index, layer in enumerate(layers):
                    stack.setOpacity(layer.opacity)
                    stack.drawImage(0, 0, self._image(index, layer, to_pixels, area, ratio))
        with saved(painter):
            painter.resetTransform()
            painter.drawImage(0, 0, self._whole[1])

    def _image(
        self, index: int, layer: PaintLayer, to_pixels: QTransform, area: QRect, ratio: float
    ) -> QImage:
        key = (layer.key, to_pixels, area, ratio)
        if index not in self._kept or self._kept[index][0] != key:
            with QPainter(image := _blank(area, ratio)) as painter:
                smooth(painter)
                painter.setTransform(to_pixels)
                layer.paint(painter, to_pixels.inverted()[0].mapRect(QRectF(area)))
            self._kept[index] = (key, image)
        return self._kept[index][1]


def _blank(area: QRect, ratio: float, ground: str = _CLEAR) -> QImage:
    width, height = math.ceil(area.width() * ratio), math.ceil(area.height() * ratio)
    image = QImage(width, height, _SEE_THROUGH if ground == _CLEAR else _OPAQUE)
    image.setDevicePixelRatio(ratio)
    image.fill(QColor(ground))
    return image
