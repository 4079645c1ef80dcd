"""Figures of a position: the chances, with advice or with the verdict on a trade."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from core.files.tables import Row
from core.monopoly.advice.build import Plan
from core.monopoly.advice.counsel import TOPICS, Advice, advise
from core.monopoly.advice.flows import rent_flows
from core.monopoly.advice.trade import QUIET_ROUNDS, judge_trade, traded
from core.monopoly.analysis import MonopolyAnalysis
from core.monopoly.board import MonopolyBoard
from core.monopoly.board.parts import Money, Position
from core.monopoly.board.positions import position_of
from core.monopoly.games.events import Trade
from core.monopoly.games.series import Terms
from core.monopoly.games.tally import Tally
from core.monopoly.text import advice as words
from core.words import listed, money, one_line, percent
from gui.kit.theme import SEATS
from gui.model.figure import Bar, Bars, Headline, Key, Piece, Table, Unit
from gui.monopoly.figures.whole_games import played_by

_COLUMNS = [
    Unit("Who"),
    *(Unit(name, "percent", 1) for name in ("Wins", "95% from", "95% to")),
    *(Unit(name, decimals=2) for name in ("Rent in", "Rent out")),
]
_CAPTIONS = ("Trade", "Verdict", "Bid", "Jail", "Build")
_LONGEST_CAPTION = 320  # a chart cuts its subtitle here
_WINS = Unit("Share of games won", "percent")


@dataclass(frozen=True, eq=False, kw_only=True)
class Advised(Bars):
    """`lines` has a topic and its words. The last of them are about `offers`, one for each."""

    lines: Sequence[tuple[str, str]]
    offers: Sequence[Trade] = ()

    def captioned(self) -> "Advised":
        """A saved picture has no words beside it, so it carries the answer and what fits of why."""
        assert self.headline
        said = [f"{topic}: {text}" for topic, text in self.lines if topic in _CAPTIONS]
        said.append(self.headline.third)
        while len(" ".join(said)) > _LONGEST_CAPTION and said[1:]:
            said.pop()
        return replace(self, title=self.headline.main, subtitle=" ".join(said))


def advice_figures(
    analysis: MonopolyAnalysis,
    terms: Terms,
    games: int,
    seat: int,
    spend: Money | None,
    bid: int | None,
) -> Iterator[Advised]:
    board, position = analysis.board, position_of(analysis.board)
    topics = TOPICS if bid is None else ("risk", "bid")  # an auction will not wait for the rest
    for advice in advise(board, terms, games, seat, spend, bid, topics=topics):
        bars, rows = _chances(analysis, [("", position, advice.tally)])
        yield Advised(
            "Chance of winning",
            "",
            Table(_COLUMNS, rows),
            _WINS,
            bars,
            headline=_headline(analysis, terms, advice, spend is not None, bid),
            lines=words.advice_lines(board, position, advice),
            offers=[judgement.trade for judgement in advice.trades or ()],
        )


def trade_figures(
    analysis: MonopolyAnalysis, terms: Terms, games: int, trade: Trade
) -> Iterator[Advised]:
    board, position = analysis.board, position_of(analysis.board)
    afterwards = traded(board, trade)
    for judged in judge_trade(board, trade, terms, games):
        stages = [("before", position, judged.before), ("after", afterwards, judged.after)]
        bars, rows = _chances(analysis, stages)
        fair = words.fair_words(board, position, judged)
        margin = words.margin_words(board, judged.fair.se) if judged.fair else ""
        lines = [
            ("Trade", f"{words.trade_words(board, position, trade)}."),
            ("Verdict", words.verdict_words(position, judged)),
        ]
        if margin:
            lines.append(("Price", f"{fair}{margin}. Both chances then change equally."))
        if temper := words.temper_words(position, judged):
            lines.append(("Cash", temper))
        yield Advised(
            "Chance of winning, without the trade and with it",
            "",
            Table(_COLUMNS, rows),
            _WINS,
            bars,
            [Key("Without", "muted", "pale"), Key("With", "muted")],
            headline=Headline(
                fair or "No fair price yet",
                f"As offered, it {words.leaning_words(position, judged)}",
                f"{played_by(terms, judged.after, position)} each way, on the same dice. "
                f"These two make no other trade for {QUIET_ROUNDS} rounds.",
            ),
            lines=lines,
        )


def _headline(
    analysis: MonopolyAnalysis, terms: Terms, advice: Advice, building: bool, bid: int | None
) -> Headline:
    """The answer to what was asked: a bid, a sum to build with, or else the chance of winning."""
    board, tally, seat = analysis.board, advice.tally, advice.seat
    position = position_of(board)
    low, high = tally.interval(seat)
    wins = (
        f"{one_line(position.name(seat), 20)} wins {percent(tally.chance(seat).mean, 0)} of games"
    )
    assumed = f"{played_by(terms, tally, position)}, with {position.name(position.turn)} to roll."
    if bid is None and building and advice.build:
        return Headline(_plan_title(board, advice.build.plan), f"As things stand, {wins}", assumed)
    if bid is None:
        flow = rent_flows(analysis.run, position)[seat]
        earned, paid = (money(board.currency, each, 0) for each in (flow.earned, flow.paid))
        rent = f" As now built, a round brings {earned} of rent and costs {paid}."
        second = f"Between {percent(low, 0)} and {percent(high, 0)}"
        return Headline(wins, second, assumed + rent * bool(flow.earned or flow.paid))
    name, most = board.squares[bid].name, advice.bid and advice.bid.most
    if not most:
        main = "No price to bid yet"
    elif most.beyond < 0:
        main = "Do not bid"
    elif math.isnan(most.se) and not most.beyond:
        main = words.TOO_CLOSE.capitalize()
    else:
        main = f"Bid up to {money(board.currency, most.amount)}"
    margin = words.margin_words(board, most.se) if most else ""
    return Headline(main, f"For {name}{margin}", f"As things stand, {wins}. {assumed}")


def _plan_title(board: MonopolyBoard, plan: Plan) -> str:
    groups = list(dict.fromkeys(board.deeds[square].group for square, _ in plan.buildings))
    if not groups:
        return "Build nothing this round"
    where = one_line(listed(groups), 24) if len(groups) < 3 else f"{len(groups)} groups"
    return f"Put {money(board.currency, plan.cost)} on {where}"


def _chances(
    analysis: MonopolyAnalysis, stages: Sequence[tuple[str, Position, Tally]]
) -> tuple[list[Bar], list[Row]]:
    """A bar for each seat at each stage. The table adds the exact rent of a round."""
    flows = [rent_flows(analysis.run, position) for _, position, _ in stages]
    bars: list[Bar] = []
    rows: list[Row] = []
    position = stages[0][1]
    for seat in (*position.solvent, None):
        if seat is None and not any(tally.unfinished for *_, tally in stages):
            break
        who = "Undecided" if seat is None else one_line(position.name(seat), 24)
        for index, (when, _, tally) in enumerate(stages):
            share = tally.undecided_share if seat is None else tally.chance(seat).mean
            named, note = f"{who}, {when}" if when else who, percent(share, 0)
            colour = "muted" if seat is None else SEATS[seat]
            piece = Piece(share, colour, f"{named}: {percent(share)}", pale=when == "before")
            interval = None if seat is None else tally.interval(seat)
            bars.append(Bar("" if index else who, [piece], note, interval))
            rents = (None,) * 2 if seat is None else vars(flows[index][seat]).values()
            rows.append([named, share, *(interval or (None, None)), *rents])
    return bars, rows
