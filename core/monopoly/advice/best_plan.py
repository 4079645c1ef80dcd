"""All the advice for one player in a position: one plan, and the options that it beats."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from ...errors import BoardError, require, require_within
from ...progress import stage
from ..board import MonopolyBoard
from ..board.parts import MAX_MONEY, Money
from ..board.positions import position_of
from ..simulation.series import MAX_GAMES, Terms
from .contest import Contest, TriedPlan, contenders, trials
from .later import LaterTrade, later_trades
from .plans import Plan, Planner
from .risk import Risk, risk

GAMES = 8_000  # for each option, which gives 95% margins of about one point
MOST_OFFERS = 2  # that are played to the end
_STAGES = 8  # of which choosing an offer is about one


@dataclass(frozen=True)
class Advice:
    """`options` have all played the same games. The first is the one to follow."""

    options: list[TriedPlan]
    risk: Risk | None = None  # after its steps; None if a turn can go too many ways to count
    later: tuple[LaterTrade, ...] = ()

    @property
    def best(self) -> TriedPlan:
        return self.options[0]

    @property
    def seat(self) -> int:
        return self.best.plan.seat

    @property
    def without_offers(self) -> list[TriedPlan]:
        return [option for option in self.options if not option.plan.offer]

    @property
    def offers(self) -> list[TriedPlan]:
        """The best option for each offer."""
        found = {option.plan.offer: option for option in reversed(self.options)}
        return [each for each in self.options if each.plan.offer and found[each.plan.offer] is each]

    @property
    def waiting(self) -> TriedPlan:
        return next(option for option in self.options if option.plan.is_to_wait)

    def in_jail(self, pays_fine: bool) -> TriedPlan | None:
        """The advised steps with this choice, for a player who is in jail."""
        wanted = replace(self.best.plan, pays_fine=pays_fine)
        return next((option for option in self.options if option.plan == wanted), None)


def advise(
    board: MonopolyBoard, terms: Terms, games: int, seat: int = 0, spend: Money | None = None
) -> Iterator[Advice]:
    """Ever sharper advice, and last from all the `games`. `spend` is the most to build with."""
    planner = planner_for(board, terms, games, seat, spend)
    contest = Contest(board, terms)
    with stage(0, _STAGES):
        plans = planner.building_plans() + [planner.own_plan(each) for each in planner.offers()]
        if offer := next(search(contest, plans, games))[0].plan.offer:
            plans += planner.building_plans(offer)
    for options in search(contest, plans, games):
        if options[0].tally.games < games:
            yield Advice(options)
    plan, exact = options[0].plan, None
    with suppress(BoardError):
        exact = risk(board, plan.position, seat, plan.pays_fine)
    yield Advice(options, exact, later_trades(contest, plan))


def planner_for(
    board: MonopolyBoard, terms: Terms, games: int, seat: int, spend: Money | None
) -> Planner:
    position = position_of(board)
    require(seat in position.solvent, f"{position.name(seat)} is bankrupt, and past advice")
    require_within(games, 1, MAX_GAMES, "The number of games")
    require_within(spend or 0, 0, MAX_MONEY, "The sum to spend")
    return Planner(board, terms, seat, float("inf") if spend is None else spend)


def search(
    contest: Contest, plans: list[Plan], games: int, is_shown: bool = True
) -> Iterator[list[TriedPlan]]:
    """The options after each trial, best first.

    If the result `is_shown`, the options that people ask about play on even when they are behind.
    """
    if plans[0].position.players[plans[0].seat].in_jail:
        plans = [plan.in_jail(pays_fine) for plan in plans for pays_fine in (False, True)]
    schedule = list(trials(games))
    for trial, (some, survivors) in enumerate(schedule):
        with stage(trial, len(schedule)):
            options = contest.ranked(plans, some)
            while is_shown and (other := _other_way_from_jail(options)):
                plans = [*plans, other]
                options = contest.ranked(plans, some)
        yield options
        plans = contenders(options, survivors) + (_asked_about(options) if is_shown else [])


def _other_way_from_jail(options: list[TriedPlan]) -> Plan | None:
    """The best plan with the other choice in jail, if that is not among the options."""
    best = options[0].plan
    if best.pays_fine is None:
        return None
    other = best.in_jail(not best.pays_fine)
    return None if any(option.plan == other for option in options) else other


def _asked_about(options: list[TriedPlan]) -> list[Plan]:
    """To wait, the best with no offer, and the offers that may be better than that."""
    advice = Advice(options)
    plain = advice.without_offers[0]
    offers = [each for each in advice.offers[:MOST_OFFERS] if each.gain_over(plain).mean > 0]
    return [option.plan for option in (advice.waiting, plain, *offers)]
