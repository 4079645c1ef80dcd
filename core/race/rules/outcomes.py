"""Looking ahead: all that can come of one answer, through the quizzes and cards that follow it."""

from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Annotated

from ...engine.records import copy_record
from ..board import MAX_SQUARES
from .chance import chance_of, last_outcome
from .game import EVENT_CARD, QUIZ, Game
from .moves import legal_moves, room_for_moves
from .track import Track
from .turn import apply


@dataclass(slots=True)
class Outcomes:
    """The outcome in hand, and the answers that chance gave on the way to it."""

    game: Game
    answers: Annotated[list[int], MAX_SQUARES + 1]
    lasts: Annotated[list[int], MAX_SQUARES + 1]  # the last that each of those answers can be
    chance: float = 0
    depth: int = 0
    is_begun: bool = False


def unrecorded(game: Game) -> Game:
    """A copy to try things on."""
    seats = [replace(seat, pawns=list(seat.pawns)) for seat in game.seats]
    return replace(game, seats=seats, dealt=list(game.dealt), log=[], events=0, is_recording=False)


def after_each_answer(track: Track, game: Game) -> dict[int, Game]:
    moves = room_for_moves(track)
    legal_moves(track, game, moves)
    following = {answer: unrecorded(game) for answer in moves.answers[: moves.count]}
    for answer, after in following.items():
        apply(track, after, answer)
    return following


def room_for_outcomes(track: Track, game: Game) -> Outcomes:
    most = sum(track.squares.asks_quiz) + 1
    return Outcomes(deepcopy(game), [0] * most, [0] * most)


def next_outcome(track: Track, game: Game, answer: int, outcomes: Outcomes) -> bool:
    """Put the next one in `outcomes`. After the last it gives False, and is ready to start anew."""
    if outcomes.is_begun and not _turn_odometer(outcomes):
        outcomes.is_begun = False
        return False
    outcomes.is_begun = True
    outcomes.chance = 1.0
    after, depth = outcomes.game, 0
    copy_record(after, game)
    apply(track, after, answer)
    while after.question == QUIZ or after.question == EVENT_CARD:
        if depth == outcomes.depth:
            outcomes.answers[depth] = 0
            outcomes.lasts[depth] = last_outcome(track, after)
            outcomes.depth += 1
        by_chance = outcomes.answers[depth]
        outcomes.chance *= chance_of(track, after, by_chance)
        apply(track, after, by_chance)
        depth += 1
    return True


def _turn_odometer(outcomes: Outcomes) -> bool:
    """Take the next answer to the latest question that has one left."""
    while outcomes.depth > 0:
        latest = outcomes.depth - 1
        if outcomes.answers[latest] < outcomes.lasts[latest]:
            outcomes.answers[latest] += 1
            return True
        outcomes.depth = latest
    return False
