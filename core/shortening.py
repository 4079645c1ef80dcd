"""What is asked and answered when a game has to fit a time. Each game has its own search."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from .board import HouseRule
from .errors import require
from .words import count, duration, percent

_ROUNDING = 1e-9
_MUCH_THE_SAME = 0.05


@dataclass(frozen=True)
class Duration:
    """Minutes at a table. `games` is how many were simulated, or None if they are exact."""

    minutes: float
    games: int | None = None
    error: float = 0.0

    @classmethod
    def nine_in_ten(cls, percentile: Callable[[float], float], games: int | None) -> "Duration":
        """The 90th `percentile` of the minutes, which is infinite where too few games end."""
        found = percentile(90)
        if not games or math.isinf(found):
            return cls(found, games)
        # The error of a sampled percentile is the way to the one a standard error further on.
        further = min(90 + 100 * math.sqrt(0.9 * 0.1 / games), 100)
        return cls(found, games, percentile(further) - found)

    def meets(self, limit: "Limit") -> bool:
        """A simulated time must do so by two standard errors."""
        return self.minutes + 2 * self.error <= limit.minutes * (1 + _ROUNDING)

    def __str__(self) -> str:
        """Tenths of a minute only where they mean something."""
        return duration(self.minutes, 0 if self.games and self.minutes >= 30 else 1)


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

    def takes(self, time: Duration) -> str:
        """What a game does, such as "takes 12.5 min on average"."""
        if not math.isfinite(time.minutes):
            return "too often fails to end"
        if self.nearly_always:
            return f"takes up to {time}, {self.how_often}"
        return f"takes {time} {self.how_often}"

    def __str__(self) -> str:
        time = "1 minute" if self.minutes == 1 else f"{self.minutes:,g} minutes"
        return f"{time}, {self.how_often}" if self.nearly_always else f"{time} {self.how_often}"


@dataclass(frozen=True)
class Plan:
    """A board with some house rules, and its time as the limit measures it.

    `squares` are those that the rules are about. `by_trading` has Monopoly's minutes for each
    readiness to trade. `details` spells the rules out, for a slip.
    """

    board: Any
    time: Duration
    never_ends: float = 0.0
    squares: frozenset[int] = frozenset()
    unending: str = "never end"  # what that share of the games does, if it is worth a mention
    by_trading: tuple[tuple[str, float], ...] = ()
    details: str = ""

    @property
    def rules(self) -> tuple[HouseRule, ...]:
        return tuple(self.board.house_rules)

    @property
    def words(self) -> str:
        return ". ".join(rule.words for rule in self.rules) or "As printed"

    def has(self, rules: tuple[HouseRule, ...]) -> bool:
        """Whether these are its rules, in any order."""
        return len(rules) == len(self.rules) and all(rule in self.rules for rule in rules)

    def meets(self, limit: Limit) -> bool:
        return self.time.meets(limit)

    def shortfall(self, limit: Limit) -> str:
        """Why it does not meet the limit, or "" if it does."""
        if self.meets(limit):
            return ""
        return "too long" if self.time.minutes > limit.minutes else "borderline"

    @property
    def caveats(self) -> str:
        notes = ["simulated"] if self.time.games else []
        if self.never_ends > 0 and self.unending:
            notes.append(f"{percent(self.never_ends, 0)} {self.unending}")
        return ", ".join(notes)

    def with_caveats(self, words: str) -> str:
        return f"{words} ({self.caveats})" if self.caveats else words

    @property
    def dependence(self) -> str:
        """Such as "If they trade readily, 85 min; rarely, 3 hours; never, it may stall"."""
        own = self.time.minutes
        others = {how: minutes for how, minutes in self.by_trading if minutes != own}
        if all(abs(minutes - own) < _MUCH_THE_SAME * minutes for minutes in others.values()):
            return "Much the same however readily they trade" if self.by_trading else ""
        times = (f"{how}, {_unbroken(minutes)}" for how, minutes in others.items())
        return f"If they trade {'; '.join(times)}"


def _unbroken(minutes: float) -> str:
    if not math.isfinite(minutes):
        return "it may stall"
    return duration(minutes).replace(" ", "\N{NO-BREAK SPACE}")


class Advice(NamedTuple):
    """Every plan is compared with the game as `printed`, whatever house rules are `in_use`.

    `plans` meet the limit, the best first. `nearest` does not: it comes closest when none
    does, or in Monopoly when only a time limit does.
    `pace` is what stands behind the minutes, such as "10 s a roll". `model` says who plays, where
    that matters, such as "a model of a family that trades rarely". `printed_rules` sums up the
    rules that the printed game is taken to have.
    """

    limit: Limit
    pace: str
    printed: Plan
    in_use: Plan | None = None
    plans: tuple[Plan, ...] = ()
    nearest: Plan | None = None
    finished: bool = False
    model: str = ""
    printed_rules: str = ""

    @property
    def offered(self) -> tuple[Plan, ...]:
        return (*self.plans, self.nearest) if self.nearest else self.plans

    @property
    def listed(self) -> tuple[Plan, ...]:
        """The rules in use, unless they are offered anyway; the offers; and the printed game."""
        own = self.in_use
        if own and not any(plan.has(own.rules) for plan in self.offered):
            return (own, *self.offered, self.printed)
        return (*self.offered, self.printed)

    def plan_with(self, rules: tuple[HouseRule, ...]) -> Plan | None:
        return next((plan for plan in self.listed if plan.has(rules)), None)

    @property
    def verdict(self) -> str:
        if self.printed.meets(self.limit):
            return f"It already fits {self.limit}"
        if self.plans:
            return f"{count(len(self.plans[0].rules), 'house rule')} will do for {self.limit}"
        if not self.finished:
            return f"Looking for a way to {self.limit}"
        return f"No house rules found for {self.limit}"

    @property
    def played_by(self) -> str:
        return f"It is played by {self.model}." if self.model else ""

    @property
    def as_printed(self) -> str:
        return f"As printed, a game {self.takes(self.printed)}."

    def takes(self, plan: Plan) -> str:
        """Such as "for 4 takes 16.3 min on average, at 10 s a roll"."""
        takes = plan.with_caveats(self.limit.takes(plan.time))
        return f"for {plan.board.players} {takes}, at {self.pace}"
