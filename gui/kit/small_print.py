"""Printed words are whole and large enough to read. Those that have no room go into a key."""

import math
from dataclasses import dataclass, field, replace
from string import ascii_uppercase

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from core.words import one_line
from gui.kit.paint import CENTRE, fits, pen, shape, width_of, write, write_to_fit
from gui.kit.theme import LIGHT, font

LEAST_POINTS = 7
_INK = LIGHT.colour("text")


@dataclass(frozen=True, eq=False)
class SmallPrint:
    """Writes nothing smaller than `least`. It leaves a letter instead, which the `key` explains."""

    least: int = LEAST_POINTS
    key: dict[str, str] = field(default_factory=dict)  # the letter for each text

    def at(self, scale: float) -> "SmallPrint":
        """With the same key, for a drawing that is printed at so many points to its unit."""
        return replace(self, least=math.ceil(LEAST_POINTS / scale))

    def fits(self, text: str, area: QRectF, bold: bool = False) -> bool:
        return fits(text, area, self.least, bold)

    def write(
        self,
        painter: QPainter,
        area: QRectF,
        text: str,
        largest: int,
        ink: QColor,
        bold: bool = False,
        halo: QColor | None = None,
    ) -> None:
        if self.fits(text, area, bold):
            write_to_fit(painter, area, text, largest, ink, bold, halo=halo, least=self.least)
        else:
            self.refer(painter, area, text, largest)

    def refer(self, painter: QPainter, area: QRectF, text: str, size: int) -> None:
        """Put a text in the key, and its letter in the middle of an area."""
        letter = self.key.setdefault(one_line(text, len(text)), _letter(len(self.key)))
        size = max(min(size, int(area.height() / 1.3)), self.least)
        paint_letter(painter, area, letter, size)


def paint_letter(painter: QPainter, area: QRectF, letter: str, size: int) -> None:
    face = font(size, bold=True)
    ring = QRectF(0, 0, max(width_of(letter, face) + 0.4 * size, 1.4 * size), 1.4 * size)
    ring.moveCenter(area.center())
    shape(painter, QColor("white"), pen(_INK, size / 12))
    painter.drawRoundedRect(ring, 0.7 * size, 0.7 * size)
    write(painter, ring, letter, face, _INK, CENTRE)


def _letter(index: int) -> str:
    """A to Z, then AA, AB and so on."""
    before, last = divmod(index, len(ascii_uppercase))
    return (_letter(before - 1) if before else "") + ascii_uppercase[last]
