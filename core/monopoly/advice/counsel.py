"""All the advice for one player in a position."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache

from ...errors import BoardError, require, require_within
from ..board import MonopolyBoard
from ..games.series import AS_IT_STANDS, Terms, Trial
from ..games.tally import Tally
from ..pieces import MAX_MONEY, Money
from .bid import Bid, most_to_bid, require_unsold
from .build import Building, best_building
from .jail import JailChoice, jail_choice
from .price import SCOUTING_GAMES
from .risk import Risk, risk
from .trade import Judgement, offers

_FEW_GAMES = 50


@dataclass(frozen=True)
class Advice:
    """The chances come first. `build` and `trades` are None until enough games are played."""

    seat: int
    tally: Tally
    risk: Risk | None = None  # also None on a board whose turns can go too many ways to count
    build: Building | None = None
    jail: JailChoice | None = None
    bid: Bid | None = None
    trades: list[Judgement] | None = None


def advise(
    board: MonopolyBoard,
    terms: Terms,
    games: int,
    seat: int = 0,
    spend: Money | None = None,
    bid: int | None = None,
) -> Iterator[Advice]:
    """Ever fuller and sharper advice. `spend` limits building, and `bid` names a square."""
    trial = Trial(board, terms, games)
    position = trial.position
    require(seat in position.solvent, f"{position.name(seat)} is bankrupt, and past advice")
    budget = MAX_MONEY if spend is None else spend
    require_within(budget, 0, MAX_MONEY, "The sum to spend")
    if bid is not None:
        require_unsold(board, bid)

    @cache
    def exact_risk() -> Risk | None:
        with suppress(BoardError):
            return risk(board, position, seat)
        return None

    def report(trial: Trial) -> Advice:
        advice = Advice(seat, trial.play(AS_IT_STANDS)[0])
        if trial.games >= min(_FEW_GAMES, games):
            build, jail = best_building(trial, seat, budget), jail_choice(trial, seat)
            advice = replace(advice, risk=exact_risk(), build=build, jail=jail)
        if trial.games >= min(SCOUTING_GAMES, games):
            most = None if bid is None else most_to_bid(trial, seat, bid)
            advice = replace(advice, bid=most, trades=offers(trial, seat))
        return advice

    return trial.sharpening(report)
