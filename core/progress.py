"""How long computations report progress and get cancelled, without knowing who is watching."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Lock

Watcher = Callable[[float | None], None]

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


class Cancelled(Exception):
    """Raised by a watcher to unwind the computation that it watches."""


def checkpoint(done: float | None = None) -> None:
    """Call every few milliseconds, with the share done if it is known. May raise `Cancelled`."""
    if watcher := _watcher.get():
        watcher(done)


@contextmanager
def watching(watcher: Watcher) -> Iterator[None]:
    """Send this thread's checkpoints to `watcher`."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


@contextmanager
def holding(lock: Lock) -> Iterator[None]:
    """As `with lock`, but the wait can be cancelled."""
    while not lock.acquire(timeout=0.005):
        checkpoint()
    try:
        yield
    finally:
        lock.release()


@contextmanager
def stage(index: int, count: int) -> Iterator[None]:
    """Report the enclosed work as part `index` of `count` equal parts."""
    outer = _watcher.get() or (lambda done: None)
    with watching(lambda done: outer((index + (done or 0)) / count)):
        checkpoint()
        yield
