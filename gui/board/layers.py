"""Keeps each layer of a board as an image, so that moving a pawn does not repaint the board."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from gui.kit.paint import saved, smooth


@dataclass(frozen=True)
class PaintLayer:
    """Paint over the visible part of a board. It is kept for as long as `key` holds."""

    key: object
    paint: Callable[[QPainter, QRectF], None]
    opacity: float = 1.0


class LayerCache:
    def __init__(self) -> None:
        self._kept: dict[int, tuple[object, QImage]] = {}

    def paint(self, painter: QPainter, layers: Sequence[PaintLayer]) -> None:
        """The painter's transform maps board units to its device."""
        with saved(painter):
            images = [self._image(index, layer, painter) for index, layer in enumerate(layers)]
            painter.resetTransform()
            for layer, image in zip(layers, images, strict=True):
                painter.setOpacity(layer.opacity)
                painter.drawImage(0, 0, image)

    def _image(self, index: int, layer: PaintLayer, target: QPainter) -> QImage:
        area, to_pixels = target.viewport(), target.transform()
        ratio = round(target.deviceTransform().m11() / to_pixels.m11(), 4)
        key = (layer.key, to_pixels, area, ratio)
        if index not in self._kept or self._kept[index][0] != key:
            width, height = math.ceil(area.width() * ratio), math.ceil(area.height() * ratio)
            image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
            image.setDevicePixelRatio(ratio)
            image.fill(Qt.GlobalColor.transparent)
            with QPainter(image) as painter:
                smooth(painter)
                painter.setTransform(to_pixels)
                layer.paint(painter, to_pixels.inverted()[0].mapRect(QRectF(area)))
            self._kept[index] = (key, image)
        return self._kept[index][1]
