"""The numbers behind the Length chart."""

from collections.abc import Sequence

import numpy as np

from core.arrays import rises
from core.files.tables import Cell
from core.race.minutes import on_average
from core.words import one_line, signed
from gui.model.figure import Table, Unit, simulated_from, table_of
from gui.race.figures.length_axes import Axes
from gui.race.figures.lines import Line, Measured
from gui.race.figures.settings import Curve

CURVES: dict[Curve, str] = {
    "ending": "Chance of ending",
    "done": "Finished by",
    "left": "Still playing",
}


class _Variant(Unit):
    """A column of mixed figures, among which a difference may be negative."""

    def write(self, value: Cell, decimals: int | None = None) -> str:
        if isinstance(value, float) and value < 0:
            return signed(value, self.decimals if decimals is None else decimals)
        return super().write(value, decimals)


def curve_table(axes: Axes, its: Measured, sampled: Measured | None) -> Table:
    """The chance of ending in a row is that since the row before."""
    xs = axes.rows()
    steps, timed = its.steps(xs), axes.view.measure == "minutes"
    odds = its.length.at(steps)
    ending = np.where(rises(steps, -1) == 1, odds.ending, rises(odds.done, 0))
    columns = dict(zip(CURVES.values(), (ending, odds.done, odds.left), strict=True))
    if sampled:
        shares = rises(sampled.length.at(steps).done, 0)
        errors = np.sqrt(np.abs(shares * (1 - shares)) / (sampled.length.games or 1))
        columns |= {"Simulated": shares, "Standard error": errors}
    x = Unit(axes.x.name, decimals=2 * timed)
    chances = ((Unit(name, "percent", 4), values) for name, values in columns.items())
    samples = [each.length.games for each in (its, sampled) if each]
    xs_column = (x, xs if timed else xs.astype(int))
    return table_of(xs_column, *chances, method=simulated_from(*samples))


def summary_table(axes: Axes, drawn: Sequence[tuple[Line, Measured]]) -> Table:
    """A row for each number of players, or a column for each variant."""
    lines = [(line, its) for line, its in drawn if line.role != "ghost"]
    main = next((its for line, its in lines if line.role == "main"), lines[0][1])
    each = [_figures(axes, line, its, main) for line, its in lines]
    # A figure that says nothing of any of them is left out.
    figures = {unit: cells for unit in each[0] if any(cells := [its[unit] for its in each])}
    samples = [its.length.games for _, its in lines]
    if axes.view.measure != "minutes":  # which then have a column of their own
        samples += [on_average(line.analysis).games for line, _ in lines]
    method = simulated_from(*samples)
    if not any(line.role == "pin" for line, _ in lines):
        return Table(list(figures), list(zip(*figures.values(), strict=True)), method=method)
    columns = [
        Unit("Figure"),
        *(_Variant(one_line(line.name, 40), decimals=2, counts=True) for line, _ in lines),
    ]
    return Table(columns, [[unit.name, *cells] for unit, cells in figures.items()], method=method)


def _figures(axes: Axes, line: Line, its: Measured, main: Measured) -> dict[Unit, Cell]:
    timed, table = axes.view.measure == "minutes", line.analysis
    time = None if timed else on_average(table)
    by = [its.percentile(p) for p in (50, 90)]
    median, most = (value if timed or value is None else int(value) for value in by)
    return {
        Unit("Players"): table.players,
        Unit(f"Mean {axes.unit}s", decimals=3): its.mean,
        Unit("Deviation", decimals=3): its.sd,
        Unit("Median", decimals=int(timed)): median,
        Unit("90% by", decimals=int(timed)): most,
        Unit("Minutes", decimals=1): time.minutes if time else None,
        Unit("Seconds a roll", decimals=1): table.board.seconds_per_turn,
        Unit("Difference"): its.mean - main.mean if line.role == "pin" else None,
        Unit("Never end, %", decimals=1): 100 * its.length.never,
        Unit("Games simulated"): its.length.games,
        Unit("Games for minutes"): time.games if time else None,
    }
