"""The distribution of the turn on which one token finishes."""

import math
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..lazy import lazy
from ..progress import checkpoint
from .chain import Chain
from .fundamental import TRUSTED_STAY
from .tails import Geometric, Squared, Tail, Unknown, summation_rule
from .turns import BLOCK, MAX_DENSE

_HEAD_OF_SMALL = 16_384
_HEAD_OF_LARGE = 1_000_000
_MOST_WORK = 4e10  # moves followed in all, about half a minute
_BEYOND_FLOATS = 1e60
_BLOCK_TURNS = np.arange(1.0, BLOCK + 1)


@dataclass(frozen=True)
class Odds:
    """For some turns: the chance of finishing on each, by each, and not by each."""

    ending: Floats
    done: Floats
    left: Floats


class Curve:
    """A head found turn by turn, and a tail that carries all the rest."""

    def __init__(self, chain: Chain, start: int) -> None:
        self.chain, self.start = chain, start

    @lazy
    def fewest(self) -> int | None:
        moves = self.chain.shortest(self.start)
        return None if moves is None else int(self.chain.ticks[moves].sum())

    @property
    def last(self) -> int:
        """The last turn of the head."""
        return len(self._parts[0].ending) - 1

    @property
    def tail(self) -> Tail:
        return self._parts[1]

    def at(self, turns: Floats) -> Odds:
        head, tail, mass = self._parts
        index = np.minimum(turns, self.last).astype(int)
        odds = Odds(head.ending[index], head.done[index], head.left[index])
        if (beyond := turns > self.last).any():
            odds.ending[beyond], later = tail.at(turns[beyond] - self.last)
            odds.done[beyond] = np.minimum(head.done[-1] + (mass - later), 1)
            odds.left[beyond] = self.chain.never[self.start] + later
        return odds

    @lazy
    def _parts(self) -> tuple[Odds, Tail, float]:
        ending, tail, mass = self._step()
        later = np.append(np.cumsum(ending[:0:-1])[::-1], 0) + mass
        done = np.minimum(np.cumsum(ending), 1)
        return Odds(ending, done, later + self.chain.never[self.start]), tail, mass

    def _step(self) -> tuple[Floats, Tail, float]:
        """Step until a geometric tail with the exact mean also predicts the next turns."""
        chain, turns = self.chain, self.chain.turns_from(self.start)
        finish, to_go = (chain.finish * chain.playing)[turns.states], chain.to_go[turns.states]
        whole, mean = float(chain.finish[self.start]), float(chain.to_go[self.start])
        if not to_go.max() < _BEYOND_FLOATS:
            return np.zeros(1), Unknown(), whole
        tolerance = whole * (1e-12 + 1e-15 * min(mean, TRUSTED_STAY))
        small = len(turns.states) <= MAX_DENSE
        most = _HEAD_OF_SMALL if small else min(_HEAD_OF_LARGE, _MOST_WORK / len(chain.ticks))
        endings: list[Floats] = [np.zeros(1)]
        spread = turns.on(self.start)
        for ending, following in turns.blocks(spread):
            mass = float(spread @ finish)
            rate = min(mass / float(spread @ to_go), 1.0) if mass else 1.0
            tail: Tail = Geometric(mass, rate)
            slack = tolerance * rate
            if abs(ending[0] - mass * rate) <= slack and len(endings) > 2:
                if np.abs(ending - tail.at(_BLOCK_TURNS)[0]).max() <= slack:
                    break
            if len(endings) * BLOCK > most:
                tail = self._squared(spread, endings) if small else Unknown()
                break
            checkpoint(min(len(endings) * BLOCK / min(most, 3 * mean + 1), 0.99))
            endings.append(ending)
            spread = following
        return np.concatenate(endings), tail, mass

    def _squared(self, spread: Floats, endings: list[Floats]) -> Tail:
        chain, turns = self.chain, self.chain.turns_from(self.start)
        finish = (chain.finish * chain.playing)[turns.states]
        gaps = np.diff(np.flatnonzero(np.concatenate(endings[len(endings) // 2 :])))
        tail = Squared(turns, spread, finish, math.gcd(*gaps.tolist()) or 1)
        # The exact mass and mean are known, so they show whether sums over this tail are sound.
        nodes, weights = summation_rule(tail.reach, tail.period)
        shares = tail.at(nodes)[0] * weights
        exact = [spread @ finish, spread @ chain.to_go[turns.states]]
        sound = np.allclose([shares.sum(), shares @ nodes], exact, rtol=2e-10, atol=1e-13)
        return tail if sound else Unknown()
