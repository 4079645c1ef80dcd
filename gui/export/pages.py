"""Whole pages, measured in points: the report, and a board to play on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPageSize, QPainter

from core.about import NAME
from core.errors import BoardError
from gui.export.drawing import Drawing, Style, draw
from gui.export.game_kind import GameKind, Picture
from gui.kit.paint import CENTRE, TOP_LEFT, height_of, saved, write, write_to_fit
from gui.kit.theme import LIGHT, font
from gui.model.figure import Headline
from gui.model.overlay import PLAIN

PAPERS = {"a4": "A4", "letter": "Letter", "a3": "A3"}
_EDGE = 40


def page_size(paper: str) -> QSizeF:
    return QSizeF(QPageSize.sizePoints(QPageSize.PageSizeId[PAPERS[paper]]))


@dataclass(frozen=True)
class Report:
    """Everything that a report needs solved. A figure that cannot be had gives its reason."""

    title: str
    headline: Headline
    board: Picture
    figures: Sequence[Picture]
    notes: Sequence[str]


def gather(game: GameKind, analysis: Any) -> Report:
    figures, missing, board = [], [], analysis.board
    for name in game.report:
        try:
            figures.append(game.picture(name, analysis))
        except BoardError as error:
            missing.append(str(error))
    notes = [
        *game.assumptions(board),
        *dict.fromkeys(missing),
        f"Figures are exact, from the game's Markov chain. Made with {NAME}.",
    ]
    return Report(
        board.title, game.headline(analysis), game.picture("board", analysis), figures, notes
    )


class _Page:
    """Fills from the top down."""

    def __init__(self, size: QSizeF) -> None:
        self.size = size
        self.room = QRectF(_EDGE, _EDGE, size.width() - 2 * _EDGE, size.height() - 2 * _EDGE)
        self._parts: list[Callable[[QPainter], None]] = []

    def take(self, height: float, gap: float = 6) -> QRectF:
        taken = QRectF(self.room.left(), self.room.top(), self.room.width(), height)
        self.room.setTop(taken.bottom() + gap)
        return taken

    def text(self, text: str, size: int, bold: bool = False, ink: str = "text") -> None:
        area = self.take(height_of(text, font(size, bold), self.room.width()))
        self.add(
            lambda p: write(p, area, text, font(size, bold), LIGHT.colour(ink), TOP_LEFT, wrap=True)
        )

    def picture(self, drawing: Drawing, height: float) -> None:
        area = self.take(height, gap=0)
        self.add(lambda painter: drawing.paint_into(painter, area))

    def add(self, part: Callable[[QPainter], None]) -> None:
        self._parts.append(part)

    def drawing(self, title: str) -> Drawing:
        def paint(painter: QPainter) -> None:
            painter.fillRect(QRectF(QPointF(), self.size), LIGHT.colour("surface"))
            for part in self._parts:
                with saved(painter):
                    part(painter)

        return Drawing(self.size, paint, title)


def report_pages(report: Report, paper: str) -> list[Drawing]:
    first = _Page(page_size(paper))
    first.text(report.headline.main, 22, bold=True)
    first.text(". ".join(filter(None, [report.headline.second, report.headline.third])), 11)
    notes = "\n".join(report.notes)
    height = first.room.height() - height_of(notes, font(10), first.room.width()) - 30
    first.picture(draw(report.board, Style(transparent=True)), height)
    first.text("Rules and assumptions", 12, bold=True)
    first.text(notes, 10, ink="muted")
    pages = [first]
    for index, figure in enumerate(report.figures):
        if index % 2 == 0:
            pages.append(_Page(first.size))
        half = first.size.height() / 2 - _EDGE
        pages[-1].picture(
            draw(figure, Style(transparent=True, shape=half / first.room.width())), half
        )
    return [page.drawing(report.title) for page in pages]


def board_page(game: GameKind, board: Any, paper: str, ink_saving: bool) -> Drawing:
    if not game.printed:
        raise BoardError("Only a race board can be printed to play on")
    art, page = game.printed(board, ink_saving), _Page(page_size(paper))
    size = round(page.size.width() / 56)
    rules = " ".join(game.assumptions(board))
    heading = page.take(4 * size, gap=size)
    page.add(
        lambda painter: write_to_fit(
            painter, heading, board.title, 3 * size, LIGHT.colour("text"), True, CENTRE
        )
    )
    spare = page.room.height() - height_of(rules, font(size), page.room.width()) - 4 * size
    room = page.take(
        min(spare, page.room.width() * art.bounds.height() / art.bounds.width()), gap=1.5 * size
    )

    def paint_board(painter: QPainter) -> None:
        painter.setTransform(art.fitted(room), combine=True)
        for layer in art.layers(LIGHT, PLAIN):
            layer.paint(painter, art.bounds)

    page.add(paint_board)
    page.text("How to play", size + 2, bold=True)
    page.text(rules, size)
    return page.drawing(board.title)
