"""The moves that answer a game's questions, and which of them are legal."""

from typing import NamedTuple

from .bank import HOUSES, can_build, can_mortgage, can_raise, can_sell, cost_to_lift
from .box import DEED, Box
from .game import (
    ASK_ANSWER,
    ASK_BID,
    ASK_BID_FOR_BUILDING,
    ASK_BUILD,
    ASK_BUILD_OR_TRADE,
    ASK_BUY,
    ASK_CARD,
    ASK_DEAL,
    ASK_LEAVE_JAIL,
    ASK_LIFT_AT_ONCE,
    ASK_RAISE_CASH,
    ASK_THROW,
    ASK_THROW_FOR_RENT,
    NOBODY,
    Game,
    question,
)

(
    # By chance.
    THROW,  # a total of `number`
    THROW_DOUBLE,
    DRAW,  # card `number`
    DEAL_DEED,  # on square `number`
    # By the player who is asked. Where there is a square, it is `number`.
    NO,  # to a deed, a bid, an offer or the fine; or, nothing more for now
    YES,
    BID,  # up to `amount`; for a building, on a square of the bidder's own
    BUILD,
    SELL,
    MORTGAGE,
    LIFT,
    OFFER,  # what lies in `game.offer`
    # For people at a table.
    STEP_IN,  # seat `number` asks to build or trade before the next throw
    AWARD,  # the deed at auction went to seat `number`, or to nobody, for `amount`
) = range(14)


class Move(NamedTuple):
    kind: int
    number: int
    amount: float


def move_of(kind: int, number: int = 0, amount: float = 0.0) -> Move:
    """The defaults are here because numba forgets those of a named tuple."""
    return Move(kind, int(number), float(amount))


def yes_if(condition: bool) -> Move:
    return move_of(YES if condition else NO)


def is_for_chance(game: Game) -> bool:
    return question(game).kind <= ASK_DEAL


def legal_moves(box: Box, game: Game) -> list[Move]:
    """`THROW` stands for any throw, `OFFER` for any offer, and an `amount` for any up to it."""
    asked = question(game)
    seat, squares = asked.seat, range(box.size)
    solvent = [other for other in range(game.seats) if not game.players[other].bankrupt]
    stepping_in = [move_of(STEP_IN, other) for other in solvent]
    if asked.kind == ASK_THROW:
        return [move_of(THROW), move_of(THROW_DOUBLE), *stepping_in]
    if asked.kind == ASK_THROW_FOR_RENT:
        return [move_of(THROW), move_of(THROW_DOUBLE)]
    if asked.kind == ASK_CARD:
        holders = game.piles[box.squares[asked.square].deck].holder
        return [move_of(DRAW, card) for card, holder in enumerate(holders) if holder == NOBODY]
    if asked.kind == ASK_DEAL:
        return [move_of(DEAL_DEED, square) for square in squares if is_unsold(box, game, square)]
    if asked.kind == ASK_LEAVE_JAIL:
        return [move_of(NO), move_of(YES), *stepping_in]
    if asked.kind == ASK_ANSWER:
        return [move_of(NO), move_of(YES)]
    if asked.kind == ASK_BUY:
        can_pay = can_raise(box, game, seat) >= box.squares[asked.square].price
        return [move_of(NO), move_of(YES)] if can_pay else [move_of(NO)]
    if asked.kind == ASK_BID:
        bidders = [other for other in solvent if not game.players[other].on_first_lap]
        awards = [move_of(AWARD, other, can_raise(box, game, other)) for other in bidders]
        bid = move_of(BID, asked.square, can_raise(box, game, seat))
        return [move_of(NO), bid, move_of(AWARD, NOBODY), *awards]
    if asked.kind == ASK_BID_FOR_BUILDING:
        sites = [square for square in squares if can_bid_to_build(box, game, seat, square)]
        return [move_of(NO), *(move_of(BID, site, game.players[seat].cash) for site in sites)]
    if asked.kind == ASK_RAISE_CASH:
        return _raising(box, game, seat)
    if asked.kind == ASK_LIFT_AT_ONCE:
        lifts = _lifting(box, game, seat)
        return [move_of(NO), *(lift for lift in lifts if game.deeds[lift.number].is_new)]
    if asked.kind in (ASK_BUILD, ASK_BUILD_OR_TRADE):
        offering = [move_of(OFFER)] if asked.kind == ASK_BUILD_OR_TRADE else []
        dealings = [*_building(box, game, seat), *_lifting(box, game, seat)]
        return [move_of(NO), *dealings, *_raising(box, game, seat), *offering]
    return []


def is_unsold(box: Box, game: Game, square: int) -> bool:
    return box.squares[square].kind == DEED and game.deeds[square].owner == NOBODY


def can_bid_to_build(box: Box, game: Game, seat: int, square: int) -> bool:
    """Whether the building at auction, which is a house or else a hotel, could stand there."""
    is_hotel = game.deeds[question(game).square].buildings == HOUSES
    return can_build(box, game, seat, square) and (
        (game.deeds[square].buildings == HOUSES) == is_hotel
    )


def _building(box: Box, game: Game, seat: int) -> list[Move]:
    return [
        move_of(BUILD, square)
        for square in range(box.size)
        if can_build(box, game, seat, square)
        and game.players[seat].cash >= box.squares[square].house_cost
    ]


def _lifting(box: Box, game: Game, seat: int) -> list[Move]:
    return [
        move_of(LIFT, square)
        for square, deed in enumerate(game.deeds)
        if deed.owner == seat
        and deed.mortgaged
        and game.players[seat].cash >= cost_to_lift(box, game, square)
    ]


def _raising(box: Box, game: Game, seat: int) -> list[Move]:
    squares = range(box.size)
    mortgages = [move_of(MORTGAGE, s) for s in squares if can_mortgage(box, game, seat, s)]
    return mortgages + [move_of(SELL, s) for s in squares if can_sell(box, game, seat, s)]
