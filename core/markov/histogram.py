"""The lengths of simulated games, counted."""

import math
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints
from .tabulated import Tabulated

NEVER = 2**40  # the length of a game that nobody can win
CUT_OFF = NEVER + 1  # and of one that was given up


@dataclass(frozen=True)
class Histogram:
    """How many games took each length, and how many had none: some of those were `cut_off`."""

    counts: Ints
    unfinished: int = 0
    cut_off: int = 0

    @classmethod
    def empty(cls) -> "Histogram":
        return cls(np.zeros(1, int))

    def plus(self, lengths: Ints) -> "Histogram":
        finished = lengths if lengths.max(initial=0) < NEVER else lengths[lengths < NEVER]
        counts = np.bincount(finished, minlength=len(self.counts))
        counts[: len(self.counts)] += self.counts
        cut_off = self.cut_off + int((lengths == CUT_OFF).sum())
        return Histogram(counts, self.unfinished + len(lengths) - len(finished), cut_off)

    @property
    def finished(self) -> int:
        return int(self.counts.sum())

    @property
    def shares(self) -> Floats:
        """The share of all games, finished or not, that took each length."""
        return self.counts / (self.finished + self.unfinished)

    @property
    def mean(self) -> float:
        """The mean length of the games that finished."""
        lengths = np.arange(len(self.counts))
        return float(self.counts @ lengths) / self.finished if self.finished else math.nan

    @property
    def sd(self) -> float:
        squares = float(self.counts @ (np.arange(len(self.counts)) - self.mean) ** 2)
        return math.sqrt(squares / (self.finished - 1)) if self.finished > 1 else math.nan

    @property
    def mean_se(self) -> float:
        return self.sd / math.sqrt(self.finished or 1)

    def percentile(self, p: float) -> int | None:
        return self.as_length([]).percentile(p) if self.finished else None

    def as_length(self, wins: list[float]) -> Tabulated:
        """With the interface of an exact length, in which each seat has its share of `wins`."""
        games = self.finished + self.unfinished
        never = (self.unfinished - self.cut_off) / games or None
        fewest = int(np.flatnonzero(self.counts)[0]) if self.finished else None
        return Tabulated(
            self.shares, wins, never, fewest, games=games, unknown=self.cut_off / games
        )
