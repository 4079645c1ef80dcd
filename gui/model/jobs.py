"""The one job runner: work goes to threads, and results and errors come back as values."""

import threading
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from core.errors import BoardError
from core.progress import Cancelled, watching
from gui.kit.modal import is_waiting_for_user

T = TypeVar("T")

_THREADS = 12
# In seconds: a worker pauses now and then, so that the window can run.
_FIRST_PAUSE_AFTER = 0.02
_BETWEEN_PAUSES = 0.002
_LONGEST_PAUSE = 0.03


class Job:
    """One piece of work on a thread. After `cancel`, nothing more is delivered."""

    def __init__(self, title: str, finish: Callable[[], None] | None) -> None:
        self.title, self.finish = title, finish
        self.started = time.monotonic()
        self.done: float | None = None  # the share, if it is known
        self.deadline = float("inf")  # when to give up, for work that is no longer wanted
        self.cancelled = False
        self.lasting = False  # it goes on when another board is opened
        self.running = True

    def cancel(self) -> None:
        self.cancelled = True


class Jobs(QObject):
    changed = Signal()
    failed = Signal(str)
    said = Signal(str)
    _posted = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.running: list[Job] = []
        self._held: list[tuple[Job, Callable[[], object]]] = []
        self._retry = QTimer(self, singleShot=True, interval=30)
        self._retry.timeout.connect(self._release)
        self._closed = False
        self._pool = ThreadPoolExecutor(_THREADS, "boardodds")
        self._posted.connect(self._call, Qt.ConnectionType.QueuedConnection)

    def start(
        self,
        title: str,
        work: Callable[[], Iterable[T]],
        deliver: Callable[[T], object],
        fail: Callable[[str], object] | None = None,
        finish: Callable[[], None] | None = None,
        pace: float = 0.06,
    ) -> Job:
        """Deliver what `work` yields: the first, the last, and others at most once in `pace` s."""
        job = Job(title, finish)
        if not self._closed:
            self.running.append(job)
            self._pool.submit(self._run, job, work, deliver, fail or self.failed.emit, pace)
            self.changed.emit()
        return job

    def once(
        self,
        title: str,
        work: Callable[[], T],
        deliver: Callable[[T], object],
        fail: Callable[[str], object] | None = None,
        lasting: bool = False,
    ) -> Job:
        """One result, held back while a dialog or menu is open, so it may open its own."""

        def hold(receiver: Callable[[Any], object], value: object) -> None:
            self._held.append((job, partial(receiver, value)))
            self._release()

        job = self.start(
            title, lambda: [work()], partial(hold, deliver), partial(hold, fail or self.failed.emit)
        )
        job.lasting = lasting
        return job

    def save(self, path: Path, work: Callable[[], object], news: str = "") -> None:
        """Write a file, even if another board is opened meanwhile, and say so."""
        news = news or f"Saved {path}"
        self.once(f"Saving {path.name}", work, lambda _: self.said.emit(news), lasting=True)

    @property
    def idle(self) -> bool:
        return not self.running and not self._held

    def cancel_unless_lasting(self) -> None:
        """Drop the work for a board that is going, without calling back into its views."""
        for job in [*self.running, *(job for job, _ in self._held)]:
            if not job.lasting:
                job.finish = None
                job.cancel()

    def close(self) -> None:
        self._closed = True
        for job in self.running:
            job.cancel()
        self._pool.shutdown()
        self.running.clear()

    def _run(
        self,
        job: Job,
        work: Callable[[], Iterable[Any]],
        deliver: Callable[[Any], object],
        fail: Callable[[str], object],
        pace: float,
    ) -> None:
        def post(receiver: Callable[[Any], object], value: object) -> None:
            self._posted.emit(lambda: None if job.cancelled else receiver(value))

        held: list[object] = []
        due = 0.0
        try:
            with watching(self._watcher(job)):
                for result in work():
                    held = [result]
                    if time.monotonic() >= due:
                        post(deliver, held.pop())
                        due = time.monotonic() + pace
            for result in held:
                post(deliver, result)
        except Cancelled:
            pass
        except BoardError as error:
            post(fail, str(error))
        except Exception as error:
            post(fail, "This could not be worked out.")
            post(_raise, error)
        finally:
            self._posted.emit(partial(self._finish, job))

    def _watcher(self, job: Job) -> Callable[[float | None], None]:
        """Python runs one thread at a time, so a long job stands aside while the window works."""
        due = job.started + _FIRST_PAUSE_AFTER

        def watch(done: float | None) -> None:
            nonlocal due
            now = time.monotonic()
            if job.cancelled or now > job.deadline:
                raise Cancelled
            if done is not None:
                job.done = done
            if now > due:
                # The window gets round to this only once it has nothing else to do.
                idle = threading.Event()
                self._posted.emit(idle.set)
                idle.wait(_LONGEST_PAUSE)
                due = time.monotonic() + _BETWEEN_PAUSES

        return watch

    def _release(self) -> None:
        while self._held and not is_waiting_for_user():
            job, deliver = self._held.pop(0)
            if not job.cancelled:
                self._call(deliver)
        if self._held:
            self._retry.start()

    def _finish(self, job: Job) -> None:
        job.running = False
        self.running.remove(job)
        if job.finish:
            job.finish()
        self.changed.emit()

    def _call(self, function: Callable[[], object]) -> None:
        if not self._closed:
            function()


def _raise(error: Exception) -> None:
    raise error
