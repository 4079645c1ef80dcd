"""Advice in sentences, for the command line and the window alike."""

import math
from collections.abc import Sequence

from ...words import count, listed, money, percent, sentence
from ..board import MonopolyBoard
from ..board.parts import HOTEL
from ..board.positions import position_of
from ..board.trades import Trade
from ..text.holdings import (
    bank_words,
    buildings_words,
    deed_names,
    in_the_bank,
    receipts_words,
    trade_words,
)
from .best_plan import Advice
from .bid import Bid
from .contest import TriedPlan
from .later import SOON, LaterTrade
from .plans import Plan
from .risk import Risk
from .trade import Judgement

TOO_CLOSE = "too close to call"
MOST_OTHERS = 3
_RARE = 0.005


def plan_steps(board: MonopolyBoard, advice: Advice) -> list[str]:
    """What to do, in order, ending with the cash that is left."""
    plan, steps = advice.best.plan, []
    if plan.offer:
        offer = offer_words(board, plan.offer, plan.seat)
        steps.append(f"{offer}. That is the best deal that they are likely to take")
    if plan.mortgages:
        raised = sum(board.deeds[square].mortgage for square in plan.mortgages)
        names = listed(deed_names(board, plan.mortgages))
        steps.append(f"mortgage {names}, for {money(board.currency, raised)}")
    if plan.lifts:
        steps.append(f"lift the mortgage on {listed(deed_names(board, plan.lifts))}")
    if plan.buildings:
        built, left = buildings_words(board, dict(plan.buildings)), bank_words(board, plan.position)
        steps.append(f"build up to {built}, which leaves {left}")
    elif _keeps_the_last_houses(board, plan):
        steps.append("build no hotel: the bank has no houses left, and would get yours to sell")
    if plan.pays_fine is not None:
        steps.append(_jail_words(board, plan))
    steps.append(_cash_words(board, plan, advice.risk))
    return [f"{sentence(step)}." for step in steps]


def offer_words(board: MonopolyBoard, trade: Trade, seat: int) -> str:
    position = position_of(board)
    (rival,) = set(trade.parties(position)) - {seat}
    gives, takes = (receipts_words(board, trade, each) for each in (rival, seat))
    return f"offer {position.name(rival)} {gives} for {takes}"


def _keeps_the_last_houses(board: MonopolyBoard, plan: Plan) -> bool:
    owns = plan.position.players[plan.seat].owns
    could_have_hotels = any(
        min(owns.get(square, 0) for square in group) == HOTEL - 1
        for group in board.members.values()
    )
    houses, hotels = in_the_bank(board, plan.position)
    return could_have_hotels and hotels > 0 and houses == 0


def _jail_words(board: MonopolyBoard, plan: Plan) -> str:
    if not plan.pays_fine:
        return "stay in jail and try for a double"
    if plan.position.players[plan.seat].jail_cards:
        return "use the card to leave jail"
    return f"pay {money(board.currency, board.rules.fine)} to leave jail"


def _cash_words(board: MonopolyBoard, plan: Plan, risk: Risk | None) -> str:
    keep = f"keep the {money(board.currency, plan.cash)}"
    if not plan.is_to_wait:
        keep = f"that leaves {money(board.currency, plan.cash)} in hand"
    if risk is None:
        return keep
    if not risk.short_next_turn:
        return f"{keep}, which covers the next turn whatever is thrown"
    if risk.short_next_turn < _RARE:
        return f"{keep}, which nearly always covers the next turn"
    short = f"The next turn costs more than that {percent(risk.short_next_turn, 0)} of the time"
    if not any(plan.position.players[plan.seat].owns.values()):
        return f"{keep}. {short}"
    if risk.beyond_mortgages < _RARE:
        return f"{keep}. {short}, but mortgages would nearly always cover it"
    if percent(risk.beyond_mortgages, 0) == percent(risk.short_next_turn, 0):
        return f"{keep}. {short}, and then buildings must be sold"
    selling = f"{percent(risk.beyond_mortgages, 0)} of the time buildings must be sold"
    return f"{keep}. {short}, and {selling}"


def other_options(board: MonopolyBoard, advice: Advice) -> list[tuple[str, TriedPlan]]:
    """The options besides the best that people would ask about, each in a few words."""
    best, others = advice.best, {}
    if best.plan.offer:
        others["the best plan with no offer"] = advice.without_offers[0]
    if best.plan.pays_fine is not None and (other := advice.in_jail(not best.plan.pays_fine)):
        others["leaving jail" if other.plan.pays_fine else "staying in jail"] = other
    if not best.plan.is_to_wait and advice.waiting not in others.values():
        others["doing nothing"] = advice.waiting
    for option in advice.options[1:]:
        plan = option.plan
        if plan.offer and plan.offer != best.plan.offer and option in advice.offers:
            others[f"to {offer_words(board, plan.offer, plan.seat)}"] = option
        elif plan.buildings and best.plan.is_to_wait and not plan.offer:
            others[f"building up to {buildings_words(board, dict(plan.buildings))}"] = option
            break
    return list(others.items())[:MOST_OTHERS]


def option_words(advice: Advice, name: str, option: TriedPlan) -> str:
    close = "" if advice.best.gain_over(option).clear else f", which is {TOO_CLOSE}"
    return f"{sentence(name)} wins {percent(option.win.mean, 0)}{close}."


def later_words(board: MonopolyBoard, later: Sequence[LaterTrade]) -> str:
    """The trades that a chance rests on."""
    name = position_of(board).name
    parts = [
        f"{name(each.seat)} gets the rest of {each.group} ({percent(each.share, 0)} of games)"
        for each in later
    ]
    trades = "a later trade" if len(parts) == 1 else "later trades"
    return f"{trades}: within {count(SOON, 'round')}, {listed(parts)}"


def advice_notes(board: MonopolyBoard, advice: Advice) -> list[tuple[str, Trade | None]]:
    """What the plan's chance rests on, and the other options, each with its offer if it has one."""
    notes: list[tuple[str, Trade | None]] = []
    if advice.later:
        notes.append((f"This rests on {later_words(board, advice.later)}.", None))
    for name, option in other_options(board, advice):
        offer = option.plan.offer if option.plan.offer != advice.best.plan.offer else None
        notes.append((option_words(advice, name, option), offer))
    return notes


def margin_words(board: MonopolyBoard, se: float) -> str:
    if not 0 < se < math.inf:
        return ""
    return f", give or take {money(board.currency, float(f'{2 * se:.1g}'))}"


def bid_words(board: MonopolyBoard, bid: Bid, seat: int) -> str:
    most, name = money(board.currency, bid.most.amount), board.squares[bid.square].name
    rival, win = position_of(board).name(bid.rival), percent(bid.bought.chance(seat).mean, 0)
    if bid.most.beyond > 0:
        return f"{name} is worth all that can be raised, {most}, rather than let {rival} have it."
    if bid.most.beyond < 0:
        return f"Do not bid for {name}: it is better that {rival} has it."
    if math.isnan(bid.most.se):
        return f"For {name}, buying at {most} or leaving it to {rival} is {TOO_CLOSE}."
    raising = ", raising what is lacking" if bid.over_cash else ""
    return (
        f"Bid up to {most} for {name}{margin_words(board, bid.most.se)}{raising}. At that price, "
        f"buying it to keep wins {win}, as does letting {rival} have it."
    )


def leaning_words(board: MonopolyBoard, judgement: Judgement) -> str:
    seat = judgement.favoured
    return f"is {TOO_CLOSE}" if seat is None else f"favours {position_of(board).name(seat)}"


def judgement_lines(board: MonopolyBoard, judgement: Judgement) -> list[str]:
    """The trade, what it does to each player, and what that rests on."""
    position, before, after = position_of(board), judgement.before, judgement.after
    changes = [
        f"{position.name(seat)} from {percent(before.tally.chance(seat).mean, 0)} "
        f"to {percent(after.tally.chance(seat).mean, 0)}"
        for seat in sorted(position.solvent, key=lambda seat: seat not in judgement.parties)
    ]
    lines = [
        f"{trade_words(board, position, judgement.trade, before.plan.seat)}.",
        f"It takes {listed(changes)}.",
    ]
    if judgement.later:
        later = later_words(board, judgement.later)
        lines.append(f"The chances without it rest on {later}.")
    if judgement.fair and (margin := margin_words(board, judgement.fair.se)):
        lines.append(f"{fair_words(board, judgement)}{margin}. Both chances then change equally.")
    return lines


def fair_words(board: MonopolyBoard, judgement: Judgement) -> str:
    """Empty where no fair price is known."""
    if (fair := judgement.fair) is None:
        return ""
    first, second = map(position_of(board).name, judgement.parties)
    if fair.beyond:
        return f"No sum that {first if fair.beyond > 0 else second} can pay makes it fair"
    if math.isnan(fair.se) and judgement.favoured is None:
        return "About fair as it stands"
    if not fair.amount:
        return "Fair with no cash"
    payer, payee = (first, second) if fair.amount > 0 else (second, first)
    return f"Fair if {payer} pays {payee} {money(board.currency, abs(fair.amount))}"
