"""Race games, as the shell and the exporters see them."""

from argparse import Namespace

from core.files.jumps import jump_rows
from core.race.advice.shorten import shorten
from core.race.analysis import RaceAnalysis
from core.race.playing.watching import play
from core.race.text import describe
from core.race.text.exercises import exercises
from gui.export.game_kind import GameKind
from gui.export.paper import Kit, Setup
from gui.export.slips import slips_for_command
from gui.race.art import RaceArt
from gui.race.figures import overlays
from gui.race.figures.headline import headline
from gui.race.figures.pictures import Pictures, without_meaning
from gui.race.prints.kit import race_kit
from gui.race.prints.worksheet import worksheet


def _slips(analysis: RaceAnalysis, flags: Namespace, setup: Setup) -> Kit:
    return slips_for_command(shorten, analysis.board, flags, setup)


RACE = GameKind(
    analyse=RaceAnalysis,
    art=RaceArt,
    summary=describe.summary,
    assumptions=describe.rulebook,
    sheet=jump_rows,
    headline=headline,
    story=lambda analysis, seed: play(analysis.board, seed, analysis.placing),
    figures=Pictures().figures(),
    report=("length", "survival", "players", "skill", "jumps"),
    printed=race_kit,
    lacks=without_meaning,
    spreading=overlays.spreading,
    flagged=lambda flags: Pictures.from_flags(flags).figures(),
    handouts={
        "worksheet": lambda analysis, flags, setup: worksheet(exercises(analysis), setup),
        "slip": _slips,
    },
)
