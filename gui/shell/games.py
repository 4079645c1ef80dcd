"""The games that the shell can show. Each is loaded only when a board of its kind is opened."""

from gui.workspace.workspace import GameViews

# By the name that a board file gives the game: its entry in the File menu.
NEW_BOARDS = {"race": "&New Race Board…", "monopoly": "New &Monopoly Board"}


def views_for(game: str) -> GameViews:
    if game == "race":
        from gui.race.views import RACE_VIEWS

        return RACE_VIEWS
    from gui.monopoly.views import MONOPOLY_VIEWS

    return MONOPOLY_VIEWS
