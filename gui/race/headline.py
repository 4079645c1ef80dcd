"""A race's answer in words."""

import math

from core.race.analysis import RaceAnalysis
from core.words import duration, listed, number, percent
from gui.game import Headline
from gui.race.lengths import unit_of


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


def early_headline(analysis: RaceAnalysis) -> Headline:
    """The mean takes one solve, where the distribution takes a step for every turn."""
    if analysis.trap_squares:
        return headline(analysis)
    return Headline(
        f"{number(analysis.turns.mean)} turns alone on average", "Working out the rest…"
    )
