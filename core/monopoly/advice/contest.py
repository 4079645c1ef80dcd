"""Finding the best plan by playing them all on the same dice. The worse drop out early."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ...markov.estimate import Estimate
from ...progress import stage
from ..board import MonopolyBoard
from ..simulation.series import Series, Terms
from ..simulation.tally import Tally
from .plans import Plan

# For each early trial, the share of all the games that it plays, and the most plans that go on.
EARLY_TRIALS = ((1 / 16, 7), (1 / 4, 2))
FEWEST_GAMES = 100


@dataclass(frozen=True)
class TriedPlan:
    plan: Plan
    tally: Tally

    @property
    def win(self) -> Estimate:
        return self.tally.chance(self.plan.seat)

    def gain_over(self, other: "TriedPlan", seat: int | None = None) -> Estimate:
        """For the planner, or for another seat, over the games that both have played."""
        seat = self.plan.seat if seat is None else seat
        games = min(self.tally.games, other.tally.games)
        return Estimate.of(self.tally.won(seat)[:games] - other.tally.won(seat)[:games])


class Contest:
    """Plays plans against each other, and keeps each plan's games to add to later."""

    def __init__(self, board: MonopolyBoard, terms: Terms) -> None:
        self.board, self.terms = board, terms
        self._series: dict[Plan, Series] = {}

    def series(self, plan: Plan) -> Series:
        if plan not in self._series:
            self._series[plan] = Series(self.board, self.terms, plan.sitting)
        return self._series[plan]

    def ranked(self, plans: Sequence[Plan], games: int) -> list[TriedPlan]:
        """Best first. Of plans that win equally often, the earlier stays ahead."""
        options = []
        for index, plan in enumerate(unique := dict.fromkeys(plans)):
            with stage(index, len(unique)):
                options.append(TriedPlan(plan, self.series(plan).tally(games, (0, 1))))
        return sorted(options, key=lambda option: -option.win.mean)


def trials(games: int) -> Iterator[tuple[int, int]]:
    """The games of each trial, with the most plans that go on. The last plays all the games."""
    for share, survivors in EARLY_TRIALS:
        if (some := max(round(share * games), FEWEST_GAMES)) < games:
            yield some, survivors
    yield games, 1


def contenders(ranked: Sequence[TriedPlan], most: int) -> list[Plan]:
    """The leaders, but for those that are too far behind to catch up."""
    return [each.plan for each in ranked[:most] if not ranked[0].gain_over(each).settled]
