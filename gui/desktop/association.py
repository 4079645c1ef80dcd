"""Making a double-clicked board file open in this copy of the app, for this user."""

import sys
from pathlib import Path

from core.about import RESOURCES
from core.errors import BoardError, require
from gui.desktop import windows, xdg

AVAILABLE: bool = sys.platform != "darwin"  # there, the bundle declares the type


def register() -> str:
    """Returns one sentence for the user."""
    require(AVAILABLE, "On macOS, moving the app to Applications makes it open board files")
    system = windows if sys.platform == "win32" else xdg
    try:
        news: str = system.register(launch_command())
    except OSError as error:
        where = f" ({error.filename})" if error.filename else ""
        raise BoardError(f"Could not register the file type: {error.strerror}{where}") from None
    return news


def launch_command() -> list[str]:
    """What starts this copy from any folder, whatever is on the PATH."""
    if getattr(sys, "frozen", False):
        return [sys.executable]
    python = Path(sys.executable)  # not resolved, which would leave the virtual environment
    windowed = python.with_name("pythonw.exe")
    return [str(windowed if windowed.exists() else python), str(RESOURCES.parent / "main.py")]
