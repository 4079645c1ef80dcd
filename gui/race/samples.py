"""Simulated games against the exact distribution."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from core.race.analysis import RaceAnalysis
from core.race.simulate import CAP, Log, RaceSample, simulate
from core.words import count, number, percent
from gui.model.figure import Plot, Series, Unit, table_of
from gui.race.lengths import turns_to_draw, unit_of, who_plays, y_unit


def sample_figures(
    analysis: RaceAnalysis, games: int, seed: int, log: Log | None = None
) -> Iterator[Plot]:
    return (_sample_figure(analysis, sample) for sample in simulate(analysis, games, seed, log))


def _sample_figure(analysis: RaceAnalysis, sample: RaceSample) -> Plot:
    """The games played so far, against the exact distribution."""
    exact, found, unit = analysis.rounds, sample.rounds, unit_of(analysis.players)
    drawable = exact.min is not None and exact.complete and not exact.too_long
    edges = turns_to_draw(exact) if drawable else np.arange(2.0)
    # Where a column stands for several turns, both curves show its mean chance a turn.
    widths = np.diff(edges, prepend=-1)
    done = np.cumsum(found.shares)[np.minimum(edges, len(found.counts) - 1).astype(int)]
    shares = np.diff(done, prepend=0)
    errors = np.sqrt(shares * np.maximum(1 - shares, 0) / sample.games)
    name = "Simulated, ±1 standard error"
    series = [Series(name, edges, shares / widths, style="columns", error=errors / widths)]
    if drawable:
        chances = np.diff(exact.at(edges).done, prepend=0)
        series.append(Series("Exact", edges, chances / widths, "rival"))
    words = f"Mean {number(found.mean, 2)} ± {number(found.mean_se, 2)} {unit}s; "
    words += f"exactly {number(exact.mean, 2)}."
    if found.unfinished:
        words = f"{found.unfinished:,} unfinished: trapped, or cut off at {CAP:,} moves."
        if found.finished:
            words += f" The others took {number(found.mean, 2)} {unit}s on average."
    if analysis.players > 1:
        won, error = sample.win_by_seat[0], sample.win_by_seat_se[0]
        words += f" The first seat won {percent(won, 2)} ± {percent(error, 2)}."
    x, share = Unit(unit.capitalize()), Unit("Simulated", "percent", 4)
    table = table_of(
        (x, edges.astype(int)),
        (share, series[0].y),
        (replace(share, name="Standard error"), errors / widths),
        *((replace(share, name="Exact"), each.y) for each in series[1:]),
    )
    title = f"{count(sample.games, 'simulated game')}, {who_plays(analysis.players)}"
    return Plot(title, words, table, x, y_unit("ending", unit), series)
