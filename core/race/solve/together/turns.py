"""Whole turns of the player who is to move, and a bound on how many turns can still be to come."""

import math
from collections.abc import Callable

import numpy as np

from ....arrays import Floats
from ....lazy import lazy
from ....markov.length import TOO_LONG
from ....progress import checkpoint
from .search import NO_WAY, GraphSearch
from .steps import LEFT_IN_TURN, ExtraRolls, Steps

_MOST_WORK = 6e9  # arrangements stepped, about a minute
_STEP_WORK = 20_000  # what the calls for one step cost
_ENOUGH_ENDED = 0.01  # a larger share would tighten the bound by less than it costs
_WORTHWHILE = 0.9  # a round must bring the bound down to this share of what it was


class OutOfReach(Exception):
    """The figures could not be pinned down within the work allowed."""


class Budget:
    """The work that one solve may take."""

    def __init__(self, arrangements: int) -> None:
        self._cost, self._spent = arrangements + _STEP_WORK, 0
        self._shown = 0.0

    def spend(self) -> None:
        checkpoint()
        self._spent += self._cost
        if self._spent > _MOST_WORK:
            raise OutOfReach

    def progress(self, error: float, wanted: float) -> float:
        """The share that is done, by the digits gained or by the work spent."""
        digits = math.log(max(error, wanted)) / math.log(wanted)
        self._shown = min(max(digits, self._spent / _MOST_WORK, self._shown), 1.0)
        return self._shown


class Turns:
    """Arrays here are over all arrangements, as in `steps`."""

    def __init__(self, steps: Steps, search: GraphSearch, resting: int, players: int) -> None:
        self._steps, self._search, self._resting, self._players = steps, search, resting, players
        self.ending = steps.turn_ending_rolls()

    def visits(self, spread: Floats, budget: Budget) -> Floats:
        """The mean number of rolls that begin in each arrangement, in the coming turn."""
        mid_turn = self._steps.shape[0] - len(spread)  # the states that only the mover can be in
        if mid_turn > 0:
            spread = np.vstack([spread, np.zeros((mid_turn, spread.shape[1]))])
        return self._over_extra_rolls(spread, ExtraRolls.forward, budget)

    def totals(self, gain: Floats, budget: Budget) -> Floats:
        """From each arrangement, the mean sum of `gain` over the rolls of the coming turn."""
        return self._over_extra_rolls(gain, ExtraRolls.backward, budget)

    @lazy
    def most_to_come(self) -> float:
        """From no arrangement is the mean number of turns, to a win or a deadlock, above this.

        If play is over within k turns with a chance of at least p from every arrangement, that
        mean is at most k / p. It is infinite where p cannot be told from rounding.
        """
        steps, search, budget = self._steps, self._search, Budget(math.prod(self._steps.shape))
        dead = np.flatnonzero(search.fewest_turns[: self._resting] == NO_WAY)
        at_once = steps.winning[:, None] + search.endless_turns
        over = np.zeros((self._resting, steps.shape[1]))
        turns, bound, all_can_end = 0, math.inf, search.fewest_turns.max()
        while True:
            for _ in range(self._players):
                over = self.totals(self.ending.backward(over) + at_once, budget)[: self._resting]
                over.put(dead, 1)
            turns += self._players
            if turns < all_can_end:
                continue
            least = float(over.min())
            before, bound = bound, turns / least if least > 0 else math.inf
            if least >= _ENOUGH_ENDED or bound >= _WORTHWHILE * before:
                return bound if bound < self._players * TOO_LONG else math.inf

    def _over_extra_rolls(
        self, values: Floats, way: Callable[[ExtraRolls, Floats], Floats], budget: Budget
    ) -> Floats:
        """The sum of the values after none, one, two and more extra rolls."""
        budget.spend()
        if not self._steps.has_extra_rolls:
            return values
        *powers, highest = self._powers
        for power in powers:
            values = values + way(power, values)
        going, negligible = (
            values,
            LEFT_IN_TURN * abs(values.sum()) / self._most_uses_of_highest_power,
        )
        while (going := way(highest, going)).sum() > negligible:
            budget.spend()
            values = values + going
        return values

    @lazy
    def _powers(self) -> list[ExtraRolls]:
        return self._steps.extra_roll_powers(self._search.endless_turns)

    @lazy
    def _most_uses_of_highest_power(self) -> float:
        """As `most_to_come`, for the number of times that the highest power fits into a turn."""
        going, uses = np.ones(self._steps.shape), 0
        budget = Budget(going.size)
        while (most := float(going.max())) > 0.5:
            budget.spend()
            going, uses = self._powers[-1].backward(going), uses + 1
        return uses / (1 - most)
