"""The search for a layout: simulated annealing, one jump at a time, with the forecasts of `whatif`.

A first draft is laid longest jump first, steering toward the target. Each step then lifts one
jump, gets the exact mean for hundreds of replacements from one solve, draws one by its cost (looks
and miss together; see `judge`), and keeps it by Metropolis's rule. One cooling is enough if it
meets the target; otherwise, or to be steady, cooling repeats while it gains anything.

With `any_layout` a step takes the replacement nearest the target, so the search wanders over
boards that all but hit it, and from each tries to close the gap with a new pair of jumps.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from msgspec.structs import replace

from ...arrays import Floats
from ...errors import BoardError, require
from ...progress import checkpoint, stage
from ..board import RaceBoard
from .brief import Brief, Design, Effort
from .budget import Budget
from .draft import EMPTY, Draft
from .judge import Judge
from .options import OptionFinder, Options
from .pairs import can_pair, nearest_pair
from .plan import kept_jumps, plan_jumps
from .target import Target
from .ugliness import BREACH

_BATCHES = 24
_STEPS_PER_JUMP, _FEWEST_STEPS, _MOST_STEPS = 18, 300, 2000
_HOT, _COLD = 1.0, 0.1
_MOST_IDLE_COOLINGS = 2
_TRIES = 4
_STEPS_BETWEEN_CHECKS = 25


def design(board: RaceBoard, brief: Brief, effort: Effort) -> Iterator[Design]:
    """The best design so far, about ten times a second. There is at least one; the last is final.

    All but the `kept_jumps` are replaced. A senseless brief raises `BoardError` at once;
    one that leaves no way to make the game finish raises it once the search has given up.
    """
    require(effort.seed >= 0, f"A seed cannot be negative: {effort.seed}")
    kept = kept_jumps(board)
    bends = {jump.source: bend for jump in kept if (bend := board.bends.get(jump.source))}
    # The new board is printed without any pieces that a house rule took out of the old one.
    house_rules = tuple(rule for rule in board.house_rules if not rule.swaps)
    base = replace(board, jumps=kept, bends=bends, house_rules=house_rules)
    return _Search(base, brief, effort).designs()


class _Search:
    def __init__(self, base: RaceBoard, brief: Brief, effort: Effort) -> None:
        self._budget, self._target = Budget(effort, base.squares), Target(base, brief)
        self._plan = plan_jumps(base, brief)
        self._judge = Judge(brief, self._target, len(self._plan))
        self._random = np.random.default_rng(effort.seed)
        self._finder = OptionFinder(base, self._plan, brief.any_layout, self._random)
        self._draft = Draft.empty(base, len(self._plan), self._finder.ugliness_when_empty)
        self._needed = np.array([planned.needed for planned in self._plan], bool)
        self._goes_on_once_met = brief.steady or brief.any_layout
        self._seen: set[int] = set()
        self._temperature, self._progress = _HOT, 0.0

    def designs(self) -> Iterator[Design]:
        judge, empty, reported = self._judge, self._draft, None
        for _ in self._work():
            if judge.best and judge.best is not reported and self._budget.report_is_due():
                yield (reported := judge.best)
        if judge.best is None:
            with self._reporting():
                self._consider(empty)
        if judge.best is None:
            raise BoardError("No way was found to fit these jumps so that the game is sure to end")
        with self._reporting():
            final = self._target.confirm(judge.best)
        checkpoint(1.0)
        if final is not reported:
            yield final

    def _work(self) -> Iterator[None]:
        """Pauses between steps, so that no context of ours is open while the caller runs."""
        judge, budget = self._judge, self._budget
        self._lay_first_draft()
        steps = min(max(_STEPS_PER_JUMP * len(self._plan), _FEWEST_STEPS), _MOST_STEPS)
        steps, idle = min(steps, 20 * self._draft.base.squares), 0
        while self._plan and idle < _MOST_IDLE_COOLINGS:
            before, seen = judge.rank, len(self._seen)
            for cooled in budget.cooling(steps):
                yield
                if judge.has_perfect:
                    return
                self._temperature = _HOT * (_COLD / _HOT) ** cooled
                with self._reporting(cooled):
                    self._step()
                    judge.adjust_pressure(self._draft, cooled)
            if budget.spent or self._is_last_cooling():
                return
            wandering = judge.wants_exact_mean and not judge.rank.missed and len(self._seen) > seen
            idle = 0 if wandering or judge.rank.clearly_beats(before) else idle + 1

    def _is_last_cooling(self) -> bool:
        return not (self._goes_on_once_met or self._judge.rank.missed)

    @contextmanager
    def _reporting(self, cooled: float = 0.0) -> Iterator[None]:
        """Report our progress in place of each solve's own. Forecasts may be inf or nan."""
        self._progress = max(self._progress, self._budget.share)
        if self._is_last_cooling():
            self._progress = max(self._progress, cooled)
        with stage(min(int(self._progress * 1e6), 999_999), 1_000_000), np.errstate(all="ignore"):
            yield

    def _lay_first_draft(self) -> None:
        """Place the planned jumps, a batch to each solve, each closing some of the gap."""
        waiting = [index for index, planned in enumerate(self._plan) if not planned.spare]
        batch = math.ceil(len(waiting) / _BATCHES)
        for done, index in enumerate(waiting):
            with self._reporting():
                if done == 0 or (done % batch == 0 and not self._budget.spent):
                    solved, gap = self._draft.forecast, -self._judge.miss(self._draft)
                planned = self._plan[index]
                late = self._budget.share > 0.25 + 0.4 * done / len(waiting)
                if late and not planned.needed:
                    continue
                options = self._finder.options(
                    self._draft, planned, solved, "hasty" if late else "rough"
                )
                costs, effects = options.prices, np.zeros(len(options.prices))
                if math.isfinite(gap):
                    effects = np.log(
                        solved.rough_means(options.sources, options.ends) / solved.mean
                    )
                    wanted = gap / math.sqrt(len(waiting) - done)
                    costs = costs + self._judge.pressure * np.abs(effects - wanted)
                choice = self._pick(costs)
                if choice is not None and options.prices[choice] < BREACH / 2:
                    self._draft = _with_option(self._draft, index, options, choice)
                    gap -= effects[choice]
        with self._reporting():
            self._consider(self._draft)

    def _step(self) -> None:
        judge, draft = self._judge, self._draft
        index = int(self._random.integers(len(self._plan)))
        lifted = self._without_jump(draft, index)
        rival = min(self._with_another_jump(lifted, index), lifted, key=judge.cost)
        if judge.cost(rival) - judge.cost(draft) <= self._temperature * self._random.exponential():
            self._draft = rival
        # Now and then it is solved anyway, since an outdated guess could reject every draft.
        self._consider(self._draft, self._budget.steps % _STEPS_BETWEEN_CHECKS == 0)
        if judge.wants_exact_mean and not judge.rank.missed:
            self._seen.add(hash(self._draft.analysis.board.jumps))
            self._try_a_pair()

    def _with_another_jump(self, lifted: Draft, index: int) -> Draft:
        """The draft with a different jump in the place of the one lifted, if any is allowed."""
        held = self._draft
        options = self._finder.options(lifted, self._plan[index], lifted.forecast)
        costs, refilled = self._judge.costs(lifted, options), lifted
        is_the_same = (options.sources == held.sources[index]) & (options.ends == held.ends[index])
        costs[is_the_same] = np.inf
        for _ in range(_TRIES):
            if (choice := self._pick(costs)) is None:
                break
            refilled = _with_option(lifted, index, options, choice)
            if math.isfinite(refilled.forecast.mean):
                break
            # A rough forecast cannot tell long from endless, and would offer this square again.
            costs[options.sources == options.sources[choice]] = np.inf
        return refilled

    def _try_a_pair(self) -> None:
        draft = self._draft
        if not (len(self._plan) > 1 and self._target.is_exact and can_pair(draft.analysis.chain)):
            return
        one, other = self._random.choice(len(self._plan), 2, replace=False).tolist()
        lifted = self._without_jump(self._without_jump(draft, one), other)
        solved = lifted.forecast
        first = self._finder.options(lifted, self._plan[one], solved)
        second = self._finder.options(lifted, self._plan[other], solved)
        mean = draft.forecast.mean * math.exp(-self._judge.miss(draft))
        checkpoint()
        if pair := nearest_pair(lifted.analysis.chain, first, second, mean):
            self._consider(
                _with_option(_with_option(lifted, one, first, pair[0]), other, second, pair[1])
            )

    def _consider(self, draft: Draft, always_solve: bool = False) -> None:
        if (draft.sources[self._needed] != EMPTY).all():
            self._judge.consider(draft, always_solve)

    def _without_jump(self, draft: Draft, index: int) -> Draft:
        if draft.sources[index] == EMPTY:
            return draft
        without, held = draft.with_jump(index, EMPTY, EMPTY, 0), slice(index, index + 1)
        planned = self._plan[index]
        price = self._finder.prices(without, planned, draft.sources[held], draft.ends[held])
        return draft.with_jump(index, EMPTY, EMPTY, -float(price[0]))

    def _pick(self, costs: Floats) -> int | None:
        """An index, with chances as exp(-cost / temperature); for an exact mean, the cheapest."""
        if not self._judge.wants_exact_mean:
            costs = costs - self._temperature * self._random.gumbel(size=len(costs))
        known = np.flatnonzero(np.isfinite(costs))
        if not len(known):
            return None
        return int(self._random.choice(known[costs[known] == costs[known].min()]))


def _with_option(draft: Draft, index: int, options: Options, choice: int) -> Draft:
    source, end, price = options.sources[choice], options.ends[choice], options.prices[choice]
    return draft.with_jump(index, int(source), int(end), float(price))
