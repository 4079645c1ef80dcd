"""Fractions, written one number over the other."""

from collections.abc import Iterable
from fractions import Fraction

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor, QPainter

from gui.kit.paint import CENTRE, pen, width_of, write
from gui.kit.theme import font

_SMALLEST, _USUAL, _LARGEST = 8, 13, 18


def fitting_size(fractions: Iterable[Fraction], cell: QRectF) -> int:
    """The largest type in which each of them fits such a cell, or 0."""
    longest = "0" * len(str(max(max(each.numerator, each.denominator) for each in fractions)))
    roomy = min(max(int(min(cell.width(), cell.height()) / 3.6), _USUAL), _LARGEST)
    fits = (
        size
        for size in range(roomy, _SMALLEST - 1, -1)
        if width_of(longest, font(size)) + 3 <= cell.width() and 2.4 * size <= cell.height()
    )
    return next(fits, 0)


def write_fraction(
    painter: QPainter, cell: QRectF, fraction: Fraction, size: int, ink: QColor
) -> None:
    face, top, bottom = font(size), str(fraction.numerator), str(fraction.denominator)
    if fraction.denominator == 1:
        write(painter, cell, top, face, ink, CENTRE)
        return
    for text, shift in ((top, -0.6 * size), (bottom, 0.6 * size)):
        write(painter, cell.translated(0, shift), text, face, ink, CENTRE)
    middle, half = cell.center(), max(width_of(top, face), width_of(bottom, face)) / 2 + 0.5
    painter.setPen(pen(ink, 0.8))
    painter.drawLine(QLineF(middle.x() - half, middle.y(), middle.x() + half, middle.y()))
