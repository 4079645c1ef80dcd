"""Following the chance on every arrangement round by round, until the rest can be bounded.

Let x be that spread, and let a round take it to λx + r. A geometric tail, in which the same shares
end in every round, then misplaces a chance of at most |r| / (1 − λ); with no tail, all that is left
is misplaced. However small, that chance counts for as long as its games can last, which
`Turns.most_to_come` bounds.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ....arrays import Floats
from ....progress import checkpoint
from .turns import Budget, OutOfReach, Turns

_CHANCE_ERROR = 1e-9  # of the chance that someone wins
_MOMENT_ERROR = 1e-6  # of the mean square of the rounds; that of their mean is smaller
_ROUNDING = 2e-15
_MOST_ROUNDS = 1e13  # beyond this, rounding can hide that some games drain more slowly than others
_UNSEEN = 1e-4  # simulated games would hardly show so small a share

# A row has each seat's wins, and then these two.
WINS, DEADLOCKS, ROLLS = slice(None, -2), -2, -1

# From a spread, the row of one round and the spread after it.
Round = Callable[[Floats, Budget], tuple[Floats, Floats]]


class Rounds(NamedTuple):
    """`tail` is the sum of all later rows, and `rate` the share of it that ends in a round.

    `unknown` is the chance that is in neither, since its length could not be bounded.
    """

    rows: Floats
    tail: Floats
    rate: float = 1.0
    unknown: float = 0.0


def follow(spread: Floats, play_round: Round, turns: Turns) -> Rounds:
    """Raises `OutOfReach` if the work runs out with so much left that simulating is better."""
    budget, rows = Budget(spread.size), list[Floats]()
    left, rate, won, squares = 1.0, 0.0, 0.0, 0.0
    try:
        while True:
            before, mass, earlier_rate = spread, left, rate
            row, spread = play_round(spread, budget)
            rows.append(row)
            left, rate = float(spread.sum()), min(float(row[:ROLLS].sum()) / mass, 1.0)
            wins = float(row[WINS].sum())
            won, squares = won + wins, squares + wins * len(rows) ** 2
            so_far = _SoFar(len(rows), won, squares, len(row[WINS]), turns)
            if so_far.can_neglect(left):
                return Rounds(np.array(rows), np.zeros_like(row))
            # The rate settles with the shape, and is far cheaper to watch.
            change = abs(rate - earlier_rate) * mass / rate if rate else 1.0
            if change <= _CHANCE_ERROR:
                tail = row * left / (mass * rate)
                misplaced = _beyond_rounding(before * (left / mass), spread) / rate
                if so_far.with_tail(float(tail[WINS].sum()), rate).can_neglect(misplaced):
                    return Rounds(np.array(rows), tail, rate)
            if left <= _ROUNDING and math.isinf(turns.most_to_come):
                raise OutOfReach
            checkpoint(budget.progress(change, _CHANCE_ERROR))
    except OutOfReach:
        if left > _UNSEEN:
            raise
        return Rounds(np.array(rows), np.zeros_like(rows[0]), unknown=left)


class _SoFar(NamedTuple):
    """The games accounted for: their chance of a win, and the sum of their rounds squared."""

    rounds: float
    won: float
    squares: float
    players: int
    turns: Turns

    def with_tail(self, won: float, rate: float) -> "_SoFar":
        rounds = self.rounds + 1 / rate
        squares = self.squares + won * rounds * rounds
        return self._replace(rounds=rounds, won=self.won + won, squares=squares)

    def can_neglect(self, chance: float) -> bool:
        """Whether the figures hold, whatever becomes of games with so much chance."""
        if chance > _CHANCE_ERROR * self.won:
            return False
        longest = self.rounds + self.turns.most_to_come / self.players + 1
        if math.isinf(longest):
            return chance <= 0 and self.rounds < _MOST_ROUNDS
        return 2 * chance * longest * longest <= _MOMENT_ERROR * self.squares


def _beyond_rounding(expected: Floats, found: Floats) -> float:
    """The sum of their differences. Each is judged by itself, so that a small one cannot hide."""
    return float(np.maximum(np.abs(found - expected) - _ROUNDING * np.abs(found), 0).sum())
