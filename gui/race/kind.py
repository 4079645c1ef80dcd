"""Race games, as the shell and the exporters see them."""

from functools import partial

from core.files.tables import Row
from core.race import describe
from core.race.analysis import RaceAnalysis
from core.race.board import RaceBoard
from core.race.play import play
from gui.export.game_kind import GameKind
from gui.race import figures, lengths, overlays, players
from gui.race.art import RaceArt
from gui.race.headline import headline
from gui.race.kit import race_kit
from gui.race.seats import seats_figure


def _sheet(board: RaceBoard) -> list[Row]:
    return [
        ["from", "to", "chance"],
        *([jump.source, jump.to, jump.chance] for jump in board.jumps),
    ]


RACE = GameKind(
    analyse=RaceAnalysis,
    art=RaceArt,
    summary=describe.summary,
    assumptions=describe.rulebook,
    sheet=_sheet,
    headline=headline,
    story=lambda analysis, seed: play(analysis.board, seed, analysis.starts),
    views={
        "length": lengths.length_figure,
        "finished": partial(lengths.length_figure, view="done"),
        "survival": partial(lengths.length_figure, view="left"),
        "players": players.players_figure,
        "seats": seats_figure,
        "jumps": figures.jumps_figure,
        "changes": figures.advice_figure,
        "matrix": figures.matrix_figure,
        "heatmap": overlays.position_overlay,
        "visits": overlays.visits_overlay,
        "to-go": overlays.to_go_overlay,
        "shortest": overlays.shortest_overlay,
    },
    report=("length", "survival", "players", "jumps"),
    printed=race_kit,
    spreading=overlays.spreading,
)
