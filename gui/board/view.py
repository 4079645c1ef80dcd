"""The board on screen: zoom, pan, highlights and pawns. Games add their gestures to it."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QTransform, QWheelEvent
from PySide6.QtWidgets import QWidget

from gui.board.layers import LayerCache, PaintLayer
from gui.board.motion import Moment, moment_in, standing
from gui.board.pieces import paint_card, paint_pawn
from gui.board.scene import CELL, HEADER, Art, Scene, board_room
from gui.kit import theme
from gui.kit.paint import pen, saved, shape, smooth, tag
from gui.kit.theme import SEATS, Theme, ink_on
from gui.model.figure import NOTHING
from gui.model.model import Model

_LARGEST_CELL = 260
_SMALLEST_PAWN = 16
_CARD = QRectF(18, -100, 132, 84)  # from the pawn that drew it


class BoardView(QWidget):
    def __init__(self, model: Model[Any, Any], art: Art) -> None:
        super().__init__(mouseTracking=True, focusPolicy=Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Board")
        self.setMinimumSize(360, 320)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)  # the caches have a ground
        self.model, self.art, self.moment = model, art, Moment()
        self.note: tuple[QPointF, str, bool] | None = None  # beside the pointer; True warns
        self.hint = ""  # for a tool other than the usual one
        self._zoom, self._pan = 1.0, QPointF()
        self._grip: QPointF | None = None
        self._header, self._cache, self._painted = LayerCache(), LayerCache(), False
        model.changed.connect(self.show_pawns)
        model.moved.connect(self.show_pawns)
        model.marked.connect(self.update)
        model.board_wanted.connect(self.setFocus)
        model.interrupted.connect(self.abandon)
        model.said_at.connect(self._warn_at)

    @property
    def scene(self) -> Scene:
        return Scene(self.art, self.model.overlay)

    @property
    def carrying(self) -> bool:
        """Whether a piece of the board is in the hand."""
        return False

    @property
    def to_pixels(self) -> QTransform:
        room = board_room(self.rect().toRectF())
        shift = room.center() * (1 - self._zoom) + self._pan
        return self.art.fitted(room) * QTransform(self._zoom, 0, 0, self._zoom, *shift.toTuple())

    def to_board(self, pixel: QPointF) -> QPointF:
        return self.to_pixels.inverted()[0].map(pixel)

    def centre_of(self, square: int) -> QPointF:
        return self.to_pixels.map(self.art.box(square).center())

    def square_at(self, pixel: QPointF) -> int | None:
        return self.art.square_at(self.to_board(pixel)) if pixel.y() >= HEADER - 2 else None

    def present(self, art: Art) -> None:
        if art.bounds != self.art.bounds:
            self.fit()
            self.moment = Moment()
        self.art = art
        self.update()

    def show_pawns(self) -> None:
        self.follow()
        playback = self.model.playback
        if playback.story:
            self.show_moment(moment_in(self.art, playback.story, playback.done, playback.time))
        else:
            self.show_moment(Moment(standing(self.art, self.model.starts(), self.art.pawns)))

    def show_moment(self, moment: Moment) -> None:
        self.moment = moment
        self.update()

    def say(self, at: QPointF, words: str, warn: bool = False) -> None:
        note = (at, words, warn) if words else None
        if note != self.note:
            self.note = note
            self.update()

    def _warn_at(self, square: int, words: str) -> None:
        self.say(self.centre_of(square), words, warn=True)

    def fit(self) -> None:
        self._zoom, self._pan = 1.0, QPointF()
        self.update()

    def zoom(self, times: float, about: QPointF | None = None) -> None:
        middle = board_room(self.rect().toRectF()).center()
        most = max(_LARGEST_CELL / CELL / self.to_pixels.m11() * self._zoom, 1)
        times = min(max(self._zoom * times, 1), most) / self._zoom
        self._zoom *= times
        self.pan((self._pan - ((about or middle) - middle)) * (times - 1))

    def pan(self, by: QPointF) -> None:
        """No further than shows the board's edge."""
        spare = (
            self.to_pixels.mapRect(self.art.bounds).size()
            - board_room(self.rect().toRectF()).size()
        )
        x, y, moved = max(spare.width() / 2, 0), max(spare.height() / 2, 0), self._pan + by
        self._pan = QPointF(min(max(moved.x(), -x), x), min(max(moved.y(), -y), y))
        self.update()

    def reveal(self, square: int) -> None:
        room, centre = board_room(self.rect().toRectF()), self.centre_of(square)
        if not room.contains(centre):
            self.pan(room.center() - centre)

    def paint_marks(self, painter: QPainter, colours: Theme) -> None:
        """What is drawn afresh on every frame, in board units."""
        for square in filter(self.art.squares.__contains__, self.model.trapped):
            self.outline(painter, square, colours, "warning", wash=0.25)
        for square in filter(self.art.squares.__contains__, self.model.lit):
            self.outline(painter, square, colours, "accent", wash=0.12)

    def paint_over_pawns(self, painter: QPainter, colours: Theme) -> None: ...

    def outline(
        self, painter: QPainter, square: int, colours: Theme, colour: str, wash: float = 0
    ) -> None:
        width, path = 2.2 / painter.transform().m11(), self.art.outline(square)
        # A board may be light or dark in either theme, so the line brings its own ground.
        painter.strokePath(path, pen(colours.colour("surface", 0.85), 2 * width))
        shape(painter, colours.colour(colour, wash), pen(colours.colour(colour), width))
        painter.drawPath(path)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, area, to_pixels = theme.current(), self.rect().toRectF(), self.to_pixels
        scene = self.scene
        if not self._painted:
            self._painted = True
            QTimer.singleShot(0, self.model.live, self.model.live.wake)
        with QPainter(self) as painter:
            smooth(painter)
            key = (scene.title, scene.overlay, colours)
            header = PaintLayer(key, lambda over, _: scene.paint_header(over, area, colours))
            self._header.paint(painter, [header], colours.window, HEADER)
            painter.setClipRect(below_title := area.adjusted(0, HEADER - 4, 0, 0))
            with saved(painter):
                painter.setTransform(to_pixels)
                self._paint_board(painter, self.art.layers(colours, scene.overlay), colours)
            if self.moment.remark and self.model.is_on_play:
                ground = colours.colour(SEATS[self.moment.seat])
                near = to_pixels.map(self.moment.pawns[-1].centre) + QPointF(14, -40)
                tag(painter, near, below_title, self.moment.remark, ground, ink_on(ground))
            if self.moment.card and self.moment.reading:
                card = _CARD.translated(to_pixels.map(self.moment.pawns[-1].centre))
                card.moveRight(min(card.right(), below_title.right() - 4))
                card.moveTop(max(card.top(), below_title.top() + 4))
                paint_card(painter, card, self.moment.card, colours.colour(SEATS[self.moment.seat]))
            if self.note:
                at, words, warn = self.note
                ground = colours.colour("warning" if warn else "text")
                tag(painter, at + QPointF(16, 20), area, words, ground, colours.colour("surface"))

    def _paint_board(self, painter: QPainter, layers: list[PaintLayer], colours: Theme) -> None:
        """What is carried passes over the pawns, which can then be kept with the board."""
        if self.carrying:
            pawns = PaintLayer(self.moment.pawns, lambda over, _: self._paint_pawns(over))
            self._cache.paint(painter, [*layers, pawns], colours.window)
            self.paint_marks(painter, colours)
        else:
            self._cache.paint(painter, layers, colours.window)
            self.paint_marks(painter, colours)
            self._paint_pawns(painter)
            self.paint_over_pawns(painter, colours)

    def _paint_pawns(self, painter: QPainter) -> None:
        least = _SMALLEST_PAWN / painter.transform().m11()
        for pawn in self.moment.pawns:
            paint_pawn(painter, replace(pawn, height=max(pawn.height, least)))

    def wheelEvent(self, event: QWheelEvent) -> None:
        """A wheel zooms; two fingers on a trackpad pan."""
        fingers = event.phase() != Qt.ScrollPhase.NoScrollPhase
        if fingers and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.pan(QPointF(event.pixelDelta()))
        else:
            self.zoom(1.0015 ** event.angleDelta().y(), event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        with_alt = event.modifiers() & Qt.KeyboardModifier.AltModifier
        if event.button() == Qt.MouseButton.MiddleButton or (
            event.button() == Qt.MouseButton.LeftButton and with_alt
        ):
            self._grip = event.position()
        elif event.button() == Qt.MouseButton.LeftButton:
            self.pressed(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grip is None:
            self.moved(event)
        else:
            self.pan(event.position() - self._grip)
            self._grip = event.position()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._grip = None
        if event.button() == Qt.MouseButton.LeftButton:
            self.released(event)

    def leaveEvent(self, event: object) -> None:
        self.model.mark(pointed=NOTHING)
        self.say(QPointF(), "")

    def pressed(self, event: QMouseEvent) -> None: ...

    def moved(self, event: QMouseEvent) -> None: ...

    def released(self, event: QMouseEvent) -> None: ...

    def follow(self) -> None:
        """Catch up with the model. This is called often, so should notice when it has."""

    def abandon(self) -> None:
        """Give up any gesture in progress."""
