"""Figures of how long a race lasts, and who wins it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from core.arrays import Floats
from core.board import MAX_PLAYERS
from core.errors import require
from core.markov.length import PERCENTILES, Length
from core.race.analysis import RaceAnalysis
from core.race.simulate import CAP, RaceSample
from core.words import count, duration, listed, number, percent, signed
from gui.charts.figure import Bar, Bars, Marker, Piece, Plot, Series, Table, Unit, table_of
from gui.charts.frame import round_step
from gui.game import Headline
from gui.theme import SEATS

View = Literal["ending", "done", "left"]
VIEWS: dict[View, str] = {
    "ending": "Chance of ending",
    "done": "Finished by",
    "left": "Still playing",
}
_POINTS = 400


def headline(analysis: RaceAnalysis) -> Headline:
    turns, rounds, trapped = analysis.turns, analysis.rounds, frozenset(analysis.trap_squares)
    if trapped:
        chance = analysis.finish_probability
        never = analysis.chain.dead[analysis.chain.state_on(analysis.starts[0])]
        return Headline(
            "This game can never end" if never else "This game may never end",
            "No roll leads to the finish"
            if never
            else f"One player finishes only {percent(chance)} of the time",
            f"No way leads on from the marked squares: {listed(analysis.trap_squares)}.",
            warning=True,
            trapped=trapped,
        )
    alone = f"Alone, {number(turns.mean, 2)} turns on average"
    if rounds.too_long:
        return Headline(
            "Far too long to play",
            "It ends for certain, but not in 1e15 turns",
            f"{alone}." * math.isfinite(turns.mean),
            True,
        )
    if not rounds.complete:
        return Headline(
            f"{number(turns.mean)} turns alone on average",
            "Too large and slow for its whole distribution",
            warning=True,
        )
    unit = _unit(analysis.players)
    if analysis.players > 1:
        first = percent(analysis.win_by_seat[0])
        alone += f". The first of {analysis.players} players wins {first}"
    return Headline(
        f"{number(rounds.mean)} {unit}s on average, about {duration(analysis.minutes)}",
        f"9 in 10 games end by {unit} {number(rounds.percentile(90) or 0, 0)}",
        f"{alone}.",
    )


def _unit(players: int) -> str:
    return "turn" if players == 1 else "round"


def _who(players: int) -> str:
    return "one player alone" if players == 1 else f"{players} players"


def _axis(*lengths: Length) -> Floats:
    """The turns to draw. The end is a round number, so it seldom moves during a drag."""
    for length in lengths:
        require(length.min is not None, "This game can never end, so it has no length to draw.")
        require(not length.too_long, "This game is too long to draw: its mean is over 1e15 turns.")
        require(length.complete, "A board this large and slow has no distribution that can be had.")
    far = (
        max(
            max(length.percentile(99 * sum(length.wins)) or 0, length.min or 0)
            for length in lengths
        )
        + 1
    )
    step = round_step(far, 4, whole=True)
    end = step * math.ceil(far / step)
    return (
        np.arange(end + 1)
        if end <= _POINTS
        else np.unique(np.round(np.linspace(0, end, _POINTS + 1)))
    )


def _values(length: Length, turns: Floats, view: View) -> Floats:
    return getattr(length.at(turns), view)  # type: ignore[no-any-return]


def _y_unit(view: View, unit: str) -> Unit:
    names = {
        "ending": f"Chance of ending on this {unit}",
        "done": "Games finished",
        "left": "Games still playing",
    }
    return Unit(names[view], "percent", 2)


def _markers(length: Length) -> list[Marker]:
    """The first to be placed get the best places."""
    names = {50: "median", 25: "25%:", 75: "75%:", 95: "95%:"}
    marks = [
        Marker(n, f"{name} {number(n, 0)}")
        for p, name in names.items()
        if (n := length.percentile(p))
    ]
    return [Marker(length.mean, f"mean {number(length.mean)}", True)] * length.certain + marks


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
    length, unit = analysis.rounds_for(players), _unit(players)
    beside = [(other, other.analysis.rounds_for(players)) for other in others]
    beside = [
        (other, its) for other, its in beside if its.certain and its.complete and not its.too_long
    ]
    turns = _axis(length, *(its for _, its in beside))
    columns = view == "ending"
    series = [
        Series(
            "This board",
            turns,
            _values(length, turns, view),
            style="columns" if columns else "line",
        )
    ]
    for other, its in beside:
        style: Literal["ghost", "outline", "line"] = (
            "ghost" if other.ghost else "outline" if columns else "line"
        )
        series.append(
            Series(
                other.name,
                turns,
                _values(its, turns, view),
                "muted" if other.ghost else "rival",
                style,
            )
        )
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
    table = table_of(
        (x, turns.astype(int)),
        *((Unit(name, "percent", 4), _values(length, turns, each)) for each, name in VIEWS.items()),
    )
    title = f"{titles[view]}, {_who(players)}"
    return Plot(
        title,
        ", ".join(facts),
        table,
        x,
        _y_unit(view, unit),
        series,
        _markers(length),
        None if columns else 1,
    )


def look_up(analysis: RaceAnalysis, players: int, share: float, turn: int) -> tuple[str, str]:
    """Any percentile, and the chance of being done by any turn."""
    length = analysis.rounds_for(players)
    by = length.percentile(share)
    reached = (
        f"by {_unit(players)} {number(by, 0)}"
        if by is not None
        else "never"
        if length.complete
        else "unknown"
    )
    return reached, percent(float(length.at(np.array([float(turn)])).done[0]), 2)


def players_figure(analysis: RaceAnalysis, view: View = "ending") -> Plot:
    lengths = {players: analysis.rounds_for(players) for players in range(1, MAX_PLAYERS + 1)}
    turns = _axis(lengths[2])
    series = [
        Series(
            f"{count(players, 'player')}: {number(length.mean)}",
            turns,
            _values(length, turns, view),
            SEATS[players - 1],
        )
        for players, length in lengths.items()
    ]
    columns = [
        Unit("Players"),
        Unit("Mean rounds", decimals=3),
        Unit("Deviation", decimals=3),
        Unit("Median"),
        Unit("90% by"),
    ]
    rows = [
        [players, each.mean, each.sd, each.percentile(50), each.percentile(90)]
        for players, each in lengths.items()
    ]
    return Plot(
        "Length for 1 to 8 players",
        "The key gives the mean in rounds",
        Table(columns, rows),
        Unit("Round"),
        _y_unit(view, "round"),
        series,
        top=None if view == "ending" else 1,
    )


def seats_figure(
    analysis: RaceAnalysis, starts: tuple[int, ...] | None = None, first: int = 0
) -> Bars:
    """Each seat's chance of winning, from the start or from where the pawns stand."""
    squares = starts or analysis.starts
    states = [analysis.chain.state_on(square) for square in squares]
    race = analysis.race(states[first:] + states[:first])
    require(race.complete, "A board this large and slow has no chances that can be had.")
    wins = race.wins[-first:] + race.wins[:-first]
    placed = squares != analysis.starts
    names = [
        f"Player {seat + 1}" + f", on {square}" * placed for seat, square in enumerate(squares)
    ]
    bars = [
        Bar(
            name,
            [Piece(win, SEATS[seat], f"{name}: {percent(win, 4)}", frozenset({squares[seat]}))],
            percent(win, 2),
        )
        for seat, (name, win) in enumerate(zip(names, wins, strict=True))
    ]
    unit = Unit("Chance of winning", "percent", 4)
    subtitle = f"Player {first + 1} is about to roll. " + (
        f"{number(race.mean)} more rounds on average."
        if race.certain
        else f"Nobody finishes {percent(1 - sum(wins))} of games."
    )
    table = Table([Unit("Seat"), unit], list(zip(names, wins, strict=True)))
    return Bars(
        "Who wins from here" if placed else "Each seat's chance of winning",
        subtitle,
        table,
        unit,
        bars,
    )


def _measures(analysis: RaceAnalysis, players: int) -> dict[str, float | None]:
    length = analysis.rounds_for(players)
    return {
        "Mean turns alone": analysis.turns.mean,
        f"Mean {_unit(players)}s, {_who(players)}": length.mean,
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
    columns = [
        Unit("Figure"),
        Unit("This board", decimals=2),
        Unit("The other", decimals=2),
        Unit("Difference", "signed", 2),
    ]
    means = [analysis.rounds_for(players).mean, other.analysis.rounds_for(players).mean]
    words = f"Means of {number(means[0], 2)} against {number(means[1], 2)} {_unit(players)}s"
    if all(map(math.isfinite, means)):
        alone = analysis.turns.mean - other.analysis.turns.mean
        words += f": {signed(means[0] - means[1], 2)}" + f". Alone, {signed(alone, 2)} turns" * (
            players > 1
        )
    return replace(figure, subtitle=words, table=Table(columns, rows), markers=())


def sample_figure(analysis: RaceAnalysis, sample: RaceSample) -> Plot:
    """The games played so far, against the exact distribution."""
    exact, found, unit = analysis.rounds, sample.rounds, _unit(analysis.players)
    drawable = exact.min is not None and exact.complete and not exact.too_long
    edges = _axis(exact) if drawable else np.arange(2.0)
    # Where a column stands for several turns, both curves show its mean chance a turn.
    widths = np.diff(edges, prepend=-1)
    done = np.cumsum(found.shares)[np.minimum(edges, len(found.counts) - 1).astype(int)]
    shares = np.diff(done, prepend=0)
    errors = np.sqrt(shares * np.maximum(1 - shares, 0) / sample.games)
    series = [
        Series(
            "Simulated, ±1 standard error",
            edges,
            shares / widths,
            style="columns",
            error=errors / widths,
        )
    ]
    if drawable:
        series.append(
            Series("Exact", edges, np.diff(exact.at(edges).done, prepend=0) / widths, "rival")
        )
    words = f"Mean {number(found.mean, 2)} ± {number(found.mean_se, 2)} {unit}s; exactly {number(exact.mean, 2)}."
    if found.unfinished:
        words = f"{found.unfinished:,} unfinished: trapped, or cut off at {CAP:,} moves."
        words += f" The others took {number(found.mean, 2)} {unit}s on average." * bool(
            found.finished
        )
    if analysis.players > 1:
        words += f" The first seat won {percent(sample.win_by_seat[0], 2)} ± {percent(sample.win_by_seat_se[0], 2)}."
    x, share = Unit(unit.capitalize()), Unit("Simulated", "percent", 4)
    table = table_of(
        (x, edges.astype(int)),
        (share, series[0].y),
        (replace(share, name="Standard error"), errors / widths),
        *((replace(share, name="Exact"), each.y) for each in series[1:]),
    )
    title = f"{count(sample.games, 'simulated game')}, {_who(analysis.players)}"
    return Plot(title, words, table, x, _y_unit("ending", unit), series)
