"""A figure from simulated games, with its standard error."""

import math
from dataclasses import dataclass

from ..arrays import Floats

Z = 1.959963984540054  # 95% of a normal distribution lies within this many standard deviations


@dataclass(frozen=True)
class Estimate:
    mean: float
    se: float

    @classmethod
    def of(cls, values: Floats) -> "Estimate":
        """The mean of a value for each game. For a difference, both sides need the same dice."""
        games = len(values)
        se = float(values.std(ddof=1)) / math.sqrt(games) if games > 1 else math.nan
        return cls(float(values.mean()) if games else math.nan, se)

    @property
    def margin(self) -> float:
        return Z * self.se

    @property
    def clear(self) -> bool:
        """Whether the games tell it from zero."""
        return abs(self.mean) > self.margin

    @property
    def settled(self) -> bool:
        """Whether it is so far from zero that more games would not change its sign."""
        return abs(self.mean) > 1.5 * self.margin
