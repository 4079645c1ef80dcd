import os

# Before anything imports Qt or numpy. Set QT_QPA_PLATFORM=xcb to watch the tests in a real window.
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pytest


@pytest.fixture(autouse=True)
def data_folder(tmp_path_factory, monkeypatch):
    """No test touches the user's settings or recovery copies."""
    folder = tmp_path_factory.mktemp("data")
    monkeypatch.setenv("BOARDODDS_DATA", str(folder))
    return folder


def pytest_configure(config):
    # The offscreen platform says these of any window; any other Qt warning fails its test.
    config.addinivalue_line(
        "qt_log_ignore", r"This plugin does not support (propagateSizeHints|raise|grabbing)"
    )
