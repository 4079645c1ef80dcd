"""House rules that bring a race within so many minutes.

Rules that leave no deadlock come first, and among them those that need only what is in the box.
Others are offered after these, if they are fewer. For each such `_Demand`, sets of one rule are
tried, then of two, and so on. Each gets a quick estimate, and the real table confirms those that
look good enough. Where there are too many sets to try, those are tried whose parts promise most.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

from ...errors import BoardError
from ...house_rules import as_printed, played_by
from ...progress import stage
from ...shortening import Advice, Limit, Plan
from ..analysis import RaceAnalysis
from ..board import RaceBoard
from ..board.edits import with_rules, with_waits_for_wells
from ..board.sentences import winning
from ..minutes import nine_times_in_ten, on_average, pace
from ..text.describe import summary
from .changes import jump_options, prompt_analysis
from .house_rules import Candidate, Needs, general_options, ignored_squares

MOST_RULES = 4
_ANSWERS_WANTED, _MOST_ANSWERS = 3, 5
_MOST_JUMPS = 24
_SQUARES_TO_SOLVE = 24_000  # for each size of set: 240 sets on a hundred squares
_SETS_TO_PLAY = 40  # for each size of set, on a board with choices
_GAMES_TO_ESTIMATE = 400
_MISSES_ALLOWED = 8
_SLACK = 1.1  # an estimate this far over the target may yet be confirmed
_TURNS_HELD = 3  # a guess at the wait to be relieved, for estimates only

Options = frozenset[Candidate]


class _Demand(NamedTuple):
    """What the answers of one stage of the search must be like."""

    always_ends: bool
    needs_at_most: Needs


class _Estimate(NamedTuple):
    minutes: float
    may_deadlock: bool = False


def shorten(board: RaceBoard, limit: Limit) -> Iterator[Advice]:
    """Advice that grows, for the board's own players. The last is `finished`."""
    in_use = plan_for(board, limit) if board.house_rules else None
    printed = plan_for(as_printed(board), limit)
    advice = Advice(limit, pace(board), printed, in_use, printed_rules=summary(printed.board))
    if not advice.printed.meets(limit):
        yield advice
        search = _Search(advice.printed, limit)
        for plan in search.plans():
            yield (advice := advice._replace(plans=(*advice.plans, plan)))
        if not advice.plans and (shortest := search.shortest()):
            if shortest.meets(limit):
                advice = advice._replace(plans=(shortest,))
            else:
                advice = advice._replace(nearest=shortest)
    yield advice._replace(finished=True)


def plan_for(board: RaceBoard, limit: Limit) -> Plan:
    """The time of a board with the house rules that it has."""
    table = prompt_analysis(board, board.players)
    time = nine_times_in_ten(table) if limit.nearly_always else on_average(table)
    # With a row to fill, "home" and "2 pawns" leave open which squares win.
    printed = as_printed(board)
    goal_has_changed = (board.pawns, board.rules.home) != (printed.pawns, printed.rules.home)
    details = winning(board) if goal_has_changed else ""
    return Plan(board, time, table.never_ends, ignored_squares(board.house_rules), details=details)


class _Search:
    def __init__(self, printed: Plan, limit: Limit) -> None:
        self._printed, self._limit = printed, limit
        self._board: RaceBoard = printed.board
        jumps = jump_options(RaceAnalysis(self._board), _MOST_JUMPS)
        self._options = [*general_options(self._board), *jumps]
        self._estimates: dict[Options, _Estimate] = {}
        self._plans: dict[Options, Plan | None] = {}
        self._found: list[Options] = []
        self._printed_estimate = self._estimate(frozenset()).minutes
        # Estimates leave out meetings, so they are scaled by how far off the printed game's is.
        real = (
            printed.time.minutes / self._printed_estimate
            if 0 < self._printed_estimate < math.inf
            else 1
        )
        self._correction = real if math.isfinite(real) and not self._board.has_choices else 1

    def plans(self) -> Iterator[Plan]:
        endings = (True, False) if self._printed.never_ends > 0 else (True,)
        demands = [_Demand(always_ends, needs) for always_ends in endings for needs in Needs]
        for index, demand in enumerate(demands):
            for plan in self._plans_for(demand, index, len(demands)):
                yield plan
                if len(self._found) == _MOST_ANSWERS:
                    return

    def shortest(self) -> Plan | None:
        """For when nothing was confirmed: the shortest game of all, which may yet be enough."""
        least = min(estimate.minutes for estimate in self._estimates.values())
        best = [each for each, guess in self._estimates.items() if guess.minutes <= 1.01 * least]
        plans = filter(None, map(self._at_real_table, sorted(best, key=len)[:_MISSES_ALLOWED]))
        return next((p for p in plans if p.time.minutes < self._printed.time.minutes), None)

    def _plans_for(self, demand: _Demand, index: int, demands: int) -> Iterator[Plan]:
        """After the first demand that is met, one answer for each, and only with fewer rules."""
        wanted = len(self._found) + 1 if self._found else _ANSWERS_WANTED
        most_rules = min((len(each) - 1 for each in self._found), default=MOST_RULES)
        for size in range(1, most_rules + 1):
            sets = self._promising_sets(size, demand)
            step = index * MOST_RULES + size - 1
            for done, options in enumerate(sets):
                with stage(step * len(sets) + done, demands * MOST_RULES * len(sets)):
                    self._estimate(options)
            for plan in self._answers_among(sets, demand):
                yield plan
                if len(self._found) == wanted:
                    return
            has_gentle_answer = not all(map(_is_drastic, self._found))
            if has_gentle_answer and len(self._found[0]) < size:
                return

    def _promising_sets(self, size: int, demand: _Demand) -> list[Options]:
        """The sets of this size to try: smaller sets and one more rule, the likely shortest first.

        Once there is an answer with fewer rules, only sets without a drastic rule are of use.
        """
        allowed = [option for option in self._options if option.needs <= demand.needs_at_most]
        if size == 1:
            return [frozenset([option]) for option in allowed]
        factors = {
            option: factor for option in allowed if (factor := self._time_factor(option)) < 1
        }
        promise: dict[Options, float] = {}
        for options, estimate in self._estimates.items():
            if len(options) == size - 1 and options <= factors.keys():
                for option, factor in factors.items():
                    if all(map(option.goes_with, options)):
                        hope, grown = (
                            min(estimate.minutes, self._printed_estimate) * factor,
                            options | {option},
                        )
                        promise[grown] = min(promise.get(grown, hope), hope)
        ranked = sorted(promise, key=promise.__getitem__)
        if demand.always_ends and self._printed.never_ends > 0:
            ranked.sort(key=lambda options: not any(map(self._cures_deadlock, options)))
        if any(len(each) < size for each in self._found):
            ranked = [each for each in ranked if not _is_drastic(each)]
            ranked = [each for each in ranked if not any(found <= each for found in self._found)]
        most = max(_SQUARES_TO_SOLVE // max(self._board.squares, 100), 12)
        if self._board.has_choices:
            most = _SETS_TO_PLAY
        return ranked[: most if size == 2 else most // 2]

    def _cures_deadlock(self, option: Candidate) -> bool:
        return not self._estimate(frozenset([option])).may_deadlock

    def _time_factor(self, option: Candidate) -> float:
        """What the rule multiplies the time by, guessed hopefully where it needs a partner.

        Two dice, for instance, may strand a token until another rule eases the finish.
        """
        rules, minutes = self._board.rules, self._estimate(frozenset([option])).minutes
        factor = minutes / self._printed_estimate if self._printed_estimate < math.inf else 0.9
        if option.topic == "dice" and rules.finish != "overshoot":
            return min(factor, 0.7)
        frees = option.topic == "Hold" or (option.topic == "meet" and rules.meet != "share")
        cures = self._printed.never_ends > 0 and self._cures_deadlock(option)
        return min(factor, 0.9) if frees or cures else factor

    def _answers_among(self, sets: list[Options], demand: _Demand) -> Iterator[Plan]:
        """The sets that meet the limit at the real table, one for each mix of topics.

        Those without a drastic rule come first, and then those that shorten the game least.
        """
        target, misses = self._limit.minutes, 0
        slack = _SLACK if self._printed.time.games or self._board.tokens_meet else 1.02

        def rank(options: Options) -> tuple[bool, bool, float]:
            minutes = self._corrected_estimate(options)
            return _is_drastic(options), minutes > target, abs(minutes - target)

        if demand.always_ends:
            sets = [each for each in sets if not self._estimate(each).may_deadlock]
        for tried in sorted(
            (s for s in sets if self._corrected_estimate(s) <= target * slack), key=rank
        ):
            if self._is_like_an_answer(tried):
                continue
            options = self._without_spare_rules(tried, demand)
            if self._is_like_an_answer(options):
                continue
            if plan := self._answer(options, demand):
                self._found.append(options)
                yield plan
            elif (misses := misses + 1) == _MISSES_ALLOWED:
                return

    def _is_like_an_answer(self, options: Options) -> bool:
        return any(_topics(options) == _topics(found) for found in self._found)

    def _answer(self, options: Options, demand: _Demand) -> Plan | None:
        """The plan at the real table, if it is good enough."""
        plan = self._at_real_table(options)
        if plan and plan.meets(self._limit) and not (demand.always_ends and plan.never_ends):
            return plan
        return None

    def _without_spare_rules(self, options: Options, demand: _Demand) -> Options:
        for option in sorted(options, key=self._options.index) if len(options) > 1 else ():
            fewer = options - {option}
            if self._corrected_estimate(fewer) <= self._limit.minutes and self._answer(
                fewer, demand
            ):
                return self._without_spare_rules(fewer, demand)
        return options

    def _corrected_estimate(self, options: Options) -> float:
        apart = any(option.topic in ("meet", "Hold") for option in options)
        return self._estimate(options).minutes * (1 if apart else self._correction)

    def _at_real_table(self, options: Options) -> Plan | None:
        """The plan at the real table. None if it would leave more games without a winner."""
        if options not in self._plans:
            try:
                plan = plan_for(self._board_with(options), self._limit)
            except BoardError:
                return None
            is_sound = plan.never_ends <= self._printed.never_ends * _SLACK
            self._plans[options] = plan if is_sound else None
        return self._plans[options]

    def _board_with(self, options: Options) -> RaceBoard:
        in_order = sorted(options, key=self._options.index)
        return played_by(self._board, [option.rule for option in in_order])

    def _estimate(self, options: Options) -> _Estimate:
        if options not in self._estimates:
            try:
                estimate = self._estimate_for(self._board_with(options))
            except BoardError:
                estimate = _Estimate(math.inf, True)
            # Games that need not end are no answer for a board on which they all do.
            is_worse = estimate.may_deadlock and not self._printed.never_ends > 0
            if is_worse or math.isnan(estimate.minutes):
                estimate = _Estimate(math.inf, True)
            self._estimates[options] = estimate
        return self._estimates[options]

    def _estimate_for(self, board: RaceBoard) -> _Estimate:
        """A quick guess: from a few games if there are choices, or else as if tokens never met."""
        if board.rules.meet != "share" and self._board.rules.meet == "share":
            return _Estimate(math.inf, True)  # to begin knocking each other back saves no time
        if self._board.has_choices:
            table = RaceAnalysis(board, quick=True, games=_GAMES_TO_ESTIMATE)
            time = nine_times_in_ten(table) if self._limit.nearly_always else on_average(table)
            return _Estimate(time.minutes, table.never_ends > 0)
        table = RaceAnalysis(_quick_to_solve(board))
        if not (ended := table.ended):
            return _Estimate(math.inf, True)
        minutes = table.players * table.minutes_per_roll * ended.mean
        if table.rounds.certain:
            minutes = table.minutes
        if self._limit.nearly_always:
            minutes *= (table.rounds.percentile(90) or math.inf) / ended.mean
        hold_each_other = bool(board.wells) or board.rules.meet == "block"
        still_held = hold_each_other and self._printed.never_ends > 0
        return _Estimate(minutes, still_held or not table.rounds.certain)


def _is_drastic(options: Options) -> bool:
    return any(option.drastic for option in options)


def _topics(options: Options) -> list[str]:
    return sorted(option.topic for option in options)


def _quick_to_solve(board: RaceBoard) -> RaceBoard:
    """A board like it that is quick to solve: tokens never meet, and every card is put back."""
    apart = with_waits_for_wells(board, _TURNS_HELD)
    return with_rules(apart, meet="share", on_safe="share", deck="replace")
