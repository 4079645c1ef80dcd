"""The usual tool, with which a drag does what its start suggests."""

from PySide6.QtCore import Qt

from gui.board.motion import Moment
from gui.board.pieces import Pawn
from gui.race.tools.drag import Drag
from gui.race.tools.jump import JumpTool
from gui.race.tools.tool import Touch

_CARRIED_PAWN = 72


class MoveTool(JumpTool):
    """A pawn moves as a pawn, an end as an end, and a jump whole only if it was clicked first."""

    title = "Move"
    key = Qt.Key.Key_V
    hint = "Drag between two squares to add a ladder or a chute. Drag an end to move it."

    _pawn: tuple[int, int | None] | None = None  # its seat, and the square that it was on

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
        on_pawn = self._pawn_at(touch) is not None
        return Qt.CursorShape.OpenHandCursor if on_pawn else super().hover(touch)

    def press(self, touch: Touch) -> bool:
        seat = self._pawn_at(touch)
        self._pawn = None if seat is None else (seat, touch.square)
        return self._pawn is not None or super().press(touch)

    def drag(self, touch: Touch) -> None:
        if not self._pawn:
            super().drag(touch)
            return
        if self.model.playback.playing:
            self.model.playback.toggle()
        seat = self._pawn[0]
        others = [pawn for pawn in self.view.moment.pawns if pawn.seat != seat]
        self.view.show_moment(Moment([*others, Pawn(seat, touch.point, _CARRIED_PAWN)]))

    def release(self, touch: Touch) -> None:
        if not self._pawn:
            super().release(touch)
        elif touch.square is not None and touch.square != self._pawn[1]:
            self.model.place_pawn(self._pawn[0], touch.square)

    def abort(self) -> None:
        super().abort()
        self._pawn = None

    def _pawn_at(self, touch: Touch) -> int | None:
        pawns = () if touch.by_keys else reversed(self.view.moment.pawns)
        return next((pawn.seat for pawn in pawns if pawn.covers(touch.point)), None)
