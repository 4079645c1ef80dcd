"""A distribution of lengths in two parts: a head that is listed, and a tail that is a rule."""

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
        self.reach = tail.reach
        if isinstance(tail, Geometric) and 0 < self.reach < _SHORT_TAIL:
            # Listing it once is quicker than working it out for each question.
            more, later = tail.at(np.arange(1.0, self.reach + 1))
            ending = np.concatenate([ending, more])
            tail, self.reach = Geometric(float(later[-1]), tail.rate), 0
        self.tail, self.last, self._never = tail, len(ending) - 1, never
        later = np.concatenate([[tail.mass], ending[:0:-1]]).cumsum()[::-1]
        self._head = np.array([ending, np.minimum(ending.cumsum(), 1.0), later + never])

    def at(self, turns: Floats) -> Odds:
        if not np.count_nonzero(beyond := turns > self.last):
            return Odds(*self._head.take(turns.astype(int), axis=1))
        odds = self.at(np.minimum(turns, self.last))
        odds.ending[beyond], later = self.tail.at(turns[beyond] - self.last)
        odds.done[beyond] = np.minimum(self._head[1, -1] + (self.tail.mass - later), 1)
        odds.left[beyond] = self._never + later
        return odds


def nodes_for(parts: Sequence[Spliced], period: int = 1) -> tuple[Floats, Floats]:
    """Turns and weights for a sum over all turns: each of the heads, and some of the tails."""
    last, reach = max([part.last for part in parts]), max([part.reach for part in parts])
    head = np.arange(last + 1.0), np.ones(last + 1)
    if not reach:
        return head
    turns, weights = summation_rule(reach, period)
    return np.append(head[0], last + turns), np.append(head[1], weights)
