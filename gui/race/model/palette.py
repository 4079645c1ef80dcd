"""Which tool is in the hand, and what it is loaded with."""

from typing import Literal, NamedTuple

from PySide6.QtCore import QObject, Signal

ToolName = Literal["move", "ladder", "effect", "paint", "text", "path"]


class Brush(NamedTuple):
    """A colour or an icon; with neither, it wipes both off."""

    colour: str | None = None
    icon: str | None = None


class Palette(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.tool: ToolName = "move"
        self.effect: str | None = "miss"
        self.brush = Brush("red")
        self.branching = False  # the path tool draws a branch, and not the whole path

    def take(self, tool: ToolName) -> None:
        self.tool = tool
        self.changed.emit()

    def take_effect(self, effect: str | None) -> None:
        self.effect = effect
        self.take("effect")

    def take_brush(self, brush: Brush) -> None:
        self.brush = brush
        self.take("paint")

    def take_path(self, branching: bool) -> None:
        self.branching = branching
        self.take("path")
