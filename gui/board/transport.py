"""The controls of playback, and its log. One set serves every game."""

from collections.abc import Callable
from functools import cache

from PySide6.QtCore import QEvent, QPointF, QRectF, QSignalBlocker, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPaintEvent, QPixmap, QPolygonF
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QToolButton, QWidget

from core.words import one_line
from gui.board.pieces import paint_dice
from gui.kit import theme
from gui.kit.paint import pen, shape, smooth
from gui.kit.theme import GAP, MARGIN, SEATS
from gui.kit.widgets import Choice, flat_button, is_restyle, label, row, slider
from gui.model.playback import SPEEDS, Playback

# Polygons on a 16 by 16 grid, as x y pairs.
_ICONS: dict[str, list[tuple[float, ...]]] = {
    "Restart": [(8, 3.5, 2.5, 8, 8, 12.5), (14, 3.5, 8.5, 8, 14, 12.5)],
    "Step back": [(12, 4, 7, 8, 12, 12), (4, 4, 3.5, 4, 3.5, 12, 4, 12)],
    "Play": [(4, 2, 14, 8, 4, 14)],
    "Pause": [(4, 3, 6, 3, 6, 13, 4, 13), (10, 3, 12, 3, 12, 13, 10, 13)],
    "Step forward": [(4, 4, 9, 8, 4, 12), (12, 4, 12.5, 4, 12.5, 12, 12, 12)],
}


def _icon(name: str) -> QIcon:
    pixmap = QPixmap(64, 64)
    pixmap.fill(Qt.GlobalColor.transparent)
    ink = theme.current().colour("accent" if name in ("Play", "Pause") else "muted")
    with QPainter(pixmap) as painter:
        smooth(painter)
        painter.scale(4, 4)
        shape(painter, ink, pen(ink, 1.2))
        for numbers in _ICONS[name]:
            corners = zip(numbers[::2], numbers[1::2], strict=True)
            painter.drawPolygon(QPolygonF([QPointF(x, y) for x, y in corners]))
    return QIcon(pixmap)


@cache
def _dot(seat: int) -> QIcon:
    pixmap = QPixmap(32, 32)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        smooth(painter)
        shape(painter, QColor(SEATS[seat]))
        painter.drawEllipse(6, 6, 20, 20)
    return QIcon(pixmap)


class Transport(QWidget):
    def __init__(self, playback: Playback) -> None:
        super().__init__()
        self._playback = playback
        self.restart = self._button("Restart", lambda: playback.seek(0))
        self.back = self._button("Step back", playback.back)
        self.play = self._button("Play", playback.toggle)
        self.forward = self._button("Step forward", playback.forward)
        self.scrubber = slider(
            "Place in the game", 0, 0, lambda: playback.seek(self.scrubber.value())
        )
        self.place = label(role="muted")
        self.place.setFixedWidth(76)
        self.dice = _Dice(playback)
        self.speed = Choice("Speed", SPEEDS, lambda: setattr(playback, "speed", self.speed.value()))
        self.speed.choose(playback.speed)
        buttons = row(self.restart, self.back, self.play, self.forward, gap=0)
        layout = row(buttons, self.scrubber, self.place, self.dice, self.speed)
        layout.setContentsMargins(GAP, 2, MARGIN, 4)
        self.setLayout(layout)
        playback.changed.connect(self._sync)
        self._sync()
        self._paint_icons()

    def _button(self, name: str, act: Callable[[], object]) -> QToolButton:
        button = flat_button(name, act)
        button.setProperty("role", "icon")
        button.setToolTip(name)
        return button

    def _sync(self) -> None:
        playback, story = self._playback, self._playback.story
        with QSignalBlocker(self.scrubber):
            self.scrubber.setMaximum(playback.length)
            self.scrubber.setValue(playback.done)
        self.scrubber.setEnabled(story is not None)
        roll = story.rolls[playback.done - 1] if story and playback.done else None
        self.place.setText(f"Round {roll.round:,}" if roll else "Ready")
        name = "Pause" if playback.playing else "Play"
        if name != self.play.text():
            for rename in (self.play.setText, self.play.setToolTip, self.play.setAccessibleName):
                rename(name)
            self._paint_icons()

    def _paint_icons(self) -> None:
        for button in (self.restart, self.back, self.play, self.forward):
            button.setIcon(_icon(button.text()))

    def changeEvent(self, event: QEvent) -> None:
        if is_restyle(event) and self.layout():
            self._paint_icons()


class _Dice(QWidget):
    def __init__(self, playback: Playback) -> None:
        super().__init__()
        self._playback, self._roll = playback, playback.roll
        self.setFixedSize(76, 34)
        playback.moved.connect(self._follow)

    def _follow(self) -> None:
        if (roll := self._playback.roll) is not self._roll:
            self._roll = roll
            self.setAccessibleName(f"Dice: {roll.faces if roll else 'not rolled'}")
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if roll := self._roll:
            with QPainter(self) as painter:
                smooth(painter)
                paint_dice(painter, QRectF(self.rect()), roll.faces, QColor(SEATS[roll.seat]))


class Log(QListWidget):
    """The game in words, as far as it has been seen. A click on a line goes there."""

    def __init__(self, playback: Playback) -> None:
        super().__init__()
        self.setWordWrap(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAccessibleName("Log of the game")
        self._playback = playback
        self._story: object = None
        self.currentRowChanged.connect(lambda line: playback.seek(line + 1))
        playback.changed.connect(self._sync)
        self._sync()

    def _sync(self) -> None:
        story, done = self._playback.story, self._playback.done
        with QSignalBlocker(self):
            if story is not self._story:
                self._story = story
                self.clear()
            if story:
                for roll in story.rolls[self.count() : done]:
                    self.addItem(
                        QListWidgetItem(
                            _dot(roll.seat), one_line(f"{roll.round}. {roll.words}", 400)
                        )
                    )
                self.setCurrentRow(done - 1)
