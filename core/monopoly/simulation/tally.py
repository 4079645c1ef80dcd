"""What a number of games add up to."""

import math
from dataclasses import dataclass

import numpy as np

from ...arrays import Floats, Ints
from ...markov.estimate import Estimate, Z
from .games import AUCTIONS, ROLLS, ROUNDS, TRADES, WINNERS


@dataclass(frozen=True, eq=False)
class Tally:
    """A row of results for each game, by its number.

    Undecided games are neither dropped nor awarded: every share is of all the games.
    """

    seats: int
    results: Ints

    @property
    def games(self) -> int:
        return len(self.results)

    def first(self, games: int) -> "Tally":
        return Tally(self.seats, self.results[:games])

    def won(self, seat: int) -> Floats:
        """For each game, 1 if the seat won it, its share if it tied, and otherwise 0."""
        winners = self.results[:, WINNERS]
        share: Floats = (winners >> seat & 1) / np.maximum(np.bitwise_count(winners), 1)
        return share

    def chance(self, seat: int) -> Estimate:
        return Estimate.of(self.won(seat))

    @property
    def win_by_seat(self) -> list[float]:
        return [self.chance(seat).mean for seat in range(self.seats)]

    def interval(self, seat: int) -> tuple[float, float]:
        """The 95% Wilson interval for a seat's chance of winning."""
        wins, games = float(self.won(seat).sum()), self.games
        centre = (wins + Z**2 / 2) / (games + Z**2)
        half = Z * math.sqrt(wins * (games - wins) / games + Z**2 / 4) / (games + Z**2)
        # The ends are exact there, where rounding could leave the share outside its interval.
        return (centre - half if wins else 0.0), (centre + half if wins < games else 1.0)

    @property
    def unfinished(self) -> int:
        return int(np.count_nonzero(self.results[:, WINNERS] == 0))

    @property
    def undecided(self) -> Estimate:
        """The share of games that reached the cap."""
        return Estimate.of(1.0 * (self.results[:, WINNERS] == 0))

    @property
    def rounds(self) -> Floats:
        """The rounds of each game. An unfinished one is endless, so that it counts as longest."""
        return np.where(self.results[:, WINNERS], self.results[:, ROUNDS], np.inf)

    def minutes(self, seconds_per_roll: float) -> Floats:
        minutes = self.results[:, ROLLS] * (seconds_per_roll / 60)
        return np.where(self.results[:, WINNERS], minutes, np.inf)

    @property
    def trades(self) -> Estimate:
        return Estimate.of(1.0 * self.results[:, TRADES])

    @property
    def auctions(self) -> Estimate:
        """The mean number of deeds sold at auction in a game."""
        return Estimate.of(1.0 * self.results[:, AUCTIONS])


def mean_of_finished(lengths: Floats) -> Estimate:
    return Estimate.of(lengths[np.isfinite(lengths)])


def percentile(lengths: Floats, percent: float) -> float:
    """The least length by which this many of the games have ended; endless if they have not."""
    return float(np.quantile(lengths, percent / 100, method="inverted_cdf"))
