"""One token as the whole table sees it: the states that it can reach, and its whole rolls."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from ....arrays import Bools, Floats, Ints
from ....lazy import lazy
from ....markov.graph import Edges
from ....progress import checkpoint
from ...rules.roll import can_block
from ...rules.throws import NOWHERE
from ..chain import RaceChain

MOST_ROLLS = 1_000_000


class Rolls(NamedTuple):
    """Every way that a roll can go, its jumps and event card included; and the turns without."""

    source: Ints
    target: Ints
    ends_turn: Bools
    chance: Floats
    landed: Bools
    streak: Ints

    def where(self, keep: Bools | Ints) -> "Rolls":
        return Rolls._make(field[keep] for field in self)


class Token:
    """`states` lists those that a token can reach from `starts`, by its own moves or another's.

    The first `resting` of them are the ones that it can be in while others move.
    """

    def __init__(self, chain: RaceChain, starts: Collection[int]) -> None:
        self.chain, states, edges = chain, chain.states, chain.edges
        # Whoever is freed, swapped or blocked ends up as if placed where some token has been.
        rests = np.flatnonzero(states.rests)
        displaced = [states.first[states.square_of[rests]]]
        if can_block(chain.board) and states.runs > 1:
            displaced += [np.minimum(displaced[0] + run, chain.goal) for run in (1, 2)]
        source = np.concatenate([edges.source, *[rests] * len(displaced)])
        target = np.concatenate([edges.target, *displaced])
        rules = chain.board.rules
        seeds = [*starts, chain.state_on(rules.start)] if rules.meet == "bump" else [*starts]
        reach = Edges(edges.size, source, target, np.ones(len(source))).reachable(edges.mask(seeds))
        self.reach = reach & states.rests & ~edges.mask(chain.goal)
        resting = self.reach & (edges.mask(states.first) | (states.owed > 0))
        self.states = np.append(np.flatnonzero(resting), np.flatnonzero(self.reach & ~resting))
        self.resting = int(resting.sum())
        self.index = np.full(edges.size, NOWHERE)
        self.index[self.states] = np.arange(len(self.states))

    @lazy
    def rolls(self) -> Rolls | None:
        """The chain's moves, followed through its pending states. None if there are too many."""
        chain, edges = self.chain, self.chain.edges
        landed = chain.lands != NOWHERE
        moves = Rolls(
            edges.source, edges.target, chain.ends_turn, edges.chance, landed, chain.streak
        )
        order = np.argsort(edges.source, kind="stable")
        firsts = np.searchsorted(edges.source[order], np.arange(edges.size + 1))
        going, done, listed = moves.where(self.reach[edges.source]), [], 0
        while len(going.source):
            checkpoint()
            over = chain.rests[going.target]
            done.append(going.where(over))
            going, listed = going.where(~over), listed + int(over.sum())
            ways = np.diff(firsts)[going.target]
            if listed + ways.sum() > MOST_ROLLS:
                return None
            before, place = unrolled(ways)
            going = going.where(before)
            then = moves.where(order[firsts[going.target] + place])
            going = going._replace(
                target=then.target, ends_turn=then.ends_turn, chance=going.chance * then.chance
            )
        return Rolls._make(map(np.concatenate, zip(*done, strict=True)))


def unrolled(lengths: Ints) -> tuple[Ints, Ints]:
    """For runs of these lengths laid end to end: the run of each item, and its place in it."""
    run = np.repeat(np.arange(len(lengths)), lengths)
    return run, np.arange(len(run)) - (np.cumsum(lengths) - lengths)[run]
