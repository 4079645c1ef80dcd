"""The length of a game in the brief's unit: solved in full, or guessed from the turns alone.

The first of several players finishes some deviations sooner than one player's mean:
rounds ≈ mean - lead × sd. The lead hardly depends on the layout, and each full solve corrects it.
"""

import math

import numpy as np

from ...arrays import Floats
from ...errors import BoardError, require
from ..advice.changes import prompt_analysis
from ..analysis import RaceAnalysis
from ..board import RaceBoard
from ..minutes import on_average
from .brief import TOLERANCE, Brief, Design
from .draft import Draft


class Target:
    def __init__(self, board: RaceBoard, brief: Brief) -> None:
        unit, target = brief.unit, brief.target
        require(unit in ("turns", "rounds", "minutes"), f"A target cannot be in {unit}")
        self._brief = brief
        self._unit = "rounds" if unit == "turns" and board.wells else unit
        self._players = 1 if self._unit == "turns" else board.players
        uneven = unit == "minutes" and (board.specials or board.rules.again_on)
        self.is_exact = self._players == 1 and not (board.wells or uneven)  # `miss` needs no guess
        self._lead = 1 - self._players**-0.8
        # A length is `_per_round` × (rounds - `_unplayed`), as the last round stops at the winner.
        self._per_round, self._unplayed, least = 1.0, 0.0, 1.0
        if unit == "minutes":
            least = board.seconds_per_turn / 60
            self._per_round, self._unplayed = least * self._players, (1 - 1 / self._players) / 2
        require(math.isfinite(target), f"The target must be a number of {unit}, not {target}")
        require(target >= least, f"The target must be at least one turn long, not {target} {unit}")

    def miss(self, mean: Floats | float, sd: Floats | float) -> Floats:
        """The log of length over target, so that twice and half are equally far off."""
        rounds = mean
        if not self.is_exact:
            rounds = np.maximum(mean - self._lead * sd, np.maximum(mean / self._players / 2, 1))
        return np.asarray(
            np.log((rounds - self._unplayed) * self._per_round) - math.log(self._brief.target)
        )

    def measure(self, draft: Draft) -> Design:
        """A table that is slow to solve is simulated here, and solved only to `confirm` it."""
        found, alone = self._design(draft.analysis, draft.forecast.sd, hurried=True), draft.forecast
        if math.isfinite(found.achieved) and 0 < alone.sd < math.inf:
            rounds = found.achieved / self._per_round + self._unplayed
            self._lead = (alone.mean - rounds) / alone.sd
        return found

    def confirm(self, design: Design) -> Design:
        analysis = RaceAnalysis(design.board)
        sampled = analysis.is_slow and self._unit != "turns"
        return self._design(analysis, design.sd, hurried=False) if sampled else design

    def _design(self, analysis: RaceAnalysis, sd: float, hurried: bool) -> Design:
        try:
            achieved, deadlock = self._length(analysis, hurried)
        except BoardError:  # a turn that never ends
            achieved, deadlock = math.inf, 1.0
        if deadlock and not analysis.board.wells:
            achieved = math.inf
        met = abs(achieved - self._brief.target) <= TOLERANCE * self._brief.target
        return Design(analysis.board, achieved, sd, met, self._unit, deadlock)

    def _length(self, analysis: RaceAnalysis, hurried: bool) -> tuple[float, float]:
        """The mean of the games that end, and the chance of the others."""
        if self._unit == "turns":
            return analysis.turns.mean, 0.0
        table = analysis
        if hurried and table.is_slow:
            table = prompt_analysis(table.board, table.players)
        if not table.ended:
            return math.inf, 1.0
        mean = on_average(table).minutes if self._unit == "minutes" else table.ended.mean
        return mean, table.never_ends
