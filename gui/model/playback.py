"""The clock that runs through a played game. Times are seconds at ordinary speed."""

import secrets
import time
from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from core.story import Move, Roll, Story
from gui.model.jobs import Job, Jobs

INSTANT = float("inf")
SPEEDS = {
    0.3: "Count along",
    1.0: "Normal",
    2.5: "Brisk",
    8.0: "Fast",
    40.0: "Very fast",
    INSTANT: "Instant",
}


ROLL_TIME = 0.45
CARD_TIME = 0.8
_STEP = 0.22
_LONGEST_WALK = 4.0
_JUMP = 0.9
_REST = 0.25
_REMARK = 0.8


def duration(roll: Roll) -> float:
    cards = CARD_TIME * len(roll.cards)
    return ROLL_TIME + cards + sum(map(move_time, roll.moves)) + (_REMARK if roll.remark else _REST)


def move_time(move: Move) -> float:
    return min(abs(move.steps) * _STEP, _LONGEST_WALK) if move.kind == "walk" else _JUMP


class Playback(QObject):
    """Plays a game back: `done` rolls are over, and `time` seconds of the next have passed.

    The game itself is made when it is first wanted.
    """

    moved = Signal()  # every frame
    changed = Signal()  # the game, the roll or the state of play

    def __init__(
        self, jobs: Jobs, game_to_play: Callable[[int], Callable[[], Story]], parent: QObject
    ) -> None:
        super().__init__(parent)
        self._jobs, self._game_to_play = jobs, game_to_play
        self.story: Story | None = None
        self.seed = secrets.randbelow(10_000)
        self.speed, self.done, self.time = 1.0, 0, 0.0
        self.playing = False
        self._stop_at: int | None = None
        self._rolling: Job | None = None
        self._ticked = 0.0
        self._clock = QTimer(self, interval=16, timerType=Qt.TimerType.PreciseTimer)
        self._clock.timeout.connect(self._tick)

    @property
    def length(self) -> int:
        return len(self.story.rolls) if self.story else 0

    @property
    def over(self) -> bool:
        return self.story is not None and self.done == self.length

    @property
    def roll(self) -> Roll | None:
        """The roll being played, or else the last that was."""
        index = self._roll_index
        return self.story.rolls[index] if self.story and index >= 0 else None

    @property
    def _roll_index(self) -> int:
        return self.done if self.time > 0 else self.done - 1

    def toggle(self) -> None:
        if self.playing:
            self.playing = False
            self._announce()
            return
        if self.over:
            self.reseed()
        self._run(None)

    def forward(self) -> None:
        """Play one roll. Pressed again meanwhile, skip to the end of it."""
        if self.playing and self.story:
            self.seek(self.done + 1)
        elif not self.over:
            self._run(self.done + 1)

    def back(self) -> None:
        self.seek(self._roll_index)

    def seek(self, done: int) -> None:
        self.done, self.time, self.playing = min(max(done, 0), self.length), 0.0, False
        self._announce()

    def reseed(self, seed: int | None = None) -> None:
        self.seed = secrets.randbelow(10_000) if seed is None else seed
        self.clear()

    def clear(self) -> None:
        if self._rolling:
            self._rolling.cancel()
        self.story = self._rolling = None
        self.seek(0)

    def prepare(self) -> None:
        """Make the game on a worker. One that failed or was cancelled waits for the user."""
        if not self.story and not self._rolling:
            play = self._game_to_play(self.seed)
            self._rolling = self._jobs.start(
                "Rolling the dice", lambda: [play()], self._begin, finish=self._stop_if_failed
            )

    @property
    def _failed(self) -> bool:
        return self._rolling is not None and not self._rolling.running

    def _stop_if_failed(self) -> None:
        if self._failed:
            self.seek(0)

    def _run(self, stop_at: int | None) -> None:
        if self._failed:
            self._rolling = None
        self.playing, self._stop_at = True, stop_at
        self.prepare()
        self._announce()

    def _begin(self, story: Story) -> None:
        self.story, self._rolling = story, None
        self._announce()

    def _announce(self) -> None:
        if not (self.playing and self.story):
            self._clock.stop()
        elif not self._clock.isActive():
            self._ticked = time.monotonic()
            self._clock.start()
        self.changed.emit()
        self.moved.emit()

    def _tick(self) -> None:
        assert self.story
        now, before, last = time.monotonic(), self.done, self._stop_at or self.length
        self.time += max(min(now - self._ticked, 0.1), 1e-6) * self.speed
        self._ticked = now
        while self.done < last and self.time >= duration(self.story.rolls[self.done]):
            self.time -= duration(self.story.rolls[self.done])
            self.done += 1
        if self.done >= last:
            self.seek(last)
        elif self.done != before:
            self._announce()
        else:
            self.moved.emit()
