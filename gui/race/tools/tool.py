"""What every tool is told, and can be asked."""

from dataclasses import dataclass
from typing import ClassVar, cast

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter

from gui.board.view import BoardView
from gui.kit.theme import Theme
from gui.model.overlay import Overlay
from gui.race.art import RaceArt
from gui.race.model import RaceModel


@dataclass(frozen=True)
class Touch:
    """Where the pointer is, or the keyboard's cursor, which is on no part of its square."""

    pixel: QPointF
    point: QPointF  # in board units
    square: int | None
    shift: bool = False  # or Ctrl
    by_keys: bool = False


class Tool:
    """A gesture is `press`, then `click` or else `drag`s and a `release`. `abort` ends any."""

    title: ClassVar[str]
    key: ClassVar[Qt.Key]
    hint: ClassVar[str]

    def __init__(self, view: BoardView, model: RaceModel) -> None:
        self.view, self.model, self.document = view, model, model.document

    @property
    def art(self) -> RaceArt:
        return cast(RaceArt, self.view.art)

    @property
    def advice(self) -> str:
        """The hint for what it is loaded with."""
        return self.hint

    @property
    def holding(self) -> bool:
        """Whether a jump is in the hand. The tool then paints it, and the art stays as it is."""
        return False

    @property
    def overlay(self) -> Overlay:
        return self.model.overlay

    def hover(self, touch: Touch) -> Qt.CursorShape:
        on_square = touch.square is not None
        return Qt.CursorShape.PointingHandCursor if on_square else Qt.CursorShape.ArrowCursor

    def press(self, touch: Touch) -> bool:
        """Whether a drag from here is this tool's; if not, it pans the board."""
        return False

    def drag(self, touch: Touch) -> None: ...

    def release(self, touch: Touch) -> None: ...

    def click(self, touch: Touch) -> None:
        self.release(touch)

    def enter(self, touch: Touch) -> None:
        self.press(touch)
        self.click(touch)

    def abort(self) -> None:
        """Forget the gesture. The editor ends any preview."""

    def paint(self, painter: QPainter, colours: Theme) -> None: ...

    def paint_over_pawns(self, painter: QPainter, colours: Theme) -> None: ...

    def refuse(self, touch: Touch, refusal: str | None) -> None:
        self.view.say(touch.pixel, refusal or "", warn=True)
