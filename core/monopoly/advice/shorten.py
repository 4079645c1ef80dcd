"""House rules that bring a family's game of Monopoly within so many minutes.

A time limit always does. Beside it, sets of one other rule are played, then of two and of three,
all on the same dice, until some are short enough.
"""

import math
from collections.abc import Iterator
from dataclasses import replace as changed
from functools import partial
from itertools import chain, combinations

from msgspec.structs import replace

from ...board import HouseRule
from ...errors import require
from ...house_rules import as_printed, house_rule, played_by, worded
from ...progress import stage
from ...shortening import Advice, Duration, Limit, Plan
from ...words import count
from ..board import MonopolyBoard
from ..board.records import RULES
from ..rules.setup import tidy
from ..simulation.series import Series, Terms
from ..simulation.styles.catalogue import READINESS
from ..simulation.tally import Tally, mean_of_finished, percentile

FAMILY = Terms(("family",))
GAMES = 2_000
MOST_RULES = 3
_MOST_ANSWERS = 3  # besides the time limit
_GAMES_TO_ESTIMATE = 250
_SLACK = 1.1  # an estimate this far over the target may yet be confirmed
_ABOUT_AS_NEAR = 1.03
_FEW_UNFINISHED = 0.005  # fewer go unmentioned
_MOST_UNFINISHED = 0.1  # with more, the mean of the games that do end would mislead
_LONGEST_TIME_LIMIT = 100_000


def shorten(
    board: MonopolyBoard, limit: Limit, terms: Terms = FAMILY, games: int = GAMES
) -> Iterator[Advice]:
    """Advice that grows, for games from the opening. The last is `finished`."""
    require(board.players > 1, "A whole game needs at least two players")
    timer, printed = _Timer(limit, terms, games), as_printed(board)
    in_use = timer.plan(board) if board.house_rules else None
    pace, model = f"{board.seconds_per_turn:g} s a roll", family_in_words(terms)
    advice = Advice(limit, pace, timer.plan(printed), in_use, model=model)
    if not advice.printed.meets(limit):
        yield advice
        for found in chain(_with_time_limit(printed, timer), _without_time_limit(printed, timer)):
            yield (advice := _offering(advice, timer.plan(found)))
    yield advice._replace(finished=True)


def _offering(advice: Advice, plan: Plan) -> Advice:
    if plan.meets(advice.limit):
        return advice._replace(plans=(*advice.plans, plan))
    is_nearer = plan.time.minutes < (advice.nearest or advice.printed).time.minutes
    return advice._replace(nearest=plan) if is_nearer else advice


def family_in_words(terms: Terms) -> str:
    how = "never trades" if terms.readiness == "never" else f"trades {terms.readiness}"
    return f"a model of a family that {how}"


def shortening_rules(printed: MonopolyBoard) -> list[HouseRule]:
    """The house rules to try, but for a time limit. The last few undo what lengthens a game."""
    rules = printed.rules
    found = [
        worded(printed, "rules.ends_at_bankruptcy", which)
        for which in (2, 1)
        if which < min(printed.players - 1, rules.ends_at_bankruptcy or math.inf)
    ]
    if rules.dealt < 2 and 2 * printed.players <= len(printed.deeds):
        found.append(worded(printed, "rules.dealt", 2))
    all_free = {"rules.dealt": len(printed.deeds), "rules.dealt_free": True}
    if printed.deeds:
        found.append(house_rule(printed, "Deal out all the deeds, free", all_free))
    values = {
        "starting_cash": tidy(rules.starting_cash / 2),
        "parking_pot": False,
        "pot_seed": 0,
        "go_bonus": 0,
        "first_lap": False,
        "auctions": True,
    }
    found += [worded(printed, f"rules.{name}", value) for name, value in values.items()]
    return [rule for rule in found if rule.changes_something]


class _Timer:
    """Times boards as a limit measures them."""

    def __init__(self, limit: Limit, terms: Terms, games: int) -> None:
        self.limit, self._terms, self._games = limit, terms, games

    def estimate(self, board: MonopolyBoard) -> float:
        return self._duration(board, self._tally(board, self._terms, _GAMES_TO_ESTIMATE)).minutes

    def time(self, board: MonopolyBoard) -> Duration:
        return self._duration(board, self._tally(board, self._terms, self._games))

    def plan(self, board: MonopolyBoard) -> Plan:
        """The board as a plan, timed for each readiness to trade."""
        tallies = {
            readiness: self._tally(board, changed(self._terms, readiness=readiness), self._games)
            for readiness in reversed(READINESS)
        }
        times = {readiness: self._duration(board, tally) for readiness, tally in tallies.items()}
        own = self._terms.readiness
        unfinished = tallies[own].undecided.mean
        unending = f"go on past {count(self._terms.cap, 'round')}"
        return Plan(
            board,
            times[own],
            unfinished,
            unending=unending if unfinished >= _FEW_UNFINISHED else "",
            by_trading=tuple((readiness, time.minutes) for readiness, time in times.items()),
            details=_details(board),
        )

    def _tally(self, board: MonopolyBoard, terms: Terms, games: int) -> Tally:
        opening = replace(board, position=None, house_rules=())
        return Series(opening, terms).tally(min(games, self._games))

    def _duration(self, board: MonopolyBoard, tally: Tally) -> Duration:
        minutes = tally.minutes(board.seconds_per_turn)
        if tally.unfinished > _MOST_UNFINISHED * tally.games:
            return Duration(math.inf, tally.games)
        if self.limit.nearly_always:
            return Duration.nine_in_ten(partial(percentile, minutes), tally.games)
        ended = mean_of_finished(minutes)
        return Duration(ended.mean, tally.games, ended.se if tally.games > 1 else 0.0)


def _details(board: MonopolyBoard) -> str:
    """What the rules sheet says of dealing deeds and of ending early, if house rules do that."""
    keys = {setting.key for rule in board.house_rules for setting in rule.settings}
    keys &= {"rules.dealt", "rules.ends_at_bankruptcy", "rules.time_limit"}
    return " ".join(filter(None, (rule.sentence_on(board) for rule in RULES if rule.key in keys)))


def _with_time_limit(printed: MonopolyBoard, timer: _Timer) -> Iterator[MonopolyBoard]:
    """The longest round limit that leaves time to finish the last round, or else the shortest."""
    wanted = timer.limit.minutes
    step = 5 if wanted >= 30 else 1
    minutes = max(step * int(min(wanted, _LONGEST_TIME_LIMIT) // step), step)
    while True:
        board = played_by(printed, [worded(printed, "rules.time_limit", minutes)])
        time = timer.time(board)
        if time.meets(timer.limit) or minutes == step:
            break
        excess = min(time.minutes - wanted, minutes / 2)
        minutes = max(minutes - step * max(math.ceil(excess / step), 1), step)
    if board.rules != printed.rules:
        yield board


def _without_time_limit(printed: MonopolyBoard, timer: _Timer) -> Iterator[MonopolyBoard]:
    """Fewest rules first, and then the least change to the length. None has a rule to spare.

    If no set is enough, it gives the fewest rules that come about as near as any.
    """
    rules, target = shortening_rules(printed), timer.limit.minutes
    found: list[set[HouseRule]] = []
    tried: list[tuple[float, MonopolyBoard]] = []
    for size in range(1, MOST_RULES + 1):
        boards = [
            played_by(printed, chosen)
            for chosen in combinations(rules, size)
            if not any(one.overlaps(other) for one, other in combinations(chosen, 2))
            and not any(fewer <= set(chosen) for fewer in found)
        ]
        estimates = []
        for index, board in enumerate(boards):
            with stage((size - 1) * len(boards) + index, MOST_RULES * len(boards)):
                estimates.append((timer.estimate(board), board))
        tried += estimates
        for estimate, board in sorted(estimates, key=lambda each: -each[0]):
            if estimate <= target * _SLACK and timer.time(board).meets(timer.limit):
                found.append(set(board.house_rules))
                yield board
                if len(found) == _MOST_ANSWERS:
                    return
    if tried and not found:
        least = min(estimate for estimate, _ in tried)
        yield next(board for estimate, board in tried if estimate <= _ABOUT_AS_NEAR * least)
