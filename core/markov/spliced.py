"""A distribution of lengths in two parts: a head that is listed, and a tail that is a formula."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from .tails import Geometric, Tail, summation_rule

_SHORT_TAIL = 2000


class Odds(NamedTuple):
    """For some turns: the chance of finishing on each, by each, and not by each."""

    ending: Floats
    done: Floats
    left: Floats


class Spliced:
    """`ending` is the chance of each length from 0, and `never` that of no length at all.

    Sums need look no further than `reach` turns beyond `last`.
    """

    def __init__(self, ending: Floats, tail: Tail, never: float) -> None:
        self.tail, self._never, self._head = tail, never, len(ending) - 1
        later = np.concatenate([[tail.mass], ending[:0:-1]]).cumsum()[::-1]
        self._listed = np.array([ending, np.minimum(ending.cumsum(), 1.0), later + never])
        self.reach = tail.reach
        if isinstance(tail, Geometric) and self.reach < _SHORT_TAIL:
            # Listing it once is quicker than working it out for each question.
            more = self._in_tail(np.arange(1.0, self.reach + 1))
            self._listed, self.reach = np.concatenate([self._listed, more], 1), 0
        self.last = self._listed.shape[1] - 1

    def at(self, turns: Floats) -> Odds:
        if not np.count_nonzero(beyond := turns > self.last):
            odds = self._listed.take(turns.astype(int), axis=1)
        else:
            odds = self._listed.take(np.minimum(turns, self.last).astype(int), axis=1)
            odds[:, beyond] = self._in_tail(turns[beyond] - self._head)
        return Odds(odds[0], odds[1], odds[2])

    def _in_tail(self, turns: Floats) -> Odds:
        ending, later = self.tail.at(turns)
        done = self._listed[1, self._head] + (self.tail.mass - later)
        return Odds(ending, np.minimum(done, 1.0), later + self._never)


def nodes_for(parts: Sequence[Spliced], period: int = 1) -> tuple[Floats, Floats]:
    """Turns and weights whose weighted sum stands for a sum over all turns of these lengths.

    Every listed turn has a weight of 1. The tails are only sampled.
    """
    last, reach = max([part.last for part in parts]), max([part.reach for part in parts])
    head = np.arange(last + 1.0), np.ones(last + 1)
    if not reach:
        return head
    turns, weights = summation_rule(reach, period)
    return np.append(head[0], last + turns), np.append(head[1], weights)
