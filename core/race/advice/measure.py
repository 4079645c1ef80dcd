"""The figure by which changes to a board are judged.

It is the mean turns alone, when one token is sure to finish. Where it is not, as with a well from
which only another player can free it, it is the table's rounds when the game ends, together with
the chance of deadlock. A board with choices has no figures for one token, so it is judged at the
table too.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ...arrays import Floats
from ...errors import BoardError
from ...progress import stage
from ..analysis import RaceAnalysis
from ..board import Jump, RaceBoard
from ..board.edits import with_jumps
from ..races import PROMPT_GAMES, QUICK_GAMES


@dataclass(frozen=True)
class MeanLength:
    """`mean` is infinite if no game ends."""

    unit: Literal["turns", "rounds", "simulated rounds"]
    mean: float
    deadlock: float = 0.0


@dataclass(frozen=True)
class TableEffect:
    """What a jump adds to the rounds of the games that end, and to the chance of deadlock."""

    jump: Jump
    rounds_added: float
    deadlock_added: float


def is_judged_at_table(analysis: RaceAnalysis) -> bool:
    board = analysis.board
    return board.has_choices or (board.tokens_meet and not analysis.turns.certain)


def mean_length(analysis: RaceAnalysis) -> MeanLength:
    """The mean length, without a wait: a table that is slow to solve is simulated."""
    if not is_judged_at_table(analysis):
        return MeanLength("turns", analysis.turns.mean, analysis.turns.never)
    return mean_length_at_table(analysis)


def mean_length_at_table(analysis: RaceAnalysis) -> MeanLength:
    rounds = (analysis.stand_in if analysis.is_slow else analysis).rounds
    mean = rounds.ended.mean if rounds.ended else math.inf
    return MeanLength("simulated rounds" if rounds.games else "rounds", mean, rounds.never)


def table_effects(analysis: RaceAnalysis) -> list[TableEffect]:
    """The effect of each of the board's jumps, in order of square."""
    jumps = sorted(analysis.board.jumps, key=lambda jump: jump.source)
    # Long games scatter widely, so it takes many to tell what one jump does.
    games = PROMPT_GAMES if analysis.board.has_choices else QUICK_GAMES
    now, effects = _length_on(analysis, analysis.board, games), []
    for index, jump in enumerate(jumps):
        with stage(index, len(jumps)):
            without = _length_on(analysis, with_jumps(analysis.board, [jump]), games)
        effects.append(TableEffect(jump, now.mean - without.mean, now.deadlock - without.deadlock))
    return effects


def rounds_with(
    analysis: RaceAnalysis, board: RaceBoard, jumps: Sequence[Jump]
) -> Iterator[Floats]:
    """The rounds when it ends at the same table, with each of `jumps` added to `board`.

    They grow more complete: nan is not known yet.
    """
    means = np.full(len(jumps), np.nan)
    for index, jump in enumerate(jumps):
        with stage(index, len(jumps)):
            means[index] = _length_on(analysis, with_jumps(board, new=[jump])).mean
        yield means


def _length_on(analysis: RaceAnalysis, board: RaceBoard, games: int = QUICK_GAMES) -> MeanLength:
    try:
        return mean_length_at_table(
            RaceAnalysis(board, None, analysis.placing, True, games, analysis.styles)
        )
    except BoardError:  # a turn that never ends
        return MeanLength("rounds", math.inf, math.nan)
