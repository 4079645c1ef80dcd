"""The fewest house rules that bring a game within so many minutes.

Sets of one rule are tried first, then of two, and so on. Each gets a quick estimate, and the real
table confirms those that look good enough. Where there are too many sets to try, those are tried
whose parts promise most.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ...errors import BoardError, require
from ...progress import stage
from ...words import count, duration, percent
from ..analysis import RaceAnalysis
from ..board import RaceBoard
from ..board.edits import with_rules, with_waits_for_wells
from ..minutes import Duration, nine_times_in_ten, on_average, pace
from .changes import jump_rules, promptly
from .house_rules import HouseRule, applied, general_rules

MOST_RULES = 4
_ENOUGH, _MOST_ANSWERS = 3, 4
_MOST_JUMPS = 24
_SQUARES_TO_SOLVE = 24_000  # for each size of set: 240 sets on a hundred squares
_MISSES_ALLOWED = 8
_SLACK = 1.1  # an estimate this far over the target may yet be confirmed
_TURNS_HELD = 3  # a guess at the wait to be relieved, for estimates only
_ROUNDING = 1e-9

Rules = frozenset[HouseRule]


@dataclass(frozen=True)
class Limit:
    """The mean of the games that end, or with `nearly_always` the time for 9 games in 10."""

    minutes: float
    nearly_always: bool = False

    def __post_init__(self) -> None:
        require(0 < self.minutes < math.inf, f"The minutes must be above 0, not {self.minutes:g}")

    @property
    def how_often(self) -> str:
        return "9 times in 10" if self.nearly_always else "on average"

    def words_for(self, minutes: float) -> str:
        time = duration(minutes, 1)
        return f"up to {time}, {self.how_often}" if self.nearly_always else f"{time} on average"

    def __str__(self) -> str:
        time = f"{self.minutes:,g} minute{'s' * (self.minutes != 1)}"
        return f"{time}{',' * self.nearly_always} {self.how_often}"


@dataclass(frozen=True)
class Plan:
    """Some house rules, the board with them, and its time as the limit measures it."""

    rules: tuple[HouseRule, ...]
    board: RaceBoard
    time: Duration
    never_ends: float

    def meets(self, limit: Limit) -> bool:
        """A simulated time must do so by two standard errors."""
        return self.time.minutes + 2 * self.time.error <= limit.minutes * (1 + _ROUNDING)

    @property
    def caveats(self) -> str:
        notes = ["simulated"] * bool(self.time.games)
        notes += [f"{percent(self.never_ends, 0)} never end"] * (self.never_ends > 0)
        return ", ".join(notes)


class Advice(NamedTuple):
    """`plans` meet the limit, fewest rules first. If none does, `nearest` comes closest."""

    limit: Limit
    now: Plan
    plans: tuple[Plan, ...] = ()
    nearest: Plan | None = None
    finished: bool = False

    @property
    def offered(self) -> tuple[Plan, ...]:
        return (self.nearest,) if self.nearest else self.plans

    @property
    def verdict(self) -> str:
        if self.now.meets(self.limit):
            return f"It already fits {self.limit}"
        if self.plans:
            return f"{count(len(self.plans[0].rules), 'house rule')} will do for {self.limit}"
        if not self.finished:
            return f"Looking for a way to {self.limit}"
        return f"No house rules found for {self.limit}"

    @property
    def as_it_is(self) -> str:
        now, board = self.now, self.now.board
        takes = f"takes {self.limit.words_for(now.time.minutes)}"
        if not math.isfinite(now.time.minutes):
            takes = "too often fails to end"
        caveats = f" ({now.caveats})" * bool(now.caveats)
        return f"As it is, a game for {board.players} {takes}{caveats}, at {pace(board)}."


def shorten(board: RaceBoard, limit: Limit) -> Iterator[Advice]:
    """Advice that grows, for the board's own players. The last is `finished`."""
    advice = Advice(limit, _plan(board, (), limit))
    if not advice.now.meets(limit):
        yield advice
        search = _Search(advice.now, limit)
        for plan in search.plans():
            yield (advice := advice._replace(plans=(*advice.plans, plan)))
        advice = advice if advice.plans else search.settled(advice)
    yield advice._replace(finished=True)


def _plan(board: RaceBoard, rules: tuple[HouseRule, ...], limit: Limit) -> Plan:
    table = promptly(applied(board, rules), board.players)
    time = nine_times_in_ten(table) if limit.nearly_always else on_average(table)
    return Plan(rules, table.board, time, table.never_ends)


class _Search:
    def __init__(self, now: Plan, limit: Limit) -> None:
        self._now, self._board, self._limit = now, now.board, limit
        jumps = jump_rules(RaceAnalysis(now.board), _MOST_JUMPS)
        self._rules = [*general_rules(now.board), *jumps]
        self._base = self._estimate(frozenset())
        self._estimates: dict[Rules, float] = {frozenset(): self._base}
        # What the real table adds, by meetings above all, for as long as no rule takes it away.
        real = now.time.minutes / self._base if 0 < self._base < math.inf else 1
        self._correction = real if math.isfinite(real) else 1

    def plans(self) -> Iterator[Plan]:
        found: list[Rules] = []
        for size in range(1, MOST_RULES + 1):
            sets = self._sets(size, found)
            for index, rules in enumerate(sets):
                with stage((size - 1) * len(sets) + index, MOST_RULES * len(sets)):
                    self._estimates[rules] = self._estimate(rules)
            for plan in self._confirmed(sets, found):
                found.append(frozenset(plan.rules))
                yield plan
                if len(found) == _MOST_ANSWERS:
                    return
            if len(found) >= _ENOUGH or (found and len(found[0]) < size):
                return

    def settled(self, advice: Advice) -> Advice:
        """When nothing was confirmed: the shortest game of all, which may yet be short enough."""
        least = min(self._estimates.values())
        best = [rules for rules, minutes in self._estimates.items() if minutes <= 1.01 * least]
        plans = filter(None, map(self._real, sorted(best, key=len)[:_MISSES_ALLOWED]))
        plan = next((p for p in plans if p.time.minutes < self._now.time.minutes), None)
        if plan and plan.meets(self._limit):
            return advice._replace(plans=(plan,))
        return advice._replace(nearest=plan)

    def _sets(self, size: int, found: list[Rules]) -> list[Rules]:
        """The most promising. More rules than are needed are only worth it to avoid a fuss."""
        if size == 1:
            return [frozenset([rule]) for rule in self._rules]
        gains = {rule: gain for rule in self._rules if (gain := self._gain(rule)) < 1}
        promise: dict[Rules, float] = {}
        for rules, minutes in self._estimates.items():
            if len(rules) == size - 1 and (size > 2 or rules <= gains.keys()):
                for rule in gains:
                    if all(map(rule.goes_with, rules)):
                        hope = min(minutes, self._base) * gains[rule]
                        promise[rules | {rule}] = min(promise.get(rules | {rule}, hope), hope)
        ranked = sorted(promise, key=promise.__getitem__)
        if found:
            ranked = [s for s in ranked if not _fuss(s) and not any(f <= s for f in found)]
        most = max(_SQUARES_TO_SOLVE // max(self._board.squares, 100), 12)
        return ranked[: most if size == 2 else most // 2]

    def _gain(self, rule: HouseRule) -> float:
        """What it multiplies the time by. Two dice may fail only for want of an easier finish."""
        share = self._estimates[frozenset([rule])] / self._base if self._base < math.inf else 0.9
        if rule.topic == "dice" and self._board.rules.finish != "overshoot":
            return min(share, 0.7)
        frees = rule.topic == "Hold" or (rule.topic == "meet" and self._board.rules.meet != "share")
        return min(share, 0.9) if frees else share

    def _confirmed(self, sets: list[Rules], found: list[Rules]) -> Iterator[Plan]:
        """One for each mix of topics: the least fuss, then the least change to the game."""
        target, misses = self._limit.minutes, 0
        slack = _SLACK if self._now.time.games or self._board.tokens_meet else 1.02

        def rank(rules: Rules) -> tuple[bool, int, float]:
            minutes = self._corrected(rules)
            return minutes > target, _fuss(rules), abs(minutes - target)

        for rules in sorted((s for s in sets if self._corrected(s) <= target * slack), key=rank):
            if any(_topics(rules) == _topics(other) for other in found):
                continue
            plan = self._real(rules)
            if plan and plan.meets(self._limit):
                yield plan
            elif (misses := misses + 1) == _MISSES_ALLOWED:
                return

    def _corrected(self, rules: Rules) -> float:
        apart = any(rule.topic in ("meet", "Hold") for rule in rules)
        return self._estimates[rules] * (1 if apart else self._correction)

    def _real(self, rules: Rules) -> Plan | None:
        """None if it would leave more games without a winner."""
        try:
            plan = _plan(self._board, self._in_order(rules), self._limit)
        except BoardError:
            return None
        return plan if plan.never_ends <= self._now.never_ends * _SLACK else None

    def _in_order(self, rules: Rules) -> tuple[HouseRule, ...]:
        return tuple(sorted(rules, key=self._rules.index))

    def _estimate(self, rules: Rules) -> float:
        """The minutes if tokens never met, at the mean number of rolls a round."""
        try:
            board = applied(self._board, self._in_order(rules))
            if board.rules.meet != "share" and self._board.rules.meet == "share":
                return math.inf  # to begin knocking each other back is no way to save time
            table = RaceAnalysis(_apart(board))
            if not table.rounds.certain:
                fits = self._now.never_ends > 0 and table.ended
                minutes = table.players * table.minutes_per_roll * fits.mean if fits else math.inf
            else:
                minutes = table.minutes
            if self._limit.nearly_always and table.ended:
                minutes *= (table.rounds.percentile(90) or math.inf) / table.ended.mean
        except BoardError:
            return math.inf
        return math.inf if math.isnan(minutes) else minutes


def _fuss(rules: Rules) -> int:
    return sum(rule.fussy for rule in rules)


def _topics(rules: Rules) -> list[str]:
    return sorted(rule.topic for rule in rules)


def _apart(board: RaceBoard) -> RaceBoard:
    if not board.tokens_meet:
        return board
    return with_rules(with_waits_for_wells(board, _TURNS_HELD), meet="share")
