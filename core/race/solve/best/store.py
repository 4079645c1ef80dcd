"""Solved games that took long, kept on disk so that each is paid for once."""

import os
import secrets
from contextlib import suppress
from pathlib import Path

import numpy as np

from ....about import cache_folder
from .solver import Solved

MOST_BYTES = 2_000_000_000  # then the one that was used longest ago goes


def load(name: str, positions: int) -> Solved | None:
    """A damaged copy is deleted. The archive has a checksum for each array."""
    path = _path(name)
    if not path.is_file():
        return None
    try:
        with path.open("rb") as file, np.load(file) as archive:
            values, ends = archive["values"], archive["ends"]
        if len(values) != positions + 1:
            raise ValueError("It is of another game")
    except MemoryError:
        raise
    except Exception:  # damage to an archive's own records is reported in many ways
        with suppress(OSError):
            path.unlink()
        return None
    with suppress(OSError):
        os.utime(path)
    return Solved(values, ends if len(ends) else None)


def save(name: str, solved: Solved) -> None:
    """If there is no room for it, it is just not kept."""
    path = _path(name)
    scratch = path.with_suffix(f".{secrets.token_hex(4)}.part")
    ends = np.zeros(0) if solved.ends is None else solved.ends
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        _make_room(path.parent, solved.values.nbytes + ends.nbytes)
        with scratch.open("wb") as file:
            np.savez(file, values=solved.values, ends=ends)
        scratch.replace(path)
    except OSError:
        pass
    finally:
        with suppress(OSError):
            scratch.unlink()


def _path(name: str) -> Path:
    return cache_folder() / "solved" / f"{name}.npz"


def _make_room(folder: Path, needed: int) -> None:
    for path in sorted(folder.iterdir(), key=lambda path: -path.stat().st_mtime):
        needed += path.stat().st_size
        if needed > MOST_BYTES:
            path.unlink()
