"""The distribution of the turn on which one token finishes."""

import math
from collections.abc import Iterator

import numpy as np

from ..arrays import Floats, everywhere
from ..lazy import lazy
from ..progress import checkpoint
from .chain import Chain
from .condensed import USUAL_SOLVES, condensed
from .spliced import Spliced
from .tails import Geometric, Squared, Tail, Unknown, summation_rule
from .turns import MAX_DENSE, MOST_WORK, Block

_HEAD_BEFORE_SQUARING = 16_384
_LONGEST_HEAD = 1_000_000
_BEYOND_FLOATS = 1e60
_LOOSEST = 1e-10
_LONGEST_PERIOD = 512


class Curve:
    """The early turns (the head) are stepped through; a formula (the tail) gives the later ones."""

    def __init__(self, chain: Chain, start: int) -> None:
        self.chain, self.start = chain, start

    @lazy
    def fewest(self) -> int | None:
        return self.chain.fewest_turns(self.start)

    @lazy
    def lengths(self) -> Spliced:
        return Spliced(*self._head_and_tail(), float(self.chain.never[self.start]))

    def _head_and_tail(self) -> tuple[Floats, Tail]:
        """Step until a geometric tail with the exact mean also predicts the next turns."""
        chain = self.chain
        whole, mean = float(chain.finish[self.start]), float(chain.to_go[self.start])
        if not mean < _BEYOND_FLOATS:
            return np.zeros(1), Unknown(whole)
        turns = chain.turns_from(self.start)
        ahead = np.array([chain.finish * chain.playing, chain.to_go]).take(turns.states, axis=1)
        ahead[np.isnan(ahead)] = 0  # such states are out of this token's reach
        # A long game has more rounding in it, and on a large board each further digit is slow.
        tolerance = whole * (min(1e-12 + 1e-15 * mean, _LOOSEST) if turns.is_small else _LOOSEST)
        squarable = len(turns.states) <= MAX_DENSE
        most = min(_HEAD_BEFORE_SQUARING if squarable else _LONGEST_HEAD, MOST_WORK / turns.effort)
        endings: list[Floats] = [np.zeros(1)]
        spread, stepped = turns.on(self.start), 0
        blocks = self._blocks(spread, ahead, tolerance / 10)
        while True:
            mass, to_go = ahead.dot(spread).tolist()
            rate = min(mass / to_go, 1.0) if to_go > 0 else 1.0
            tail: Tail = Geometric(mass, rate)
            # However little is left, its shape matters to a race if it lasts long enough.
            if mass <= tolerance / 10 and to_go <= tolerance * stepped:
                break
            ending, following = next(blocks)
            slack = tolerance * rate
            if stepped and abs(ending[0] - mass * rate) <= slack:
                predicted, _ = tail.at(np.arange(1.0, len(ending) + 1))
                if everywhere(np.abs(ending - predicted) <= slack):
                    break
            if stepped >= most:
                tail = self._squared(spread, ahead, endings) if squarable else Unknown(mass)
                break
            checkpoint(max(stepped / most, min(stepped / (3 * mean + 1), 0.9)))
            endings.append(ending)
            spread, stepped = following, stepped + len(ending)
        return np.concatenate(endings), tail

    def _blocks(self, spread: Floats, ahead: Floats, tolerance: float) -> Iterator[Block]:
        """Endless blocks of turns: `condensed` where that is quicker and as good, else stepped."""
        turns, moves = self.chain.turns_from(self.start), self.chain.fundamental
        # A try waits until stepping has cost as much again, so failures at most double the work.
        price = math.inf if turns.is_small else USUAL_SOLVES * moves.effort / turns.effort
        stepped, next_try, begun = 0, price, False
        while True:
            block = None
            if begun and stepped >= next_try:
                block = condensed(turns, moves, spread, ahead, tolerance)
                next_try = stepped + max(3 * price, stepped / 2)
            if block is None:
                block = turns.block(spread, first=not stepped)
                stepped += len(block.ending)
                # Until then the chances are too small for a stand-in to keep their digits.
                begun = begun or block.ending[-1] > tolerance / 100
            yield block
            spread = block.spread

    def _squared(self, spread: Floats, ahead: Floats, endings: list[Floats]) -> Tail:
        """A tail from powers of the matrix, for a game too slow to settle into a geometric one."""
        turns = self.chain.turns_from(self.start)
        for period in _likely_periods(np.concatenate(endings)):
            tail = Squared(turns, spread, ahead[0], period)
            # The exact mass and mean are known, so they show whether sums over this tail are sound.
            nodes, weights = summation_rule(tail.reach, period)
            shares = tail.at(nodes)[0] * weights
            if np.allclose([shares.sum(), shares @ nodes], ahead @ spread, rtol=2e-10, atol=1e-13):
                return tail
        return Unknown(float(ahead[0] @ spread))


def _likely_periods(ending: Floats) -> list[int]:
    """1, and the strides at which the last turns look smoothest.

    A token that nearly always goes round the same ring finishes periodically for a very long
    time, though the graph of its moves has no period.
    """
    last = np.arange(len(ending) * 7 // 8, len(ending))
    roughness = [
        np.abs(ending[last] - 2 * ending[last - period] + ending[last - 2 * period]).sum()
        for period in range(1, min(_LONGEST_PERIOD, len(ending) // 3) + 1)
    ]
    # Below rounding, all strides are equally smooth, and the shortest is the best.
    ranked = np.argsort(np.maximum(roughness, 1e-13 * ending[last].sum()), kind="stable")
    return list(dict.fromkeys([1, *(ranked[:3] + 1).tolist()]))
