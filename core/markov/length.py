"""The length of a race between independent tokens that move in seat order.

Seat i wins in round n when it finishes on its n-th turn, the seats before it have not finished by
their n-th, and the seats after it have not by their (n-1)-th. With one seat, a round is a turn.
"""

import math
from collections.abc import Sequence

import numpy as np

from ..arrays import Floats
from ..errors import require
from ..lazy import lazy
from .curve import Curve, Odds
from .tails import Unknown, summation_rule

TOO_LONG = 1e15
ROUNDING = 1e-12
PERCENTILES = (5, 10, 25, 50, 75, 90, 95, 99)


class Length:
    """`mean`, `sd`, `min`, `mode`, `percentile` and `cdf` are public; the rest is internal.

    `mean` and `sd` are infinite when play may never end, and nan when they cannot be had.
    """

    def __init__(self, seats: Sequence[Curve]) -> None:
        self._seats = seats

    @property
    def certain(self) -> bool:
        return any(seat.chain.certain[seat.start] for seat in self._seats)

    @property
    def too_long(self) -> bool:
        if not self.certain:
            return False
        alone = min(seat.chain.mean[seat.start] for seat in self._seats)
        return bool(alone > TOO_LONG and not self.mean <= TOO_LONG)

    @property
    def complete(self) -> bool:
        """Whether the whole distribution could be had."""
        return not any(isinstance(seat.tail, Unknown) for seat in self._seats)

    @lazy
    def mean(self) -> float:
        if len(self._seats) == 1 or not self.certain:
            return float(self._seats[0].chain.mean[self._seats[0].start])
        return float(self._odds.left @ self._rule[1])

    @lazy
    def sd(self) -> float:
        if len(self._seats) == 1 or not self.certain:
            return math.sqrt(self._seats[0].chain.variance[self._seats[0].start])
        turns, weights = self._rule
        return math.sqrt(abs(self._odds.ending * (turns - self.mean) ** 2 @ weights))

    @property
    def min(self) -> int | None:
        return min((seat.fewest for seat in self._seats if seat.fewest), default=None)

    @lazy
    def mode(self) -> int | None:
        turns, ending = self._rule[0], self._odds.ending
        if not ending.max() > 0:
            return None
        stride = self._period  # the neighbours of a turn are those on the same beat
        while True:
            best = int(np.argmax(ending >= ending.max() * (1 - ROUNDING)))
            low = turns[best - stride if best >= stride else best]
            high = turns[best + stride if best + stride < len(turns) else best]
            finer = low + self._period * _between(0, (high - low) // self._period)
            if len(finer) <= 3 or np.array_equal(finer, turns):
                return int(turns[best])
            turns, ending, stride = finer, self.at(finer).ending, 1

    def percentile(self, p: float) -> int | None:
        """The smallest n with P(length <= n) >= p/100, or None if play never gets that far."""
        require(0 <= p <= 100, f"A percentile must be from 0 to 100, not {p}")
        turns, done = self._rule[0], self._odds.done
        while (reached := done >= p / 100 - ROUNDING).any():
            first = int(np.argmax(reached))
            finer = _between(turns[max(first - 1, 0)], turns[first])
            if len(finer) <= 2:
                return int(turns[first])
            turns, done = finer, np.append(self.at(finer[:-1]).done, 1)
        return None

    def cdf(self, n: int) -> Floats:
        """P(length <= k) for k = 0..n."""
        require(n >= 0, f"A length cannot be negative: {n}")
        return self.at(np.arange(n + 1.0)).done

    @lazy
    def wins(self) -> list[float]:
        """Each seat's chance of winning."""
        turns, weights = self._rule
        return [min(float(wins @ weights), 1.0) for wins in self._race(turns)[0]]

    def at(self, turns: Floats) -> Odds:
        return self._race(turns)[1]

    def _race(self, turns: Floats) -> tuple[Floats, Odds]:
        if len(self._seats) == 1:
            alone = self._seats[0].at(turns)
            return alone.ending[None], alone
        odds = {seat: seat.at(turns) for seat in set(self._seats)}
        wins = np.empty((len(self._seats), len(turns)))
        done, left = np.zeros(len(turns)), np.ones(len(turns))
        for index, seat in enumerate(odds[seat] for seat in self._seats):
            wins[:index] *= seat.left + seat.ending
            wins[index] = left * seat.ending
            done, left = done + left * seat.done, left * seat.left
        return wins, Odds(wins.sum(axis=0), np.minimum(done, 1), left)

    @property
    def _period(self) -> int:
        return math.lcm(*(seat.tail.period for seat in self._seats))

    @lazy
    def _rule(self) -> tuple[Floats, Floats]:
        """Turns and weights for a sum over all turns: each of the head, and some of the tail."""
        last = max(seat.last for seat in self._seats)
        turns, weights = summation_rule(max(seat.tail.reach for seat in self._seats), self._period)
        return np.append(np.arange(last + 1), last + turns), np.append(np.ones(last + 1), weights)

    @lazy
    def _odds(self) -> Odds:
        return self.at(self._rule[0])


def _between(low: float, high: float) -> Floats:
    if high - low <= 256:
        turns = low + np.arange(high - low + 1)
        return turns if high < 2**53 else np.unique(turns)
    return np.unique(np.round(np.linspace(low, high, 65)))
