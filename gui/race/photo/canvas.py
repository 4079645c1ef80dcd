"""A photo with four corners to pull on to the board, and the squares that would result."""

import math

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPolygonF,
    QTransform,
)
from PySide6.QtWidgets import QWidget

from core.race.drawing.layout import Points
from gui.kit import theme
from gui.kit.paint import pen, saved, shape, smooth
from gui.race.art.marks import paint_badge
from gui.race.art.points import point

_GRIP = 13  # pixels
_RIM = 16
_LENS, _MAGNIFIED = 62, 3
_BRIGHT, _SHADE = QColor("#ffe14d"), QColor(15, 18, 26, 150)
_NUDGES = {
    Qt.Key.Key_Left: QPointF(-1, 0),
    Qt.Key.Key_Right: QPointF(1, 0),
    Qt.Key.Key_Up: QPointF(0, -1),
    Qt.Key.Key_Down: QPointF(0, 1),
}


class PhotoCanvas(QWidget):
    """`pins` are in the photo's pixels: four corners, clockwise, then any clicked squares."""

    changed = Signal()

    def __init__(self, photo: QImage) -> None:
        super().__init__(focusPolicy=Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Photo")
        self.setAccessibleDescription("Arrow keys move a corner; Space takes the next one")
        self.setMinimumSize(560, 440)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self._photo, self._scaled = photo, QImage()
        inset = QRectF(photo.rect()).size() * 0.08
        x, y = inset.width(), inset.height()
        self.pins = list(QPolygonF(QRectF(photo.rect()).adjusted(x, y, -x, -y)).toList()[:4])
        self._grid: tuple[int, int, Points] | None = None
        self._chosen, self._held = 0, False

    @property
    def to_shares(self) -> QTransform:
        """From the photo's pixels to shares of the board's width and height."""
        found = QTransform()
        QTransform.quadToSquare(QPolygonF(self.pins[:4]), found)
        return found

    @property
    def to_pixels(self) -> QTransform:
        room, size = QRectF(self.rect()).adjusted(_RIM, _RIM, -_RIM, -_RIM), self._photo.size()
        scale = min(room.width() / size.width(), room.height() / size.height())
        shift = room.center() - QPointF(size.width(), size.height()) * scale / 2
        return QTransform(scale, 0, 0, scale, shift.x(), shift.y())

    def show_grid(self, grid: tuple[int, int, Points] | None) -> None:
        """Columns, rows and the squares' centres as shares; None to take clicks along a path."""
        self._grid, self._chosen = grid, min(self._chosen, 3) if grid else self._chosen
        self.update()

    def turn(self) -> None:
        """A quarter turn clockwise."""
        height = self._photo.height()
        self._photo, self._scaled = self._photo.transformed(QTransform().rotate(90)), QImage()
        turned = [QPointF(height - pin.y(), pin.x()) for pin in self.pins]
        self.pins = [turned[3], *turned[:3], *turned[4:]]
        self._tell()

    def take_back(self) -> None:
        if len(self.pins) > 4:
            self.pins.pop()
            self._chosen = len(self.pins) - 1
            self._tell()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """On a grid, the nearest corner comes to the pointer."""
        if event.button() != Qt.MouseButton.LeftButton:
            return
        pins = self.pins[:4] if self._grid else self.pins
        apart = [QLineF(self.to_pixels.map(pin), event.position()).length() for pin in pins]
        self._chosen, self._held = int(np.argmin(apart)), True
        if not self._grid and min(apart) > _GRIP:
            self._chosen = len(self.pins)
            self.pins.append(QPointF())
        self._put(event.position())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._held:
            self._put(event.position())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._held = False
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in _NUDGES:
            step = 10 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
            self._put(self.to_pixels.map(self.pins[self._chosen]) + _NUDGES[key] * step)
        elif key == Qt.Key.Key_Space:
            self._chosen = (self._chosen + 1) % (4 if self._grid else len(self.pins))
            self.update()
        elif key in (Qt.Key.Key_Backspace, Qt.Key.Key_Delete) and not self._grid:
            self.take_back()
        else:
            super().keyPressEvent(event)

    def _put(self, pixel: QPointF) -> None:
        at, photo = self.to_pixels.inverted()[0].map(pixel), self._photo
        self.pins[self._chosen] = QPointF(
            min(max(at.x(), 0), photo.width()), min(max(at.y(), 0), photo.height())
        )
        self._tell()

    def _tell(self) -> None:
        self.update()
        self.changed.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        area = self.to_pixels.mapRect(QRectF(self._photo.rect()))
        size = (area.size() * self.devicePixelRatio()).toSize()
        if self._scaled.size() != size:
            self._scaled = self._photo.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
        pins = [self.to_pixels.map(pin) for pin in self.pins]
        with QPainter(self) as painter:
            smooth(painter)
            painter.drawImage(area, self._scaled)
            outside = QPainterPath()
            outside.addRect(area)
            outside.addPolygon(QPolygonF(pins[:4]))
            painter.fillPath(outside, _SHADE)
            self._paint_squares(painter, pins)
            for index, pin in enumerate(pins[:4]):
                chosen = index == self._chosen and self.hasFocus()
                shape(painter, _BRIGHT if chosen else QColor("white"), pen(_SHADE, 2))
                painter.drawEllipse(pin, 8, 8)
            if self._held and self._chosen < 4:
                self._paint_lens(painter, pins[self._chosen])

    def _paint_squares(self, painter: QPainter, pins: list[QPointF]) -> None:
        lines = [QLineF(pins[index - 1], pins[index % 4]) for index in range(1, 5)]
        if self._grid:
            columns, rows, centres = self._grid
            onto = self.to_shares.inverted()[0] * self.to_pixels
            lines += [onto.map(QLineF(n / columns, 0, n / columns, 1)) for n in range(1, columns)]
            lines += [onto.map(QLineF(0, n / rows, 1, n / rows)) for n in range(1, rows)]
            ends = {1, min(columns, len(centres)), len(centres)}
            marked = {n: onto.map(point(centres[n - 1])) for n in ends}
        else:
            lines += map(QLineF, pins[4:], pins[5:])
            marked = dict(enumerate(pins[4:], 1))
        for colour, width in ((_SHADE, 3.2), (_BRIGHT, 1.4)):
            painter.setPen(pen(colour, width))
            painter.drawLines(lines)
        for number, at in marked.items():
            if math.isfinite(at.x() + at.y()):
                paint_badge(painter, at, str(number), theme.LIGHT.colour("accent"), 12)

    def _paint_lens(self, painter: QPainter, at: QPointF) -> None:
        """The corner in the hand, enlarged, on the side where there is room."""
        towards = QRectF(self.rect()).center() - at
        middle = at + QPointF(math.copysign(80, towards.x()), math.copysign(80, towards.y()))
        lens = QPainterPath()
        lens.addEllipse(middle, _LENS, _LENS)
        with saved(painter):
            painter.setClipPath(lens)
            painter.fillPath(lens, QColor("black"))
            painter.translate(middle - at * _MAGNIFIED)
            painter.scale(_MAGNIFIED, _MAGNIFIED)
            painter.setTransform(self.to_pixels, combine=True)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(0, 0, self._photo)
        shape(painter, None, pen(_BRIGHT, 1.5))
        painter.drawPath(lens)
        for arm in (QPointF(12, 0), QPointF(0, 12)):
            painter.drawLine(middle - arm, middle + arm)
