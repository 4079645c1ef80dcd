"""Figures of whole games with money: a trade, or house rules."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product, zip_longest

from core.files.tables import Row
from core.monopoly.board import MonopolyBoard
from core.monopoly.games import Judgement, Tally, rent_flows
from core.monopoly.pieces import Position
from core.words import listed, money, number, percent
from gui.kit.theme import SEATS
from gui.model.figure import Bar, Bars, Headline, Key, Piece, Table, Unit


def _wins_figure(
    title: str, subtitle: str, names: tuple[str, str], tallies: Sequence[Tally]
) -> Bars:
    """Each seat's wins under two conditions, and the games that reached the cap."""
    bars = []
    rows: list[Row] = []
    for seat in (*range(len(tallies[0].wins)), None):
        who = "Undecided" if seat is None else f"Player {seat + 1}"
        for name, tally in zip(names, tallies, strict=True):
            share = tally.undecided_share if seat is None else tally.win_by_seat[seat]
            interval = None if seat is None else tally.interval(seat)
            first = name == names[0]
            colour = "muted" if seat is None else SEATS[seat]
            piece = Piece(share, colour, f"{who}, {name.lower()}: {percent(share)}", pale=first)
            note = percent(share)
            if interval:
                note += f"  ({100 * interval[0]:.0f} to {100 * interval[1]:.0f})"
            bars.append(Bar(who if first else "", [piece], note, interval))
            rows.append([who, name, share, *(interval or (None, None))])
    shares = (Unit(name, "percent", 2) for name in ("Share of games", "95% from", "95% to"))
    columns = [Unit("Who"), Unit("When"), *shares]
    keys = [Key(names[0], "muted", "pale"), Key(names[1], "muted")]
    unit = Unit(f"Wins in {tallies[1].games:,} games, 95% intervals", "percent")
    return Bars(title, subtitle, Table(columns, rows), unit, bars, keys)


def trade_figure(judgement: Judgement, rents: Bars) -> Bars:
    """`rents` is the `flows_figure` of the same trade, which goes on in the table."""
    later = " ".join(filter(None, [judgement.reserves, judgement.fair]))
    figure = _wins_figure(
        judgement.verdict, later, ("Before", "After"), [judgement.before, judgement.after]
    )
    pairs = zip_longest(figure.table.rows, rents.table.rows, fillvalue=(None,) * 4)
    table = Table(
        [*figure.table.columns, *rents.table.columns[2:]],
        [[*wins, *flows[2:]] for wins, flows in pairs],
    )
    return replace(
        figure,
        table=table,
        headline=Headline(judgement.verdict.partition(". ")[0], judgement.fair or ""),
    )


def flows_figure(board: MonopolyBoard, before: Position, after: Position) -> Bars:
    unit = Unit("Rent earned less rent paid, per round", "signed", 2)
    bars = []
    rows: list[Row] = []
    stages = {"Now": before} if before == after else {"Before": before, "After": after}
    flows = {when: rent_flows(board, position) for when, position in stages.items()}
    for seat, when in product(range(len(before.players)), stages):
        flow, who = flows[when][seat], f"Player {seat + 1}"
        earned, paid = (money(board.currency, each, 2) for each in (flow.earned, flow.paid))
        note = f"earns {earned}, pays {paid}"
        piece = Piece(
            flow.earned - flow.paid, SEATS[seat], f"{when}: {note}", pale=when == "Before"
        )
        bars.append(Bar("" if when == "After" else who, [piece], note))
        rows.append([who, when, flow.earned, flow.paid])
    names = ("Who", "When", "Earned a round", "Paid a round")
    table = Table([Unit(name, decimals=2) for name in names], rows)
    keys = [Key("Before", "muted", "pale"), Key("After", "muted")] if before != after else []
    headline = Headline("Click the deeds that change hands" if before == after else "Playing…")
    title = "Exact rent per round, as now built"
    return Bars(title, "", table, unit, bars, keys, headline=headline)


def rules_figure(tallies: tuple[Tally, Tally], cap: int) -> Bars:
    usual, house = tallies
    moved = [
        seat for seat in range(len(usual.wins)) if house.interval(seat)[0] > usual.interval(seat)[1]
    ]
    title = "The house rules make no clear difference to who wins"
    if moved:
        title = f"The house rules help {listed([f'Player {seat + 1}' for seat in moved])}"
    subtitle = (
        f"By the board's rules {_lasts(usual, cap)}. By the house rules {_lasts(house, cap)}."
    )
    figure = _wins_figure(title, subtitle, ("Board's rules", "House rules"), tallies)
    headline = Headline(
        f"{percent(house.undecided_share, 0)} of games outlast {cap} rounds",
        f"By the board's own rules, {percent(usual.undecided_share, 0)}",
    )
    return replace(figure, headline=headline)


def _lasts(tally: Tally, cap: int) -> str:
    if not (tally.median_rounds and tally.mean_rounds):
        return f"most games outlast {cap} rounds"
    mean = number(tally.mean_rounds)
    return f"half the games end by round {tally.median_rounds}, and decided ones average {mean}"
