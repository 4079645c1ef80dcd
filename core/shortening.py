"""What is asked and answered when a game has to fit a time. Each game has its own search."""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

from .board import HouseRule
from .errors import require
from .words import count, duration, percent

_ROUNDING = 1e-9


@dataclass(frozen=True)
class Duration:
    """Minutes at a table. `games` is how many were simulated, or None if they are exact."""

    minutes: float
    games: int | None = None
    error: float = 0.0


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
        time = "1 minute" if self.minutes == 1 else f"{self.minutes:,g} minutes"
        return f"{time}, {self.how_often}" if self.nearly_always else f"{time} {self.how_often}"


@dataclass(frozen=True)
class Plan:
    """A board with some house rules, and its time as the limit measures it.

    `squares` are those that the rules are about.
    """

    board: Any
    time: Duration
    never_ends: float = 0.0
    squares: frozenset[int] = frozenset()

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
        """A simulated time must do so by two standard errors."""
        return self.time.minutes + 2 * self.time.error <= limit.minutes * (1 + _ROUNDING)

    @property
    def caveats(self) -> str:
        notes = ["simulated"] if self.time.games else []
        if self.never_ends > 0:
            notes.append(f"{percent(self.never_ends, 0)} never end")
        return ", ".join(notes)

    def with_caveats(self, words: str) -> str:
        return f"{words} ({self.caveats})" if self.caveats else words


class Advice(NamedTuple):
    """Every plan is compared with the game as `printed`, whatever house rules are `in_use`.

    `plans` meet the limit, the best first. If none does, `nearest` comes closest.
    `pace` is what stands behind the minutes, such as "10 s a roll".
    """

    limit: Limit
    pace: str
    printed: Plan
    in_use: Plan | None = None
    plans: tuple[Plan, ...] = ()
    nearest: Plan | None = None
    finished: bool = False

    @property
    def offered(self) -> tuple[Plan, ...]:
        return (self.nearest,) if self.nearest else self.plans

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
    def as_printed(self) -> str:
        printed = self.printed
        takes = f"takes {self.limit.words_for(printed.time.minutes)}"
        if not math.isfinite(printed.time.minutes):
            takes = "too often fails to end"
        game = f"a game for {printed.board.players}"
        return f"As printed, {game} {printed.with_caveats(takes)}, at {self.pace}."
