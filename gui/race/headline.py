"""A race's answer in words."""

import math
from collections.abc import Iterator
from itertools import groupby

from core.race.analysis import RaceAnalysis
from core.words import duration, listed, number, percent
from gui.model.figure import Headline
from gui.race.lengths import unit_of

_LARGE = 1000  # squares


def headline(analysis: RaceAnalysis) -> Headline:
    turns, rounds = analysis.turns, analysis.rounds
    if analysis.trap_squares:
        chance = analysis.finish_probability
        never = analysis.chain.dead[analysis.chain.state_on(analysis.starts[0])]
        return Headline(
            "This game can never end" if never else "This game may never end",
            "No roll leads to the finish"
            if never
            else f"One player finishes only {percent(chance)} of the time",
            _why_trapped(analysis),
            warning=True,
        )
    alone = f"Alone, {number(turns.mean, 2)} turns on average"
    if rounds.too_long:
        return Headline(
            "Far too long to play",
            "It ends for certain, but not in 1e15 turns",
            f"{alone}." if math.isfinite(turns.mean) else "",
            True,
        )
    if not rounds.complete:
        return Headline(
            f"{number(turns.mean)} turns alone on average",
            "Too large and slow for its whole distribution",
            warning=True,
        )
    unit = unit_of(analysis.players)
    if analysis.players > 1:
        first = percent(analysis.win_by_seat[0])
        alone += f". The first of {analysis.players} players wins {first}"
    return Headline(
        f"{number(rounds.mean)} {unit}s on average, about {duration(analysis.minutes)}",
        f"9 in 10 games end by {unit} {number(rounds.percentile(90) or 0, 0)}",
        f"{alone}.",
    )


def headlines(analysis: RaceAnalysis) -> Iterator[Headline]:
    """The mean takes one solve, where a large board's distribution takes a step for every turn."""
    if analysis.board.squares > _LARGE and not analysis.trap_squares:
        yield Headline(
            f"{number(analysis.turns.mean)} turns alone on average", "Working out the rest…"
        )
    yield headline(analysis)


def _why_trapped(analysis: RaceAnalysis) -> str:
    board, squares = analysis.board, analysis.trap_squares
    words = f"No way leads on from the marked squares: {_runs(squares)}."
    reach = range(squares[-1] + 1, squares[-1] + int(board.dice.totals()[0][-1]) + 1)
    if wall := sorted(j.source for j in board.jumps if j.source in reach and not j.is_ladder):
        return f"{words} The {board.look} at {_runs(wall)} block the way."
    return words


def _runs(squares: list[int]) -> str:
    runs = [
        [square for _, square in run]
        for _, run in groupby(enumerate(squares), lambda pair: pair[1] - pair[0])
    ]
    return listed(
        [f"{run[0] or 'Start'} to {run[-1]}" if run[1:] else run[0] or "Start" for run in runs],
        most=6,
    )
