"""Drawing the next move for many tokens at once."""

import numpy as np

from ..arrays import Floats, Ints
from .graph import Edges


class Sampler:
    """Inverts each state's distribution, with a guide table so that most draws need no search.

    Moves are numbered in `order`. Every state must have at least one.
    """

    def __init__(self, edges: Edges) -> None:
        self.order = np.lexsort((edges.target, edges.source))
        source = edges.source[self.order]
        firsts = np.searchsorted(source, np.arange(edges.size + 1))
        self._buckets = int(np.clip(2**21 // edges.size, 16, 720))
        self._upper = np.empty(len(source))
        self._guide = np.empty((edges.size, self._buckets), np.intp)
        marks = np.arange(self._buckets) / self._buckets * (1 + 1e-15)
        for state, (first, end) in enumerate(zip(firsts, firsts[1:], strict=False)):
            upper = self._upper[first:end]
            np.cumsum(edges.chance[self.order[first:end]], out=upper)
            upper[-1] = np.inf
            self._guide[state] = first + np.searchsorted(upper, marks, "right")
        self.target = edges.target[self.order]

    def pick(self, states: Ints, luck: Floats) -> Ints:
        """The move that each token makes, given a number in [0, 1) for each."""
        moves: Ints = self._guide.take(states * self._buckets + (luck * self._buckets).astype(int))
        early = (luck >= self._upper.take(moves)).nonzero()[0]
        while len(early):
            moves[early] += 1
            early = early[luck[early] >= self._upper[moves[early]]]
        return moves
