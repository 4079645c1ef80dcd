"""Figures about squares and jumps."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from core.errors import require
from core.files.tables import Row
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
    Headline,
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
        colour = "accent" if jump.is_ladder else "rival"
        piece = Piece(effect.turns_added, colour, words, frozenset({jump.source}))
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
    most = largest[0]
    headline = Headline(
        f"The {noun(board, most.jump.is_ladder)} from {most.jump.source} matters most",
        f"Turns added, playing alone: {turns_added_words(most)}",
    )
    title = "What each jump does to the game"
    return Effects(title, subtitle, table, unit, bars, keys, effects, headline=headline)


@dataclass(frozen=True, eq=False)
class Advice(Bars):
    changes: tuple[Change, ...] = ()


def _minutes(change: Change) -> float | None:
    """At the whole table. This takes a full solve, where the mean alone did not."""
    checkpoint()
    return RaceAnalysis(change.board).minutes if change.base.squares <= _LARGEST_TIMED else None


def advice_figure(analysis: RaceAnalysis, longer: bool = False) -> Advice:
    now = analysis.turns.mean
    sign, aim = (1, "longer") if longer else (-1, "shorter")
    useful = [
        c for c in changes(analysis) if math.isfinite(c.mean) and sign * (c.mean - now) > 1e-9
    ]
    require(useful, f"No single change makes this game {aim}.")
    unit, bars, links = Unit("Turns alone", decimals=2), [], []
    rows: list[Row] = []
    for rank, change in enumerate(useful := useful[::-sign]):
        by = change.mean - now if math.isfinite(now) else None
        links.append(frozenset({change.ignored.source}) if change.ignored else NOTHING)
        rows.append(
            [change.words, change.mean, by, _minutes(change) if rank < _MOST_TIMED else None]
        )
        note = number(change.mean) + ("" if by is None else f" ({signed(by)})")
        bar = Bar.of(change.words, change.mean, "accent", note, links[-1])
        bars.append(replace(bar, exact=now if by else None))
    columns = [
        Unit("What to do"),
        unit,
        Unit("Difference", "signed", 2),
        Unit("Minutes", decimals=1),
    ]
    title, table = f"Single changes that make the game {aim}", Table(columns, rows, links)
    subtitle = f"Now {number(now)} turns alone on average"
    keys = [Key("Now", "text", "tick")] if math.isfinite(now) else []
    headline = Headline(f"{number(useful[0].mean)} turns alone, with one change", useful[0].words)
    return Advice(title, subtitle, table, unit, bars[:20], keys, tuple(useful), headline=headline)


def position_figure(analysis: RaceAnalysis, after: int, among: Squares) -> Bars:
    chances = analysis.position(after, among or None)
    likeliest = sorted(chances, key=lambda s: -chances[s])[: min(len(among) or 12, _MOST_BARS)]
    bars = [
        Bar.of(f"Square {s}", chances[s], "accent", percent(chances[s], 2), [s]) for s in likeliest
    ]
    unit = Unit("Chance", "percent", 4)
    title = f"{'The lost pawn' if among else 'The likeliest squares'} after {count(after, 'turn')}"
    invitation = "Lost a pawn? Click the squares on which it may have stood."
    subtitle = "Given that it stood on one of these" if among else invitation
    headline = Headline(
        f"Most likely on {likeliest[0]}, with {percent(chances[likeliest[0]])}",
        f"Where a pawn is after {count(after, 'turn')} alone",
    )
    return Bars(title, subtitle, square_table(unit, chances), unit, bars, headline=headline)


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
    title, turns = title if jumps else f"{title}, without jumps", count(power, "turn")
    subtitle = f"The chance of going from one square to another in {turns}"
    table = Table(columns, rows, [frozenset({square}) for square in squares])
    axes, scale = (Unit("To square"), Unit("From square")), scale_for(unit, cells)
    main = f"{percent(cells[0, -1], 2)} have finished after {turns}"
    headline = Headline(main, "That is the top right cell: from the start to the finish")
    return Grid(title, subtitle, table, *axes, cells, scale, first, headline=headline)


def square_table(unit: Unit, values: dict[int, float]) -> Table:
    return Table(
        [Unit("Square"), unit], list(values.items()), [frozenset({square}) for square in values]
    )
