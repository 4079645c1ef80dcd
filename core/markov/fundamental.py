"""The fundamental matrix F = (I - Q)^-1, where Q is a chain kept inside a set that it can leave.

F[i, j] is the mean number of visits to j, from i, before leaving.

The relative error of LU is about 6e-17 times the longest mean stay, so LU is trusted only for
short stays. Long ones go through elimination without subtraction (Grassmann, Taksar and
Heyman), which keeps every digit however long the stay.
"""

from typing import Protocol

import numpy as np

from ..arrays import Bools, Floats, Ints, everywhere
from ..errors import require
from ..progress import checkpoint
from .graph import SMALL, Edges, sum_by

TRUSTED_STAY = 1e5
LONGEST_STAY = 1e280
_LEAST_LEAK = 1e-300  # changes no stay below LONGEST_STAY, and keeps the others from overflowing
_HUBS_AT_A_TIME = 48
_MOST_HUB_CELLS = 30_000_000


class Fundamental(Protocol):
    effort: float  # multiplications for one vector, roughly

    def totals(self, gain: Floats) -> Floats:
        """F · gain: from each state, the mean of all that is gained before leaving."""

    def visits(self, start: Floats) -> Floats:
        """start · F: the mean number of visits to each state."""


@np.errstate(all="ignore")  # LU may overflow before it is found wanting
def fundamental(
    edges: Edges, inside: Bools, leaves: Bools | None = None, along: Ints | None = None
) -> Fundamental:
    """F for the states `inside`, which are left by moving out of them or by a move in `leaves`.

    States outside get rows of the identity, so vectors keep their full length. `along` is the
    place of each state on the board, if they are not numbered that way.
    """
    stays = inside[edges.target] if leaves is None else inside[edges.target] & ~leaves
    leak = edges.expect(~stays) + _LEAST_LEAK
    leak[~inside] = 1
    # Each diagonal entry of I - Q is built as a sum of chances, never as 1 minus the rest.
    inner = stays & inside[edges.source] & (edges.source != edges.target)
    if edges.size <= SMALL:
        return _dense(edges, edges.chance * inner, leak)
    return _sparse(edges.where(inner), leak, np.arange(edges.size) if along is None else along)


class _Inverse:
    def __init__(self, inverse: Floats) -> None:
        self._inverse, self.effort = inverse, inverse.size / 4

    def totals(self, gain: Floats) -> Floats:
        return self._inverse @ gain

    def visits(self, start: Floats) -> Floats:
        return start @ self._inverse


class _DenseFactors:
    def __init__(self, matrix: Floats) -> None:
        import scipy.linalg.lapack as lapack

        # Transposed, the matrix needs no pivoting, so what should be 0 is exactly 0.
        self._factors, self._pivots, _ = lapack.dgetrf(matrix.T, overwrite_a=True)
        self._dgetrs, self.effort = lapack.dgetrs, matrix.size / 4

    def totals(self, gain: Floats) -> Floats:
        return self._solve(gain, 1)

    def visits(self, start: Floats) -> Floats:
        return self._solve(start, 0)

    def _solve(self, given: Floats, transposed: int) -> Floats:
        # scipy renumbers the pivots in place during a call, so threads cannot share them.
        return np.asarray(self._dgetrs(self._factors, self._pivots.copy(), given, transposed)[0])


def _dense(edges: Edges, chance: Floats, leak: Floats) -> Fundamental:
    leaving = leak + sum_by(edges.source, chance, edges.size)
    matrix = edges.dense(-chance)
    matrix.ravel()[:: edges.size + 1] = leaving
    if _is_trusted(factors := _DenseFactors(matrix), leaving):
        return factors
    return _Inverse(_eliminate(edges.dense(chance), leak))


def _is_trusted(solver: Fundamental, leaving: Floats) -> bool:
    """Whether every stay is short enough for LU. Waiting in one state does not count."""
    stays = solver.totals(leaving)
    return everywhere((stays > 0) & (stays < TRUSTED_STAY))


def _eliminate(moves: Floats, leak: Floats) -> Floats:
    """F by block elimination, only ever adding and multiplying. The diagonal is never read."""
    if len(leak) == 1:
        return 1 / leak[:, None]
    checkpoint()
    a, b = slice(None, len(leak) // 2), slice(len(leak) // 2, None)
    first = _eliminate(moves[a, a], leak[a] + moves[a, b].sum(axis=1))
    checkpoint()
    onward, back = first @ moves[a, b], moves[b, a] @ first
    inverse = np.empty_like(moves)
    inverse[b, b] = _eliminate(moves[b, b] + moves[b, a] @ onward, leak[b] + back @ leak[a])
    checkpoint()
    inverse[a, b] = onward @ inverse[b, b]
    inverse[b, a] = inverse[b, b] @ back
    inverse[a, a] = first + inverse[a, b] @ back
    return inverse


def _sparse(inner: Edges, leak: Floats, along: Ints) -> Fundamental:
    """LU, after setting aside as hubs enough busy states that the stays between them are short."""
    from .sparse import solver  # scipy is loaded only when it is needed

    hubs = np.zeros(inner.size, bool)
    between, to_hub = inner, leak
    while True:
        leaving = to_hub + between.expect(1.0)
        try:
            if _is_trusted(found := solver(between, to_hub, along), leaving):
                return _Hubs(inner, leak, hubs, found) if hubs.any() else found
            del found
        except RuntimeError:  # singular, to rounding
            pass
        visits = solver(between, to_hub + 1e-10 * leaving, along).visits((~hubs).astype(float))
        busy = np.cumsum(visits * leaving)
        marks = busy[-1] * (np.arange(_HUBS_AT_A_TIME) + 0.5) / _HUBS_AT_A_TIME
        hubs[np.searchsorted(busy, marks)] = True
        require(
            hubs.sum() * (inner.size + 4 * hubs.sum()) <= _MOST_HUB_CELLS,
            "This board holds a token up for too long, in too many places, to be solved",
        )
        touches = hubs[inner.source] | hubs[inner.target]
        between, to_hub = inner.where(~touches), np.where(hubs, 1.0, leak + inner.expect(touches))


class _Hubs:
    """One step of `_eliminate`, with LU for the first block and the hubs as the second."""

    def __init__(self, inner: Edges, leak: Floats, hubs: Bools, between: Fundamental) -> None:
        moves = inner.sparse()
        self._hubs, self._between = hubs, between
        self._from_hubs = moves[hubs]
        # From each state, the chance that each hub is the first one reached.
        into = moves[:, hubs].tocsc()
        self._reach = np.empty(into.shape, order="F")
        for hub, column in enumerate(self._reach.T):
            checkpoint(hub / into.shape[1])
            column[:] = between.totals(into[:, [hub]].toarray().ravel() * ~hubs)
        self._reach[hubs] = np.eye(into.shape[1])
        self.effort = between.effort + self._reach.size / 4
        lost = self._from_hubs @ between.totals(leak * ~hubs)
        self._inverse = _eliminate(self._from_hubs @ self._reach, leak[hubs] + lost)

    def totals(self, gain: Floats) -> Floats:
        before = self._between.totals((gain.T * ~self._hubs).T)
        per_visit = gain[self._hubs] + self._from_hubs @ before
        return np.asarray(before + self._reach @ (self._inverse @ per_visit))

    def visits(self, start: Floats) -> Floats:
        at_hubs = start @ self._reach @ self._inverse
        visits = self._between.visits((start + at_hubs @ self._from_hubs) * ~self._hubs)
        visits[self._hubs] = at_hubs
        return visits
