"""All the advice for one player in a position."""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any

from ...errors import BoardError, require, require_within
from ...progress import checkpoint
from ..board import MonopolyBoard
from ..board.parts import MAX_MONEY, Money
from ..games.series import AS_IT_STANDS, FIRST_GAMES, FIRST_HEAT, Terms, Trial
from ..games.tally import Tally
from .bid import Bid, most_to_bid, require_unsold
from .build import Building, best_building
from .jail import JailChoice, jail_choice
from .price import PRICING_GAMES
from .risk import Risk, risk
from .trade import Judgement, offers

# The parts of the advice in the order that they are found, and the games that each waits for.
TOPICS = {
    "risk": 0,
    "bid": PRICING_GAMES,
    "jail": FIRST_GAMES + 1,
    "build": FIRST_GAMES + 1,
    "trades": FIRST_HEAT,
}


@dataclass(frozen=True)
class Advice:
    """The chances come first. Each other part is None until it is found."""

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
    *,
    topics: Collection[str] = TOPICS,
    drafts: bool = True,
) -> Iterator[Advice]:
    """Ever fuller and sharper advice. `spend` limits building, and `bid` names a square.

    Without `drafts` each part is found once, from all the games, which gives the same in the end.
    """
    trial = Trial(board, terms, games)
    position = trial.position
    require(seat in position.solvent, f"{position.name(seat)} is bankrupt, and past advice")
    budget = MAX_MONEY if spend is None else spend
    require_within(budget, 0, MAX_MONEY, "The sum to spend")
    if bid is not None:
        require_unsold(board, bid)

    def exact_risk() -> Risk | None:
        with suppress(BoardError):
            return risk(board, position, seat)
        return None

    finders: dict[str, Callable[[], object]] = {
        "risk": cache(exact_risk),
        "bid": lambda: None if bid is None else most_to_bid(trial, seat, bid),
        "jail": lambda: jail_choice(trial, seat),
        "build": lambda: best_building(trial, seat, budget),
        "trades": lambda: offers(trial, seat),
    }
    found: dict[str, Any] = {}

    def report(trial: Trial) -> Iterator[Advice]:
        (tally,) = trial.play(AS_IT_STANDS)
        yield Advice(seat, tally, **found)
        for index, topic in enumerate(topics):
            if trial.games == games or (drafts and trial.games >= TOPICS[topic]):
                checkpoint(None if drafts else index / len(topics))
                if (part := finders[topic]()) is not found.get(topic):
                    found[topic] = part
                    yield Advice(seat, tally, **found)

    return trial.sharpening(report)
