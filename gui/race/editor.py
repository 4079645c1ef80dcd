"""A race board on screen. It turns mouse and keys into gestures for the tool in use."""

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QResizeEvent,
)
from PySide6.QtWidgets import QApplication

from core.race.board import Jump
from core.race.drawing.bends import steadied
from gui.board.scene import CELL, HEADER, Scene
from gui.board.view import BoardView
from gui.kit.commands import Command, pop_up
from gui.kit.paint import pen, shape
from gui.kit.theme import Theme
from gui.kit.typed import ENTER
from gui.model.figure import NOTHING
from gui.race.art import RaceArt
from gui.race.art.marks import paint_bend_handle, paint_handles, paint_lock
from gui.race.art.points import point
from gui.race.commands import commands_on
from gui.race.model import RaceModel
from gui.race.tools import TOOLS
from gui.race.tools.bend import bendable, nudge
from gui.race.tools.options import ToolOptions
from gui.race.tools.play import PlayTool
from gui.race.tools.tool import Tool, Touch

Key = Qt.Key
_ARROWS = {Key.Key_Left: -1, Key.Key_Right: 1, Key.Key_Up: -1j, Key.Key_Down: 1j}
_SHIFT = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier
_TOOL_KEYS = {tool.key: name for name, tool in TOOLS.items()}
_MOST_HIGHLIGHTS = 60
_MOST_LOCKS = 150


class RaceEditor(BoardView):
    art: RaceArt
    model: RaceModel

    def __init__(self, model: RaceModel) -> None:
        super().__init__(model, RaceArt(model.board))
        self.setAccessibleDescription("Arrow keys move; Enter picks up or drops a ladder or chute")
        self._tools = {name: kind(self, model) for name, kind in TOOLS.items()}
        self._play = PlayTool(self, model)
        self._options = ToolOptions(self, model.palette)
        self.cursor_square = 1  # where the keyboard is
        self._by_keys = False
        self._press: QPointF | None = None
        self._taken = self._dragged = False  # the press, by the tool; and it has become a drag
        self._hovered: Jump | None = None
        self._followed = (model.board, self.art)  # a tool may present another art for a while
        model.selected.connect(self.update)
        model.palette.changed.connect(self._take_tool)
        model.moves.changed.connect(self._follow_play)
        model.document.edited.connect(self._forget_gesture)  # as by an undo in mid drag

    @property
    def tool(self) -> Tool:
        return self._play if self.model.moves.in_play else self._tools[self.model.palette.tool]

    @property
    def scene(self) -> Scene:
        return Scene(self.art, self.tool.overlay)

    @property
    def carrying(self) -> bool:
        return self.tool.holding

    def follow(self) -> None:
        shown = self.model.analysis.board
        if self._followed != (shown, self.art) and not self.tool.holding:
            self.present(RaceArt(steadied(self.model.board, shown)))
            self._followed, self._hovered = (shown, self.art), None
            if self.cursor_square not in self.art.squares:
                self.cursor_square = 1

    def abandon(self) -> None:
        self.note = None
        self._end_gesture()

    def _end_gesture(self) -> None:
        """Every gesture ends here, whether it was finished or given up."""
        self._forget_gesture()
        self.model.document.preview(None)
        self.show_pawns()

    def _forget_gesture(self) -> None:
        self._press, self._taken, self._dragged = None, False, False
        for tool in (*self._tools.values(), self._play):
            tool.abort()

    def _take_tool(self) -> None:
        self.abandon()
        self.setFocus()
        name = self.model.palette.tool
        self.hint = "" if name == "move" else self._tools[name].advice
        self.model.refresh()

    def _follow_play(self) -> None:
        if self.model.palette.tool != "move":
            self.model.palette.take("move")
        self.abandon()

    def _face(self, pixel: QPointF) -> None:
        """Between gestures, count squares as the arm under the pointer does."""
        if self._followed[1] is self.art:
            self.art = self.art.facing(self.to_board(pixel))
            self._followed = (self._followed[0], self.art)

    def _touch(self, event: QMouseEvent) -> Touch:
        pixel, shift = event.position(), bool(event.modifiers() & _SHIFT)
        return Touch(pixel, self.to_board(pixel), self.square_at(pixel), shift)

    def _cursor(self, shift: bool = False) -> Touch:
        square = self.cursor_square
        return Touch(self.centre_of(square), self.art.box(square).center(), square, shift, True)

    def pressed(self, event: QMouseEvent) -> None:
        self.abandon()
        self._face(event.position())
        self._by_keys, self._press = False, event.position()
        self._taken = self.tool.press(self._touch(event))

    def moved(self, event: QMouseEvent) -> None:
        if self._press is None:
            if not self.tool.holding:  # by the keys
                self._face(event.position())
                self._hover(self._touch(event))
            return
        touch = self._touch(event)
        self._dragged |= (
            QLineF(self._press, touch.pixel).length() >= QApplication.startDragDistance()
        )
        if self._dragged and self._taken:
            self.tool.drag(touch)
        elif self._dragged:
            self.pan(touch.pixel - self._press)
            self._press = touch.pixel

    def released(self, event: QMouseEvent) -> None:
        if self._press is None:
            return
        touch = self._touch(event)
        self.cursor_square, self.note = touch.square or self.cursor_square, None
        if not self._dragged:
            self.tool.click(touch)
        elif self._taken:
            self.tool.release(touch)
        self._end_gesture()

    def _hover(self, touch: Touch) -> None:
        square, moving = touch.square, self.tool is self._tools["move"]
        jump = self.art.jump_at(touch.point) if moving else None
        if jump != self._hovered:
            self._hovered = jump
            self.update()
        tinted = square is not None and self.model.overlay.words(square, 2)
        self.say(touch.pixel, f"Square {square}: {tinted}" if tinted else "")
        self.setCursor(self.tool.hover(touch))
        pointed = NOTHING if square is None else frozenset({jump.source if jump else square})
        self.model.mark(pointed=NOTHING if self.tool is self._play else pointed)

    def leaveEvent(self, event: object) -> None:
        super().leaveEvent(event)
        self._hovered = None
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, model = Key(event.key()), self.model
        if self.tool is self._play:
            self._play_key(event)
        elif key in _ARROWS and event.modifiers() & _SHIFT and not self.tool.holding:
            nudge(model, _ARROWS[key])
        elif key in _ARROWS:
            beside = self.art.layout.beside(self.cursor_square, _ARROWS[key])
            self._go_to(self.cursor_square if beside is None else beside)
        elif key in ENTER:
            self._by_keys, self._press, self.note = True, None, None
            self.tool.enter(self._cursor(bool(event.modifiers() & _SHIFT)))
            if not self.tool.holding:
                self._end_gesture()
        elif key == Key.Key_Escape:
            if self._press is None and not self.tool.holding:
                model.selection.select(())
                model.palette.take("move")
            self.abandon()
        elif key in (Key.Key_Delete, Key.Key_Backspace):
            model.selection.delete()
        elif key in _TOOL_KEYS and not event.modifiers():
            model.palette.take(_TOOL_KEYS[key])
        else:
            super().keyPressEvent(event)

    def _play_key(self, event: QKeyEvent) -> None:
        key = Key(event.key())
        if key in _ARROWS:
            self._play.point_to_next(1 if key in (Key.Key_Right, Key.Key_Down) else -1)
        elif key in ENTER:
            self._play.enter(self._cursor())
        elif key == Key.Key_Escape:
            self.abandon()
        else:
            super().keyPressEvent(event)

    def _go_to(self, square: int) -> None:
        self._by_keys, self.cursor_square, model = True, square, self.model
        self.reveal(square)
        self.update()
        if self.tool.holding:
            self.tool.drag(self._cursor())
            return
        jump = model.board.jump_from(square)
        if len(model.selection.jumps) < 2:
            model.selection.select([jump] if jump else [], square, on_purpose=False)
        model.said.emit(f"Square {square}" + (f": {jump}" if jump else ""))
        self.say(self.centre_of(square), model.overlay.words(square, 2))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.abandon()
        self._face(QPointF(event.pos()))
        at, square = QPointF(event.pos()), self.square_at(QPointF(event.pos()))
        if event.reason() == QContextMenuEvent.Reason.Keyboard:
            at, square = self.centre_of(self.cursor_square), self.cursor_square
        elif self.tool is not self._play:
            jump = self.art.jump_at(self.to_board(at))
            if jump not in self.model.selection.jumps:
                self.model.selection.select([jump] if jump else [], square, on_purpose=False)
        entries = [*commands_on(self.model, self, square), None, Command("Fit the Board", self.fit)]
        pop_up(self, self.mapToGlobal(at.toPoint()), entries)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.abandon()

    def focusInEvent(self, event: QFocusEvent) -> None:
        tabbed = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
        self._by_keys = event.reason() in tabbed
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._options.resize(self.width(), HEADER - 4)

    def paint_marks(self, painter: QPainter, colours: Theme) -> None:
        super().paint_marks(painter, colours)
        if not self.tool.holding and self.tool is not self._play:
            self._paint_selection(painter, colours)
        self.tool.paint(painter, colours)

    def paint_over_pawns(self, painter: QPainter, colours: Theme) -> None:
        self.tool.paint_over_pawns(painter, colours)

    def _paint_selection(self, painter: QPainter, colours: Theme) -> None:
        model, art, selection = self.model, self.art, self.model.selection
        for square in model.picked if model.picking_squares else ():
            self.outline(painter, square, colours, "rival")
        shown = set(art.board.jumps)
        lit = [jump for jump in shown if jump.source in model.lit] if len(model.lit) < 3 else []
        chosen = [jump for jump in selection.jumps if jump in shown][:_MOST_HIGHLIGHTS]
        for jump in lit + chosen if selection.on_purpose else lit:
            shape(painter, None, pen(colours.colour("accent", 0.28), 58))
            for arm in art.each_arm:
                painter.drawPolyline(arm.spine(jump))
        for jump in [jump for jump in art.board.jumps if jump.locked][:_MOST_LOCKS]:
            paint_lock(painter, colours, point(art.route(jump).at(0.65) * CELL))
        for jump in filter(None, [*chosen, self._hovered]):
            paint_handles(painter, colours, art.ends(jump))
        if model.palette.tool == "move" and (clicked := bendable(model)) and clicked in shown:
            paint_bend_handle(painter, colours, art.middle(clicked))
        if selection.square and selection.square in art.squares:
            self.outline(painter, selection.square, colours, "accent")
        if self._by_keys and self.hasFocus():
            self.outline(painter, self.cursor_square, colours, "text")
