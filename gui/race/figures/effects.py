"""Figures about squares and jumps."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from core.errors import require
from core.race.advice.measure import is_judged_at_table, table_effects
from core.race.analysis import JumpEffect, RaceAnalysis
from core.race.board import Jump, RaceBoard
from core.race.text.describe import if_put_back, noun
from core.words import count, listed, number, percent, signed, signed_percent
from gui.model.figure import (
    Bar,
    Bars,
    Headline,
    Key,
    Piece,
    Squares,
    Table,
    Unit,
)

_MOST_BARS = 28
_JUMPS = "What each jump does to the game"


@dataclass(frozen=True, eq=False)
class Effects(Bars):
    effects: Sequence[JumpEffect] = ()


def turns_added_words(effect: JumpEffect) -> str:
    if math.isnan(effect.turns_added):
        return "cannot be told"
    return "needed to finish" if math.isinf(effect.turns_added) else signed(effect.turns_added, 2)


def jumps_figure(analysis: RaceAnalysis) -> Effects:
    board = analysis.board
    require(board.jumps, "This board has no jumps yet. Drag from one square to another to add one.")
    if is_judged_at_table(analysis):
        return _table_jumps_figure(analysis)
    effects = analysis.jumps
    require(
        math.isfinite(analysis.turns.mean),
        "A jump's effect has no mean while the game may never end.",
    )
    added = {e.jump: 0.0 if math.isnan(e.turns_added) else e.turns_added for e in effects}
    largest = sorted(effects, key=lambda effect: -abs(added[effect.jump]))[:_MOST_BARS]
    bars = []
    for effect in sorted(largest, key=lambda effect: added[effect.jump]):
        jump, change = effect.jump, turns_added_words(effect)
        name = _name(board, jump)
        words = f"{name}: {change}\nTaken {number(effect.uses, 3)} times a game"
        piece = Piece(effect.turns_added, _colour(jump), words, frozenset({jump.source}))
        bars.append(Bar(name, [piece], f"{change}  backfires" if effect.backfires else change))
    odd = [f"{e.jump.source} → {e.jump.to}" for e in effects if e.backfires]
    subtitle = f"The mean with it, less the mean without it{if_put_back(board)}"
    subtitle += f"; the {_MOST_BARS} largest." if len(effects) > _MOST_BARS else "."
    if odd:
        subtitle += f" Working the wrong way: {listed(odd, most=4)}."
    unit = Unit("Turns added, one player alone", "signed", 4)
    table = Table(
        [Unit("From"), Unit("To"), Unit("Uses a game", decimals=4), unit],
        [[e.jump.source, e.jump.to, e.uses, e.turns_added] for e in effects],
        [frozenset({effect.jump.source}) for effect in effects],
    )
    second = f"Turns added, playing alone: {turns_added_words(largest[0])}"
    headline = _matters_most(board, largest[0].jump, second)
    return Effects(_JUMPS, subtitle, table, unit, bars, _keys(board), effects, headline=headline)


def _table_jumps_figure(analysis: RaceAnalysis) -> Effects:
    """Where one token alone says too little, a jump is judged by the rounds at the table."""
    board, effects = analysis.board, table_effects(analysis)
    largest = sorted(effects, key=lambda effect: -abs(effect.rounds_added))[:_MOST_BARS]
    bars = []
    for effect in sorted(largest, key=lambda effect: effect.rounds_added):
        jump, note = effect.jump, signed(effect.rounds_added, 2)
        if abs(effect.deadlock_added) >= 5e-4:
            note += f", deadlocks {signed_percent(effect.deadlock_added)}"
        bars.append(
            Bar.of(_name(board, jump), effect.rounds_added, _colour(jump), note, [jump.source])
        )
    unit = Unit(f"Rounds added, {count(analysis.players, 'player')}", "signed", 4)
    table = Table(
        [Unit("From"), Unit("To"), unit, Unit("Deadlocks added", "percent", 2)],
        [[e.jump.source, e.jump.to, e.rounds_added, e.deadlock_added] for e in effects],
        [frozenset({effect.jump.source}) for effect in effects],
        "simulated" if analysis.is_slow else "",
    )
    subtitle = "The mean with it, less the mean without it, of the games that end"
    if analysis.is_slow:
        subtitle += ". Simulated"
    second = f"Rounds added at the table: {signed(largest[0].rounds_added, 2)}"
    headline = _matters_most(board, largest[0].jump, second)
    return Effects(_JUMPS, subtitle, table, unit, bars, _keys(board), headline=headline)


def _name(board: RaceBoard, jump: Jump) -> str:
    return f"{noun(board, jump.is_ladder).capitalize()} {jump.source} → {jump.to}"


def _colour(jump: Jump) -> str:
    return "accent" if jump.is_ladder else "rival"


def _keys(board: RaceBoard) -> list[Key]:
    kinds = {jump.is_ladder: _colour(jump) for jump in board.jumps}
    return [Key(noun(board, up).capitalize(), kinds[up]) for up in (True, False) if up in kinds]


def _matters_most(board: RaceBoard, jump: Jump, second: str) -> Headline:
    return Headline(f"The {noun(board, jump.is_ladder)} from {jump.source} matters most", second)


def position_figure(analysis: RaceAnalysis, after: int, among: Squares) -> Bars:
    chances = analysis.position(after, among or None)
    likeliest = sorted(chances, key=lambda s: -chances[s])[: min(len(among) or 12, _MOST_BARS)]
    bars = [
        Bar.of(f"Square {s}" if s else "Start", chances[s], "accent", percent(chances[s], 2), [s])
        for s in likeliest
    ]
    unit = Unit("Chance", "percent", 4)
    title = f"{'The lost pawn' if among else 'The likeliest squares'} after {count(after, 'turn')}"
    subtitle = "Given that it stood on one of these" if among else "For one pawn alone"
    subtitle += if_put_back(analysis.board)
    headline = Headline(
        f"Most likely on {likeliest[0] or 'Start'}, with {percent(chances[likeliest[0]])}",
        f"Where a pawn is after {count(after, 'turn')} alone",
        "" if among else "Lost a pawn? Click the squares on which it may have stood.",
    )
    return Bars(title, subtitle, square_table(unit, chances), unit, bars, headline=headline)


def square_table(unit: Unit, values: dict[int, float]) -> Table:
    return Table(
        [Unit("Square"), unit], list(values.items()), [frozenset({square}) for square in values]
    )
