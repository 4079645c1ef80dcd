"""A chain seen once a turn.

With A the moves inside a turn and B those that end one, a turn is P = (I - A)^-1 B. Small chains
form P; large ones apply its two factors, since P itself can be full.
"""

from typing import Any, NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..errors import require
from ..lazy import lazy
from ..progress import checkpoint
from .fundamental import LONGEST_STAY, Fundamental, fundamental
from .graph import SMALL, Edges, sum_by

MAX_DENSE = 1500
MOST_WORK = 4e10  # multiplications for one answer, under a minute
_FIRST_BLOCK, _BLOCK = 192, 64
_SQUARINGS = 3
_LEAP = 2**_SQUARINGS


class Block(NamedTuple):
    """The chance of finishing on each of some turns, and the spread after them."""

    ending: Floats
    spread: Floats


class Turns:
    """Vectors here run over `states`: those that a token can be in between turns, in any order.

    A "spread" is such a vector of the chances that the token is in each.
    """

    def __init__(
        self,
        edges: Edges,
        ends_turn: Bools,
        goal: int,
        starts: Bools,
        absorbing: Bools,
        along: Ints,
    ) -> None:
        moving, loops = ~absorbing[edges.source], absorbing.nonzero()[0]
        self._edges = self._ending = edges.where(moving).with_loops(loops)
        self._within = None
        if np.count_nonzero(moving & ~ends_turn):
            ends_turn = np.append(ends_turn[moving], np.ones(len(loops), bool))
            self._ending = self._edges.where(ends_turn)
            self._within = fundamental(self._edges, np.ones(edges.size, bool), ends_turn, along)
            rolls = self._within.totals(np.ones(edges.size))
            require(rolls.max() < LONGEST_STAY, "The turns on this board are too long to follow")
        # Multiplications for one step.
        self.effort = len(self._ending.source) + (self._within.effort if self._within else 0.0)
        self.states = (starts | absorbing).nonzero()[0]
        self.is_small = len(self.states) <= SMALL
        if not self.is_small:  # a sparse matrix multiplies a third faster with like rows together
            targets = self._ending.target[starts[self._ending.source]]
            ways_in = np.bincount(targets, minlength=edges.size)
            self.states = self.states[np.argsort(ways_in[self.states], kind="stable")]
        self.goal = int((self.states == goal).argmax())
        self._squares: dict[int, Floats] = {}

    def on(self, state: int) -> Floats:
        return np.array(self.states == state, float)

    @lazy
    def matrix(self) -> Floats:
        """P, with rows from and columns to."""
        if self._edges.size <= SMALL:
            ending = self._ending.dense().take(self.states, 1)
            return (self._within.totals(ending) if self._within else ending).take(self.states, 0)
        matrix = np.empty((len(self.states),) * 2)
        for index, state in enumerate(self.states.tolist()):
            checkpoint(index / len(matrix))
            matrix[index] = self.step(self.on(state))
        return matrix

    @lazy
    def winning(self) -> Floats:
        """From each state, the chance of finishing in the coming turn."""
        if self.is_small:
            winning = self.matrix[:, self.goal].copy()
        else:
            winning = self._ending.expect(self._ending.target == self.states[self.goal])
            winning = (self._within.totals(winning) if self._within else winning)[self.states]
        winning[self.goal] = 0
        return winning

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
            spread = self._within.visits(self._over_all_states(spread))
        return np.asarray(self._into_states @ spread)

    def visits(self, spread: Floats, moves: Fundamental) -> Floats:
        """spread · (I - P)^-1 on the states still playing, given F for the moves between them."""
        found = moves.visits(self._over_all_states(spread))
        # Only the visits that begin a turn count.
        return spread + self._into_states @ found if self._within else found[self.states]

    def _over_all_states(self, spread: Floats) -> Floats:
        return sum_by(self.states, spread, self._edges.size)

    @lazy
    def _into_states(self) -> Any:
        """B, transposed. It starts from all states if turns have moves within them."""
        moves, count = self._ending, len(self.states)
        index = np.full(moves.size, -1)
        index[self.states] = np.arange(count)
        source = moves.source if self._within else index[moves.source]
        into = Edges(moves.size, index[moves.target], source, moves.chance)
        into = into.where((into.source >= 0) & (into.target >= 0))
        return into.sparse((count, moves.size if self._within else count))

    def block(self, spread: Floats, first: bool) -> Block:
        """The next few dozen turns. A small chain leaps several at a time, and more at first."""
        leaps = (_FIRST_BLOCK if first else _BLOCK) // _LEAP
        block = self._by_leaps(spread, leaps) if self.is_small else self._by_steps(spread)
        block.spread[block.spread < 1e-200] = 0  # subnormal numbers are very slow
        return block

    def _by_leaps(self, spread: Floats, leaps: int) -> Block:
        endings, leap = self._leap
        spreads = _times_powers(spread, leap, leaps)
        return Block(spreads[:-1].dot(endings).ravel(), spreads[-1])

    @lazy
    def _leap(self) -> tuple[Floats, Floats]:
        """From each state, the chance of finishing on each turn of a leap; and P to that power."""
        leap = self.matrix
        for _ in range(_SQUARINGS):
            leap = leap.dot(leap)
        return _times_powers(self.winning, self.matrix.T, _LEAP - 1).T, leap

    def _by_steps(self, spread: Floats) -> Block:
        ending = np.empty(_BLOCK)
        for turn in range(_BLOCK):
            checkpoint()
            spread = self.step(spread)
            ending[turn], spread[self.goal] = spread[self.goal], 0
        return Block(ending, spread)

    def after(self, start: int, turns: int, among: Bools) -> Floats:
        """Where a token is after `turns`, given that it is `among` some states; 0 if it cannot be.

        States that do not lie on the way are dropped and the rest rescaled as it goes, so a
        condition too unlikely for a float absorbing has an answer.
        """
        on_the_way = self._edges.reachable(self._edges.mask(start)) & self._edges.leading_to(among)
        keep = on_the_way[self.states]
        spread = self.on(start) * keep
        if self.is_small or (len(self.states) <= MAX_DENSE and turns > 50_000):
            power = self.matrix * keep * keep[:, None]
            for bit in range(turns.bit_length()):
                checkpoint(bit / turns.bit_length())
                if turns & (1 << bit):
                    spread = _normalised(spread @ power)
                power = _normalised(power @ power)
        else:
            for turn in range(turns):
                checkpoint(turn / turns)
                before, spread = spread, _normalised(self.step(spread) * keep)
                if turn % _BLOCK == 0:
                    spread[spread < 1e-290] = 0
                    if np.allclose(spread, before, rtol=1e-15, atol=0):
                        break
                    require(
                        turn * self.effort < MOST_WORK,
                        f"This board is too large to follow a token beyond {turn:,} turns",
                    )
        return _normalised(spread * among[self.states])


def _times_powers(row: Floats, matrix: Floats, steps: int) -> Floats:
    """The row, and then its product with each power of the matrix."""
    rows = np.empty((steps + 1, len(row)))
    rows[0] = row
    for following in rows[1:]:
        row = row.dot(matrix, following)
    return rows


def _normalised(values: Floats) -> Floats:
    return values / (values.sum() or 1)
