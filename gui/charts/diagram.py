"""A state diagram: the states round a ring, and an arrow for each move between them."""

import cmath
import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath, QPolygonF

from gui.charts.layer import Canvas, Hover, Layer
from gui.kit.paint import CENTRE, pen, shape, width_of, write
from gui.kit.theme import MARGIN, font
from gui.model.figure import Diagram, Key, Link

_NODE, _LOOP = 16, 46  # a state's radius, and how far its loop stands out
_ALONG = sorted(np.linspace(0.14, 0.82, 18).tolist(), key=lambda share: abs(share - 0.5))


@dataclass(frozen=True)
class _Arrow:
    link: Link
    path: QPainterPath
    label: QRectF


class DiagramLayer(Layer):
    """Its coordinates are pixels."""

    downward, below = True, 4

    def __init__(self, figure: Diagram) -> None:
        self.figure = figure
        kinds = {"muted": "Forwards, or staying", "rival": "Back"}
        used = {link.colour for link in figure.links}
        self.keys = [
            Key(name, colour, "line") for colour, name in kinds.items() if kinds.keys() <= used
        ]
        self._places: list[complex] = []
        self._arrows: list[_Arrow] = []

    def area(self, room: QRectF) -> QRectF:
        area = room.adjusted(MARGIN, 0, 0, 0)
        count, middle = len(self.figure.nodes), complex(area.center().x(), area.center().y())
        high = max(area.height() / 2 - _LOOP - 6, 10)
        wide = min(max(area.width() / 2 - _LOOP - 12, 10), 1.5 * high)
        turns = [cmath.rect(1, math.pi + 2 * math.pi * index / count) for index in range(count)]
        self._places = [
            middle + complex(t.real * wide, t.imag * min(high, 1.3 * wide)) for t in turns
        ]
        taken = [_box(place, 2 * _NODE, 2 * _NODE) for place in self._places]
        paths = [(link, self._path(link, turns)) for link in self.figure.links]
        trails = {link: _trail(path) for link, path in paths}
        self._arrows = []
        for link, path in sorted(paths, key=lambda each: each[1].length()):
            width = width_of(link.text, font(11)) + 5
            spots = [path.pointAtPercent(share) for share in _ALONG]
            boxes = [_box(complex(spot.x(), spot.y()), width, 14) for spot in spots]
            others = np.concatenate([[], *(trails[other] for other in trails if other != link)])
            label = min(boxes, key=lambda box: _overlap(box, taken) + _crossings(box, others))
            if link.text:
                taken.append(label)
            self._arrows.append(_Arrow(link, path, label))
        return area

    def extent(self, area: QRectF) -> QRectF:
        return area

    def _path(self, link: Link, outward: list[complex]) -> QPainterPath:
        start, end = self._places[link.source], self._places[link.target]
        if link.source == link.target:
            sides = [outward[link.source] * cmath.rect(1, angle) for angle in (-0.55, 0.55)]
            path = QPainterPath(_point(start + _NODE * sides[0]))
            out, back = (_point(start + 1.3 * _LOOP * side) for side in sides)
            path.cubicTo(out, back, _point(start + (_NODE + 1) * sides[1]))
            return path
        # There and back must be two arrows, and only one between neighbours can safely bulge out.
        forwards, apart = link.target > link.source, abs(link.target - link.source)
        away = outward[link.source] + outward[link.target]
        side = 1j * _unit(end - start) * (1 if forwards else -1)
        side *= -1 if (side * away.conjugate()).real < -1e-9 else 1
        bulge = (14, -14) if apart in (1, len(outward) - 1) else (-12, -44)
        bend = (start + end) / 2 + side * bulge[0 if forwards else 1]
        path = QPainterPath(_point(start + _NODE * _unit(bend - start)))
        path.quadTo(_point(bend), _point(end + (_NODE + 1) * _unit(bend - end)))
        return path

    def paint(self, canvas: Canvas) -> None:
        painter, theme, nodes = canvas.painter, canvas.theme, self.figure.nodes
        lit = {index for index, node in enumerate(nodes) if node.square in canvas.lit}
        chosen = [each for each in self._arrows if not lit or each.link.source in lit]
        for arrow in self._arrows:
            ink = theme.colour(arrow.link.colour, 1 if arrow in chosen else 0.15)
            shape(painter, None, pen(ink, 1 + 1.2 * arrow.link.chance))
            painter.drawPath(arrow.path)
            shape(painter, ink)
            painter.drawPolygon(_head(arrow.path))
        for arrow in chosen:
            if arrow.link.text:
                shape(painter, theme.colour("surface"))
                painter.drawRoundedRect(arrow.label, 4, 4)
                ink = theme.colour("text" if arrow.link.colour == "muted" else arrow.link.colour)
                write(painter, arrow.label, arrow.link.text, font(11), ink, CENTRE)
        for index, (node, place) in enumerate(zip(nodes, self._places, strict=True)):
            solid = node.role == "start" or index in lit
            colour = "warning" if node.role == "trap" else "accent"
            shape(
                painter, theme.colour(colour if solid else "wash"), pen(theme.colour(colour), 1.5)
            )
            for radius in (_NODE, _NODE - 3.5) if node.role == "finish" else (_NODE,):
                painter.drawEllipse(_point(place), radius, radius)
            ink, face = theme.colour("surface" if solid else "text"), font(12, True)
            write(painter, _box(place, 44, 20), node.label, face, ink, CENTRE)

    def hover(self, point: QPointF) -> Hover:
        nodes = self.figure.nodes
        for index, place in enumerate(self._places):
            if abs(place - complex(point.x(), point.y())) <= _NODE + 4:
                moves = [link.words for link in self.figure.links if link.source == index]
                return Hover("\n".join(moves), frozenset({nodes[index].square}))
        return Hover()


def _point(place: complex) -> QPointF:
    return QPointF(place.real, place.imag)


def _unit(step: complex) -> complex:
    return step / (abs(step) or 1)


def _box(middle: complex, width: float, height: float) -> QRectF:
    return QRectF(middle.real - width / 2, middle.imag - height / 2, width, height)


def _overlap(box: QRectF, others: list[QRectF]) -> float:
    shared = (box.adjusted(-2, -2, 2, 2).intersected(other) for other in others)
    return sum(each.width() * each.height() for each in shared)


def _trail(path: QPainterPath) -> list[complex]:
    spots = map(path.pointAtPercent, np.linspace(0, 1, int(path.length() / 6) + 2).tolist())
    return [complex(spot.x(), spot.y()) for spot in spots]


def _crossings(box: QRectF, spots: NDArray[np.complex128]) -> int:
    """A label that another arrow passes through could be taken for that one's."""
    apart = spots - complex(box.center().x(), box.center().y())
    return int(((abs(apart.real) < box.width() / 2 + 3) & (abs(apart.imag) < 11)).sum())


def _head(path: QPainterPath) -> QPolygonF:
    end, before = (
        path.pointAtPercent(1),
        path.pointAtPercent(path.percentAtLength(max(path.length() - 8, 0))),
    )
    tip = complex(end.x(), end.y())
    back = 9 * _unit(complex(before.x(), before.y()) - tip)
    return QPolygonF([_point(tip + back * turn) for turn in (-0.15, 1 + 0.42j, 1 - 0.42j)])
