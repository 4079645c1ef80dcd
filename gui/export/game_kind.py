"""All that the shell and the exporters know of a game. None of it needs a window."""

from argparse import Namespace
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from core.files.tables import Row
from core.story import Story
from gui.board.scene import Art, Scene
from gui.export.drawing import Picture
from gui.export.paper import Kit, Setup
from gui.model.figure import Figure, Headline, Table, Unit
from gui.model.overlay import NamedFigures, Overlay


@dataclass(frozen=True)
class GameKind:
    """Each function takes a board, or else what `analyse` made of one."""

    analyse: Callable[[Any], Any]
    art: Callable[[Any], Art]
    summary: Callable[[Any], str]
    assumptions: Callable[[Any], list[str]]
    sheet: Callable[[Any], list[Row]]  # the board as a table that can be read back
    headline: Callable[[Any], Headline]
    story: Callable[[Any, int], Story]
    figures: NamedFigures
    report: Sequence[str]
    printed: Callable[[Any, Setup], Kit]
    lacks: Callable[[Any], Collection[str]] = lambda board: ()  # figures with no meaning there
    # A heat map turn by turn, for so many turns and perhaps on one scale.
    spreading: Callable[[Any, int | None, bool], Iterator[Scene]] | None = None
    # For the command line: the figures as its flags set them, and pages of the game's own.
    flagged: Callable[[Namespace], NamedFigures] = lambda flags: {}
    handouts: Mapping[str, Callable[[Any, Namespace, Setup], Kit]] = field(default_factory=dict)

    def showing(self, figures: NamedFigures) -> "GameKind":
        """The same kind of game, with these figures in place of the usual ones."""
        return replace(self, figures={**self.figures, **figures})

    @property
    def pictures(self) -> list[str]:
        return ["board", *self.figures]

    def pictures_of(self, board: Any) -> list[str]:
        return [name for name in self.pictures if name not in self.lacks(board)]

    def picture(self, name: str, analysis: Any) -> Picture:
        if name == "board":
            header, *rows = self.sheet(analysis.board)
            view: Figure | Overlay = Overlay(
                table=Table([Unit(str(cell)) for cell in header], rows)
            )
        else:
            view = self.figures[name](analysis)
        return view if isinstance(view, Figure) else Scene(self.art(analysis.board), view)
