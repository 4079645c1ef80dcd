"""The decks. A card that is drawn goes to the bottom, and is passed over while someone holds it."""

from .box import Box
from .events import KEPT_CARD, USED_CARD
from .game import NOBODY, Game, Pile, note

NO_CARD = -1


def top_card(box: Box, game: Game, deck: int) -> int:
    """The number of the card to be drawn next, or `NO_CARD` while all are held."""
    pile = game.piles[deck]
    for place in range(box.deck_sizes[deck]):
        if pile.holder[pile.order[place]] == NOBODY:
            return pile.order[place]
    return NO_CARD


def put_underneath(pile: Pile, size: int, card: int) -> None:
    is_passed = False
    for place in range(size - 1):
        is_passed = is_passed or pile.order[place] == card
        if is_passed:
            pile.order[place] = pile.order[place + 1]
    pile.order[size - 1] = card


def keep_card(game: Game, seat: int, deck: int, card: int) -> None:
    game.piles[deck].holder[card] = seat
    game.players[seat].jail_cards += 1
    note(game, KEPT_CARD, seat)


def use_card(box: Box, game: Game, seat: int) -> None:
    give_up_card(box, game, seat, NOBODY)
    note(game, USED_CARD, seat)


def give_up_card(box: Box, game: Game, seat: int, heir: int) -> None:
    """Pass one held card to another player, or with `NOBODY` to the bottom of its deck."""
    game.players[seat].jail_cards -= 1
    if heir != NOBODY:
        game.players[heir].jail_cards += 1
    for deck in range(box.deck_count):
        for card in range(box.deck_sizes[deck]):
            if game.piles[deck].holder[card] == seat:
                game.piles[deck].holder[card] = heir
                put_underneath(game.piles[deck], box.deck_sizes[deck], card)
                return
