"""A turn: the throw, the walk, and what the square and its cards do."""

from ...engine.records import inlined
from ..board.parts import HOTEL
from .auctions import auction_deed
from .bank import pay
from .box import DEED, DRAW_A_CARD, GO_TO_JAIL, PARKING, TAX, Box, Card
from .cards import NO_CARD, keep_card, put_underneath, top_card, use_card
from .debts import end_game, forfeit, owe
from .events import (
    DREW,
    FOR_BONUS,
    FOR_CARD,
    FOR_FINE,
    FOR_JACKPOT,
    FOR_PARKING,
    FOR_RENT,
    FOR_SALARY,
    FOR_TAX,
    FREED,
    JAILED,
    MOVED,
    ROLLED,
    STAYED_IN_JAIL,
)
from .game import (
    ASK_BUILD_OR_TRADE,
    ASK_BUY,
    ASK_CARD,
    ASK_LEAVE_JAIL,
    ASK_THROW,
    ASK_THROW_FOR_RENT,
    BANK,
    NOBODY,
    POT,
    ROLL_AGAIN,
    WALK,
    Game,
    note,
    put_first,
    seat_after,
)
from .movement import Phase, judge
from .rents import Surcharge, rent_due


@inlined
def begin_next_turn(box: Box, game: Game) -> None:
    seat = game.turn = seat_after(game, game.turn, 1)
    if seat == game.first:
        if game.earlier_rolls + game.rolls >= box.last_roll:
            end_game(box, game)
            return
        game.round += 1
    game.rolls_this_turn = game.trades_this_turn = game.refusals_this_turn = 0
    put_first(game, ASK_BUILD_OR_TRADE, seat)
    put_first(game, ASK_THROW, seat)
    if game.players[seat].jailed:
        put_first(game, ASK_LEAVE_JAIL, seat)


def leave_jail(box: Box, game: Game, seat: int) -> None:
    """Pay the fine or use a card, before throwing."""
    game.players[seat].jailed, game.players[seat].tries = False, 0
    note(game, FREED, seat)
    _pay_fine(box, game, seat)


def _pay_fine(box: Box, game: Game, seat: int) -> None:
    if game.players[seat].jail_cards:
        use_card(box, game, seat)
    else:
        forfeit(box, game, seat, box.fine, FOR_FINE)


@inlined
def throw(box: Box, game: Game, seat: int, total: int, is_double: bool) -> None:
    player = game.players[seat]
    game.total = total
    game.rolls += 1
    game.rolls_this_turn += 1
    note(game, ROLLED, seat, number=total, other=int(is_double))

    verdict = judge(box.doubles, Phase(player.doubles, player.jailed, player.tries), is_double)
    if player.jailed:
        note(game, STAYED_IN_JAIL if verdict.then.jailed else FREED, seat)
    player.doubles, player.jailed, player.tries = verdict.then
    if verdict.jails:
        _go_to_jail(box, game, seat)
    if verdict.again:
        put_first(game, ROLL_AGAIN, seat)
    if verdict.moves:
        put_first(game, WALK, seat)
    if verdict.fined:
        _pay_fine(box, game, seat)


def roll_again(game: Game, seat: int) -> None:
    """Being jailed ends the turn, whatever was thrown."""
    if not game.players[seat].jailed:
        put_first(game, ASK_THROW, seat)


@inlined
def walk(box: Box, game: Game, seat: int) -> None:
    end, laps = game.players[seat].square + game.total, 0
    if end >= box.size:
        laps, end = divmod(end, box.size)
    _move(box, game, seat, end, game.total, laps)
    _land(box, game, seat, box.no_surcharge)


def _move(box: Box, game: Game, seat: int, end: int, walked: int, salaries: int) -> None:
    game.players[seat].square = end
    note(game, MOVED, seat, square=end, number=walked)
    if salaries:
        game.players[seat].on_first_lap = False
        pay(game, BANK, seat, salaries * box.salary, FOR_SALARY)
        if end == 0:
            pay(game, BANK, seat, box.go_bonus, FOR_BONUS)


def _go_to_jail(box: Box, game: Game, seat: int) -> None:
    player = game.players[seat]
    player.square, player.jailed, player.doubles, player.tries = box.jail, True, 0, 0
    note(game, JAILED, seat, square=box.jail)


@inlined
def _land(box: Box, game: Game, seat: int, surcharge: Surcharge) -> None:
    square = game.players[seat].square
    printed = box.squares[square]
    if printed.kind == DEED:
        _visit(box, game, seat, square, surcharge)
    elif printed.kind == DRAW_A_CARD and top_card(box, game, printed.deck) != NO_CARD:
        put_first(game, ASK_CARD, seat).square = square
    elif printed.kind == TAX:
        forfeit(box, game, seat, printed.tax, FOR_TAX)
    elif printed.kind == GO_TO_JAIL:
        _go_to_jail(box, game, seat)
    elif printed.kind == PARKING:
        pay(game, POT, seat, game.pot, FOR_PARKING)
        pay(game, BANK, POT, box.pot_seed, FOR_JACKPOT)


@inlined
def _visit(box: Box, game: Game, seat: int, square: int, surcharge: Surcharge) -> None:
    deed, printed = game.deeds[square], box.squares[square]
    if deed.owner == NOBODY:
        if game.players[seat].on_first_lap:
            auction_deed(box, game, square, seat)
        else:
            put_first(game, ASK_BUY, seat).square = square
    elif deed.owner != seat and collects_rent(box, game, square):
        rent = rent_due(printed.rents[deed.earning], printed.charges, surcharge)
        if rent.fresh:
            rethrow = put_first(game, ASK_THROW_FOR_RENT, seat)
            rethrow.other, rethrow.amount = deed.owner, rent.fresh
        else:
            owe(game, seat, deed.owner, rent.fixed + rent.arriving * game.total, FOR_RENT)


def collects_rent(box: Box, game: Game, square: int) -> bool:
    deed = game.deeds[square]
    if deed.owner == NOBODY or deed.mortgaged:
        return False
    return box.rent_in_jail or not game.players[deed.owner].jailed


def draw(box: Box, game: Game, seat: int, number: int) -> None:
    square = game.players[seat].square
    deck, card = box.squares[square].deck, box.squares[square].cards[number]
    put_underneath(game.piles[deck], box.deck_sizes[deck], number)
    note(game, DREW, seat, square=square, number=number)
    if card.moves:
        _move(box, game, seat, card.end, card.walked, card.salaries)
        _land(box, game, seat, card.surcharge)
    elif card.jails:
        _go_to_jail(box, game, seat)
    elif card.is_kept:
        keep_card(game, seat, deck, number)
    elif card.from_each:
        _collect_from_each(game, seat, card.from_each)
    elif card.from_bank > 0:
        pay(game, BANK, seat, card.from_bank, FOR_CARD)
    else:
        forfeit(box, game, seat, _repairs(game, seat, card) - card.from_bank, FOR_CARD)


def _collect_from_each(game: Game, seat: int, amount: float) -> None:
    """Each pays in turn, from the next seat. A negative amount is paid to each."""
    for places in range(game.seats - 1, 0, -1):
        other = seat_after(game, seat, places)
        if amount > 0:
            owe(game, other, seat, amount, FOR_CARD)
        else:
            owe(game, seat, other, -amount, FOR_CARD)


def _repairs(game: Game, seat: int, card: Card) -> float:
    player, bill = game.players[seat], 0.0
    for square in player.deeds[: player.deed_count]:
        built = game.deeds[square].buildings
        bill += card.per_hotel if built == HOTEL else built * card.per_house
    return bill
