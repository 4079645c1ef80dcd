"""Monopoly, as the shell and the exporters see it."""

from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from core.files.deeds import deed_rows
from core.monopoly.advice.shorten import FAMILY, shorten
from core.monopoly.analysis import MonopolyAnalysis
from core.monopoly.playing.watching import watch_game
from core.monopoly.simulation.series import Terms
from core.monopoly.text import describe
from gui.export.game_kind import GameKind
from gui.export.paper import Kit, Setup
from gui.export.slips import slips_for_command
from gui.model.figure import Figure
from gui.model.overlay import Overlay
from gui.monopoly.art import MonopolyArt
from gui.monopoly.figures import earnings, headlines, overlays
from gui.monopoly.prints.kit import monopoly_kit

# Each takes an analysis, and optionally the `basis` on which rent is counted.
FIGURES: dict[str, Callable[..., Figure | Overlay]] = {
    "groups": earnings.groups_figure,
    "properties": earnings.properties_figure,
    "landing": earnings.landing_figure,
    "payback": earnings.payback_figure,
    "houses": partial(earnings.payback_figure, further=True),
    "budget": earnings.budget_figure,
    "jail": earnings.jail_figure,
    "heatmap": overlays.landing_overlay,
    "rent": overlays.rent_overlay,
}


def _slips(analysis: MonopolyAnalysis, flags: Namespace, setup: Setup) -> Kit:
    family = replace(FAMILY, readiness=flags.trading or FAMILY.readiness)
    return slips_for_command(partial(shorten, terms=family), analysis.board, flags, setup)


MONOPOLY = GameKind(
    analyse=MonopolyAnalysis,
    art=MonopolyArt,
    summary=describe.summary,
    assumptions=describe.assumptions,
    sheet=deed_rows,
    headline=headlines.groups,
    story=lambda analysis, seed: watch_game(analysis.board, Terms(seed=seed)),
    figures=FIGURES,
    report=("groups", "properties", "payback", "landing"),
    printed=monopoly_kit,
    handouts={"slip": _slips},
)
