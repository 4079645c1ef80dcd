"""A chain seen once a turn.

With A the moves inside a turn and B those that end one, a turn is P = (I - A)^-1 B. Small chains
form P; large ones apply its two factors, since P itself can be full.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ..arrays import Bools, Floats
from ..lazy import lazy
from ..progress import checkpoint
from .fundamental import fundamental
from .graph import SMALL, Edges

BLOCK = 16
MAX_DENSE = 1500


class Turns:
    """Vectors here run over `states`, those in which a token can be between turns."""

    def __init__(self, edges: Edges, ticks: Bools, goal: int, starts: Bools, rests: Bools) -> None:
        still = edges.mask(goal)
        if not ticks.all():
            # A token whose turn can never end is left where that became so.
            still |= rests & ~edges.leading_to(edges.mask(edges.source[ticks]))
        moving, loops = ~still[edges.source], np.flatnonzero(still)
        self._edges = edges.where(moving).with_loops(loops)
        ticks = np.append(ticks[moving], np.ones(len(loops), bool))
        self._ending = self._edges.where(ticks)
        everywhere = np.ones(edges.size, bool)
        self._within = None if ticks.all() else fundamental(self._edges, everywhere, ticks)
        self.states = np.flatnonzero(starts | still)
        self.goal = int(np.searchsorted(self.states, goal))
        self._squares: dict[int, Floats] = {}

    def on(self, state: int) -> Floats:
        return 1.0 * (self.states == state)

    @lazy
    def matrix(self) -> Floats:
        """P, with rows from and columns to."""
        if self._edges.size <= SMALL:
            matrix = self._ending.dense()[:, self.states]
        else:
            matrix = self._ending.sparse()[:, self.states].toarray()
        return (self._within.totals(matrix) if self._within else matrix)[self.states]

    @lazy
    def winning(self) -> Floats:
        """From each state, the chance of finishing in the coming turn."""
        return self.matrix[:, self.goal] * (np.arange(len(self.states)) != self.goal)

    def squared(self, times: int) -> Floats:
        """P to the power 2^times.

        Rows are put back to a sum of 1. Otherwise rounding would leak more mass than a game of
        1e15 turns loses by finishing.
        """
        if times and times not in self._squares:
            checkpoint()
            square = self.squared(times - 1) @ self.squared(times - 1)
            square[square < 1e-150] = 0  # their products would be subnormal, which is very slow
            self._squares[times] = square / square.sum(axis=1, keepdims=True)
        return self._squares[times] if times else self.matrix

    def step(self, spread: Floats) -> Floats:
        """spread · P"""
        if self._within:
            spread = self._within.visits(np.bincount(self.states, spread, self._edges.size))
        return self._into_states @ spread  # type: ignore[no-any-return]

    @lazy
    def _into_states(self) -> Any:
        into = self._ending.reversed().sparse()[self.states]
        return into if self._within else into[:, self.states]

    def blocks(self, spread: Floats) -> Iterator[tuple[Floats, Floats]]:
        """For ever: the chance of finishing on each of the next BLOCK turns, and where it is then."""
        while len(self.states) <= SMALL:
            endings, leap = self._block
            yield spread @ endings, (spread := spread @ leap)
        while True:
            ending = np.empty(BLOCK)
            for turn in range(BLOCK):
                spread = self.step(spread)
                ending[turn], spread[self.goal] = spread[self.goal], 0
            spread[spread < 1e-200] = 0  # subnormal numbers are very slow
            yield ending, spread

    @lazy
    def _block(self) -> tuple[Floats, Floats]:
        endings, leap = self.winning[:, None], self.matrix
        while endings.shape[1] < BLOCK:
            endings, leap = np.concatenate([endings, leap @ endings], 1), leap @ leap
        return endings, leap

    def after(self, start: int, turns: int, among: Bools) -> Floats:
        """Where a token is after `turns`, given that it is in a state `among`; all 0 if it cannot be.

        States that do not lie on the way are dropped and the rest rescaled as it goes, so a
        condition too unlikely for a float still has an answer.
        """
        on_the_way = self._edges.reachable(self._edges.mask(start)) & self._edges.leading_to(among)
        keep = on_the_way[self.states]
        spread = self.on(start) * keep
        if len(self.states) <= SMALL or (len(self.states) <= MAX_DENSE and turns > 50_000):
            power = self.matrix * keep * keep[:, None]
            for bit in range(turns.bit_length()):
                checkpoint(bit / turns.bit_length())
                if turns >> bit & 1:
                    spread = _scaled(spread @ power)
                power = _scaled(power @ power)
        else:
            for turn in range(turns):
                before, spread = spread, _scaled(self.step(spread) * keep)
                if turn % BLOCK == 0:
                    checkpoint(turn / turns)
                    spread[spread < 1e-290] = 0
                    if np.allclose(spread, before, rtol=1e-15, atol=0):
                        break
        return _scaled(spread * among[self.states])


def _scaled(values: Floats) -> Floats:
    return values / (values.sum() or 1)
