"""What is remembered between runs. Anything damaged falls back to its default."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QStandardPaths

from core.errors import BoardError
from core.files.disk import read_bytes, write_bytes

T = TypeVar("T")


def data_folder() -> Path:
    """Where settings, the error log and recovery copies are kept."""
    location = QStandardPaths.StandardLocation.GenericDataLocation
    return Path(
        os.environ.get("BOARDODDS_DATA")
        or Path(QStandardPaths.writableLocation(location), "boardodds")
    )


def recall(key: str, default: T) -> T:
    value = _read().get(key)
    return value if isinstance(value, type(default)) else default


def remember(**values: object) -> None:
    # Read first, so that two copies of the app keep each other's changes.
    with suppress(OSError, BoardError):
        data_folder().mkdir(parents=True, exist_ok=True)
        write_bytes(
            data_folder() / "settings.json", json.dumps(_read() | values, indent=1).encode()
        )


def _read() -> dict[str, object]:
    with suppress(BoardError, ValueError, RecursionError):
        if isinstance(values := json.loads(read_bytes(data_folder() / "settings.json")), dict):
            return values
    return {}
