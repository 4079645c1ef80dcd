"""A small table as one chain, for games so long that they cannot be followed round by round.

A state is the seat that is to roll and an arrangement. What the chain calls a turn is a round.
"""

import math
from collections.abc import Collection, Iterator

import numpy as np

from ....arrays import Floats
from ....markov.chain import Chain
from ....markov.curve import Curve
from ....markov.graph import Edges
from ....markov.independent import Independent
from ....markov.turns import MAX_DENSE
from ....progress import checkpoint
from .steps import ExtraRolls, Steps, TurnEndingRolls

_Map = ExtraRolls | TurnEndingRolls


def can_be_listed(arrangements: int, players: int) -> bool:
    return arrangements * players < MAX_DENSE


class ListedRounds(Independent):
    """Each seat has a chain of its own too, in which another's win is a game that never ends."""

    def __init__(self, steps: Steps, players: int, start: int) -> None:
        self._steps, self._start, self._size = steps, start, math.prod(steps.shape)
        self._goal, self._lost = players * self._size, players * self._size + 1
        self._moves = [*self._rolls(players), (self._lost, self._lost, 1.0, True)]
        super().__init__([self._curve(range(players))])
        self._by_winner = [self._curve([seat]) for seat in range(players)]

    @property
    def wins(self) -> list[float]:
        return [float(curve.chain.finish[self._start]) for curve in self._by_winner]

    def by_seat(self, turns: Floats) -> Floats:
        return np.array([curve.lengths.at(turns).ending for curve in self._by_winner])

    def mean_rolls(self, takes_time: Floats) -> float:
        """`takes_time` is by the mover's state."""
        chain = self.seats[0].chain
        mover = chain.edges.source % self._size // self._steps.shape[1]
        return float(chain.total(takes_time[mover])[self._start]) if self.certain else math.inf

    def _rolls(self, players: int) -> Iterator[tuple[int, int, float, bool]]:
        """Source, target, chance, and whether it ends the round. A win leads to `_goal`."""
        steps, size = self._steps, self._size
        maps: list[tuple[_Map, _Map, int]] = [
            (steps.extra_rolls(), steps.extra_rolls(counting_ways=True), 0),
            (steps.turn_ending_rolls(), steps.turn_ending_rolls(counting_ways=True), 1),
        ]
        for source, unit in enumerate(np.eye(size).reshape(size, *steps.shape)):
            checkpoint()
            for chances, ways, seats_on in maps:
                after = chances.forward(unit).ravel()
                for target in np.flatnonzero(ways.forward(unit)).tolist():
                    for seat in range(players):
                        rounds_on, mover = divmod(seat + seats_on, players)
                        chance = max(after[target], 0)
                        yield seat * size + source, mover * size + target, chance, rounds_on > 0
            if steps.can_win[row := source // steps.shape[1]]:
                for seat in range(players):
                    yield seat * size + source, self._goal, steps.winning[row], True

    def _curve(self, winners: Collection[int]) -> Curve:
        source, target, chance, ends_round = map(np.array, zip(*self._moves, strict=True))
        target[(target == self._goal) & ~np.isin(source // self._size, [*winners])] = self._lost
        edges, every = Edges(self._lost + 1, source, target, chance), np.arange(self._lost + 1)
        chain = Chain(edges, ends_round, self._goal, np.array([self._start]), every >= 0, every)
        return Curve(chain, self._start)
