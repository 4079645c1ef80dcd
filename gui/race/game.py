"""Race games, as the shell and the exporters see them."""

from functools import partial

from core.files.tables import Row
from core.race import describe
from core.race.analysis import RaceAnalysis
from core.race.board import RaceBoard
from core.race.play import play
from gui.game import Game
from gui.race import figures, lengths
from gui.race.art import RaceArt


def _sheet(board: RaceBoard) -> list[Row]:
    return [
        ["from", "to", "chance"],
        *([jump.source, jump.to, jump.chance] for jump in board.jumps),
    ]


RACE = Game(
    analyse=RaceAnalysis,
    art=RaceArt,
    summary=describe.summary,
    assumptions=describe.rulebook,
    sheet=_sheet,
    headline=lengths.headline,
    story=lambda analysis, seed: play(analysis.board, seed, analysis.starts),
    views={
        "length": lengths.length_figure,
        "finished": partial(lengths.length_figure, view="done"),
        "survival": partial(lengths.length_figure, view="left"),
        "players": lengths.players_figure,
        "seats": lengths.seats_figure,
        "jumps": figures.jumps_figure,
        "changes": figures.advice_figure,
        "matrix": figures.matrix_figure,
        "heatmap": figures.position_overlay,
        "visits": figures.visits_overlay,
        "to-go": figures.to_go_overlay,
        "shortest": figures.shortest_overlay,
    },
    report=("length", "survival", "players", "jumps"),
    printed=RaceArt,
    spreading=figures.spreading,
)
