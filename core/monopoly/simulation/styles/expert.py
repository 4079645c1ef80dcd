"""Where an expert parts from a trader: the housing shortage, mortgages, and the price of a deed."""

import math

from ...board.parts import HOTEL
from ...rules.bank import HOUSES, can_mortgage, can_sell, cost_to_lift, lowest_level, stage
from ...rules.box import Box
from ...rules.game import NOBODY, Game
from ...rules.moves import BID, LIFT, MORTGAGE, NO, SELL, Move, can_bid_to_build, move_of
from .appraisal import Appraisal
from .bargains import idle_credit
from .mind import EXPERT, NO_SQUARE, Habits, Mind
from .trader import (
    best_site,
    cash_to_keep,
    cost_to_build,
    lift_or_build,
    most_to_pay,
    rent_a_turn,
    site_return,
)

# All but the first two are as `tests/benchmarks/expert.py tune` printed them.
TUNED = Habits(
    style=EXPERT,
    patience=1,
    laps=10,
    hope=0.26,
    hope_power=0.71,
    zeal=1.2,
    salaries=0.36,
    blocking=0.39,
    caution=1.7,
    fear=0.082,
    spite=0.92,
    credit=0.42,
    cushion=59,
    comfort=0.5,
    slow_start=0.57,
    focus=0.7,
    thrift=0.61,
    least_return=0.61,
    hoard=4.6,
    premium=0.95,
    envy=2,
    generosity=0.77,
    least_gain=3.1,
    roaming=0.62,
)


def expert_limit(
    box: Box, values: Appraisal, game: Game, mind: Mind, seat: int, square: int
) -> float:
    """A deed is worth at least what it can be mortgaged for."""
    floor = min(box.squares[square].mortgage, game.players[seat].cash)
    return max(most_to_pay(box, values, game, mind, seat, square), floor)


def is_cheaper_at_auction(box: Box, game: Game, seat: int, square: int) -> bool:
    """Whether no rival could bid its price without selling houses."""
    for rival in range(game.seats):
        player, price = game.players[rival], box.squares[square].price - box.coin
        if rival == seat or player.bankrupt or player.on_first_lap:
            continue
        if player.cash >= price or player.cash + idle_credit(box, game, rival) >= price:
            return False
    return box.auctions


def invest_as_expert(box: Box, values: Appraisal, game: Game, mind: Mind, seat: int) -> Move:
    """Build as far as is safe. Deeds that could be mortgaged are part of the reserve."""
    habits, cash = mind.habits, game.players[seat].cash
    site = expert_site(box, values, game, mind, seat)
    if site == NO_SQUARE:
        return _lift_best(box, values, game, mind, seat)
    cost, keep = cost_to_build(box, game, site), cash_to_keep(box, values, game, mind, seat)
    if cash >= cost + keep:
        return lift_or_build(box, game, site)

    spare = other_credit = 0.0
    player = game.players[seat]
    for square in player.deeds[: player.deed_count]:
        if can_mortgage_for(box, game, seat, square, site):
            credit = box.squares[square].mortgage
            house_would_earn = credit * site_return(values, game, site)
            if rent_a_turn(box, values, game, square) < habits.thrift * house_would_earn:
                spare += credit
            else:
                other_credit += credit
    left = cash + spare - cost
    if left < 0 or left + habits.credit * other_credit < keep:
        return move_of(NO)
    if cash >= cost:
        return lift_or_build(box, game, site)
    return move_of(MORTGAGE, cheapest_to_mortgage(box, values, game, seat, site))


def expert_site(box: Box, values: Appraisal, game: Game, mind: Mind, seat: int) -> int:
    if not game.players[seat].whole_groups:
        return NO_SQUARE
    site = best_site(box, values, game, mind, seat, True)
    if (
        site != NO_SQUARE
        and game.deeds[site].buildings == HOUSES
        and _hoards(box, game, mind, seat)
    ):
        site = best_site(box, values, game, mind, seat, False)
    if site == NO_SQUARE or _payoff(values, game, mind, site) < mind.habits.least_return:
        return NO_SQUARE
    return site


def has_cornered_houses(box: Box, game: Game, mind: Mind, seat: int) -> bool:
    """Whether it has most of the scarce houses, so that a trade could only help a rival."""
    if game.houses >= mind.habits.hoard:
        return False
    lead = -game.houses
    for square in range(box.size):
        deed = game.deeds[square]
        lead += deed.buildings % HOTEL * (1 if deed.owner == seat else -1)
    return lead > 0


def _hoards(box: Box, game: Game, mind: Mind, seat: int) -> bool:
    """Whether a hotel would give the bank houses that rivals are short of, or soon may be."""
    if game.houses >= mind.habits.hoard:
        return False
    room = 0
    for number in range(box.group_count):
        state, group = game.groups[number], box.groups[number]
        if not group.is_streets or state.builder == seat:
            continue
        if state.builder != NOBODY and lowest_level(box, game, number) < HOUSES:
            room += HOUSES * group.size - state.buildings
        elif state.builder == NOBODY and not game.players[seat].held[number]:
            room += HOUSES * group.size
    return room > game.houses


def _payoff(values: Appraisal, game: Game, mind: Mind, site: int) -> float:
    """The rent that building there brings in all, for each unit spent."""
    return site_return(values, game, site) * mind.habits.laps / values.laps_a_turn


def can_mortgage_for(box: Box, game: Game, seat: int, square: int, site: int) -> bool:
    """Any deed may pay for a building, but for those of the group on which it is to stand."""
    if not can_mortgage(box, game, seat, square):
        return False
    return site == NO_SQUARE or box.squares[square].group != box.squares[site].group


def cheapest_to_mortgage(box: Box, values: Appraisal, game: Game, seat: int, site: int) -> int:
    """The deed that loses least rent for the cash that it raises, if there is any."""
    best, least = NO_SQUARE, math.inf
    player = game.players[seat]
    for square in player.deeds[: player.deed_count]:
        if can_mortgage_for(box, game, seat, square, site):
            price = _above_zero(box.squares[square].price)
            loss = rent_a_turn(box, values, game, square) / price
            if best == NO_SQUARE or loss < least:
                best, least = square, loss
    return best


def _lift_best(box: Box, values: Appraisal, game: Game, mind: Mind, seat: int) -> Move:
    if not game.players[seat].mortgages:
        return move_of(NO)
    spare = game.players[seat].cash - cash_to_keep(box, values, game, mind, seat)
    best, most = NO_SQUARE, 0.0
    player = game.players[seat]
    for square in player.deeds[: player.deed_count]:
        if game.deeds[square].mortgaged:
            cost = cost_to_lift(box, game, square)
            gain = rent_a_turn(box, values, game, square) / _above_zero(cost)
            if cost <= spare and gain > most:
                best, most = square, gain
    return move_of(NO) if best == NO_SQUARE else move_of(LIFT, best)


def raise_cash_at_least_loss(box: Box, values: Appraisal, game: Game, seat: int) -> Move:
    """Mortgage first. Then sell, but last of all a hotel that the bank has no houses to replace."""
    best = cheapest_to_mortgage(box, values, game, seat, NO_SQUARE)
    if best != NO_SQUARE:
        return move_of(MORTGAGE, best)
    least = (True, math.inf)
    player = game.players[seat]
    for square in player.deeds[: player.deed_count]:
        if can_sell(box, game, seat, square):
            rents, now = values.deeds[square].rents, stage(box, game, square)
            loss = (rents[now] - rents[now - 1]) / _above_zero(box.squares[square].house_cost)
            rank = game.deeds[square].buildings == HOTEL and game.houses < HOUSES, loss
            if best == NO_SQUARE or rank < least:
                best, least = square, rank
    return move_of(SELL, best)


def bid_for_building(box: Box, values: Appraisal, game: Game, mind: Mind, seat: int) -> Move:
    site = expert_site(box, values, game, mind, seat)
    if site == NO_SQUARE or not can_bid_to_build(box, game, seat, site):
        return move_of(NO)
    cost = box.squares[site].house_cost
    limit = cost * max(mind.habits.premium * _payoff(values, game, mind, site), 1.0)
    limit = min(limit, game.players[seat].cash - cash_to_keep(box, values, game, mind, seat))
    return move_of(BID, site, limit) if limit >= cost else move_of(NO)


def _above_zero(amount: float) -> float:
    """Deeds and houses may be free, and yet be divided by."""
    return max(amount, 1e-12)
