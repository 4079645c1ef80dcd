"""Figures about squares and jumps."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from core.errors import BoardError, require
from core.progress import checkpoint
from core.race import edits
from core.race.advice import Change, changes
from core.race.analysis import JumpEffect, RaceAnalysis
from core.race.describe import noun
from core.words import count, listed, number, percent, signed
from gui.model.figure import (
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

_MOST_BARS = 28
_MOST_TIMED = 40
_LARGEST_TIMED = 1000  # squares


@dataclass(frozen=True, eq=False)
class Effects(Bars):
    effects: Sequence[JumpEffect] = ()


def turns_added_words(effect: JumpEffect) -> str:
    if math.isnan(effect.turns_added):
        return "cannot be told"
    return "needed to finish" if math.isinf(effect.turns_added) else signed(effect.turns_added, 2)


def jumps_figure(analysis: RaceAnalysis) -> Effects:
    board, effects = analysis.board, analysis.jumps
    require(effects, "This board has no jumps yet. Drag from one square to another to add one.")
    require(
        math.isfinite(analysis.turns.mean),
        "A jump's effect has no mean while the game may never end.",
    )
    added = {e.jump: 0.0 if math.isnan(e.turns_added) else e.turns_added for e in effects}
    largest = sorted(effects, key=lambda effect: -abs(added[effect.jump]))[:_MOST_BARS]
    bars = []
    for effect in sorted(largest, key=lambda effect: added[effect.jump]):
        jump, change = effect.jump, turns_added_words(effect)
        name = f"{noun(board, jump.is_ladder).capitalize()} {jump.source} → {jump.to}"
        words = f"{name}: {change}\nTaken {number(effect.uses, 3)} times a game"
        piece = Piece(
            effect.turns_added,
            "accent" if jump.is_ladder else "rival",
            words,
            frozenset({jump.source}),
        )
        bars.append(Bar(name, [piece], f"{change}  backfires" if effect.backfires else change))
    odd = [f"{e.jump.source} → {e.jump.to}" for e in effects if e.backfires]
    subtitle = "The mean with it, less the mean without it"
    subtitle += f"; the {_MOST_BARS} largest." if len(effects) > _MOST_BARS else "."
    if odd:
        subtitle += f" Working the wrong way: {listed(odd, most=4)}."
    unit = Unit("Turns added, one player alone", "signed", 4)
    table = Table(
        [Unit("From"), Unit("To"), Unit("Uses a game", decimals=4), unit],
        [[e.jump.source, e.jump.to, e.uses, e.turns_added] for e in effects],
        [frozenset({effect.jump.source}) for effect in effects],
    )
    keys = [Key("Ladder", "accent"), Key(noun(board, False).capitalize(), "rival")]
    return Effects("What each jump does to the game", subtitle, table, unit, bars, keys, effects)


@dataclass(frozen=True, eq=False)
class Advice(Bars):
    changes: tuple[Change, ...] = ()


def _minutes(change: Change) -> float | None:
    """At the whole table. This takes a full solve, where the mean alone did not."""
    checkpoint()
    return RaceAnalysis(change.board).minutes if change.base.squares <= _LARGEST_TIMED else None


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
    rows = [
        [change.words, change.mean, by, _minutes(change) if rank < _MOST_TIMED else None]
        for rank, (change, by) in enumerate(zip(useful, differences, strict=True))
    ]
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
    table = Table(
        [Unit("What to do"), unit, Unit("Difference", "signed", 2), Unit("Minutes", decimals=1)],
        rows,
        links,
    )
    return Advice(
        title,
        f"Now {number(now)} turns alone on average",
        table,
        unit,
        bars,
        [Key("Now", "text", "tick")] if math.isfinite(now) else [],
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
    return Bars(title, subtitle, square_table(unit, chances), unit, bars)


def matrix_figure(analysis: RaceAnalysis, power: int = 1, jumps: bool = True) -> Grid:
    board, first = analysis.board, analysis.board.rules.start
    if not jumps:
        analysis = RaceAnalysis(edits.with_jumps(board, board.jumps))
    cells = analysis.matrix(power)[first:, first:]
    unit = Unit("Chance", "percent", 1)
    squares = range(first, board.squares + 1)
    columns = [Unit("From square"), *(Unit(f"To {square}", "percent", 2) for square in squares)]
    rows = [[square, *chances] for square, chances in zip(squares, cells.tolist(), strict=True)]
    title = "Transition matrix" if power == 1 else f"Transition matrix to the power {power:,}"
    return Grid(
        title if jumps else f"{title}, without jumps",
        f"The chance of going from one square to another in {count(power, 'turn')}",
        Table(columns, rows, [frozenset({square}) for square in squares]),
        Unit("To square"),
        Unit("From square"),
        cells,
        scale_for(unit, cells),
        first,
    )


def square_table(unit: Unit, values: dict[int, float]) -> Table:
    return Table(
        [Unit("Square"), unit], list(values.items()), [frozenset({square}) for square in values]
    )
