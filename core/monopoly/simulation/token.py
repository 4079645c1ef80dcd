"""A lone token that goes round for ever, and pays rent to a landlord with hotels everywhere."""

import math

from msgspec.structs import replace

from ...arrays import Floats, Ints
from ...engine.luck import engine_seed
from ..board import MonopolyBoard
from ..board.parts import HOTEL, Street
from ..rules.apply import apply
from ..rules.bank import hand_over, set_buildings
from ..rules.box import Box, box_of
from ..rules.events import JAILED, MOVED
from ..rules.game import ASK_LEAVE_JAIL, ASK_THROW, Game, question
from ..rules.moves import Move, is_for_chance, yes_if
from ..rules.setup import new_game, without_short_cuts
from .dealer import Dealer, chance_move, shuffle

TOKEN, LANDLORD = range(2)  # their seats
NOT_TOUCHED = -1


def lone_token(board: MonopolyBoard, seed: int, cycled: bool) -> tuple[Box, Game, Dealer]:
    """A token on Go, about to throw. Decks are shuffled once if `cycled`, or else at each draw."""
    board = without_short_cuts(replace(board, players=2, position=None))
    box = box_of(board, keeps_cards=False)
    game, dealer = new_game(board, box, is_recorded=True), Dealer(puts_cards_back=not cycled)
    for square in board.deeds:
        hand_over(box, game, square, LANDLORD)
    for square, deed in board.deeds.items():
        set_buildings(box, game, square, HOTEL if isinstance(deed, Street) else 0)
    game.players[TOKEN].cash = math.inf
    game.seats, game.turn = 1, TOKEN  # so the landlord never has a turn
    shuffle(box, game, dealer, engine_seed(seed), 0)
    while question(game).kind != ASK_THROW:
        apply(box, game, token_move(box, game, dealer))
    return box, game, dealer


def token_move(box: Box, game: Game, dealer: Dealer) -> Move:
    if is_for_chance(game):
        return chance_move(box, game, dealer)
    return yes_if(question(game).kind == ASK_LEAVE_JAIL and box.prisoners_pay)


def take_rent(game: Game) -> float:
    """What the landlord has been paid since the last time."""
    rent, game.players[LANDLORD].cash = game.players[LANDLORD].cash, 0.0
    return rent


def walk_on(box: Box, game: Game, dealer: Dealer, ends: Ints, rents: Floats, touched: Ints) -> None:
    """Fill in, for each roll, where it ends, its rent, and the squares that it comes to in turn."""
    take_rent(game)
    for roll in range(len(ends)):
        touches, is_over = 0, False
        while not is_over:
            apply(box, game, token_move(box, game, dealer))
            for index in range(game.noted):
                if game.log[index].kind in (MOVED, JAILED):
                    touched[roll, touches] = game.log[index].square
                    touches += 1
            is_over = question(game).kind == ASK_THROW
        ends[roll], rents[roll] = game.players[TOKEN].square, take_rent(game)
