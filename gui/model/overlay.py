"""What is shown on top of a board: a tint by square, arrows, rings and marks."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from core.arrays import Floats
from gui.model.figure import NOTHING, Figure, Scale, Squares, Table


@dataclass(frozen=True)
class Arrow:
    start: int
    end: int
    text: str = ""


@dataclass(frozen=True, eq=False)
class Overlay:
    """By square, `values` tint the board: nan leaves a square plain, and inf marks it endless."""

    title: str = ""
    values: Floats | None = None
    scale: Scale | None = None
    table: Table = field(default_factory=lambda: Table((), ()))
    arrows: Sequence[Arrow] = ()
    ringed: Squares = NOTHING
    marks: Mapping[int, str] = field(default_factory=dict)  # a few letters on a square

    def words(self, square: int, decimals: int = 0) -> str:
        if self.values is None or self.scale is None or square >= len(self.values):
            return ""
        value, unit = float(self.values[square]), self.scale.unit
        least = 10.0 ** -(unit.decimals + 2)
        if unit.kind == "percent" and not decimals and 0 < value < least / 2:
            return f"<{unit.write(least)}"
        return "" if math.isnan(value) else unit.write(value, unit.decimals + decimals)


PLAIN = Overlay()

NamedFigures = Mapping[
    str, Callable[[Any], Figure | Overlay]
]  # by name, what to draw of an analysis
