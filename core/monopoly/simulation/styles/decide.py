"""Each style's answer to each question."""

import math

from ....engine.records import inlined
from ...rules.bank import can_raise
from ...rules.box import Box
from ...rules.game import (
    ASK_ANSWER,
    ASK_BID,
    ASK_BID_FOR_BUILDING,
    ASK_BUILD,
    ASK_BUILD_OR_TRADE,
    ASK_BUY,
    ASK_LEAVE_JAIL,
    ASK_RAISE_CASH,
    Game,
    question,
)
from ...rules.moves import BID, NO, OFFER, Move, move_of, yes_if
from .appraisal import Appraisal
from .bargains import accepts
from .expert import (
    bid_for_building,
    expert_limit,
    expert_site,
    has_cornered_houses,
    invest_as_expert,
    is_cheaper_at_auction,
    raise_cash_at_least_loss,
)
from .mind import EXPERT, FAMILY, NO_SQUARE, SIMPLE, TRADER, Mind
from .offers import lays_out_offer
from .simple import best_printed_site, lift_at_once, raise_cash_cheapest_first, spend_above_reserve
from .trader import cash_to_keep, invest_as_trader, most_to_pay, prefers_to_roam


@inlined
def decide(box: Box, values: Appraisal, game: Game, mind: Mind) -> Move:
    """The move of the player who is asked. For an `OFFER`, it lays out `game.offer` first."""
    asked, style = question(game), mind.habits.style
    seat = asked.seat
    if asked.kind in (ASK_BUILD, ASK_BUILD_OR_TRADE) and _is_told_to_wait(game, mind, seat):
        return move_of(NO)
    if asked.kind == ASK_BUILD_OR_TRADE and lays_out_offer(box, game, mind, seat):
        return move_of(OFFER)
    if asked.kind in (ASK_BUILD, ASK_BUILD_OR_TRADE):
        return invest(box, values, game, mind, seat)
    if asked.kind == ASK_BUY:
        return yes_if(_buys(box, values, game, mind, seat, asked.square))
    if asked.kind == ASK_BID:
        limit = min(_limit(box, values, game, mind, seat, asked.square), can_raise(box, game, seat))
        return move_of(BID, asked.square, limit) if limit > 0 else move_of(NO)
    if asked.kind == ASK_LEAVE_JAIL:
        return yes_if(_pays_fine(box, values, game, mind, seat))
    if asked.kind == ASK_ANSWER:
        return yes_if(takes_offer(box, game, mind, seat))
    if asked.kind == ASK_RAISE_CASH and style == EXPERT:
        return raise_cash_at_least_loss(box, values, game, seat)
    if asked.kind == ASK_RAISE_CASH:
        return raise_cash_cheapest_first(box, game, seat)
    if asked.kind == ASK_BID_FOR_BUILDING:
        return bid_for_building(box, values, game, mind, seat) if style == EXPERT else move_of(NO)
    return _lift_at_once(box, values, game, mind, seat)


@inlined
def invest(box: Box, values: Appraisal, game: Game, mind: Mind, seat: int) -> Move:
    if mind.habits.style == EXPERT:
        return invest_as_expert(box, values, game, mind, seat)
    if mind.habits.style == TRADER:
        return invest_as_trader(box, values, game, mind, seat)
    return spend_above_reserve(box, game, seat, mind.habits.reserve)


def takes_offer(box: Box, game: Game, mind: Mind, seat: int) -> bool:
    if game.round < mind.habits.first_look or has_cornered_houses(box, game, mind, seat):
        return False
    return accepts(box, game, mind, seat)


def _is_told_to_wait(game: Game, mind: Mind, seat: int) -> bool:
    orders, player = mind.orders, game.players[seat]
    has_more = player.deed_count > orders.deed_count or player.whole_groups > orders.whole_groups
    return game.round < orders.waits_until and not has_more


def _buys(box: Box, values: Appraisal, game: Game, mind: Mind, seat: int, square: int) -> bool:
    style, price = mind.habits.style, box.squares[square].price
    if style == SIMPLE:
        return game.players[seat].cash - price >= mind.habits.reserve
    if style == FAMILY:
        return game.players[seat].cash >= price
    if style == EXPERT and is_cheaper_at_auction(box, game, seat, square):
        return False
    return _limit(box, values, game, mind, seat, square) >= price


def _limit(box: Box, values: Appraisal, game: Game, mind: Mind, seat: int, square: int) -> float:
    style = mind.habits.style
    if style == SIMPLE:
        return 0.0
    if style == FAMILY:
        return min(box.squares[square].price, game.players[seat].cash - mind.habits.reserve)
    if style == EXPERT:
        return expert_limit(box, values, game, mind, seat, square)
    return most_to_pay(box, values, game, mind, seat, square)


def _pays_fine(box: Box, values: Appraisal, game: Game, mind: Mind, seat: int) -> bool:
    if game.round <= mind.orders.jail_choice_until:
        return mind.orders.pays_fine
    if mind.habits.style in (SIMPLE, FAMILY):
        return box.prisoners_pay
    return prefers_to_roam(box, values, game, mind, seat)


def _lift_at_once(box: Box, values: Appraisal, game: Game, mind: Mind, seat: int) -> Move:
    if mind.habits.style in (SIMPLE, FAMILY):
        site, keep = best_printed_site(box, game, seat, math.inf), mind.habits.reserve
    else:
        site = expert_site(box, values, game, mind, seat)
        keep = cash_to_keep(box, values, game, mind, seat)
    return lift_at_once(box, game, seat, keep, site != NO_SQUARE)
