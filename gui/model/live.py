"""Keeps what is on screen in step with the board, asking only what a visible view needs."""

import math
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, QTimer

from core.errors import BoardError
from gui.model.jobs import Job, Jobs

T = TypeVar("T")
# An outdated job may run this long, so that figures still arrive during a fast drag.
_OUTDATED_SECONDS = 0.15
_DIM_AFTER_MS = 120  # dimming a view any sooner would make it flicker
_COMPLETE = object()


class Question(Generic[T]):
    """A call that is safe on a worker. Equal questions have equal answers.

    A generator gives ever better answers, and each is shown as it comes.
    """

    def __init__(self, function: Callable[..., T | Iterator[T]], *arguments: object) -> None:
        self._call = (function, arguments)

    def answers(self) -> Iterator[T]:
        function, arguments = self._call
        found = function(*arguments)
        return found if isinstance(found, Iterator) else iter([found])

    def __call__(self) -> T:
        return deque(self.answers(), maxlen=1)[0]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Question) and self._call == other._call


@dataclass(eq=False)
class Feed(Generic[T]):
    """Connects one view to its answers. `ask` gives the question that it has now, or None."""

    ask: Callable[[], Question[T] | None]
    show: Callable[[T], object]
    fail: Callable[[str], object] = lambda reason: None
    dim: Callable[[bool], object] = lambda stale: None
    wanted: Question[T] | None = None
    answered: Question[T] | None = None
    complete: bool = False

    @property
    def stale(self) -> bool:
        return self.wanted is not None and self.wanted != self.answered

    def forget(self) -> None:
        """Note that the last answer is no longer on screen, so that it is asked for again."""
        self.answered = None

    def take(self, question: Question[T], answer: T | BoardError) -> None:
        """Show an answer. An outdated one is shown only in place of another that is outdated."""
        if question != self.wanted and not self.stale:
            if question == self.answered:  # what is on screen is only an early part of it
                self.forget()
            return
        self.answered, self.complete = question, isinstance(answer, BoardError)
        if isinstance(answer, BoardError):
            self.fail(str(answer))
        else:
            self.show(answer)
        if not self.stale:
            self.dim(False)


Asked = tuple[Feed[Any], Question[Any]]


class Live(QObject):
    """Answers the feeds on workers. Quick ones share a job, in order; a slow one has its own."""

    def __init__(self, jobs: Jobs, parent: QObject) -> None:
        super().__init__(parent)
        self._jobs, self._awake = jobs, False
        self._queues = [_Queue(jobs, "", self.refresh)]
        self._dimmer = QTimer(self, singleShot=True, interval=_DIM_AFTER_MS)
        self._dimmer.timeout.connect(self._dim)

    @property
    def up_to_date(self) -> bool:
        return not any(queue.due() for queue in self._queues)

    def add(self, feed: Feed[T], slow_task: str = "") -> Feed[T]:
        """Keep a feed up to date. A `slow_task`, such as "Simulating", labels its progress."""
        queue = self._queues[0]
        if slow_task:
            queue = _Queue(self._jobs, slow_task, self.refresh)
            self._queues.append(queue)
        queue.feeds.append(feed)
        return feed

    def wake(self) -> None:
        """Begin to answer. Called once the board is painted, so that solving never delays that."""
        self._awake = True
        self.refresh()

    def close(self) -> None:
        """Stop delivering, so that the views can be deleted."""
        for queue in self._queues:
            queue.stop()
        self._queues = []

    def refresh(self) -> None:
        for feed in self._feeds():
            feed.wanted = feed.ask()
            if not feed.stale:
                feed.dim(False)
        if not any(feed.stale for feed in self._feeds()):
            self._dimmer.stop()
        elif not self._dimmer.isActive():
            self._dimmer.start()
        if self._awake:
            for queue in self._queues:
                queue.work()

    def _feeds(self) -> list[Feed[Any]]:
        return [feed for queue in self._queues for feed in queue.feeds]

    def _dim(self) -> None:
        for feed in self._feeds():
            feed.dim(feed.stale)


class _Queue:
    """One job runs at a time; whatever is wanted when it ends is asked next."""

    def __init__(self, jobs: Jobs, slow_task: str, ended: Callable[[], None]) -> None:
        self.feeds: list[Feed[Any]] = []
        self._jobs, self._slow_task, self._ended = jobs, slow_task, ended
        self._job: Job | None = None
        self._asked: list[Asked] = []

    def due(self) -> list[Asked]:
        return [(f, f.wanted) for f in self.feeds if f.wanted and (f.stale or not f.complete)]

    def work(self) -> None:
        due = self.due()
        if self._job:
            # A job may go on for as long as it is on the most urgent question.
            is_wanted = self._asked[:1] == due[:1]
            self._job.deadline = math.inf if is_wanted else self._job.started + _OUTDATED_SECONDS
        elif due:
            self._asked, title = list(due), self._slow_task or "Solving"
            self._job = self._jobs.start(
                title, lambda: _answers(due), self._deliver, self._fail, self._finish, pace=0
            )

    def stop(self) -> None:
        if self._job:
            self._job.finish = None
            self._job.cancel()

    def _deliver(self, value: object) -> None:
        feed, question = self._asked[0]
        if value is not _COMPLETE:
            feed.take(question, value)
        elif question == feed.answered:
            feed.complete = True
        if value is _COMPLETE or isinstance(value, BoardError):
            self._asked.pop(0)
            if self._job:
                self.work()

    def _fail(self, reason: str) -> None:
        while self._asked:
            self._deliver(BoardError(reason))

    def _finish(self) -> None:
        if self._job and self._job.cancelled:
            if self._slow_task and any(f.answered == asked for f, asked in self._asked):
                self._deliver(_COMPLETE)  # a smaller sample is still an answer
            self._fail("Cancelled. Any change works it out again.")
        self._job = None
        self._ended()


def _answers(due: list[Asked]) -> Iterator[object]:
    for _, question in due:
        try:
            yield from question.answers()
            yield _COMPLETE
        except BoardError as error:
            yield error
