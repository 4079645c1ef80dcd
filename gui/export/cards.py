"""Sheets of cards. Fronts and backs share one side of a sheet, which is folded and glued."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter

from gui.export.cutouts import add_cutouts, inset, paint_block, room_for
from gui.export.drawing import Drawing
from gui.export.paper import INK, MARK, MM, Flow, Setup, printable
from gui.kit.icons import paint_icon
from gui.kit.paint import Paint, fits, mixed, pen, saved, shape
from gui.kit.small_print import LEAST_POINTS, SmallPrint
from gui.kit.theme import ink_on

_FOLDING = "Fold on the dashed line, glue the halves together, then cut out the fronts."
_COMFORTABLE = 9  # points


@dataclass(frozen=True)
class TwoSided:
    front: Paint
    back: Paint


@dataclass(frozen=True)
class _Fold:
    """A way to fold a sheet in half: along an upright line, or a level one."""

    paper: QSizeF
    upright: bool

    def room_for(self, card: QSizeF) -> tuple[int, int]:
        room = printable(self.paper)
        width, height = room.width(), room.height()
        half = QSizeF(width / 2, height) if self.upright else QSizeF(width, height / 2)
        return room_for(card, QRectF(QPointF(), half))


def one_sided_pages(
    cards: Sequence[Paint], size: QSizeF, setup: Setup, title: str, what: str
) -> list[Drawing]:
    """Pages of cards, with the paper turned whichever way holds more."""
    papers = (setup.size, setup.size.transposed())
    paper = max(papers, key=lambda way: math.prod(room_for(size, printable(way))))
    flow = Flow(paper, title, f"{what}. Print at actual size.")
    add_cutouts(flow, cards, size, centred=True)
    return flow.pages()


def folded_pages(
    cards: Sequence[TwoSided], size: QSizeF, setup: Setup, title: str, what: str
) -> list[Drawing]:
    """Folded whichever way holds most."""
    papers = (setup.size, setup.size.transposed())
    folds = [_Fold(paper, upright) for paper in papers for upright in (True, False)]
    fold = max(folds, key=lambda way: math.prod(way.room_for(size)))
    on_a_sheet = math.prod(fold.room_for(size))
    flow = Flow(fold.paper, title, f"{what}. Print at actual size. {_FOLDING}")
    for first in range(0, len(cards), on_a_sheet):
        flow.add(partial(_paint_sheet, cards[first : first + on_a_sheet], size, fold))
        flow.turn()
    return flow.pages()


def size_for(
    texts: Sequence[str], sizes: Sequence[QSizeF], room_on: Callable[[QSizeF], QRectF]
) -> QSizeF:
    """The first of the `sizes` on which all the texts are easy to read, or else the last.

    A text that even the last has no room for goes into the key, and enlarges nothing.
    """
    kept = [text for text in texts if fits(text, room_on(sizes[-1]), LEAST_POINTS, bold=True)]
    for size in sizes:
        if all(fits(text, room_on(size), _COMFORTABLE, bold=True) for text in kept):
            return size
    return sizes[-1]


def _paint_sheet(cards: Sequence[TwoSided], size: QSizeF, fold: _Fold, painter: QPainter) -> None:
    """The fronts lie left of the fold, or above it, and each back is at its front's reflection."""
    across = min(fold.room_for(size)[0], len(cards))
    fronts = QRectF(0, 0, across * size.width(), math.ceil(len(cards) / across) * size.height())
    middle, reach = QRectF(QPointF(), fold.paper).center(), printable(fold.paper)
    fronts.moveCenter(reach.center())
    if fold.upright:
        fronts.moveRight(middle.x())
        crease = QLineF(middle.x(), reach.top() - MARK + 1, middle.x(), reach.bottom() + MARK - 1)
    else:
        level = reach.center().y()
        fronts.moveBottom(level)
        crease = QLineF(reach.left() - MARK + 1, level, reach.right() + MARK - 1, level)
    for index, card in enumerate(cards):
        row, column = divmod(index, across)
        x = fronts.left() + (column + 0.5) * size.width()
        y = fronts.top() + (row + 0.5) * size.height()
        with saved(painter):
            if fold.upright:
                painter.translate(2 * crease.x1() - x, y)
            else:
                painter.translate(x, 2 * crease.y1() - y)
                painter.rotate(180)
            painter.translate(-size.width() / 2, -size.height() / 2)
            card.back(painter)
    folded_edge = Qt.Edge.RightEdge if fold.upright else Qt.Edge.BottomEdge
    paint_block([card.front for card in cards], size, fronts, painter, folded_edge)
    dashes = pen(INK, 0.6)
    dashes.setDashPattern([10, 8])
    painter.setPen(dashes)
    painter.drawLine(crease)


@dataclass(frozen=True)
class Back:
    """The back of every card of a deck. Its wide white rim hides a fold that is slightly off."""

    name: str
    icon: str
    colour: QColor

    def paint(self, size: QSizeF, setup: Setup, small: SmallPrint, painter: QPainter) -> None:
        frame, ground = inset(QRectF(QPointF(), size), 4 * MM), setup.fill(self.colour)
        ink = ink_on(ground)
        shape(painter, ground, pen(self.colour, 3))
        painter.drawRoundedRect(frame, 8, 8)
        shape(painter, None, pen(self.colour if setup.ink_saving else mixed(ground, ink, 0.45), 1))
        painter.drawRoundedRect(inset(frame, 5), 5, 5)
        side = 0.42 * min(frame.width(), frame.height())
        middle = frame.center() - QPointF(0, 15)
        picture = QRectF(middle - QPointF(side, side) / 2, QSizeF(side, side))
        paint_icon(
            painter, self.icon, picture, self.colour.darker(125) if setup.ink_saving else ink
        )
        under = QRectF(frame.left() + 10, picture.bottom() + 3, frame.width() - 20, 38)
        small.write(painter, under, self.name, 15, ink, bold=True)
