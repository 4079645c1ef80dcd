"""The search for a layout: simulated annealing, one jump at a time, on the what-if map.

A first draft is laid longest jump first, steering toward the target. Each step then lifts one jump,
gets the exact mean for hundreds of replacements from one solve, draws one by

    cost = ugliness + pressure × miss (+ sd / mean, if steady),

and keeps it by Metropolis's rule. Pressure rises while the target is missed and eases while it is
met, so looks give way only as far as they must. With `any_layout` the step takes the nearest of
about 10,000 replacements, wandering over boards on the target until one happens to hit it closely.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from ...arrays import Floats
from ...errors import BoardError, require
from ...progress import checkpoint, stage
from ..board import RaceBoard
from .brief import TOLERANCE, Brief, Design, Effort
from .budget import Budget
from .draft import EMPTY, Draft
from .gauge import Gauge
from .looks import BREACH
from .options import Catalogue, Options
from .slots import slots_for

_PRECISION = 1e-9
_SLACK = 0.003  # a miss that costs nothing
_ENDLESS = 1e12
_BATCHES = 24
_STEPS_PER_SLOT = 16
_HOT, _COLD = 1.0, 0.1
_LEAST_PRESSURE, _MOST_PRESSURE = 20.0, 1e5
_STEADINESS = 150.0


class _Rank(NamedTuple):
    """Less is better, field by field."""

    breaches: int
    missed: bool
    cost: float


def design(board: RaceBoard, brief: Brief, effort: Effort) -> Iterator[Design]:
    """The best design so far, about ten times a second. There is at least one; the last is final.

    Locked jumps stay and the others are replaced. A senseless brief raises `BoardError` at once;
    one that leaves no way to make the game finish raises it once the search has given up.
    """
    require(effort.seed >= 0, f"A seed cannot be negative: {effort.seed}")
    bare = replace(board, notes="", jumps=tuple(jump for jump in board.jumps if jump.locked))
    return _Search(bare, brief, effort).designs()


class _Search:
    def __init__(self, bare: RaceBoard, brief: Brief, effort: Effort) -> None:
        self._brief, self._budget, self._gauge = brief, Budget(effort), Gauge(bare, brief)
        self._slots = slots_for(bare, brief)
        self._random = np.random.default_rng(effort.seed)
        self._catalogue = Catalogue(bare, self._slots, brief.any_layout, self._random)
        self._precise = brief.any_layout and not brief.steady
        empty = np.full(len(self._slots), EMPTY)
        self._draft = Draft(bare, empty, empty, sum(map(self._catalogue.vacancy, self._slots)))
        self._pressure, self._heat = _LEAST_PRESSURE, _HOT
        self._best: Design | None = None
        self._rank = _Rank(len(self._slots) * 2 + 1, True, math.inf)
        self._seen: set[int] = set()
        self._shown = 0.0

    def designs(self) -> Iterator[Design]:
        told = None
        for _ in self._work():
            if self._best and self._best is not told and self._budget.news_is_due():
                yield (told := self._best)
        if self._best is None:
            raise BoardError("No layout of these jumps was found on which the game is sure to end")
        checkpoint(1.0)
        if self._best is not told:
            yield self._best

    def _work(self) -> Iterator[None]:
        """Pauses after each step, outside the contexts that a step runs in."""
        with np.errstate(all="ignore"):
            self._lay()
            self._record()
        steps = min(max(_STEPS_PER_SLOT * len(self._slots), 200), 2000)
        idle = 0
        while self._slots and idle < 3:
            before, seen, began = self._rank, len(self._seen), self._budget.share
            for step in range(steps):
                yield
                if self._budget.spent or self._is_perfect():
                    return
                done = max(step / steps, (self._budget.share - began) / (1 - began))
                self._heat = _HOT * (_COLD / _HOT) ** done
                with self._stage(done), np.errstate(all="ignore"):
                    self._step()
                self._budget.steps += 1
            if self._one_cooling_will_do():
                return
            gained = self._rank < before._replace(cost=before.cost * 0.995)
            exploring = self._precise and not self._rank.missed and len(self._seen) > seen
            idle = 0 if gained or exploring else idle + 1

    def _is_perfect(self) -> bool:
        best, target = self._best, self._brief.target
        close = max(_PRECISION, 1e-13 * target)  # doubles hold no more of a long game
        return self._precise and best is not None and abs(best.achieved - target) <= close

    def _one_cooling_will_do(self) -> bool:
        return not (self._rank.missed or self._brief.steady or self._brief.any_layout)

    def _stage(self, cooled: float = 0.0):  # type: ignore[no-untyped-def]
        self._shown = max(self._shown, self._budget.share, cooled * self._one_cooling_will_do())
        return stage(min(int(1000 * self._shown), 999), 1000)

    def _lay(self) -> None:
        """Fill the slots a batch to a solve, closing an equal share of the gap with each."""
        waiting = [index for index, slot in enumerate(self._slots) if not slot.spare]
        batch = -(-len(waiting) // _BATCHES)
        solved, drift = self._draft.forecast, 0.0
        for done, index in enumerate(waiting):
            with self._stage():
                if done % batch == 0 and self._budget.share < 0.5:
                    solved, drift = self._draft.forecast, 0.0
                options = self._catalogue.options(self._draft, self._slots[index], solved, False)
                costs = options.prices
                if math.isfinite(solved.mean):
                    now = float(self._gauge.miss(solved.mean, solved.sd))
                    means = solved.rough_means(options.sources, options.ends)
                    effects = np.log(means / solved.mean)
                    wanted = -(now + drift) / math.sqrt(len(waiting) - done)
                    costs = costs + _LEAST_PRESSURE * np.abs(effects - wanted)
                choice = self._draw(costs)
                if choice is None or options.prices[choice] > BREACH / 2:
                    continue
                self._draft = _with(self._draft, index, options, choice)
                if math.isfinite(solved.mean):
                    drift += effects[choice]

    def _step(self) -> None:
        draft, index = self._draft, int(self._random.integers(len(self._slots)))
        slot, lifted = self._slots[index], self._lifted(index)
        solved = lifted.forecast
        options = self._catalogue.options(lifted, slot, solved, True)
        costs = self._costs(lifted, options)
        costs[(options.sources == draft.sources[index]) & (options.ends == draft.ends[index])] = (
            np.inf
        )
        choice = self._draw(costs)
        rivals = [lifted] if choice is None else [_with(lifted, index, options, choice), lifted]
        rival = min(rivals, key=self._cost) if not self._precise else rivals[0]
        if self._precise and self._cost(lifted) < self._cost(rival):
            rival = lifted
        if self._cost(rival) - self._cost(draft) <= self._heat * self._random.exponential():
            self._draft = rival
            self._seen.add(hash(rival.analysis.board.jumps))
        self._record()
        factor = 1.05 if self._miss(self._draft) > 0.7 * TOLERANCE else 0.98
        self._pressure = min(max(self._pressure * factor, _LEAST_PRESSURE), _MOST_PRESSURE)

    def _lifted(self, index: int) -> Draft:
        draft = self._draft
        if draft.sources[index] == EMPTY:
            return draft
        without, held = draft.holding(index, EMPTY, EMPTY, 0), slice(index, index + 1)
        slot = self._slots[index]
        price = self._catalogue.prices(without, slot, draft.sources[held], draft.ends[held])
        return draft.holding(index, EMPTY, EMPTY, -float(price[0]))

    def _costs(self, lifted: Draft, options: Options) -> Floats:
        solved, sources, ends = lifted.forecast, options.sources, options.ends
        if not (math.isfinite(solved.mean) and len(sources)):
            return options.prices.copy()
        means = solved.exact_means(sources, ends)
        if np.isnan(means).all():
            means = solved.rough_means(sources, ends)
        plain = self._gauge.is_exact and not self._brief.steady
        sds = 0.0 if plain else solved.rough_sds(sources, ends, means)
        misses = np.abs(self._gauge.miss(means, sds))
        if self._precise:
            return misses
        return (
            options.prices
            + self._pressure * np.maximum(misses - _SLACK, 0)
            + self._unsteadiness(means, sds)
        )

    def _draw(self, costs: Floats) -> int | None:
        """An index, with chances in proportion to exp(-cost / heat)."""
        if not self._precise:
            costs = costs - self._heat * self._random.gumbel(size=len(costs))
        costs = np.where(np.isnan(costs), np.inf, costs)
        return int(np.argmin(costs)) if np.isfinite(costs).any() else None

    def _unsteadiness(self, mean: Floats | float, sd: Floats | float) -> Floats | float:
        return _STEADINESS * np.log((sd + 0.1) / mean) if self._brief.steady else 0.0

    def _miss(self, draft: Draft) -> float:
        solved = draft.forecast
        return abs(float(self._gauge.miss(solved.mean, 0 if self._gauge.is_exact else solved.sd)))

    def _merit(self, draft: Draft) -> float:
        solved = draft.forecast
        return draft.ugliness + float(
            self._unsteadiness(solved.mean, solved.sd if self._brief.steady else 0)
        )

    def _cost(self, draft: Draft) -> float:
        if not math.isfinite(self._miss(draft)):
            return _ENDLESS * (1 + int(draft.forecast.traps.sum())) + draft.ugliness
        return self._merit(draft) + self._pressure * max(self._miss(draft) - _SLACK, 0)

    def _ranked(self, miss: float, met: bool) -> _Rank:
        draft = self._draft
        cost = (
            miss if self._precise or not met else self._merit(draft) + 300 * max(miss - _SLACK, 0)
        )
        return _Rank(round(draft.ugliness / BREACH), not met, cost)

    def _record(self) -> None:
        """Solve the draft in full if it seems the best so far, and keep it if it is."""
        draft, miss = self._draft, self._miss(self._draft)
        held = zip(self._slots, draft.sources, strict=True)
        if not math.isfinite(miss) or any(slot.needed and at == EMPTY for slot, at in held):
            return
        # Now and then regardless, lest a stale gauge hide every good draft.
        if self._ranked(miss, miss < TOLERANCE) < self._rank or self._budget.steps % 25 == 24:
            found = self._gauge.measure(draft.analysis)
            rank = self._ranked(abs(math.log(found.achieved / self._brief.target)), found.met)
            if math.isfinite(found.achieved) and rank < self._rank:
                self._best, self._rank = found, rank


def _with(draft: Draft, slot: int, options: Options, choice: int) -> Draft:
    source, end, price = options.sources[choice], options.ends[choice], options.prices[choice]
    return draft.holding(slot, int(source), int(end), float(price))
