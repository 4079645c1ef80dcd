import io
import sys

from core.cli.terminal import progress_bar
from core.progress import checkpoint


class Console(io.StringIO):
    def isatty(self):
        return True


def test_progress_wipes_itself_out_with_no_escape_codes(monkeypatch):
    monkeypatch.setattr(sys, "stderr", console := Console())
    with progress_bar():
        while not console.getvalue():
            checkpoint(0.5)
    bar, wipe, after = console.getvalue().split("\r")
    assert bar.isprintable() and bar.endswith("50%")
    assert (wipe, after) == (" " * len(bar), "")
