"""The search for a layout: simulated annealing, one jump at a time, on the what-if map.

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
from .options import Catalogue, Options
from .pairs import can_pair, nearest_pair
from .plan import kept_jumps, plan_jumps
from .target import Target
from .ugliness import BREACH

_BATCHES = 24
_STEPS_PER_JUMP, _FEWEST_STEPS, _MOST_STEPS = 18, 300, 2000
_HOT, _COLD = 1.0, 0.1
_IDLE_COOLINGS = 2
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
    bare = replace(board, jumps=kept, bends=bends, house_rules=house_rules)
    return _Search(bare, brief, effort).designs()


class _Search:
    def __init__(self, bare: RaceBoard, brief: Brief, effort: Effort) -> None:
        self._budget, self._target = Budget(effort, bare.squares), Target(bare, brief)
        self._plan = plan_jumps(bare, brief)
        self._judge = Judge(brief, self._target, len(self._plan))
        self._random = np.random.default_rng(effort.seed)
        self._catalogue = Catalogue(bare, self._plan, brief.any_layout, self._random)
        self._draft = Draft.empty(bare, len(self._plan), self._catalogue.all_vacant)
        self._needed = np.array([planned.needed for planned in self._plan], bool)
        self._persists = brief.steady or brief.any_layout
        self._seen: set[int] = set()
        self._heat, self._shown = _HOT, 0.0

    def designs(self) -> Iterator[Design]:
        judge, empty, told = self._judge, self._draft, None
        for _ in self._work():
            if judge.best and judge.best is not told and self._budget.news_is_due():
                yield (told := judge.best)
        if judge.best is None:
            with self._working():
                self._offer(empty)
        if judge.best is None:
            raise BoardError("No way was found to fit these jumps so that the game is sure to end")
        with self._working():
            final = self._target.confirm(judge.best)
        checkpoint(1.0)
        if final is not told:
            yield final

    def _work(self) -> Iterator[None]:
        """Pauses between steps, so that no context of ours is open while the caller runs."""
        judge, budget = self._judge, self._budget
        self._lay()
        steps = min(max(_STEPS_PER_JUMP * len(self._plan), _FEWEST_STEPS), _MOST_STEPS)
        steps, idle = min(steps, 20 * self._draft.bare.squares), 0
        while self._plan and idle < _IDLE_COOLINGS:
            before, seen = judge.rank, len(self._seen)
            for cooled in budget.cooling(steps):
                yield
                if judge.has_perfect:
                    return
                self._heat = _HOT * (_COLD / _HOT) ** cooled
                with self._working(cooled):
                    self._step()
                    judge.press(self._draft, cooled)
            if budget.spent or self._is_last_cooling():
                return
            wandering = judge.precise and not judge.rank.missed and len(self._seen) > seen
            idle = 0 if wandering or judge.rank.clearly_beats(before) else idle + 1

    def _is_last_cooling(self) -> bool:
        return not (self._persists or self._judge.rank.missed)

    @contextmanager
    def _working(self, cooled: float = 0.0) -> Iterator[None]:
        """Report our progress in place of each solve's own. Forecasts may be inf or nan."""
        self._shown = max(self._shown, self._budget.share, cooled * self._is_last_cooling())
        with stage(min(int(self._shown * 1e6), 999_999), 1_000_000), np.errstate(all="ignore"):
            yield

    def _lay(self) -> None:
        """Place the planned jumps, a batch to each solve, each closing some of the gap."""
        waiting = [index for index, planned in enumerate(self._plan) if not planned.spare]
        batch = -(-len(waiting) // _BATCHES)
        for done, index in enumerate(waiting):
            with self._working():
                if done == 0 or (done % batch == 0 and not self._budget.spent):
                    solved, gap = self._draft.forecast, -self._judge.miss(self._draft)
                planned, late = (
                    self._plan[index],
                    self._budget.share > 0.25 + 0.4 * done / len(waiting),
                )
                if late and not planned.needed:
                    continue
                options = self._catalogue.options(
                    self._draft, planned, solved, "hasty" if late else "rough"
                )
                costs, effects = options.prices, np.zeros(len(options.prices))
                if math.isfinite(gap):
                    effects = np.log(
                        solved.rough_means(options.sources, options.ends) / solved.mean
                    )
                    wanted = gap / math.sqrt(len(waiting) - done)
                    costs = costs + self._judge.pressure * np.abs(effects - wanted)
                choice = self._draw(costs)
                if choice is not None and options.prices[choice] < BREACH / 2:
                    self._draft = _with(self._draft, index, options, choice)
                    gap -= effects[choice]
        with self._working():
            self._offer(self._draft)

    def _step(self) -> None:
        judge, draft = self._judge, self._draft
        index = int(self._random.integers(len(self._plan)))
        lifted = self._lifted(draft, index)
        rival = min(self._refilled(lifted, index), lifted, key=judge.cost)
        if judge.cost(rival) - judge.cost(draft) <= self._heat * self._random.exponential():
            self._draft = rival
        # Now and then regardless, lest a stale estimate hide every good draft.
        self._offer(self._draft, self._budget.steps % _STEPS_BETWEEN_CHECKS == 0)
        if judge.precise and not judge.rank.missed:
            self._seen.add(hash(self._draft.analysis.board.jumps))
            self._try_a_pair()

    def _refilled(self, lifted: Draft, index: int) -> Draft:
        """With another jump than the one lifted, if there is any."""
        held = self._draft
        options = self._catalogue.options(lifted, self._plan[index], lifted.forecast)
        costs, refilled = self._judge.costs(lifted, options), lifted
        costs[(options.sources == held.sources[index]) & (options.ends == held.ends[index])] = (
            np.inf
        )
        for _ in range(_TRIES):
            if (choice := self._draw(costs)) is None:
                break
            refilled = _with(lifted, index, options, choice)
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
        lifted = self._lifted(self._lifted(draft, one), other)
        solved = lifted.forecast
        first = self._catalogue.options(lifted, self._plan[one], solved)
        second = self._catalogue.options(lifted, self._plan[other], solved)
        mean = draft.forecast.mean * math.exp(-self._judge.miss(draft))
        checkpoint()
        if pair := nearest_pair(lifted.analysis.chain, first, second, mean):
            self._offer(_with(_with(lifted, one, first, pair[0]), other, second, pair[1]))

    def _offer(self, draft: Draft, regardless: bool = False) -> None:
        if (draft.sources[self._needed] != EMPTY).all():
            self._judge.consider(draft, regardless)

    def _lifted(self, draft: Draft, index: int) -> Draft:
        if draft.sources[index] == EMPTY:
            return draft
        without, held = draft.holding(index, EMPTY, EMPTY, 0), slice(index, index + 1)
        planned = self._plan[index]
        price = self._catalogue.prices(without, planned, draft.sources[held], draft.ends[held])
        return draft.holding(index, EMPTY, EMPTY, -float(price[0]))

    def _draw(self, costs: Floats) -> int | None:
        """An index, with chances in proportion to exp(-cost / heat); the least, if precise."""
        if not self._judge.precise:
            costs = costs - self._heat * self._random.gumbel(size=len(costs))
        known = np.flatnonzero(np.isfinite(costs))
        if not len(known):
            return None
        return int(self._random.choice(known[costs[known] == costs[known].min()]))


def _with(draft: Draft, index: int, options: Options, choice: int) -> Draft:
    source, end, price = options.sources[choice], options.ends[choice], options.prices[choice]
    return draft.holding(index, int(source), int(end), float(price))
