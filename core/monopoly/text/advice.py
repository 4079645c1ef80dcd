"""Advice in sentences, for the command line and the window alike."""

import math
from collections.abc import Collection

from ...words import count, listed, money, percent
from ..advice.bid import Bid
from ..advice.build import Building, Plan
from ..advice.counsel import Advice
from ..advice.jail import JailChoice
from ..advice.risk import COVERED, Risk
from ..advice.trade import CAUTIOUS, Judgement
from ..board import MonopolyBoard
from ..board.parts import HOTEL, Position
from ..games.events import Trade

TOO_CLOSE = "too close to call"


def advice_lines(board: MonopolyBoard, position: Position, advice: Advice) -> list[tuple[str, str]]:
    """A topic and a sentence or two, for each part that is known, in the order of finding."""
    lines = []
    if advice.risk:
        lines.append(("Cash", risk_words(board, advice.risk)))
    if advice.bid:
        lines.append(("Bid", bid_words(board, position, advice.bid)))
    if advice.jail:
        lines.append(
            ("Jail", jail_words(advice.jail, position.players[advice.seat].jail_cards > 0))
        )
    if advice.build:
        lines.append(("Build", build_words(board, advice.build)))
    for offer in advice.trades or ():
        terms = trade_words(board, position, offer.trade)
        lines.append(("Offer", f"{terms}. {chances_words(position, offer)}"))
    if advice.trades == []:
        lines.append(("Offer", "No trade was found that raises both sides' chances."))
    return lines


def deed_names(board: MonopolyBoard, squares: Collection[int]) -> list[str]:
    """A whole group goes by its own name."""
    whole = {name for name, members in board.members.items() if set(members) <= set(squares)}
    deeds = [deed for square, deed in board.deeds.items() if square in squares]
    return list(dict.fromkeys(deed.group if deed.group in whole else deed.name for deed in deeds))


def buildings_words(board: MonopolyBoard, buildings: dict[int, int]) -> str:
    """Such as "3 houses on Orange and a hotel on Boardwalk"."""
    parts = []
    for level in sorted(set(buildings.values()), reverse=True):
        squares = [square for square, built in buildings.items() if built == level]
        hotels = "hotels" if squares[1:] else "a hotel"
        houses = count(level, "house") + " each" * bool(squares[1:]) if level else "nothing"
        parts.append(
            f"{hotels if level == HOTEL else houses} on {listed(deed_names(board, squares))}"
        )
    return "; ".join(parts)


def plan_words(board: MonopolyBoard, plan: Plan) -> str:
    if not plan.buildings:
        return "Keep the cash this round"
    lifts = f"lift the mortgage on {listed(deed_names(board, plan.lifts))}, then " * bool(
        plan.lifts
    )
    built = buildings_words(board, dict(plan.buildings))
    return f"Spend {money(board.currency, plan.cost)}: {lifts}build up to {built}"


def build_words(board: MonopolyBoard, building: Building) -> str:
    if len(building.options) == 1:
        return "Nothing: that takes a whole group with room, and the price of a house."
    words = f"{plan_words(board, building.plan)}. That wins {percent(building.win.mean, 0)}"
    kept = next(win for plan, win in building.options if not plan.buildings)
    other = kept if building.plan.buildings else building.options[1][1]
    words += f", against {percent(other.mean, 0)} for {'waiting' if other is kept else 'building'}."
    if not building.clear:
        words += f" Between the best plans it is {TOO_CLOSE}."
    if building.unbound:
        pawned = listed(deed_names(board, building.pawned))
        bolder = f"Mortgaging {pawned} to build more" if pawned else "Spending freely"
        words += f" {bolder} wins {percent(building.unbound.mean, 0)}."
    return words


def jail_words(choice: JailChoice, has_card: bool) -> str:
    leaving = "using the card" if has_card else "paying"
    pay, stay = percent(choice.pay.mean, 0), percent(choice.stay.mean, 0)
    best = "Stay" if choice.best == "stay" else "Use the card" if has_card else "Pay"
    verdict = best if choice.lead.clear else TOO_CLOSE.capitalize()
    return f"{verdict}: {leaving} wins {pay}, and staying {stay}."


def margin_words(board: MonopolyBoard, se: float) -> str:
    if not 0 < se < math.inf:
        return ""
    return f", give or take {money(board.currency, float(f'{2 * se:.1g}'))}"


def bid_words(board: MonopolyBoard, position: Position, bid: Bid) -> str:
    most, name = money(board.currency, bid.most.amount), board.squares[bid.square].name
    rival = position.name(bid.rival)
    if bid.most.beyond > 0:
        return f"{name} is worth all that can be raised, {most}, rather than let {rival} have it."
    if bid.most.beyond < 0:
        return f"Do not bid for {name}: it is better that {rival} has it."
    if math.isnan(bid.most.se):
        return f"For {name}, buying at {most} or leaving it to {rival} is {TOO_CLOSE}."
    margin = margin_words(board, bid.most.se)
    raising = ", raising what is lacking" * bid.over_cash
    return f"Bid up to {most} for {name}{margin}{raising}. Above that, let {rival} have it."


def risk_words(board: MonopolyBoard, risk: Risk) -> str:
    keep = f"Keep {money(board.currency, risk.keep)} to cover {COVERED:.0%} of next turns"
    if not risk.keep:
        keep = f"At least {COVERED:.0%} of next turns cost nothing"
    mean = f"They cost {money(board.currency, risk.mean, 0)} on average"
    if not risk.short_next_turn:
        return f"{keep}. {mean}, and none more than the cash in hand."
    return f"{keep}. {mean}, and {percent(risk.short_next_turn)} cost more than the cash in hand."


def trade_words(board: MonopolyBoard, position: Position, trade: Trade) -> str:
    """Such as "Ann gives Boardwalk and $50 to Bo for Pink"."""
    gives, takes = (
        listed(deed_names(board, squares) + [money(board.currency, abs(cash))] * (cash > 0))
        for squares, cash in ((trade.gives, trade.cash), (trade.takes, -trade.cash))
    )
    first, second = position.name(trade.first), position.name(trade.second)
    return f"{first} gives {gives or 'nothing'} to {second} for {takes or 'nothing'}"


def chances_words(position: Position, judgement: Judgement) -> str:
    first, second = (
        f"from {judgement.before.chance(seat).mean:.0%} to {judgement.after.chance(seat).mean:.0%}"
        for seat in (judgement.trade.first, judgement.trade.second)
    )
    return (
        f"{position.name(judgement.trade.first)}'s chance goes {first}, "
        f"and {position.name(judgement.trade.second)}'s {second}."
    )


def leaning_words(position: Position, judgement: Judgement) -> str:
    seat = judgement.favoured
    return f"is {TOO_CLOSE}" if seat is None else f"favours {position.name(seat)}"


def verdict_words(position: Position, judgement: Judgement) -> str:
    trade = judgement.trade
    words = f"The trade {leaning_words(position, judgement)}. {chances_words(position, judgement)}"
    gains = [judgement.gain(seat) for seat in (trade.first, trade.second)]
    if all(gain.clear for gain in gains) and gains[0].mean * gains[1].mean > 0:
        words += f" Both win {'more' if gains[0].mean > 0 else 'less'} often with it."
    return words


def temper_words(position: Position, judgement: Judgement) -> str:
    """Whether the verdict depends on the cash that players keep. Empty until that is known."""
    if not judgement.tempers:
        return ""
    if all(each.favoured == judgement.favoured for each in judgement.tempers):
        return f"The verdict is the same if all keep no cash in hand, or {CAUTIOUS} times as much."
    bold, cautious = (leaning_words(position, each) for each in judgement.tempers)
    return (
        f"The verdict depends on the cash kept in hand. If all keep none it {bold}, "
        f"and with {CAUTIOUS} times as much it {cautious}."
    )


def fair_words(board: MonopolyBoard, position: Position, judgement: Judgement) -> str:
    """Empty until the fair price is known."""
    fair, trade = judgement.fair, judgement.trade
    if fair is None:
        return ""
    first, second = position.name(trade.first), position.name(trade.second)
    if fair.beyond:
        return f"No sum that {first if fair.beyond > 0 else second} can pay makes it fair"
    if math.isnan(fair.se) and judgement.favoured is None:
        return "About fair as it stands"
    if not fair.amount:
        return "Fair with no cash"
    payer, payee = (first, second) if fair.amount > 0 else (second, first)
    return f"Fair if {payer} pays {payee} {money(board.currency, abs(fair.amount))}"
