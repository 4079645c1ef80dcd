"""The games that the shell can show. Each is loaded only when a board of its kind is opened."""

from typing import Any

from gui.workspace.workspace import Workspace

# By the name that a board file gives the game: its entry in the File menu.
NEW_BOARDS = {"race": "&New Race Board…", "monopoly": "New &Monopoly Board"}


def workspace_for(game: str) -> type[Workspace[Any]]:
    if game == "race":
        from gui.race.workspace import RaceWorkspace

        return RaceWorkspace
    from gui.monopoly.workspace import MonopolyWorkspace

    return MonopolyWorkspace
