"""What a number of games from one position add up to."""

import math
from bisect import bisect_left
from dataclasses import dataclass, field
from itertools import accumulate

Z = 1.959963984540054  # 95% of a normal distribution lies within this many standard deviations


@dataclass(frozen=True)
class Tally:
    """Undecided games are neither dropped nor awarded: every share is of all the games."""

    games: int
    wins: tuple[int, ...]
    undecided: int
    rolls: int
    won_in_round: tuple[int, ...] = field(default=(), repr=False)  # games, indexed by round

    @property
    def win_by_seat(self) -> tuple[float, ...]:
        return tuple(wins / self.games for wins in self.wins)

    @property
    def undecided_share(self) -> float:
        return self.undecided / self.games

    def interval(self, seat: int) -> tuple[float, float]:
        """The 95% Wilson interval for a seat's chance of winning."""
        wins, games = self.wins[seat], self.games
        centre = (wins + Z**2 / 2) / (games + Z**2)
        half = Z * math.sqrt(wins * (games - wins) / games + Z**2 / 4) / (games + Z**2)
        # The ends are exact there, where rounding could leave the share outside its interval.
        return (centre - half if wins else 0.0), (centre + half if wins < games else 1.0)

    @property
    def margin(self) -> float:
        """Half the width of the widest interval."""
        return max(high - low for low, high in map(self.interval, range(len(self.wins)))) / 2

    @property
    def median_rounds(self) -> int | None:
        """Of all games, undecided ones being the longest; None if they are half or more."""
        if 2 * self.undecided >= self.games:
            return None
        return bisect_left(list(accumulate(self.won_in_round)), self.games / 2)

    @property
    def mean_rounds(self) -> float | None:
        """Of the decided games."""
        decided = self.games - self.undecided
        rounds = sum(length * games for length, games in enumerate(self.won_in_round))
        return rounds / decided if decided else None
