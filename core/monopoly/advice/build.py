"""Where to put a sum of money."""

from dataclasses import dataclass

from ...arrays import Floats
from ..board.parts import Money
from ..games.bank import Bank, tidy
from ..games.game import Game
from ..games.series import AS_IT_STANDS, Overruled, Trial, Variant
from ..games.styles.appraisal import appraise
from ..games.tables import Group, tables_of
from ..games.tally import Estimate

MOST_GROUPS = 4  # that are each tried as the first to build on
LIKE_RENT = 0.75  # plans that add this share of the most rent are told apart by their games alone


class Plan(Variant, frozen=True):
    """Lift these mortgages, build up to these buildings, and spend no more this round."""

    seat: int
    lifts: tuple[int, ...] = ()
    buildings: tuple[tuple[int, int], ...] = ()
    cost: Money = 0
    rent: float = 0.0  # that it adds for each turn of a rival, exactly

    def begin(self, game: Game) -> None:
        bank, lots = game.bank, game.tables.lots
        player = bank.players[self.seat]
        for square in self.lifts:
            bank.lift(player, lots[square])
        cost = sum((n - bank.buildings[i]) * lots[i].house_cost for i, n in self.buildings)
        bank.rebuild(player, dict(self.buildings), cost)
        _Saving(game, player)


class _Saving(Overruled):
    def invest(self) -> None:
        if self.game.rounds > 1:
            self.step_down()
            self.agent.invest()


@dataclass(frozen=True)
class Building:
    """`options` has every plan that was tried with its chance of winning, the advised one first."""

    options: list[tuple[Plan, Estimate]]
    clear: bool  # whether the games tell it from all the others
    unbound: Estimate | None  # the chance of a player held to no plan, if that is clearly better
    pawned: frozenset[int] = frozenset()  # the deeds that such a player mortgages at once

    @property
    def plan(self) -> Plan:
        return self.options[0][0]

    @property
    def win(self) -> Estimate:
        return self.options[0][1]


def best_building(trial: Trial, seat: int, spend: Money) -> Building:
    """Of the plans that the games cannot tell from the best, one that adds about the most rent."""
    plans = _plans(trial, seat, min(spend, trial.position.players[seat].cash))
    won, left = _contest(trial, seat, plans)
    close = [plan for plan in left if not Estimate.of(won[left[0]] - won[plan]).clear]
    most = max(plan.rent for plan in close)
    advised = next(plan for plan in close if plan.rent >= min(LIKE_RENT * most, most))
    plans.sort(key=lambda plan: (plan != advised, -won[plan].mean()))
    free = trial.play(AS_IT_STANDS)[0].won(seat)
    lead = Estimate.of(free - won[advised])
    return Building(
        [(plan, Estimate.of(won[plan])) for plan in plans],
        len(close) == 1,
        Estimate.of(free) if lead.clear and lead.mean > 0 else None,
        _pawned(trial, seat),
    )


def _contest(trial: Trial, seat: int, plans: list[Plan]) -> tuple[dict[Plan, Floats], list[Plan]]:
    """The wins of each plan, and those that never fell far behind and so played on, best first."""
    if len(plans) == 1:  # there is nothing to choose, so the games as they stand will do
        return {plans[0]: trial.play(AS_IT_STANDS)[0].won(seat)}, plans
    won: dict[Plan, Floats] = {}
    for games in trial.heats():
        tallies = trial.play(*plans, games=games)
        won |= {plan: tally.won(seat) for plan, tally in zip(plans, tallies, strict=True)}
        plans = sorted(plans, key=lambda plan: -won[plan].mean())
        plans = [plan for plan in plans if not Estimate.of(won[plans[0]] - won[plan]).settled]
    return won, plans


def _pawned(trial: Trial, seat: int) -> frozenset[int]:
    bank = Bank(tables_of(trial.board), trial.position)
    before = frozenset(bank.mortgaged)
    trial.terms.seated(len(bank.players))[seat](bank, bank.players[seat]).invest()
    return frozenset(bank.mortgaged) - before


def _plans(trial: Trial, seat: int, spend: Money) -> list[Plan]:
    """Each group first with all the money, the best first with less, and nothing."""
    tables = tables_of(trial.board)
    bank, returns = Bank(tables, trial.position), appraise(tables).returns

    def promise(group: Group) -> float:
        return max(returns[lot][bank.buildings[lot.square]] for lot in bank.sites(group))

    groups = sorted(filter(bank.sites, bank.players[seat].groups), key=promise, reverse=True)
    plans = [_spending(trial, seat, spend, [first, *groups]) for first in groups[:MOST_GROUPS]]
    if plans:
        plans += [_spending(trial, seat, plans[0].cost * n / 3, groups) for n in (2, 1)]
    return list({plan.buildings: plan for plan in (*plans, Plan(seat))}.values())


def _spending(trial: Trial, seat: int, spend: float, groups: list[Group]) -> Plan:
    """Build on each group in turn, as far as the money goes."""
    tables = tables_of(trial.board)
    bank, values = Bank(tables, trial.position), appraise(tables)
    player, cost, rent = bank.players[seat], 0.0, 0.0
    lifts: list[int] = []
    built: dict[int, int] = {}
    for group in groups:
        while sites := bank.sites(group):
            mortgaged = [lot for lot in group.lots if lot.square in bank.mortgaged]
            lifting = sum(lot.mortgage + lot.interest for lot in mortgaged)
            if not (sites := [lot for lot in sites if cost + lifting + lot.house_cost <= spend]):
                break
            site = max(sites, key=lambda lot: values.returns[lot][bank.buildings[lot.square]])
            for lot in mortgaged:
                bank.lift(player, lot)
                lifts.append(lot.square)
            bank.build(player, site)
            built[site.square] = count = bank.buildings[site.square]
            rents, stage = values.rents[site], len(group.lots) + count
            cost, rent = cost + lifting + site.house_cost, rent + rents[stage] - rents[stage - 1]
    return Plan(seat, tuple(lifts), tuple(sorted(built.items())), tidy(cost), rent)
