"""Figures of games that were played, set against the exact chain or against each other."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.arrays import Floats
from core.monopoly.analysis import MonopolyAnalysis
from core.monopoly.board import MonopolyBoard
from core.monopoly.games import Judgement, Tally, rent_flows
from core.monopoly.pieces import HOTEL, Position
from core.monopoly.play import MonopolyStory
from core.monopoly.simulate import Estimate, MonopolySample
from core.words import count, money, percent
from gui.board.scene import Overlay
from gui.charts.figure import Bar, Bars, Key, Piece, Table, Unit, scale_for
from gui.monopoly.figures import USUAL, group_bar, group_table, landing_figure, require_deeds
from gui.theme import SEATS

_EXACT = Key("Exact, in the long run", "text", "tick")


def _groups(
    analysis: MonopolyAnalysis, title: str, subtitle: str, rents: Floats, errors: Floats | None
) -> Bars:
    board = analysis.board
    require_deeds(board)
    unit, place, bars = (
        USUAL.unit(board),
        {group: index for index, group in enumerate(board.members)},
        [],
    )
    rows: list[list[str | float | None]] = []
    for worth in analysis.groups_at(HOTEL):
        rent = float(rents[place[worth.name]])
        error = None if errors is None else float(errors[place[worth.name]])
        note = unit.write(rent) + ("" if error is None else f" ± {error:.2f}")
        spread = None if error is None else (max(rent - error, 0), rent + error)
        bars.append(
            replace(
                group_bar(board, worth.name, rent, note), error=spread, exact=worth.rent_per_roll
            )
        )
        rows.append([worth.name, rent, error, worth.rent_per_roll])
    columns = [Unit(name, decimals=3) for name in ("Played", "Standard error", "Exact")]
    return Bars(title, subtitle, group_table(board, columns, rows), unit, bars, [_EXACT])


def _squares(analysis: MonopolyAnalysis, title: str, subtitle: str, shares: Estimate) -> Bars:
    exact = landing_figure(analysis)
    order = [min(link) for link in exact.table.links]
    bars = []
    for bar, index in zip(exact.bars, order, strict=False):
        share, error = float(shares.mean[index]), float(shares.se[index])
        note = f"{percent(share, 2)} ± {100 * error:.2f}"
        piece = replace(bar.pieces[0], value=share, words=f"{bar.name}: {note}")
        bars.append(
            Bar(
                bar.name, [piece], note, (max(share - error, 0), share + error), bar.pieces[0].value
            )
        )
    columns = [
        Unit("Square"),
        *(Unit(name, "percent", 4) for name in ("Played", "Standard error", "Exact")),
    ]
    figures = np.stack([shares.mean, shares.se, analysis.per_roll], axis=1).tolist()
    rows = [[analysis.board.squares[index].name, *figures[index]] for index in order]
    return Bars(title, subtitle, Table(columns, rows, exact.table.links), exact.x, bars, [_EXACT])


def sample_figure(
    analysis: MonopolyAnalysis, sample: MonopolySample, cycled: bool, by_square: bool
) -> Bars:
    title = count(sample.rolls, "simulated roll")
    subtitle = f"{'Decks shuffled once and cycled' if cycled else 'Cards drawn independently'}; ± one standard error"
    if by_square:
        return _squares(analysis, title, subtitle, sample.per_roll)
    return _groups(
        analysis,
        f"{title}, with hotels",
        subtitle,
        sample.rent_per_roll.mean,
        sample.rent_per_roll.se,
    )


def _so_far(
    story: MonopolyStory, beats: int, size: int, weights: Sequence[float] | None = None
) -> Floats:
    squares = np.array([beat.squares[beat.seat] for beat in story.beats[:beats]], int)
    return np.bincount(squares, weights, size).astype(float)


def played_figure(analysis: MonopolyAnalysis, story: MonopolyStory, beats: int) -> Bars:
    board = analysis.board
    paid = _so_far(story, beats, len(board.squares), story.rents[:beats])
    rents = np.array([paid[members].sum() for members in board.members.values()]) / max(beats, 1)
    subtitle = (
        f"{money(board.currency, float(paid.sum()))} in {count(beats, 'roll')}"
        if beats
        else "Press Space to play"
    )
    return _groups(
        analysis, "Rent in this game, if there were hotels everywhere", subtitle, rents, None
    )


def played_overlay(board: MonopolyBoard, story: MonopolyStory, beats: int) -> Overlay:
    counts, unit = _so_far(story, beats, len(board.squares)), Unit("Landings")
    table = Table(
        [Unit("Square"), unit],
        [[square.name, n] for square, n in zip(board.squares, counts.tolist(), strict=True)],
    )
    title = f"Landings in this game, after {count(beats, 'roll')}"
    return Overlay(
        title, np.where(counts > 0, counts, np.nan), scale_for(unit, np.maximum(counts, 2)), table
    )


def _contest(title: str, subtitle: str, names: tuple[str, str], tallies: Sequence[Tally]) -> Bars:
    """Each seat's wins under two conditions, and the games that reached the cap."""
    bars = []
    rows: list[list[str | float | None]] = []
    for seat in (*range(len(tallies[0].wins)), None):
        who = "Undecided" if seat is None else f"Player {seat + 1}"
        for name, tally in zip(names, tallies, strict=True):
            share = tally.undecided_share if seat is None else tally.win_by_seat[seat]
            interval = None if seat is None else tally.interval(seat)
            first = name == names[0]
            piece = Piece(
                share,
                "muted" if seat is None else SEATS[seat],
                f"{who}, {name.lower()}: {percent(share)}",
                pale=first,
            )
            note = percent(share) + (
                f" ± {50 * (interval[1] - interval[0]):.1f}" if interval else ""
            )
            bars.append(Bar(who * first, [piece], note, interval))
            rows.append([who, name, share, *(interval or (None, None))])
    columns = [
        Unit("Who"),
        Unit("When"),
        *(Unit(name, "percent", 2) for name in ("Share of games", "95% from", "95% to")),
    ]
    keys = [Key(names[0], "muted", "pale"), Key(names[1], "muted")]
    unit = Unit(f"Wins in {tallies[1].games:,} games, 95% intervals", "percent")
    return Bars(title, subtitle, Table(columns, rows), unit, bars, keys)


def trade_figure(judgement: Judgement, rents: Bars) -> Bars:
    """`rents` is the `flows_figure` of the same trade, whose words go beside each bar."""
    later = " ".join(filter(None, [judgement.reserves, judgement.fair])) or "Still playing…"
    figure = _contest(
        judgement.verdict, later, ("Before", "After"), [judgement.before, judgement.after]
    )
    notes = [f"; {bar.note}" for bar in rents.bars] + ["", ""]
    bars = [
        replace(bar, note=bar.note + note) for bar, note in zip(figure.bars, notes, strict=True)
    ]
    return replace(
        figure, bars=bars, x=replace(figure.x, name=f"{figure.x.name}; rent is per round")
    )


def flows_figure(board: MonopolyBoard, before: Position, after: Position) -> Bars:
    unit = Unit("Rent earned less rent paid, per round", "signed", 2)
    bars = []
    rows: list[list[str | float]] = []
    for seat, flows in enumerate(
        zip(rent_flows(board, before), rent_flows(board, after), strict=True)
    ):
        for when, flow in list(zip(("Before", "After"), flows, strict=True))[
            : 1 + (before != after)
        ]:
            note = f"earns {money(board.currency, flow.earned, 2)}, pays {money(board.currency, flow.paid, 2)}"
            first = when == "Before"
            piece = Piece(
                flow.earned - flow.paid,
                SEATS[seat],
                f"{when}: {note}",
                pale=first and before != after,
            )
            bars.append(Bar(f"Player {seat + 1}" * first, [piece], note))
            rows.append([f"Player {seat + 1}", when, flow.earned, flow.paid])
    table = Table(
        [
            Unit("Who"),
            Unit("When"),
            Unit("Earned a round", decimals=2),
            Unit("Paid a round", decimals=2),
        ],
        rows,
    )
    keys = [Key("Before", "muted", "pale"), Key("After", "muted")] * (before != after)
    return Bars("Exact rent per round, as now built", "", table, unit, bars, keys)


def rules_figure(tallies: tuple[Tally, Tally], cap: int) -> Bars:
    def lasts(tally: Tally) -> str:
        return (
            f"half end by round {tally.median_rounds}"
            if tally.median_rounds
            else f"most outlast {cap} rounds"
        )

    subtitle = f"By the board's rules {lasts(tallies[0])}; by the house rules {lasts(tallies[1])}."
    return _contest(
        "Who wins under house rules", subtitle, ("Board's rules", "House rules"), tallies
    )
