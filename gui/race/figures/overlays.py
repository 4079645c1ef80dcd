"""Heat maps and the shortest game, on a race board."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from core.arrays import Floats
from core.errors import require_within
from core.files.tables import Row
from core.progress import checkpoint
from core.race.analysis import RaceAnalysis
from core.race.text.describe import card_effect, if_put_back
from core.words import count, listed, one_in, percent
from gui.board.scene import Scene
from gui.charts.ticks import round_step
from gui.model.figure import NOTHING, Scale, Squares, Table, Unit, scale_for, simulated_from
from gui.model.overlay import Arrow, Overlay
from gui.race.art import RaceArt
from gui.race.figures.effects import square_table

MOST_TURNS = 500
_MOST_FRAMES = 80
_CHANCE = Unit("Chance", "percent", 1)


def _tint(title: str, unit: Unit, values: Floats, ringed: Squares = NOTHING) -> Overlay:
    known = {square: value for square, value in enumerate(values.tolist()) if not math.isnan(value)}
    return Overlay(title, values, scale_for(unit, values), square_table(unit, known), ringed=ringed)


def position_overlay(
    analysis: RaceAnalysis, after: int = 10, among: Squares = NOTHING, same_scale: bool = False
) -> Overlay:
    values = np.full(analysis.board.squares + 1, np.nan)
    for square, chance in analysis.position(after, among or None).items():
        values[square] = chance
    title = f"Where {'the lost pawn' if among else 'a pawn'} is after {count(after, 'turn')}"
    overlay = _tint(title + if_put_back(analysis.board), _CHANCE, values, among)
    return replace(overlay, scale=_one_scale(analysis)) if same_scale and not among else overlay


def _one_scale(analysis: RaceAnalysis) -> Scale:
    """Up to the likeliest square after three turns, by when the pawn has begun to spread."""
    chances = analysis.position(3)
    top = max((chances[square] for square in chances if square < analysis.board.squares), default=1)
    step = round_step(top, 5)
    top = min(step * math.ceil(top / step), 1)
    return Scale(_CHANCE, 0, top, clipped=top < 1)


def visits_overlay(analysis: RaceAnalysis) -> Overlay:
    values = np.where(analysis.visits > 0, analysis.visits, np.nan)
    unit, games = Unit("Visits", decimals=2), analysis.visit_games
    if not games:
        title = f"Mean visits to each square in a game alone{if_put_back(analysis.board)}"
        return _tint(title, unit, values)
    overlay = _tint("Mean visits by the first player's pawns in a game, simulated", unit, values)
    assert overlay.table
    return replace(overlay, table=replace(overlay.table, method=simulated_from(games)))


def to_go_overlay(analysis: RaceAnalysis) -> Overlay:
    wells = analysis.board.wells
    values = (analysis.turns_to_go_if_it_finishes if wells else analysis.turns_to_go).copy()
    values[: analysis.board.rules.start] = np.nan
    title = "Mean turns still to go from each square, alone" + (", if never held" if wells else "")
    return _tint(title + if_put_back(analysis.board), Unit("Turns to go", decimals=1), values)


def shortest_overlay(analysis: RaceAnalysis) -> Overlay:
    game = analysis.shortest
    if game is None:
        return Overlay("There is no shortest game: the finish cannot be reached")
    throws = [card_effect(hop.card) if hop.card else hop.total for hop in game.hops]
    arrows = []
    for hop, throw in zip(game.hops, throws, strict=True):
        arrows.append(Arrow(hop.start, hop.landing, "" if hop.card else str(throw)))
        if hop.rest != hop.landing:
            arrows.append(Arrow(hop.landing, hop.rest))
    named = [f"“{throw}”" if analysis.board.cards else throw for throw in throws]
    rolls = f"{'Drawing' if analysis.board.cards else 'Rolling'} {listed(named, most=16)}"
    odds = one_in(game.log10_chance)
    title = f"Shortest game: {count(game.turns, 'turn')}. {rolls} has a chance of {odds}"
    if analysis.turns.complete and (
        anyhow := float(analysis.turns.at(np.array([1.0 * game.turns])).done[0])
    ):
        title += f"; by any route, {percent(anyhow, 3)}"
    rows: list[Row] = [
        [t, h.start, h.landing, h.rest] for t, h in zip(throws, game.hops, strict=True)
    ]
    columns = [Unit("Roll"), Unit("From"), Unit("Lands on"), Unit("Ends on")]
    return Overlay(
        title + if_put_back(analysis.board),
        table=Table(columns, rows),
        arrows=arrows,
    )


def spreading(analysis: RaceAnalysis, turns: int | None, same_scale: bool) -> Iterator[Scene]:
    """The heat map for each of some turns, or in fewer frames until 3 games in 4 are over."""
    require_within(turns or 0, 0, MOST_TURNS, "The number of turns in a GIF")
    last = min(analysis.turns.percentile(75) or 60, 10_000) if turns is None else turns
    art = RaceArt(analysis.board)
    for after in range(0, last + 1, math.ceil(last / _MOST_FRAMES) if turns is None else 1):
        checkpoint(after / (last + 1))
        yield Scene(art, position_overlay(analysis, after, same_scale=same_scale))
