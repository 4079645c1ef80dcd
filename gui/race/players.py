"""Figures of how the number of players and their order matter."""

from collections.abc import Sequence

from core.board import MAX_PLAYERS
from core.errors import require
from core.files.tables import Row
from core.race.analysis import RaceAnalysis
from core.words import count, number, percent
from gui.kit.theme import SEATS
from gui.model.figure import Bar, Bars, Headline, Plot, Series, Table, Unit
from gui.race.lengths import View, curve_of, turns_to_draw, y_unit


def players_figure(analysis: RaceAnalysis, view: View = "ending") -> Plot:
    lengths = {players: analysis.rounds_for(players) for players in range(1, MAX_PLAYERS + 1)}
    turns = turns_to_draw(lengths[2])
    series, rows = [], []
    for players, each in lengths.items():
        name = f"{count(players, 'player')}: {number(each.mean)}"
        series.append(Series(name, turns, curve_of(each, turns, view), SEATS[players - 1]))
        rows.append([players, each.mean, each.sd, each.percentile(50), each.percentile(90)])
    moments = Unit("Mean rounds", decimals=3), Unit("Deviation", decimals=3)
    table = Table([Unit("Players"), *moments, Unit("Median"), Unit("90% by")], rows)
    title, subtitle = "Length for 1 to 8 players", "The key gives the mean in rounds"
    top = None if view == "ending" else 1
    return Plot(title, subtitle, table, Unit("Round"), y_unit(view, "round"), series, top=top)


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
    bars = []
    for seat, (square, win) in enumerate(zip(squares, wins, strict=True)):
        name = f"Player {seat + 1}" + (f", on {square}" if placed else "")
        bars.append(Bar.of(name, win, SEATS[seat], percent(win, 2), [square]))
    unit = Unit("Chance of winning", "percent", 4)
    subtitle = f"Player {first + 1} is about to roll. " + (
        f"{number(race.mean)} more rounds on average."
        if race.certain
        else f"Nobody finishes {percent(1 - sum(wins))} of games."
    )
    rows: list[Row] = [[bar.name, win] for bar, win in zip(bars, wins, strict=True)]
    title = "Who wins from here" if placed else "Each seat's chance of winning"
    table = Table([Unit("Seat"), unit], rows)
    return Bars(title, subtitle, table, unit, bars, headline=leader_headline(wins))


def leader_headline(wins: Sequence[float]) -> Headline:
    leader = wins.index(max(wins))
    return Headline(f"Player {leader + 1} wins {percent(wins[leader])} from here")
