"""Pillow reads pictures, so that the bundle needs none of Qt's image plugins."""

from typing import TYPE_CHECKING

from PySide6.QtGui import QImage

if TYPE_CHECKING:
    from PIL.Image import Image


def as_qimage(picture: "Image") -> QImage:
    (width, height), data = picture.size, picture.convert("RGB").tobytes()
    borrowed = QImage(data, width, height, 3 * width, QImage.Format.Format_RGB888)
    return borrowed.convertToFormat(QImage.Format.Format_RGB32)
