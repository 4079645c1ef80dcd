"""Solving I - Q for a large chain, by LU where its factors stay sparse and by GMRES elsewhere.

The two suit opposite boards. Moves that stay near keep LU small, and make iteration slow; moves
all over the board fill LU in, and mix a token so fast that iteration soon settles.
"""

from typing import Any

import numpy as np
from scipy.sparse import diags_array, tril, triu
from scipy.sparse.linalg import LinearOperator, gmres, splu

from ..arrays import Floats, Ints
from ..errors import BoardError
from ..progress import checkpoint
from .graph import Edges

_QUICK_LU = 1e10  # multiplications, under a second
_CYCLE = 100
_MOST_CYCLES = 30


def solver(inner: Edges, leak: Floats, along: Ints) -> "Factors | Iterated":
    """`along` is the place of each state on the board. Raises RuntimeError if singular."""
    checkpoint()
    states, entries = np.arange(inner.size), np.append(-inner.chance, leak + inner.expect(1.0))
    matrix = inner.with_loops(states)._replace(chance=entries).sparse()
    checkpoint()
    if _envelope(inner) <= 8 * matrix.nnz:
        return Factors(matrix, "NATURAL")
    if _lu_work(inner, along) > _QUICK_LU and (iterated := Iterated(matrix)).settles():
        return iterated
    return Factors(matrix, "MMD_AT_PLUS_A")


def _envelope(inner: Edges) -> int:
    """A bound on the entries of LU in the order of the states."""
    entries = 0
    for ends, others in ((inner.source, inner.target), (inner.target, inner.source)):
        widths = np.zeros(inner.size, int)
        np.maximum.at(widths, ends, ends - others)
        entries += int(widths.sum())
    return entries


def _lu_work(inner: Edges, along: Ints) -> float:
    """About the work of LU in a good order: a band, and a full block for all moves beyond it."""
    longest = np.zeros(inner.size, int)
    np.maximum.at(longest, inner.target, np.abs(along[inner.source] - along[inner.target]))
    band = np.sort(longest) * (inner.size / (along.max() + 1))
    beyond = np.arange(inner.size, 0.0, -1)
    return float(np.min(band * (band * inner.size + 20 * len(inner.source)) + beyond**3))


class Factors:
    def __init__(self, matrix: Any, order: str) -> None:
        checkpoint()
        # Transposed, the matrix needs no pivoting. Panels only slow a narrow band down.
        narrow = {"relax": 1, "panel_size": 1} if order == "NATURAL" else {}
        self._lu = splu(
            matrix.T, order, diag_pivot_thresh=0, options={"SymmetricMode": True}, **narrow
        )
        self.effort = float(self._lu.nnz + 10 * matrix.shape[0])

    def totals(self, gain: Floats) -> Floats:
        return np.asarray(self._lu.solve(gain, "T"))

    def visits(self, start: Floats) -> Floats:
        return np.asarray(self._lu.solve(start))


class Iterated:
    """GMRES over sweeps up and down the board. Errors are small beside the largest entry only."""

    def __init__(self, matrix: Any) -> None:
        self._leaving = matrix.diagonal()
        self._matrix = diags_array(1 / self._leaving) @ matrix
        self._up, self._down = (
            Factors(half(self._matrix, format="csr"), "NATURAL") for half in (triu, tril)
        )
        self._sweeps, self.effort = 0, 0.0

    def settles(self) -> bool:
        """Whether the mean stay can be found in a few cycles. If so, that sets `effort`."""
        try:
            self._solve(np.ones(len(self._leaving)), False, 4)
        except BoardError:
            return False
        self.effort = 2 * self._sweeps * (self._up.effort + self._down.effort)
        return True

    def totals(self, gain: Floats) -> Floats:
        if gain.ndim > 1:
            return np.column_stack([self.totals(column) for column in gain.T])
        return self._solve(gain / self._leaving, False, _MOST_CYCLES)

    def visits(self, start: Floats) -> Floats:
        visits: Floats = self._solve(start, True, _MOST_CYCLES) / self._leaving
        return visits

    def _solve(self, given: Floats, transposed: bool, cycles: int) -> Floats:
        matrix = self._matrix.T if transposed else self._matrix

        def sweep(values: Floats) -> Floats:
            checkpoint()
            self._sweeps += 1
            if transposed:
                return self._down.visits(self._up.visits(values))
            return self._up.totals(self._down.totals(values))

        swept = LinearOperator(matrix.shape, lambda values: matrix @ sweep(values), dtype=float)
        found, missing = np.zeros(len(given)), given
        for _ in range(cycles):
            if not (size := np.abs(missing).max()) > 1e-14 * np.abs(found).max():
                return np.maximum(found, 0) if given.min() >= 0 else found
            step, _ = gmres(swept, missing / size, rtol=1e-9, restart=_CYCLE, maxiter=1)
            found += size * sweep(step)
            missing = given - matrix @ found
        raise BoardError("The moves on this board are too many and too tangled to solve")
