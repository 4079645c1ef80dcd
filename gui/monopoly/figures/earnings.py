"""Figures of what groups and squares earn, from the exact chain."""

from itertools import pairwise

import numpy as np

from core.arrays import Floats
from core.errors import require
from core.files.tables import Row
from core.monopoly.analysis import GroupWorth, MonopolyAnalysis, payback
from core.monopoly.board import MonopolyBoard
from core.monopoly.board.parts import HOTEL, Street
from core.words import count, money
from gui.model.figure import Bar, Bars, Grid, Key, Piece, Scale, Unit
from gui.monopoly.figures.rents import (
    USUAL,
    RentBasis,
    colour_of,
    group_bar,
    group_table,
    paying_and_staying,
    require_deeds,
    shares_of,
    square_table,
)


def groups_figure(analysis: MonopolyAnalysis, basis: RentBasis = USUAL) -> Bars:
    board, rents, factor = analysis.board, basis.rents(analysis).tolist(), basis.factor(analysis)
    require_deeds(board)
    unit, per, bars = basis.unit(board), basis.per, []
    rows: list[Row] = []
    for group in analysis.groups_at(basis.level):
        earned, wait, pieces = group.rent_per_roll * factor, group.payback_rolls, []
        for index in board.members[group.name]:
            words = f"{board.squares[index].name}: {unit.write(rents[index], 3)}"
            pieces.append(Piece(rents[index], board.groups[group.name], words, frozenset({index})))
        bars.append(Bar(group.name, pieces, unit.write(earned)))
        rows.append([group.name, earned, group.cost, wait and wait / factor])
    columns = [
        Unit(f"Rent per {per}", decimals=2),
        Unit("Cost"),
        Unit(f"Payback, {per}s", decimals=1),
    ]
    subtitle = f"{basis.subtitle(board)}. Each part is one property."
    leaders = best_and_quickest(analysis, basis)
    table, verdict = group_table(board, columns, rows), _verdict(*leaders) if leaders else ""
    return Bars("What each group earns", subtitle, table, unit, bars, verdict=verdict)


def best_and_quickest(
    analysis: MonopolyAnalysis, basis: RentBasis
) -> tuple[GroupWorth, GroupWorth] | None:
    """The group that earns most, and the one that pays back first. None if none earns."""
    earners = [each for each in analysis.groups_at(basis.level) if each.payback_rolls is not None]
    return (earners[0], min(earners, key=lambda each: each.payback_rolls or 0)) if earners else None


def _verdict(best: GroupWorth, quickest: GroupWorth) -> str:
    if best.name == quickest.name:
        return f"{best.name} earns most, and pays back first"
    return f"{best.name} earns most, but {quickest.name} pays back first"


def _ranked(
    board: MonopolyBoard, title: str, subtitle: str, unit: Unit, values: dict[int, float], most: int
) -> Bars:
    ranks, bars = dict(sorted(values.items(), key=lambda pair: -pair[1])), []
    for index, value in list(ranks.items())[:most]:
        name = board.squares[index].name or f"Square {index}"
        bars.append(Bar.of(name, value, colour_of(board, index), unit.write(value), [index]))
    if len(ranks) > most:
        subtitle += f". The first {most} of {len(ranks)}."
    return Bars(title, subtitle, square_table(board, unit, ranks), unit, bars)


def properties_figure(analysis: MonopolyAnalysis, basis: RentBasis = USUAL) -> Bars:
    board, rents = analysis.board, basis.rents(analysis).tolist()
    require_deeds(board)
    title, values = "What each property earns", {index: rents[index] for index in board.deeds}
    return _ranked(board, title, basis.subtitle(board), basis.unit(board), values, 40)


def landing_figure(analysis: MonopolyAnalysis, basis: RentBasis = USUAL) -> Bars:
    unit, shares = shares_of(analysis, basis)
    title, values = f"Where {basis.per}s end most often", dict(enumerate(shares.tolist()))
    return _ranked(analysis.board, title, "Jail counts visitors and prisoners", unit, values, 40)


def payback_figure(
    analysis: MonopolyAnalysis, basis: RentBasis = USUAL, further: bool = False
) -> Grid:
    """For each level; or, with `further`, for each further house on every street of a group."""
    board, factor = analysis.board, basis.factor(analysis)
    require_deeds(board)
    waits = {group: paybacks(analysis, group, further) / factor for group in board.members}
    groups = [group for group in waits if np.isfinite(waits[group]).any()]
    require(groups, "Nothing here earns rent, so nothing pays back.")
    groups.sort(key=lambda group: np.nanmin(waits[group]))
    cells = np.array([waits[group] for group in groups])
    unit = Unit(f"opponents' {basis.per}s to pay back")
    scale = Scale(unit, float(np.nanpercentile(cells, 70)), float(np.nanmin(cells)), clipped=True)
    title = "How soon a group pays for itself"
    subtitle = "Deeds and buildings, over the rent that they earn"
    across, names = "Houses on each street", ["bare", "1", "2", "3", "4", "hotel"]
    if further:
        title = "How soon each further house pays for itself"
        subtitle = "Its cost on every street of the group, over the rent that it adds"
        across, names = "House", ["1st", "2nd", "3rd", "4th", "hotel"]
    rows = [[g, *(None if np.isnan(wait) else wait for wait in waits[g].tolist())] for g in groups]
    columns = [Unit(f"{name.capitalize()}, {basis.per}s", decimals=1) for name in names]
    table = group_table(board, columns, rows)
    return Grid(title, subtitle, table, Unit(across), cells, scale, groups, names)


def paybacks(analysis: MonopolyAnalysis, group: str, further: bool) -> Floats:
    """In rolls, with nan where nothing is earned or nothing can be built."""
    levels = [
        next(w for w in analysis.groups_at(level) if w.name == group) for level in range(HOTEL + 1)
    ]
    rolls = [worth.payback_rolls for worth in levels]
    if further:
        rolls = [
            payback(b.cost - a.cost, b.rent_per_roll - a.rent_per_roll) for a, b in pairwise(levels)
        ]
    elif not isinstance(analysis.board.squares[analysis.board.members[group][0]], Street):
        rolls[1:] = [None] * HOTEL
    return np.array(rolls, float)


def budget_figure(
    analysis: MonopolyAnalysis, basis: RentBasis = USUAL, budget: float = 1500
) -> Bars:
    board, factor, unit = analysis.board, basis.factor(analysis), basis.unit(analysis.board)
    require_deeds(board)
    bars = []
    rows: list[Row] = []
    for purchase in analysis.purchases(budget):
        earned, built = purchase.rent_per_roll * factor, "too dear"
        if purchase.buildings is not None:
            counts = list(purchase.buildings.values())
            amounts = {"hotel": counts.count(HOTEL), "house": sum(n % HOTEL for n in counts)}
            built = " + ".join(count(n, what) for what, n in amounts.items() if n) or "deeds only"
        note = f"{unit.write(earned)}, {built}" if purchase.buildings else built
        bars.append(group_bar(board, purchase.group, earned, note))
        rows.append([purchase.group, built, purchase.spent, earned])
    table = group_table(board, [Unit("Buys"), Unit("Spent"), unit], rows)
    title = f"What {money(board.currency, budget)} earns in each group"
    subtitle = "Buying the whole group, then building evenly where it earns most"
    return Bars(title, subtitle, table, unit, bars)


def jail_figure(analysis: MonopolyAnalysis, basis: RentBasis = USUAL) -> Bars:
    board, unit = analysis.board, basis.unit(analysis.board)
    require_deeds(board)
    paid, stayed = (
        {g: float(basis.rents(each)[members].sum()) for g, members in board.members.items()}
        for each in paying_and_staying(analysis)
    )
    order = sorted(paid, key=lambda group: -paid[group])
    bars = [
        group_bar(board, g, rents[g], unit.write(rents[g]), rents is stayed)
        for g in order
        for rents in (paid, stayed)
    ]
    rows: list[Row] = [[g, paid[g], stayed[g], stayed[g] - paid[g]] for g in order]
    columns = [Unit(name, decimals=2) for name in ("Paying", "Staying")]
    table = group_table(board, [*columns, Unit("Difference", "signed", 2)], rows)
    totals = [unit.write(sum(rents.values())) for rents in (paid, stayed)]
    subtitle = f"In all, {totals[0]} against {totals[1]} a {basis.per}, {basis.built}"
    keys = [Key("Paying at once", "muted"), Key("Staying in jail", "muted", "pale")]
    title = "When opponents pay to leave jail, or stay"
    return Bars(title, subtitle, table, unit, bars, keys)
