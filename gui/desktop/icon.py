"""The icon in the forms that Windows and macOS want, drawn from the one SVG."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from core.about import RESOURCES

_SIDE = 1024


def save_icon(path: Path) -> None:
    """The ending, .ico or .icns, chooses the form; each holds all its usual sizes."""
    from PIL import Image

    image = QImage(_SIDE, _SIDE, QImage.Format.Format_RGBA8888)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(RESOURCES / "icon.svg")).render(painter)
    Image.frombytes("RGBA", (_SIDE, _SIDE), bytes(image.constBits())).save(path)
