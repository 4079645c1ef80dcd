"""What a Monopoly board puts in the window."""

from gui.monopoly import commands, house_rules_tab, my_game_tab, play_tab, values_tab
from gui.monopoly.dialogs import make_your_own
from gui.monopoly.editor import MonopolyEditor
from gui.monopoly.inspector import MonopolyInspector
from gui.monopoly.kind import MONOPOLY
from gui.monopoly.model import MonopolyModel
from gui.workspace.workspace import GameViews

MONOPOLY_VIEWS = GameViews(
    kind=MONOPOLY,
    model=MonopolyModel,
    editor=MonopolyEditor,
    inspector=MonopolyInspector,
    tabs={
        "Values": values_tab.PAGES,
        "My game": my_game_tab.PAGES,
        "House rules": house_rules_tab.PAGES,
        "Play": play_tab.PAGES,
    },
    commands=commands.board_commands,
    tools=commands.tool_commands,
    new_board=commands.new_board,
    begin=make_your_own,
    hint="Click a square to edit it. Drag it on to another to swap the two.",
)
