"""Race games, as the shell and the exporters see them."""

from argparse import Namespace

from core.errors import require
from core.files.jumps import jump_rows
from core.race.advice.shorten import shorten
from core.race.analysis import RaceAnalysis
from core.race.playing.watching import play
from core.race.text import describe
from core.race.text.exercises import exercises
from core.shortening import Limit
from gui.export.game_kind import GameKind
from gui.export.paper import Kit, Setup
from gui.export.slips import slips
from gui.race.art import RaceArt
from gui.race.figures import overlays
from gui.race.figures.headline import headline
from gui.race.figures.pictures import Pictures, without_meaning
from gui.race.prints.kit import race_kit
from gui.race.prints.worksheet import worksheet


def _slips(analysis: RaceAnalysis, flags: Namespace, setup: Setup) -> Kit:
    """For the rules that fit `--minutes`, or without it for the board's own house rules."""
    board, nearly_always = analysis.board, bool(flags.nine_in_ten)
    if flags.minutes is None:
        require(board.house_rules, "A slip needs --minutes, or a board with house rules")
        advice = next(shorten(board, Limit(1, nearly_always)))  # before any search
        return {"slips": slips(advice, [advice.listed[0]], setup)}
    *_, advice = shorten(board, Limit(flags.minutes, nearly_always))
    require(advice.plans, advice.verdict)
    return {"slips": slips(advice, list(advice.plans), setup)}


RACE = GameKind(
    analyse=RaceAnalysis,
    art=RaceArt,
    summary=describe.summary,
    assumptions=describe.rulebook,
    sheet=jump_rows,
    headline=headline,
    story=lambda analysis, seed: play(analysis.board, seed, analysis.placing),
    figures=Pictures().figures(),
    report=("length", "survival", "players", "jumps"),
    printed=race_kit,
    lacks=without_meaning,
    spreading=overlays.spreading,
    flagged=lambda flags: Pictures.from_flags(flags).figures(),
    handouts={
        "worksheet": lambda analysis, flags, setup: worksheet(exercises(analysis), setup),
        "slip": _slips,
    },
)
