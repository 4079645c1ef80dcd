"""Playing games to their end, with a style in every seat. This is what is compiled."""

from dataclasses import dataclass, field
from typing import Annotated

from ...arrays import Ints
from ...board import MAX_PLAYERS
from ...engine.records import copy_record, inlined
from ...engine.threads import Stop
from ..rules.apply import apply
from ..rules.box import Box
from ..rules.events import Event
from ..rules.game import ASK_THROW, GAME_OVER, Game, question
from ..rules.moves import Move, is_for_chance
from .dealer import Dealer, chance_move, shuffle
from .styles.appraisal import Appraisal
from .styles.decide import decide
from .styles.mind import Mind, forget_trades

# Loaded dice can double all but for ever. A game with a turn this long is left undecided.
LONGEST_TURN = 500
LONGEST_JOURNAL = 20_000

WINNERS, ROUNDS, ROLLS, TRADES, AUCTIONS = range(5)  # the columns of the results
RESULT_COLUMNS = 5


@dataclass(slots=True)
class Sitting:
    """All that changes while a game is played."""

    game: Game
    minds: Annotated[list[Mind], MAX_PLAYERS]
    dealer: Dealer = field(default_factory=Dealer)


@dataclass(slots=True)
class Journal:
    """The events of games that are recorded, for as long as there is room."""

    count: int = 0
    events: Annotated[list[Event], LONGEST_JOURNAL] = field(default_factory=list)


@dataclass(slots=True)
class Batch:
    """Games `first` to `end` of an `engine_seed`, each given up after round `cap`."""

    seed: int
    cap: int
    first: int
    end: int


@inlined
def next_move(box: Box, values: Appraisal, sitting: Sitting) -> Move:
    game = sitting.game
    if is_for_chance(game):
        return chance_move(box, game, sitting.dealer)
    return decide(box, values, game, sitting.minds[question(game).seat])


def goes_on(game: Game, cap: int) -> bool:
    asked = question(game).kind
    if asked == ASK_THROW and game.rolls_this_turn >= LONGEST_TURN:
        return False
    return asked != GAME_OVER and game.round <= cap


def play_games(
    box: Box,
    values: Appraisal,
    start: Game,
    sitting: Sitting,
    batch: Batch,
    results: Ints,
    journal: Journal,
    stop: Stop,
) -> None:
    """Write a row of `results` for each game, under its number."""
    game = sitting.game
    for number in range(batch.first, batch.end):
        copy_record(game, start)
        shuffle(box, game, sitting.dealer, batch.seed, number)
        for seat in range(game.seats):
            forget_trades(sitting.minds[seat])
        while goes_on(game, batch.cap):
            if stop.wanted:
                return
            apply(box, game, next_move(box, values, sitting))
            for index in range(min(game.noted, LONGEST_JOURNAL - journal.count)):
                copy_record(journal.events[journal.count], game.log[index])
                journal.count += 1

        results[number, WINNERS] = _winners(game)
        results[number, ROUNDS] = min(game.round, batch.cap)
        results[number, ROLLS] = game.rolls
        results[number, TRADES] = game.trades
        results[number, AUCTIONS] = game.auctions


def _winners(game: Game) -> int:
    """A bit for each seat that has won or tied, so 0 if the game is undecided."""
    winners = 0
    for seat in range(game.seats):
        if game.players[seat].won:
            winners |= 1 << seat
    return winners
