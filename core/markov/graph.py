"""A chain as a list of moves, and what can be learnt from its graph alone."""

from typing import Any, NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Ints, everywhere
from ..progress import checkpoint

# Up to this many states, dense numpy is faster than sparse scipy.
SMALL = 320


class Edges(NamedTuple):
    """Moves between states 0..size-1. A move is possible even if its chance underflowed to 0."""

    size: int
    source: Ints
    target: Ints
    chance: Floats

    def where(self, keep: Bools) -> "Edges":
        if everywhere(keep):
            return self
        checkpoint()
        return Edges(self.size, self.source[keep], self.target[keep], self.chance[keep])

    def with_loops(self, states: Ints) -> "Edges":
        """These moves, then one from each of `states` to itself."""
        source = np.concatenate([self.source, states])
        target = np.concatenate([self.target, states])
        return Edges(self.size, source, target, np.concatenate([self.chance, np.ones(len(states))]))

    def reversed(self) -> "Edges":
        return Edges(self.size, self.target, self.source, self.chance)

    def expect(self, values: Floats | Bools | float) -> Floats:
        """For each state, the sum over its moves of chance × value."""
        return sum_by(self.source, self.chance * values, self.size)

    def dense(self, values: Floats | None = None) -> Floats:
        """The moves' chances, or other values of theirs, with rows from and columns to."""
        values = self.chance if values is None else values
        cells = sum_by(self.source * self.size + self.target, values, self.size**2)
        return cells.reshape(self.size, self.size)

    def sparse(self, shape: tuple[int, int] | None = None) -> Any:
        from scipy.sparse import csr_array

        checkpoint()
        cells = (self.source.astype(np.int32), self.target.astype(np.int32))
        return csr_array((self.chance, cells), shape=shape or (self.size, self.size))

    def mask(self, states: Ints | list[int] | int) -> Bools:
        mask = np.zeros(self.size, bool)
        mask[states] = True
        return mask

    def reachable(self, seeds: Bools) -> Bools:
        """The states that can be reached from any seed, seeds included."""
        if self.size <= SMALL:
            return self._reachable_by_numpy(seeds)
        return self._reachable_by_scipy(seeds)

    def leading_to(self, seeds: Bools) -> Bools:
        """The states from which any seed can be reached, seeds included."""
        # If every other state has a move to a later one, all lead to a seed, with no search.
        climbs = seeds.copy()
        climbs[self.source[self.target > self.source]] = True
        return climbs if everywhere(climbs) else self.reversed().reachable(seeds)

    def _reachable_by_numpy(self, seeds: Bools) -> Bools:
        seen = seeds.copy()
        while True:
            before = np.count_nonzero(seen)
            seen[self.target[seen[self.source]]] = True
            if np.count_nonzero(seen) == before:
                return seen

    def _reachable_by_scipy(self, seeds: Bools) -> Bools:
        from scipy.sparse import csr_array
        from scipy.sparse.csgraph import breadth_first_order

        # One more row, for a root that leads to every seed.
        links, firsts = self.sparse(), np.flatnonzero(seeds).astype(np.int32)
        targets = np.append(links.indices, firsts)
        starts = np.append(links.indptr, np.int32(len(targets)))
        rooted = csr_array((np.ones(len(targets)), targets, starts), shape=(self.size + 1,) * 2)
        checkpoint()
        return self.mask(breadth_first_order(rooted, self.size, return_predecessors=False)[1:])


def sum_by(bins: Ints, amounts: Floats, count: int = 0) -> Floats:
    """The sum of the amounts in each bin. With no amounts, numpy alone would give integers."""
    return np.bincount(bins, amounts, count).astype(float, copy=False)


def cheapest_moves(edges: Edges, cost: Floats, goal: int) -> Ints:
    """For each state, the first move of its cheapest path to `goal`, or -1 if there is none."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import dijkstra

    # Given row by row, a sparse matrix keeps parallel moves apart instead of adding them up.
    order = np.argsort(edges.target, kind="stable")
    starts = np.append(0, np.cumsum(np.bincount(edges.target, minlength=edges.size)))
    checkpoint()
    rows = cost[order], edges.source[order].astype(np.int32), starts.astype(np.int32)
    backward = csr_array(rows, shape=(edges.size, edges.size))
    _, following = dijkstra(backward, indices=goal, return_predecessors=True)
    checkpoint()
    onward = np.flatnonzero(edges.target == following[edges.source])
    onward = onward[np.argsort(cost[onward], kind="stable")]
    states, cheapest = np.unique(edges.source[onward], return_index=True)
    moves = np.full(edges.size, -1)
    moves[states] = onward[cheapest]
    return moves
