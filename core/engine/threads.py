"""Sharing numbered work among threads. Compiled code runs on all of them at once."""

import os
from collections.abc import Callable
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from dataclasses import dataclass

from ..progress import Cancelled, checkpoint, watching
from .records import packed

_PATIENCE = 0.005  # seconds between checkpoints


@dataclass(slots=True)
class Stop:
    """Compiled code cannot call `checkpoint`, so it looks at this every few milliseconds."""

    wanted: bool = False


def cores() -> int:
    """How many processor cores this process may use."""
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def on_every_core(
    work: Callable[[int, int, Stop], object],
    count: int,
    at_a_time: int,
    progress: tuple[float, float] | None = None,
) -> None:
    """Call `work(first, end, stop)` for stretches that together cover `range(count)`.

    They come in any order, so `work` stores each result under its own number. If it is told to
    `stop`, the results are not wanted. `progress` is the shares done before and after.
    """
    stop, begun = packed(Stop()), 0
    firsts = iter(range(0, count, at_a_time))

    def obey_stop(done: float | None) -> None:
        if stop.wanted:
            raise Cancelled

    def take_stretches() -> None:
        nonlocal begun
        with watching(obey_stop):
            for first in firsts:
                checkpoint()
                begun = first
                work(first, min(first + at_a_time, count), stop)

    threads = max(min(cores(), -(-count // at_a_time)), 1)
    with ThreadPoolExecutor(threads, "games") as pool:
        try:
            running = {pool.submit(take_stretches) for _ in range(threads)}
            while running:
                share = begun / max(count, 1)
                checkpoint(progress and progress[0] + (progress[1] - progress[0]) * share)
                finished, running = wait(running, _PATIENCE, FIRST_EXCEPTION)
                for thread in finished:
                    thread.result()
        finally:
            stop.wanted = True
