"""Chance's moves in a simulated game. They depend only on the seed and the game's number."""

from dataclasses import dataclass, field
from typing import Annotated

from ...board import MAX_PLAYERS
from ...dice import MAX_DICE
from ...engine.luck import Luck, below, seed_luck, uniform
from ...engine.records import inlined
from ..rules.box import Box, Dice
from ..rules.cards import top_card
from ..rules.game import ASK_CARD, ASK_DEAL, Game, question
from ..rules.moves import DEAL_DEED, DRAW, THROW, THROW_DOUBLE, Move, is_unsold, move_of


@dataclass(slots=True)
class Dealer:
    """Each seat has its own dice, so that two ways of playing a game stay alike for longer."""

    puts_cards_back: bool = False  # and so draws each from a full deck
    dice: Annotated[list[Luck], MAX_PLAYERS] = field(
        default_factory=lambda: [Luck() for _ in range(MAX_PLAYERS)]
    )
    cards: Luck = field(default_factory=Luck)
    faces: Annotated[list[int], MAX_DICE] = field(default_factory=lambda: [0] * MAX_DICE)


def shuffle(box: Box, game: Game, dealer: Dealer, seed: int, number: int) -> None:
    """Get ready for game `number` of an `engine_seed`."""
    for seat in range(game.seats):
        seed_luck(dealer.dice[seat], seed, number, seat)
    seed_luck(dealer.cards, seed, number, MAX_PLAYERS)
    for deck in range(box.deck_count):
        order = game.piles[deck].order
        for place in range(1, box.deck_sizes[deck]):
            other = below(dealer.cards, place + 1)
            order[place], order[other] = order[other], order[place]


@inlined
def chance_move(box: Box, game: Game, dealer: Dealer) -> Move:
    asked = question(game)
    if asked.kind == ASK_CARD:
        deck = box.squares[asked.square].deck
        if dealer.puts_cards_back:
            return move_of(DRAW, below(dealer.cards, box.deck_sizes[deck]))
        return move_of(DRAW, top_card(box, game, deck))
    if asked.kind == ASK_DEAL:
        square = below(dealer.cards, box.size)
        while not is_unsold(box, game, square):
            square = below(dealer.cards, box.size)
        return move_of(DEAL_DEED, square)

    total, is_double = 0, box.dice.count > 1
    for die in range(box.dice.count):
        face = dealer.faces[die] = _face(box.dice, dealer.dice[asked.seat])
        total, is_double = total + face, is_double and face == dealer.faces[0]
    return move_of(THROW_DOUBLE if is_double else THROW, total)


@inlined
def _face(dice: Dice, luck: Luck) -> int:
    if dice.is_fair:
        return dice.faces[below(luck, dice.sides)]
    side, chance = 0, uniform(luck)
    while side < dice.sides - 1 and chance >= dice.chance_up_to[side]:
        side += 1
    return dice.faces[side]
