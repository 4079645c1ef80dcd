"""Paper, and pages that fill from the top down. All are measured in points."""

import re
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QFont, QPageSize, QPainter, QTextLayout, QTextOption

from gui.export.drawing import Drawing
from gui.kit.paint import LEFT, Paint, height_of, saved, write
from gui.kit.theme import LIGHT, font

PAPERS = {"a4": "A4", "letter": "Letter", "a3": "A3"}
MM = 72 / 25.4
REACH = 17 * MM  # some home printers can print no nearer than this to an edge
MARK = 3 * MM  # the length of a mark to cut along, which stands outside what is cut
EDGE = REACH + MARK
_FOOTER = 4 * MM
_KEPT_TOGETHER = 8  # lines
INK, MUTED = LIGHT.colour("text"), LIGHT.colour("muted")

Kit = dict[str, list[Drawing]]  # the pages of each part of a game


@dataclass(frozen=True)
class Setup:
    """How a kit is printed. With no `sheets`, across and down, the game chooses."""

    paper: str = "a4"
    sheets: tuple[int, int] | None = None
    ink_saving: bool = False

    @property
    def size(self) -> QSizeF:
        return QSizeF(QPageSize.sizePoints(QPageSize.PageSizeId[PAPERS[self.paper]]))

    def fill(self, colour: QColor) -> QColor:
        """The colour for a large area, which is white when saving ink."""
        return QColor("white") if self.ink_saving else colour


def printable(size: QSizeF) -> QRectF:
    """What is left of a sheet inside the marks and above the footer."""
    return QRectF(QPointF(), size).adjusted(EDGE, EDGE, -EDGE, -EDGE - _FOOTER)


class Flow:
    """What does not fit in the `room` that is left starts a new page."""

    def __init__(self, size: QSizeF, title: str, footer: str = "") -> None:
        self.size, self.title, self._footer = size, title, footer
        self._pages: list[list[Paint]] = []
        self.turn()

    def turn(self) -> None:
        self._pages.append([])
        self.room = printable(self.size)

    def need(self, height: float) -> None:
        if height > self.room.height() + 0.01 and self._pages[-1]:
            self.turn()

    def take(self, height: float, gap: float = 0) -> QRectF:
        self.need(height)
        taken = QRectF(self.room.left(), self.room.top(), self.room.width(), height)
        self.room.setTop(taken.bottom() + gap)
        return taken

    def add(self, paint: Paint) -> None:
        self._pages[-1].append(paint)

    def text(
        self,
        text: str,
        size: int,
        bold: bool = False,
        ink: QColor = INK,
        gap: float = 5,
        indent: float = 0,
    ) -> None:
        """A short paragraph keeps to one page, and a long one runs on."""
        face = font(size, bold)
        lines, height = _lines(text, face, self.room.width() - indent), height_of("x", face, size)
        self.need(height * (len(lines) if len(lines) <= _KEPT_TOGETHER else 2))
        for line in lines:
            area = self.take(height).adjusted(indent, 0, EDGE, 0)  # too wide to wrap it again
            self.add(partial(write, area=area, text=line, face=face, colour=ink, wrap=True))
        self.room.setTop(self.room.top() + gap)

    def picture(self, drawing: Drawing, height: float, gap: float = 0) -> None:
        area = self.take(height, gap)
        self.add(lambda painter: drawing.paint_into(painter, area))

    def pages(self) -> list[Drawing]:
        return [
            Drawing(self.size, partial(self._paint, parts), self.title)
            for parts in self._pages
            if parts
        ]

    def _paint(self, parts: list[Paint], painter: QPainter) -> None:
        painter.fillRect(QRectF(QPointF(), self.size), QColor("white"))
        for part in parts:
            with saved(painter):
                part(painter)
        if self._footer:
            area = printable(self.size)
            line = QRectF(area.left(), area.bottom() + MARK, area.width(), _FOOTER)
            write(painter, line, self._footer, font(7), MUTED, LEFT)


def _lines(text: str, face: QFont, width: float) -> list[str]:
    """A word that is longer than a line runs on into the next."""
    lines = []
    for paragraph in re.sub(r"[\0-\t\x0e-\x1f\x7f-\x9f]", " ", text).splitlines():
        layout, units = QTextLayout(paragraph, face), paragraph.encode("utf-16-le")  # as Qt counts
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout.setTextOption(option)
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(width)
            start, end = 2 * line.textStart(), 2 * (line.textStart() + line.textLength())
            lines.append(units[start:end].decode("utf-16-le").rstrip())
        layout.endLayout()
    return lines
