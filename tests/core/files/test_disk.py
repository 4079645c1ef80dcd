"""A write either happens in full or changes nothing."""

import errno
import os
from contextlib import suppress
from pathlib import Path
from threading import Timer

import pytest

from core.errors import BoardError
from core.files.disk import read_bytes, replacing, write_bytes
from core.progress import Cancelled, watching

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX links and modes")


@pytest.fixture
def old(tmp_path: Path) -> Path:
    path = tmp_path / "board"
    path.write_bytes(b"old")
    return path


def contents(folder: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_write_leaves_only_the_new_file(old: Path) -> None:
    write_bytes(old, b"new")
    assert contents(old.parent) == {"board": b"new"}


@pytest.mark.parametrize(
    ("failure", "seen"),
    [
        (OSError(errno.ENOSPC, "No space left"), BoardError),
        (KeyboardInterrupt(), KeyboardInterrupt),
    ],
)
def test_a_failed_write_leaves_the_old_file_whole(
    old: Path, failure: BaseException, seen: type[BaseException]
) -> None:
    with pytest.raises(seen), replacing(old) as scratch:
        scratch.write_bytes(b"ne")
        raise failure
    assert contents(old.parent) == {"board": b"old"}


@pytest.mark.parametrize("name", ["", "missing/board"])
def test_an_impossible_path_is_our_own_error(tmp_path: Path, name: str) -> None:
    with pytest.raises(BoardError, match="Could not write"):
        write_bytes(tmp_path / name, b"new")
    with pytest.raises(BoardError, match="Could not read"):
        read_bytes(tmp_path / name)
    assert contents(tmp_path) == {}


def test_a_read_only_file_is_not_replaced(old: Path) -> None:
    old.chmod(0o444)
    with suppress(PermissionError), old.open("r+b"):
        pytest.skip("this user may write to any file")
    with pytest.raises(BoardError, match="Could not write"):
        write_bytes(old, b"new")
    assert contents(old.parent) == {"board": b"old"}


def test_a_write_outwaits_a_program_that_has_the_file_open_for_a_moment(old):
    with old.open("rb") as held:  # on Windows, this alone forbids replacing it
        release = Timer(0.2, held.close)
        release.start()
        write_bytes(old, b"new")
        release.join()
    assert contents(old.parent) == {"board": b"new"}


@pytest.mark.skipif(os.name != "nt", reason="only Windows locks an open file")
def test_a_file_that_stays_open_elsewhere_is_an_error_and_is_kept(old):
    with old.open("rb"), pytest.raises(BoardError, match="Could not write"):
        write_bytes(old, b"new")
    assert contents(old.parent) == {"board": b"old"}


@posix_only
def test_links_and_modes_are_kept(old: Path) -> None:
    old.chmod(0o640)
    link = old.with_name("link")
    link.symlink_to(old)
    write_bytes(link, b"new")
    assert link.is_symlink()
    assert (old.read_bytes(), old.stat().st_mode & 0o777) == (b"new", 0o640)


def test_a_write_that_is_cancelled_at_the_last_moment_leaves_no_file(tmp_path):
    def cancel(done):
        raise Cancelled

    with pytest.raises(Cancelled), watching(cancel):
        write_bytes(tmp_path / "late", b"all of it")
    assert not list(tmp_path.iterdir())
