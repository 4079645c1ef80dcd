"""The two jumps that together come nearest to a mean, out of about a hundred million pairs.

Two jumps far apart hardly affect each other, so sorting by effect finds each jump's few likely
partners. Those pairs get the exact mean: `whatif`'s update, at rank 2.
"""

from typing import NamedTuple

import numpy as np

from ...arrays import Floats, Ints
from ..solve.chain import RaceChain
from ..solve.whatif import TRUSTED_PIVOT, landings_to_come
from .options import Options

_PARTNERS = np.arange(-1, 1)


class _Changes(NamedTuple):
    """By jump: the states that a landing led to and will lead to, and the turns that this adds."""

    column: Ints
    old: Ints
    new: Ints
    gain: Floats
    pivot: Floats

    def at(self, indices: Ints) -> "_Changes":
        return _Changes._make(field[indices] for field in self)


def can_pair(chain: RaceChain) -> bool:
    """Runs of totals and chained jumps would raise the rank."""
    return chain.states.streaks == 1 and not chain.board.rules.chain


def nearest_pair(
    chain: RaceChain, first: Options, second: Options, mean: float
) -> tuple[int, int] | None:
    """An index into each of the options."""
    start, squares = (
        chain.state_on(chain.board.rules.start),
        np.union1d(first.sources, second.sources),
    )
    if not (len(first.sources) and len(second.sources) and chain.certain[start]):
        return None
    landings = landings_to_come(chain, squares)[..., 0]
    a, b = (_changes(chain, landings, squares, options) for options in (first, second))
    wanted, uses = mean - chain.mean[start], landings[start]
    effects_a, effects_b = (uses[each.column] * each.gain / each.pivot for each in (a, b))

    order = np.argsort(effects_b)
    places = np.searchsorted(effects_b[order], wanted - effects_a)
    i = np.repeat(np.arange(len(places)), len(_PARTNERS))
    j = order.take((places[:, None] + _PARTNERS).ravel(), mode="clip")
    a, b = a.at(i), b.at(j)

    a_feeds_b = landings[a.new, b.column] - landings[a.old, b.column]
    b_feeds_a = landings[b.new, a.column] - landings[b.old, a.column]
    pivot = a.pivot * b.pivot - a_feeds_b * b_feeds_a
    effects = (
        uses[a.column] * (b.pivot * a.gain + a_feeds_b * b.gain)
        + uses[b.column] * (a.pivot * b.gain + b_feeds_a * a.gain)
    ) / pivot
    sound = np.flatnonzero((a.column != b.column) & (pivot > TRUSTED_PIVOT) & np.isfinite(effects))
    if not len(sound):
        return None
    best = sound[np.argmin(np.abs(effects[sound] - wanted))]
    return int(i[best]), int(j[best])


def _changes(chain: RaceChain, landings: Floats, squares: Ints, options: Options) -> _Changes:
    column, no_streak = np.searchsorted(squares, options.sources), np.zeros(1, int)
    old, new = (
        chain.rules.land(options.sources, no_streak),
        chain.rules.alight(options.ends, no_streak),
    )
    gain = new.ends_turn + chain.mean[new.state] - old.ends_turn - chain.mean[old.state]
    pivot = 1 - landings[new.state, column] + landings[old.state, column]
    return _Changes(column, old.state, new.state, gain, pivot)
