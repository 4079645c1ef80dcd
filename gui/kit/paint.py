"""Painting that charts and boards share: plain text and pens."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QTextLayout

from core.words import abridged, one_line
from gui.kit.theme import font

Paint = Callable[[QPainter], None]

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
BOTTOM = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom
TOP_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop
NO_PEN = Qt.PenStyle.NoPen
NO_BRUSH = Qt.BrushStyle.NoBrush
_WRAP = Qt.TextFlag.TextWordWrap
_COLOUR_TABLES = ("CBLC", "sbix", "COLR")  # of the emoji fonts of Linux, macOS and Windows
_EMOJI_ZOOM = 8


@contextmanager
def saved(painter: QPainter) -> Iterator[None]:
    painter.save()
    try:
        yield
    finally:
        painter.restore()


def smooth(painter: QPainter) -> None:
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)


def pen(colour: QColor, width: float = 1.0, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    return QPen(colour, width, style, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)


def mixed(colour: QColor, other: QColor, share: float) -> QColor:
    """The colour with a share of the other in it."""
    return QColor.fromRgbF(
        colour.redF() * (1 - share) + other.redF() * share,
        colour.greenF() * (1 - share) + other.greenF() * share,
        colour.blueF() * (1 - share) + other.blueF() * share,
    )


def shape(painter: QPainter, fill: QColor | None, outline: QPen | None = None) -> None:
    """Set how the next shapes are filled and outlined."""
    painter.setBrush(NO_BRUSH if fill is None else fill)
    painter.setPen(NO_PEN if outline is None else outline)


@lru_cache(maxsize=4096)
def width_of(text: str, face: QFont) -> float:
    return QFontMetricsF(face).horizontalAdvance(text)


@lru_cache(maxsize=256)
def height_of(text: str, face: QFont, width: float) -> float:
    if not text:
        return 0
    return QFontMetricsF(face).boundingRect(QRectF(0, 0, width, 0), _WRAP, text).height()


def write(
    painter: QPainter,
    area: QRectF,
    text: str,
    face: QFont,
    colour: QColor,
    align: Qt.AlignmentFlag = LEFT,
    wrap: bool = False,
) -> None:
    """Always plain text. A single line that is too long ends in an ellipsis."""
    painter.setFont(face)
    painter.setPen(colour)
    if not wrap and (len(text) * face.pixelSize() > area.width() or not text.isprintable()):
        text = _elided(text, face, area.width())
    if text.isascii() or not has_emoji(text):
        painter.drawText(area, _flags(align, wrap), text)
        return
    with saved(painter):  # a PDF keeps only as many of an emoji's pixels as its font's size
        painter.scale(1 / _EMOJI_ZOOM, 1 / _EMOJI_ZOOM)
        painter.setFont(font(face.pixelSize() * _EMOJI_ZOOM, face.bold()))
        painter.setBrush(NO_BRUSH)  # whose transparency they would take on
        zoomed = QRectF(area.topLeft() * _EMOJI_ZOOM, area.size() * _EMOJI_ZOOM)
        painter.drawText(zoomed, _flags(align, wrap), text)


@lru_cache(maxsize=1024)
def has_emoji(text: str) -> bool:
    layout = QTextLayout(text, font(12))
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    fonts = [run.rawFont() for run in layout.glyphRuns()]
    return any(used.fontTable(table).size() for used in fonts for table in _COLOUR_TABLES)


@lru_cache(maxsize=1024)
def _elided(text: str, face: QFont, width: float) -> str:
    return QFontMetricsF(face).elidedText(
        one_line(text, 400), Qt.TextElideMode.ElideRight, width + 1
    )


@cache
def _flags(align: Qt.AlignmentFlag, wrap: bool) -> int:
    """Combining Qt's flags is slow enough in Python to show in a drag."""
    return int(align | (_WRAP if wrap else Qt.TextFlag.TextSingleLine) | Qt.TextFlag.TextDontClip)


def write_to_fit(
    painter: QPainter,
    area: QRectF,
    text: str,
    largest: int,
    colour: QColor,
    bold: bool = False,
    align: Qt.AlignmentFlag = CENTRE,
    halo: QColor | None = None,
    least: int = 0,
) -> None:
    """Wrapped, in the largest type that fits, on a plate of `halo` if it lies over a drawing.

    With a `least` size no word is broken, and the caller has seen that the text `fits`.
    """
    text, largest = _printable(text), max(largest, least)
    sizes = range(largest, least - 1 if least else largest // 3, -1)
    size = _fitting_size(text, area.width(), area.height(), sizes, bold) or least
    if not least and size < largest * 0.55:  # rather break a long word than shrink it out of sight
        broken = re.sub(r"(\S{6})(?=\S{3})", "\\1\N{SOFT HYPHEN}", text)
        size, text = max(
            (size, text),
            (_fitting_size(broken, area.width(), area.height(), sizes, bold), broken),
            key=lambda fit: fit[0],
        )
    face = font(size or largest // 3, bold)
    if halo:
        shape(painter, QColor(halo.red(), halo.green(), halo.blue(), 190))
        needs = QFontMetricsF(face).boundingRect(area, align | _WRAP, text).intersected(area)
        painter.drawRoundedRect(needs.adjusted(-2, 0, 2, 0), 5, 5)
    write(painter, area, text, face, colour, align, wrap=bool(size))


def fits(text: str, area: QRectF, size: int, bold: bool = False) -> bool:
    """Wrapped, with every word whole."""
    only = range(size, size + 1)
    return bool(_fitting_size(_printable(text), area.width(), area.height(), only, bold))


def _printable(text: str) -> str:
    if text.isprintable():
        return text
    return "\n".join(one_line(line, len(line)) for line in text.splitlines())


@lru_cache(maxsize=4096)
def _fitting_size(text: str, width: float, height: float, sizes: range, bold: bool) -> int:
    for size in sizes:
        needs = QFontMetricsF(font(size, bold)).boundingRect(QRectF(0, 0, width, 0), _WRAP, text)
        if needs.width() <= width and needs.height() <= height:
            return size
    return 0


def tag(
    painter: QPainter, near: QPointF, within: QRectF, text: str, fill: QColor, ink: QColor
) -> QRectF:
    """A label in a lozenge, kept inside `within`."""
    face, text = font(13, bold=True), abridged(text, 240, 6)
    width = min(width_of(text, face) + 1, 300)
    box = QRectF(near.x(), near.y(), width + 16, height_of(text, face, width) + 8)
    box.moveLeft(max(min(box.left(), within.right() - box.width() - 4), within.left() + 4))
    box.moveTop(max(min(box.top(), within.bottom() - box.height() - 4), within.top() + 4))
    shape(painter, fill)
    painter.drawRoundedRect(box, 7, 7)
    write(painter, box.adjusted(8, 0, -8, 0), text, face, ink, wrap=True)
    return box
