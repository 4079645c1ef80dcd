"""Editing a race board by hand, with the mouse or the keyboard."""

import math

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QFocusEvent, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QApplication

from core.errors import BoardError
from core.race.board import Jump
from gui.board.motion import Moment
from gui.board.pieces import Pawn
from gui.board.scene import Scene
from gui.board.view import BoardView
from gui.kit.commands import Command, pop_up
from gui.kit.paint import pen, shape
from gui.kit.theme import Theme
from gui.model.figure import NOTHING
from gui.model.jobs import Job
from gui.model.live import Feed, Question
from gui.model.overlay import PLAIN, Overlay
from gui.race.art import RaceArt
from gui.race.commands import commands_on
from gui.race.drag import Drag, change_in_mean, change_words, what_if
from gui.race.model import RaceModel

Key = Qt.Key
_ARROWS = {Key.Key_Left: -1, Key.Key_Right: 1, Key.Key_Up: -1j, Key.Key_Down: 1j}
_ADDING = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier
_HANDLE = 34
_MOST_HIGHLIGHTS = 60


class RaceEditor(BoardView):
    """`cursor_square` is where the keyboard is, and where a jump in the hand would drop."""

    art: RaceArt
    model: RaceModel

    def __init__(self, model: RaceModel) -> None:
        super().__init__(model, RaceArt(model.board))
        self._document, self._selection = model.document, model.selection
        self._followed = model.analysis
        self.setAccessibleDescription("Arrow keys move; Enter picks up or drops a ladder or chute")
        self.drag: Drag | None = None
        self.map: Overlay | None = None
        self.cursor_square: int | None = 1
        self._mapping: Job | None = None
        self._refusal = ""
        self._pointer = QPointF()
        self._press: tuple[QPointF, Drag | None] | None = None
        self._pawn: int | None = None
        self._hovered: Jump | None = None
        self._by_keys = False
        self._change = math.nan
        self._change_feed = model.live.add(Feed(self._ask_change, self._show_change))
        model.selected.connect(self.update)

    @property
    def scene(self) -> Scene:
        return Scene(self.art, (self.map or PLAIN) if self.drag else self.model.overlay)

    def follow(self) -> None:
        if self.model.analysis is not self._followed:
            self._redraw()

    def _redraw(self) -> None:
        self._followed = self.model.analysis
        if self.drag and self.drag.board != self.model.board:
            self.abandon()
        if not self.drag:
            self._press, self._hovered = None, None
            self.present(RaceArt(self.model.analysis.board))
            if self.cursor_square not in self.art.squares:
                self.cursor_square = 1

    def pick_up(self, drag: Drag) -> None:
        self.drag, self.map, before = drag, None, self.model.committed
        self._hovered = self.cursor_square = None
        if len(drag.held) > 1:
            self.present(RaceArt(drag.rest))
        else:  # one jump stays, faded under the map, to show where it came from
            self._mapping = self.model.jobs.start(
                "Mapping", lambda: what_if(drag, before), self._show_map
            )

    def carry(self, square: int | None) -> None:
        assert self.drag
        if square != self.cursor_square:
            self.cursor_square, self._refusal, board = square, "", None
            try:
                if square is not None and (self.drag.held or square != self.drag.origin):
                    board = self.drag.result(square)
            except BoardError as error:
                self._refusal = str(error)
            self._document.preview(board)
            self.update()
        self.tell_change()

    def tell_change(self) -> None:
        """The exact change comes from the map at once, or else from the solve that follows."""
        if not self.drag:
            return
        square, feed = self.cursor_square, self._change_feed
        change = math.nan if feed.stale or not feed.wanted else self._change
        tint = self.map or PLAIN
        if square is not None and tint.values is not None and tint.scale and tint.scale.diverging:
            change = change if math.isnan(tint.values[square]) else float(tint.values[square])
        words = self._refusal or change_words(change)
        self.say(
            self._pointer,
            words if square is not None else "",
            bool(self._refusal) or change == math.inf,
        )

    def drop(self) -> None:
        drag, square = self.drag, self.cursor_square
        self._let_go()
        if drag and square is not None and (drag.held or square != drag.origin):
            if refusal := self._document.edit(drag.name(square), lambda _: drag.result(square)):
                self.say(self._pointer, refusal, warn=True)
            else:
                self._selection.select(drag.dropped(square) or ())
        self._document.preview(None)
        self._redraw()

    def abandon(self) -> None:
        self._let_go()
        self._document.preview(None)
        self._redraw()
        self.show_pawns()

    def _let_go(self) -> None:
        if self._mapping:
            self._mapping.cancel()
        self.drag = self.map = self._mapping = self._press = self._pawn = self.note = None

    def _ask_change(self) -> Question[float] | None:
        return (
            Question(change_in_mean, self.model.committed, self.model.analysis)
            if self.drag
            else None
        )

    def _show_change(self, change: float) -> None:
        self._change = change
        self.tell_change()

    def _show_map(self, overlay: Overlay) -> None:
        self.map = overlay
        self.update()
        self.tell_change()

    def _grip_on(self, square: int, point: QPointF | None = None) -> Drag:
        """What a drag from here picks up. With a `point`, an end must be under it."""
        board, chosen = self.model.board, self._selection.jumps
        on_end = point is None or QLineF(point, self.art.stand(square).center()).length() < _HANDLE
        ends = [jump for jump in board.jumps if square in (jump.source, jump.to)]
        ends.sort(key=lambda jump: (jump not in chosen, jump.source != square))
        if (
            ends
            and (on_end or board.jump_from(square))
            and not (len(chosen) > 1 and ends[0] in chosen)
        ):
            jump = ends[0] if on_end else board.jump_from(square) or ends[0]
            return Drag(board, "source" if jump.source == square else "to", square, (jump,))
        body = self.art.jump_near(point) if point else next(iter(ends), None)
        # Jumps cross many squares, and a new one must be able to start on any of them.
        if body in chosen:
            return Drag(board, "whole", square, chosen)
        return Drag(board, "new", square)

    def _jump_at(self, pixel: QPointF) -> Jump | None:
        square = self.square_at(pixel)
        grip = None if square is None else self._grip_on(square, self.to_board(pixel))
        return (
            grip.held[0]
            if grip and grip.grip in ("source", "to")
            else self.art.jump_near(self.to_board(pixel))
        )

    def _pawn_at(self, pixel: QPointF) -> int | None:
        point = self.to_board(pixel)
        return next((pawn.seat for pawn in reversed(self.moment.pawns) if pawn.covers(point)), None)

    def pressed(self, event: QMouseEvent) -> None:
        self.abandon()
        self._by_keys, self._pointer = False, event.position()
        square = self.square_at(self._pointer)
        self._pawn = self._pawn_at(self._pointer)
        grip = None if square is None else self._grip_on(square, self.to_board(self._pointer))
        self._press = (self._pointer, grip)

    def moved(self, event: QMouseEvent) -> None:
        if self.drag and self._by_keys:
            return
        self._pointer, square = event.position(), self.square_at(event.position())
        if self._press and not self.drag:
            at, grip = self._press
            if QLineF(at, self._pointer).length() < QApplication.startDragDistance():
                return
            if self._pawn is not None:
                self._carry_pawn(self._pawn)
            elif grip:
                self.pick_up(grip)
            else:
                self.pan(self._pointer - at)
                self._press = (self._pointer, None)
        if self.drag:
            self.setCursor(Qt.CursorShape.ClosedHandCursor)
            self.carry(square)
        elif not self._press:
            self._hover(square)

    def released(self, event: QMouseEvent) -> None:
        square, press, pawn = self.square_at(event.position()), self._press, self._pawn
        if self.drag:
            self.drop()
        elif press and pawn is not None and square != (press[1] and press[1].origin):
            self.abandon()
            if square is not None:
                self.model.place_pawn(pawn, square)
        elif press:
            self.abandon()
            self._click(square, self._jump_at(event.position()), bool(event.modifiers() & _ADDING))
        self.unsetCursor()

    def _click(self, square: int | None, jump: Jump | None, adding: bool) -> None:
        self.cursor_square = square or self.cursor_square
        if square is not None and self.model.picking_squares:
            self.model.clicked.emit(square)
        elif jump:
            self._selection.select(set(self._selection.jumps) ^ {jump} if adding else [jump])
        elif not adding:
            self._selection.select([], square)

    def _carry_pawn(self, seat: int) -> None:
        if self.model.playback.playing:
            self.model.playback.toggle()
        others = [pawn for pawn in self.moment.pawns if pawn.seat != seat]
        self.show_moment(Moment([*others, Pawn(seat, self.to_board(self._pointer), 72)]))

    def _hover(self, square: int | None) -> None:
        jump = self._jump_at(self._pointer)
        grip = None if square is None else self._grip_on(square, self.to_board(self._pointer))
        if self._pawn_at(self._pointer) is not None or (grip and grip.held):
            self.setCursor(Qt.CursorShape.OpenHandCursor)
        else:
            self.setCursor(Qt.CursorShape.CrossCursor if grip else Qt.CursorShape.ArrowCursor)
        if jump != self._hovered:
            self._hovered = jump
            self.update()
        tinted = square is not None and self.model.overlay.words(square, 2)
        self.say(self._pointer, f"Square {square}: {tinted}" if tinted else "")
        self.model.mark(
            pointed=NOTHING if square is None else frozenset({jump.source if jump else square})
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, square = Key(event.key()), self.cursor_square
        square = (self.drag.origin if self.drag else 1) if square is None else square
        if key in _ARROWS:
            beside = self.art.layout.beside(square, _ARROWS[key])
            self._go_to(beside if beside is not None and beside in self.art.squares else square)
        elif key in (Key.Key_Return, Key.Key_Enter):
            self._enter(square, event.modifiers())
        elif key == Key.Key_Escape:
            if not self.drag and not self._press:
                self._selection.select(())
            self.abandon()
        elif key in (Key.Key_Delete, Key.Key_Backspace):
            self._selection.delete()
        else:
            super().keyPressEvent(event)

    def _go_to(self, square: int) -> None:
        self._by_keys = True
        self.reveal(square)
        self._pointer = self.centre_of(square)
        if self.drag:
            self.carry(square)
            return
        self.cursor_square = square
        jump = self.model.board.jump_from(square)
        if len(self._selection.jumps) < 2:
            self._selection.select([jump] if jump else [], square)
        self.model.said.emit(f"Square {square}" + (f": {jump}" if jump else ""))
        self.say(self._pointer, self.model.overlay.words(square, 2))
        self.update()

    def _enter(self, square: int, modifiers: Qt.KeyboardModifier) -> None:
        self._by_keys, self._pointer = True, self.centre_of(square)
        if self.drag:
            self.drop()
        elif self.model.picking_squares:
            self.model.clicked.emit(square)
        else:
            grip = self._grip_on(square)
            if modifiers & Qt.KeyboardModifier.ShiftModifier and grip.held:
                grip = Drag(grip.board, "whole", square, grip.held)
            self.pick_up(grip)
            self.carry(square)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.abandon()
        at, square = QPointF(event.pos()), self.square_at(QPointF(event.pos()))
        if event.reason() == QContextMenuEvent.Reason.Keyboard:
            at, square = self.centre_of(self.cursor_square or 1), self.cursor_square
        elif (jump := self._jump_at(at)) not in self._selection.jumps:
            self._selection.select([jump] if jump else [], square)
        entries = [*commands_on(self.model, self, square), None, Command("Fit the Board", self.fit)]
        pop_up(self, self.mapToGlobal(at.toPoint()), entries)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.abandon()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._by_keys = event.reason() in (
            Qt.FocusReason.TabFocusReason,
            Qt.FocusReason.BacktabFocusReason,
        )
        self.update()

    def paint_marks(self, painter: QPainter, colours: Theme) -> None:
        super().paint_marks(painter, colours)
        board = self.art.board
        if self.drag:
            self._paint_drag(painter, colours, self.drag)
            return
        if self.model.picking_squares:
            for square in self.model.picked:
                self.outline(painter, square, colours, "rival")
        lit = (
            [jump for jump in board.jumps if jump.source in self.model.lit]
            if len(self.model.lit) < 3
            else []
        )
        shown = set(board.jumps)
        chosen = [jump for jump in self._selection.jumps if jump in shown]
        for jump in lit + chosen[:_MOST_HIGHLIGHTS]:
            shape(painter, None, pen(colours.colour("accent", 0.28), 54))
            painter.drawPolyline(self.art.spine(jump))
        for jump in filter(None, [*chosen[:_MOST_HIGHLIGHTS], self._hovered]):
            self._paint_handles(painter, colours, jump)
        if self._selection.square in self.art.squares and self._selection.square:
            self.outline(painter, self._selection.square, colours, "accent")
        if self._by_keys and self.hasFocus() and self.cursor_square is not None:
            self.outline(painter, self.cursor_square, colours, "text")

    def _paint_drag(self, painter: QPainter, colours: Theme, drag: Drag) -> None:
        square = self.cursor_square
        jumps = (None if square is None else drag.dropped(square)) or drag.held
        painter.setOpacity(0.5 if self._refusal or square is None else 1)
        for jump in jumps:
            if jump.source != jump.to:
                self.art.paint_jump(painter, jump)
            self._paint_handles(painter, colours, jump)
        painter.setOpacity(1)
        if square is not None:
            self.outline(painter, square, colours, "warning" if self._refusal else "text")

    def _paint_handles(self, painter: QPainter, colours: Theme, jump: Jump) -> None:
        size = 1 / self.to_pixels.m11()
        shape(painter, colours.colour("white"), pen(colours.colour("accent"), 2 * size))
        for square in (jump.source, jump.to):
            painter.drawEllipse(self.art.end(jump, square), 5 * size, 5 * size)
