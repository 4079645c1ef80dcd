"""Single changes that someone who owns the board could make, and what each does at the table."""

import math
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from ...arrays import Floats
from ...errors import BoardError
from ...house_rules import as_printed, with_house_rule
from ...progress import stage
from ...shortening import Duration
from ..analysis import RaceAnalysis
from ..board import RaceBoard
from ..minutes import on_average
from ..races import PROMPT_GAMES, QUICK_GAMES, is_slow
from ..solve.whatif import means_without
from .house_rules import Candidate, general_options, ignoring

_MOST_JUMPS = 40


@dataclass(frozen=True)
class Change:
    """The figures with one more house rule.

    `time` is of the games that end. `mean` is the turns of one token alone, or nan with choices.
    """

    option: Candidate
    board: RaceBoard
    time: Duration
    never_ends: float
    mean: float

    @property
    def words(self) -> str:
        return self.option.words


def changes(analysis: RaceAnalysis, rough: bool = False) -> list[Change]:
    """Every single house rule that could be added, with the fewest minutes first.

    Of very many jumps, only those that matter most are tried. `rough` simulates fewer games.
    """
    board = analysis.board
    options = [*jump_options(analysis, _MOST_JUMPS), *general_options(as_printed(board))]
    options = [option for option in options if option.rule not in board.house_rules]
    found = []
    for index, option in enumerate(options):
        with stage(index, len(options)), suppress(BoardError):  # a turn that would never end
            table = prompt_analysis(with_house_rule(board, option.rule), analysis.players, rough)
            time = on_average(table)
            if not math.isnan(time.minutes):
                alone = math.nan if table.board.has_choices else table.turns.mean
                found.append(Change(option, table.board, time, table.never_ends, alone))
    return sorted(found, key=lambda change: change.time.minutes)


def prompt_analysis(board: RaceBoard, players: int, rough: bool = False) -> RaceAnalysis:
    """The real table: solved if that takes a moment, and otherwise simulated, closely or not.

    Game n has the same dice on every board, so simulated boards are compared on the same dice.
    """
    games = QUICK_GAMES if rough else PROMPT_GAMES
    return RaceAnalysis(board, players, quick=rough or is_slow(board, players), games=games)


def jump_options(analysis: RaceAnalysis, most: int) -> list[Candidate]:
    """A rule to ignore each jump, for up to `most` jumps.

    Those come first that change a lone token's game the most; with choices, the longest.
    """
    board = analysis.board
    printed = as_printed(board)
    jumps = board.jumps
    if len(jumps) > most:
        effects: Floats = np.zeros(len(jumps))
        if not board.has_choices:
            with np.errstate(invalid="ignore"):
                effects = means_without(analysis.chain, board.rules.start) - analysis.turns.mean
        lengths = np.array([abs(jump.to - jump.source) for jump in jumps])
        order = np.lexsort((lengths, np.nan_to_num(np.abs(effects))))
        jumps = tuple(jumps[index] for index in order[-most:])
    return [ignoring(printed, jump) for jump in jumps if jump in printed.jumps]
