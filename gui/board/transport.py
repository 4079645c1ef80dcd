"""The controls under the board that move through a game. One set serves every game."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QRectF, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QToolButton, QWidget

from core.story import Roll
from gui.board.pieces import paint_card, paint_dice
from gui.kit.icons import qicon
from gui.kit.paint import smooth
from gui.kit.theme import GAP, MARGIN, SEATS
from gui.kit.widgets import Choice, flat_button, label, row, slider
from gui.model.model import Model
from gui.model.playback import SPEEDS


class Transport(QWidget):
    """It is shown only on the Play tab. Its slider ends at the last roll made so far."""

    def __init__(self, model: Model[Any, Any]) -> None:
        super().__init__()
        self._model = model
        self.back = self._button("Step back", lambda: model.playback.back())
        self.play = self._button("Play", model.toggle)
        self.forward = self._button("Step forward", lambda: model.playback.forward())
        self.scrubber = slider(
            "Place in the game", 0, 0, lambda: model.playback.seek(self.scrubber.value())
        )
        self.scrubber.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.place = label(role="muted")
        self.place.setFixedWidth(76)
        self.dice = _Dice(model)
        self.speed: Choice = Choice(
            "Speed", SPEEDS, lambda: setattr(model.playback, "speed", self.speed.value())
        )
        self.speed.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # so that Space still rolls
        buttons = row(self.back, self.play, self.forward, gap=0)
        layout = row(buttons, self.scrubber, self.place, self.dice, self.speed)
        layout.setContentsMargins(GAP, 2, MARGIN, 4)
        self.setLayout(layout)
        self._snug = layout.minimumSize().width()
        self.setMinimumWidth(self._snug)
        self.hide()
        model.changed.connect(self._sync)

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
        self.setVisible(self._model.is_on_play)
        playback = self._model.playback
        story = playback.story
        with QSignalBlocker(self.scrubber):
            self.scrubber.setMaximum(playback.length)
            self.scrubber.setValue(playback.done)
        self.scrubber.setEnabled(playback.length > 0)
        self.speed.choose(playback.speed)
        roll = story.rolls[playback.done - 1] if story and playback.done else None
        self.place.setText(f"Round {roll.round:,}" if roll else "Ready")
        name = "Pause" if playback.playing else "Play"
        if name != self.play.text():
            for rename in (self.play.setText, self.play.setToolTip, self.play.setAccessibleName):
                rename(name)
            self.play.setIcon(qicon(name.lower(), "accent"))


class _Dice(QWidget):
    """The last that were thrown. A click throws them again, if a person is to roll."""

    def __init__(self, model: Model[Any, Any]) -> None:
        super().__init__()
        self._model = model
        self._roll: Roll | None = None
        self.setFixedSize(76, 34)
        self.setAccessibleName("Dice: not rolled")
        model.moved.connect(self._follow)

    def _follow(self) -> None:
        if (roll := self._model.playback.roll) is not self._roll:
            self._roll = roll
            shown = (roll.faces or [card.text for card in roll.cards[:1]]) if roll else "not rolled"
            self.setAccessibleName(f"Dice: {shown}")
            self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        game = self._model.play.game
        if game and game.now.asking == "throw" and self._model.turn.seat is not None:
            self._model.press()

    def paintEvent(self, event: QPaintEvent) -> None:
        if roll := self._roll:
            with QPainter(self) as painter:
                smooth(painter)
                area, edge = QRectF(self.rect()), QColor(SEATS[roll.seat])
                paint_dice(painter, area, roll.faces, edge)
                if roll.cards and not roll.faces:
                    paint_card(painter, area.adjusted(2, 1, -2, -1), roll.cards[0], edge)
