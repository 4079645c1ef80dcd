"""The boundary with the file system: plain errors, and no half-written files."""

import os
import secrets
import shutil
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from ..errors import BoardError, require
from ..progress import checkpoint

MAX_BYTES = 20_000_000
# On Windows, a virus scanner, an indexer or a sync client locks a file while it looks at it.
_WAITS = (0.02, 0.05, 0.1, 0.2, 0.4, 0.8) if os.name == "nt" else ()
_protected: ContextVar[tuple[Path, ...]] = ContextVar("protected", default=())


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BoardError(f"Could not read {path}: {error.strerror}") from None
    require(len(data) <= MAX_BYTES, f"{path.name} is larger than the limit of 20 MB")
    return data


@contextmanager
def protecting(inputs: Iterable[Path]) -> Iterator[None]:
    """Within the block, nothing may be written over these files."""
    token = _protected.set(tuple(inputs))
    try:
        yield
    finally:
        _protected.reset(token)


def require_unprotected(path: Path) -> None:
    """Refuse a path that is one of the protected files, even by a link or another spelling."""
    for each in _protected.get():
        with suppress(OSError):  # what does not exist cannot be overwritten
            require(
                not (path.is_file() and path.samefile(each)),
                f"Writing {path} would overwrite the input {each}. Choose another name",
            )


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch file, which takes the place of `path` only if the block succeeds."""
    require_unprotected(path)
    try:
        if path.exists() and not path.is_file() and not path.is_dir():
            yield path  # a pipe or a device is written to, never replaced
            return
        with _scratch_for(Path(os.path.realpath(path))) as scratch:
            yield scratch
    except OSError as error:
        raise BoardError(f"Could not write {path}: {error.strerror or error}") from None


def write_bytes(path: Path, data: bytes) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(data)


@contextmanager
def _scratch_for(target: Path) -> Iterator[Path]:
    if target.exists():
        # Renaming would get round a read-only file's protection.
        _patiently(lambda: target.open("r+b").close())
    scratch = target.with_name(f".boardodds-{secrets.token_hex(4)}.part")
    scratch.touch(exist_ok=False)
    try:
        yield scratch
        _patiently(lambda: _sync(scratch))
        with suppress(OSError):
            shutil.copymode(target, scratch)
        checkpoint()  # work that was cancelled in its last moments leaves no file either
        _patiently(lambda: scratch.replace(target))
    finally:
        _patiently(lambda: scratch.unlink(missing_ok=True))


def _sync(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file.fileno())


def _patiently(act: Callable[[], object]) -> None:
    for seconds in _WAITS:
        with suppress(PermissionError):
            act()
            return
        time.sleep(seconds)
    act()
