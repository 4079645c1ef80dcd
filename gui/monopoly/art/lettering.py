"""Names on narrow squares: condensed first, then hyphenated, and only then made smaller."""

import re

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from core.words import one_line
from gui.kit.paint import saved, width_of, write_to_fit
from gui.kit.small_print import SmallPrint
from gui.kit.theme import font

_WIDEST, _NARROWEST = 0.92, 0.76  # shares of the letters' own width
_SYLLABLE = re.compile(r"(?<=\w{3})(?=([cpst]h|[^\W\daeiouyh])[aeiouy]\w{2})")


def write_narrow(
    painter: QPainter, area: QRectF, text: str, size: int, ink: QColor, hyphens: bool = True
) -> None:
    face, words = font(size, bold=True), one_line(text, 80).split()
    if hyphens:
        most = 1.1 * area.width() / _NARROWEST  # a little smaller is better than broken
        words = [_broken(word) if width_of(word, face) > most else word for word in words]
    squeeze = _squeeze(" ".join(words), area, size)
    with saved(painter):
        painter.translate(area.topLeft())
        painter.scale(squeeze, 1)
        write_to_fit(painter, _room(area, squeeze), " ".join(words), size, ink, bold=True)


def print_narrow(
    painter: QPainter, area: QRectF, text: str, size: int, ink: QColor, small: SmallPrint
) -> None:
    """Paper is read from close by, so there a name is made smaller before it is hyphenated."""
    most, face = _room(area, _NARROWEST), font(small.least, bold=True)
    words = one_line(text, len(text)).split()
    name = " ".join(_broken(w) if width_of(w, face) > most.width() else w for w in words)
    if not small.fits(name, most, bold=True):
        small.refer(painter, area, text, size)
        return
    squeeze = _squeeze(name, area, max(size, small.least))
    if not small.fits(name, _room(area, squeeze), bold=True):
        squeeze = _NARROWEST
    with saved(painter):
        painter.translate(area.topLeft())
        painter.scale(squeeze, 1)
        small.write(painter, _room(area, squeeze), name, size, ink, bold=True)


def _squeeze(name: str, area: QRectF, size: int) -> float:
    parts = name.replace("\N{SOFT HYPHEN}", "- ").split()
    longest = max((width_of(part, font(size, bold=True)) for part in parts), default=0) + 1
    return min(max(area.width() / longest, _NARROWEST), _WIDEST)


def _room(area: QRectF, squeeze: float) -> QRectF:
    return QRectF(0, 0, area.width() / squeeze, area.height())


def _broken(word: str) -> str:
    """Before the consonant and vowel that are nearest to its middle."""
    starts = [match.start() for match in _SYLLABLE.finditer(word)]
    at = min(starts, key=lambda start: abs(2 * start - len(word)), default=len(word) // 2)
    return f"{word[:at]}\N{SOFT HYPHEN}{word[at:]}"
