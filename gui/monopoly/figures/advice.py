"""Figures of a position: the chances, with advice or with the verdict on a trade."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from core.board import MAX_PLAYERS
from core.files.tables import Row
from core.monopoly.advice import wording as words
from core.monopoly.advice.best_plan import Advice, advise
from core.monopoly.advice.bid import most_to_bid
from core.monopoly.advice.flows import rent_flows
from core.monopoly.advice.trade import Judgement, judge_trade
from core.monopoly.analysis import MonopolyAnalysis
from core.monopoly.board.parts import Money, Position
from core.monopoly.board.positions import position_of
from core.monopoly.board.trades import Trade
from core.monopoly.simulation.series import Terms
from core.monopoly.simulation.tally import Tally
from core.words import count, money, one_line, percent
from gui.kit.theme import SEATS
from gui.model.figure import Bar, Bars, Headline, Key, Piece, Table, Unit, simulated_from
from gui.monopoly.figures.whole_games import played_by

_COLUMNS = [
    Unit("Who"),
    *(Unit(name, "percent", 1) for name in ("Wins", "95% from", "95% to")),
    *(Unit(name, decimals=2) for name in ("Rent in", "Rent out")),
]
_LONGEST_CAPTION = 320  # a chart cuts its subtitle here
_VERDICT_LINES = 2  # the trade and what it does; the rest are notes
_LEAST_UNDECIDED = 0.005  # that gets a bar; the table has any
_MOST_PAIRS = 4  # of bars that fit; at a larger table only the parties to a trade get them
_WINS = Unit("Share of games won", "percent")


@dataclass(frozen=True)
class Line:
    """A step has a `number`. An `offer` can be taken up, to be weighed."""

    words: str
    number: int | None = None
    offer: Trade | None = None
    is_note: bool = False


@dataclass(frozen=True, eq=False, kw_only=True)
class Advised(Bars):
    lines: Sequence[Line]

    def captioned(self) -> "Advised":
        """A saved picture has no words beside it, so it carries the answer and what fits of why."""
        assert self.headline
        said = [*(line.words for line in self.lines), self.headline.third]
        while len(" ".join(said)) > _LONGEST_CAPTION and len(said) > 1:
            said.pop()
        return replace(self, title=self.headline.main, subtitle=" ".join(said))


def advice_figures(
    analysis: MonopolyAnalysis, terms: Terms, games: int, seat: int, spend: Money | None
) -> Iterator[Advised]:
    board = analysis.board
    for advice in advise(board, terms, games, seat, spend):
        plan, steps = advice.best.plan, words.plan_steps(board, advice)
        lines = [
            Line(step, at, plan.offer if at == 1 else None) for at, step in enumerate(steps, 1)
        ]
        notes = words.advice_notes(board, advice)
        lines += [Line(note, offer=offer, is_note=True) for note, offer in notes]
        stages = [("", plan.position, advice.best.tally)]
        headline = _plan_headline(analysis, terms, advice)
        yield _figure(analysis, "Chance of winning, with this plan", stages, headline, lines)


def bid_figure(
    analysis: MonopolyAnalysis, terms: Terms, games: int, seat: int, square: int
) -> Advised:
    board, position = analysis.board, position_of(analysis.board)
    bid = most_to_bid(board, terms, games, seat, square)
    price = money(board.currency, bid.most.amount)
    main = f"Bid up to {price}"
    if bid.most.beyond < 0:
        main = "Do not bid"
    elif math.isnan(bid.most.se) and not bid.most.beyond:
        main = words.TOO_CLOSE.capitalize()
    second = f"For {board.squares[square].name}{words.margin_words(board, bid.most.se)}"
    headline = Headline(main, second, f"{played_by(terms, bid.bought, position)} each way.")
    title = f"Chance of winning, buying at {price}"
    lines = [Line(words.bid_words(board, bid, seat))]
    return _figure(analysis, title, [("", position, bid.bought)], headline, lines)


def trade_figures(
    analysis: MonopolyAnalysis, terms: Terms, games: int, seat: int, trade: Trade
) -> Iterator[Advised]:
    board, position = analysis.board, position_of(analysis.board)
    for judged in judge_trade(board, trade, terms, games, seat):
        stages = [
            (when, option.plan.position, option.tally)
            for when, option in (("before", judged.before), ("after", judged.after))
        ]
        headline = Headline(
            f"The trade {words.leaning_words(board, judged)}",
            words.fair_words(board, judged) or _changes(position, judged),
            f"{played_by(terms, judged.after.tally, position)} each way, on the same dice.",
        )
        said = enumerate(words.judgement_lines(board, judged))
        lines = [Line(line, is_note=place >= _VERDICT_LINES) for place, line in said]
        title = "Chance of winning, without the trade and with it"
        keys = [Key("Without", "muted", "pale"), Key("With", "muted")]
        seats = position.solvent if len(position.solvent) <= _MOST_PAIRS else judged.parties
        yield replace(_figure(analysis, title, stages, headline, lines, seats), keys=keys)


def _changes(position: Position, judged: Judgement) -> str:
    """What the trade adds to each party's chance, as the chances are rounded in the chart."""
    changes: list[str] = []
    for seat in judged.parties:
        was, now = (round(100 * at.tally.chance(seat).mean) for at in (judged.before, judged.after))
        has_unit = any("point" in change for change in changes)
        size = abs(now - was) if has_unit else count(abs(now - was), "point")
        name = one_line(position.name(seat), 12)
        change = f"{'loses' if now < was else 'gains'} {size}" if now != was else "stays level"
        changes.append(f"{name} {change}")
    return ", ".join(changes)


def _figure(
    analysis: MonopolyAnalysis,
    title: str,
    stages: Sequence[tuple[str, Position, Tally]],
    headline: Headline,
    lines: Sequence[Line],
    seats: Sequence[int] = range(MAX_PLAYERS),
) -> Advised:
    bars, rows = _chances(analysis, stages, seats)
    games = [tally.games for *_, tally in stages]
    table = Table(_COLUMNS, rows, method=simulated_from(*games, None))  # the rents are exact
    return Advised(title, "", table, _WINS, bars, headline=headline, lines=lines)


def _plan_headline(analysis: MonopolyAnalysis, terms: Terms, advice: Advice) -> Headline:
    position, tally, seat = position_of(analysis.board), advice.best.tally, advice.seat
    low, high = tally.interval(seat)
    return Headline(
        f"{one_line(position.name(seat), 20)} wins {percent(advice.best.win.mean, 0)} of games",
        f"With the plan below; between {percent(low, 0)} and {percent(high, 0)}",
        f"{played_by(terms, tally, position)}, with {position.name(position.turn)} to roll.",
    )


def _chances(
    analysis: MonopolyAnalysis, stages: Sequence[tuple[str, Position, Tally]], seats: Sequence[int]
) -> tuple[list[Bar], list[Row]]:
    """A bar for each of `seats` at each stage. The table has all, and the exact rent of a round."""
    flows = [rent_flows(analysis.run, position) for _, position, _ in stages]
    bars: list[Bar] = []
    rows: list[Row] = []
    position = stages[0][1]
    undecided = max(tally.undecided.mean for *_, tally in stages)
    for seat in (*position.solvent, None) if undecided else position.solvent:
        who = "Undecided" if seat is None else one_line(position.name(seat), 24)
        for index, (when, _, tally) in enumerate(stages):
            share = tally.undecided.mean if seat is None else tally.chance(seat).mean
            named, note = f"{who}, {when}" if when else who, percent(share, 0)
            colour = "muted" if seat is None else SEATS[seat]
            piece = Piece(share, colour, f"{named}: {percent(share)}", pale=when == "before")
            interval = None if seat is None else tally.interval(seat)
            if seat in seats or (seat is None and undecided >= _LEAST_UNDECIDED):
                bars.append(Bar("" if index else who, [piece], note, interval))
            rents = (None,) * 2 if seat is None else vars(flows[index][seat]).values()
            rows.append([named, share, *(interval or (None, None)), *rents])
    return bars, rows
