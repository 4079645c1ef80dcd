"""The clock that moves the pawns through a story. Times are seconds at ordinary speed."""

import time

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from core.story import Move, Roll, Story

INSTANT = float("inf")
SPEEDS = {0.3: "Count along", 1.0: "Normal", 5.0: "Fast", INSTANT: "Instant"}

ROLL_TIME = 0.45
CARD_TIME = 0.8
_STEP = 0.22
_LONGEST_WALK = 4.0
_JUMP = 0.9
_REST = 0.25
_REMARK = 0.8


def showing_time(roll: Roll) -> float:
    return _motion_time(roll) + (_REMARK if roll.remark else _REST)


def move_time(move: Move) -> float:
    return min(abs(move.steps) * _STEP, _LONGEST_WALK) if move.kind == "walk" else _JUMP


def _motion_time(roll: Roll) -> float:
    return ROLL_TIME + CARD_TIME * len(roll.cards) + sum(map(move_time, roll.moves))


class Playback(QObject):
    """`done` rolls have been shown, and `time` seconds of the next.

    At the end of a story that has no ending it goes on `playing`, and waits for more.
    """

    moved = Signal()  # every frame
    changed = Signal()  # the story, the roll or the state of play

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.story: Story | None = None
        self.speed, self.done, self.time = 1.0, 0, 0.0
        self.playing = False
        self._stop_at: int | None = None
        self._ticked = 0.0
        self._clock = QTimer(self, interval=16, timerType=Qt.TimerType.PreciseTimer)
        self._clock.timeout.connect(self._tick)

    @property
    def length(self) -> int:
        return len(self.story.rolls) if self.story else 0

    @property
    def has_caught_up(self) -> bool:
        return self.done == self.length

    @property
    def over(self) -> bool:
        return bool(self.story and self.story.ending and self.has_caught_up)

    @property
    def roll(self) -> Roll | None:
        """The roll being shown, or else the last that was."""
        index = self._roll_index
        return self.story.rolls[index] if self.story and index >= 0 else None

    @property
    def _roll_index(self) -> int:
        return self.done if self.time > 0 else self.done - 1

    def show(self, story: Story | None, done: int) -> None:
        self.story = story
        self.seek(done)

    def extend(self, story: Story) -> None:
        """Go on into a story that has grown. Its last roll so far may have grown too."""
        if self.story and self.done and self.has_caught_up:
            shown = _motion_time(self.story.rolls[-1])
            if _motion_time(story.rolls[self.done - 1]) > shown:
                self.done, self.time = self.done - 1, shown
        self.story = story
        self._announce()

    def run(self, stop_at: int | None = None) -> None:
        self.playing, self._stop_at = not self.over, stop_at
        self._announce()

    def pause(self) -> None:
        if self.playing:
            self.playing = False
            self._announce()

    def toggle(self) -> None:
        if self.playing:
            self.pause()
        else:
            self.run()

    def forward(self) -> None:
        """Show one roll. Pressed again meanwhile, skip to the end of it."""
        if self.playing:
            self.seek(self.done + 1)
        else:
            self.run(self.done + 1)

    def back(self) -> None:
        self.seek(self._roll_index)

    def seek(self, done: int) -> None:
        self.done, self.time, self.playing = min(max(done, 0), self.length), 0.0, False
        self._announce()

    def catch_up(self) -> None:
        """Skip to the end of the story so far."""
        self.done, self.time = self.length, 0.0
        self._announce()

    def _announce(self) -> None:
        self.playing &= not self.over
        if not self.playing or self.has_caught_up:
            self._clock.stop()
        elif not self._clock.isActive():
            self._ticked = time.monotonic()
            self._clock.start()
        self.changed.emit()
        self.moved.emit()

    def _tick(self) -> None:
        assert self.story
        now, before = time.monotonic(), self.done
        last = min(self._stop_at or self.length, self.length)
        self.time += max(min(now - self._ticked, 0.1), 1e-6) * self.speed
        self._ticked = now
        while self.done < last and self.time >= showing_time(self.story.rolls[self.done]):
            self.time -= showing_time(self.story.rolls[self.done])
            self.done += 1
        if self.done >= last:
            self.time, self.playing = 0.0, self.done != self._stop_at
        if self.done != before:
            self._announce()
        else:
            self.moved.emit()
