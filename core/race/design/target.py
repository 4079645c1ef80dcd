"""The length of a game in the brief's unit: solved in full, or guessed from the turns alone.

The first of several players finishes some deviations sooner than one player's mean:
rounds ≈ mean - lead × sd. The lead hardly depends on the layout, and each full solve corrects it.
"""

import math

import numpy as np

from ...arrays import Floats
from ...errors import require
from ..analysis import RaceAnalysis
from ..board import RaceBoard
from .brief import TOLERANCE, Brief, Design


class Target:
    def __init__(self, board: RaceBoard, brief: Brief) -> None:
        unit, target = brief.unit, brief.target
        require(unit in ("turns", "rounds", "minutes"), f"A target cannot be in {unit}")
        self._brief = brief
        self._players = 1 if unit == "turns" else board.players
        self._lead = 1 - self._players**-0.8
        # A length is `_per_round` × (rounds - `_unplayed`), as the last round stops at the winner.
        self._per_round, self._unplayed, least = 1.0, 0.0, 1.0
        if unit == "minutes":
            least = board.seconds_per_turn / 60
            self._per_round, self._unplayed = least * self._players, (1 - 1 / self._players) / 2
        require(math.isfinite(target), f"The target must be a number of {unit}, not {target}")
        require(target >= least, f"The target must be at least one turn long, not {target} {unit}")

    @property
    def is_exact(self) -> bool:
        """Whether a guess is as good as a full solve."""
        return self._players == 1

    def miss(self, mean: Floats | float, sd: Floats | float) -> Floats:
        """The log of length over target, so that twice and half are equally far off."""
        rounds = mean
        if not self.is_exact:
            rounds = np.maximum(mean - self._lead * sd, np.maximum(mean / self._players / 2, 1))
        return np.asarray(
            np.log((rounds - self._unplayed) * self._per_round) - math.log(self._brief.target)
        )

    def measure(self, analysis: RaceAnalysis) -> Design:
        unit, target, turns = self._brief.unit, self._brief.target, analysis.turns
        if unit == "minutes":
            achieved = analysis.minutes
        else:
            achieved = (turns if unit == "turns" else analysis.rounds).mean
        if math.isfinite(achieved) and 0 < turns.sd < math.inf:
            self._lead = (turns.mean - achieved / self._per_round - self._unplayed) / turns.sd
        met = abs(achieved - target) <= TOLERANCE * target
        return Design(analysis.board, achieved, turns.sd, met)
