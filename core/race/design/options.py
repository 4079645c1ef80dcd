"""Where a planned jump could go, and what each choice would add to the ugliness."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from ...arrays import Bools, Floats, Ints
from ..board import RaceBoard
from .draft import Draft
from .forecast import Forecast
from .plan import PlannedJump, Room
from .ugliness import BREACH, Ugliness

# Exact means cost a solve for each source, so those options have few. Haste ignores neighbours.
Care = Literal["exact", "rough", "hasty"]

_PRICED = 700
_PAIRS_PRICED = 100_000
_UNPRICED = 12_000
_UNPRICED_SOURCES = 120
_CELLS_SOLVED = 100_000
_SAMPLES_IF_NEEDED = 8


@dataclass(frozen=True)
class Options:
    """In order of source."""

    sources: Ints
    ends: Ints
    prices: Floats


class Catalogue:
    def __init__(
        self,
        bare: RaceBoard,
        plan: list[PlannedJump],
        any_layout: bool,
        random: np.random.Generator,
    ) -> None:
        self._room, self._random = Room(bare, any_layout), random
        self._ugliness = None if any_layout else Ugliness(bare, plan)
        self._rings = any_layout and bare.rules.chain
        self._sample = max(min(_PAIRS_PRICED // (len(plan) + len(bare.jumps) + 1), _PRICED), 32)
        self._solvable = max(_CELLS_SOLVED // bare.squares, 16)
        self.all_vacant = sum(map(self._vacancy, plan))

    def options(
        self, draft: Draft, planned: PlannedJump, solved: Forecast, care: Care = "exact"
    ) -> Options:
        """A sample of the allowed jumps."""
        may_start, may_end = self._room.beside(*draft.placed)
        if solved.traps.any() and (may_start & solved.traps).any():
            may_start, may_end = may_start & solved.traps, may_end & solved.havens
        for _ in range(_SAMPLES_IF_NEEDED if planned.needed else 1):
            sources, ends = self._pairs(planned, may_start, may_end, care == "exact")
            keep = np.where(ends > sources, planned.ladder, planned.chute) & (ends != sources)
            if self._rings:
                keep &= _chain_ends(draft)[ends] != sources
            if keep.any():
                break
        sources, ends = sources[keep], ends[keep]
        return Options(sources, ends, self.prices(draft, planned, sources, ends, care))

    def prices(
        self, draft: Draft, planned: PlannedJump, sources: Ints, ends: Ints, care: Care = "exact"
    ) -> Floats:
        """What each jump would add to the ugliness of a draft that lacks it."""
        ugliness, (others, their_ends) = self._ugliness, draft.placed
        if ugliness is None:
            return np.full(len(sources), -self._vacancy(planned))
        ladders, up = int((their_ends > others).sum()), ends > sources
        chutes = len(others) - ladders
        return (
            ugliness.alone(planned, sources, ends)
            + (0 if care == "hasty" else ugliness.beside(sources, ends, others, their_ends))
            + ugliness.mix(ladders + up, chutes + ~up)
            - ugliness.mix(ladders, chutes)
            - self._vacancy(planned)
        )

    def _vacancy(self, planned: PlannedJump) -> float:
        if planned.needed:
            return 2 * BREACH
        return self._ugliness.vacancy(planned) if self._ugliness else 0.0

    def _pairs(
        self, planned: PlannedJump, may_start: Bools, may_end: Bools, exact: bool
    ) -> tuple[Ints, Ints]:
        random = self._random
        sources: Ints = np.flatnonzero(may_start)
        ends: Ints = np.flatnonzero(may_end)
        if not (len(sources) and len(ends)):
            return sources[:0], ends[:0]
        if exact:
            sources = self._some(sources, self._solvable)
        if self._ugliness is None:
            sources = self._some(sources, _UNPRICED_SOURCES)
            ends = self._some(ends, (_UNPRICED if exact else 4 * self._sample) // len(sources) + 1)
            return np.repeat(sources, len(ends)), np.tile(ends, len(sources))
        sources = random.choice(sources, self._sample)
        likely = self._ugliness.ends_for(planned, sources, random)
        # A few ends from anywhere serve crowded boards and far-fetched targets.
        wild = self._sample // 4
        likely[:wild] = random.choice(ends, wild)
        keep = may_end[likely]
        return np.divmod(np.unique(sources[keep] * len(may_end) + likely[keep]), len(may_end))

    def _some(self, squares: Ints, most: int) -> Ints:
        if len(squares) <= most:
            return squares
        return np.sort(self._random.choice(squares, most, replace=False))


def _chain_ends(draft: Draft) -> Ints:
    """By square, where chained jumps would leave a token."""
    onward = np.arange(draft.bare.squares + 1)
    sources, ends = draft.placed
    onward[sources] = ends
    for _ in range(len(sources).bit_length()):
        onward = onward[onward]
    return onward
