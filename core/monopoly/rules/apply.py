"""The one function by which a game goes on."""

from ...engine.records import inlined
from .auctions import (
    ask_for_building,
    auction_returned_deed,
    award,
    bid,
    buy,
    close_auction,
    complete_purchase,
    deal_next,
    decline,
    receive_dealt,
)
from .bank import can_raise, lift, mortgage, sell
from .box import Box
from .debts import leave_mortgaged, owe, settle, take_on_mortgages
from .events import AT_ITS_PRICE, FOR_RENT
from .game import (
    ASK_ANSWER,
    ASK_BUILD_OR_TRADE,
    ASK_BUY,
    ASK_LEAVE_JAIL,
    ASK_LIFT_AT_ONCE,
    ASK_RAISE_CASH,
    ASK_THROW,
    ASK_THROW_FOR_RENT,
    AUCTION_RETURNED_DEEDS,
    CLOSE_AUCTION,
    DEAL,
    EXCHANGE,
    GAME_OVER,
    NEXT_TURN,
    NOBODY,
    PAY,
    PURCHASE,
    ROLL_AGAIN,
    TAKE_ON_MORTGAGES,
    WALK,
    Game,
    Task,
    put_first,
    question,
    tick_off,
)
from .moves import (
    AWARD,
    BID,
    BUILD,
    DEAL_DEED,
    DRAW,
    LIFT,
    MORTGAGE,
    NO,
    OFFER,
    SELL,
    STEP_IN,
    THROW_DOUBLE,
    YES,
    Move,
)
from .trades import exchange, make_offer, refuse_offer
from .turns import begin_next_turn, draw, leave_jail, roll_again, throw, walk


@inlined
def apply(box: Box, game: Game, move: Move) -> None:
    """Make a legal move, and play on to the next question. The log then has what happened."""
    game.noted = 0
    asked = question(game)
    # After any of these, the same question is still open.
    if move.kind == BUILD:
        ask_for_building(box, game, asked.seat, move.number)
    elif move.kind == SELL:
        sell(box, game, move.number)
    elif move.kind == MORTGAGE:
        mortgage(box, game, move.number)
    elif move.kind == LIFT:
        lift(box, game, move.number)
    elif move.kind == OFFER:
        make_offer(game, asked.seat)
    elif move.kind == STEP_IN:
        put_first(game, ASK_BUILD_OR_TRADE, move.number)
    else:
        tick_off(game)
        _answer(box, game, asked, move)
    play_on(box, game)


@inlined
def _answer(box: Box, game: Game, asked: Task, move: Move) -> None:
    seat, square = asked.seat, asked.square
    if asked.kind == ASK_THROW:
        throw(box, game, seat, move.number, move.kind == THROW_DOUBLE)
    elif asked.kind == ASK_THROW_FOR_RENT:
        owe(game, seat, asked.other, asked.amount * move.number, FOR_RENT)
    elif move.kind == DRAW:
        draw(box, game, seat, move.number)
    elif move.kind == DEAL_DEED:
        receive_dealt(box, game, seat, move.number)
    elif move.kind == BID:
        bid(box, game, seat, move.number, move.amount)
    elif move.kind == AWARD:
        award(game, move.number, move.amount)
    elif asked.kind == ASK_BUY and move.kind == YES:
        buy(game, seat, square, box.squares[square].price, AT_ITS_PRICE)
    elif asked.kind == ASK_BUY:
        decline(box, game, seat, square)
    elif asked.kind == ASK_LEAVE_JAIL and move.kind == YES:
        leave_jail(box, game, seat)
    elif asked.kind == ASK_ANSWER and move.kind == NO:
        refuse_offer(game)
    elif asked.kind == ASK_LIFT_AT_ONCE:
        leave_mortgaged(game, seat)


@inlined
def play_on(box: Box, game: Game) -> None:
    """Work through the agenda until it comes to a question."""
    while True:
        task = question(game)
        if _is_moot(box, game, task):
            tick_off(game)
        elif task.kind > GAME_OVER:
            _carry_out(box, game, task)
        else:
            return


def _is_moot(box: Box, game: Game, task: Task) -> bool:
    if task.seat == NOBODY:
        return False
    player = game.players[task.seat]
    if task.kind == ASK_RAISE_CASH:
        return player.cash >= task.amount or can_raise(box, game, task.seat) < task.amount
    return player.bankrupt


@inlined
def _carry_out(box: Box, game: Game, task: Task) -> None:
    # These take several goes, and tick themselves off when they are done.
    if task.kind == NEXT_TURN:
        begin_next_turn(box, game)
    elif task.kind == PAY:
        settle(box, game, task)
    elif task.kind == PURCHASE:
        complete_purchase(box, game, task)
    elif task.kind == DEAL:
        deal_next(game)
    elif task.kind == AUCTION_RETURNED_DEEDS:
        auction_returned_deed(box, game, task.other)
    else:
        tick_off(game)
        _do_once(box, game, task.kind, task.seat)


@inlined
def _do_once(box: Box, game: Game, kind: int, seat: int) -> None:
    if kind == WALK:
        walk(box, game, seat)
    elif kind == ROLL_AGAIN:
        roll_again(game, seat)
    elif kind == CLOSE_AUCTION:
        close_auction(box, game)
    elif kind == EXCHANGE:
        exchange(box, game, seat)
    elif kind == TAKE_ON_MORTGAGES:
        take_on_mortgages(box, game, seat)
    else:
        raise ValueError("No rule carries out this task")
