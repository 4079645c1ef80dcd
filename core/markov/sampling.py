"""Drawing the next move for many tokens at once."""

from itertools import pairwise

import numpy as np

from ..arrays import Floats, Ints
from ..progress import checkpoint
from .graph import Edges

_ROUNDING = 1e-11  # of a bucket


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
        for first, end in pairwise(firsts.tolist()):
            checkpoint()
            edges.chance[self.order[first:end]].cumsum(out=self._upper[first:end])
        marks, lasts = self._upper * self._buckets, firsts[1:] - 1
        # With fair dice each move is a whole number of buckets, and no draw needs a search.
        self._is_whole = np.abs(marks - marks.round()).max() < _ROUNDING
        self._upper[lasts], marks[lasts] = np.inf, self._buckets
        # A move guides the buckets that begin within its share.
        marks = np.ceil(np.minimum(marks, self._buckets) - _ROUNDING) + source * self._buckets
        self._guide = np.repeat(np.arange(len(source)), np.diff(marks, prepend=0).astype(int))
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
