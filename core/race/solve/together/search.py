"""What the graph of the whole table shows, before any arithmetic: who can win, and how soon."""

from collections.abc import Callable
from functools import partial

import numpy as np

from ....arrays import Bools, Floats, Ints
from ....lazy import lazy
from ....progress import checkpoint
from .steps import ExtraRolls, Steps

NO_WAY = 0


class GraphSearch:
    """Arrays here are over all arrangements, as in `steps`."""

    def __init__(self, steps: Steps, resting: int) -> None:
        self._steps, self._resting = steps, resting
        self._ending = steps.turn_ending_rolls(counting_ways=True)
        self._extra_rolls = steps.extra_rolls(counting_ways=True) if steps.has_extra_rolls else None

    @lazy
    def fewest_turns(self) -> Ints:
        """From each arrangement, the fewest turns in which someone can win, or NO_WAY."""
        fewest = np.full(self._steps.shape, NO_WAY, np.int32)
        fresh, turns = np.broadcast_to(self._steps.can_win[:, None], fewest.shape), 1
        while (fresh := self._within_turn(fresh, ExtraRolls.backward) & (fewest == NO_WAY)).any():
            fewest[fresh] = turns
            fresh, turns = _follow(self._ending.backward, fresh[: self._resting]), turns + 1
        return fewest

    @lazy
    def endless_turns(self) -> Bools:
        """Where the mover can neither win nor end the turn."""
        if not self._steps.has_extra_rolls:
            return np.zeros(self._steps.shape, bool)
        anywhere = np.ones((self._resting, self._steps.shape[1]), bool)
        ends = _follow(self._ending.backward, anywhere) | self._steps.can_win[:, None]
        return ~self._within_turn(ends, ExtraRolls.backward)

    def first_reached(self, start: tuple[int, int], wanted: Bools) -> int | None:
        """The mover's row in one of the `wanted` arrangements that play can reach, if any."""
        if not wanted.any():
            return None
        seen, fresh = np.zeros((2, *self._steps.shape), bool)
        fresh[start] = True
        while (fresh := self._within_turn(fresh, ExtraRolls.forward) & ~seen).any():
            if (found := (fresh & wanted).any(axis=1)).any():
                return int(found.argmax())
            seen |= fresh
            after, fresh = _follow(self._ending.forward, fresh), np.zeros_like(seen)
            fresh[: self._resting] = after
        return None

    def _within_turn(self, seeds: Bools, way: Callable[[ExtraRolls, Floats], Floats]) -> Bools:
        found, fresh = seeds.copy(), seeds
        while (
            self._extra_rolls
            and (fresh := _follow(partial(way, self._extra_rolls), fresh) & ~found).any()
        ):
            found |= fresh
        return found


def _follow(step: Callable[[Floats], Floats], marked: Bools) -> Bools:
    checkpoint()
    return step(marked.astype(np.float32)) > 0
