"""What the window loads before it first paints."""

import subprocess
import sys
from pathlib import Path

LAUNCH = """
import os, sys
from PySide6.QtWidgets import QApplication
import main
QApplication.exec = lambda app: (print(*sys.modules, flush=True), os._exit(0))
main.main()
"""
SLOW_TO_LOAD = {"numba", "scipy", "pyqtgraph", "PIL", "yaml", "chardet", "core.files.imports"}


def test_the_launch_loads_nothing_slow_that_it_does_not_show():
    root = Path(__file__).parents[2]
    loaded = set(
        subprocess.check_output([sys.executable, "-c", LAUNCH], cwd=root, text=True).split()
    )
    assert "gui.race.views" in loaded
    assert loaded & {*SLOW_TO_LOAD, "gui.monopoly"} == set()
