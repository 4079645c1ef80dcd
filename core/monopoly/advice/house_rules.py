"""How long a game lasts from the opening, and what each house rule adds to that."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from dataclasses import replace as changed

import numpy as np
from msgspec.structs import replace

from ...arrays import Floats
from ...markov.estimate import Estimate
from ...words import money
from ..board import MonopolyBoard
from ..board.parts import MAX_MONEY, MonopolyRules
from ..play.series import Series, Terms, growing_counts
from ..play.tally import Tally, percentile
from ..rules.setup import tidy

_RESAMPLES = 100


@dataclass(frozen=True)
class HouseRule:
    """The board's rules with one thing changed."""

    name: str
    rules: MonopolyRules
    trading: bool = True

    def series(self, board: MonopolyBoard, terms: Terms) -> Series:
        terms = terms if self.trading else changed(terms, readiness="never")
        return Series(replace(board, rules=self.rules), terms)


@dataclass(frozen=True)
class Effect:
    """What a rule adds to the median game. It is endless if most games then do not end."""

    rule: HouseRule
    tally: Tally
    rounds: Estimate
    minutes: Estimate


@dataclass(frozen=True)
class Lengths:
    usual: Tally
    effects: list[Effect]  # of the first of `house_rules`, until all have been played


def house_rules(board: MonopolyBoard) -> list[HouseRule]:
    """Each rule switched from how the board has it. Sums are in proportion to the board's own."""
    rules = board.rules

    def rule(name: str, **changes: object) -> HouseRule:
        return HouseRule(name, replace(rules, **changes))

    def sum_of(key: str, name: str, amount: float) -> HouseRule:
        amount = tidy(min(amount, MAX_MONEY))
        return rule(name.format(money(board.currency, amount)), **{key: amount})

    switched = [
        rule(
            "No Free Parking pot" if rules.parking_pot else "Free Parking pot",
            parking_pot=not rules.parking_pot,
        ),
        rule("No jackpot", pot_seed=0)
        if rules.pot_seed
        else sum_of("pot_seed", "Jackpot of {}", 2.5 * rules.salary),
        rule("No bonus on Go", go_bonus=0)
        if rules.go_bonus
        else sum_of("go_bonus", "Bonus of {} on Go", rules.salary),
        rule("No auctions" if rules.auctions else "Auctions", auctions=not rules.auctions),
        rule(
            "No rent in jail" if rules.rent_in_jail else "Rent in jail",
            rent_in_jail=not rules.rent_in_jail,
        ),
        HouseRule("No trading", rules, trading=False),
        sum_of("salary", "Salary of {}", 2 * rules.salary),
        sum_of("salary", "Salary of {}", rules.salary / 2),
        sum_of("starting_cash", "Start with {}", 2 * rules.starting_cash),
        sum_of("starting_cash", "Start with {}", rules.starting_cash / 2),
    ]
    return [each for each in switched if each.rules != rules or not each.trading]


def game_lengths(board: MonopolyBoard, terms: Terms, games: int) -> Iterator[Lengths]:
    """Ever sharper figures, from `games` games under each set of rules."""
    board, seconds = replace(board, position=None), board.seconds_per_turn
    plain, effects = Series(board, terms), dict[HouseRule, Effect]()
    ruled = {rule: rule.series(board, terms) for rule in house_rules(board)}
    for usual in plain.growing(games):
        yield Lengths(usual, list(effects.values()))
        for rule, series in ruled.items():
            tally = _played(series, usual.games)
            paired = usual.first(tally.games)
            rounds = _added(paired.rounds, tally.rounds)
            minutes = _added(paired.minutes(seconds), tally.minutes(seconds))
            effects[rule] = Effect(rule, tally, rounds, minutes)
        yield Lengths(usual, list(effects.values()))


def _played(series: Series, games: int) -> Tally:
    """Games that run to the cap are the dearest, so stop once it is plain that most of them do."""
    for some in growing_counts(games):
        tally = series.tally(some)
        excess = Estimate(tally.undecided.mean - 0.5, tally.undecided.se)
        if excess.settled and excess.mean > 0:
            break
    return tally


def _added(usual: Floats, ruled: Floats) -> Estimate:
    """The change in the median, with its standard error from resampling pairs of games."""
    picks = np.random.default_rng(0).integers(len(usual), size=(_RESAMPLES, len(usual)))
    middle = (len(usual) - 1) // 2
    before, after = (np.partition(each[picks], middle)[:, middle] for each in (usual, ruled))
    known = np.isfinite(before).all() and np.isfinite(after).all()
    se = float(np.std(after - before, ddof=1)) if known else math.nan
    return Estimate(percentile(ruled, 50) - percentile(usual, 50), se)
