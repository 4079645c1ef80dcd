"""Buying deeds and buildings from the bank, at their price or at auction.

Bids would rise a coin at a time, so each bidder only names a limit, and the keenest pays just over
the limit of the next keenest.
"""

from ..board.parts import HOTEL
from .bank import HOUSES, build, can_raise, hand_over, in_stock, lowest_level
from .box import Box
from .events import AT_AUCTION, AT_ITS_PRICE, BOUGHT, BY_THE_DEAL, DECLINED
from .game import (
    ASK_BID,
    ASK_BID_FOR_BUILDING,
    ASK_DEAL,
    ASK_RAISE_CASH,
    CLOSE_AUCTION,
    NOBODY,
    PURCHASE,
    Game,
    Task,
    note,
    put_first,
    question,
    seat_after,
    tick_off,
)


def buy(game: Game, seat: int, square: int, price: float, way: int) -> None:
    purchase = put_first(game, PURCHASE, seat)
    purchase.square, purchase.amount, purchase.reason = square, price, way


def complete_purchase(box: Box, game: Game, purchase: Task) -> None:
    """Pay once the buyer has raised the price. If that cannot be done, the bank keeps the deed."""
    seat, square, price, way = purchase.seat, purchase.square, purchase.amount, purchase.reason
    if game.players[seat].cash >= price:
        tick_off(game)
        game.players[seat].cash -= price
        hand_over(box, game, square, seat)
        if way == AT_AUCTION:
            game.auctions += 1
        note(game, BOUGHT, seat, square=square, amount=price, reason=way)
    elif can_raise(box, game, seat) >= price:
        put_first(game, ASK_RAISE_CASH, seat).amount = price
    else:
        tick_off(game)


def deal_next(game: Game) -> None:
    """Deal one deed at a time round the table, until everyone has had theirs."""
    seat = game.first
    for places in range(game.seats):
        other = seat_after(game, game.first, places)
        if game.players[other].deeds_to_be_dealt > game.players[seat].deeds_to_be_dealt:
            seat = other
    if game.players[seat].deeds_to_be_dealt:
        game.players[seat].deeds_to_be_dealt -= 1
        put_first(game, ASK_DEAL, seat)
    else:
        tick_off(game)


def receive_dealt(box: Box, game: Game, seat: int, square: int) -> None:
    buy(game, seat, square, 0.0 if box.deals_free else box.squares[square].price, BY_THE_DEAL)


def decline(box: Box, game: Game, seat: int, square: int) -> None:
    note(game, DECLINED, seat, square=square)
    auction_deed(box, game, square, seat)


def auction_deed(box: Box, game: Game, square: int, last_seat: int) -> None:
    """Everyone is asked in turn, ending with `last_seat`. A tie goes to the earlier bid."""
    if not box.auctions:
        return
    _open_auction(game, square, False)
    for places in range(game.seats, 0, -1):
        seat = seat_after(game, last_seat, places)
        if not game.players[seat].on_first_lap:
            put_first(game, ASK_BID, seat).square = square


def auction_returned_deed(box: Box, game: Game, bankrupt: int) -> None:
    """Auction the next of the deeds that a bankrupt has left to the bank."""
    for square in range(box.size):
        if game.deeds[square].is_returned:
            game.deeds[square].is_returned = False
            auction_deed(box, game, square, bankrupt)
            return
    tick_off(game)


def ask_for_building(box: Box, game: Game, seat: int, square: int) -> None:
    """Build at cost, unless several players could take more such buildings than the bank has."""
    level, cost = game.deeds[square].buildings, box.squares[square].house_cost
    theirs = 0
    for places in range(1, game.seats):
        theirs += buildings_wanted(box, game, seat_after(game, seat, places), level == HOUSES)
    left = in_stock(game, level) - theirs
    if not theirs or buildings_wanted(box, game, seat, level == HOUSES) <= left:
        build(box, game, square, cost, AT_ITS_PRICE)
        return
    _open_auction(game, square, True)
    for places in range(game.seats, 0, -1):
        bidder = seat_after(game, seat, places)
        if bidder == seat or buildings_wanted(box, game, bidder, level == HOUSES):
            put_first(game, ASK_BID_FOR_BUILDING, bidder).square = square
    game.auction.leader, game.auction.highest = seat, cost


def buildings_wanted(box: Box, game: Game, seat: int, are_hotels: bool) -> int:
    """How many houses, or hotels, a player has room for now and could pay for in cash."""
    cash, wanted = game.players[seat].cash, 0
    if not game.players[seat].whole_groups:
        return 0
    for number in range(box.group_count):
        state, group = game.groups[number], box.groups[number]
        if state.builder != seat or state.mortgages:
            continue
        if (lowest_level(box, game, number) >= HOUSES) == are_hotels:
            room = (HOTEL if are_hotels else HOUSES) * group.size - state.buildings
            cost = box.squares[group.squares[0]].house_cost
            affordable = room if room * cost <= cash else int(cash / cost)
            wanted, cash = wanted + affordable, cash - affordable * cost
    return wanted


def _open_auction(game: Game, square: int, is_for_building: bool) -> None:
    auction = game.auction
    auction.square, auction.is_for_building = square, is_for_building
    auction.leader, auction.highest, auction.beaten = NOBODY, 0.0, 0.0
    put_first(game, CLOSE_AUCTION, NOBODY)


def bid(box: Box, game: Game, seat: int, square: int, limit: float) -> None:
    """A limit counts in whole coins, and as far as it can be paid: for a building, in cash."""
    auction = game.auction
    means = game.players[seat].cash if auction.is_for_building else can_raise(box, game, seat)
    limit = min(limit, means) // box.coin * box.coin
    if limit > auction.highest and (
        not auction.is_for_building or limit >= box.squares[square].house_cost
    ):
        if seat != auction.leader:
            auction.beaten = auction.highest
        auction.leader, auction.square, auction.highest = seat, square, limit
    elif seat != auction.leader:
        auction.beaten = max(auction.beaten, min(limit, auction.highest))


def close_auction(box: Box, game: Game) -> None:
    auction = game.auction
    price = min(auction.highest, auction.beaten + box.coin)
    if auction.is_for_building:
        cost = box.squares[auction.square].house_cost
        is_dearer = auction.beaten > 0 and price > cost
        way = AT_AUCTION if is_dearer else AT_ITS_PRICE
        build(box, game, auction.square, price if is_dearer else cost, way)
    elif auction.leader != NOBODY:
        buy(game, auction.leader, auction.square, price, AT_AUCTION)


def award(game: Game, seat: int, price: float) -> None:
    """End the auction of a deed with the result that it had at a real table."""
    while question(game).kind != CLOSE_AUCTION:
        tick_off(game)
    tick_off(game)
    if seat != NOBODY:
        buy(game, seat, game.auction.square, price, AT_AUCTION)
