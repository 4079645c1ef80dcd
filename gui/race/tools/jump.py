"""The tool that adds ladders and chutes, and with it the carrying of any jump."""

import math

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from core.errors import BoardError
from core.race.drawing.bends import steadied
from gui.board.view import BoardView
from gui.kit.theme import Theme
from gui.model.jobs import Job
from gui.model.live import Feed, Question
from gui.model.overlay import PLAIN, Overlay
from gui.race.art import RaceArt
from gui.race.art.marks import paint_handles
from gui.race.model import RaceModel
from gui.race.tools.drag import Drag
from gui.race.tools.tint import Change, change_between, mapped_change, what_if
from gui.race.tools.tool import Tool, Touch


class JumpTool(Tool):
    title = "Ladder or Chute"
    key = Qt.Key.Key_J
    hint = "Every drag adds a jump, even from the end of another: up a ladder, down a chute."

    def __init__(self, view: BoardView, model: RaceModel) -> None:
        super().__init__(view, model)
        self._gripped: Drag | None = None  # pressed on, but not yet lifted
        self._drag: Drag | None = None
        self._at: Touch | None = None
        self._map: Overlay | None = None
        self._mapping: Job | None = None
        self._refusal, self._change = "", Change()
        self._change_feed = model.live.add(Feed(self._ask_change, self._show_change))

    @property
    def holding(self) -> bool:
        return self._drag is not None

    @property
    def overlay(self) -> Overlay:
        return (self._map or PLAIN) if self._drag else self.model.overlay

    def grip(self, touch: Touch) -> Drag | None:
        """What a drag from here would pick up."""
        return None if touch.square is None else Drag(self.model.board, "new", touch.square)

    def hover(self, touch: Touch) -> Qt.CursorShape:
        if not (grip := self.grip(touch)):
            return Qt.CursorShape.ArrowCursor
        return Qt.CursorShape.OpenHandCursor if grip.held else Qt.CursorShape.CrossCursor

    def press(self, touch: Touch) -> bool:
        self._gripped = self.grip(touch)
        return self._gripped is not None

    def drag(self, touch: Touch) -> None:
        if self._gripped:
            self._lift(self._gripped)
        before, self._at = self._at, touch
        if not before or before.square != touch.square:
            self._preview(touch.square)
        self._tell_change()

    def release(self, touch: Touch) -> None:
        drag, square = self._drag, touch.square
        self.abort()
        if drag and square is not None and drag.changes(square):
            refusal = self.document.edit(drag.name(square), lambda _: drag.result(square))
            self.refuse(touch, refusal)
            if not refusal:
                whole = drag.grip == "whole"
                self.model.selection.select(drag.dropped(square) or (), on_purpose=whole)

    def click(self, touch: Touch) -> None:
        jump = self.art.jump_at(touch.point)
        selection = self.model.selection
        if touch.square is not None and self.model.picking_squares:
            self.model.clicked.emit(touch.square)
        elif jump:
            selection.select(set(selection.jumps) ^ {jump} if touch.shift else [jump])
        elif not touch.shift:
            selection.select([], touch.square)

    def enter(self, touch: Touch) -> None:
        if self._drag:
            self.release(touch)
        elif self.model.picking_squares:
            self.click(touch)
        elif self.press(touch):
            self.drag(touch)

    def abort(self) -> None:
        if self._mapping:
            self._mapping.cancel()
        self._gripped = self._drag = self._at = self._map = self._mapping = None

    def paint(self, painter: QPainter, colours: Theme) -> None:
        if not (self._drag and self._at):
            return
        square = self._at.square
        jumps = (None if square is None else self._drag.dropped(square)) or self._drag.held
        painter.setOpacity(0.5 if self._refusal or square is None else 1)
        for jump in jumps:
            if jump.source != jump.to:
                self.art.paint_jump(painter, jump)
                paint_handles(painter, colours, self.art.ends(jump))
        painter.setOpacity(1)
        if square is not None:
            self.view.outline(painter, square, colours, "warning" if self._refusal else "text")

    def _lift(self, drag: Drag) -> None:
        self._gripped, self._drag, before = None, drag, self.model.committed
        if len(drag.held) > 1:
            self.view.present(RaceArt(steadied(drag.board, drag.rest)))
        else:  # one jump stays, faded under the map, to show where it came from
            self._mapping = self.model.jobs.start(
                "Mapping",
                lambda: what_if(drag, before),
                self._show_map,
                lambda reason: self._show_map(Overlay(reason)),
            )

    def _preview(self, square: int | None) -> None:
        self._refusal, board = "", None
        try:
            if self._drag and square is not None and self._drag.changes(square):
                board = self._drag.result(square)
        except BoardError as error:
            self._refusal = str(error)
        self.document.preview(board)
        self.view.update()

    def _tell_change(self) -> None:
        """The change comes from the solve of the previewed board, and until then from the map."""
        if not self._at:
            return
        square, feed, words = self._at.square, self._change_feed, ""
        change = self._change if feed.wanted else Change()
        if square is not None:
            change = mapped_change(self.overlay, square) if feed.stale else change
            words = self._refusal or change.words
        self.view.say(self._at.pixel, words, bool(self._refusal) or change.amount == math.inf)

    def _ask_change(self) -> Question[Change] | None:
        model = self.model
        return Question(change_between, model.committed, model.analysis) if self._drag else None

    def _show_change(self, change: Change) -> None:
        self._change = change
        self._tell_change()

    def _show_map(self, overlay: Overlay) -> None:
        self._map = overlay
        self.view.update()
        self._tell_change()
