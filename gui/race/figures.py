"""Figures about squares and jumps, and the overlays that tint the board."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.errors import BoardError, require
from core.progress import checkpoint
from core.race import edits
from core.race.advice import Change, changes
from core.race.analysis import RaceAnalysis
from core.race.describe import noun
from core.words import count, listed, number, percent, signed
from gui.board.scene import Arrow, Overlay, Scene
from gui.charts.figure import (
    NOTHING,
    Bar,
    Bars,
    Grid,
    Key,
    Piece,
    Squares,
    Table,
    Unit,
    scale_for,
)
from gui.race.art import RaceArt

_MOST_BARS = 28
_MOST_FRAMES = 80


def jumps_figure(analysis: RaceAnalysis) -> Bars:
    board, effects = analysis.board, analysis.jumps
    require(effects, "This board has no jumps yet. Drag from one square to another to add one.")
    require(
        math.isfinite(analysis.turns.mean),
        "A jump's effect has no mean while the game may never end.",
    )
    largest = sorted(effects, key=lambda effect: -abs(effect.turns_added))[:_MOST_BARS]
    bars = []
    for effect in sorted(largest, key=lambda effect: effect.turns_added):
        jump, needed = effect.jump, not math.isfinite(effect.turns_added)
        name = f"{noun(board, jump.is_ladder).capitalize()} {jump.source} → {jump.to}"
        change = "needed to finish" if needed else signed(effect.turns_added, 2)
        words = f"{name}: {change}\nTaken {number(effect.uses, 3)} times a game"
        piece = Piece(
            effect.turns_added,
            "accent" if jump.is_ladder else "rival",
            words,
            frozenset({jump.source}),
        )
        bars.append(Bar(name, [piece], change + "  backfires" * effect.backfires))
    odd = [f"{e.jump.source} → {e.jump.to}" for e in effects if e.backfires]
    subtitle = "The mean with it, less the mean without it"
    subtitle += f"; the {_MOST_BARS} largest." if len(effects) > _MOST_BARS else "."
    subtitle += f" Working the wrong way: {listed(odd, most=4)}." * bool(odd)
    unit = Unit("Turns added, one player alone", "signed", 4)
    table = Table(
        [Unit("From"), Unit("To"), Unit("Uses a game", decimals=4), unit],
        [[e.jump.source, e.jump.to, e.uses, e.turns_added] for e in effects],
        [frozenset({effect.jump.source}) for effect in effects],
    )
    keys = [Key("Ladder", "accent"), Key(noun(board, False).capitalize(), "rival")]
    return Bars("What each jump does to the game", subtitle, table, unit, bars, keys)


@dataclass(frozen=True, eq=False)
class Advice(Bars):
    changes: tuple[Change, ...] = ()


def advice_figure(analysis: RaceAnalysis, longer: bool = False) -> Advice:
    now = analysis.turns.mean
    useful = [
        c
        for c in changes(analysis)
        if math.isfinite(c.mean) and (c.mean > now + 1e-9 if longer else c.mean < now - 1e-9)
    ]
    useful = useful[::-1] if longer else useful
    if not useful:
        raise BoardError(f"No single change makes this game {'longer' if longer else 'shorter'}.")
    unit = Unit("Turns alone", decimals=2)
    differences = [change.mean - now if math.isfinite(now) else None for change in useful]
    links = [frozenset({change.ignored.source}) if change.ignored else NOTHING for change in useful]
    rows = [[change.words, change.mean, by] for change, by in zip(useful, differences, strict=True)]
    bars = [
        Bar(
            change.words,
            [Piece(change.mean, "accent", change.words, link)],
            number(change.mean) + ("" if by is None else f" ({signed(by)})"),
            exact=now if by else None,
        )
        for change, by, link in list(zip(useful, differences, links, strict=True))[:20]
    ]
    title = f"Single changes that make the game {'longer' if longer else 'shorter'}"
    table = Table([Unit("Change"), unit, Unit("Difference", "signed", 2)], rows, links)
    return Advice(
        title,
        f"Now {number(now)} turns alone on average",
        table,
        unit,
        bars,
        [Key("Now", "text", "tick")] * math.isfinite(now),
        tuple(useful),
    )


def position_figure(analysis: RaceAnalysis, after: int, among: Squares) -> Bars:
    chances = analysis.position(after, among or None)
    likeliest = sorted(chances, key=lambda square: -chances[square])[: len(among) or 12][
        :_MOST_BARS
    ]
    bars = [
        Bar(
            f"Square {s}",
            [Piece(chances[s], "accent", f"{s}: {percent(chances[s], 4)}", frozenset({s}))],
            percent(chances[s], 2),
        )
        for s in likeliest
    ]
    unit = Unit("Chance", "percent", 4)
    title = f"{'The lost pawn' if among else 'The likeliest squares'} after {count(after, 'turn')}"
    subtitle = (
        "Given that it stood on one of these"
        if among
        else "Lost a pawn? Click the squares on which it may have stood."
    )
    return Bars(title, subtitle, _by_square(unit, chances), unit, bars)


def matrix_figure(analysis: RaceAnalysis, power: int = 1, jumps: bool = True) -> Grid:
    board, first = analysis.board, analysis.board.rules.start
    if not jumps:
        analysis = RaceAnalysis(edits.with_jumps(board, board.jumps))
    cells = analysis.matrix(power)[first:, first:]
    unit = Unit("Chance", "percent", 1)
    squares = range(first, board.squares + 1)
    columns = [Unit("From square"), *(Unit(f"To {square}", "percent", 2) for square in squares)]
    rows = [[square, *chances] for square, chances in zip(squares, cells.tolist(), strict=True)]
    return Grid(
        "Transition matrix"
        + f" to the power {power:,}" * (power > 1)
        + ", without jumps" * (not jumps),
        f"The chance of going from one square to another in {count(power, 'turn')}",
        Table(columns, rows, [frozenset({square}) for square in squares]),
        Unit("To square"),
        Unit("From square"),
        cells,
        scale_for(unit, cells),
        first,
    )


def _by_square(unit: Unit, values: dict[int, float]) -> Table:
    return Table(
        [Unit("Square"), unit], list(values.items()), [frozenset({square}) for square in values]
    )


def _tint(title: str, unit: Unit, values: Floats, ringed: Squares = NOTHING) -> Overlay:
    known = {square: value for square, value in enumerate(values.tolist()) if not math.isnan(value)}
    return Overlay(title, values, scale_for(unit, values), _by_square(unit, known), ringed=ringed)


def position_overlay(analysis: RaceAnalysis, after: int = 10, among: Squares = NOTHING) -> Overlay:
    values = np.full(analysis.board.squares + 1, np.nan)
    for square, chance in analysis.position(after, among or None).items():
        values[square] = chance
    title = f"Where {'the lost pawn' if among else 'a token'} is after {count(after, 'turn')}"
    return _tint(title, Unit("Chance", "percent", 1), values, among)


def visits_overlay(analysis: RaceAnalysis) -> Overlay:
    values = np.where(analysis.visits > 0, analysis.visits, np.nan)
    return _tint("Mean visits to each square in a game alone", Unit("Visits", decimals=2), values)


def to_go_overlay(analysis: RaceAnalysis) -> Overlay:
    values = analysis.turns_to_go.copy()
    values[: analysis.board.rules.start] = np.nan
    return _tint(
        "Mean turns still to go from each square, alone",
        Unit("Turns to go", decimals=1),
        values,
    )


def shortest_overlay(analysis: RaceAnalysis) -> Overlay:
    game = analysis.shortest
    if game is None:
        return Overlay("There is no shortest game: the finish cannot be reached")
    arrows = []
    for hop in game.hops:
        arrows.append(Arrow(hop.start, hop.landing, str(hop.total)))
        arrows += [Arrow(hop.landing, hop.rest)] * (hop.rest != hop.landing)
    power = -game.log10_chance
    odds = f"{10**power:,.0f}" if power < 9 else f"{10 ** (power % 1):.1f}e{power // 1:.0f}"
    rolls = ", ".join(str(hop.total) for hop in game.hops[:16]) + "…" * (len(game.hops) > 16)
    title = (
        f"Shortest game: {count(game.turns, 'turn')}. Rolling {rolls} has a chance of 1 in {odds}"
    )
    if analysis.turns.complete and (
        anyhow := float(analysis.turns.at(np.array([1.0 * game.turns])).done[0])
    ):
        title += f"; by any route, {percent(anyhow, 3)}"
    columns = [Unit("Roll"), Unit("From"), Unit("Lands on"), Unit("Ends on")]
    return Overlay(
        title,
        table=Table(columns, [[h.total, h.start, h.landing, h.rest] for h in game.hops]),
        arrows=arrows,
    )


def spreading(analysis: RaceAnalysis) -> Iterator[Scene]:
    """The heat map turn by turn, until three games in four are over."""
    last = min(analysis.turns.percentile(75) or 60, 10_000)
    art = RaceArt(analysis.board)
    for after in range(0, last + 1, math.ceil(last / _MOST_FRAMES)):
        checkpoint(after / last)
        yield Scene(art, position_overlay(analysis, after))
