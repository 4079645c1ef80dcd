"""A chain as a list of moves, and what can be learnt from its graph alone."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Bools, Floats, Ints

# Up to this many states, dense numpy is faster than scipy, and saves importing it.
SMALL = 320


@dataclass(frozen=True)
class Edges:
    """Moves between states 0..size-1. A move is possible even if its chance underflowed to 0."""

    size: int
    source: Ints
    target: Ints
    chance: Floats

    def where(self, keep: Bools) -> "Edges":
        return Edges(self.size, self.source[keep], self.target[keep], self.chance[keep])

    def with_loops(self, states: Ints) -> "Edges":
        """These moves, then one from each of `states` to itself."""
        source, target = np.append(self.source, states), np.append(self.target, states)
        return Edges(self.size, source, target, np.append(self.chance, np.ones(len(states))))

    def reversed(self) -> "Edges":
        return Edges(self.size, self.target, self.source, self.chance)

    def expect(self, values: Floats | Bools | float) -> Floats:
        """For each state, the sum over its moves of chance × value."""
        return np.bincount(self.source, self.chance * values, self.size).astype(float, copy=False)

    def dense(self) -> Floats:
        cells = np.bincount(self.source * self.size + self.target, self.chance, self.size**2)
        return cells.astype(float, copy=False).reshape(self.size, self.size)

    def sparse(self) -> Any:
        from scipy.sparse import csr_array

        cells = (self.source.astype(np.int32), self.target.astype(np.int32))
        return csr_array((self.chance, cells), shape=(self.size, self.size))

    def mask(self, states: Ints | list[int] | int) -> Bools:
        mask = np.zeros(self.size, bool)
        mask[states] = True
        return mask

    def reachable(self, seeds: Bools) -> Bools:
        """The states that can be reached from any seed, seeds included."""
        return self._flood(seeds) if self.size <= SMALL else self._search(seeds)

    def leading_to(self, seeds: Bools) -> Bools:
        return self.reversed().reachable(seeds)

    def _flood(self, seeds: Bools) -> Bools:
        seen, count = seeds.copy(), -1
        while count < (count := int(np.count_nonzero(seen))):
            seen[self.target[seen[self.source]]] = True
        return seen

    def _search(self, seeds: Bools) -> Bools:
        from scipy.sparse.csgraph import breadth_first_order

        root, firsts = self.size, np.flatnonzero(seeds)
        source = np.append(self.source, np.full_like(firsts, root))
        rooted = Edges(root + 1, source, np.append(self.target, firsts), np.ones(len(source)))
        order = breadth_first_order(rooted.sparse(), root, return_predecessors=False)
        return self.mask(order[1:])


def cheapest_moves(edges: Edges, cost: Floats, goal: int) -> Ints:
    """For each state, the first move of its cheapest path to `goal`, or -1 if there is none."""
    from scipy.sparse.csgraph import dijkstra

    # A sparse matrix would add up parallel moves, so keep only the cheapest of each.
    pairs = edges.source * edges.size + edges.target
    order = np.lexsort((cost, pairs))
    pairs, firsts = np.unique(pairs[order], return_index=True)
    kept = order[firsts]
    backward = Edges(edges.size, edges.target[kept], edges.source[kept], cost[kept])
    _, following = dijkstra(backward.sparse(), indices=goal, return_predecessors=True)
    states = np.flatnonzero(following >= 0)
    moves = np.full(edges.size, -1)
    moves[states] = kept[np.searchsorted(pairs, states * edges.size + following[states])]
    return moves
