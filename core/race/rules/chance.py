"""The questions that chance answers: the throw or card, a quiz, and an event card."""

from ...engine.luck import Luck, below, uniform
from ...engine.records import inlined
from .game import EVENT_CARD, FAILED, PASSED, QUIZ, THROW, Game
from .track import GUIDES, Track, cell


def is_for_chance(game: Game) -> bool:
    return THROW <= game.question <= EVENT_CARD


def first_outcome(track: Track, game: Game) -> int:
    return track.throws.first[game.dice] if game.question == THROW else 0


def last_outcome(track: Track, game: Game) -> int:
    if game.question == THROW:
        return track.throws.first[game.dice + 1] - 1
    return PASSED if game.question == QUIZ else track.events.kinds - 1


def chance_of(track: Track, game: Game, outcome: int) -> float:
    """The chance of an outcome. A throw that would be thrown again has none."""
    if game.question == QUIZ:
        passing = _chance_of_passing(track, game)
        return passing if outcome == PASSED else 1 - passing
    if game.question == EVENT_CARD:
        return track.events.copies[outcome] / track.events.size
    if track.deck_size > 0:
        return (track.copies[outcome] - game.dealt[outcome]) / (track.deck_size - game.cards_dealt)
    fitting = _chance_of_fitting(track, game) if track.rerolls else 0.0
    if fitting > 0:
        return _weight(track, outcome) / fitting if _fits(track, game, outcome) else 0.0
    return _weight(track, outcome)


@inlined
def by_chance(track: Track, game: Game, luck: Luck) -> int:
    """One of the outcomes, as often as `chance_of` says."""
    if game.question == QUIZ:
        return PASSED if uniform(luck) < _chance_of_passing(track, game) else FAILED
    if game.question == EVENT_CARD:
        return track.events.cards[below(luck, track.events.size)]
    if track.deck_size > 0:
        return _next_card(track, game, luck)
    throw = any_throw(track, game, luck)
    if track.rerolls and is_thrown_again(track, game, throw):
        return _fitting_throw(track, game, luck)
    return throw


@inlined
def any_throw(track: Track, game: Game, luck: Luck) -> int:
    """A throw as the dice fall, even if they must then be thrown again."""
    throws, share = track.throws, uniform(luck)
    throw = throws.guide[game.dice * GUIDES + int(share * GUIDES)]
    while throws.up_to[throw] <= share:
        throw += 1
    return throw


def is_thrown_again(track: Track, game: Game, throw: int) -> bool:
    """Under `reroll`: if it takes every pawn past the end, and some other throw would not."""
    return not _fits(track, game, throw) and _chance_of_fitting(track, game) > 0


def _fits(track: Track, game: Game, throw: int) -> bool:
    for pawn in range(track.pawns):
        square = game.seats[game.seat].pawns[pawn]
        if square != track.last and not track.ways.too_far[cell(track, square, throw)]:
            return True
    return False


def _weight(track: Track, throw: int) -> float:
    """A throw's chance, but above 0 even where that is too small for a float."""
    return max(track.throws.chance[throw], 1e-300)


def _chance_of_fitting(track: Track, game: Game) -> float:
    chance = 0.0
    for throw in range(track.throws.first[game.dice], track.throws.first[game.dice + 1]):
        if _fits(track, game, throw):
            chance += _weight(track, throw)
    return chance


def _fitting_throw(track: Track, game: Game, luck: Luck) -> int:
    """A throw that fits, picked directly, since it may be one throw in billions."""
    left, found = uniform(luck) * _chance_of_fitting(track, game), 0
    for throw in range(track.throws.first[game.dice], track.throws.first[game.dice + 1]):
        if left >= 0 and _fits(track, game, throw):
            left -= _weight(track, throw)
            found = throw
    return found


def _next_card(track: Track, game: Game, luck: Luck) -> int:
    """Any card that is not yet dealt, which is the same as the top of a shuffled deck."""
    above, card = below(luck, track.deck_size - game.cards_dealt), -1
    while above >= 0:
        card += 1
        above -= track.copies[card] - game.dealt[card]
    return card


def _chance_of_passing(track: Track, game: Game) -> float:
    return track.squares.jump_chance[game.seats[game.seat].pawns[game.pawn]]
