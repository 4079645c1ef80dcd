"""Debts, bankruptcy, and the end of the game."""

from ...engine.records import inlined
from .bank import add_cash, can_raise, hand_over, pay, sell_down, worth
from .box import Box
from .cards import give_up_card
from .events import FOR_INTEREST, WENT_BANKRUPT
from .game import (
    ASK_LIFT_AT_ONCE,
    ASK_RAISE_CASH,
    AUCTION_RETURNED_DEEDS,
    BANK,
    GAME_OVER,
    NOBODY,
    PAY,
    POT,
    TAKE_ON_MORTGAGES,
    Game,
    Task,
    note,
    put_first,
    tick_off,
)

_ALL_BUT_ROUNDING = 1 - 1e-14  # tenths of a coin, added in another order, still tie


def owe(game: Game, debtor: int, creditor: int, amount: float, reason: int) -> None:
    debt = put_first(game, PAY, debtor)
    debt.other, debt.amount, debt.reason = creditor, amount, reason


def forfeit(box: Box, game: Game, seat: int, amount: float, reason: int) -> None:
    """Owe a tax, a fine, or what a card takes."""
    owe(game, seat, POT if box.parking_pot else BANK, amount, reason)


@inlined
def settle(box: Box, game: Game, debt: Task) -> None:
    """A player who cannot pay does not try, so a creditor gets the deeds as they stand."""
    if debt.other >= 0 and game.players[debt.other].bankrupt:
        tick_off(game)
    elif game.players[debt.seat].cash >= debt.amount:
        tick_off(game)
        pay(game, debt.seat, debt.other, debt.amount, debt.reason)
    elif can_raise(box, game, debt.seat) >= debt.amount:
        put_first(game, ASK_RAISE_CASH, debt.seat).amount = debt.amount
    else:
        tick_off(game)
        _go_bankrupt(box, game, debt.seat, debt.other, debt.amount, debt.reason)


def _go_bankrupt(box: Box, game: Game, seat: int, creditor: int, owed: float, reason: int) -> None:
    debtor, heir = game.players[seat], creditor if creditor >= 0 else NOBODY
    for group in range(box.group_count):
        if game.groups[group].builder == seat and game.groups[group].buildings:
            sell_down(box, game, group, 0)
    add_cash(game, creditor, debtor.cash)
    debtor.cash, debtor.bankrupt = 0.0, True
    game.playing -= 1
    while debtor.deed_count:
        square = debtor.deeds[debtor.deed_count - 1]
        hand_over(box, game, square, heir)
        deed = game.deeds[square]
        deed.is_new, deed.is_returned = deed.mortgaged, heir == NOBODY
    while debtor.jail_cards:
        give_up_card(box, game, seat, heir)
    note(game, WENT_BANKRUPT, seat, other=creditor, amount=owed, reason=reason)

    if is_decided(box, game):
        end_game(box, game)
    elif heir == NOBODY:
        put_first(game, AUCTION_RETURNED_DEEDS, NOBODY).other = seat
    else:
        put_first(game, TAKE_ON_MORTGAGES, heir)


def take_on_mortgages(box: Box, game: Game, seat: int) -> None:
    """The interest is due at once. It is due again on lifting, unless that too is done at once."""
    player, interest, has_any = game.players[seat], 0.0, False
    for square in player.deeds[: player.deed_count]:
        if game.deeds[square].is_new:
            interest, has_any = interest + box.squares[square].interest, True
    if has_any:
        put_first(game, ASK_LIFT_AT_ONCE, seat)
        owe(game, seat, BANK, interest, FOR_INTEREST)


def leave_mortgaged(game: Game, seat: int) -> None:
    player = game.players[seat]
    for square in player.deeds[: player.deed_count]:
        game.deeds[square].is_new = False


def is_decided(box: Box, game: Game) -> bool:
    return game.playing == 1 or game.seats - game.playing >= box.last_bankruptcy


def end_game(box: Box, game: Game) -> None:
    """The richest of those who are left wins, and a tie is shared."""
    most = 0.0
    for seat in range(game.seats):
        most = max(most, worth(box, game, seat))
    for seat in range(game.seats):
        player = game.players[seat]
        player.won = not player.bankrupt and worth(box, game, seat) >= most * _ALL_BUT_ROUNDING
    game.tasks = 0
    put_first(game, GAME_OVER, NOBODY)
