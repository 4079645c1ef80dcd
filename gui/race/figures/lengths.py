"""The one chart of how long a race lasts."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from core.errors import BoardError, require
from core.race.advice.changes import prompt_analysis
from core.race.analysis import RaceAnalysis
from core.race.minutes import pace
from core.race.simulation.simulate import CAP, RaceSample
from core.words import count, listed, number, percent
from gui.model.figure import Marker, Plot
from gui.race.figures.headline import is_untraced
from gui.race.figures.length_axes import Axes
from gui.race.figures.length_tables import curve_table, summary_table
from gui.race.figures.lines import Line, Measured, lines_for
from gui.race.figures.settings import LengthView

_TITLES = {"ending": "How long a game lasts", "done": "Games finished", "left": "Games still going"}
_USUAL = LengthView()

Drawn = list[tuple[Line, Measured]]


@dataclass(frozen=True, eq=False)
class Simulated:
    """The games played so far. Unlike their sample, it can be compared."""

    sample: RaceSample


@dataclass(frozen=True, eq=False)
class Lengths(Plot):
    """In the window the headline sums the chart up, so its `facts` stand over the table."""

    facts: str = ""

    def with_facts(self) -> Plot:
        """The plot with its facts in the subtitle, for a picture that stands on its own."""
        return replace(self, subtitle=". ".join(filter(None, [self.facts, self.subtitle])))


def length_figure(analysis: RaceAnalysis, view: LengthView = _USUAL) -> Plot:
    return lines_figure(lines_for(analysis, view, prompt_analysis), view).with_facts()


def lines_figure(
    lines: Sequence[Line], view: LengthView, played: Simulated | None = None
) -> Lengths:
    drawn, left_out = _drawable(lines, view)
    solid = [(line, its) for line, its in drawn if line.role != "ghost"]
    (first, main), alone = solid[0], len(solid) == 1
    axes = Axes(view, first.analysis, [its for _, its in drawn])
    several = any(line.role == "table" for line in lines)
    ordered = sorted(drawn, key=lambda each: _order(each[0]))
    series = [axes.series(line, its, several, keyed=not alone) for line, its in ordered]
    notes = [] if alone else [f"Beside each name is its mean, in {axes.unit}s"]
    sampled = None
    if played and first.role == "main":
        sampled = main.sampled(played.sample, view.measure)
        notes = [_against(played.sample, sampled, main, axes)]
        series.insert(len(solid), axes.sampled_series(sampled))
    elif view.trial and first.role == "main":  # its key stays while the games are being played
        series.insert(len(solid), axes.sampled_series(None))
    bare = " on the bare track" if is_untraced(first.analysis.board) else ""
    return Lengths(
        f"{_TITLES[view.curve]}{bare}, {_who(lines)}",
        ". ".join([*notes, *_caveats(solid, view), *left_out]),
        curve_table(axes, main, sampled) if alone else summary_table(axes, ordered),
        axes.x,
        axes.y,
        series,
        _markers(main, axes) if alone else (),
        top=None if view.curve == "ending" else 1,
        right=axes.end,
        reading=axes.reading({ordered.index(each): each for each in solid}),
        log_x=view.log_x,
        log_y=view.log_y,
        facts=_facts(main, axes) if alone else "",
    )


def _drawable(lines: Sequence[Line], view: LengthView) -> tuple[Drawn, list[str]]:
    """The lines that can be drawn, and why each of the others cannot."""
    drawn, problems = [], dict[str, str]()
    for line in lines:
        try:
            its = Measured.of(line.analysis, view.measure)
            require(not its.problem, its.problem)
            drawn.append((line, its))
        except BoardError as error:
            problems |= {} if line.role == "ghost" else {line.name: str(error)}
    require(any(line.role != "ghost" for line, _ in drawn), next(iter(problems.values()), ""))
    return drawn, [f"{name} has no length to draw" for name in problems]


def _order(line: Line) -> tuple[int, int]:
    later = {"pin": 1, "ghost": 2}.get(line.role, 0)
    return later, 0 if later else line.analysis.players


def _who(lines: Sequence[Line]) -> str:
    tables = sorted(line.analysis.players for line in lines if line.role in ("main", "table"))
    if tables == [1]:
        return "one player alone"
    run = len(tables) > 3 and tables[-1] - tables[0] == len(tables) - 1
    return f"{tables[0]} to {tables[-1]} players" if run else f"{listed(tables)} players"


def _facts(its: Measured, axes: Axes) -> str:
    length, write = its.length, axes.x.write
    facts = [f"Shortest {write((length.min or 0) * its.size)}"]
    if not length.games:  # a sample's peak is mostly noise
        facts.append(f"likeliest {write((length.mode or 0) * its.size)}")
    low, high, most = map(its.percentile, (25, 75, 95))
    if high and high != low:
        facts.append(f"middle half {write(low)} to {write(high)}")
    if most:
        facts.append(f"95% by {write(most)}")
    if length.certain:
        facts.append(f"deviation {axes.mean(its.sd)}")
    return ", ".join(facts)


def _against(sample: RaceSample, sampled: Measured, main: Measured, axes: Axes) -> str:
    counts = sample.rolls if axes.view.measure == "minutes" else sample.rounds
    se = counts.mean_se * main.size
    decimals = max(2, -math.floor(math.log10(se))) if se > 0 else 2  # never "± 0.00"
    mean, error = number(counts.mean * main.size, decimals), number(se, decimals)
    words = f"{count(sample.games, 'simulated game')}: mean {mean} ± {error} {axes.unit}s"
    words += f", against {number(main.mean, decimals)}"
    if counts.cut_off:
        words += f". {counts.cut_off:,} were cut off at {CAP:,} moves"
    if len(sample.wins) > 1:
        won, spread = sample.win_by_seat[0], sample.win_by_seat_se[0]
        words += f". The first seat won {percent(won, 1)} ± {percent(spread, 1)}"
    return words


def _caveats(solid: Drawn, view: LengthView) -> list[str]:
    notes, (first, main) = [], solid[0]
    if view.measure == "minutes":
        usual = pace(first.analysis.board)
        paces = ((line.name, pace(line.analysis.board)) for line, _ in solid)
        notes += [f"{name}: {its}" for name, its in paces if its != usual]
    if len(solid) > 1:
        if any(its.length.never for _, its in solid):
            notes.append("Means are of games that end")
        return notes
    if main.length.never:
        notes.append(f"{percent(main.length.never)} never end")
    if main.length.games:
        notes.append(f"From {main.length.games:,} simulated games")
    return notes


def _markers(its: Measured, axes: Axes) -> list[Marker]:
    name = "mean" if its.length.certain else "mean when it ends"
    marks = [Marker(its.mean, f"{name} {axes.mean(its.mean)}", strong=True)]
    median = its.percentile(50)
    return marks + ([Marker(median, f"median {axes.x.write(median)}")] if median else [])
