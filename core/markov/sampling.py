"""Drawing the next move for many tokens at once."""

from itertools import pairwise

import numpy as np

from ..arrays import Floats, Ints
from ..progress import checkpoint
from .graph import Edges

_ROUNDING = 1e-14


class Sampler:
    """Inverts each state's distribution, with a guide table so that most draws need no search.

    Moves are numbered in `order`. Every state must have at least one.
    """

    def __init__(self, edges: Edges) -> None:
        self.order = np.argsort(edges.source * edges.size + edges.target, kind="stable")
        source = edges.source[self.order]
        firsts = np.searchsorted(source, np.arange(edges.size + 1))
        self._buckets = int(np.clip(2**21 // edges.size, 16, 720))
        self._upper = np.empty(len(source))
        self._guide = np.empty((edges.size, self._buckets), np.intp)
        marks = np.arange(self._buckets) / self._buckets + _ROUNDING
        for state, (first, end) in enumerate(pairwise(firsts.tolist())):
            checkpoint()
            upper = self._upper[first:end]
            np.cumsum(edges.chance[self.order[first:end]], out=upper)
            self._guide[state] = first + np.searchsorted(upper[:-1], marks, "right")
        # With fair dice each move is a whole number of buckets, and no draw needs a search.
        widths = self._upper * self._buckets
        self._is_whole = np.abs(widths - widths.round()).max() < _ROUNDING * self._buckets
        self._upper[firsts[1:] - 1] = np.inf
        self.target = edges.target[self.order]

    def pick(self, states: Ints, luck: Floats) -> Ints:
        """The move that each token makes, given a number in [0, 1) for each."""
        cells = (luck * self._buckets).astype(np.intp)
        cells += states * self._buckets
        moves: Ints = self._guide.take(cells)
        if self._is_whole:
            return moves
        early = (luck >= self._upper.take(moves)).nonzero()[0]
        while len(early):
            moves[early] += 1
            early = early[luck[early] >= self._upper[moves[early]]]
        return moves
