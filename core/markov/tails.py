"""The far end of a length distribution, beyond the turns that were stepped through.

Turns here count from the end of that head, and are floats because they can pass 2^63.
"""

import math
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, Protocol

import numpy as np

from ..arrays import Floats
from ..progress import checkpoint
from .turns import Turns

_NODES = 20
_FIRST_PANEL = 64
_LOW_BITS = 8
_POWER_BYTES = 400e6


class Tail(Protocol):
    @property
    def mass(self) -> float:
        """The chance of finishing on any of its turns."""

    @property
    def reach(self) -> float:
        """The turn beyond which nothing that matters is left."""

    @property
    def period(self) -> int:
        """The stride at which its chances change smoothly."""

    def at(self, turns: Floats) -> tuple[Floats, Floats]:
        """The chance of finishing on each turn, and after it."""


class Geometric(NamedTuple):
    """Once the spread of a token keeps its shape, the same share of it finishes on every turn."""

    mass: float
    rate: float
    period: int = 1

    @property
    def reach(self) -> float:
        return 45 / self.rate if self.mass else 0

    def at(self, turns: Floats) -> tuple[Floats, Floats]:
        fall = math.log1p(-self.rate) if self.rate < 1 else -1e3
        share = np.exp(fall * (turns - 1))
        return share * (self.mass * self.rate), share * (self.mass * (1 - self.rate))


@dataclass(frozen=True)
class Unknown:
    """A tail that cannot be worked out in reasonable time or memory."""

    mass: float
    reach, period = 1.0, 1

    def at(self, turns: Floats) -> tuple[Floats, Floats]:
        return np.full(len(turns), np.nan), np.full(len(turns), np.nan)


class Squared:
    """Any tail of a small chain, from the powers P, P², P⁴ and so on."""

    def __init__(self, turns: Turns, spread: Floats, finish: Floats, period: int) -> None:
        self.mass, self.period, self._spread = float(finish @ spread), period, spread
        self._columns = np.stack([turns.winning, turns.matrix @ finish])[:, :, None]
        for bit in range(_LOW_BITS):
            self._columns = np.concatenate([self._columns, turns.squared(bit) @ self._columns], 2)
        most = min(_POWER_BYTES // turns.matrix.nbytes, 200)
        self._powers = [turns.squared(_LOW_BITS)]
        while spread @ self._powers[-1] @ finish > 1e-40 and len(self._powers) < most:
            self._powers.append(turns.squared(_LOW_BITS + len(self._powers)))
        self.reach = 2.0 ** (_LOW_BITS + len(self._powers) - 1)

    def at(self, turns: Floats) -> tuple[Floats, Floats]:
        high, low = np.divmod(np.minimum(turns - 1, self.reach), 2**_LOW_BITS)
        high, which = np.unique(high, return_inverse=True)
        rows = np.tile(self._spread, (len(high), 1))
        for power in self._powers:
            checkpoint()
            high, bit = np.divmod(high, 2)
            rows[bit == 1] = rows[bit == 1] @ power
        ending, later = (rows @ self._columns)[:, which, low.astype(int)]
        return ending, later


def summation_rule(reach: float, period: int) -> tuple[Floats, Floats]:
    """Turns and weights whose weighted sum stands for the sum of a smooth tail over 1..reach."""
    nodes, weights = _panels(max(math.ceil(math.log2(max(reach, 1) / period / _FIRST_PANEL)), 0))
    turns = period * nodes[:, None] + np.arange(1, period + 1)
    return turns.ravel(), np.repeat(weights, period)


@cache
def _panels(octaves: int) -> tuple[Floats, Floats]:
    if not octaves:
        return np.arange(float(_FIRST_PANEL)), np.ones(_FIRST_PANEL)
    nodes, weights = _panels(octaves - 1)
    more_nodes, more_weights = _octave(_FIRST_PANEL * 2.0 ** (octaves - 1))
    return np.append(nodes, more_nodes), np.append(weights, more_weights)


def _octave(width: float) -> tuple[Floats, Floats]:
    """Gauss's rule for the sum over width..2·width-1, with its nodes moved to whole numbers."""
    k = np.arange(1, _NODES)
    links = np.sqrt(k**2 * (1 - (k / width) ** 2) / (4 * (4 * k**2 - 1)))  # Gram's polynomials
    middle = 1.5 * width - 0.5
    nodes = np.unique(np.round(middle + width * np.linalg.eigvalsh(np.diag(links, -1))))
    x = (nodes - middle) / width
    basis = [np.ones_like(x), x / links[0]]
    for degree in range(1, len(nodes) - 1):
        basis.append((x * basis[-1] - links[degree - 1] * basis[-2]) / links[degree])
    return nodes, width * np.linalg.inv(np.array(basis))[:, 0]
