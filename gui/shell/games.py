"""The games that the shell can show. Each is loaded only when a board of its kind is opened."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtWidgets import QWidget

from core.files.boardfile import AnyBoard
from gui.model.jobs import Jobs
from gui.workspace.workspace import GameViews


class GalleryNames(NamedTuple):
    blank: str  # the tile for a board of one's own
    icon: str


# By the name that a board file gives the game.
GAMES = {
    "race": GalleryNames("A blank race", "ladder"),
    "monopoly": GalleryNames("Your own Monopoly", "house"),
}


def trace_photo(parent: QWidget, jobs: Jobs, path: Path, then: Callable[[AnyBoard], bool]) -> None:
    from gui.race.photo import trace

    trace(parent, jobs, path, then)


def resume_tracing(
    parent: QWidget, state: dict[str, Any], then: Callable[[AnyBoard], bool]
) -> None:
    from gui.race.photo import resume

    resume(parent, state, then)


def views_for(game: str) -> GameViews:
    if game == "race":
        from gui.race.views import RACE_VIEWS

        return RACE_VIEWS
    from gui.monopoly.views import MONOPOLY_VIEWS

    return MONOPOLY_VIEWS
