"""What a number of games add up to."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...arrays import Floats, Ints

Z = 1.959963984540054  # 95% of a normal distribution lies within this many standard deviations
UNDECIDED = -1


class Result(NamedTuple):
    """One game."""

    winner: int
    rounds: int
    rolls: int
    trades: int
    auctions: int


@dataclass(frozen=True)
class Estimate:
    mean: float
    se: float

    @classmethod
    def of(cls, values: Floats) -> "Estimate":
        """From a value for each game. Of a difference, both sides should have had the same dice."""
        games = len(values)
        se = float(values.std(ddof=1)) / math.sqrt(games) if games > 1 else math.nan
        return cls(float(values.mean()) if games else math.nan, se)

    @property
    def margin(self) -> float:
        return Z * self.se

    @property
    def clear(self) -> bool:
        """Whether the games tell it from zero."""
        return abs(self.mean) > self.margin

    @property
    def settled(self) -> bool:
        """Whether it is so far from zero that more games would not change its sign."""
        return abs(self.mean) > 1.5 * self.margin


@dataclass(frozen=True, eq=False)
class Tally:
    """A `Result` in each row, by game number.

    Undecided games are neither dropped nor awarded: every share is of all the games.
    """

    seats: int
    results: Ints

    @property
    def games(self) -> int:
        return len(self.results)

    def first(self, games: int) -> "Tally":
        return Tally(self.seats, self.results[:games])

    def each(self, field: str) -> Ints:
        return self.results[:, Result._fields.index(field)]

    def won(self, seat: int) -> Floats:
        """1 for each game that a seat won, and 0 for the others."""
        won: Floats = 1.0 * (self.each("winner") == seat)
        return won

    def chance(self, seat: int) -> Estimate:
        return Estimate.of(self.won(seat))

    @property
    def win_by_seat(self) -> list[float]:
        return [self.chance(seat).mean for seat in range(self.seats)]

    @property
    def unfinished(self) -> int:
        return int(self.won(UNDECIDED).sum())

    @property
    def undecided_share(self) -> float:
        return self.unfinished / self.games

    @property
    def undecided_se(self) -> float:
        return self.chance(UNDECIDED).se

    def interval(self, seat: int) -> tuple[float, float]:
        """The 95% Wilson interval for a seat's chance of winning."""
        wins, games = float(self.won(seat).sum()), self.games
        centre = (wins + Z**2 / 2) / (games + Z**2)
        half = Z * math.sqrt(wins * (games - wins) / games + Z**2 / 4) / (games + Z**2)
        # The ends are exact there, where rounding could leave the share outside its interval.
        return (centre - half if wins else 0.0), (centre + half if wins < games else 1.0)

    @property
    def rounds(self) -> Floats:
        """Of each game. An unfinished one is endless, so that it counts as longest."""
        return np.where(self.won(UNDECIDED), np.inf, self.each("rounds"))

    def minutes(self, seconds_per_roll: float) -> Floats:
        return np.where(self.won(UNDECIDED), np.inf, self.each("rolls") * (seconds_per_roll / 60))


def percentile(lengths: Floats, percent: float) -> float:
    """The least length by which this many of the games have ended; endless if they have not."""
    return float(np.sort(lengths)[math.ceil(len(lengths) * percent / 100) - 1])
