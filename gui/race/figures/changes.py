"""What one more house rule would do to the minutes at the table."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from core.errors import BoardError, require
from core.files.tables import Cell
from core.house_rules import as_printed
from core.race.advice.changes import Change, changes, prompt_analysis
from core.race.advice.house_rules import ignored_squares
from core.race.analysis import RaceAnalysis
from core.race.board import RaceBoard
from core.race.minutes import on_average, pace
from core.shortening import Duration
from core.words import count, duration, percent, signed
from gui.model.figure import Bar, Bars, Headline, Key, Table, Unit, simulated_from

TURNS_ALONE = Unit("Turns alone", decimals=2)
_MOST_BARS = 20


@dataclass(frozen=True, eq=False)
class Changes(Bars):
    changes: Sequence[Change] = ()


def changes_figures(analysis: RaceAnalysis, longer: bool) -> Iterator[Changes]:
    """A table that has to be simulated is ranked roughly first."""
    if analysis.is_slow:
        with suppress(BoardError):
            yield changes_figure(analysis, longer, rough=True)
    yield changes_figure(analysis, longer)


def changes_figure(analysis: RaceAnalysis, longer: bool = False, rough: bool = False) -> Changes:
    board, players, aim = analysis.board, analysis.players, "longer" if longer else "shorter"
    table = prompt_analysis(board, players, rough) if analysis.is_slow else analysis
    now = on_average(table)
    useful = _ranked(changes(analysis, rough), now, table, longer)
    require(useful, f"No single change makes this game {aim}.")
    decimals = 2 if now.minutes < 3 else 1
    unit = Unit("Minutes", decimals=decimals)
    columns: dict[Unit, list[Cell]] = {
        Unit("What to do"): [c.words for c in useful],
        unit: [c.time.minutes for c in useful],
        Unit("Difference", "signed", decimals): [c.time.minutes - now.minutes for c in useful],
        Unit("Never end", "percent"): [c.never_ends for c in useful],
        TURNS_ALONE: [c.mean if c.mean < math.inf else None for c in useful],
    }
    columns = {unit: cells for unit, cells in columns.items() if any(cells)}
    links = [ignored_squares([change.option.rule]) for change in useful]
    method = simulated_from(now.games, *(change.time.games for change in useful))
    subtitle = _as_it_stands(table, now, decimals, rough)
    if method:
        subtitle += ". Simulated" if method.startswith("simulated") else ". Some are simulated"
    best, title = useful[0], f"Single changes that make the game {aim}"
    if table.never_ends > 0 and not (best.never_ends or longer):
        title += ", or sure to end"
    return Changes(
        title,
        subtitle,
        Table(list(columns), list(zip(*columns.values(), strict=True)), links, method),
        unit,
        [_bar(change, now, unit) for change in useful[:_MOST_BARS]],
        [Key("Now", "text", "tick")] if math.isfinite(now.minutes) else [],
        useful,
        headline=_headline(board, now, best, f"{subtitle}."),
    )


def _headline(board: RaceBoard, now: Duration, best: Change, assumed: str) -> Headline:
    """It is of the house rules in use, if there are any, and else of the best change."""
    could_be = f"{best.time} when it ends" if best.never_ends else str(best.time)
    if not board.house_rules:
        return Headline(f"Could be {could_be}, with one change", best.words, assumed)
    main = f"{now} with {count(len(board.house_rules), 'house rule')}"
    return Headline(main, f"{could_be} with one more: {best.words}", assumed)


def _ranked(found: list[Change], now: Duration, table: RaceAnalysis, longer: bool) -> list[Change]:
    """Those that help: first those after which every game ends, and what is in the box first.

    A change that leaves more games without a winner is no improvement.
    """
    deadlocks, direction = table.never_ends, 1 if longer else -1

    def helps(change: Change) -> bool:
        if not (math.isfinite(change.time.minutes) and change.never_ends <= 1.1 * deadlocks):
            return False
        cures = deadlocks > 0 and not change.never_ends and not longer
        noise = 2 * math.hypot(change.time.error, now.error) + 1e-9
        return cures or direction * (change.time.minutes - now.minutes) > noise

    def rank(change: Change) -> tuple[bool, int, float]:
        return change.never_ends > 0, change.option.needs, -direction * change.time.minutes

    return sorted(filter(helps, found), key=rank)


def _as_it_stands(table: RaceAnalysis, now: Duration, decimals: int, rough: bool) -> str:
    board, deadlocks = table.board, table.never_ends
    words = f"Now {duration(now.minutes, decimals)} on average"
    if deadlocks > 0:
        words += " when it ends"
    if board.house_rules:
        printed = on_average(prompt_analysis(as_printed(board), table.players, rough))
        words += f" ({duration(printed.minutes, decimals)} as printed)"
    words += f", for {count(table.players, 'player')} at {pace(board)}"
    if deadlocks > 0:
        words += f", and {percent(deadlocks, 0)} of games never end"
    return words


def _bar(change: Change, now: Duration, unit: Unit) -> Bar:
    minutes, is_known = change.time.minutes, math.isfinite(now.minutes)
    note = unit.write(minutes)
    if is_known:
        note += f" ({signed(minutes - now.minutes, unit.decimals)})"
    if change.never_ends > 0:
        note += f", {percent(change.never_ends, 0)} never end"
    bar = Bar.of(change.words, minutes, "accent", note, ignored_squares([change.option.rule]))
    return replace(bar, exact=now.minutes if is_known else None)
