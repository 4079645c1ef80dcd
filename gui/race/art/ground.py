"""What lies under a race: the ground, its scenery or picture, and the road."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from core.picture import decoded
from core.race.drawing.layout import Layout
from gui.board.scene import CELL
from gui.kit.icons import paint_icon
from gui.kit.images import as_qimage
from gui.kit.paint import mixed, pen, saved, shape
from gui.race.art.looks import Look
from gui.race.art.points import outline_of, point, polygon, rectangle

_CORNER = 30
_MOST_SCENERY = 70
_SMALLEST = 0.2  # the radius of a piece of scenery, in cells
_SPOTS = 900  # tried for scenery
_EVEN_STEPS = (0.7548777, 0.5698403)  # across and down, which scatter spots evenly but in no rows
_INK = QColor("#555555")


def paint_ground(painter: QPainter, layout: Layout, look: Look, dark: bool) -> None:
    ground = QColor(look.night if dark else look.ground)
    shape(painter, ground)
    painter.drawRoundedRect(rectangle(layout.bounds), _CORNER, _CORNER)
    for index, (at, radius) in enumerate(_clearings(layout)):
        icon, colour = look.scenery[index % len(look.scenery)]
        half = QPointF(radius, radius) * CELL
        with saved(painter):
            painter.translate(point(at * CELL))
            painter.rotate((index * 7 % 5 - 2) * 5)
            ink = QColor(colour).lighter(115) if dark else QColor(colour)
            paint_icon(painter, icon, QRectF(-half, half), mixed(ink, ground, 0.08))


def paint_picture(painter: QPainter, layout: Layout, uri: str, fade: float, paper: QColor) -> None:
    shape(painter, paper)
    painter.drawRoundedRect(rectangle(layout.bounds), _CORNER, _CORNER)
    with saved(painter):
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.setOpacity(painter.opacity() * (1 - 0.6 * fade))
        painter.drawImage(rectangle(layout.frame), _image(uri))


def paint_road(painter: QPainter, layout: Layout, look: Look | None, squares: list[int]) -> None:
    """With no `look`, the road is only outlined, to save ink."""
    edge, road = (QColor(look.edge), QColor(look.road)) if look else (_INK, QColor("white"))
    lines = [polygon(line * CELL) for line in layout.roads]
    for colour, width in ((edge, 16 if look else 4), (road, 7 if look else 0)):
        shape(painter, None, pen(colour, 30 + width))
        for line in lines:
            painter.drawPolyline(line)
        shape(painter, colour, pen(colour, width) if look else pen(edge, 3.5))
        for square in squares if look or not width else ():
            painter.drawPolygon(outline_of(layout, square))


def paint_outlines(painter: QPainter, layout: Layout, squares: list[int], bold: bool) -> None:
    """Where the squares are, over a picture of any colour."""
    for colour, width in ((QColor(255, 255, 255, 190), 5), (QColor(30, 34, 48, 170), 1.8)):
        shape(painter, None, pen(colour, 2.2 * width if bold else width))
        for square in squares:
            painter.drawPolygon(outline_of(layout, square))


@lru_cache(maxsize=2)
def _image(uri: str) -> QImage:
    return as_qimage(decoded(uri))


@lru_cache(maxsize=8)
def _clearings(layout: Layout) -> list[tuple[complex, float]]:
    """Circles of open ground, the largest first."""
    if len(layout.centres) > 300:
        return []
    bounds = layout.bounds
    x, y = np.outer(_EVEN_STEPS, range(_SPOTS)) % 1
    spots = bounds.low + x * bounds.size.real + 1j * y * bounds.size.imag
    squares = slice(layout.first, None)
    # Most spots are plainly on a square, and the rest are then measured with care.
    off, half = spots[:, None] - layout.centres[squares], layout.rooms[squares]
    inside = np.maximum(abs(off.real) - half.real, abs(off.imag) - half.imag).min(axis=1) - 0.14
    room = np.minimum(bounds.margins(spots) - 0.06, inside)
    spots, room = spots[room > _SMALLEST], room[room > _SMALLEST]
    edges = layout.outlines[squares, ::6].ravel()
    thirds = np.array([[0.33], [0.67]])
    between = np.concatenate(
        [(road[:-1] + np.diff(road) * thirds).ravel() for road in layout.roads]
    )
    for points, clear in ((edges, 0.16), (between, 0.3)):
        room = np.minimum(room, abs(spots[:, None] - points).min(axis=1) - clear)
    found: list[tuple[complex, float]] = []
    while len(found) < _MOST_SCENERY and room.max(initial=0) > _SMALLEST:
        best = room.argmax()
        radius = min(float(room[best]), 0.75 - 0.12 * (len(found) % 3))
        found.append((complex(spots[best]), radius))
        room = np.minimum(room, abs(spots - spots[best]) - 1.8 * radius - 0.1)
    return found
