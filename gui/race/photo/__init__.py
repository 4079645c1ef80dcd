"""From a photo of a real board to a board that can be edited over it."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from PIL.Image import Image
from PySide6.QtWidgets import QWidget

from core.picture import decoded, open_photo
from core.race.board import RaceBoard
from gui.kit.widgets import run_dialog, tell
from gui.model.jobs import Jobs
from gui.race.photo.dialog import PhotoDialog


def trace(parent: QWidget, jobs: Jobs, path: Path, then: Callable[[RaceBoard], bool]) -> None:
    def arrived(photo: Image) -> None:
        run_dialog(PhotoDialog(parent, photo, then))

    def refuse(reason: str) -> None:
        tell(parent, "That photo could not be opened.", reason)

    jobs.once("Reading", lambda: open_photo(path), arrived, refuse)


def resume(parent: QWidget, state: dict[str, Any], then: Callable[[RaceBoard], bool]) -> None:
    dialog = PhotoDialog(parent, decoded(state["photo"]), then)
    dialog.restore(state)
    run_dialog(dialog)
