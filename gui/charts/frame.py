"""What stands around a chart's data: title, key and axes."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter

from core.words import one_line
from gui.charts.heat import colour_bar
from gui.charts.layer import Canvas
from gui.charts.ticks import Ticks
from gui.kit.paint import CENTRE, RIGHT, TOP_LEFT, height_of, pen, saved, shape, width_of, write
from gui.kit.theme import MARGIN, Theme, font
from gui.model.figure import Figure, Key, Scale

_KEY_ROW = 18
_SWATCH = 20


@dataclass(frozen=True)
class Frame:
    figure: Figure
    width: float
    keys: Sequence[Key] = ()
    scale: Scale | None = None

    @property
    def bottom(self) -> float:
        """Where the data may begin. The key is above it, so covers nothing."""
        rows = self._key_places[-1].y() + _KEY_ROW if self.keys else 0
        return self._texts[1].bottom() + 6 + rows + (30 if self.scale else 0)

    def key_at(self, point: QPointF) -> int | None:
        origin = QPointF(MARGIN, self._texts[1].bottom() + 6)
        for index, (key, place) in enumerate(zip(self.keys, self._key_places, strict=True)):
            size = QSizeF(_SWATCH + width_of(key.name, font(12)), _KEY_ROW)
            if QRectF(origin + place, size).contains(point):
                return index
        return None

    def paint(self, painter: QPainter, theme: Theme) -> None:
        title, subtitle = self._texts
        write(painter, title, self._title, font(14, True), theme.colour("text"), TOP_LEFT, True)
        write(painter, subtitle, self._subtitle, font(12), theme.colour("muted"), TOP_LEFT, True)
        origin = QPointF(MARGIN, subtitle.bottom() + 6)
        for key, place in zip(self.keys, self._key_places, strict=True):
            with saved(painter):
                painter.setOpacity(0.3 if key.off else 1)
                _paint_key(painter, theme, key, origin + place, self.width - 2 * MARGIN)
        if self.scale:
            bar = QRectF(origin.x(), origin.y() + 2, 200, 26)
            colour_bar(painter, bar, self.scale, theme)
            beside = QRectF(bar.right() + 8, bar.top() - 4, self.width - bar.right() - 16, 16)
            write(painter, beside, self.scale.unit.name, font(11), theme.colour("muted"))

    @property
    def _title(self) -> str:
        return one_line(self.figure.title, 160)

    @property
    def _subtitle(self) -> str:
        return "\n".join(one_line(line, 320) for line in self.figure.subtitle.split("\n", 4))

    @property
    def _texts(self) -> tuple[QRectF, QRectF]:
        width = self.width - 2 * MARGIN
        title = QRectF(MARGIN, 10, width, height_of(self._title, font(14, True), width))
        under = height_of(self._subtitle, font(12), width)
        return title, QRectF(MARGIN, title.bottom() + 2, width, under)

    @property
    def _key_places(self) -> list[QPointF]:
        places, x, y = [], 0.0, 0.0
        for key in self.keys:
            needs = _SWATCH + width_of(key.name, font(12))
            if x and x + needs > self.width - 2 * MARGIN:
                x, y = 0.0, y + _KEY_ROW
            places.append(QPointF(x, y))
            x += needs + 14
        return places


def _paint_key(painter: QPainter, theme: Theme, key: Key, at: QPointF, room: float) -> None:
    middle, colour = at.y() + _KEY_ROW / 2, theme.colour(key.colour)
    if key.style in ("columns", "pale"):
        shape(painter, theme.colour(key.colour, 0.4 if key.style == "pale" else 1))
        painter.drawRoundedRect(QRectF(at.x() + 2, middle - 5, 12, 10), 2, 2)
    elif key.style == "tick":
        painter.setPen(pen(colour, 2))
        painter.drawLine(QLineF(at.x() + 10, middle - 5, at.x() + 10, middle + 5))
    else:
        dashes = Qt.PenStyle.DotLine if key.style == "ghost" else Qt.PenStyle.SolidLine
        painter.setPen(pen(colour, 2, dashes))
        for start, end in ((1, 5), (10, 14)) if key.style == "dashed" else ((1, 14),):
            painter.drawLine(QLineF(at.x() + start, middle, at.x() + end, middle))
    name = QRectF(at.x() + _SWATCH, at.y(), room - _SWATCH, _KEY_ROW)
    write(painter, name, key.name, font(12), theme.colour("text"))


def paint_ticks(canvas: Canvas, across: Ticks, up: Ticks, lines: Qt.Orientation | None) -> None:
    """pyqtgraph's axes would cost a drag a millisecond for each change of range."""
    painter, area, theme = canvas.painter, canvas.area, canvas.theme
    ink, zero, line = theme.colour("muted"), theme.colour("faint"), theme.colour("line", 0.7)
    for marks, way in ((across, Qt.Orientation.Vertical), (up, Qt.Orientation.Horizontal)):
        for value, text in marks:
            at = canvas.to_pixels.map(QPointF(value, value))
            if way == Qt.Orientation.Vertical:
                rule = QLineF(at.x(), area.top(), at.x(), area.bottom())
                room, align = QRectF(at.x() - 100, area.bottom() + 5, 200, 16), CENTRE
            else:
                rule = QLineF(area.left(), at.y(), area.right(), at.y())
                room, align = QRectF(area.left() - 206, at.y() - 8, 200, 16), RIGHT
            write(painter, room, text, font(11), ink, align)
            if way == lines:
                painter.setPen(pen(line if value else zero))
                painter.drawLine(rule)


def paint_axis_names(painter: QPainter, theme: Theme, data: QRectF, x: str, y: str) -> None:
    ink = theme.colour("muted")
    under = QRectF(data.left() - 40, data.bottom() + 22, data.width() + 80, 16)
    write(painter, under, x, font(12), ink, CENTRE)
    with saved(painter):
        painter.translate(MARGIN - 7, data.bottom() + 20)
        painter.rotate(-90)
        write(painter, QRectF(0, 0, data.height() + 40, 14), y, font(12), ink, CENTRE)
