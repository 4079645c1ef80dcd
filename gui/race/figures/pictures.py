"""The pictures of a race by name, drawn with the window's settings or the command line's."""

from argparse import Namespace
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

from core.board import MAX_PLAYERS
from core.errors import require_within
from core.race.analysis import MAX_AFTER, RaceAnalysis
from core.race.board import RaceBoard
from gui.model.figure import NOTHING, Figure, Squares
from gui.model.overlay import NamedFigures
from gui.race.figures import effects, matrices, overlays
from gui.race.figures.changes import changes_figure
from gui.race.figures.lengths import length_figure
from gui.race.figures.seats import seats_figure
from gui.race.figures.settings import LengthView, MatrixView
from gui.race.figures.strategy import skill_figures

_EVERY_TABLE = frozenset(range(1, MAX_PLAYERS + 1))
_OF_THE_CHAIN = ("matrix", "fundamental", "diagram", "heatmap", "to-go", "shortest")


def without_meaning(board: RaceBoard) -> tuple[str, ...]:
    """Skill needs choices. A board with those has no chain, and need not have jumps."""
    if not board.has_choices:
        return ("skill",)
    return _OF_THE_CHAIN if board.jumps else (*_OF_THE_CHAIN, "jumps")


@dataclass(frozen=True)
class Pictures:
    length: LengthView = field(default_factory=LengthView)
    matrix: MatrixView = field(default_factory=MatrixView)
    after: int = 10
    among: Squares = NOTHING
    same_scale: bool = False
    longer: bool = False

    @classmethod
    def from_flags(cls, flags: Namespace) -> "Pictures":
        for players in flags.players or ():
            require_within(players, 1, MAX_PLAYERS, "The number of players")
        require_within(flags.power or 1, 1, MAX_AFTER, "The power")
        return cls(
            LengthView(
                measure=flags.unit or "rounds",
                players=frozenset(flags.players if len(flags.players or ()) > 1 else ()),
                log_y=bool(flags.log),
            ),
            MatrixView(power=flags.power or 1, fractions=not flags.decimals),
            cls.after if flags.turns is None else flags.turns,
            same_scale=bool(flags.same_scale),
        )

    def figures(
        self, draw_length: Callable[[RaceAnalysis, LengthView], Figure] = length_figure
    ) -> NamedFigures:
        def length(view: LengthView) -> Callable[[RaceAnalysis], Figure]:
            return lambda analysis: draw_length(analysis, view)

        view, matrix = self.length, self.matrix
        measure = "rounds" if view.measure == "turns" else view.measure
        players = view.players if len(view.players) > 1 else _EVERY_TABLE
        tables = replace(view, players=players, measure=measure, pins=(), trial=None)
        moves = replace(matrix, name="P") if matrix.name == "N" else matrix
        return {
            "length": length(replace(view, curve="ending")),
            "finished": length(replace(view, curve="done")),
            "survival": length(replace(view, curve="left")),
            "players": length(tables),
            "seats": seats_figure,
            "skill": lambda analysis: next(skill_figures(analysis.board)),  # the quickest sample
            "jumps": effects.jumps_figure,
            "changes": partial(changes_figure, longer=self.longer),
            "matrix": partial(matrices.matrix_figure, view=moves),
            "fundamental": partial(matrices.matrix_figure, view=replace(matrix, name="N")),
            "diagram": partial(matrices.diagram_figure, fractions=matrix.fractions),
            "heatmap": partial(
                overlays.position_overlay,
                after=self.after,
                among=self.among,
                same_scale=self.same_scale,
            ),
            "visits": overlays.visits_overlay,
            "to-go": overlays.to_go_overlay,
            "shortest": overlays.shortest_overlay,
        }
