"""A board's figures as a few pages to read."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from core.about import NAME
from core.errors import BoardError
from gui.export.drawing import Drawing, Picture, Style, draw
from gui.export.game_kind import GameKind
from gui.export.paper import MUTED, Flow, Setup
from gui.kit.paint import height_of
from gui.kit.theme import font
from gui.model.figure import Headline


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
        if name in game.lacks(board):
            continue
        try:
            figures.append(game.picture(name, analysis))
        except BoardError as error:
            reason, *_ = str(error).split(". ")  # the rest says what to do in the window
            missing.append(f"{reason.removesuffix('.')}.")
    notes = [
        *game.assumptions(board),
        *dict.fromkeys(missing),
        f"Figures are exact, from a Markov chain, unless called simulated. Made with {NAME}.",
    ]
    return Report(
        board.title, game.headline(analysis), game.picture("board", analysis), figures, notes
    )


def report_pages(report: Report, paper: str) -> list[Drawing]:
    flow, headline = Flow(Setup(paper).size, report.title), report.headline
    half, width = flow.room.height() / 2, flow.room.width()
    flow.text(headline.main, 22, bold=True)
    flow.text(". ".join(filter(None, [headline.second, headline.third])), 11)
    notes = sum(height_of(note, font(10), width) for note in report.notes)
    flow.picture(
        draw(report.board, Style(transparent=True)), max(flow.room.height() - notes - 30, half)
    )
    flow.text("Rules and assumptions", 12, bold=True)
    for note in report.notes:
        flow.text(note, 10, ink=MUTED, gap=0)
    flow.turn()
    for figure in report.figures:
        flow.picture(draw(figure, Style(transparent=True, ratio=half / width)), half)
    return flow.pages()
