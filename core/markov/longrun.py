"""The long run of a chain that never ends."""

from collections.abc import Iterator

import numpy as np

from ..arrays import Bools, Floats
from .fundamental import fundamental
from .graph import Edges


def long_runs(edges: Edges, start: int) -> Iterator[tuple[float, Floats]]:
    """For each closed class that `start` can fall into: that chance, and its stationary shares.

    The shares are in proportion to the visits between one return to a state and the next.
    """
    classes = list(_closed_classes(edges, start))
    passing = ~np.any([members for _, members in classes], axis=0)
    for home, members in classes:
        chance = 1.0
        if len(classes) > 1:
            entering = edges.expect(members[edges.target]) * passing
            chance = float(fundamental(edges, passing).totals(entering)[start])
        until_return = fundamental(edges, members, edges.target == home)
        visits = until_return.visits(edges.mask(home).astype(float))
        yield chance, visits / visits.sum()


def _closed_classes(edges: Edges, start: int) -> Iterator[tuple[int, Bools]]:
    """Each set of states that play can enter but never leave: one of its states, and them all."""
    unexplained = edges.reachable(edges.mask(start))
    while unexplained.any():
        escapes = unexplained
        while escapes.any():
            home = start if escapes[start] else int(np.flatnonzero(escapes)[-1])
            members, feeders = edges.reachable(edges.mask(home)), edges.leading_to(edges.mask(home))
            escapes = members & ~feeders
        yield home, members
        unexplained = unexplained & ~feeders
