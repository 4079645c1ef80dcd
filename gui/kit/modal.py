"""Whether a dialog or menu is waiting for the user.

Qt counts one as closed once it is hidden, but its event loop runs on a little, and whoever opened
it has yet to act on the answer.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtWidgets import QApplication

_depth = 0


@contextmanager
def waiting_for_user() -> Iterator[None]:
    global _depth
    _depth += 1
    try:
        yield
    finally:
        _depth -= 1


def is_waiting_for_user() -> bool:
    return bool(_depth or QApplication.activePopupWidget())
