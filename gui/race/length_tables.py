"""The numbers behind the Length chart."""

from collections.abc import Sequence

import numpy as np

from core.files.tables import Cell, Row
from core.race.minutes import on_average, pace
from gui.model.figure import Table, Unit, table_of
from gui.race.length_axes import Axes
from gui.race.lines import Line, Measured
from gui.race.settings import Curve

CURVES: dict[Curve, str] = {
    "ending": "Chance of ending",
    "done": "Finished by",
    "left": "Still playing",
}


def curve_table(axes: Axes, its: Measured, sampled: Measured | None) -> Table:
    """The chance of ending in a row is that since the row before."""
    xs = axes.rows()
    steps, timed = its.steps(xs), axes.view.measure == "minutes"
    odds = its.length.at(steps)
    ending = np.where(np.diff(steps, prepend=-1) == 1, odds.ending, np.diff(odds.done, prepend=0))
    columns = dict(zip(CURVES.values(), (ending, odds.done, odds.left), strict=True))
    if sampled:
        shares = np.diff(sampled.length.at(steps).done, prepend=0)
        errors = np.sqrt(np.abs(shares * (1 - shares)) / (sampled.length.games or 1))
        columns |= {"Simulated": shares, "Standard error": errors}
    x = Unit(axes.x.name, decimals=2 * timed)
    chances = ((Unit(name, "percent", 4), values) for name, values in columns.items())
    return table_of((x, xs if timed else xs.astype(int)), *chances)


def summary_table(axes: Axes, drawn: Sequence[tuple[Line, Measured]]) -> Table:
    """A row for each curve. A column that would say nothing is left out."""
    drawn = [(line, its) for line, its in drawn if line.role != "ghost"]
    pinned, timed = any(line.role == "pin" for line, _ in drawn), axes.view.measure == "minutes"
    main = next((its for line, its in drawn if line.role == "main"), drawn[0][1])
    paces = {pace(line.analysis.board) for line, _ in drawn}
    times = [] if timed else [on_average(line.analysis) for line, _ in drawn]

    def by(p: int) -> list[Cell]:
        found = [its.percentile(p) for _, its in drawn]
        return [value if timed or value is None else int(value) for value in found]

    columns: dict[Unit, list[Cell]] = {
        Unit("Variant" if pinned else "Players"): [
            line.name if pinned else line.analysis.players for line, _ in drawn
        ],
        Unit(f"Mean {axes.unit}s", decimals=3 - pinned): [its.mean for _, its in drawn],
        Unit("Difference", "signed", 2): [its.mean - main.mean for _, its in drawn if pinned],
        Unit("Deviation", decimals=3 - 2 * pinned): [its.sd for _, its in drawn],
        Unit("Median", decimals=int(timed)): by(50),
        Unit("90% by", decimals=int(timed)): by(90),
        Unit(f"Minutes at {min(paces)}" if len(paces) == 1 else "Minutes", decimals=1): [
            time.minutes for time in times
        ],
        Unit("Pace"): [pace(line.analysis.board) for line, _ in drawn if timed or len(paces) > 1],
        Unit("Never end", "percent", 1): [its.length.never for _, its in drawn],
        Unit("Simulated games"): [its.length.games for _, its in drawn],
        Unit("Minutes from games"): [time.games for time in times],
    }
    columns = {unit: cells for unit, cells in columns.items() if any(cells)}
    rows: list[Row] = list(zip(*columns.values(), strict=True))
    return Table(list(columns), rows)
