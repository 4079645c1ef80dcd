"""Figures of how long a race lasts."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from core.arrays import Floats
from core.errors import require
from core.markov.length import PERCENTILES, Length
from core.race.analysis import RaceAnalysis
from core.words import count, number, percent, signed
from gui.charts.frame import round_step
from gui.model.figure import Marker, Plot, Series, Table, Unit, table_of

View = Literal["ending", "done", "left"]
VIEWS: dict[View, str] = {
    "ending": "Chance of ending",
    "done": "Finished by",
    "left": "Still playing",
}
_POINTS = 400


def unit_of(players: int) -> str:
    return "turn" if players == 1 else "round"


def who_plays(players: int) -> str:
    return "one player alone" if players == 1 else f"{players} players"


def turns_to_draw(*lengths: Length) -> Floats:
    """The turns to draw. The end is a round number, so it seldom moves during a drag."""
    for length in lengths:
        require(length.min is not None, "This game can never end, so it has no length to draw.")
        require(not length.too_long, "This game is too long to draw: its mean is over 1e15 turns.")
        require(length.complete, "A board this large and slow has no distribution that can be had.")
    far = 1 + max(max(each.percentile(99 * sum(each.wins)) or 0, each.min or 0) for each in lengths)
    step = round_step(far, 4, whole=True)
    end = step * math.ceil(far / step)
    return np.unique(np.round(np.linspace(0, end, int(min(end, _POINTS)) + 1)))


def curve_of(length: Length, turns: Floats, view: View) -> Floats:
    return getattr(length.at(turns), view)  # type: ignore[no-any-return]


def y_unit(view: View, unit: str) -> Unit:
    names = {
        "ending": f"Chance of ending on this {unit}",
        "done": "Games finished",
        "left": "Games still playing",
    }
    return Unit(names[view], "percent", 2)


def _markers(length: Length) -> list[Marker]:
    names = {50: "median", 25: "25%:", 75: "75%:", 95: "95%:"}
    marks = [
        Marker(n, f"{name} {number(n, 0)}")
        for p, name in names.items()
        if (n := length.percentile(p))
    ]
    if length.certain:
        marks.insert(0, Marker(length.mean, f"mean {number(length.mean)}", strong=True))
    return marks


@dataclass(frozen=True)
class Other:
    """A second board to draw beside the first."""

    name: str
    analysis: RaceAnalysis
    ghost: bool = False


def length_figure(
    analysis: RaceAnalysis,
    view: View = "ending",
    players: int | None = None,
    others: Sequence[Other] = (),
) -> Plot:
    players = players or analysis.players
    length, unit = analysis.rounds_for(players), unit_of(players)
    beside = [(other, other.analysis.rounds_for(players)) for other in others]
    beside = [
        (other, its) for other, its in beside if its.certain and its.complete and not its.too_long
    ]
    turns = turns_to_draw(length, *(its for _, its in beside))
    columns = view == "ending"
    series = [Series("This board", turns, curve_of(length, turns, view))]
    if columns:
        series[0] = replace(series[0], style="columns")
    for other, its in beside:
        curve = Series(other.name, turns, curve_of(its, turns, view), "rival")
        curve = replace(curve, style="outline") if columns else curve
        series.append(replace(curve, colour="muted", style="ghost") if other.ghost else curve)
    facts = [
        f"Shortest {count(length.min or 0, unit)}",
        f"most likely {number(length.mode or 0, 0)}",
    ]
    if length.certain:
        facts.append(f"standard deviation {number(length.sd)}")
    titles = {
        "ending": "How long a game lasts",
        "done": f"Games finished by each {unit}",
        "left": f"Games still going after each {unit}",
    }
    x = Unit(unit.capitalize())
    curves = [(Unit(name, "percent", 4), curve_of(length, turns, v)) for v, name in VIEWS.items()]
    table, y = table_of((x, turns.astype(int)), *curves), y_unit(view, unit)
    title, top = f"{titles[view]}, {who_plays(players)}", None if columns else 1
    return Plot(title, ", ".join(facts), table, x, y, series, _markers(length), top)


def look_up(analysis: RaceAnalysis, players: int, share: float, turn: int) -> tuple[str, str]:
    """Any percentile, and the chance of being done by any turn."""
    length = analysis.rounds_for(players)
    by = length.percentile(share)
    never = "at no point" if length.complete else "unknown"
    reached = never if by is None else f"by {unit_of(players)} {number(by, 0)}"
    return reached, percent(float(length.at(np.array([float(turn)])).done[0]), 2)


def _measures(analysis: RaceAnalysis, players: int) -> dict[str, float | None]:
    length = analysis.rounds_for(players)
    return {
        "Mean turns alone": analysis.turns.mean,
        f"Mean {unit_of(players)}s, {who_plays(players)}": length.mean,
        "Standard deviation": length.sd,
        "Shortest": length.min,
        **{f"{p}% end by": length.percentile(p) for p in PERCENTILES},
    }


def comparison_figure(analysis: RaceAnalysis, other: Other, view: View, players: int) -> Plot:
    figure = length_figure(analysis, view, players, [other])
    mine, theirs = (_measures(each, players) for each in (analysis, other.analysis))
    rows = [
        [name, a, b, None if a is None or b is None else a - b]
        for (name, a), b in zip(mine.items(), theirs.values(), strict=True)
    ]
    columns = [Unit(name, decimals=2) for name in ("Figure", "This board", "The other")]
    columns.append(Unit("Difference", "signed", 2))
    means = [analysis.rounds_for(players).mean, other.analysis.rounds_for(players).mean]
    words = f"Means of {number(means[0], 2)} against {number(means[1], 2)} {unit_of(players)}s"
    if all(map(math.isfinite, means)):
        alone = analysis.turns.mean - other.analysis.turns.mean
        words += f": {signed(means[0] - means[1], 2)}"
        if players > 1:
            words += f". Alone, {signed(alone, 2)} turns"
    return replace(figure, subtitle=words, table=Table(columns, rows), markers=())
