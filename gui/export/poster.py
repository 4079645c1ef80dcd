"""A board over several sheets that overlap, with marks to trim and join them by."""

import math
from itertools import product

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter

from gui.board.scene import Art
from gui.export.drawing import Drawing
from gui.export.paper import INK, MM, Flow, printable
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
                write_to_fit(painter, room, art.title, 62, INK, bold=True)
        painter.translate(QPointF(0, head) - bounds.topLeft())
        art.paint(painter, LIGHT)

    return Drawing(bounds.size() + QSizeF(0, head), paint, art.title)


def poster(
    drawing: Drawing, paper: QSizeF, sheets: tuple[int, int], widest: float = math.inf
) -> list[Drawing]:
    """As large as fits, with the paper either way up. A sheet that would be blank is left out."""
    paper = max(paper, paper.transposed(), key=lambda way: _scale_on(drawing, way, sheets))
    size = drawing.size * min(_scale_on(drawing, paper, sheets), widest / drawing.size.width())
    tile = printable(paper)
    step = tile.size() - QSizeF(OVERLAP, OVERLAP)
    across = max(math.ceil((size.width() - OVERLAP) / step.width() - 1e-9), 1)
    down = max(math.ceil((size.height() - OVERLAP) / step.height() - 1e-9), 1)
    spare = (_joined(paper, (across, down)) - size) / 2
    whole = QRectF(tile.topLeft() + QPointF(spare.width(), spare.height()), size)
    pages = []
    for row, column in product(range(down), range(across)):
        place = f"Row {row + 1} of {down}, column {column + 1} of {across}"
        footer = f"{place}. Print at actual size. {_joining(row, column)}"
        flow = Flow(paper, drawing.title, footer if across * down > 1 else "")
        shifted = whole.translated(-column * step.width(), -row * step.height())
        _add_sheet(
            flow, drawing, shifted, (column > 0, row > 0, column < across - 1, row < down - 1)
        )
        pages += flow.pages()
    return pages


def best_scale(drawing: Drawing, paper: QSizeF, sheets: tuple[int, int]) -> float:
    return max(_scale_on(drawing, way, sheets) for way in (paper, paper.transposed()))


def _scale_on(drawing: Drawing, paper: QSizeF, sheets: tuple[int, int]) -> float:
    room = _joined(paper, sheets)
    return min(room.width() / drawing.size.width(), room.height() / drawing.size.height())


def _joined(paper: QSizeF, sheets: tuple[int, int]) -> QSizeF:
    tile, (across, down) = printable(paper), sheets
    return QSizeF(
        across * (tile.width() - OVERLAP) + OVERLAP, down * (tile.height() - OVERLAP) + OVERLAP
    )


def _joining(row: int, column: int) -> str:
    edges = " and ".join(["top"] * (row > 0) + ["left"] * (column > 0))
    if not edges:
        return "Glue the other sheets on to this one."
    return f"Cut the {edges} at the solid marks, then glue up to the dotted marks."


def _add_sheet(flow: Flow, drawing: Drawing, whole: QRectF, joins: tuple[bool, ...]) -> None:
    """`joins` says whether there is a sheet to the left, above, to the right and below.

    The cut runs down the middle of the overlap, so a slip of the scissors leaves no white line.
    """
    tile = printable(flow.size)
    cut = tile.adjusted(OVERLAP / 2, OVERLAP / 2, -OVERLAP / 2, -OVERLAP / 2)

    left, top, right, bottom = (0 if joined else MM for joined in joins)

    def paint(painter: QPainter) -> None:
        with saved(painter):
            painter.setClipRect(tile.adjusted(-left, -top, right, bottom))
            drawing.paint_into(painter, whole)
        edges = (cut.left(), cut.top(), cut.right(), cut.bottom())
        for side, at in enumerate(edges):
            if joins[side]:
                _paint_marks(painter, tile, at, upright=side % 2 == 0, cutting=side < 2)

    flow.add(paint)


def _paint_marks(painter: QPainter, tile: QRectF, at: float, upright: bool, cutting: bool) -> None:
    """In the margins at both ends of a line, so that nothing is drawn over the board."""
    style = Qt.PenStyle.SolidLine if cutting else Qt.PenStyle.DotLine
    painter.setPen(pen(INK, 0.7, style))
    ends = (tile.top(), tile.bottom()) if upright else (tile.left(), tile.right())
    for end, way in zip(ends, (-1, 1), strict=True):
        near, far = end + way * 0.3 * MM, end + way * 6 * MM
        painter.drawLine(QLineF(at, near, at, far) if upright else QLineF(near, at, far, at))
