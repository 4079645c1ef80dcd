"""A board over several sheets that overlap, with marks to trim and join them by."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise, product

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter

from gui.board.scene import Art
from gui.export.drawing import Drawing
from gui.export.paper import INK, MARK, MM, Flow, printable
from gui.kit.paint import pen, saved, write_to_fit
from gui.kit.theme import LIGHT

OVERLAP = 10 * MM


def board_drawing(art: Art, titled: bool = False) -> Drawing:
    bounds = art.bounds
    head = 0.085 * max(bounds.width(), bounds.height() / 2) if titled else 0

    def paint(painter: QPainter) -> None:
        if titled:
            with saved(painter):
                painter.scale(head / 100, head / 100)
                room = QRectF(0, 0, bounds.width() * 100 / head, 84)
                write_to_fit(painter, room, art.title, 62, INK, bold=True, least=16)
        painter.translate(QPointF(0, head) - bounds.topLeft())
        art.paint(painter, LIGHT)

    return Drawing(bounds.size() + QSizeF(0, head), paint, art.title)


@dataclass(frozen=True)
class Poster:
    """As large as fits on `sheets`, across and down, with the paper either way up.

    Given `seams`, across and down in the drawing's units, sheets meet only there.
    """

    drawing: Drawing
    paper: QSizeF
    sheets: tuple[int, int]
    seams: tuple[Sequence[float], Sequence[float]] = ((), ())

    @property
    def scale(self) -> float:
        """Points to a unit of the drawing."""
        return self._scale_on(self._turned)

    @property
    def joins(self) -> tuple[list[float], list[float]]:
        """Where its sheets meet, across and down, in the drawing's units."""
        scale = self.scale
        across, down = (
            [at / scale for at in cuts[1:-1]] for cuts in self._cuts(self._turned, scale)
        )
        return across, down

    def pages(self) -> list[Drawing]:
        """A sheet that would be blank is left out."""
        paper, scale = self._turned, self.scale
        columns, rows = (list(pairwise(cuts)) for cuts in self._cuts(paper, scale))
        pages = []
        for (row, (top, bottom)), (column, (left, right)) in product(
            enumerate(rows), enumerate(columns)
        ):
            place = f"Row {row + 1} of {len(rows)}, column {column + 1} of {len(columns)}"
            footer = f"{place}. Print at actual size. {_joining(row, column)}"
            flow = Flow(paper, self.drawing.title, footer if len(rows) * len(columns) > 1 else "")
            piece = QRectF(QPointF(left, top), QPointF(right, bottom))
            joins = (column > 0, row > 0, column < len(columns) - 1, row < len(rows) - 1)
            flow.add(partial(_paint_piece, self.drawing, scale, piece, joins, flow.room))
            pages += flow.pages()
        return pages

    @property
    def _turned(self) -> QSizeF:
        return max(self.paper, self.paper.transposed(), key=self._scale_on)

    def _scale_on(self, paper: QSizeF) -> float:
        """By bisection."""
        across, down = self.sheets
        fits, too_large = 0.0, across * paper.width() / self.drawing.size.width()
        for _ in range(30):
            scale = (fits + too_large) / 2
            columns, rows = self._cuts(paper, scale)
            if 0 < len(columns) - 1 <= across and 0 < len(rows) - 1 <= down:
                fits = scale
            else:
                too_large = scale
        return fits

    def _cuts(self, paper: QSizeF, scale: float) -> tuple[list[float], list[float]]:
        size, room = self.drawing.size * scale, printable(paper)
        across, down = ([at * scale for at in seams] for seams in self.seams)
        return _cuts(size.width(), room.width(), across), _cuts(size.height(), room.height(), down)


def _cuts(length: float, room: float, seams: Sequence[float]) -> list[float]:
    """The ends of the fewest pieces that fit in `room` with their overlaps; none if none do."""
    lap = OVERLAP / 2
    if not seams:
        pieces = max(math.ceil((length - OVERLAP) / (room - OVERLAP)), 1)
        return [0, *(lap + (length - OVERLAP) * n / pieces for n in range(1, pieces)), length]
    # The outer sheets take all that they can, in turn, so that the seams are symmetrical.
    before, after = [0.0], [length]
    while True:
        start = before[-1] - lap if len(before) > 1 else 0
        end = after[-1] + lap if len(after) > 1 else length
        if end - start <= room:
            return [*before, *reversed(after)]
        open_seams = [at for at in seams if before[-1] < at < after[-1]]
        if len(before) == len(after):
            side, cut = (
                before,
                max((at for at in open_seams if at + lap - start <= room), default=0),
            )
        else:
            side, cut = after, min((at for at in open_seams if end - at + lap <= room), default=0)
        if not cut:
            return []
        side.append(cut)


def _joining(row: int, column: int) -> str:
    if not row and not column:
        return "Glue the other sheets on to this one."
    edges = "top and left" if row and column else "top" if row else "left"
    return f"Cut the {edges} at the solid marks, then glue up to the dotted marks."


def _paint_piece(
    drawing: Drawing,
    scale: float,
    piece: QRectF,
    joins: tuple[bool, ...],
    room: QRectF,
    painter: QPainter,
) -> None:
    """`joins` says whether there is a sheet to the left, above, to the right and below.

    The cut runs down the middle of the overlap, so a slip of the scissors leaves no white line.
    """
    left, top, right, bottom = (OVERLAP / 2 if joined else 0 for joined in joins)
    shown = piece.adjusted(-left, -top, right, bottom)
    painter.translate(room.center() - shown.center())
    with saved(painter):
        left, top, right, bottom = (0 if joined else MM for joined in joins)  # for the rim's stroke
        painter.setClipRect(shown.adjusted(-left, -top, right, bottom))
        drawing.paint_into(painter, QRectF(QPointF(), drawing.size * scale))
    for side, at in enumerate((piece.left(), piece.top(), piece.right(), piece.bottom())):
        if joins[side]:
            _paint_marks(painter, shown, at, upright=side % 2 == 0, cutting=side < 2)


def _paint_marks(painter: QPainter, shown: QRectF, at: float, upright: bool, cutting: bool) -> None:
    """In the margins at both ends of a line, so that nothing is drawn over the board."""
    style = Qt.PenStyle.SolidLine if cutting else Qt.PenStyle.DotLine
    painter.setPen(pen(INK, 0.7, style))
    ends = (shown.top(), shown.bottom()) if upright else (shown.left(), shown.right())
    for end, way in zip(ends, (-1, 1), strict=True):
        near, far = end + way * 0.3 * MM, end + way * (MARK - 0.5)
        painter.drawLine(QLineF(at, near, at, far) if upright else QLineF(near, at, far, at))
