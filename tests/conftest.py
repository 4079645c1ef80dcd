import os
from pathlib import Path

# Before anything imports Qt or numpy. Set QT_QPA_PLATFORM=xcb to watch the tests in a real window.
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Compiled code checks every index, and is kept between runs, apart from the user's own.
os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")
os.environ.setdefault("BOARDODDS_CACHE", str(Path(__file__).parent.parent / ".compiled_cache"))
# No test reaches the user's printers.
os.environ["CUPS_SERVER"] = str(Path(__file__).with_name("no-cups.sock"))
# On Windows, offscreen Qt knows no fonts but those in this folder, and warns if there is none.
if os.name == "nt":
    os.environ.setdefault("QT_QPA_FONTDIR", str(Path(__file__).parent.parent / "resources/fonts"))

import pytest


@pytest.fixture(autouse=True)
def data_folder(tmp_path_factory, monkeypatch):
    """No test touches the user's settings or recovery copies."""
    folder = tmp_path_factory.mktemp("data")
    monkeypatch.setenv("BOARDODDS_DATA", str(folder))
    return folder


def pytest_configure(config):
    # Qt says these of any window; any other Qt warning fails its test.
    for warning in (
        r"This plugin does not support (propagateSizeHints|raise|grabbing)",
        r'Populating font family aliases .* "Sans Serif"',  # its default font, which macOS lacks
        # Windows has only so many, and Qt starts one for each new combo box.
        r"Failed to create a precise timer .* downgrading to a coarse one",
    ):
        config.addinivalue_line("qt_log_ignore", warning)
