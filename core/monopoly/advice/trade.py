"""What a trade does to each player's chance, and the cash that would make it fair."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ...markov.estimate import Estimate
from ..board import MonopolyBoard
from ..board.parts import Money
from ..board.positions import position_of
from ..board.trades import Trade, check_trade, most_payable
from ..simulation.series import Terms, kit_for
from .best_plan import planner_for, search
from .contest import Contest, TriedPlan
from .later import LaterTrade, later_trades
from .plans import Planner
from .price import Price, break_even


@dataclass(frozen=True)
class Judgement:
    """With the trade and without it, the advised player follows the best plan that is left."""

    trade: Trade
    parties: list[int]
    before: TriedPlan
    after: TriedPlan
    later: tuple[LaterTrade, ...] = ()  # that are made soon if this one is not
    # For a trade between two, what the first must pay for both chances to change equally.
    fair: Price | None = None

    def gain(self, seat: int) -> Estimate:
        return self.after.gain_over(self.before, seat)

    def lead(self, seat: int, other: int) -> Estimate:
        """How much more the trade adds to one player's chance than to another's."""
        before, after = self.before.tally, self.after.tally
        return Estimate.of(
            after.won(seat) - before.won(seat) - after.won(other) + before.won(other)
        )

    @property
    def favoured(self) -> int | None:
        """The party that gains most, if the games tell it from the next."""
        first, second, *_ = sorted(self.parties, key=lambda seat: -self.gain(seat).mean)
        return first if self.lead(first, second).clear else None


def judge_trade(
    board: MonopolyBoard, trade: Trade, terms: Terms, games: int, seat: int = 0
) -> Iterator[Judgement]:
    """Ever sharper judgements, as advice to `seat`. Only the last has a fair price."""
    position = position_of(board)
    check_trade(board, position, trade)
    parties = sorted(trade.parties(position), key=lambda party: party != seat)
    planner, contest = planner_for(board, terms, games, seat, None), Contest(board, terms)
    ways = [
        search(contest, planner.building_plans(each), games, is_shown=False)
        for each in (None, trade)
    ]
    for before, after in zip(*ways, strict=True):
        judged = Judgement(trade, parties, before[0], after[0])
        yield judged
    judged = replace(judged, later=later_trades(contest, judged.before.plan))
    if len(parties) == 2:
        yield judged
        judged = replace(judged, fair=_fair_cash(planner, contest, games, judged))
    yield judged


def _fair_cash(planner: Planner, contest: Contest, games: int, judged: Judgement) -> Price:
    """At each price the player builds as the style would, since a search for each is too slow."""
    board, trade, (first, second) = planner.board, judged.trade, judged.parties

    def edge(cash: Money, some: int) -> Estimate:
        (after,) = contest.ranked([planner.own_plan(trade.with_payment(first, second, cash))], some)
        before = replace(judged.before, tally=judged.before.tally.first(some))
        return replace(judged, before=before, after=after).lead(first, second)

    least, most = (
        -most_payable(board, trade, second, first),
        most_payable(board, trade, first, second),
    )
    return break_even(edge, least, most, kit_for(board, planner.terms).box.coin, games)
