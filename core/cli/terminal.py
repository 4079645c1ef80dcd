"""Talking to a terminal: errors, progress, tables and JSON."""

import io
import json
import math
import os
import secrets
import signal
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from ..engine.compiler import COMPILING, compiling
from ..errors import BoardError
from ..progress import watching

T = TypeVar("T")
_BAR_LINE = 78  # characters


@contextmanager
def plain_errors() -> Iterator[None]:
    """Bad input is one line on standard error and exit status 2."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    on_termination(lambda number: sys.exit(128 + number))  # unwinding leaves no scratch file
    try:
        yield
        if sys.stdout:
            sys.stdout.flush()
    except BoardError as error:
        note(" ".join(str(error).splitlines()))
        sys.exit(2)
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)


def on_termination(act: Callable[[int], object]) -> None:
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, lambda number, _: act(number))


def note(text: str) -> None:
    print(f"boardodds: {text}", file=sys.stderr)


@contextmanager
def progress_bar() -> Iterator[None]:
    due, shown = time.monotonic() + 0.5, ""

    def draw(done: float | None) -> None:
        nonlocal due, shown
        label = ""
        if (compiled := compiling()) is not None:
            done, label = compiled, f" {COMPILING}"
        if done is not None and time.monotonic() > due:
            due = time.monotonic() + 0.1
            shown = f"[{'#' * int(30 * done):30}] {done:4.0%}{label}".ljust(len(shown))
            print(shown, end="\r", file=sys.stderr, flush=True)

    with watching(draw if sys.stderr and sys.stderr.isatty() else lambda done: None):
        try:
            yield
        finally:
            if shown:  # spaces, since an old Windows console prints escape codes as they are
                print(" " * len(shown), end="\r", file=sys.stderr, flush=True)


def tell(text: str) -> None:
    """Print a part of the answer now, over the progress bar if there is one."""
    if sys.stderr and sys.stderr.isatty():
        print(" " * _BAR_LINE, end="\r", file=sys.stderr, flush=True)
    print(text, flush=True)


def last(results: Iterable[T]) -> T:
    return deque(results, maxlen=1)[0]


def as_json(value: object) -> str:
    return json.dumps(_finite(value), indent=2)


def _finite(value: object) -> object:
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_finite(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def table(rows: Sequence[Sequence[object]]) -> str:
    """Rows as aligned text: the first column to the left, the others to the right."""
    cells = [["-" if cell is None else " ".join(str(cell).split()) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join(
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]).rstrip()
        for row in cells
    )


def seed_or_random(seed: int | None) -> int:
    return secrets.randbelow(10**9) if seed is None else seed
