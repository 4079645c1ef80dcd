"""Figures of how the number of players and their order matter."""

from core.board import MAX_PLAYERS
from core.race.analysis import RaceAnalysis
from core.words import count, number
from gui.kit.theme import SEATS
from gui.model.figure import Plot, Series, Table, Unit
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
