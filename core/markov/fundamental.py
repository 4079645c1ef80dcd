"""The fundamental matrix F = (I - Q)^-1, where Q is a chain kept inside a set that it can leave.

F[i, j] is the mean number of visits to j, from i, before leaving.

The relative error of LU is about 6e-17 times the longest mean stay, so LU is trusted only for
short stays. Long ones go through elimination without subtraction (Grassmann, Taksar and
Heyman), which keeps every digit however long the stay.
"""

from typing import Protocol

import numpy as np

from ..arrays import Bools, Floats
from ..progress import checkpoint
from .graph import SMALL, Edges

TRUSTED_STAY = 1e5
_HUBS_AT_A_TIME = 48


class Fundamental(Protocol):
    def totals(self, gain: Floats) -> Floats:
        """F · gain: from each state, the mean of all that is gained before leaving."""

    def visits(self, start: Floats) -> Floats:
        """start · F: the mean number of visits to each state."""


def fundamental(edges: Edges, inside: Bools, leaves: Bools | None = None) -> Fundamental:
    """F for the states `inside`, which are left by moving out of them or by a move in `leaves`.

    States outside get rows of the identity, so vectors keep their full length.
    """
    stays = inside[edges.target] if leaves is None else inside[edges.target] & ~leaves
    leak = np.where(inside, edges.expect(~stays), 1.0)
    # Each diagonal entry of I - Q is built as a sum of chances, never as 1 minus the rest.
    inner = edges.where(stays & inside[edges.source] & (edges.source != edges.target))
    with np.errstate(all="ignore"):  # a stay beyond 1e308 comes out as inf or nan
        return _dense(inner, leak) if edges.size <= SMALL else _sparse(inner, leak)


class _Inverse:
    def __init__(self, inverse: Floats) -> None:
        self._inverse = inverse

    def totals(self, gain: Floats) -> Floats:
        return self._inverse @ gain

    def visits(self, start: Floats) -> Floats:
        return start @ self._inverse


def _dense(inner: Edges, leak: Floats) -> Fundamental:
    moves = inner.dense()
    try:
        # Transposed, the matrix needs no pivoting, so what should be 0 is exactly 0.
        solver = _Inverse(np.linalg.inv((np.diag(leak + moves.sum(axis=1)) - moves).T).T)
        if _is_trusted(solver, inner.size):
            return solver
    except np.linalg.LinAlgError:
        pass
    return _Inverse(_eliminate(moves, leak))


def _is_trusted(solver: Fundamental, size: int) -> bool:
    stays = solver.totals(np.ones(size))
    return bool(stays.min() > 0 and stays.max() < TRUSTED_STAY)


def _eliminate(moves: Floats, leak: Floats) -> Floats:
    """F by block elimination, only ever adding and multiplying. The diagonal is never read."""
    if len(leak) == 1:
        return 1 / leak[:, None]
    checkpoint()
    a, b = slice(None, len(leak) // 2), slice(len(leak) // 2, None)
    first = _eliminate(moves[a, a], leak[a] + moves[a, b].sum(axis=1))
    onward, back = first @ moves[a, b], moves[b, a] @ first
    inverse = np.empty_like(moves)
    inverse[b, b] = _eliminate(moves[b, b] + moves[b, a] @ onward, leak[b] + back @ leak[a])
    inverse[a, b] = onward @ inverse[b, b]
    inverse[b, a] = inverse[b, b] @ back
    inverse[a, a] = first + inverse[a, b] @ back
    return inverse


class _Factors:
    def __init__(self, inner: Edges, leak: Floats) -> None:
        from scipy.sparse import diags_array
        from scipy.sparse.linalg import splu

        checkpoint()
        matrix = diags_array(leak + inner.expect(1.0), format="csr") - inner.sparse()
        self._lu = splu(
            matrix.T, "MMD_AT_PLUS_A", diag_pivot_thresh=0, options={"SymmetricMode": True}
        )

    def totals(self, gain: Floats) -> Floats:
        return np.asarray(self._lu.solve(gain, "T"))

    def visits(self, start: Floats) -> Floats:
        return np.asarray(self._lu.solve(start))


def _sparse(inner: Edges, leak: Floats) -> Fundamental:
    """LU, after setting aside as hubs enough busy states that the stays between them are short."""
    hubs = np.zeros(inner.size, bool)
    while True:
        touches = hubs[inner.source] | hubs[inner.target]
        between = inner.where(~touches)
        to_hub = np.where(hubs, 1.0, leak + inner.expect(touches))
        try:
            solver = _Factors(between, to_hub)
            if _is_trusted(solver, inner.size):
                return _Hubs(inner, leak, hubs, solver) if hubs.any() else solver
        except RuntimeError:  # singular, to rounding
            pass
        busy = np.cumsum(_Factors(between, to_hub + 1e-10).visits(1.0 * ~hubs))
        marks = busy[-1] * (np.arange(_HUBS_AT_A_TIME) + 0.5) / _HUBS_AT_A_TIME
        hubs[np.searchsorted(busy, marks)] = True


class _Hubs:
    """One step of `_eliminate`, with LU for the first block and the hubs as the second."""

    def __init__(self, inner: Edges, leak: Floats, hubs: Bools, between: Fundamental) -> None:
        moves = inner.sparse()
        self._hubs, self._between = hubs, between
        self._from_hubs = moves[hubs]
        # From each state, the chance that each hub is the first one reached.
        self._reach = between.totals(moves[:, hubs].toarray() * ~hubs[:, None])
        self._reach[hubs] = np.eye(np.count_nonzero(hubs))
        lost = self._from_hubs @ between.totals(leak * ~hubs)
        self._inverse = _eliminate(self._from_hubs @ self._reach, leak[hubs] + lost)

    def totals(self, gain: Floats) -> Floats:
        before = self._between.totals((gain.T * ~self._hubs).T)
        per_visit = gain[self._hubs] + self._from_hubs @ before
        return before + self._reach @ (self._inverse @ per_visit)  # type: ignore[no-any-return]

    def visits(self, start: Floats) -> Floats:
        at_hubs = start @ self._reach @ self._inverse
        visits = self._between.visits((start + at_hubs @ self._from_hubs) * ~self._hubs)
        visits[self._hubs] = at_hubs
        return visits
