"""What one more jump would do to a solved board, for many candidates at once."""

import numpy as np

from ...arrays import Bools, Floats, Ints
from ...lazy import lazy
from ...progress import checkpoint
from ..solve.chain import RaceChain
from ..solve.whatif import quick_means_with

_CELLS_AT_A_TIME = 100_000


class Forecast:
    def __init__(self, chain: RaceChain) -> None:
        self._chain = chain
        self._states: Ints = chain.states.first
        self._start = chain.state_on(chain.board.rules.start)
        self.mean = float(chain.mean[self._start])

    @property
    def sd(self) -> float:
        return float(np.sqrt(self._chain.variance[self._start]))

    @lazy
    def traps(self) -> Bools:
        """By square, whether a token can get there and then never finish."""
        edges = self._chain.edges
        return np.asarray(edges.reachable(edges.mask(self._start))[self._states] & ~self.can_finish)

    @property
    def can_finish(self) -> Bools:
        """By square, whether a token there can finish."""
        return np.asarray(~self._chain.dead[self._states])

    def exact_means(self, sources: Ints, ends: Ints) -> Floats:
        """The mean turns with each jump added, or nan if the game might be endless or very long.

        `sources` must be in order.
        """
        step = max(_CELLS_AT_A_TIME // self._chain.edges.size, 1)
        cuts = np.flatnonzero(np.diff(sources))[step - 1 :: step] + 1
        means = []
        for some, their_ends in zip(np.split(sources, cuts), np.split(ends, cuts), strict=True):
            checkpoint()
            means.append(quick_means_with(self._chain, some, their_ends, np.ones(len(some))))
        return np.concatenate(means)

    def rough_means(self, sources: Ints, ends: Ints) -> Floats:
        """The mean turns with each jump added, to first order, which needs no further solve."""
        change = self._landings[sources] * self._gain(sources, ends) / self.mean
        return self.mean * np.where(change > 0, 1 + change, 1 / (1 - change))

    def rough_sds(self, sources: Ints, ends: Ints, means: Floats) -> Floats:
        """The deviation of the turns with each jump added, roughly.

        Each use of a jump adds the square of its gain to the variance, and replaces the variance
        still to come from its source by that from its end.
        """
        gain, ahead = self._gain(sources, ends), self._chain.variance
        uses = np.where(np.abs(gain) > 1e-9, (means - self.mean) / gain, 0)
        change = uses * (gain**2 + ahead[self._states[ends]] - ahead[self._states[sources]])
        return np.asarray(np.sqrt(np.maximum(self.sd**2 + change, self.sd**2 / 4)))

    def _gain(self, sources: Ints, ends: Ints) -> Floats:
        """The mean turns that one use of each jump adds."""
        to_go = self._chain.mean[self._states]
        return np.asarray(to_go[ends] - to_go[sources])

    @lazy
    def _landings(self) -> Floats:
        return self._chain.landings(self._start)
