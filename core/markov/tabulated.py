"""A length whose chances were listed round by round, by a solver or by counting games."""

import numpy as np

from ..arrays import Floats
from .curve import Odds
from .length import Length
from .tails import Geometric, summation_rule

_NO_TAIL = Geometric(0.0, 1.0)


class Tabulated(Length):
    """`ending` is the chance of each length from 0, and `tail` carries the lengths beyond.

    `never` is None if someone must win. `unknown` is the share of games that were cut off.
    `seats` splits each of `ending`, and in a last row the tail, by who wins.
    """

    def __init__(
        self,
        ending: Floats,
        wins: list[float],
        never: float | None,
        fewest: int | None,
        tail: Geometric = _NO_TAIL,
        games: int | None = None,
        unknown: float = 0.0,
        seats: Floats | None = None,
    ) -> None:
        self._ending, self._wins, self._never, self._fewest = ending, wins, never, fewest
        self._tail, self.games, self._unknown = tail, games, unknown
        self._seats = seats

    @property
    def certain(self) -> bool:
        return self._never is None

    @property
    def complete(self) -> bool:
        return not self._unknown

    @property
    def never(self) -> float:
        return self._never or 0.0

    @property
    def min(self) -> int | None:
        return self._fewest

    @property
    def wins(self) -> list[float]:
        return self._wins

    def at(self, turns: Floats) -> Odds:
        last, mass = len(self._ending) - 1, self._tail.mass
        index = np.minimum(turns, last).astype(int)
        ending, done = self._ending[index], np.cumsum(self._ending)[index]
        later = np.append(np.cumsum(self._ending[:0:-1])[::-1], 0)[index] + mass
        beyond = turns > last
        ending[beyond], later[beyond] = self._tail.at(turns[beyond] - last)
        done[beyond] += mass - later[beyond]
        odds = Odds(ending, np.minimum(done, 1), later + self.never + self._unknown)
        if self._unknown:
            odds.ending[beyond] = odds.done[beyond] = odds.left[beyond] = np.nan
        return odds

    def by_seat(self, turns: Floats) -> Floats:
        assert self._seats is not None
        wins = self._seats[np.minimum(turns, len(self._seats) - 1).astype(int)].T
        return np.asarray(wins / np.maximum(wins.sum(axis=0), 1e-300) * self.at(turns).ending)

    def nodes(self) -> tuple[Floats, Floats]:
        head = np.arange(len(self._ending))
        turns, weights = summation_rule(self._tail.reach, 1)
        return np.append(head, head[-1] + turns), np.append(np.ones(len(head)), weights)
