"""The drawing of a race board, of any shape and in any look."""

from collections.abc import Collection
from functools import partial
from itertools import chain

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPolygonF

from core.lazy import lazy
from core.race.board import Jump, RaceBoard
from core.race.board.bends import Bend
from core.race.drawing.routes import Route, Routing, routing_of, worded
from core.race.drawing.shapes import layout_of
from core.story import Move
from core.words import percent
from gui.board.layers import PaintLayer
from gui.board.scene import CELL, Art
from gui.kit.paint import mixed, pen, shape
from gui.kit.theme import LIGHT, Theme
from gui.model.overlay import Overlay
from gui.race.art import ground, squares
from gui.race.art.jumps import INK, paint_stick, paints_of
from gui.race.art.looks import LOOKS
from gui.race.art.marks import paint_arrow, paint_badge
from gui.race.art.points import box_of, in_cells, outline_of, point, polygon, rectangle, room_of

_LEGIBLE = 0.24  # pixels to a board unit, under which numbers and fine drawing are left out
_ALWAYS_DETAILED = 400  # squares
_END_REACH = 0.35
_JUMP_REACH = 0.19  # cells from its middle to its side


class RaceArt(Art):
    """It has no marks for editing: the editor adds those. `on_paper` keeps every detail."""

    def __init__(self, board: RaceBoard, ink_saving: bool = False, on_paper: bool = False) -> None:
        self.board, self.ink_saving, self.on_paper = board, ink_saving, on_paper
        self.layout, self.look = layout_of(board), LOOKS[board.look]
        self.title, self.squares = board.title, self.layout.squares
        self.bounds = rectangle(self.layout.bounds)

    @lazy
    def routing(self) -> Routing:
        return routing_of(self.board)

    def route(self, jump: Jump, bend: Bend | None = None) -> Route:
        """With another bend than its own while it is being bent."""
        ends = jump.source, jump.to
        return self.routing.drawn(ends, bend) if bend else self.routing.route(ends)

    def box(self, square: int) -> QRectF:
        return room_of(self.layout, square)

    def outline(self, square: int) -> QPainterPath:
        path = QPainterPath()
        path.addPolygon(outline_of(self.layout, square))
        path.closeSubpath()
        return path

    def stand(self, square: int) -> QRectF:
        box = self.box(square)
        if box.width() > 2 * box.height():  # a long start, with its word on the left
            return box.adjusted(box.width() * 0.4, 3, -8, -3)
        return box.adjusted(0, 14, 0, 2) if square else box.adjusted(0, -6, 0, -28)

    def square_at(self, point: QPointF) -> int | None:
        return self.layout.square_at(in_cells(point))

    def along(self, move: Move, share: float) -> QPointF:
        """A pawn steps on to a jump, follows its curve, and steps off."""
        route = self.routing.routes.get((move.start, move.end)) if move.kind == "jump" else None
        if route is None:
            return super().along(move, share)
        on, off = max(1 - 5 * share, 0), max(5 * share - 4, 0)
        first = self.stand(move.start).center() - point(route.at(0) * CELL)
        last = self.stand(move.end).center() - point(route.at(1) * CELL)
        return point(route.at(share) * CELL) + first * on + last * off

    def spine(self, jump: Jump) -> QPolygonF:
        return polygon(self.route(jump).points * CELL)

    def ends(self, jump: Jump) -> tuple[QPointF, QPointF]:
        points = self.route(jump).points
        return point(points[0] * CELL), point(points[-1] * CELL)

    def middle(self, jump: Jump, bend: Bend | None = None) -> QPointF:
        return point(self.route(jump, bend).at(0.5) * CELL)

    def on_end(self, jump: Jump, square: int, at: QPointF) -> bool:
        """Whether a point is on the end that a jump has on one of its two squares."""
        return abs(in_cells(self.ends(jump)[square == jump.to] - at)) < _END_REACH

    def jump_at(self, at: QPointF, among: Collection[Jump] | None = None) -> Jump | None:
        """The jump with an end under a point, or else the topmost there."""
        near = [j for j in self._stacked(QRectF(at, at))[::-1] if among is None or j in among]
        square, cells = self.square_at(at), in_cells(at)
        ending = [j for j in near if square in (j.source, j.to) and self.on_end(j, square or 0, at)]
        ending.sort(key=lambda jump: jump.source != square)
        passing = (jump for jump in near if self.route(jump).distance(cells) < _JUMP_REACH)
        return next(chain(ending, passing), None)

    def layers(self, theme: Theme, overlay: Overlay) -> list[PaintLayer]:
        board, tinted = self.board, overlay.values is not None
        under = (self.layout, board.look, board.picture, board.fade, theme, self.ink_saving)
        paints = (under, board.specials, board.colours, bool(board.cards), overlay)
        faint = 0.42 if tinted or overlay.arrows else 1
        return [
            PaintLayer(under, partial(self._paint_ground, theme)),
            PaintLayer(paints, partial(self._paint_squares, theme, overlay)),
            PaintLayer((under, self.routing, board.jumps), self._paint_jumps, faint),
            PaintLayer(
                (paints, self.routing, board.labels, board.icons),
                partial(self._paint_words, theme, overlay),
            ),
        ]

    def paint_jump(self, painter: QPainter, jump: Jump, bend: Bend | None = None) -> None:
        look, route = self.look, self.route(jump, bend)
        style, names = (
            (look.up, look.up_colours) if jump.is_ladder else (look.down, look.down_colours)
        )
        paints = paints_of(names[route.bend.shade % len(names)])
        if not self._detailed(painter):
            paint_stick(painter, *self.ends(jump), paints)
            return
        style(painter, route.points * CELL, INK if self.ink_saving else paints)
        if jump.chance < 1:
            paint_badge(
                painter,
                point(route.at(0.35) * CELL),
                f"? {percent(jump.chance, 0)}",
                paints.edge,
                17,
            )

    def _detailed(self, painter: QPainter) -> bool:
        small = self.board.squares <= _ALWAYS_DETAILED
        return small or self.on_paper or painter.transform().m11() >= _LEGIBLE

    def _seen(self, visible: QRectF) -> list[int]:
        return list(self.layout.within(box_of(visible)).tolist())

    def _stacked(self, visible: QRectF) -> list[Jump]:
        """The jumps in view, ladders over chutes and short over long."""
        view = box_of(visible)
        seen = [jump for jump in self.board.jumps if self.route(jump).box.meets(view)]
        return sorted(seen, key=lambda jump: (jump.is_ladder, -abs(jump.to - jump.source)))

    def _paint_ground(self, theme: Theme, painter: QPainter, visible: QRectF) -> None:
        board, layout = self.board, self.layout
        if board.picture:
            ground.paint_picture(painter, layout, board.picture, board.fade, theme.colour("line"))
            if self._detailed(painter):
                # Only a grid has printed lines to lie on.
                ground.paint_outlines(
                    painter, layout, self._seen(visible), board.shape != "winding"
                )
            return
        if not self.ink_saving:
            ground.paint_ground(painter, layout, self.look, theme.dark)
        if self._detailed(painter):
            look = None if self.ink_saving else self.look
            ground.paint_road(painter, layout, look, self._seen(visible))

    def _colours(self, theme: Theme, overlay: Overlay) -> list[QColor]:
        return squares.colours_of(self.board, self.look, theme, overlay, self.ink_saving)

    def _paint_squares(
        self, theme: Theme, overlay: Overlay, painter: QPainter, visible: QRectF
    ) -> None:
        colours, seen = self._colours(theme, overlay), self._seen(visible)
        if self.board.picture:
            colours = squares.over_picture(self.board, colours, overlay.values is not None)
        if not self._detailed(painter):
            squares.paint_specks(painter, self.layout, colours, seen)
            return
        squares.paint_squares(painter, self.layout, colours, seen)
        edge = INK.edge if self.ink_saving else QColor(self.look.edge)
        rim = QColor("white" if self.ink_saving else self.look.road)
        squares.paint_way(painter, self.layout, mixed(edge, rim, 0.1), rim, seen)

    def _paint_jumps(self, painter: QPainter, visible: QRectF) -> None:
        for jump in self._stacked(visible):
            self.paint_jump(painter, jump)

    def _paint_words(
        self, theme: Theme, overlay: Overlay, painter: QPainter, visible: QRectF
    ) -> None:
        scale, written = painter.transform().m11(), worded(self.board)
        letters = squares.Lettering(
            self.board, self.layout, self.routing, self._colours(theme, overlay)
        )
        for square in self._seen(visible) if self._detailed(painter) else ():
            value = overlay.words(square).replace("endless", "∞")
            if not square:
                letters.start(painter, value)
                continue
            letters.number(painter, square, 24 if scale > 0.42 or self.on_paper else 30)
            if value == "∞" or (value and scale > 0.33):
                letters.value(painter, square, value)
            elif square in written and not value:
                letters.contents(painter, square)
        for square in filter(self.squares.__contains__, overlay.ringed):
            shape(painter, None, pen(theme.colour("rival"), 7))
            painter.drawPath(self.outline(square))
        for arrow in overlay.arrows:
            if max(arrow.start, arrow.end) <= self.board.squares:
                start, end = (self.stand(square).center() for square in (arrow.start, arrow.end))
                paint_arrow(painter, start, end, arrow.text, LIGHT.colour("accent"))
