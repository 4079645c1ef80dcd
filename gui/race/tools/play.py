"""The board in play: legal moves light up, and a pawn can be put right by hand."""

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QPainter

from gui.board.pieces import Pawn
from gui.kit.theme import SEATS, Theme
from gui.race.art.marks import paint_badge, paint_glow, paint_hop
from gui.race.model.moves import LegalMove
from gui.race.tools.pawn import PawnGesture
from gui.race.tools.tool import Touch

_LABEL = 12  # pixels high, at least


class PlayTool(PawnGesture):
    """It stands in for every other tool while a game is in play."""

    _pointed: LegalMove | None = None

    @property
    def pointed(self) -> LegalMove | None:
        """The move that Enter would make."""
        offered = self.model.moves.offered
        return self._pointed if self._pointed in offered else next(iter(offered), None)

    def point_to_next(self, step: int) -> None:
        if move := self.pointed:
            offered = self.model.moves.offered
            move = self._pointed = offered[(offered.index(move) + step) % len(offered)]
            self.model.said.emit(f"From {move.start or 'the start'} to {move.end} {move.label}")
            self.view.update()

    def hover(self, touch: Touch) -> Qt.CursorShape:
        if moves := self._moves_at(touch):
            if self.pointed not in moves:
                self._pointed = moves[0]
                self.view.update()
            return Qt.CursorShape.PointingHandCursor
        return Qt.CursorShape.OpenHandCursor if self.pawn_at(touch) else Qt.CursorShape.ArrowCursor

    def click(self, touch: Touch) -> None:
        moves = self._moves_at(touch)
        if len(moves) == 1:
            self.model.moves.picked.emit(moves[0])
        elif moves:
            one_pawn = len({move.start for move in moves}) == 1
            self.view.say(touch.pixel, "Click where it goes" if one_pawn else "Click the pawn")

    def enter(self, touch: Touch) -> None:
        if self.pointed:
            self.model.moves.picked.emit(self.pointed)

    def drop(self, pawn: Pawn, square: int) -> None:
        moves, made = self.model.moves, (pawn.seat, pawn.square, square)
        for move in moves.offered:
            if (move.seat, move.start, move.end) == made:
                moves.picked.emit(move)
                return
        moves.carried.emit(*made)

    def paint(self, painter: QPainter, colours: Theme) -> None:
        for move in self._pointed_last():
            art, colour = self.art.for_seat(move.seat), QColor(SEATS[move.seat])
            paint_glow(painter, art.own_outline(move.end), move == self.pointed)
            paint_hop(painter, self._origin(move), self._goal(move), colour, move == self.pointed)

    def paint_over_pawns(self, painter: QPainter, colours: Theme) -> None:
        size = round(max(_LABEL / painter.transform().m11(), 20))
        for move in self._pointed_last():
            if move.label:
                ground = colours.colour("text" if move == self.pointed else "muted")
                paint_badge(painter, self._label_at(move), move.label, ground, size)

    def _pointed_last(self) -> list[LegalMove]:
        squares = self.art.squares
        offered = [m for m in self.model.moves.offered if m.start in squares and m.end in squares]
        return sorted(offered, key=lambda move: move == self.pointed)

    def _moves_at(self, touch: Touch) -> list[LegalMove]:
        """Those of the pawn there; or else those that end there, or else start there."""
        offered, pawn = self._pointed_last(), self.pawn_at(touch)
        squares = {m.seat: self.art.for_seat(m.seat).square_at(touch.point) for m in offered}
        return (
            [m for m in offered if pawn and (m.seat, m.start) == (pawn.seat, pawn.square)]
            or [m for m in offered if m.label and self._on_label(m, touch)][-1:]
            or [m for m in offered if m.end == squares[m.seat]]
            or [m for m in offered if m.start == squares[m.seat]]
        )

    def _on_label(self, move: LegalMove, touch: Touch) -> bool:
        return QLineF(self.view.to_pixels.map(self._label_at(move)), touch.pixel).length() < _LABEL

    def _origin(self, move: LegalMove) -> QPointF:
        pawns = reversed(self.view.moment.pawns)
        centres = (p.centre for p in pawns if (p.seat, p.square) == (move.seat, move.start))
        return next(centres, self.art.stand_for(move.seat, move.start).center())

    def _goal(self, move: LegalMove) -> QPointF:
        return self.art.stand_for(move.seat, move.end).center()

    def _label_at(self, move: LegalMove) -> QPointF:
        """Under its end, unless another move ends there too."""
        shared = sum(other.end == move.end for other in self.model.moves.offered) > 1
        return (self._origin(move) if shared else self._goal(move)) + QPointF(0, 46)
