"""A length whose chances were listed round by round, by a solver or by counting games."""

import numpy as np

from ..arrays import Floats
from ..lazy import lazy
from .length import Length
from .spliced import Odds, Spliced, nodes_for
from .tails import Geometric, Unknown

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
        return self._lengths.at(turns)

    def by_seat(self, turns: Floats) -> Floats:
        assert self._seats is not None
        wins = self._seats[np.minimum(turns, len(self._seats) - 1).astype(int)].T
        return np.asarray(wins / np.maximum(wins.sum(axis=0), 1e-300) * self.at(turns).ending)

    def nodes(self) -> tuple[Floats, Floats]:
        return nodes_for([self._lengths])

    @lazy
    def _lengths(self) -> Spliced:
        tail = Unknown(self._unknown) if self._unknown else self._tail
        return Spliced(self._ending, tail, self.never)
