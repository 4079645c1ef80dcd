"""Race games, as the shell and the exporters see them."""

from argparse import Namespace

from core.errors import require
from core.files.tables import Row
from core.race.advice.shorten import Limit, shorten
from core.race.analysis import RaceAnalysis
from core.race.board import RaceBoard
from core.race.text import describe
from core.race.text.exercises import exercises
from core.race.text.story import play
from gui.export.game_kind import GameKind
from gui.export.paper import Kit, Setup
from gui.race.art import RaceArt
from gui.race.figures import overlays
from gui.race.figures.headline import headline
from gui.race.figures.house_rules import slips
from gui.race.figures.pictures import Pictures
from gui.race.prints.kit import race_kit
from gui.race.prints.worksheet import worksheet


def _sheet(board: RaceBoard) -> list[Row]:
    """The size stands in the header, so that every row is a jump, and there need be none."""
    return [
        ["from", "to", "chance", f"{board.squares} squares"],
        *([jump.source, jump.to, jump.chance, None] for jump in board.jumps),
    ]


def _slips(analysis: RaceAnalysis, flags: Namespace, setup: Setup) -> Kit:
    require(flags.minutes is not None, "A slip needs --minutes")
    *_, advice = shorten(analysis.board, Limit(flags.minutes, bool(flags.nine_in_ten)))
    require(advice.plans, advice.verdict)
    return {"slips": slips(advice, list(advice.plans), setup)}


RACE = GameKind(
    analyse=RaceAnalysis,
    art=RaceArt,
    summary=describe.summary,
    assumptions=describe.rulebook,
    sheet=_sheet,
    headline=headline,
    story=lambda analysis, seed: play(analysis.board, seed, analysis.starts),
    figures=Pictures().figures(),
    report=("length", "survival", "players", "jumps"),
    printed=race_kit,
    spreading=overlays.spreading,
    flagged=lambda flags: Pictures.from_flags(flags).figures(),
    handouts={
        "worksheet": lambda analysis, flags, setup: worksheet(exercises(analysis), setup),
        "slip": _slips,
    },
)
