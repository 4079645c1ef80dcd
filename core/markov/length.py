"""The length of a game, however it was found."""

import math
from abc import ABC, abstractmethod

import numpy as np

from ..arrays import Floats
from ..errors import require, require_within
from ..lazy import lazy
from .spliced import Odds

TOO_LONG = 1e15
ROUNDING = 1e-12
PERCENTILES = (5, 10, 25, 50, 75, 90, 95, 99)


class Length(ABC):
    """The distribution of a game's length, in turns or rounds.

    `mean`, `sd`, `min`, `mode`, `percentile` and `cdf` are public; the rest is internal.
    `mean` and `sd` are infinite when play may never end, and nan when they are unknown.
    """

    games: int | None = None  # how many were simulated, or None if the figures are exact

    @property
    def period(self) -> int:
        """The stride at which the chances change smoothly: 2 if only even lengths can occur."""
        return 1

    @property
    @abstractmethod
    def certain(self) -> bool:
        """Whether someone must win."""

    @property
    @abstractmethod
    def complete(self) -> bool:
        """Whether the whole distribution is known, with no part too slow to work out."""

    @property
    @abstractmethod
    def never(self) -> float:
        """The chance that nobody wins."""

    @property
    @abstractmethod
    def min(self) -> int | None: ...

    @property
    @abstractmethod
    def wins(self) -> list[float]:
        """Each seat's chance of winning."""

    @abstractmethod
    def at(self, turns: Floats) -> Odds: ...

    def by_seat(self, turns: Floats) -> Floats:
        """By seat and round, the chance of winning then. Only a solved race can tell."""
        raise NotImplementedError

    @abstractmethod
    def nodes(self) -> tuple[Floats, Floats]:
        """Turns and weights whose weighted sum stands for a sum over all turns."""

    @property
    def too_long(self) -> bool:
        return self.certain and self.mean > TOO_LONG

    @property
    def mean(self) -> float:
        return self._mean

    @property
    def sd(self) -> float:
        if not self.certain:
            return math.inf
        turns, weights = self._nodes
        return math.sqrt(abs(self._odds.ending * (turns - self.mean) ** 2 @ weights))

    @property
    def mean_se(self) -> float:
        return self.sd / math.sqrt(self.games) if self.games else 0.0

    @property
    def ended(self) -> "Length | None":
        """The length of the games that do end, if any does."""
        if self.min is None:
            return None
        return self if self.certain else self._ended

    @lazy
    def mode(self) -> int | None:
        turns, ending = self._nodes[0], self._odds.ending
        if not ending.max() > 0:
            return None
        stride = self.period  # compare each turn with those a whole period away
        while True:
            best = int(np.argmax(ending >= ending.max() * (1 - ROUNDING)))
            low = turns[best - stride if best >= stride else best]
            high = turns[best + stride if best + stride < len(turns) else best]
            finer = low + self.period * _between(0, (high - low) // self.period)
            if len(finer) <= 3 or np.array_equal(finer, turns):
                return int(turns[best])
            turns, ending, stride = finer, self.at(finer).ending, 1

    def percentile(self, p: float) -> int | None:
        """The smallest n with P(length <= n) >= p/100, or None if play never gets that far."""
        require_within(p, 0, 100, "A percentile")
        turns, done = self._nodes[0], self._odds.done
        while True:
            reached = done >= p / 100 - ROUNDING
            first = int(reached.argmax())
            if not reached[first]:
                return None
            low, high = float(turns[max(first - 1, 0)]), float(turns[first])
            if high - low <= 1 or len(finer := _between(low, high)) <= 2:
                return int(high)
            turns, done = finer, np.append(self.at(finer[:-1]).done, 1)

    def cdf(self, n: int) -> Floats:
        """P(length <= k) for k = 0..n."""
        require(n >= 0, f"A length cannot be negative: {n}")
        return self.at(np.arange(n + 1.0)).done

    @lazy
    def _mean(self) -> float:
        return float(self._odds.left @ self._nodes[1]) if self.certain else math.inf

    @lazy
    def _ended(self) -> "Length":
        return _Ended(self)

    @lazy
    def _nodes(self) -> tuple[Floats, Floats]:
        return self.nodes()

    @lazy
    def _odds(self) -> Odds:
        return self.at(self._nodes[0])


class _Ended(Length):
    """A length, given that the game ends."""

    def __init__(self, whole: Length) -> None:
        self._whole = whole
        self._share = sum(whole.wins) or math.nan  # it can underflow
        self.games = round(whole.games * (1 - whole.never)) if whole.games else None

    @property
    def certain(self) -> bool:
        return True

    @property
    def complete(self) -> bool:
        return self._whole.complete and self._share > 0

    @property
    def never(self) -> float:
        return 0.0

    @property
    def min(self) -> int | None:
        return self._whole.min

    @property
    def wins(self) -> list[float]:
        return [win / self._share for win in self._whole.wins]

    @property
    def mean(self) -> float:
        turns, weights = self._nodes
        return float(self._odds.ending * turns @ weights)

    @property
    def period(self) -> int:
        return self._whole.period

    def at(self, turns: Floats) -> Odds:
        whole = self._whole.at(turns)
        done = np.minimum(whole.done / self._share, 1)
        return Odds(whole.ending / self._share, done, 1 - done)

    def nodes(self) -> tuple[Floats, Floats]:
        return self._whole.nodes()


def _between(low: float, high: float) -> Floats:
    """Every whole number from low to high, or 65 evenly spaced ones if there are many."""
    if high - low <= 256:
        turns = low + np.arange(high - low + 1)
        return turns if high < 2**53 else np.unique(turns)
    return np.unique(np.round(np.linspace(low, high, 65)))
