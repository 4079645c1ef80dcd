"""How long a game lasts from the opening, and what each house rule adds to that."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from dataclasses import replace as changed

import numpy as np
from msgspec.structs import replace

from ...arrays import Floats
from ...markov.estimate import Estimate
from ...rules import with_values
from ..board import MonopolyBoard
from ..board.parts import MAX_MONEY, MonopolyRules
from ..rules.setup import tidy
from ..simulation.series import Series, Terms, growing_counts
from ..simulation.styles.catalogue import READINESS, Readiness
from ..simulation.tally import Tally, percentile

_RESAMPLES = 100


@dataclass(frozen=True)
class Variant:
    """The game with one thing changed: a rule, or how readily the players trade."""

    name: str
    rules: MonopolyRules
    readiness: Readiness | None = None

    def series(self, board: MonopolyBoard, terms: Terms) -> Series:
        terms = changed(terms, readiness=self.readiness or terms.readiness)
        return Series(replace(board, rules=self.rules), terms)


@dataclass(frozen=True)
class Effect:
    """What a rule adds to the median game. It is endless if most games then do not end."""

    rule: Variant
    tally: Tally
    rounds: Estimate
    minutes: Estimate


@dataclass(frozen=True)
class Lengths:
    usual: Tally
    effects: list[Effect]  # of the first of the `variants`, until all have been played


def variants(board: MonopolyBoard, terms: Terms) -> list[Variant]:
    """Each rule switched from how the board has it. Sums are in proportion to the board's own."""
    rules = board.rules

    def rule(key: str, value: object, name: str = "") -> Variant:
        ruled = with_values(board, {f"rules.{key}": value})
        return Variant(name or ruled.setting_in_words(f"rules.{key}"), ruled.rules)

    def sum_of(key: str, amount: float) -> Variant:
        return rule(key, tidy(min(amount, MAX_MONEY)))

    switched = [
        rule("parking_pot", not rules.parking_pot),
        sum_of("pot_seed", 0 if rules.pot_seed else 2.5 * rules.salary),
        sum_of("go_bonus", 0 if rules.go_bonus else rules.salary),
        rule("auctions", not rules.auctions),
        rule("rent_in_jail", not rules.rent_in_jail),
        sum_of("salary", 2 * rules.salary),
        sum_of("salary", rules.salary / 2),
        sum_of("starting_cash", 2 * rules.starting_cash),
        sum_of("starting_cash", rules.starting_cash / 2),
        rule("dealt", 0) if rules.dealt else rule("dealt", 2, "Deal 2 deeds each"),
    ]
    if rules.ends_at_bankruptcy:
        switched.append(rule("ends_at_bankruptcy", None))
    elif board.players > 2:
        switched.append(rule("ends_at_bankruptcy", 1, "Stop at a bankruptcy"))
    # Only a family has degrees of readiness.
    ways = [how for how in reversed(READINESS) if how == "never" or "family" in terms.styles]
    trading = [Variant(trading_in_words(how), rules, how) for how in ways if how != terms.readiness]
    return [each for each in switched if each.rules != rules] + trading


def trading_in_words(readiness: Readiness) -> str:
    return "No trading" if readiness == "never" else f"Trading {readiness}"


def game_lengths(board: MonopolyBoard, terms: Terms, games: int) -> Iterator[Lengths]:
    """Ever sharper figures, from `games` games under each set of rules."""
    board, seconds = replace(board, position=None), board.seconds_per_turn
    plain, effects = Series(board, terms), dict[Variant, Effect]()
    ruled = {rule: rule.series(board, terms) for rule in variants(board, terms)}
    for usual in plain.growing(games):
        yield Lengths(usual, list(effects.values()))
        for rule, series in ruled.items():
            tally = _played_until_plain(series, usual.games)
            paired = usual.first(tally.games)
            rounds = _added(paired.rounds, tally.rounds)
            minutes = _added(paired.minutes(seconds), tally.minutes(seconds))
            effects[rule] = Effect(rule, tally, rounds, minutes)
        yield Lengths(usual, list(effects.values()))


def _played_until_plain(series: Series, games: int) -> Tally:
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
