"""Figures of how the number of players and their order matter."""

from core.board import MAX_PLAYERS
from core.errors import require
from core.race.analysis import RaceAnalysis
from core.words import count, number, percent
from gui.kit.theme import SEATS
from gui.model.figure import Bar, Bars, Piece, Plot, Series, Table, Unit
from gui.race.lengths import View, curve_of, turns_to_draw, y_unit


def players_figure(analysis: RaceAnalysis, view: View = "ending") -> Plot:
    lengths = {players: analysis.rounds_for(players) for players in range(1, MAX_PLAYERS + 1)}
    turns = turns_to_draw(lengths[2])
    series = [
        Series(
            f"{count(players, 'player')}: {number(length.mean)}",
            turns,
            curve_of(length, turns, view),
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
        y_unit(view, "round"),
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
        f"Player {seat + 1}" + (f", on {square}" if placed else "")
        for seat, square in enumerate(squares)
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
