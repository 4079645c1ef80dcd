"""Figures of what groups and squares earn, from the exact chain."""

from itertools import pairwise

import numpy as np

from core.arrays import Floats
from core.errors import require
from core.monopoly.analysis import MonopolyAnalysis, payback
from core.monopoly.board import MonopolyBoard
from core.monopoly.pieces import HOTEL, Street
from core.words import count, money
from gui.model.figure import Bar, Bars, Grid, Key, Piece, Scale, Unit
from gui.monopoly.rents import (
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

_MOST_BARS = 40


def groups_figure(analysis: MonopolyAnalysis, basis: RentBasis = USUAL) -> Bars:
    board, rents, factor = analysis.board, basis.rents(analysis), basis.factor(analysis)
    require_deeds(board)
    unit, groups = basis.unit(board), analysis.groups_at(basis.level)
    bars = [
        Bar(
            group.name,
            [
                Piece(
                    float(rents[i]),
                    board.groups[group.name],
                    f"{board.squares[i].name}: {unit.write(float(rents[i]), 3)}",
                    frozenset({i}),
                )
                for i in board.members[group.name]
            ],
            unit.write(group.rent_per_roll * factor),
        )
        for group in groups
    ]
    columns = [
        Unit(f"Rent per {basis.per}", decimals=2),
        Unit("Cost"),
        Unit(f"Payback, {basis.per}s", decimals=1),
    ]
    rows: list[list[str | float | None]] = [
        [g.name, g.rent_per_roll * factor, g.cost, g.payback_rolls and g.payback_rolls / factor]
        for g in groups
    ]
    title = "What each group earns"
    return Bars(
        title,
        f"{basis.subtitle(board)}. Each part is one property.",
        group_table(board, columns, rows),
        unit,
        bars,
    )


def ranked(
    board: MonopolyBoard,
    title: str,
    subtitle: str,
    unit: Unit,
    values: Floats,
    squares: list[int],
    most: int = _MOST_BARS,
) -> Bars:
    order = sorted(squares, key=lambda index: -values[index])
    bars = []
    for index in order[:most]:
        name, value = board.squares[index].name, float(values[index])
        piece = Piece(
            value,
            colour_of(board, index),
            f"{name}: {unit.write(value, unit.decimals + 2)}",
            frozenset({index}),
        )
        bars.append(Bar(name or f"Square {index}", [piece], unit.write(value)))
    if len(order) > most:
        subtitle += f". The first {most} of {len(order)}; the table has them all."
    return Bars(title, subtitle, square_table(board, unit, values, order), unit, bars)


def properties_figure(analysis: MonopolyAnalysis, basis: RentBasis = USUAL) -> Bars:
    board = analysis.board
    require_deeds(board)
    return ranked(
        board,
        "What each property earns",
        basis.subtitle(board),
        basis.unit(board),
        basis.rents(analysis),
        list(board.deeds),
    )


def landing_figure(analysis: MonopolyAnalysis, basis: RentBasis = USUAL) -> Bars:
    board, (unit, shares) = analysis.board, shares_of(analysis, basis)
    title = f"Where {basis.per}s end most often"
    return ranked(
        board,
        title,
        "Jail counts visitors and prisoners",
        unit,
        shares,
        list(range(len(shares))),
        24,
    )


def payback_figure(
    analysis: MonopolyAnalysis, basis: RentBasis = USUAL, further: bool = False
) -> Grid:
    """For each level; or, with `further`, for each further house on every street of a group."""
    board = analysis.board
    require_deeds(board)
    waits = {
        group: paybacks(analysis, group, further) / basis.factor(analysis)
        for group in board.members
    }
    groups = sorted(
        (g for g in waits if np.isfinite(waits[g]).any()), key=lambda g: np.nanmin(waits[g])
    )
    require(groups, "Nothing here earns rent, so nothing pays back.")
    cells = np.array([waits[group] for group in groups])
    unit = Unit(f"opponents' {basis.per}s to pay back")
    scale = Scale(unit, float(np.nanpercentile(cells, 70)), float(np.nanmin(cells)), clipped=True)
    title, subtitle = (
        "How soon a group pays for itself",
        "Deeds and buildings, over the rent that they earn",
    )
    across, names = "Houses on each street", ["bare", "1", "2", "3", "4", "hotel"]
    if further:
        title, subtitle = (
            "How soon each further house pays for itself",
            "Its cost on every street of the group, over the rent that it adds",
        )
        across, names = "House", ["1st", "2nd", "3rd", "4th", "hotel"]
    rows: list[list[str | float | None]] = [
        [group, *(None if np.isnan(wait) else wait for wait in waits[group].tolist())]
        for group in groups
    ]
    table = group_table(
        board, [Unit(f"{name.capitalize()}, {basis.per}s", decimals=1) for name in names], rows
    )
    return Grid(title, subtitle, table, Unit(across), Unit(""), cells, scale, 0, groups, names)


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
    rows: list[list[str | float | None]] = []
    for purchase in analysis.purchases(budget):
        earned, built = purchase.rent_per_roll * factor, "too dear"
        if purchase.buildings is not None:
            counts = list(purchase.buildings.values())
            amounts = {"hotel": counts.count(HOTEL), "house": sum(n % HOTEL for n in counts)}
            built = " + ".join(count(n, what) for what, n in amounts.items() if n) or "deeds only"
        bars.append(
            group_bar(
                board,
                purchase.group,
                earned,
                f"{unit.write(earned)}, {built}" if purchase.buildings else built,
            )
        )
        rows.append([purchase.group, built, purchase.spent, earned])
    table = group_table(board, [Unit("Buys"), Unit("Spent"), unit], rows)
    title = f"What {money(board.currency, budget)} earns in each group"
    return Bars(
        title,
        "Buying the whole group, then building evenly where it earns most",
        table,
        unit,
        bars,
    )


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
    rows: list[list[str | float | None]] = [
        [g, paid[g], stayed[g], stayed[g] - paid[g]] for g in order
    ]
    table = group_table(
        board,
        [Unit("Paying", decimals=2), Unit("Staying", decimals=2), Unit("Difference", "signed", 2)],
        rows,
    )
    totals = [unit.write(sum(rents.values())) for rents in (paid, stayed)]
    subtitle = f"In all, {totals[0]} against {totals[1]} a {basis.per}, {basis.built}"
    keys = [Key("Paying at once", "muted"), Key("Staying in jail", "muted", "pale")]
    title = "When opponents pay to leave jail, or stay"
    return Bars(title, subtitle, table, unit, bars, keys)


def next_figure(analysis: MonopolyAnalysis, basis: RentBasis, square: int, jailed: bool) -> Bars:
    board, turn = analysis.board, analysis.next_turn(square, jailed)
    ends, rent = turn.by_square(turn.end_of_turn), float(analysis.rents_of(turn, basis.level).sum())
    owed = money(board.currency, rent, 2)
    subtitle = f"It can expect to pay {owed} in rent that turn, {basis.built} everywhere"
    title = f"The next turn from {'inside ' if jailed else ''}{board.squares[square].name}"
    return ranked(
        board,
        title,
        subtitle,
        Unit("Chance of ending the turn there", "percent", 1),
        ends,
        np.flatnonzero(ends).tolist(),
        16,
    )
