"""Talking to a terminal: errors, progress, tables and JSON."""

import io
import json
import math
import os
import secrets
import signal
import sys
import time
from argparse import Namespace
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from ..api import find
from ..engine.compiler import COMPILING, compiling
from ..errors import BoardError
from ..files.disk import protecting, require_unprotected
from ..files.imports import Imported
from ..files.imports.reading import Choices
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
def board_named(flags: Namespace) -> Iterator[Imported]:
    """Read the board that a command names, and show progress while the command works on it.

    What the import assumed is printed only if the command succeeds, so an error stands alone.
    """
    choices = Choices(
        tuple(flags.columns), flags.squares, flags.encoding, flags.transpose, flags.sheet
    )
    found = find(flags.board, choices)
    game = found.board.game
    for flag, its_game in flags.only_for.items():
        if its_game != game and getattr(flags, flag.dest) is not None:
            raise BoardError(f"{flag.option_strings[0]} does not apply to a {game} board")
    with protecting(_inputs(flags, found)), progress_bar():
        for output in (getattr(flags, "output", None), getattr(flags, "csv", None)):
            if output and getattr(flags, "figure", None) != "all":  # now, before any long work
                require_unprotected(output)
        yield found
    for assumption in found.assumed:
        note(f"assumed: {assumption}")


def _inputs(flags: Namespace, found: Imported) -> list[Path]:
    """The files that a command must leave alone. A board may be saved over its own board file."""
    saves_board = flags.command in ("design", "shorten")
    return [] if saves_board and found.native else [Path(name) for name in flags.board]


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
