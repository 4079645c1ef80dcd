"""A player who buys and builds above a cash reserve, and never bids or trades."""

import math

from ...rules.bank import can_mortgage, can_sell, cost_to_lift, in_stock, lowest_level
from ...rules.box import Box
from ...rules.game import Game
from ...rules.moves import BUILD, LIFT, MORTGAGE, NO, SELL, Move, move_of
from .mind import NO_SQUARE


def spend_above_reserve(box: Box, game: Game, seat: int, reserve: float) -> Move:
    """Lift mortgages that stop building, then build by yield, then lift the other mortgages."""
    player = game.players[seat]
    if not (player.whole_groups or player.mortgages):
        return move_of(NO)
    spare = player.cash - reserve
    square = dearest_to_lift(box, game, seat, spare, True)
    if square != NO_SQUARE:
        return move_of(LIFT, square)
    square = best_printed_site(box, game, seat, spare)
    if square != NO_SQUARE:
        return move_of(BUILD, square)
    square = dearest_to_lift(box, game, seat, spare, False)
    return move_of(NO) if square == NO_SQUARE else move_of(LIFT, square)


def dearest_to_lift(box: Box, game: Game, seat: int, most: float, in_whole_group: bool) -> int:
    player, best = game.players[seat], NO_SQUARE
    if not player.mortgages:
        return NO_SQUARE
    for square in player.deeds[: player.deed_count]:
        if (
            game.deeds[square].mortgaged
            and is_in_whole_group(box, game, square) == in_whole_group
            and cost_to_lift(box, game, square) <= most
            and (best == NO_SQUARE or box.squares[square].price > box.squares[best].price)
        ):
            best = square
    return best


def is_in_whole_group(box: Box, game: Game, square: int) -> bool:
    """Whether the deed's owner, which it must have, holds its whole group of streets."""
    return game.groups[box.squares[square].group].builder == game.deeds[square].owner


def best_printed_site(box: Box, game: Game, seat: int, most: float) -> int:
    """Where a building that costs at most so much adds most printed rent for its cost."""
    best, best_yield = NO_SQUARE, -math.inf
    for number in range(box.group_count):
        if game.groups[number].builder != seat or game.groups[number].mortgages:
            continue
        group, level = box.groups[number], lowest_level(box, game, number)
        if not in_stock(game, level):
            continue
        for index in range(group.size):
            square = group.squares[index]
            if game.deeds[square].buildings == level and box.squares[square].house_cost <= most:
                gain = _printed_yield(box, square, level)
                if gain > best_yield:
                    best, best_yield = square, gain
    return best


def _printed_yield(box: Box, square: int, level: int) -> float:
    """The rent that the building after this level adds, over its cost."""
    street = box.squares[square]
    stage = box.groups[street.group].size + level
    if not street.house_cost:
        return math.inf
    return (street.rents[stage + 1] - street.rents[stage]) / street.house_cost


def lift_at_once(box: Box, game: Game, seat: int, keep: float, would_build: bool) -> Move:
    """Lift a mortgage that was just received, but only if it would be lifted next anyway."""
    player = game.players[seat]
    for square in player.deeds[: player.deed_count]:
        if (
            game.deeds[square].is_new
            and player.cash - box.squares[square].mortgage >= keep
            and (is_in_whole_group(box, game, square) or not would_build)
        ):
            return move_of(LIFT, square)
    return move_of(NO)


def raise_cash_cheapest_first(box: Box, game: Game, seat: int) -> Move:
    """Mortgage loose deeds, then bare whole groups. Then sell the building that yields least."""
    player, best, least = game.players[seat], NO_SQUARE, (True, math.inf)
    for square in player.deeds[: player.deed_count]:
        if can_mortgage(box, game, seat, square):
            rank = is_in_whole_group(box, game, square), box.squares[square].price
            if rank < least:
                best, least = square, rank
    if best != NO_SQUARE:
        return move_of(MORTGAGE, best)
    least_yield = math.inf
    for square in player.deeds[: player.deed_count]:
        if can_sell(box, game, seat, square):
            loss = _printed_yield(box, square, game.deeds[square].buildings - 1)
            if best == NO_SQUARE or loss < least_yield:
                best, least_yield = square, loss
    return move_of(SELL, best)
