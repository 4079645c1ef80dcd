"""`boardodds advise`"""

from argparse import Namespace

from ..errors import BoardError
from ..files.boardfile import AnyBoard
from ..monopoly.advice.bid import Bid
from ..monopoly.advice.build import Building
from ..monopoly.advice.counsel import Advice, advise
from ..monopoly.advice.jail import JailChoice
from ..monopoly.advice.trade import Judgement
from ..monopoly.board import MonopolyBoard
from ..monopoly.board.positions import position_of
from ..monopoly.games.bank import tidy
from ..monopoly.games.tally import Estimate
from ..monopoly.text import advice as words
from .duel import chances_json, chances_text, posed, terms_of
from .terminal import as_json, last, tell


def run(board: AnyBoard, flags: Namespace) -> str:
    board, terms = posed(board, flags, "Advice"), terms_of(flags)
    square = None if flags.bid is None else _square(board, flags.bid)
    reports = advise(board, terms, flags.games, spend=flags.spend, bid=square, drafts=False)
    if flags.json:
        advice = last(reports)
        return as_json(chances_json(board, terms, advice.tally) | _json(advice))
    position, told = position_of(board), 0
    advice = next(advice for advice in reports if advice.tally.games == flags.games)
    tell(f"{chances_text(board, terms, advice.tally)}\n\nAdvice for {position.name(advice.seat)}")
    for advice in reports:
        for topic, said in words.advice_lines(board, position, advice)[told:]:
            tell(f"{topic:<7}{said}")
            told += 1
    return f"\n{terms.about}"


def _square(board: MonopolyBoard, named: str) -> int:
    if named.isdecimal() and len(named) < 10:
        return int(named)
    for index, square in enumerate(board.squares):
        if square.name.casefold() == named.casefold():
            return index
    raise BoardError(f"There is no square {named!r} to bid for: give its number or its whole name")


def _json(advice: Advice) -> dict[str, object]:
    risk = advice.risk
    return {
        "build": advice.build and _build(advice.build),
        "jail": advice.jail and _jail(advice.jail),
        "bid": advice.bid and _bid(advice.bid),
        "trades": [_offer(judgement) for judgement in advice.trades or ()],
        "risk": risk
        and {"short_next_turn": risk.short_next_turn, "keep": tidy(risk.keep), "mean": risk.mean},
    }


def _sampled(key: str, estimate: Estimate) -> dict[str, object]:
    return {key: estimate.mean, f"{key}_se": estimate.se}


def _build(building: Building) -> dict[str, object]:
    best, *others = (
        {"squares": dict(plan.buildings), "lifts": plan.lifts, "cost": plan.cost}
        | _sampled("win", win)
        for plan, win in building.options
    )
    return {**best, "clear": building.clear, "others": others}


def _jail(choice: JailChoice) -> dict[str, object]:
    chances = _sampled("pay", choice.pay) | _sampled("stay", choice.stay)
    return {"best": choice.best, **chances, "clear": choice.lead.clear}


def _bid(bid: Bid) -> dict[str, object]:
    most = bid.most
    return {
        "square": bid.square,
        "most": most.amount,
        "most_se": most.se,
        "rival": bid.rival,
        "all_cash": bid.over_cash,
    }


def _offer(judgement: Judgement) -> dict[str, object]:
    trade = judgement.trade
    return {
        "with": trade.second,
        "gives": sorted(trade.gives),
        "takes": sorted(trade.takes),
        "cash": trade.cash,
        **_sampled("win", judgement.after.chance(trade.first)),
        **_sampled("gain", judgement.gain(trade.first)),
        **_sampled("their_gain", judgement.gain(trade.second)),
    }
