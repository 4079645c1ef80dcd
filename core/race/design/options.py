"""Where a planned jump could go, and what each choice would add to the ugliness."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from ...arrays import Bools, Floats, Ints
from ..board import RaceBoard
from .draft import Draft
from .forecast import Forecast
from .plan import FreeSquares, PlannedJump
from .ugliness import BREACH, Ugliness

# An exact mean costs a solve for each source, so "exact" options have few sources. The price of a
# "hasty" option leaves out how it lies to the other jumps.
Precision = Literal["exact", "rough", "hasty"]

_PRICED = 700
_PAIRS_PRICED = 100_000
_UNPRICED = 12_000
_UNPRICED_SOURCES = 120
_CELLS_SOLVED = 100_000
_SAMPLES_IF_NEEDED = 8


@dataclass(frozen=True)
class Options:
    """Jumps that could be added, in order of source, and the ugliness that each would add."""

    sources: Ints
    ends: Ints
    prices: Floats


class OptionFinder:
    def __init__(
        self,
        base: RaceBoard,
        plan: list[PlannedJump],
        any_layout: bool,
        random: np.random.Generator,
    ) -> None:
        self._free_squares, self._random = FreeSquares(base, any_layout), random
        self._ugliness = None if any_layout else Ugliness(base, plan)
        self._may_form_rings = any_layout and base.rules.chain
        self._sample_size = max(
            min(_PAIRS_PRICED // (len(plan) + len(base.jumps) + 1), _PRICED), 32
        )
        self._most_sources = max(_CELLS_SOLVED // base.squares, 16)
        self.ugliness_when_empty = sum(map(self._price_if_empty, plan))

    def options(
        self, draft: Draft, planned: PlannedJump, solved: Forecast, precision: Precision = "exact"
    ) -> Options:
        """A sample of the allowed jumps."""
        may_start, may_end = self._free_squares.left_by(*draft.placed)
        if solved.traps.any() and (may_start & solved.traps).any():
            may_start, may_end = may_start & solved.traps, may_end & solved.can_finish
        for _ in range(_SAMPLES_IF_NEEDED if planned.needed else 1):
            sources, ends = self._pairs(planned, may_start, may_end, precision == "exact")
            keep = np.where(ends > sources, planned.ladder, planned.chute) & (ends != sources)
            if self._may_form_rings:
                keep &= _chain_ends(draft)[ends] != sources
            if keep.any():
                break
        sources, ends = sources[keep], ends[keep]
        return Options(sources, ends, self.prices(draft, planned, sources, ends, precision))

    def prices(
        self,
        draft: Draft,
        planned: PlannedJump,
        sources: Ints,
        ends: Ints,
        precision: Precision = "exact",
    ) -> Floats:
        """What each jump would add to the ugliness of a draft that lacks it."""
        ugliness, (others, their_ends) = self._ugliness, draft.placed
        if ugliness is None:
            return np.full(len(sources), -self._price_if_empty(planned))
        ladders, up = int((their_ends > others).sum()), ends > sources
        chutes = len(others) - ladders
        return (
            ugliness.price_alone(planned, sources, ends)
            + (
                0
                if precision == "hasty"
                else ugliness.price_beside(sources, ends, others, their_ends)
            )
            + ugliness.price_of_mix(ladders + up, chutes + ~up)
            - ugliness.price_of_mix(ladders, chutes)
            - self._price_if_empty(planned)
        )

    def _price_if_empty(self, planned: PlannedJump) -> float:
        if planned.needed:
            return 2 * BREACH
        return self._ugliness.price_if_empty(planned) if self._ugliness else 0.0

    def _pairs(
        self, planned: PlannedJump, may_start: Bools, may_end: Bools, exact: bool
    ) -> tuple[Ints, Ints]:
        random = self._random
        sources: Ints = np.flatnonzero(may_start)
        ends: Ints = np.flatnonzero(may_end)
        if not (len(sources) and len(ends)):
            return sources[:0], ends[:0]
        if exact:
            sources = self._sample_of(sources, self._most_sources)
        if self._ugliness is None:
            sources = self._sample_of(sources, _UNPRICED_SOURCES)
            ends = self._sample_of(
                ends, (_UNPRICED if exact else 4 * self._sample_size) // len(sources) + 1
            )
            return np.repeat(sources, len(ends)), np.tile(ends, len(sources))
        sources = random.choice(sources, self._sample_size)
        likely = self._ugliness.ends_for(planned, sources, random)
        # A crowded board or an extreme target may need an unlikely end.
        from_anywhere = self._sample_size // 4
        likely[:from_anywhere] = random.choice(ends, from_anywhere)
        keep = may_end[likely]
        return np.divmod(np.unique(sources[keep] * len(may_end) + likely[keep]), len(may_end))

    def _sample_of(self, squares: Ints, most: int) -> Ints:
        if len(squares) <= most:
            return squares
        return np.sort(self._random.choice(squares, most, replace=False))


def _chain_ends(draft: Draft) -> Ints:
    """By square, where chained jumps would leave a token."""
    onward = np.arange(draft.base.squares + 1)
    sources, ends = draft.placed
    onward[sources] = ends
    for _ in range(len(sources).bit_length()):
        onward = onward[onward]
    return onward
