"""Plain functions at the speed of machine code.

The first call of `compiled(function)` loads numba and the cached code. If there is none, a child
process compiles it, since compiling here would hold up the window for many seconds.
"""

import atexit
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar, cast

from ..progress import checkpoint

F = TypeVar("F", bound=Callable[..., Any])

COMPILING = "Getting ready to play games, this once"
CHILD_FLAG = "--compile-for-parent"  # the bundle has no Python, so it starts itself with this

_asking = threading.Lock()
_children: dict[subprocess.Popen[bytes], float] = {}  # each with the share that it has done


def compiled(function: F, variant: Hashable = None) -> F:
    """`function` and all that it calls. A `variant` always has arguments of the same types."""
    with _asking:
        return cast(F, _entry(function, variant))


def fingerprint(function: Callable[..., Any]) -> str:
    """It changes with the code of `function` or of anything that it calls."""
    from .program import fingerprint_of

    return fingerprint_of(function, ())


def compiling() -> float | None:
    """The share done, while code is being compiled for the first time."""
    return min(_children.copy().values(), default=None)


@cache
def _entry(function: Callable[..., Any], variant: Hashable) -> Callable[..., Any]:
    ready: Future[Callable[..., Any]] = Future()
    first_call = threading.Lock()

    def load(arguments: tuple[Any, ...]) -> None:
        try:
            ready.set_result(_loaded(function, arguments))
        except Exception as error:
            ready.set_exception(error)

    def call(*arguments: Any) -> Any:
        # On a thread of its own, so that a caller who is cancelled leaves it to carry on.
        if first_call.acquire(blocking=False):
            threading.Thread(target=load, args=[arguments], name="compiler", daemon=True).start()
        while not ready.done():
            checkpoint()
            wait([ready], 0.005)
        return ready.result()(*arguments)

    return call


def _loaded(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Callable[..., Any]:
    from .program import Program

    program = Program.called_with(function, arguments)
    if not program.is_cached:
        with suppress(OSError):  # if the child fails, `load` compiles here and meets the cause
            _compile_in_child(program)
    return program.load()


def _compile_in_child(program: object) -> None:
    words = ["-P", "-c", f"from {__name__} import serve_parent; serve_parent()"]
    with subprocess.Popen(
        [sys.executable, *([CHILD_FLAG] if getattr(sys, "frozen", False) else words)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),  # Windows would show a console
    ) as child:
        assert child.stdin and child.stdout
        _children[child] = 0.0
        try:
            with child.stdin:
                pickle.dump(program, child.stdin)
            for line in child.stdout:
                _children[child] = float(line)
        finally:
            del _children[child]


def serve_parent() -> None:
    """All that the child does: read a program, and compile it into the cache with progress."""
    program = pickle.load(sys.stdin.buffer)
    with program.reporting(lambda share: print(share, flush=True)):
        program.load()


@atexit.register
def _end_children() -> None:
    for child in _children.copy():
        child.kill()
