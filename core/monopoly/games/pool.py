"""Processes that share out the games of a long run, and never outlive it."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from typing import Any, Generic, TypeVar

from ...progress import checkpoint

Task = TypeVar("Task")
Done = TypeVar("Done")

_MOST_WORKERS = 32
_SPAWN = multiprocessing.get_context("spawn")  # a fork of a window with threads can deadlock
_starting = threading.Lock()
_workers: set[BaseProcess] = set()  # of all pools


def cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


class Pool(Generic[Task, Done]):
    """Does tasks on the calling thread until `hire` is called and a worker is ready.

    The standard executor cannot stop a task that has begun, nor be joined by late workers.
    """

    def __init__(self, work: Callable[[Task], Done]) -> None:
        self._work = work
        self._processes: list[BaseProcess] = []
        self._starting: list[Any] = []  # connections, whose class depends on the platform
        self._idle: list[Any] = []
        self._busy: dict[Any, Task] = {}

    @property
    def hands(self) -> int:
        return max(len(self._idle) + len(self._busy), 1)

    def hire(self) -> None:
        """A worker for each core. Where none can start, the calling thread carries on."""
        if self._processes or cores() == 1:
            return
        with _starting, suppress(OSError):
            for _ in range(min(cores(), _MOST_WORKERS)):
                ours, theirs = _SPAWN.Pipe()
                self._starting.append(ours)
                with theirs:
                    process = _SPAWN.Process(target=_serve, args=(theirs,), daemon=True)
                    process.start()
                self._processes.append(process)
                _workers.add(process)

    def do(self, tasks: list[Task]) -> list[tuple[Task, Done]]:
        """In whatever order they are finished."""
        waiting, done = deque(tasks), []
        while waiting or self._busy:
            checkpoint()
            while waiting and self._idle:
                self._busy[worker := self._idle.pop()] = task = waiting.popleft()
                with suppress(OSError):  # a dead worker is found out below
                    worker.send((self._work, task))
            if not self._busy:
                task = waiting.popleft()
                done.append((task, self._work(task)))
            listening = [*self._starting, *self._busy]
            for worker in wait(listening, 0.02 if self._busy else 0) if listening else ():
                self._hear(worker, waiting, done)
        return done

    def _hear(self, worker: Any, waiting: deque[Task], done: list[tuple[Task, Done]]) -> None:
        if worker in self._starting:
            self._starting.remove(worker)
        try:
            answer = worker.recv()
        except (EOFError, OSError):
            # In the end its task comes to the calling thread, which then meets any error in it.
            waiting += [self._busy.pop(worker)] if worker in self._busy else []
            worker.close()
            return
        if worker in self._busy:
            done.append((self._busy.pop(worker), answer))
        self._idle.append(worker)

    def close(self) -> None:
        for process in self._processes:
            process.kill()
        for worker in (*self._starting, *self._idle, *self._busy):
            worker.close()
        with _starting:
            for process in self._processes:
                process.join()
                _workers.discard(process)
            if self._processes and not _workers:
                _dismiss_tracker()


def _dismiss_tracker() -> None:
    """Spawning starts one more process, to tidy up semaphores. We have none, and it would idle."""
    if os.name == "posix" and not multiprocessing.active_children():
        with suppress(AttributeError, OSError):
            resource_tracker._resource_tracker._stop()  # type: ignore[attr-defined]


def _serve(connection: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_die_with_parent, daemon=True).start()
    with suppress(Exception):  # see `Pool._hear`
        connection.send(None)
        while True:
            work, task = connection.recv()
            connection.send(work(task))


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
