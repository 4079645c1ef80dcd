"""All the advice for one player in a position: one plan, and the options that it beats."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from ...errors import BoardError, require, require_within
from ...progress import stage
from ..board import MonopolyBoard
from ..board.parts import MAX_MONEY, Money
from ..board.positions import position_of
from ..board.trades import Trade
from ..play.series import MAX_GAMES, Terms
from .contest import Contest, Option, contenders, heats
from .later import LaterTrade, later_trades
from .plans import Plan, Planner
from .risk import Risk, risk

GAMES = 8_000  # for each option, which gives 95% margins of about one point
MOST_OFFERS = 2  # that are played to the end
_BEARABLE = 0.01  # an offer is left out if it costs the rival clearly more of a chance than this


@dataclass(frozen=True)
class Advice:
    """`options` have all played the same games. The first is the one to follow."""

    options: list[Option]
    risk: Risk | None = None  # after its steps; None if a turn can go too many ways to count
    later: tuple[LaterTrade, ...] = ()

    @property
    def best(self) -> Option:
        return self.options[0]

    @property
    def seat(self) -> int:
        return self.best.plan.seat

    @property
    def without_offers(self) -> list[Option]:
        return [option for option in self.options if not option.plan.offer]

    @property
    def offers(self) -> list[Option]:
        """The best option for each offer."""
        found = {option.plan.offer: option for option in reversed(self.options)}
        return [each for each in self.options if each.plan.offer and found[each.plan.offer] is each]

    @property
    def waiting(self) -> Option:
        return next(option for option in self.options if option.plan.is_to_wait)

    def in_jail(self, pays_fine: bool) -> Option | None:
        """The advised steps with this choice, for a player who is in jail."""
        wanted = replace(self.best.plan, pays_fine=pays_fine)
        return next((option for option in self.options if option.plan == wanted), None)


def advise(
    board: MonopolyBoard, terms: Terms, games: int, seat: int = 0, spend: Money | None = None
) -> Iterator[Advice]:
    """Ever sharper advice, and last from all the `games`. `spend` is the most to build with."""
    planner = planner_for(board, terms, games, seat, spend)
    plans = planner.building_plans() + [planner.own_plan(offer) for offer in planner.offers()]
    contest = Contest(board, terms)
    for options in search(contest, plans, games):
        if options[0].tally.games < games:
            yield Advice(options)
    plan, exact = options[0].plan, None
    with suppress(BoardError):
        exact = risk(board, plan.position, seat, plan.pays_fine)
    yield Advice(options, exact, tuple(later_trades(contest.series(plan))))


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
) -> Iterator[list[Option]]:
    """The options after each heat, best first.

    If the result `is_shown`, the options that people ask about play on even when they are behind.
    """
    if plans[0].position.players[plans[0].seat].in_jail:
        plans = [plan.in_jail(pays_fine) for plan in plans for pays_fine in (False, True)]
    rounds = list(heats(games))
    for heat, (some, survivors) in enumerate(rounds):
        with stage(heat, len(rounds)):
            options = _acceptable(contest.ranked(plans, some))
            while is_shown and (other := _other_way_from_jail(options)):
                options = _acceptable(contest.ranked([*plans, other], some))
                plans.append(other)
        yield options
        plans = contenders(options, survivors) + (_asked_about(options) if is_shown else [])


def _acceptable(options: list[Option]) -> list[Option]:
    """Without the offers that a rival would be wrong to accept."""
    plain = next((option for option in options if not option.plan.offer), None)

    def suits_all(option: Option) -> bool:
        trade = option.plan.offer
        if not (trade and plain):
            return True
        gains = [option.gain_over(plain, seat) for seat in _rivals_in(trade, option.plan)]
        return all(gain.mean + gain.margin > -_BEARABLE or not gain.clear for gain in gains)

    return list(filter(suits_all, options))


def _rivals_in(trade: Trade, plan: Plan) -> set[int]:
    return ({seat for _, seat in trade.deeds} | {seat for seat, _ in trade.cash}) - {plan.seat}


def _other_way_from_jail(options: list[Option]) -> Plan | None:
    """The best plan with the other choice in jail, if that is not among the options."""
    best = options[0].plan
    if best.pays_fine is None:
        return None
    other = best.in_jail(not best.pays_fine)
    return None if any(option.plan == other for option in options) else other


def _asked_about(options: list[Option]) -> list[Plan]:
    """To wait, the best with no offer, and the best offers."""
    advice = Advice(options)
    shown = [advice.waiting, advice.without_offers[0], *advice.offers[:MOST_OFFERS]]
    return [option.plan for option in shown]
