"""The position of a race, and the question that is open in it.

`moves.legal_moves` lists the answers, and `turn.apply` applies one and runs on to the next
question. Throws and cards are answers too, which `chance` gives. So a game is a list of numbers,
and it can stop at any question for a person or for real dice.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from ...board import MAX_PLAYERS
from ...engine.records import Byte, Short, inlined
from ..board import MAX_CARDS, MAX_PAWNS
from .track import Track

# The questions, and what answers each.
WHICH_DICE = 0  # a kind of dice
WHICH_MOVE = 1  # a pawn and where it lands, as `moves.move_of` joins them, or PASS
THROW = 2  # a throw of those dice, or a kind of card, as `Rules.throws` numbers them
QUIZ = 3  # FAILED or PASSED
EVENT_CARD = 4  # a kind of event card
MISSED_TURN = 5  # PASS
OVER = 6  # none: `seat` has won

PASS = -1
FAILED, PASSED = 0, 1

MAX_EVENTS = 2 * MAX_PLAYERS  # that one answer can set off

Placing = Sequence[Sequence[int]]  # by seat, the square of each pawn


@dataclass(slots=True)
class Seat:
    pawns: Annotated[list[Short], MAX_PAWNS]  # their squares, in this seat's own numbering
    waits: Byte = 0  # turns still to be missed
    is_held: bool = False


@dataclass(slots=True)
class Event:
    """`kind` is one of those in `events`, which says what the two numbers mean."""

    kind: Byte = 0
    seat: Byte = 0
    start: Short = 0
    end: Short = 0


@dataclass(slots=True)
class Game:
    """Between rolls, the position is `seats`, `seat`, `run`, `tries` and the cards `dealt`."""

    seats: Annotated[list[Seat], MAX_PLAYERS]
    log: Annotated[list[Event], MAX_EVENTS]  # what the last answer set off, if `is_recording`
    dealt: Annotated[list[Short], MAX_CARDS]  # by kind, since the deck was last shuffled
    players: int
    seat: int = 0  # whose turn it is
    question: int = THROW
    run: Byte = 0  # totals running that earned a roll, where the third is penalised
    tries: Byte = 0  # throws wasted in this turn on bringing a pawn out
    cards_dealt: Short = 0
    # The roll in hand.
    dice: int = 0
    throw: int = 0
    pawn: int = 0
    origin: Short = 0  # where that pawn stood
    is_known_open: bool = False  # listing the move has shown that no pawn bars where it ends
    has_earned_roll: bool = False  # by where it landed
    # The game so far.
    round: int = 1
    rolls: int = 0
    is_recording: bool = False
    events: Byte = 0


def new_game(track: Track, placing: Placing, first: int = 0, is_recording: bool = False) -> Game:
    """Seat `first` is about to begin its turn."""
    game = Game(
        seats=[Seat(list(pawns)) for pawns in placing],
        log=[Event() for _ in range(MAX_EVENTS)] if is_recording else [],
        dealt=[0] * len(track.copies),
        players=len(placing),
        seat=first,
        is_recording=is_recording,
    )
    begin_turn(track, game)
    return game


def begin_turn(track: Track, game: Game) -> None:
    game.run = 0
    game.tries = 0
    seat = game.seats[game.seat]
    if seat.waits > 0 or (seat.is_held and track.squares.is_well[seat.pawns[0]]):
        game.question = MISSED_TURN
    else:
        begin_roll(track, game)


def begin_roll(track: Track, game: Game) -> None:
    game.has_earned_roll = False
    game.question = WHICH_DICE if track.throws.kinds > 1 else THROW


def end_turn(track: Track, game: Game) -> None:
    is_last = game.seat == game.players - 1
    game.seat = 0 if is_last else game.seat + 1
    if is_last:
        game.round += 1
    begin_turn(track, game)


def note(game: Game, kind: int, seat: int, start: int, end: int) -> None:
    if game.is_recording:
        event = game.log[game.events]
        event.kind = kind
        event.seat = seat
        event.start = start
        event.end = end
        game.events += 1


@inlined
def has_pawn_on(track: Track, seat: Seat, square: int) -> bool:
    for pawn in range(track.pawns):  # noqa: SIM110 (compiled code has no generators)
        if seat.pawns[pawn] == square:
            return True
    return False


def pawns_on(track: Track, seat: Seat, square: int) -> int:
    count = 0
    for pawn in range(track.pawns):
        if seat.pawns[pawn] == square:
            count += 1
    return count
