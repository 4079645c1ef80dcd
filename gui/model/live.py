"""Keeps what is on screen in step with the board, asking only what a visible view needs."""

import math
from collections.abc import Callable, Iterator
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, QTimer

from core.errors import BoardError
from gui.model.jobs import Job, Jobs

T = TypeVar("T")

_PATIENCE = 0.15  # an outdated job may run this long, so that a fast drag never starves the figures
_FLICKER_MS = 120


class Question(Generic[T]):
    """A call that is safe on a worker. Equal questions have equal answers."""

    def __init__(self, function: Callable[..., T], *arguments: object) -> None:
        self._call = (function, arguments)

    def __call__(self) -> T:
        function, arguments = self._call
        return function(*arguments)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Question) and self._call == other._call


class Feed(Generic[T]):
    """One view's need: `ask` says what it wants now, or None while it wants nothing."""

    def __init__(
        self,
        ask: Callable[[], Question[T] | None],
        show: Callable[[T], object],
        fail: Callable[[str], object],
        dim: Callable[[bool], object],
    ) -> None:
        self.ask, self.show, self.fail, self.dim = ask, show, fail, dim
        self.wanted: Question[T] | None = None
        self.answered: Question[T] | None = None

    @property
    def stale(self) -> bool:
        return self.wanted is not None and self.wanted != self.answered

    def forget(self) -> None:
        """Its last answer is no longer on screen, so must be asked for again if wanted."""
        self.answered = None


Asked = tuple[Feed[Any], Question[Any]]


class Live(QObject):
    """One job runs at a time; whatever is wanted when it ends is asked next, in feed order."""

    def __init__(self, jobs: Jobs, parent: QObject) -> None:
        super().__init__(parent)
        self.feeds: list[Feed[Any]] = []
        self._jobs, self._awake = jobs, False
        self._job: Job | None = None
        self._asked: list[Asked] = []
        self._dimmer = QTimer(self, singleShot=True, interval=_FLICKER_MS)
        self._dimmer.timeout.connect(self._dim)

    @property
    def settled(self) -> bool:
        return not any(feed.stale for feed in self.feeds)

    def wake(self) -> None:
        """Nothing is asked until now, so that solving never delays the first sight of the board."""
        self._awake = True
        self.refresh()

    def refresh(self) -> None:
        for feed in self.feeds:
            feed.wanted = feed.ask()
            if not feed.stale:
                feed.dim(False)
        due = self._due()
        if not due:
            self._dimmer.stop()
        elif not self._dimmer.isActive():
            self._dimmer.start()
        if self._job:
            self._hurry(self._job)
        elif due and self._awake:
            self._asked = list(due)
            self._job = self._jobs.start(
                "Solving", lambda: _answers(due), self._deliver, self._abandon, self._finish, pace=0
            )

    def _due(self) -> list[Asked]:
        return [(feed, feed.wanted) for feed in self.feeds if feed.stale and feed.wanted]

    def _hurry(self, job: Job) -> None:
        """A job may go on for as long as it is on the most urgent question."""
        on_course = self._asked[:1] == self._due()[:1]
        job.deadline = math.inf if on_course else job.started + _PATIENCE

    def _deliver(self, answer: tuple[Asked, object]) -> None:
        self._asked.pop(0)
        (feed, question), value = answer
        feed.answered = question
        if feed.wanted is None:
            feed.answered = None
        elif isinstance(value, BoardError):
            feed.fail(str(value))
        else:
            feed.show(value)
        if not feed.stale:
            feed.dim(False)
        if self._job:
            self._hurry(self._job)

    def _abandon(self, reason: str) -> None:
        while self._asked:
            self._deliver((self._asked[0], BoardError(reason)))

    def _finish(self) -> None:
        if self._job and self._job.cancelled:
            self._abandon("Cancelled. Any change works it out again.")
        self._job = None
        self.refresh()

    def _dim(self) -> None:
        for feed in self.feeds:
            feed.dim(feed.stale)


def _answers(due: list[Asked]) -> Iterator[tuple[Asked, object]]:
    for asked in due:
        try:
            yield asked, asked[1]()
        except BoardError as error:
            yield asked, error
