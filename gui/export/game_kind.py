"""All that the shell and the exporters know of a game. None of it needs a window."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from core.files.tables import Row
from core.story import Story
from gui.board.scene import Art, Scene
from gui.export.drawing import Picture
from gui.export.paper import Kit, Setup
from gui.model.figure import Figure, Headline, Table, Unit
from gui.model.overlay import Overlay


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
    views: Mapping[str, Callable[[Any], Figure | Overlay]]
    report: Sequence[str]
    printed: Callable[[Any, Setup], Kit]
    spreading: Callable[[Any], Iterator[Scene]] | None = None  # a heat map, turn by turn

    @property
    def pictures(self) -> list[str]:
        return ["board", *self.views]

    def picture(self, name: str, analysis: Any) -> Picture:
        if name == "board":
            header, *rows = self.sheet(analysis.board)
            view: Figure | Overlay = Overlay(
                table=Table([Unit(str(cell)) for cell in header], rows)
            )
        else:
            view = self.views[name](analysis)
        return view if isinstance(view, Figure) else Scene(self.art(analysis.board), view)
