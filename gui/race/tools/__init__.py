"""The tools that edit a race board. The editor hands each gesture to the one in use."""

from gui.race.model.palette import ToolName
from gui.race.tools.brushes import EffectTool, PaintTool
from gui.race.tools.jump import JumpTool
from gui.race.tools.move import MoveTool
from gui.race.tools.path import PathTool
from gui.race.tools.text import TextTool
from gui.race.tools.tool import Tool

# By the name of each one's icon.
TOOLS: dict[ToolName, type[Tool]] = {
    "move": MoveTool,
    "ladder": JumpTool,
    "effect": EffectTool,
    "paint": PaintTool,
    "text": TextTool,
    "path": PathTool,
}
