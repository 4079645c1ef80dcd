"""Trades of bare deeds and cash, among any number of players. The terms lie in `game.offer`."""

from .bank import hand_over
from .box import Box
from .events import HANDED_OVER, TRADED
from .game import (
    ASK_ANSWER,
    ASK_BUILD,
    EXCHANGE,
    TAKE_ON_MORTGAGES,
    Game,
    Offer,
    note,
    put_first,
    question,
    seat_after,
    tick_off,
)


def is_party(game: Game, offer: Offer, seat: int) -> bool:
    for index in range(offer.count):
        if seat == offer.to[index] or seat == game.deeds[offer.squares[index]].owner:
            return True
    return offer.cash[seat] != 0


def interest_due(box: Box, game: Game, offer: Offer, seat: int) -> float:
    """The interest on the mortgaged deeds that a player would receive."""
    interest = 0.0
    for index in range(offer.count):
        if offer.to[index] == seat and game.deeds[offer.squares[index]].mortgaged:
            interest += box.squares[offer.squares[index]].interest
    return interest


def make_offer(game: Game, seat: int) -> None:
    """Each other party is asked, and the trade is made if none refuses."""
    put_first(game, EXCHANGE, seat)
    for places in range(game.seats - 1, 0, -1):
        other = seat_after(game, seat, places)
        if is_party(game, game.offer, other):
            put_first(game, ASK_ANSWER, other).other = seat


def refuse_offer(game: Game) -> None:
    while question(game).kind != EXCHANGE:
        tick_off(game)
    tick_off(game)
    game.refusals_this_turn += 1


def exchange(box: Box, game: Game, proposer: int) -> None:
    """Afterwards each party pays any interest, and then those who accepted may build."""
    offer = game.offer
    for seat in range(game.seats):
        if seat != proposer and is_party(game, offer, seat):
            put_first(game, ASK_BUILD, seat)
    for seat in range(game.seats):
        if is_party(game, offer, seat):
            game.players[seat].cash += offer.cash[seat]
            note(game, TRADED, seat, other=proposer, amount=offer.cash[seat])
            put_first(game, TAKE_ON_MORTGAGES, seat)
    for index in range(offer.count):
        square, deed = offer.squares[index], game.deeds[offer.squares[index]]
        note(game, HANDED_OVER, deed.owner, square=square, number=proposer, other=offer.to[index])
        hand_over(box, game, square, offer.to[index])
        deed.is_new = deed.mortgaged
    game.trades += 1
    game.trades_this_turn += 1
