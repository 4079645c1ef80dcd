"""What a race board puts in the window."""

from gui.race import commands
from gui.race.dialogs import decks, handouts
from gui.race.editor import RaceEditor
from gui.race.inspector import RaceInspector
from gui.race.kind import RACE
from gui.race.model import RaceModel
from gui.race.tabs import improve, length, maths, play, strategy
from gui.race.tools.move import MoveTool
from gui.workspace.workspace import GameViews

RACE_VIEWS = GameViews(
    kind=RACE,
    model=RaceModel,
    editor=RaceEditor,
    inspector=RaceInspector,
    tabs={
        "Length": length.PAGES,
        "Improve": improve.PAGES,
        "Play": play.PAGES,
        "Maths": maths.PAGES,
        "Strategy": strategy.PAGES,
    },
    commands=commands.board_commands,
    tools=commands.tool_commands,
    new_board=commands.new_board,
    hint=MoveTool.hint,
    reopeners={"deck": decks.reopen},
    exports=handouts.export_commands,
)
