"""The drawing of a race board, of any shape and in any look."""

from collections.abc import Collection
from functools import partial
from itertools import chain

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath, QPolygonF

from core.lazy import lazy
from core.race.board import Jump, RaceBoard
from core.race.board.bends import Bend
from core.race.drawing.layout import Box
from core.race.drawing.routes import Route, Routing, routing_of
from core.race.drawing.shapes import arms_of, layout_of
from core.story import Move
from core.words import percent
from gui.board.layers import PaintLayer
from gui.board.scene import CELL, Art
from gui.kit.paint import pen, shape
from gui.kit.small_print import SmallPrint
from gui.kit.theme import LIGHT, Theme
from gui.model.overlay import Overlay
from gui.race.art.arms import ArmsPainter, arm_colours, arm_of
from gui.race.art.jumps import INK, paint_stick, paints_of
from gui.race.art.looks import LOOKS
from gui.race.art.marks import paint_arrow, paint_badge
from gui.race.art.points import box_of, in_cells, outline_of, point, polygon, rectangle, room_of
from gui.race.art.road import RoadPainter, is_detailed

_END_REACH = 0.35
_JUMP_REACH = 0.19  # cells from its middle to its side


class RaceArt(Art):
    """It has no marks for editing: the editor adds those.

    `on_paper` it keeps every detail, and writes nothing too small to read.

    Where seats have arms of their own, it paints them all, but squares and jumps are found and
    placed by the count of one `arm`.
    """

    def __init__(
        self,
        board: RaceBoard,
        ink_saving: bool = False,
        on_paper: SmallPrint | None = None,
        arm: int = 0,
    ) -> None:
        self.board, self.ink_saving, self.on_paper, self.arm = board, ink_saving, on_paper, arm
        self.arms, self.layout, self.look = arms_of(board), layout_of(board, arm), LOOKS[board.look]
        self.title, self.squares, self.pawns = board.title, self.layout.squares, board.pawns
        self.bounds = rectangle(self.layout.bounds)
        if self.arms:
            self.tallest_pawn = 116.0  # there are no numbers to leave room for

    @lazy
    def routing(self) -> Routing:
        return routing_of(self.board, self.arm)

    @lazy
    def _track(self) -> ArmsPainter | RoadPainter:
        if self.arms:
            return ArmsPainter(self.board, self.arms, self.ink_saving, self.on_paper)
        return RoadPainter(self.board, self.ink_saving, self.on_paper)

    @property
    def each_arm(self) -> list["RaceArt"]:
        return [self._on_arm(arm) for arm in range(len(self.arms.arms) if self.arms else 1)]

    def for_seat(self, seat: int) -> "RaceArt":
        return self._on_arm(arm_of(self.board, seat) % len(self.arms.arms)) if self.arms else self

    def facing(self, at: QPointF) -> "RaceArt":
        """By the count of the arm whose jump or square is under a point; the first, if several."""
        if not self.arms:
            return self
        arts, square = self.each_arm, self._on_arm(self.arms.arm_at(in_cells(at)))
        ending = (
            art
            for art in arts
            for jump in self.board.jumps
            if art.square_at(at) == jump.source or art.on_end(jump, jump.to, at)
        )
        return next(chain(ending, (art for art in arts if art.jump_at(at))), square)

    def _on_arm(self, arm: int) -> "RaceArt":
        return self if arm == self.arm else RaceArt(self.board, self.ink_saving, self.on_paper, arm)

    def route(self, jump: Jump, bend: Bend | None = None) -> Route:
        """The line that a jump follows. While it is being bent, `bend` replaces its own."""
        ends = jump.source, jump.to
        return self.routing.drawn(ends, bend) if bend else self.routing.route(ends)

    def box(self, square: int) -> QRectF:
        return room_of(self.layout, square)

    def outline(self, square: int) -> QPainterPath:
        """The outline of a square, on every arm that has it."""
        path = QPainterPath()
        for art in {complex(art.layout.centres[square]): art for art in self.each_arm}.values():
            path.addPath(art.own_outline(square))
        return path

    def own_outline(self, square: int) -> QPainterPath:
        path = QPainterPath()
        path.addPolygon(outline_of(self.layout, square))
        path.closeSubpath()
        return path

    def stand(self, square: int) -> QRectF:
        box = self.box(square)
        if self.arms:
            return box.adjusted(-6, -1, 6, -1)
        if box.width() > 2 * box.height():  # a long start, with its word on the left
            return box.adjusted(box.width() * 0.4, 3, -8, -3)
        return box.adjusted(0, 14, 0, 2) if square else box.adjusted(0, -6, 0, -28)

    def stand_for(self, seat: int, square: int) -> QRectF:
        return self.for_seat(seat).stand(square)

    def berth(self, seat: int, square: int, nth: int) -> QRectF:
        art = self.for_seat(seat)
        berths = self.arms.arms[art.arm].berths.get(square) if self.arms else None
        if berths is None:
            return art.stand(square)
        centre, half = berths.centres[nth % len(berths.centres)], berths.radius * (0.9 + 0.9j)
        return rectangle(Box(centre - half, centre + half))

    def square_at(self, point: QPointF) -> int | None:
        return self.layout.square_at(in_cells(point))

    def detour(self, seat: int, move: Move, share: float) -> QPointF:
        """A pawn steps on to a jump or a side road, follows its curve, and steps off."""
        art, ends = self.for_seat(seat), (move.start, move.end)
        route = art.routing.routes.get(ends) if move.kind == "jump" else None
        if move.kind != "jump" and ends in art.layout.side_roads:
            route = Route(art.layout.side_roads[ends], Bend())
        if route is None:
            return QPointF()
        start, end = art.stand(move.start).center(), art.stand(move.end).center()
        on, off = max(1 - 5 * share, 0), max(5 * share - 4, 0)
        first, last = start - point(route.at(0) * CELL), end - point(route.at(1) * CELL)
        along = point(route.at(share) * CELL) + first * on + last * off
        return along - start - (end - start) * share

    def spine(self, jump: Jump) -> QPolygonF:
        return polygon(self.route(jump).points * CELL)

    def ends(self, jump: Jump) -> tuple[QPointF, QPointF]:
        points = self.route(jump).points
        return point(points[0] * CELL), point(points[-1] * CELL)

    def middle(self, jump: Jump, bend: Bend | None = None) -> QPointF:
        return point(self.route(jump, bend).at(0.5) * CELL)

    def on_end(self, jump: Jump, square: int, at: QPointF) -> bool:
        """Whether a point is on the end that a jump has on one of its two squares."""
        start, end = self.ends(jump)
        return abs(in_cells((end if square == jump.to else start) - at)) < _END_REACH

    def jump_at(self, at: QPointF, among: Collection[Jump] | None = None) -> Jump | None:
        """The jump with an end under a point, or else the topmost there."""
        near = [j for j in self._stacked(QRectF(at, at))[::-1] if among is None or j in among]
        square, cells = self.square_at(at), in_cells(at)
        ending = [j for j in near if square in (j.source, j.to) and self.on_end(j, square or 0, at)]
        ending.sort(key=lambda jump: jump.source != square)
        passing = (jump for jump in near if self.route(jump).distance(cells) < _JUMP_REACH)
        return next(chain(ending, passing), None)

    def layers(self, theme: Theme, overlay: Overlay) -> list[PaintLayer]:
        if self.arm:
            return self._on_arm(0).layers(theme, overlay)
        board, track, tinted = self.board, self._track, overlay.values is not None
        seats = board.players if self.arms else None  # they decide the colours of the arms
        under = (self.layout, seats, board.look, board.picture, board.fade, theme, self.ink_saving)
        paints = (under, board.specials, board.colours, bool(board.cards), overlay)
        faint = 0.42 if tinted or overlay.arrows else 1
        words = (paints, board.labels, board.icons, board.safe, board.common, board.next)
        layers = [
            PaintLayer(under, partial(track.paint_ground, theme)),
            PaintLayer(paints, partial(track.paint_squares, theme, overlay)),
            PaintLayer((under, self.routing, board.jumps), self._paint_jumps, faint),
            PaintLayer((words, self.routing), partial(self._paint_words, theme, overlay)),
        ]
        if self.arms:  # their squares have emblems in the middle, for a jump to pass over
            layers.append(layers.pop(2))
        return layers

    def paint_jump(self, painter: QPainter, jump: Jump, bend: Bend | None = None) -> None:
        """Paint it on every arm, in that arm's colour, or once if all seats share it."""
        first, last = self.board.common_squares
        shared = not self.board.ring and all(first <= end <= last for end in (jump.source, jump.to))
        if shared or not self.arms:
            self._paint_jump(painter, jump, bend, None)
            return
        for art, colour in zip(self.each_arm, arm_colours(self.board, self.arms), strict=True):
            art._paint_jump(painter, jump, bend, colour)

    def _paint_jump(
        self, painter: QPainter, jump: Jump, bend: Bend | None, colour: str | None
    ) -> None:
        look, route = self.look, self.route(jump, bend)
        style, names = (
            (look.up, look.up_colours) if jump.is_ladder else (look.down, look.down_colours)
        )
        paints = paints_of(colour or names[route.bend.shade % len(names)])
        if not is_detailed(painter, self.board, self.on_paper):
            paint_stick(painter, *self.ends(jump), paints)
            return
        style(painter, route.points * CELL, INK if self.ink_saving and not colour else paints)
        words = [f"? {percent(jump.chance, 0)}"] if jump.chance < 1 else []
        if jump.again:
            words.append("again")
        if words:
            paint_badge(
                painter,
                point(route.at(0.35) * CELL),
                ", ".join(words),
                paints.edge,
                max(17, self.on_paper.least if self.on_paper else 0),
            )

    def _stacked(self, visible: QRectF) -> list[Jump]:
        """The jumps in view, ladders over chutes and short over long."""
        view = box_of(visible)
        seen = [jump for jump in self.board.jumps if self.route(jump).box.meets(view)]
        return sorted(seen, key=lambda jump: (jump.is_ladder, -abs(jump.to - jump.source)))

    def _paint_jumps(self, painter: QPainter, visible: QRectF) -> None:
        for jump in self._stacked(self.bounds if self.arms else visible):
            self.paint_jump(painter, jump)

    def _paint_words(
        self, theme: Theme, overlay: Overlay, painter: QPainter, visible: QRectF
    ) -> None:
        self._track.paint_words(theme, overlay, painter, visible)
        for square in filter(self.squares.__contains__, overlay.ringed):
            shape(painter, None, pen(theme.colour("rival"), 7))
            painter.drawPath(self.outline(square))
        for square in filter(self.squares.__contains__, overlay.marks):
            corner = self.box(square).bottomRight() - QPointF(22, 12)
            paint_badge(painter, corner, overlay.marks[square], LIGHT.colour("text"), 20)
        for arrow in overlay.arrows:
            if max(arrow.start, arrow.end) <= self.board.squares:
                start, end = (self.stand(square).center() for square in (arrow.start, arrow.end))
                paint_arrow(painter, start, end, arrow.text, LIGHT.colour("accent"))
