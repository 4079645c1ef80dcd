"""Numbers as colours, for charts and for boards."""

import math
from functools import cache

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QLinearGradient, QPainter

from core.arrays import Floats, Ints
from gui.kit.paint import CENTRE, LEFT, RIGHT, pen, write
from gui.kit.theme import Theme, font
from gui.model.figure import Scale
from gui.model.overlay import Overlay


@cache
def ramp(theme: Theme, diverging: bool) -> Ints:
    """256 colours as rows of red, green and blue."""
    stops = [QColor(stop) for stop in (theme.diverging if diverging else theme.rising)]
    channels = np.array([[stop.red(), stop.green(), stop.blue()] for stop in stops]).T
    along = np.linspace(0, len(stops) - 1, 256)
    return np.array([np.interp(along, range(len(stops)), c) for c in channels]).T.astype(np.uint8)


def heat(theme: Theme, scale: Scale, values: Floats) -> Ints:
    places = np.nan_to_num(scale.places(values))
    return ramp(theme, scale.diverging).take(np.round(places * 255).astype(int), axis=0)


def colour_bar(painter: QPainter, area: QRectF, scale: Scale, theme: Theme) -> None:
    """A bar along the top of `area`, with its ends and middle written under it."""
    bar = QRectF(area.left(), area.top(), area.width(), 9)
    gradient = QLinearGradient(bar.topLeft(), bar.topRight())
    stops = theme.diverging if scale.diverging else theme.rising
    gradient.setStops([(i / (len(stops) - 1), QColor(stop)) for i, stop in enumerate(stops)])
    painter.setBrush(gradient)
    painter.setPen(pen(theme.colour("line")))
    painter.drawRoundedRect(bar, 3, 3)
    under = QRectF(area.left(), bar.bottom() + 1, area.width(), 15)
    for value, align in (
        (scale.low, LEFT),
        ((scale.low + scale.high) / 2, CENTRE),
        (scale.high, RIGHT),
    ):
        text = scale.unit.write(value, None if value else 0)
        if scale.clipped and value and align != CENTRE:
            text = ("≥ " if value == max(scale.low, scale.high) else "≤ ") + text
        write(painter, under, text, font(11), theme.colour("muted"), align)


def tints(theme: Theme, overlay: Overlay) -> dict[int, QColor]:
    """The colour of each square that has a finite value."""
    if overlay.values is None or overlay.scale is None:
        return {}
    colours = heat(theme, overlay.scale, overlay.values).tolist()
    values = overlay.values.tolist()
    return {i: QColor(*colours[i]) for i, value in enumerate(values) if math.isfinite(value)}
