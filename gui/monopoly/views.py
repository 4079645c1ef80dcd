"""What a Monopoly board puts in the window."""

from gui.monopoly import commands
from gui.monopoly.dialogs.make_your_own import make_your_own, reopen
from gui.monopoly.editor import MonopolyEditor
from gui.monopoly.inspector import MonopolyInspector
from gui.monopoly.kind import MONOPOLY
from gui.monopoly.model import MonopolyModel
from gui.monopoly.tabs import house_rules, my_game, play, values
from gui.workspace.workspace import GameViews

MONOPOLY_VIEWS = GameViews(
    kind=MONOPOLY,
    model=MonopolyModel,
    editor=MonopolyEditor,
    inspector=MonopolyInspector,
    tabs={
        "Values": values.PAGES,
        "My game": my_game.PAGES,
        "House rules": house_rules.PAGES,
        "Play": play.PAGES,
    },
    commands=commands.board_commands,
    tools=commands.tool_commands,
    new_board=commands.new_board,
    reopeners={"own board": reopen},
    begin=make_your_own,
    hint="Click a square to edit it. Drag it on to another to swap the two.",
)
