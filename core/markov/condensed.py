"""Thousands of turns of a large chain at once, from a stand-in with a few dozen states.

Once a token's spread x changes smoothly, all its future lies close to the span of x, x·M, x·M² and
so on, where M = (I - P)^-1. Arnoldi's method gives a basis V of that span and a small matrix T with
V·P = T·V + s·r, where s is a column and r a row. A spread y·V so goes astray by |y·s|·|r| in a
turn, and P never enlarges what has gone astray. The sum of that over the turns therefore bounds
the sum of the errors of all their chances.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress

import numpy as np

from ..arrays import Floats
from ..errors import BoardError
from ..progress import checkpoint
from .fundamental import Fundamental
from .turns import Block, Turns

USUAL_SOLVES = 24
_SIZES = (16, USUAL_SOLVES, 40, 64)
_MOST_BITS = 17  # rounding, which the bound leaves out, grows with the turns


def condensed(
    turns: Turns, moves: Fundamental, spread: Floats, ahead: Floats, tolerance: float
) -> Block | None:
    """The turns until the tail looks geometric, or None if they may be off by over `tolerance`.

    `ahead` has two rows: from each state, the chance of finishing and the mean turns to go.
    """
    playing = (ahead[0] > 0).astype(float)
    spread = spread * playing
    mass, to_go = ahead @ spread
    bits = min(int(32 * to_go / mass).bit_length(), _MOST_BITS)
    bases = _arnoldi(lambda row: turns.visits(row, moves) * playing, spread)
    # A basis that is too small, or has run out of directions, gives a stand-in that blows up.
    with np.errstate(all="ignore"), suppress(np.linalg.LinAlgError, BoardError):
        for basis, links, rest in bases:
            inverse = np.linalg.inv(links)
            strays = inverse[:, -1] * np.abs(rest - turns.step(rest) * playing).sum()
            rows, columns = _powers(
                np.linalg.norm(spread) * np.eye(1, len(basis)),
                np.eye(len(basis)) - inverse,
                np.array([basis @ turns.winning, strays]),
                bits,
            )
            count = _count_before_geometric(
                rows @ columns[0, :, 0], rows @ (basis @ ahead.T), tolerance
            )
            ending, astray = (rows[:count] @ columns).reshape(2, -1)
            block = Block(np.maximum(ending, 0), np.maximum(rows[count] @ basis, 0))
            lost = mass - block.ending.sum() - ahead[0] @ block.spread
            if np.abs(astray).sum() + abs(lost) <= tolerance:
                return block
    return None


def _arnoldi(
    times_m: Callable[[Floats], Floats], first: Floats
) -> Iterator[tuple[Floats, Floats, Floats]]:
    """Arnoldi's method: yields ever larger bases V, with H and a row r.

    V·M equals H·V, but for r, which is added to the last row.
    """
    basis, links = np.empty((_SIZES[-1], len(first))), np.zeros((_SIZES[-1], _SIZES[-1] + 1))
    rest, length = first, np.sqrt(first @ first)
    for size, row in enumerate(links, 1):
        checkpoint()
        known = basis[:size]
        known[-1] = rest / length
        rest = times_m(known[-1])
        for _ in range(2):  # once leaves enough of the known rows to make a stand-in unstable
            shares = known @ rest
            row[:size] += shares
            rest -= shares @ known
        row[size] = length = np.sqrt(rest @ rest)
        if size in _SIZES:
            yield known, links[:size, :size], rest


def _powers(row: Floats, matrix: Floats, columns: Floats, bits: int) -> tuple[Floats, Floats]:
    """Rows and columns whose products are row · matrix^n · column, for every n below 2^bits."""
    columns = columns[:, :, None]
    for bit in range(bits):
        if bit < bits // 2:
            columns = np.concatenate([columns, matrix @ columns], 2)
        else:
            row = np.concatenate([row, row @ matrix])
        matrix = matrix @ matrix
    return row, columns


def _count_before_geometric(ending: Floats, ahead: Floats, tolerance: float) -> int:
    """How many spreads come before the tail, where the rate of finishing is steady."""
    mass, to_go = ahead[:-1].T
    unsettled = (mass > tolerance) & (np.abs(ending[:-1] * to_go / mass - mass) > tolerance)
    return int(np.flatnonzero(unsettled).max(initial=0)) + 1
