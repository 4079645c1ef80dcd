"""One set of icons, for squares and for buttons. Their source is in resources/icons."""

import json
from collections.abc import Callable
from functools import cache
from typing import ClassVar

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QIconEngine, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from core.about import RESOURCES
from gui.kit import theme
from gui.kit.colours import colour_of
from gui.kit.paint import pen, saved, shape, smooth

# With no stroke at all, Qt would draw one in a PDF, and fatten the icon.
_SVG = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24">'
    '<path stroke="#000" stroke-opacity="0" fill="{}" fill-opacity="{}" d="{}"/></svg>'
)


@cache
def _sets() -> dict[str, dict[str, str]]:
    return dict(json.loads((RESOURCES / "icons/icons.json").read_bytes()))


@cache
def _outlines() -> dict[str, str]:
    return {name: outline for icons in _sets().values() for name, outline in icons.items()}


def icon_names() -> list[str]:
    """The pictures to offer for a square, with similar ones together."""
    return [name for title, icons in _sets().items() if title != "Commands" for name in icons]


def paint_icon(painter: QPainter, name: str, rect: QRectF, colour: QColor) -> None:
    """Paint an icon centred in `rect`. An unknown name, as from a newer release, is a dot."""
    outline = _outlines().get(name) or _outlines()["unknown"]
    side = min(rect.width(), rect.height())
    if side <= 0:  # Qt takes an empty box to mean the whole device
        return
    box = QRectF(0, 0, side, side)
    box.moveCenter(rect.center())
    with saved(painter):
        smooth(painter)
        # A renderer for each call, as boards are painted on several threads.
        svg = _SVG.format(colour.name(), colour.alphaF(), outline)
        QSvgRenderer(svg.encode()).render(painter, box)


def qicon(name: str, colour: str = "muted") -> QIcon:
    """An icon in a named colour of whichever theme is on when it is painted."""
    return QIcon(_ThemedIcon(name, colour))


def painted_icon(paint: Callable[[QPainter, QRectF], None]) -> QIcon:
    pixmap = _painted(QSize(54, 54), paint)
    icon = QIcon(pixmap)
    icon.addPixmap(pixmap, QIcon.Mode.Selected)  # which Qt would otherwise tint
    return icon


def swatch(colour: str, margin: int = 3) -> QIcon:
    def paint(painter: QPainter, area: QRectF) -> None:
        shape(painter, colour_of(colour), pen(QColor(128, 128, 128, 150), 3))
        painter.drawEllipse(area.adjusted(margin, margin, -margin, -margin))

    return painted_icon(paint)


def _painted(size: QSize, paint: Callable[[QPainter, QRectF], None]) -> QPixmap:
    pixmap = QPixmap(size)
    pixmap.fill(Qt.GlobalColor.transparent)
    if not pixmap.isNull():
        with QPainter(pixmap) as painter:
            smooth(painter)
            paint(painter, QRectF(pixmap.rect()))
    return pixmap


class _ThemedIcon(QIconEngine):
    _copies: ClassVar[list[QIconEngine]] = []

    def __init__(self, name: str, colour: str) -> None:
        super().__init__()
        self._name, self._colour = name, colour

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        ink = "accent" if state == QIcon.State.On else self._colour
        colour = theme.current().colour(ink, 0.35 if mode == QIcon.Mode.Disabled else 1)
        paint_icon(painter, self._name, QRectF(rect), colour)

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        return _painted(size, lambda painter, area: self.paint(painter, area.toRect(), mode, state))

    def clone(self) -> QIconEngine:
        # PySide does not hand the copy over to Qt, and would free it while it is in use.
        self._copies.append(_ThemedIcon(self._name, self._colour))
        return self._copies[-1]
