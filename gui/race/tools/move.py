"""The usual tool, with which a drag does what its start suggests."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from gui.board.view import BoardView
from gui.kit.theme import Theme
from gui.race.model import RaceModel
from gui.race.tools.bend import BendGesture
from gui.race.tools.drag import Drag
from gui.race.tools.jump import JumpTool
from gui.race.tools.pawn import PawnGesture
from gui.race.tools.tool import Tool, Touch


class MoveTool(JumpTool):
    """A pawn moves as a pawn, an end as an end, and a jump whole only if it was clicked first.

    A jump that was clicked also has a handle in its middle, which bends it.
    """

    title = "Move"
    key = Qt.Key.Key_V
    hint = "Drag between two squares to add a ladder or a chute. Drag an end to move it."

    def __init__(self, view: BoardView, model: RaceModel) -> None:
        super().__init__(view, model)
        self._pawn, self._bend = PawnGesture(view, model), BendGesture(view, model)
        self._gesture: Tool | None = None  # one of those two, while it has the drag

    def grip(self, touch: Touch) -> Drag | None:
        board, square, selection = self.model.board, touch.square, self.model.selection
        if square is None:
            return None
        chosen = selection.jumps if selection.on_purpose else ()
        ends = [
            jump
            for jump in board.jumps
            if (touch.by_keys and square == jump.to)
            or square == jump.source  # where no other jump could start
            or (square == jump.to and self.art.on_end(jump, square, touch.point))
        ]
        end = min(ends, key=lambda j: (j not in selection.jumps, j.source != square), default=None)
        if end and len(chosen) > 1 and end in chosen:
            return Drag(board, "whole", square, chosen)
        if end and touch.by_keys and touch.shift:
            return Drag(board, "whole", square, (end,))
        if end:
            return Drag(board, "source" if end.source == square else "to", square, (end,))
        # Jumps cross many squares, and a new one must be able to start on any of them.
        if not touch.by_keys and self.art.jump_at(touch.point, among=chosen):
            return Drag(board, "whole", square, chosen)
        return super().grip(touch)

    def hover(self, touch: Touch) -> Qt.CursorShape:
        if self._bend.handle_at(touch):
            self.view.say(touch.pixel, "Drag to bend")
            return Qt.CursorShape.SizeAllCursor
        return Qt.CursorShape.OpenHandCursor if self._pawn.pawn_at(touch) else super().hover(touch)

    def press(self, touch: Touch) -> bool:
        self._gesture = next((each for each in (self._bend, self._pawn) if each.press(touch)), None)
        return self._gesture is not None or super().press(touch)

    def drag(self, touch: Touch) -> None:
        if self._gesture:
            self._gesture.drag(touch)
        else:
            super().drag(touch)

    def release(self, touch: Touch) -> None:
        if self._gesture:
            self._gesture.release(touch)
        else:
            super().release(touch)

    def abort(self) -> None:
        super().abort()
        if self._gesture:
            self._gesture.abort()
        self._gesture = None

    def paint(self, painter: QPainter, colours: Theme) -> None:
        if self._gesture:
            self._gesture.paint(painter, colours)
        else:
            super().paint(painter, colours)
