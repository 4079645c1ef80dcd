"""The matrices of one token: P for a turn, its powers, Q, and the fundamental N = (I - Q)⁻¹."""

import math
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

import numpy as np

from ...arrays import Bools, Floats, Ints
from ...errors import BoardError, require
from ...lazy import lazy
from ...markov.rational import product, solve
from ...markov.turns import MAX_DENSE
from ...progress import checkpoint
from .chain import RaceChain
from .rational import MOST_STATES, Rows, turn_matrix

Name = Literal["P", "Q", "N"]

_MOST_DIGITS = 300  # with more, a numerator would not be a number to R or numpy
_MOST_DIGITS_IN_N = 80  # with more, it takes many seconds


@dataclass(frozen=True, eq=False)
class Matrix:
    """Rows are from and columns are to. Each has a label, and the square where that state lies.

    `reached` marks those in which a game from the start can begin a turn.
    """

    name: Name
    power: int
    labels: list[str]
    squares: list[int]
    reached: Bools
    values: Floats
    fractions: list[list[Fraction]] | None = None

    def cell(self, row: int, column: int) -> Fraction | float:
        return self.fractions[row][column] if self.fractions else float(self.values[row, column])

    @property
    def has_waits(self) -> bool:
        return len(set(self.squares)) < len(self.squares)

    def where_reached(self) -> "Matrix":
        """Without the feet of ladders and the like, on which no turn ever begins."""
        keep = np.flatnonzero(self.reached).tolist()
        return Matrix(
            self.name,
            self.power,
            [self.labels[index] for index in keep],
            [self.squares[index] for index in keep],
            self.reached[keep],
            self.values[np.ix_(keep, keep)],
            self.fractions and [[self.fractions[row][column] for column in keep] for row in keep],
        )


def short(value: Fraction | float) -> str:
    """A cell in a few characters: a fraction if that is short, and otherwise three figures."""
    return (
        str(value)
        if isinstance(value, Fraction) and value.denominator < 10_000
        else f"{float(value):.3g}"
    )


class Matrices:
    """A state is a square, or a square with turns still to miss on it.

    Q and N are over the states from which the finish can still be reached.
    """

    def __init__(self, chain: RaceChain) -> None:
        self._chain, size = chain, len(chain.turns.states)
        require(
            size <= MAX_DENSE,
            f"The matrix is drawn for up to {MAX_DENSE:,} states; this board has {size:,}",
        )
        order = np.argsort(chain.turns.states)
        self._order = order[chain.square_of[chain.turns.states[order]] >= chain.board.rules.start]
        self._states: Ints = chain.turns.states[self._order]
        self._playing = chain.playing[self._states]

    def matrix(self, name: Name, power: int = 1, fractions: bool = False) -> Matrix:
        """Only P has powers. Fractions are left out where there are too many or they are long."""
        power = power if name == "P" else 1
        keep = np.ones(len(self._states), bool) if name == "P" else self._playing
        require(keep.any(), f"There is no {name}: no square of this board leads to the finish")
        values = self._visits() if name == "N" else self._power(power)[np.ix_(keep, keep)]
        states, exact = self._states[keep].tolist(), None
        if fractions and len(self._states) <= MOST_STATES + 1:
            with suppress(BoardError):
                exact = self._fractions(name, power, states)
        squares = self._chain.square_of[states].tolist()
        labels = list(map(self._label, states))
        return Matrix(name, power, labels, squares, self._reached[keep], values, exact)

    def _power(self, power: int) -> Floats:
        turns = self._chain.turns
        rows: Floats | None = None
        for bit in range(power.bit_length()):
            checkpoint(bit / power.bit_length())
            if power >> bit & 1:
                rows = turns.squared(bit) if rows is None else rows @ turns.squared(bit)
        return np.eye(len(self._order)) if rows is None else rows[np.ix_(self._order, self._order)]

    def _visits(self) -> Floats:
        """N, by the chain's own solver, which keeps its digits on very long games."""
        chain, states = self._chain, self._states[self._playing]
        columns, rows = self._order[self._playing], np.empty((len(states),) * 2)
        for index, state in enumerate(states.tolist()):
            checkpoint(index / len(states))
            with np.errstate(all="ignore"):
                rows[index] = chain.turns.visits(chain.turns.on(state), chain.fundamental)[columns]
        require(np.isfinite(rows).all(), "This game is too long for N to be worked out")
        return np.maximum(rows, 0)

    @lazy
    def _reached(self) -> Bools:
        moves, start = self._power(1) > 0, self._chain.state_on(self._chain.board.rules.start)
        reached: Bools = self._states == start
        fresh = reached
        while (fresh := moves[fresh].any(axis=0) & ~reached).any():
            reached = reached | fresh
        return reached

    def _label(self, state: int) -> str:
        states = self._chain.states
        square, owed = int(states.square_of[state]), int(states.owed[state])
        if state == states.first[square]:
            return str(square)
        return f"{square}*{owed if owed > 1 else ''}"

    @lazy
    def _turn(self) -> Rows:
        rows = turn_matrix(self._chain)
        return {state: rows[state] for state in self._states.tolist()}

    def _fractions(self, name: Name, power: int, states: list[int]) -> list[list[Fraction]] | None:
        turn, ones = self._turn, {state: {state: Fraction(1)} for state in states}
        if name == "N":
            moves = {state: turn[state] for state in states}
            # The row sums are quick to find, and show how long the cells would be.
            sums = solve(moves, {state: {0: Fraction(1)} for state in states})
            if sums[states[0]][0].denominator > 10**_MOST_DIGITS_IN_N:
                return None
            rows = solve(moves, ones)
        else:
            common = math.lcm(*(p.denominator for row in turn.values() for p in row.values()))
            if power * math.log10(max(common, 2)) > _MOST_DIGITS:
                return None
            rows = ones
            for _ in range(power):
                rows = product(rows, turn)
        cells = [[rows[row].get(column, Fraction(0)) for column in states] for row in states]
        longest = max(max(cell.numerator, cell.denominator) for row in cells for cell in row)
        return cells if longest < 10**_MOST_DIGITS else None
