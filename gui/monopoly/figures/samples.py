"""Figures of games that were played, set against the exact chain."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from core.arrays import Floats
from core.files.tables import Row
from core.monopoly.analysis import MonopolyAnalysis
from core.monopoly.board import MonopolyBoard
from core.monopoly.board.parts import HOTEL
from core.monopoly.playing.one_token import TokenStory
from core.monopoly.simulation.landings import Estimates, Log, simulate
from core.words import count, money, percent
from gui.model.figure import Bar, Bars, Headline, Key, Table, Unit, scale_for, simulated_from
from gui.model.overlay import Overlay
from gui.monopoly.figures.earnings import landing_figure
from gui.monopoly.figures.rents import USUAL, group_bar, group_table, square_table

_EXACT = Key("Exact, in the long run", "text", "tick")


def _groups(
    analysis: MonopolyAnalysis, title: str, subtitle: str, rents: Floats, errors: Floats | None
) -> Bars:
    board, bars = analysis.board, []
    unit, place = USUAL.unit(board), {group: index for index, group in enumerate(board.members)}
    rows: list[Row] = []
    for worth in analysis.groups_at(HOTEL):
        rent = float(rents[place[worth.name]])
        error = None if errors is None else float(errors[place[worth.name]])
        note = unit.write(rent) + ("" if error is None else f" ± {error:.2f}")
        spread = None if error is None else (max(rent - error, 0), rent + error)
        bar = group_bar(board, worth.name, rent, note)
        bars.append(replace(bar, error=spread, exact=worth.rent_per_roll))
        rows.append([worth.name, rent, error, worth.rent_per_roll])
    columns = [Unit(name, decimals=3) for name in ("Played", "Standard error", "Exact")]
    headline = Headline(
        f"{money(board.currency, float(rents.sum()), 2)} of rent a roll so far",
        f"In the long run it is {money(board.currency, float(analysis.rents[HOTEL].sum()), 2)}",
    )
    table = group_table(board, columns, rows)
    return Bars(title, subtitle, table, unit, bars, [_EXACT], headline=headline)


def _squares(analysis: MonopolyAnalysis, title: str, subtitle: str, shares: Estimates) -> Bars:
    exact = landing_figure(analysis)
    order = [min(link) for link in exact.table.links]
    bars = []
    for bar, index in zip(exact.bars, order, strict=False):
        share, error = float(shares.mean[index]), float(shares.se[index])
        note = f"{percent(share, 2)} ± {100 * error:.2f}"
        piece = replace(bar.pieces[0], value=share, words=f"{bar.name}: {note}")
        spread = (max(share - error, 0), share + error)
        bars.append(Bar(bar.name, [piece], note, spread, bar.pieces[0].value))
    columns = [Unit(name, "percent", 4) for name in ("Square", "Played", "Standard error", "Exact")]
    figures = np.stack([shares.mean, shares.se, analysis.per_roll], axis=1).tolist()
    rows = [[analysis.board.squares[index].name, *figures[index]] for index in order]
    return Bars(title, subtitle, Table(columns, rows, exact.table.links), exact.x, bars, [_EXACT])


def sample_figures(
    analysis: MonopolyAnalysis,
    rolls: int,
    seed: int,
    cycled: bool,
    by_square: bool,
    log: Log | None = None,
) -> Iterator[Bars]:
    cards = "Decks shuffled once and cycled" if cycled else "Cards drawn independently"
    subtitle = f"{cards}; ± one standard error"
    for sample in simulate(analysis.board, rolls, seed, cycled, log):
        title, rents = count(sample.rolls, "simulated roll"), sample.rent_per_roll
        groups = _groups(analysis, f"{title}, with hotels", subtitle, rents.mean, rents.se)
        shown = _squares(analysis, title, subtitle, sample.per_roll) if by_square else groups
        yield replace(shown, table=_from_rolls(shown.table, sample.rolls), headline=groups.headline)


def _from_rolls(table: Table, rolls: int) -> Table:
    """Beside the numbers that were played stand the exact ones, which come from no sample."""
    return replace(table, method=simulated_from(rolls, None, unit="roll"))


def _so_far(
    story: TokenStory, rolls: int, size: int, weights: Sequence[float] | None = None
) -> Floats:
    squares = np.array([roll.squares[roll.seat] for roll in story.rolls[:rolls]], int)
    return np.bincount(squares, weights, size).astype(float)


def played_figure(analysis: MonopolyAnalysis, story: TokenStory, rolls: int) -> Bars:
    board = analysis.board
    paid = _so_far(story, rolls, len(board.squares), story.rents[:rolls])
    rents = np.array([paid[members].sum() for members in board.members.values()]) / max(rolls, 1)
    subtitle = f"{money(board.currency, float(paid.sum()))} in {count(rolls, 'roll')}"
    title = "The rent so far, if there were hotels everywhere"
    figure = _groups(analysis, title, subtitle if rolls else "Press Space to play", rents, None)
    return replace(figure, table=_from_rolls(figure.table, rolls))


def played_overlay(board: MonopolyBoard, story: TokenStory, rolls: int) -> Overlay:
    counts, unit = _so_far(story, rolls, len(board.squares)), Unit("Landings")
    table, scale = (
        square_table(board, unit, dict(enumerate(counts))),
        scale_for(unit, counts.clip(2)),
    )
    table = replace(table, method=simulated_from(rolls, unit="roll"))
    title = f"Landings after {count(rolls, 'roll')}"
    return Overlay(title, np.where(counts > 0, counts, np.nan), scale, table)
