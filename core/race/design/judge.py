"""What a draft costs, and which is the best so far.

    cost = ugliness + pressure × miss (+ a price on sd / mean, if steady)

Pressure rises while the target is missed and eases while it is met, so looks give way only as far
as they must.
"""

import math
from typing import NamedTuple

import numpy as np

from ...arrays import Floats
from .brief import TOLERANCE, Brief, Design
from .draft import Draft
from .options import Options
from .target import Target
from .ugliness import BREACH

_PRECISION = 1e-9
_SLACK = 0.003  # a miss that costs nothing
_ENDLESS = 1e12
_LONG_GAME = 1e5  # beyond this mean, a forecast of nan is more likely long than endless
_LEAST_PRESSURE, _FINAL_PRESSURE, _MOST_PRESSURE = 20.0, 300.0, 1e5
_STEADINESS = 100.0


class Rank(NamedTuple):
    """Ranks are compared as tuples, and less is better. A breach is a rule of looks broken."""

    breaches: float
    missed: bool
    cost: float

    def clearly_beats(self, other: "Rank") -> bool:
        gain = 0.01 * abs(self.cost) if self.missed else 0.5
        return self._replace(cost=self.cost + gain) < other


class Judge:
    """With `wants_exact_mean`, looks count for nothing, and even the smallest miss counts."""

    def __init__(self, brief: Brief, target: Target, jumps: int) -> None:
        self._brief, self._target = brief, target
        self._needs_sd = brief.steady or not target.is_exact
        self.wants_exact_mean = brief.any_layout and not brief.steady
        # The more jumps there are, the less each does to the length.
        self.pressure = self._least_pressure = _LEAST_PRESSURE * max(jumps / 20, 1)
        self.best: Design | None = None
        self.rank = Rank(math.inf, True, math.inf)

    @property
    def has_perfect(self) -> bool:
        target = self._brief.target
        close = max(_PRECISION, 1e-13 * target)  # doubles hold no more of a long game
        return (
            self.wants_exact_mean
            and self.best is not None
            and abs(self.best.achieved - target) <= close
        )

    def miss(self, draft: Draft) -> float:
        """The log of length over target; not finite if the game may never end."""
        return float(self._target.miss(draft.forecast.mean, self._sd(draft)))

    def cost(self, draft: Draft) -> float:
        miss = abs(self.miss(draft))
        if not math.isfinite(miss):
            return _ENDLESS * (1 + int(draft.forecast.traps.sum())) + draft.ugliness
        return self._cost_without_miss(draft) + self.pressure * max(miss - _SLACK, 0)

    def costs(self, draft: Draft, options: Options) -> Floats:
        """A forecast for the draft with each option added, good for comparing them."""
        solved, sources, ends = draft.forecast, options.sources, options.ends
        if not (math.isfinite(solved.mean) and len(sources)):
            return options.prices.copy()
        means = solved.exact_means(sources, ends)
        if solved.mean > _LONG_GAME or np.isnan(means).all():
            means = np.where(np.isnan(means), solved.rough_means(sources, ends), means)
        sds = solved.rough_sds(sources, ends, means) if self._needs_sd else 0.0
        misses = np.abs(self._target.miss(means, sds))
        if self.wants_exact_mean:
            return misses
        missing = self.pressure * np.maximum(misses - _SLACK, 0)
        return options.prices + missing + self._unsteadiness(means, sds)

    def adjust_pressure(self, draft: Draft, cooled: float) -> None:
        """Raise it if the draft misses the target, and lower it if not.

        Until the target is first met, its floor also rises with `cooled`, the share of the cooling
        that is done, so that a short search still reaches a high pressure.
        """
        least = self._least_pressure * (1000**cooled if self.rank.missed else 1)
        factor = 0.98 if abs(self.miss(draft)) < 0.7 * TOLERANCE else 1.05
        self.pressure = min(max(self.pressure * factor, least), _MOST_PRESSURE)

    def consider(self, draft: Draft, always_solve: bool = False) -> None:
        """Solve the draft in full if it seems the best so far, and keep it if it is."""
        miss = abs(self.miss(draft))
        if not math.isfinite(miss):
            return
        if always_solve or self._rank_of(draft, miss, miss < TOLERANCE) < self.rank:
            found = self._target.measure(draft)
            rank = self._rank_of(
                draft, abs(math.log(found.achieved / self._brief.target)), found.met
            )
            if math.isfinite(found.achieved) and rank < self.rank:
                self.best, self.rank = found, rank

    def _rank_of(self, draft: Draft, miss: float, met: bool) -> Rank:
        cost = miss
        if met and not self.wants_exact_mean:
            cost = self._cost_without_miss(draft) + _FINAL_PRESSURE * max(miss - _SLACK, 0)
        return Rank(round(draft.ugliness / BREACH), not met, cost)

    def _cost_without_miss(self, draft: Draft) -> float:
        return draft.ugliness + float(self._unsteadiness(draft.forecast.mean, self._sd(draft)))

    def _unsteadiness(self, mean: Floats | float, sd: Floats | float) -> Floats | float:
        # The tenth of a turn keeps the log finite when dice have one face.
        return _STEADINESS * np.log((sd + 0.1) / mean) if self._brief.steady else 0.0

    def _sd(self, draft: Draft) -> float:
        return draft.forecast.sd if self._needs_sd else 0.0
