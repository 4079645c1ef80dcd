"""Single changes that someone who owns the board could make, and what each does at the table."""

import math
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from ...errors import BoardError
from ...progress import stage
from ..analysis import RaceAnalysis
from ..board import RaceBoard
from ..minutes import Duration, on_average
from ..races import PROMPT_GAMES, QUICK_GAMES, is_slow
from ..solve.whatif import means_without
from .house_rules import HouseRule, general_rules, ignoring

_MOST_JUMPS = 40


@dataclass(frozen=True)
class Change:
    """The figures afterwards. `time` is of the games that end, and `mean` is the turns alone."""

    rule: HouseRule
    board: RaceBoard
    time: Duration
    never_ends: float
    mean: float

    @property
    def words(self) -> str:
        return self.rule.words


def changes(analysis: RaceAnalysis, rough: bool = False) -> list[Change]:
    """Fewest minutes first. Of very many jumps, only those that matter most are tried."""
    board = analysis.board
    rules = [*jump_rules(analysis, _MOST_JUMPS), *general_rules(board)]
    found = []
    for index, rule in enumerate(rules):
        with stage(index, len(rules)), suppress(BoardError):  # a turn that would never end
            table = promptly(rule.edit(board), analysis.players, rough)
            time = on_average(table)
            if not math.isnan(time.minutes):
                found.append(Change(rule, table.board, time, table.never_ends, table.turns.mean))
    return sorted(found, key=lambda change: change.time.minutes)


def promptly(board: RaceBoard, players: int, rough: bool = False) -> RaceAnalysis:
    """The real table: solved if that takes a moment, and otherwise simulated, closely or not."""
    games = QUICK_GAMES if rough else PROMPT_GAMES
    return RaceAnalysis(board, players, quick=rough or is_slow(board, players), games=games)


def jump_rules(analysis: RaceAnalysis, most: int) -> list[HouseRule]:
    """Rules to ignore one jump: the `most` that change a lone token's game the most."""
    board = analysis.board
    jumps = board.jumps
    if len(jumps) > most:
        with np.errstate(invalid="ignore"):
            effects = means_without(analysis.chain, board.rules.start) - analysis.turns.mean
        lengths = [abs(jump.to - jump.source) for jump in jumps]  # for when no effect is known
        order = np.lexsort((lengths, np.nan_to_num(np.abs(effects))))
        jumps = tuple(jumps[index] for index in order[-most:])
    return [ignoring(board, jump) for jump in jumps]
