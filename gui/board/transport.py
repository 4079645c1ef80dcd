"""The controls of playback, and its log. One set serves every game."""

from collections.abc import Callable
from functools import cache

from PySide6.QtCore import QRectF, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QToolButton, QWidget

from core.words import one_line
from gui.board.pieces import paint_card, paint_dice
from gui.kit import theme
from gui.kit.icons import qicon, swatch
from gui.kit.paint import CENTRE, smooth, write
from gui.kit.theme import GAP, MARGIN, SEATS
from gui.kit.widgets import Choice, flat_button, label, row, slider
from gui.model.playback import SPEEDS, Playback


@cache
def _dot(seat: int) -> QIcon:
    return swatch(SEATS[seat], margin=10)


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
        self._snug = layout.minimumSize().width()
        self.setMinimumWidth(self._snug)
        playback.changed.connect(self._sync)
        self._sync()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The round gives way to the slider, which would shrink to its knob."""
        self.place.setVisible(self.width() > self._snug + self.place.width())

    def _button(self, name: str, act: Callable[[], object]) -> QToolButton:
        button = flat_button(name, act)
        button.setProperty("role", "icon")
        button.setToolTip(name)
        button.setIcon(
            qicon(name.lower().replace(" ", "-"), "accent" if name == "Play" else "muted")
        )
        button.setIconSize(QSize(20, 20))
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
            self.play.setIcon(qicon(name.lower(), "accent"))


class _Dice(QWidget):
    def __init__(self, playback: Playback) -> None:
        super().__init__()
        self._playback, self._roll = playback, playback.roll
        self.setFixedSize(76, 34)
        playback.moved.connect(self._follow)

    def _follow(self) -> None:
        if (roll := self._playback.roll) is not self._roll:
            self._roll = roll
            shown = (roll.faces or [card.text for card in roll.cards[:1]]) if roll else "not rolled"
            self.setAccessibleName(f"Dice: {shown}")
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if roll := self._roll:
            with QPainter(self) as painter:
                smooth(painter)
                area, edge = QRectF(self.rect()), QColor(SEATS[roll.seat])
                paint_dice(painter, area, roll.faces, edge)
                if roll.cards and not roll.faces:
                    paint_card(painter, area.adjusted(2, 1, -2, -1), roll.cards[0], edge)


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

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.count():
            words, ink = "Press Space to watch a game here.", theme.current().colour("muted")
            with QPainter(self.viewport()) as painter:
                write(painter, self.viewport().rect().toRectF(), words, theme.font(12), ink, CENTRE)

    def _sync(self) -> None:
        story, done = self._playback.story, self._playback.done
        with QSignalBlocker(self):
            if story is not self._story:
                self._story = story
                self.clear()
            if story:
                for roll in story.rolls[self.count() : done]:
                    words = one_line(f"{roll.round}. {roll.words}", 400)
                    self.addItem(QListWidgetItem(_dot(roll.seat), words))
                self.setCurrentRow(done - 1)
