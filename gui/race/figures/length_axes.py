"""The axes of the Length chart, and lengths laid along them."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from core.arrays import Floats, rises
from core.race.analysis import RaceAnalysis
from core.race.minutes import pace
from core.words import duration, if_simulated, number, one_line
from gui.charts.ticks import round_step
from gui.model.figure import Reading, Series, Unit
from gui.race.figures.lines import Line, Measured, games_over
from gui.race.figures.settings import LengthView

_POINTS, _SAMPLED_POINTS, _FEWEST_POINTS = 400, 100, 40
_FEW_ROUNDS = 8


class Axes:
    """`end` is a round number, so it seldom moves during a drag. The marker moves by `step`."""

    def __init__(self, view: LengthView, table: RaceAnalysis, lengths: Sequence[Measured]) -> None:
        self.view, self._timed = view, view.measure == "minutes"
        alone = (table.players == 1 and not view.players - {1}) or view.measure == "turns"
        self.unit = "minute" if self._timed else "turn" if alone else "round"
        share = 99.99 if view.log_y else 97 if view.players else 99
        far = max(each.reach(share) + each.size for each in lengths)
        far = far if self._timed else max(far, 4)
        part = round_step(far, 8 if view.players else 4, whole=not self._timed)
        self.end = part * math.ceil(far / part)
        self.step = round_step(self.end, 80 if self._timed else 200, whole=not self._timed)
        if self._timed and 1 / 60 < self.step < 0.5:
            self.step = next(s for s in (5, 10, 15, 30) if s >= 60 * self.step) / 60
        if self._timed and 4 * self.step < (roll := lengths[0].size):
            self.step = roll
        # In minutes, the chance of ending is for each minute, or for less in a very short game.
        self._span, span = 1.0, f"on this {self.unit}"
        if self._timed:
            spans = ((8, 1, "minute"), (1.5, 1 / 6, "10 seconds"), (0, 1 / 60, "second"))
            self._span, span = next((s, f"per {w}") for least, s, w in spans if self.end >= least)
        minutes = Unit(f"Minutes, at {pace(table.board)}", decimals=1 if self.end > 1.5 else 2)
        self.x = minutes if self._timed else Unit(self.unit.capitalize())
        names = {"done": "Games finished", "left": "Games still playing"}
        self.y = Unit(names.get(view.curve, f"Chance of ending {span}"), "percent", 2)

    def mean(self, value: float) -> str:
        """Unlike a place on the axis, it is never whole."""
        return number(value, max(self.x.decimals, 1))

    def series(self, line: Line, its: Measured, several: bool, keyed: bool) -> Series:
        x, y, _ = self._points(its)
        name = one_line(line.name, 40)
        if keyed:
            name += f": {self.mean(its.mean)}{if_simulated(its.length.games)}"
        if line.role == "ghost":
            return Series(name, x, y, line.colour, "ghost")
        if several or self.view.curve != "ending":
            return Series(name, x, y, line.colour, "dashed" if line.role == "pin" else "line")
        return Series(name, x, y, line.colour, "columns" if line.role == "main" else "outline")

    def sampled_series(self, its: Measured | None) -> Series:
        """It is empty until some games have been played."""
        name = "Simulated, ±1 standard error"
        if its is None:
            return Series(name, np.empty(0), np.empty(0), "text", "outline")
        x, y, spans = self._points(its)
        shares = np.nan_to_num(y * spans)
        error = np.sqrt(shares * np.maximum(1 - shares, 0) / (its.length.games or 1)) / spans
        return Series(name, x, y, "text", "outline", error)

    def reading(self, lines: Mapping[int, tuple[Line, Measured]]) -> Reading:
        """`lines` are by their series, the foremost first."""
        (_, first), *others = lines.values()
        x = self.view.marker or self.step * math.ceil(first.reach(66) / self.step - 1e-9)
        x = max(round(min(x, self.end) / self.step), 1) * self.step
        when = f"within {duration(x)}" if self._timed else f"by {self.unit} {number(x, 0)}"
        quotes = {}
        for index, (line, its) in lines.items():
            whose = f"{one_line(line.name, 16)}: " if others else ""
            quotes[index] = f"{whose}{games_over(its.done_by(x))} {when}"
        return Reading(x, quotes, self.step)

    def rows(self) -> Floats:
        """The lengths at which the chart's table has a row."""
        step = self.step if self._timed else round_step(self.end, _POINTS, whole=True)
        return np.round(step * np.arange(round(self.end / step) + 1), 9)

    def _points(self, its: Measured) -> tuple[Floats, Floats, Floats]:
        """Places, heights, and how many spans each height is a mean over.

        They lie whole rounds apart, or the seats' unequal chances would make the curve jagged;
        but in a very short game every roll counts.
        """
        stride = its.stride if self.end > _FEW_ROUNDS * its.size * its.stride else 1
        rounds = math.ceil(self.end / its.size / stride)
        most = _POINTS
        if games := its.length.games:  # few games need wide bins, or the chart is all noise
            most = min(max(math.isqrt(games), _FEWEST_POINTS), _SAMPLED_POINTS)
        if self.view.log_x and rounds > most:
            places = np.append(0, np.unique(np.round(np.geomspace(1, rounds, most))))
        else:
            gap = math.ceil(rounds / most)
            places = gap * np.arange(math.ceil(rounds / gap) + 1.0)
        steps = places * stride
        heights = its.values(steps, self.view.curve)
        if self.view.curve != "ending":
            return steps * its.size, heights, np.ones(len(steps))
        gaps, per_span = rises(steps, -steps[1]), self._span / its.size
        return (steps - (gaps - 1) / 2) * its.size, heights * per_span, gaps / per_span
