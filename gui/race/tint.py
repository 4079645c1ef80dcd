"""The what-if tint: what dropping the jump in the hand on each square does to the game."""

import math
from collections.abc import Iterator

import numpy as np

from core.race import whatif
from core.race.analysis import RaceAnalysis
from core.race.chain import RaceChain
from core.words import signed
from gui.model.figure import Unit, scale_for
from gui.model.overlay import Overlay
from gui.race.drag import Drag


def what_if(drag: Drag, before: RaceAnalysis) -> Iterator[Overlay]:
    """For each square, what a drop there does to the mean turns alone. Fills in as it goes."""
    rest = drag.rest
    squares = range(rest.rules.start, rest.squares + 1)
    drops = {square: jumps[0] for square in squares if (jumps := drag.dropped(square))}
    allowed = whatif.allowed(rest, list(drops.values()))
    drops = {square: jump for (square, jump), ok in zip(drops.items(), allowed, strict=True) if ok}
    chain = RaceChain(rest) if drag.held else before.chain
    relative = math.isfinite(before.turns.mean)
    unit = Unit("turns", "signed" if relative else "number", 1)
    title = "If dropped there: " + (
        "change in mean turns alone" if relative else "mean turns alone"
    )
    for means in whatif.means_with(chain, list(drops.values())):
        values = np.full(rest.squares + 1, np.nan)
        values[list(drops)] = means - (before.turns.mean if relative else 0)
        endless = " (∞ may never end)" if np.isinf(values).any() else ""
        yield Overlay(title + endless, values, scale_for(unit, values, relative))


def change_in_mean(before: RaceAnalysis, after: RaceAnalysis) -> float:
    return math.inf if math.isinf(after.turns.mean) else after.turns.mean - before.turns.mean


def change_words(change: float) -> str:
    if math.isinf(change):
        return "The game may never end" if change > 0 else "Now it is sure to end"
    return "" if math.isnan(change) else f"{signed(change, 2)} turns alone"
