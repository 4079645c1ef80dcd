"""Heat maps on a Monopoly board."""

from dataclasses import replace

import numpy as np

from core.arrays import Floats
from core.monopoly.analysis import MonopolyAnalysis
from core.monopoly.board import MonopolyBoard
from core.words import money
from gui.model.figure import Scale, Unit, scale_for
from gui.model.overlay import Overlay
from gui.monopoly.figures.rents import USUAL, RentBasis, shares_of, square_table


def _tint(board: MonopolyBoard, title: str, values: Floats, scale: Scale) -> Overlay:
    known = {index: value for index, value in enumerate(values.tolist()) if not np.isnan(value)}
    return Overlay(title, values, scale, square_table(board, scale.unit, known))


def landing_overlay(analysis: MonopolyAnalysis, basis: RentBasis = USUAL) -> Overlay:
    unit, shares = shares_of(analysis, basis)
    # Jail is so far ahead that it would wash out every other difference.
    others, scale = np.delete(shares, analysis.board.jail), scale_for(unit, shares)
    if len(usual := others[others > 0]):
        scale = Scale(unit, float(np.percentile(usual, 10)), float(usual.max()), clipped=True)
    return _tint(analysis.board, f"Share of {basis.per}s that end on each square", shares, scale)


def rent_overlay(analysis: MonopolyAnalysis, basis: RentBasis = USUAL) -> Overlay:
    board, rents = analysis.board, basis.rents(analysis)
    values = np.where([index in board.deeds for index in range(len(rents))], rents, np.nan)
    unit = basis.unit(board)
    return _tint(board, f"{unit.name}, {basis.built}", values, scale_for(unit, values))


def next_overlay(
    analysis: MonopolyAnalysis, square: int, jailed: bool, basis: RentBasis | None = None
) -> Overlay:
    """With a `basis`, the title says what rent to expect if rivals own everything."""
    turn, unit = analysis.next_turn(square, jailed), Unit("Chance", "percent", 1)
    ends = turn.by_square(turn.end_of_turn)
    start = analysis.board.squares[square].name
    title = f"Where the next turn from {start} ends"
    if basis:
        rent = money(analysis.board.currency, float(analysis.rents_of(turn, basis.level).sum()), 0)
        title = f"Next turn from {start}: {rent} rent {basis.built}"
    tint = _tint(analysis.board, title, np.where(ends > 0, ends, np.nan), scale_for(unit, ends))
    return replace(tint, ringed=frozenset({square}))
