"""The length of a race between independent tokens that move in seat order.

Seat i wins in round n when it finishes on its n-th turn, the seats before it have not finished by
their n-th, and the seats after it have not by their (n-1)-th. With one seat, a round is a turn.
"""

import math
from collections.abc import Sequence

import numpy as np

from ..arrays import Floats
from ..lazy import lazy
from .curve import Curve
from .length import TOO_LONG, Length
from .spliced import Odds, nodes_for
from .tails import Unknown


class Independent(Length):
    def __init__(self, seats: Sequence[Curve]) -> None:
        self.seats = seats

    @property
    def certain(self) -> bool:
        return any(seat.chain.certain[seat.start] for seat in self.seats)

    @property
    def too_long(self) -> bool:
        if not self.certain:
            return False
        alone = min(seat.chain.mean[seat.start] for seat in self.seats)
        return bool(alone > TOO_LONG and not self.mean <= TOO_LONG)

    @property
    def complete(self) -> bool:
        return not any(isinstance(seat.lengths.tail, Unknown) for seat in self.seats)

    @property
    def never(self) -> float:
        if self.certain:
            return 0.0
        return math.prod(float(seat.chain.never[seat.start]) for seat in self.seats)

    @property
    def mean(self) -> float:
        if len(self.seats) > 1:
            return super().mean
        (only,) = self.seats
        return float(only.chain.mean[only.start])

    @property
    def sd(self) -> float:
        if len(self.seats) > 1:
            return super().sd
        (only,) = self.seats
        return math.sqrt(only.chain.variance[only.start])

    @property
    def min(self) -> int | None:
        return min((seat.fewest for seat in self.seats if seat.fewest), default=None)

    @property
    def wins(self) -> list[float]:
        return self._wins

    @property
    def period(self) -> int:
        return math.lcm(*(seat.lengths.tail.period for seat in self.seats))

    def at(self, turns: Floats) -> Odds:
        return self._race(turns)[1]

    def by_seat(self, turns: Floats) -> Floats:
        return self._race(turns)[0]

    def nodes(self) -> tuple[Floats, Floats]:
        return nodes_for([seat.lengths for seat in self.seats], self.period)

    @lazy
    def _wins(self) -> list[float]:
        turns, weights = self._nodes
        return [min(float(wins @ weights), 1.0) for wins in self._race(turns)[0]]

    def _race(self, turns: Floats) -> tuple[Floats, Odds]:
        """For these rounds: each seat's chance of winning then, and the odds of the whole game."""
        if len(self.seats) == 1:
            alone = self.seats[0].lengths.at(turns)
            return alone.ending[None], alone
        odds = {seat: seat.lengths.at(turns) for seat in set(self.seats)}
        wins = np.empty((len(self.seats), len(turns)))
        done, left = np.zeros(len(turns)), np.ones(len(turns))
        for index, seat in enumerate(odds[seat] for seat in self.seats):
            wins[:index] *= seat.left + seat.ending
            wins[index] = left * seat.ending
            done, left = done + left * seat.done, left * seat.left
        return wins, Odds(wins.sum(axis=0), np.minimum(done, 1), left)
