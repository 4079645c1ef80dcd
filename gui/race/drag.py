"""A jump in the hand: what dropping it on each square would make."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np
from msgspec.structs import replace

from core.errors import BoardError
from core.race import edits, whatif
from core.race.analysis import RaceAnalysis
from core.race.board import Jump, RaceBoard
from core.race.chain import RaceChain
from core.race.describe import noun
from core.race.drawing.shapes import layout_of
from core.words import signed
from gui.model.figure import Unit, scale_for
from gui.model.overlay import Overlay

Grip = Literal["new", "source", "to", "whole"]


@dataclass(frozen=True)
class Drag:
    """`held` are lifted off `board`, having been picked up on the square `origin`."""

    board: RaceBoard
    grip: Grip
    origin: int
    held: tuple[Jump, ...] = ()

    @property
    def rest(self) -> RaceBoard:
        return edits.with_jumps(self.board, self.held)

    def dropped(self, square: int) -> list[Jump] | None:
        """The jumps that a drop would make, or None if any would leave the board."""
        if self.grip == "new":
            return [Jump(self.origin, square)]
        if self.grip != "whole":
            return [replace(self.held[0], **{self.grip: square})]
        layout = layout_of(self.board)
        shift = layout.road[square] - layout.road[self.origin]

        def shifted(end: int) -> int | None:
            return layout.square_at(layout.road[end] + shift)

        moved = []
        for jump in self.held:
            source, to = shifted(jump.source), shifted(jump.to)
            if source is None or to is None:
                return None
            moved.append(replace(jump, source=source, to=to))
        return moved

    def result(self, square: int) -> RaceBoard:
        jumps = self.dropped(square)
        if jumps is None:
            raise BoardError("That would leave the board")
        return edits.with_jumps(self.board, self.held, jumps)

    def name(self, square: int) -> str:
        """For the undo stack."""
        if self.grip == "new":
            return f"Add {noun(self.board, square > self.origin)} from {self.origin} to {square}"
        return (
            f"Move {noun(self.board, self.held[0].is_ladder) if len(self.held) == 1 else 'jumps'}"
        )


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
