"""What to throw with, for those who lack it: ordinary dice to fold, or else a spinner."""

import math
from functools import partial
from itertools import accumulate

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPolygonF

from core.dice import Dice
from core.words import count
from gui.export.cutouts import add_heading, room_for
from gui.export.paper import INK, MARK, MM, MUTED, Flow, Setup
from gui.kit.paint import pen, saved, shape, write_to_fit
from gui.kit.small_print import LEAST_POINTS

_SECTORS = ("#ffd166", "#8fd3f4", "#ff9f9a", "#a8e6a3", "#d3b8f5")
_SPINNER = 105 * MM
_THINNEST_SECTOR = 10  # degrees, on a spinner of totals

# A die unfolds into a cross, measured in faces. Opposite faces add up to 7.
_FACE, _TAB = 17 * MM, 0.3
_NET = QSizeF(4 + _TAB, 3) * _FACE + QSizeF(MARK, MARK)
_FACES = {3: 1, 2: 1j, 1: 1 + 1j, 5: 2 + 1j, 6: 3 + 1j, 4: 1 + 2j}
_FOLDS = ((1j, 4 + 1j), (2j, 4 + 2j), *((x + 1j, x + 2j) for x in (1, 2, 3, 4)))
# One for each of the seven edges that are glued: its two ends, with the tab on their left.
_TABS = (
    *((x + 1j, x + 1 + 1j) for x in (0, 2, 3)),
    *((x + 1 + 2j, x + 2j) for x in (0, 2, 3)),
    (4 + 1j, 4 + 2j),
)
_PAIRS_OF_PIPS = (1 + 1j, 1 - 1j, 1)  # each with the one across the middle from it


def add_dice(flow: Flow, dice: Dice, setup: Setup, only_totals: bool = False) -> None:
    """Where the rules ask for `only_totals`, one spin can stand for several dice."""
    if dice.chances == Dice.parse("d6").chances:
        _add_cubes(flow, dice.count)
        return
    advice = "Hold a paper clip on the centre with a pencil's point, and flick it."
    totals, chances = dice.totals()
    if dice.count > 1 and only_totals and 360 * chances.min() >= _THINNEST_SECTOR:
        advice += f" One spin stands for all {dice.count} {'coins' if dice.are_coins else 'dice'}."
        dice = Dice(tuple(totals.tolist()), tuple(chances.tolist()))
    elif dice.count > 1:
        advice += f" Spin {count(dice.count, 'time')} and add up the numbers."
    add_heading(flow, "Spinner", advice, _SPINNER)
    flow.add(partial(_paint_spinner, dice, setup, flow.take(_SPINNER, 3 * MARK).center()))


def _add_cubes(flow: Flow, cubes: int) -> None:
    advice = "If you have none: cut round the outside, fold along the dots, and glue the grey tabs."
    add_heading(flow, "Dice" if cubes > 1 else "Die", advice, _NET.height())
    across, _ = room_for(_NET, flow.room)
    for first in range(0, cubes, across):
        row = flow.take(_NET.height(), 2 * MARK)
        for column in range(min(across, cubes - first)):
            flow.add(partial(_paint_net, row.topLeft() + QPointF(column * _NET.width(), 0)))


def _paint_net(corner: QPointF, painter: QPainter) -> None:
    painter.translate(corner)
    whole = QPainterPath()
    for start, end in _TABS:
        along = end - start
        tips = (start + along * _TAB * (1 - 1j), end - along * _TAB * (1 + 1j))
        tab = QPainterPath()
        tab.addPolygon(QPolygonF([_point(at) for at in (start, *tips, end, start)]))
        painter.fillPath(tab, QColor("#dde1e8"))
        whole |= tab
    for pips, place in _FACES.items():
        face, box = QPainterPath(), QRectF(_point(place), _point(place + 1 + 1j))
        face.addRect(box)
        whole |= face
        shape(painter, INK)
        pairs = _PAIRS_OF_PIPS[: pips // 2]
        for pip in (*pairs, *(-each for each in pairs), *(0,) * (pips % 2)):
            painter.drawEllipse(box.center() + _point(0.26 * pip), 0.085 * _FACE, 0.085 * _FACE)
    painter.setPen(pen(MUTED, 0.8, Qt.PenStyle.DotLine))
    for start, end in _FOLDS:
        painter.drawLine(_point(start), _point(end))
    painter.strokePath(whole.simplified(), pen(INK, 0.7))


def _point(at: complex) -> QPointF:
    return QPointF(at.real, at.imag) * _FACE


def sectors(dice: Dice) -> list[tuple[int, float]]:
    """Each face with its angle in degrees, which is in proportion to its chance."""
    weights = dice.weights or (1,) * len(dice.faces)
    shares = [weight / max(weights) for weight in weights]
    pairs = zip(dice.faces, shares, strict=True)
    return [(face, 360 * share / sum(shares)) for face, share in pairs if share]


def _paint_spinner(dice: Dice, setup: Setup, centre: QPointF, painter: QPainter) -> None:
    radius, parts = _SPINNER / 2, sectors(dice)
    disc = QRectF(-radius, -radius, 2 * radius, 2 * radius)
    painter.translate(centre)
    ends = accumulate(angle for _, angle in parts)
    for index, ((face, angle), end) in enumerate(zip(parts, ends, strict=True)):
        # The last sector lies beside the first, so it must not share its colour.
        colour = 2 if index and index + 1 == len(parts) and not index % len(_SECTORS) else index
        shape(painter, setup.fill(QColor(_SECTORS[colour % len(_SECTORS)])), pen(INK, 0.8))
        painter.drawPie(disc, round(16 * (90 - end)), round(16 * angle))
        words, arc = str(face).replace("-", "−"), 0.7 * radius * math.radians(min(angle, 60))
        with saved(painter):
            painter.rotate(end - angle / 2)
            painter.translate(0, -0.76 * radius)
            if arc < 30:
                painter.rotate(-90)
            # Upside down, only the dot tells a 6 from a 9.
            words += "." if words in ("6", "9") and {6, 9} <= set(dice.faces) else ""
            size = min(max(round(0.8 * arc), LEAST_POINTS), 32)
            write_to_fit(painter, QRectF(-34, -22, 68, 44), words, size, INK, bold=True)
    shape(painter, None, pen(INK, 2))
    painter.drawEllipse(disc)
    shape(painter, QColor("white"), pen(INK, 1))
    painter.drawEllipse(QPointF(), 7, 7)
    shape(painter, INK)
    painter.drawEllipse(QPointF(), 1.6, 1.6)
