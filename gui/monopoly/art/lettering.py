"""Names on narrow squares: condensed first, then hyphenated, and only then made smaller."""

import re

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from core.words import one_line
from gui.kit.paint import saved, width_of, write_to_fit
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
    parts = " ".join(words).replace("\N{SOFT HYPHEN}", "- ").split()
    longest = max((width_of(part, face) for part in parts), default=0) + 1
    squeeze = min(max(area.width() / longest, _NARROWEST), _WIDEST)
    with saved(painter):
        painter.translate(area.topLeft())
        painter.scale(squeeze, 1)
        room = QRectF(0, 0, area.width() / squeeze, area.height())
        write_to_fit(painter, room, " ".join(words), size, ink, bold=True)


def _broken(word: str) -> str:
    """Before the consonant and vowel that are nearest to its middle."""
    starts = [match.start() for match in _SYLLABLE.finditer(word)]
    at = min(starts, key=lambda start: abs(2 * start - len(word)), default=len(word) // 2)
    return f"{word[:at]}\N{SOFT HYPHEN}{word[at:]}"
