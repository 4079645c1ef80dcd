"""Each seat's chance of winning."""

from core.errors import require
from core.files.tables import Row
from core.race.analysis import RaceAnalysis
from core.words import number, percent
from gui.kit.theme import SEATS
from gui.model.figure import Bar, Bars, Table, Unit, simulated_from


def seats_figure(analysis: RaceAnalysis) -> Bars:
    race = analysis.rounds
    require(race.complete, "A board this large and slow has no chances that can be had.")
    bars = [
        Bar.of(f"Player {seat + 1}", win, SEATS[seat], percent(win, 0 if race.games else 2), ())
        for seat, win in enumerate(race.wins)
    ]
    unit = Unit("Chance of winning", "percent", 4)
    subtitle = "Player 1 goes first. " + (
        f"{number(race.mean)} rounds on average."
        if race.certain
        else f"{percent(race.never)} of games never end."
    )
    if race.games:
        subtitle += f" From {race.games:,} simulated games, ±{percent(0.5 / race.games**0.5)}."
    rows: list[Row] = [[bar.name, win] for bar, win in zip(bars, race.wins, strict=True)]
    table = Table([Unit("Seat"), unit], rows, method=simulated_from(race.games))
    return Bars("Each seat's chance of winning", subtitle, table, unit, bars)
