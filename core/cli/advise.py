"""`boardodds advise` on a Monopoly position"""

from argparse import Namespace
from contextlib import suppress
from dataclasses import asdict

from ..errors import BoardError
from ..files.boardfile import AnyBoard
from ..markov.estimate import Estimate
from ..monopoly.advice import wording as words
from ..monopoly.advice.best_plan import Advice, advise
from ..monopoly.advice.bid import Bid, most_to_bid, require_unsold
from ..monopoly.advice.contest import TriedPlan
from ..monopoly.advice.risk import Risk, risk
from ..monopoly.board import MonopolyBoard
from ..monopoly.board.positions import position_of
from ..monopoly.rules.setup import tidy
from ..race.board import RaceBoard
from . import best_play
from .duel import board_with_position, chances_json, chances_text, terms_of
from .terminal import as_json, last


def run(board: AnyBoard, flags: Namespace) -> str:
    if isinstance(board, RaceBoard):
        return best_play.advise(board, flags)
    board = board_with_position(board, flags, "Advice")
    terms = terms_of(board, flags)
    square = None if flags.bid is None else _square(board, flags.bid)
    if square is not None:
        require_unsold(board, square)
    advice = last(advise(board, terms, flags.games, spend=flags.spend))
    bid = None if square is None else most_to_bid(board, terms, flags.games, advice.seat, square)
    if flags.json:
        return as_json(chances_json(board, terms, advice.best.tally) | _json(board, advice, bid))

    name = position_of(board).name(advice.seat)
    steps = [f"{place}. {step}" for place, step in enumerate(words.plan_steps(board, advice), 1)]
    parts = [
        "\n".join([f"The plan for {name}", *steps]),
        chances_text(board, terms, advice.best.tally),
        "\n".join(note for note, _ in words.advice_notes(board, advice)),
        words.bid_words(board, bid, advice.seat) if bid else "",
        terms.about,
    ]
    return "\n\n".join(part for part in parts if part)


def _square(board: MonopolyBoard, named: str) -> int:
    if named.isdecimal() and len(named) < 10:
        return int(named)
    for index, square in enumerate(board.squares):
        if square.name.casefold() == named.casefold():
            return index
    raise BoardError(f"There is no square {named!r} to bid for: give its number or its whole name")


def _json(board: MonopolyBoard, advice: Advice, bid: Bid | None) -> dict[str, object]:
    as_it_stands = None
    with suppress(BoardError):
        as_it_stands = risk(board, position_of(board), advice.seat)
    return {
        "plan": {
            "steps": words.plan_steps(board, advice),
            **_building(advice.best),
            "offer": advice.best.plan.offer and _offer(advice, advice.best),
            "cash": advice.best.plan.cash,
            "risk": advice.risk and _risk(advice.risk),
            "later_trades": [asdict(each) for each in advice.later],
        },
        "build": _build(advice.without_offers),
        "jail": _jail(advice),
        "bid": bid and _bid(bid),
        "trades": [
            _offer(advice, option)
            for option in advice.offers
            if option.gain_over(advice.without_offers[0]).mean > 0
        ],
        "risk": as_it_stands and _risk(as_it_stands),
    }


def _sampled(key: str, estimate: Estimate) -> dict[str, object]:
    return {key: estimate.mean, f"{key}_se": estimate.se}


def _risk(risk: Risk) -> dict[str, object]:
    return asdict(risk) | {"keep": tidy(risk.keep)}


def _building(option: TriedPlan) -> dict[str, object]:
    plan = option.plan
    steps = {"squares": dict(plan.buildings), "mortgages": plan.mortgages, "lifts": plan.lifts}
    return steps | {"cost": plan.cost} | _sampled("win", option.win)


def _build(options: list[TriedPlan]) -> dict[str, object]:
    """Of options that differ only in the choice in jail, the better stands for both."""
    by_steps: dict[object, TriedPlan] = {}
    for option in options:
        by_steps.setdefault(
            (option.plan.mortgages, option.plan.lifts, option.plan.buildings), option
        )
    best, *others = by_steps.values()
    is_clear = all(best.gain_over(other).clear for other in others)
    return {**_building(best), "clear": is_clear, "others": [_building(each) for each in others]}


def _jail(advice: Advice) -> dict[str, object] | None:
    pay, stay = advice.in_jail(True), advice.in_jail(False)
    if not (pay and stay):
        return None
    chances = _sampled("pay", pay.win) | _sampled("stay", stay.win)
    best = "pay" if pay is advice.best else "stay"
    return {"best": best, **chances, "clear": pay.gain_over(stay).clear}


def _bid(bid: Bid) -> dict[str, object]:
    return {
        "square": bid.square,
        "most": bid.most.amount,
        "most_se": bid.most.se,
        "rival": bid.rival,
        "all_cash": bid.over_cash,
    }


def _offer(advice: Advice, option: TriedPlan) -> dict[str, object]:
    trade, seat, without = option.plan.offer, advice.seat, advice.without_offers[0]
    assert trade
    rival = option.plan.rival
    return {
        "with": rival,
        "gives": trade.deeds_to(rival),
        "takes": trade.deeds_to(seat),
        "cash": trade.cash_to(rival),
        **_sampled("win", option.win),
        **_sampled("gain", option.gain_over(without)),
        **_sampled("their_gain", option.gain_over(without, rival)),
    }
