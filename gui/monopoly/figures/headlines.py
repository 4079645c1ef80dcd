"""The answer of each Monopoly panel in words, with its assumptions."""

import numpy as np

from core.monopoly.analysis import MonopolyAnalysis, rent_warnings
from core.words import listed, money, number, percent
from gui.model.figure import Headline
from gui.monopoly.figures.earnings import best_and_quickest, paybacks
from gui.monopoly.figures.rents import USUAL, RentBasis, paying_and_staying, shares_of

_HOUSES = ("first house", "second house", "third house", "fourth house", "hotel")


def _said(analysis: MonopolyAnalysis, basis: RentBasis, main: str, second: str = "") -> Headline:
    """A rent that looks like a slip takes the place of the second line."""
    assumed = f"Whole groups {basis.built}, for each opponent, over a long game."
    warnings = rent_warnings(analysis.board)
    return Headline(main, warnings[0] if warnings else second, assumed, bool(warnings))


def _sum(analysis: MonopolyAnalysis, basis: RentBasis, amount: float) -> str:
    return f"{money(analysis.board.currency, amount, 2)} a {basis.per}"


def _best_and_quickest(analysis: MonopolyAnalysis, basis: RentBasis) -> tuple[str, str]:
    if not (leaders := best_and_quickest(analysis, basis)):
        return "Nothing here earns rent", "Nothing here pays back"
    (best, quickest), factor = leaders, basis.factor(analysis)
    wait = number((quickest.payback_rolls or 0) / factor)
    return (
        f"{best.name} earns most: {_sum(analysis, basis, best.rent_per_roll * factor)}",
        f"{quickest.name} pays back first, in {wait} {basis.per}s",
    )


def groups(analysis: MonopolyAnalysis, basis: RentBasis = USUAL) -> Headline:
    return _said(analysis, basis, *_best_and_quickest(analysis, basis))


def payback(analysis: MonopolyAnalysis, basis: RentBasis, further: bool) -> Headline:
    best, quickest = _best_and_quickest(analysis, RentBasis(per=basis.per))
    steps = [
        (float(wait), group, house)
        for group in analysis.board.members
        if further
        for house, wait in zip(_HOUSES, paybacks(analysis, group, further), strict=True)
        if np.isfinite(wait)
    ]
    if steps:
        wait, group, house = min(steps)
        quickest = f"{group}'s {house} pays back first"
        best = f"In {number(wait / basis.factor(analysis))} opponents' {basis.per}s"
    return _said(analysis, USUAL, quickest, best)


def properties(analysis: MonopolyAnalysis, basis: RentBasis) -> Headline:
    board, rents = analysis.board, basis.rents(analysis)
    if not rents.any():
        return groups(analysis, basis)
    order = sorted(board.deeds, key=lambda index: -rents[index])
    first, *others = (board.squares[index].name for index in order[:3])
    second = _sum(analysis, basis, float(rents[order[0]]))
    second += f", ahead of {listed(others)}" if others else ""
    return _said(analysis, basis, f"{first} earns most", second)


def landing(analysis: MonopolyAnalysis, basis: RentBasis) -> Headline:
    board, shares = analysis.board, shares_of(analysis, basis)[1]
    top, second = int(shares.argmax()), ""
    if board.deeds:
        deed = max(board.deeds, key=lambda index: shares[index])
        name = board.squares[deed].name
        second = f"Of the properties, {name} leads with {percent(shares[deed], 2)}"
    main = f"{percent(shares[top])} of {basis.per}s end on {board.squares[top].name}"
    return _said(analysis, basis, main, second)


def budget(analysis: MonopolyAnalysis, basis: RentBasis, cash: float) -> Headline:
    spent, purchases = money(analysis.board.currency, cash), analysis.purchases(cash)
    assumed = "From nothing, deeds included. For the deeds that you own, ask My game."
    if not (purchases and purchases[0].rent_per_roll):
        return Headline(f"{spent} buys no group that earns", "", assumed)
    earned = _sum(analysis, basis, purchases[0].rent_per_roll * basis.factor(analysis))
    return Headline(f"{spent} earns most in {purchases[0].group}", earned, assumed)


def jail(analysis: MonopolyAnalysis, basis: RentBasis) -> Headline:
    paid, stayed = (float(basis.rents(each).sum()) for each in paying_and_staying(analysis))
    paying, staying, gap = (
        _sum(analysis, basis, rent) for rent in (paid, stayed, abs(paid - stayed))
    )
    main = f"Staying in jail {'saves' if paid >= stayed else 'costs'} {gap}"
    second = f"A player pays {staying} in rent, rather than {paying}"
    return Headline(
        main, second, f"Opponents own everything, {basis.built}. The fine is not counted."
    )
