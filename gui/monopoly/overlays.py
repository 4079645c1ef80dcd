"""Heat maps on a Monopoly board."""

import numpy as np

from core.arrays import Floats
from core.monopoly.analysis import MonopolyAnalysis
from core.monopoly.board import MonopolyBoard
from gui.model.figure import Scale, Unit, scale_for
from gui.model.overlay import Overlay
from gui.monopoly.rents import (
    USUAL,
    RentBasis,
    shares_of,
    square_table,
)


def _tint(
    board: MonopolyBoard,
    title: str,
    unit: Unit,
    values: Floats,
    scale: Scale,
    ringed: frozenset[int] = frozenset(),
) -> Overlay:
    known = np.flatnonzero(~np.isnan(values)).tolist()
    return Overlay(title, values, scale, square_table(board, unit, values, known), ringed=ringed)


def landing_overlay(analysis: MonopolyAnalysis, basis: RentBasis = USUAL) -> Overlay:
    unit, shares = shares_of(analysis, basis)
    # Jail is so far ahead that it would wash out every other difference.
    others = np.delete(shares, analysis.board.jail)
    usual = others[others > 0]
    scale = (
        Scale(unit, float(np.percentile(usual, 10)), float(usual.max()), clipped=True)
        if len(usual)
        else scale_for(unit, shares)
    )
    return _tint(
        analysis.board, f"Share of {basis.per}s that end on each square", unit, shares, scale
    )


def rent_overlay(analysis: MonopolyAnalysis, basis: RentBasis = USUAL) -> Overlay:
    board, rents = analysis.board, basis.rents(analysis)
    values = np.where([index in board.deeds for index in range(len(rents))], rents, np.nan)
    unit = basis.unit(board)
    return _tint(board, f"{unit.name}, {basis.built}", unit, values, scale_for(unit, values))


def next_overlay(analysis: MonopolyAnalysis, square: int, jailed: bool) -> Overlay:
    turn, unit = analysis.next_turn(square, jailed), Unit("Chance", "percent", 1)
    ends = turn.by_square(turn.end_of_turn)
    title = f"Where the next turn from {analysis.board.squares[square].name} ends"
    return _tint(
        analysis.board,
        title,
        unit,
        np.where(ends > 0, ends, np.nan),
        scale_for(unit, ends),
        frozenset({square}),
    )
