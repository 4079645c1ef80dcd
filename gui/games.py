"""The games that the shell can show, by the name that a board file gives them."""

from typing import Any

from gui.monopoly.workspace import MonopolyWorkspace
from gui.race.workspace import RaceWorkspace
from gui.workspace import Workspace

WORKSPACES: dict[str, type[Workspace[Any]]] = {"race": RaceWorkspace, "monopoly": MonopolyWorkspace}
