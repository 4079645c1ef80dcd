"""The what-if tint: what dropping the jump in the hand on each square does to the game."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from core.race.advice.measure import (
    is_judged_at_table,
    mean_length,
    mean_length_at_table,
    rounds_with,
)
from core.race.analysis import RaceAnalysis
from core.race.solve import whatif
from core.race.solve.chain import RaceChain
from core.race.text.describe import if_put_back
from core.words import signed, signed_percent
from gui.model.figure import Unit, scale_for
from gui.model.overlay import Overlay
from gui.race.tools.drag import Drag

_MEASURES = {
    "turns": "mean turns alone",
    "rounds": "rounds when it ends",
    "simulated rounds": "rounds when it ends, simulated",
}


class Change(NamedTuple):
    amount: float = math.nan
    unit: str = "turns"
    deadlock: float = 0.0

    @property
    def words(self) -> str:
        if math.isinf(self.amount):
            worse = "may never end" if self.unit == "turns" else "can never end"
            better = "Now it is sure to end" if self.unit == "turns" else "Now it can end"
            return f"The game {worse}" if self.amount > 0 else better
        if math.isnan(self.amount):
            return ""
        decimals = 1 if self.unit == "simulated rounds" else 2
        words = f"{signed(self.amount, decimals)} {_MEASURES[self.unit].removeprefix('mean ')}"
        if abs(self.deadlock) >= 5e-4:
            words += f", deadlock {signed_percent(self.deadlock)}"
        return words


def what_if(drag: Drag, before: RaceAnalysis) -> Iterator[Overlay]:
    """For each square, what a drop there does to the board's mean length. Fills in as it goes."""
    rest, now = drag.rest, mean_length(before)
    squares = sorted(range(rest.rules.start, rest.squares + 1), key=lambda s: abs(s - drag.origin))
    drops = {square: jumps[0] for square in squares if (jumps := drag.dropped(square))}
    allowed = whatif.allowed(rest, list(drops.values()))
    drops = {square: jump for (square, jump), ok in zip(drops.items(), allowed, strict=True) if ok}
    relative = math.isfinite(now.mean)
    unit = Unit(now.unit, "signed" if relative else "number", 1)
    title = f"If dropped there: {'change in ' if relative else ''}{_MEASURES[now.unit]}"
    if now.unit == "turns":
        title += if_put_back(rest)
        chain = RaceChain(rest) if drag.held else before.chain
        found = whatif.means_with(chain, list(drops.values()))
    else:
        found = rounds_with(before, rest, list(drops.values()))
    for means in found:
        values = np.full(rest.squares + 1, np.nan)
        values[list(drops)] = means - (now.mean if relative else 0)
        endless = " (∞ may never end)" if np.isinf(values).any() else ""
        yield Overlay(title + endless, values, scale_for(unit, values, relative))


def mapped_change(tint: Overlay, square: int) -> Change:
    if tint.values is None or not (tint.scale and tint.scale.diverging):
        return Change()
    return Change(float(tint.values[square]), tint.scale.unit.name)


def change_between(before: RaceAnalysis, after: RaceAnalysis) -> Change:
    measure = (
        mean_length_at_table
        if is_judged_at_table(before) or is_judged_at_table(after)
        else mean_length
    )
    old, new = measure(before), measure(after)
    amount = math.inf if math.isinf(new.mean) else new.mean - old.mean
    return Change(amount, new.unit, new.deadlock - old.deadlock)
