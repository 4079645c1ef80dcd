"""The drawing of a race board."""

import math
from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPainterPathStroker, QPolygonF

from core.race.board import Jump, Miss, RaceBoard
from core.race.layout import Layout
from core.story import Move
from core.words import count
from gui.board.layers import PaintLayer
from gui.board.pieces import paint_arrow_head
from gui.board.scene import CELL, Art
from gui.charts.heat import tints
from gui.kit.paint import BOTTOM, CENTRE, LEFT, RIGHT, pen, shape, width_of, write, write_to_fit
from gui.kit.theme import Theme, font, ink_on
from gui.model.overlay import Arrow, Overlay
from gui.race import jumps as drawing

_RIM = 7
_START_GAP, _START_HEIGHT, _START_WIDTH = 14, 58, 500
_LEGIBLE = 0.24  # pixels to a board unit, under which numbers and fine drawing are left out
_LIGHT = {
    "cells": ("#fff8e8", "#ddeef7", "#fff8e8", "#e3f2de"),
    "miss": ("#e6dcf7",),
    "again": ("#ffdcae",),
    "finish": ("#ffd766",),
    "rim": ("#33415c",),
}
_DARK = {
    "cells": ("#343a48", "#273a4f", "#343a48", "#28423d"),
    "miss": ("#51427a",),
    "again": ("#7a5526",),
    "finish": ("#d9a92f",),
    "rim": ("#10131a",),
}


class RaceArt(Art):
    def __init__(self, board: RaceBoard, ink_saving: bool = False) -> None:
        self.board, self.layout, self.ink_saving = board, Layout.of(board), ink_saving
        self.title, self.squares = board.title, range(board.rules.start, board.squares + 1)
        self._grid = QRectF(
            0, -self.layout.rows * CELL, self.layout.columns * CELL, self.layout.rows * CELL
        )
        below = _RIM if board.rules.start else _START_GAP + _START_HEIGHT + 2
        self.bounds = self._grid.adjusted(-_RIM, -_RIM, _RIM, below)

    def box(self, square: int) -> QRectF:
        if square == 0:
            return QRectF(0, _START_GAP, min(_START_WIDTH, self._grid.width()), _START_HEIGHT)
        column, row = self.layout.cell(square)
        return QRectF(column * CELL, -(row + 1) * CELL, CELL, CELL)

    def stand(self, square: int) -> QRectF:
        box = self.box(square)
        return (
            box.adjusted(4, 18, -4, -4)
            if square
            else box.adjusted(min(box.width() - 100, 110), 3, -6, -3)
        )

    def anchor(self, square: int) -> QPointF:
        """Where jumps meet a square: clear of its number."""
        return self.box(square).center() + QPointF(5, 7) if square else self.stand(0).center()

    def square_at(self, point: QPointF) -> int | None:
        if 0 in self.squares and self.box(0).contains(point):
            return 0
        return (
            self.layout.square(math.floor(point.x() / CELL), math.floor(-point.y() / CELL)) or None
        )

    def along(self, move: Move, share: float) -> QPointF:
        ends = self.stand(move.start).center(), self.stand(move.end).center()
        return drawing.course(*ends, move.kind == "jump" and move.end < move.start, share)

    def spine(self, jump: Jump) -> QPolygonF:
        return QPolygonF(
            drawing.course_points(
                self.anchor(jump.source), self.anchor(jump.to), not jump.is_ladder
            )
        )

    def jump_near(self, point: QPointF) -> Jump | None:
        """The topmost jump under a point."""
        for jump in reversed(self._stacked(QRectF(point, point).adjusted(-1, -1, 1, 1))):
            line = QPainterPath()
            line.addPolygon(self.spine(jump))
            if QPainterPathStroker(pen(QColor(), 34)).createStroke(line).contains(point):
                return jump
        return None

    def layers(self, theme: Theme, overlay: Overlay) -> list[PaintLayer]:
        board = self.board
        ground = (self.layout, self.squares, board.specials, theme, overlay)
        tinted = overlay.values is not None or bool(overlay.arrows)
        return [
            PaintLayer(ground, partial(self._paint_squares, theme, overlay)),
            PaintLayer(
                (self.layout, board.jumps, board.look), self._paint_jumps, 0.42 if tinted else 1
            ),
            PaintLayer((ground, board.labels), partial(self._paint_words, theme, overlay)),
        ]

    def paint_jump(self, painter: QPainter, jump: Jump, end: QPointF | None = None) -> None:
        start, end = self.anchor(jump.source), end or self.anchor(jump.to)
        if jump.is_ladder:
            paint, paints = drawing.paint_ladder, drawing.WOOD
        elif self.board.look == "snakes":
            paint, paints = drawing.paint_snake, drawing.SCALES[jump.source % 3]
        else:
            paint, paints = drawing.paint_chute, drawing.SLIDE
        if painter.transform().m11() < _LEGIBLE and self.board.squares > 400:
            painter.setPen(pen(paints.body.darker(115), 22))
            painter.drawLine(start, end)
            shape(painter, paints.edge)
            paint_arrow_head(painter, end, start, 60)
            return
        paint(painter, start, end, drawing.INK if self.ink_saving else paints)
        notes = [f"? {jump.chance:.0%}"] if jump.chance < 1 else []
        if jump.locked and not self.ink_saving:
            notes.append("locked")
        if badge := " ".join(notes):
            _paint_badge(painter, start + QPointF(0, 26), badge, paints.edge, 16)

    def _stacked(self, visible: QRectF) -> list[Jump]:
        """The jumps in view, ladders over chutes and short over long."""
        near = visible.adjusted(-60, -60, 60, 60)
        seen = [
            jump
            for jump in self.board.jumps
            if QRectF(self.anchor(jump.source), self.anchor(jump.to))
            .normalized()
            .adjusted(0, 0, 1, 1)
            .intersects(near)
        ]
        return sorted(seen, key=lambda jump: (jump.is_ladder, -abs(jump.to - jump.source)))

    def _in_view(self, visible: QRectF) -> Iterator[tuple[int, QRectF]]:
        seen = visible.intersected(self._grid)
        for row in range(int(-seen.bottom() // CELL), math.ceil(-seen.top() / CELL)):
            for column in range(int(seen.left() // CELL), math.ceil(seen.right() / CELL)):
                if square := self.layout.square(column, row):
                    yield square, QRectF(column * CELL, -(row + 1) * CELL, CELL, CELL)

    def _paint_squares(
        self, theme: Theme, overlay: Overlay, painter: QPainter, visible: QRectF
    ) -> None:
        grounds, rim = (
            _Grounds(self, theme, overlay),
            QColor((_DARK if theme.dark else _LIGHT)["rim"][0]),
        )
        shape(painter, None if self.ink_saving else rim, pen(rim, 3) if self.ink_saving else None)
        painter.drawRoundedRect(self._grid.adjusted(-_RIM, -_RIM, _RIM, _RIM), 14, 14)
        if not self.ink_saving:
            shape(painter, QColor("#1a1d24" if theme.dark else "#b9c0cc"))
            painter.drawRoundedRect(self._grid, 7, 7)
        detailed = painter.transform().m11() >= _LEGIBLE or self.board.squares <= 400
        for square, box in self._in_view(visible):
            if not detailed:
                painter.fillRect(box.adjusted(0, 0, 4, 4), grounds.of(square))
                continue
            shape(
                painter,
                grounds.of(square),
                pen(QColor("#777777"), 1.5) if self.ink_saving else None,
            )
            painter.drawRoundedRect(box.adjusted(1.2, 1.2, -1.2, -1.2), 6, 6)
        if 0 in self.squares:
            shape(painter, grounds.of(0), pen(theme.colour("faint"), 2))
            painter.drawRoundedRect(self.box(0), 16, 16)
        if overlay.values is None:
            _paint_star(painter, self.anchor(self.board.squares), self.ink_saving)

    def _paint_jumps(self, painter: QPainter, visible: QRectF) -> None:
        for jump in self._stacked(visible):
            self.paint_jump(painter, jump)

    def _paint_words(
        self, theme: Theme, overlay: Overlay, painter: QPainter, visible: QRectF
    ) -> None:
        grounds = _Grounds(self, theme, overlay)
        specials = {special.square: special for special in self.board.specials}
        scale = painter.transform().m11()
        size = 22 if scale > 0.45 else 30
        for square, box in (
            self._in_view(visible) if scale >= _LEGIBLE or self.board.squares <= 400 else ()
        ):
            ground = grounds.of(square)
            ink, number = ink_on(ground), str(square)
            plate = QRectF(
                box.left() + 4, box.top() + 4, width_of(number, font(size, True)) + 9, size + 3
            )
            shape(painter, ground)
            painter.drawRoundedRect(plate, 7, 7)
            write(painter, plate, number, font(size, True), ink, CENTRE)
            if value := overlay.words(square):
                words = "∞" if value == "endless" else value
                if words == "∞" or scale > 0.4:
                    write(
                        painter,
                        box.adjusted(0, 68, -6, -4),
                        words,
                        font(34 if words == "∞" else 20),
                        ink,
                        RIGHT,
                    )
                continue
            room = box.adjusted(5, size + 8, -5, -4)
            if special := specials.get(square):
                effect = (
                    f"Miss {count(special.turns, 'turn')}"
                    if isinstance(special, Miss)
                    else "Roll again"
                )
                write_to_fit(
                    painter,
                    room.adjusted(0, room.height() - 22, 0, 0),
                    effect,
                    17,
                    ink,
                    True,
                    BOTTOM,
                    ground,
                )
                room.adjust(0, 0, 0, -22)
            if text := self.board.labels.get(square):
                write_to_fit(painter, room, text, 21, ink, align=BOTTOM, halo=ground)
        if 0 in self.squares and self.box(0).width() > CELL:
            words = " ".join(["Start", overlay.words(0)]).strip()
            write(
                painter,
                self.box(0).adjusted(18, 0, 0, 0),
                words,
                font(24, True),
                ink_on(grounds.of(0)),
                LEFT,
            )
        for square in filter(self.squares.__contains__, overlay.ringed):
            shape(painter, None, pen(theme.colour("rival"), 7))
            painter.drawRoundedRect(self.box(square).adjusted(4, 4, -4, -4), 8, 8)
        for arrow in overlay.arrows:
            self._paint_arrow(painter, arrow, theme)

    def _paint_arrow(self, painter: QPainter, arrow: Arrow, theme: Theme) -> None:
        """A roll arches over the squares that it passes; a jump goes straight."""
        if max(arrow.start, arrow.end) > self.board.squares:
            return
        start, end, accent = (
            self.anchor(arrow.start),
            self.anchor(arrow.end),
            theme.colour("accent"),
        )
        bend = (start + end) / 2 - QPointF(0, 60 if arrow.text else 0)
        curve = QPainterPath(start)
        curve.quadTo(bend, end)
        shape(
            painter,
            None,
            pen(accent, 7, Qt.PenStyle.SolidLine if arrow.text else Qt.PenStyle.DotLine),
        )
        painter.drawPath(curve)
        shape(painter, accent, pen(accent, 5))
        paint_arrow_head(painter, end, bend, 20)
        if arrow.text:
            _paint_badge(painter, curve.pointAtPercent(0.5), arrow.text, accent, 26)


class _Grounds:
    """The colour of each square."""

    def __init__(self, art: RaceArt, theme: Theme, overlay: Overlay) -> None:
        paints = _DARK if theme.dark else _LIGHT
        self._layout = art.layout
        self._plain = [QColor(name) for name in paints["cells"]]
        self._own = {
            s.square: QColor(paints["miss" if isinstance(s, Miss) else "again"][0])
            for s in art.board.specials
        }
        self._own |= {0: theme.colour("surface"), art.board.squares: QColor(paints["finish"][0])}
        if overlay.values is not None:
            endless = {
                i: theme.colour("text")
                for i, value in enumerate(overlay.values.tolist())
                if value == math.inf
            }
            self._plain, self._own = (
                [theme.colour("line")],
                {0: theme.colour("surface")} | tints(theme, overlay) | endless,
            )
        if art.ink_saving:
            self._plain, self._own = [QColor("white")], {}

    def of(self, square: int) -> QColor:
        return (
            self._own.get(square) or self._plain[sum(self._layout.cell(square)) % len(self._plain)]
        )


def _paint_star(painter: QPainter, centre: QPointF, outlined: bool) -> None:
    points = [centre + QLineF.fromPolar(12 if n % 2 else 27, 90 + 36 * n).p2() for n in range(10)]
    shape(painter, QColor("white"), pen(QColor("#333333" if outlined else "#b8860b"), 2.5))
    painter.drawPolygon(QPolygonF(points))


def _paint_badge(painter: QPainter, centre: QPointF, text: str, ground: QColor, size: int) -> None:
    box = QRectF(0, 0, max(width_of(text, font(size, True)) + 12, size * 1.4), size * 1.4)
    box.moveCenter(centre)
    shape(painter, ground, pen(QColor("white"), 2))
    painter.drawRoundedRect(box, size * 0.7, size * 0.7)
    write(painter, box, text, font(size, True), ink_on(ground), CENTRE)
