"""From the complex numbers in which a layout is worked out to Qt's shapes."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPolygonF
from shiboken6 import VoidPtr

from core.race.drawing.layout import Box, Layout, Points
from gui.board.scene import CELL


def point(at: complex) -> QPointF:
    return QPointF(at.real, at.imag)


def polygon(points: Points) -> QPolygonF:
    """Filled in place, as pyqtgraph does: a QPointF is laid out like a complex number."""
    shape = QPolygonF()
    if len(points):
        shape.resize(len(points))
        memory: Any = VoidPtr(shape.data(), 16 * len(points), True)  # type: ignore[call-arg, arg-type]
        np.frombuffer(memory, complex)[:] = points
    return shape


def lines(starts: Points, ends: Points) -> list[QLineF]:
    return list(map(QLineF, *np.array([starts.real, starts.imag, ends.real, ends.imag]).tolist()))


def in_cells(at: QPointF) -> complex:
    return complex(at.x(), at.y()) / CELL


def rectangle(box: Box) -> QRectF:
    return QRectF(point(box.low * CELL), point(box.high * CELL))


def box_of(area: QRectF) -> Box:
    return Box(in_cells(area.topLeft()), in_cells(area.bottomRight()))


def room_of(layout: Layout, square: int) -> QRectF:
    centre, room = complex(layout.centres[square]), complex(layout.rooms[square])
    return rectangle(Box(centre - room, centre + room))


def outline_of(layout: Layout, square: int) -> QPolygonF:
    return _outlines(layout)(square)


@lru_cache(maxsize=4)
def _outlines(layout: Layout) -> Callable[[int], QPolygonF]:
    """Few are kept, as a large layout takes megabytes and each step of a drag may make one."""
    return cache(lambda square: corners_of(layout.outlines[square]))


def corners_of(outline: Points) -> QPolygonF:
    corners = outline * CELL
    before = corners - np.concatenate([corners[-1:], corners[:-1]])
    corners, before = corners[apart := abs(before) > 1e-6], before[apart]
    # Corners that bend by next to nothing cost time to paint, and room in a file.
    after = np.concatenate([before[1:], before[:1]])
    bends = abs(np.angle(after * before.conj())).cumsum() // 0.07
    return polygon(corners[bends > np.concatenate([[-1], bends[:-1]])])
