"""Carrying a pawn by hand to another square."""

from dataclasses import replace

from gui.board.motion import Moment
from gui.board.pieces import Pawn
from gui.race.tools.tool import Tool, Touch

_CARRIED_HEIGHT = 72


class PawnGesture(Tool):
    """The Move tool hands it a drag that starts on a pawn."""

    _pawn: Pawn | None = None
    _others: tuple[Pawn, ...] = ()

    def pawn_at(self, touch: Touch) -> Pawn | None:
        pawns = () if touch.by_keys else reversed(self.view.moment.pawns)
        return next((pawn for pawn in pawns if pawn.covers(touch.point)), None)

    def press(self, touch: Touch) -> bool:
        self._pawn = self.pawn_at(touch)
        self._others = tuple(pawn for pawn in self.view.moment.pawns if pawn is not self._pawn)
        return self._pawn is not None

    def drag(self, touch: Touch) -> None:
        self.model.play.halt()
        if self._pawn:
            carried = replace(self._pawn, centre=touch.point, height=_CARRIED_HEIGHT)
            self.view.show_moment(Moment([*self._others, carried]))

    def release(self, touch: Touch) -> None:
        if pawn := self._pawn:
            square = self.art.for_seat(pawn.seat).square_at(touch.point)
            if square is not None and square != pawn.square and touch.square is not None:
                self.drop(pawn, square)

    def drop(self, pawn: Pawn, square: int) -> None:
        self.model.place_pawn(pawn.seat, square, pawn.square)

    def abort(self) -> None:
        self._pawn = None
