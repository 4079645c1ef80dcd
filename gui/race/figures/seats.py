"""Each seat's chance of winning."""

from collections.abc import Sequence

from core.errors import require
from core.files.tables import Row
from core.race.analysis import RaceAnalysis
from core.words import number, percent
from gui.kit.theme import SEATS
from gui.model.figure import Bar, Bars, Headline, Table, Unit, simulated_from


def seats_figure(
    analysis: RaceAnalysis, starts: tuple[int, ...] | None = None, first: int = 0
) -> Bars:
    """From the start, or from where the pawns stand."""
    squares = starts or analysis.starts
    race = analysis.rounds
    if not analysis.board.has_choices:
        states = [analysis.chain.state_on(square) for square in squares]
        race = analysis.race(states[first:] + states[:first])
    require(race.complete, "A board this large and slow has no chances that can be had.")
    wins = race.wins[-first:] + race.wins[:-first]
    placed = squares != analysis.starts
    bars = []
    for seat, (square, win) in enumerate(zip(squares, wins, strict=True)):
        name = f"Player {seat + 1}" + (f", on {square or 'Start'}" if placed else "")
        bars.append(Bar.of(name, win, SEATS[seat], percent(win, 0 if race.games else 2), [square]))
    unit = Unit("Chance of winning", "percent", 4)
    subtitle = f"Player {first + 1} goes next. " + (
        f"{number(race.mean)} more rounds on average."
        if race.certain
        else f"{percent(race.never)} of games never end."
    )
    if race.games:
        subtitle += f" {simulated_chances(race.games)}."
    rows: list[Row] = [[bar.name, win] for bar, win in zip(bars, wins, strict=True)]
    title = "Who wins from here" if placed else "Each seat's chance of winning"
    table = Table([Unit("Seat"), unit], rows, method=simulated_from(race.games))
    return Bars(title, subtitle, table, unit, bars, headline=leader_headline(wins, race.games))


def leader_headline(wins: Sequence[float], games: int | None = None) -> Headline:
    """`games` is how many were simulated, if the chances are not exact."""
    leader, nobody = wins.index(max(wins)), 1 - sum(wins)
    if not wins[leader] > 0:
        return Headline("Nobody can win from here")
    share = f"about {percent(wins[leader], 0)}" if games else percent(wins[leader])
    deadlock = f"{percent(nobody)} of games from here have no winner" if nobody > 5e-4 else ""
    return Headline(f"Player {leader + 1} wins {share} from here", deadlock)


def simulated_chances(games: int) -> str:
    return f"From {games:,} simulated games, ±{percent(0.5 / games**0.5)}"
