"""What a race board puts in the window."""

from gui.race import commands, handouts, improve_tab, length_tab, maths_tab, play_tab
from gui.race.editor import RaceEditor
from gui.race.inspector import RaceInspector
from gui.race.kind import RACE
from gui.race.model import RaceModel
from gui.race.tools.move import MoveTool
from gui.workspace.workspace import GameViews

RACE_VIEWS = GameViews(
    kind=RACE,
    model=RaceModel,
    editor=RaceEditor,
    inspector=RaceInspector,
    tabs={
        "Length": length_tab.PAGES,
        "Improve": improve_tab.PAGES,
        "Play": play_tab.PAGES,
        "Maths": maths_tab.PAGES,
    },
    commands=commands.board_commands,
    tools=commands.tool_commands,
    new_board=commands.new_board,
    hint=MoveTool.hint,
    exports=handouts.export_commands,
)
