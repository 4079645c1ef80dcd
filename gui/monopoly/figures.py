"""Figures of what groups and squares earn, from the exact chain."""

from itertools import pairwise

import numpy as np

from core.arrays import Floats
from core.errors import require
from core.monopoly import describe
from core.monopoly.analysis import MonopolyAnalysis, payback, slips
from core.monopoly.board import MonopolyBoard
from core.monopoly.pieces import HOTEL, JailRule, Street
from core.words import count, money, number
from gui.charts.figure import Bar, Bars, Grid, Key, Piece, Scale, Unit, scale_for
from gui.game import Headline
from gui.monopoly.basis import (
    USUAL,
    Basis,
    colour_of,
    group_bar,
    group_table,
    require_deeds,
    shares_of,
    square_table,
)

_MOST_BARS = 40


def headline(analysis: MonopolyAnalysis, basis: Basis = USUAL) -> Headline:
    board, factor = analysis.board, basis.factor(analysis)
    groups = [group for group in analysis.groups_at(basis.level) if group.payback_rolls is not None]
    assumed = f"Whole groups {basis.built}; {describe.summary(board)}."
    if not groups:
        return Headline("Nothing here earns rent", third=assumed)
    quickest = min(groups, key=lambda group: group.payback_rolls or 0)
    earned = money(board.currency, groups[0].rent_per_roll * factor, 2)
    wait = number((quickest.payback_rolls or 0) / factor)
    second = f"{quickest.name} pays back first, in {wait} opponents' {basis.per}s"
    warnings = slips(board)
    return Headline(
        f"{groups[0].name} earns most: {earned} a {basis.per}",
        warnings[0] if warnings else second,
        assumed,
        bool(warnings),
    )


def groups_figure(analysis: MonopolyAnalysis, basis: Basis = USUAL) -> Bars:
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
    title = f"{groups[0].name} earns most of any group"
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


def properties_figure(analysis: MonopolyAnalysis, basis: Basis = USUAL) -> Bars:
    board = analysis.board
    require_deeds(board)
    best = board.squares[int(basis.rents(analysis).argmax())].name
    return ranked(
        board,
        f"{best} earns most of any property",
        basis.subtitle(board),
        basis.unit(board),
        basis.rents(analysis),
        list(board.deeds),
    )


def landing_figure(analysis: MonopolyAnalysis, basis: Basis = USUAL) -> Bars:
    board, (unit, shares) = analysis.board, shares_of(analysis, basis)
    title = (
        f"More {basis.per}s end on {board.squares[int(shares.argmax())].name} than anywhere else"
    )
    return ranked(
        board,
        title,
        "Jail counts visitors and prisoners",
        unit,
        shares,
        list(range(len(shares))),
        24,
    )


def payback_figure(analysis: MonopolyAnalysis, basis: Basis = USUAL, further: bool = False) -> Grid:
    """For each level; or, with `further`, for each further house on every street of a group."""
    board, factor = analysis.board, basis.factor(analysis)
    require_deeds(board)
    levels = [
        {worth.name: worth for worth in analysis.groups_at(level)} for level in range(HOTEL + 1)
    ]
    groups = [
        name
        for name, members in board.members.items()
        if not further or isinstance(board.squares[members[0]], Street)
    ]
    require(groups, "This board has no streets to build on.")
    if further:
        names = ["1st", "2nd", "3rd", "4th", "hotel"]
        rolls = [
            [
                payback(b[g].cost - a[g].cost, b[g].rent_per_roll - a[g].rent_per_roll)
                for a, b in pairwise(levels)
            ]
            for g in groups
        ]
    else:
        names = ["bare", "1", "2", "3", "4", "hotel"]
        rolls = [[level[group].payback_rolls for level in levels] for group in groups]
    cells = np.array(rolls, float) / factor
    finite = cells[np.isfinite(cells)]
    unit = Unit(f"opponents' {basis.per}s to pay back", decimals=0)
    scale = (
        Scale(unit, float(np.percentile(finite, 70)), float(finite.min()), clipped=True)
        if finite.size
        else scale_for(unit, cells)
    )
    rows: list[list[str | float | None]] = [
        [group, *(None if np.isnan(v) else v for v in line)]
        for group, line in zip(groups, cells.tolist(), strict=True)
    ]
    title, subtitle = (
        "How soon a group pays for itself",
        "Deeds and buildings, over the rent that they earn",
    )
    if further:
        title, subtitle = (
            "How soon each further house pays for itself",
            "Its cost on every street of the group, over the rent that it adds",
        )
    if finite.size:
        group, column = np.unravel_index(np.nanargmin(cells), cells.shape)
        what = (
            f"{groups[group]}'s {names[column]}{' house' * (int(column) < HOTEL - 1)}"
            if further
            else f"{groups[group]} {Basis(int(column)).built}"
        )
        title = f"{what} pays for itself soonest"
    table = group_table(board, [Unit(name.capitalize(), decimals=1) for name in names], rows)
    return Grid(
        title,
        subtitle,
        table,
        Unit("House" if further else "Houses on each street"),
        Unit(""),
        cells,
        scale,
        0,
        groups,
        names,
    )


def budget_figure(analysis: MonopolyAnalysis, basis: Basis = USUAL, budget: float = 1500) -> Bars:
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
    cash = money(board.currency, budget)
    title = (
        f"{cash} earns most in {bars[0].name}" if rows[0][3] else f"{cash} buys no group that earns"
    )
    return Bars(
        title,
        "Buying the whole group, then building evenly where it earns most",
        table,
        unit,
        bars,
    )


def jail_figure(analysis: MonopolyAnalysis, basis: Basis = USUAL) -> Bars:
    board, unit = analysis.board, basis.unit(analysis.board)
    require_deeds(board)
    staying: JailRule = "sit" if board.rules.jail == "sit" else "stay"
    both = [analysis.with_jail("pay"), analysis.with_jail(staying)]
    paid, stayed = (
        {g: float(basis.rents(each)[members].sum()) for g, members in board.members.items()}
        for each in both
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
    more = sum(paid.values()) > sum(stayed.values())
    title = (
        f"Opponents who pay to leave jail bring {'more' if more else 'no more'} rent a {basis.per}"
    )
    return Bars(title, subtitle, table, unit, bars, keys)


def next_figure(analysis: MonopolyAnalysis, basis: Basis, square: int, jailed: bool) -> Bars:
    board, turn = analysis.board, analysis.next_turn(square, jailed)
    ends, rent = turn.by_square(turn.end_of_turn), float(analysis.rents_of(turn, basis.level).sum())
    owed = money(board.currency, rent, 2)
    subtitle = f"It can expect to pay {owed} in rent that turn, {basis.built} everywhere"
    title = f"The next turn from {'inside ' * jailed}{board.squares[square].name}"
    return ranked(
        board,
        title,
        subtitle,
        Unit("Chance of ending the turn there", "percent", 1),
        ends,
        np.flatnonzero(ends).tolist(),
        16,
    )
