"""How computer players choose. A style returns one of the legal moves, and changes nothing.

To add one, give it a number and a name here, and a branch in `choose`. `expert` and `best` both
try each move, and differ only in how they know the worth of the position that it leads to.
"""

import math
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Annotated

import numpy as np

from ...board import MAX_PLAYERS
from ...engine.luck import Luck, below
from ...engine.records import copy_record, inlined
from ...errors import require
from ...words import count, listed
from ..board import MAX_SQUARES
from ..rules.chance import chance_of, first_outcome, last_outcome
from ..rules.game import OVER, WHICH_DICE, WHICH_MOVE, Game
from ..rules.moves import Moves, bumps, destination_of, legal_moves, origin_of, room_for_moves
from ..rules.outcomes import Outcomes, next_outcome, room_for_outcomes
from ..rules.track import Track
from ..rules.turn import apply
from ..solve.best.index import ABSENT, no_index, position_of
from ..solve.best.solution import Lookup
from .evaluation import Evaluation, Expert, judge

RANDOM, FAMILY, EXPERT, BEST = range(4)
STYLES = {"random": RANDOM, "family": FAMILY, "expert": EXPERT, "best": BEST}
DEFAULT_STYLE = "family"

NO_LOOKUP = Lookup(no_index(), np.zeros(0, np.float32))  # where nobody plays in the style `best`

_SQUARES = MAX_SQUARES + 1


@dataclass(slots=True)
class Players:
    """Each seat's style, and what the styles work with. Their `luck` is apart from the dice."""

    styles: Annotated[list[int], MAX_PLAYERS]
    luck: Luck
    moves: Moves
    expert: Expert
    # For looking ahead.
    with_dice: Game
    thrown: Game
    next_moves: Moves
    outcomes: Outcomes


def styles_for(players: int, names: Sequence[str] | None) -> tuple[str, ...]:
    """One for each seat, from one for all or none."""
    names = names or [DEFAULT_STYLE]
    for name in names:
        require(
            name in STYLES, f"A race is played in the style {listed([*STYLES], 'or')}, not {name!r}"
        )
    require(
        len(names) in (1, players),
        f"{count(players, 'player')} can have one style or one each, not {len(names)}",
    )
    return tuple(names) * (players // len(names))


def seated(track: Track, game: Game, styles: Sequence[int], known: Evaluation) -> Players:
    return Players(
        styles=list(styles),
        luck=Luck(),
        moves=room_for_moves(track),
        expert=Expert(known),
        with_dice=deepcopy(game),
        thrown=deepcopy(game),
        next_moves=room_for_moves(track),
        outcomes=room_for_outcomes(track, game),
    )


@inlined
def choose(track: Track, lookup: Lookup, game: Game, players: Players) -> int:
    """The mover's answer to any question that is not for chance."""
    moves, style = players.moves, players.styles[game.seat]
    legal_moves(track, game, moves)
    if moves.count == 1:
        return moves.answers[0]
    if style == RANDOM:
        return moves.answers[below(players.luck, moves.count)]
    if style == FAMILY:
        return family_choice(track, game, moves)
    return _worthiest(track, lookup, game, players)


def family_choice(track: Track, game: Game, moves: Moves) -> int:
    if game.question == WHICH_DICE:
        return _highest_dice(track)
    best, best_appeal = 0, -1
    for index in range(moves.count):
        appeal = _appeal(track, game, moves.answers[index])
        if appeal > best_appeal:
            best, best_appeal = index, appeal
    return moves.answers[best]


def _appeal(track: Track, game: Game, move: int) -> int:
    """First a bump, then leaving the start, then the pawn furthest on, then the furthest square."""
    origin = origin_of(game, move)
    appeal = 2 if bumps(track, game, move) else 0
    if origin == track.start:
        appeal += 1
    return (appeal * _SQUARES + origin) * _SQUARES + destination_of(track, move)


def _highest_dice(track: Track) -> int:
    highest = 0
    for dice in range(1, track.throws.kinds):
        if track.throws.mean[dice] > track.throws.mean[highest]:
            highest = dice
    return highest


def _worthiest(track: Track, lookup: Lookup, game: Game, players: Players) -> int:
    """The answer that is worth most. Of equals, the family's, which gets on with the game."""
    moves = players.moves
    best, best_worth = family_choice(track, game, moves), -math.inf
    usual = best
    for index in range(moves.count):
        answer = moves.answers[index] + 0  # as 64 bits, or all that follows is compiled twice
        if game.question == WHICH_DICE:
            worth = _worth_of_dice(track, lookup, game, answer, players)
        else:
            worth = _worth_of(track, lookup, game, answer, players)
        if math.isnan(worth):
            return usual
        if worth > best_worth or (worth == best_worth and answer == usual):
            best, best_worth = answer, worth
    players.expert.has_just_chosen = players.expert.rate > 0
    return best


def _worth_of_dice(track: Track, lookup: Lookup, game: Game, dice: int, players: Players) -> float:
    ready, thrown, moves, mean = players.with_dice, players.thrown, players.next_moves, 0.0
    copy_record(ready, game)
    apply(track, ready, dice)
    for throw in range(first_outcome(track, ready), last_outcome(track, ready) + 1):
        chance = chance_of(track, ready, throw)
        if chance == 0:
            continue
        copy_record(thrown, ready)
        apply(track, thrown, throw)
        if thrown.question != WHICH_MOVE:  # the throw was void, or the pawn is held
            mean += chance * _worth_of(track, lookup, ready, throw, players)
            continue
        legal_moves(track, thrown, moves)
        best = -math.inf
        for index in range(moves.count):
            best = max(best, _worth_of(track, lookup, thrown, moves.answers[index] + 0, players))
        mean += chance * best
    return mean


def _worth_of(track: Track, lookup: Lookup, game: Game, answer: int, players: Players) -> float:
    """To the mover. It is nan if it is to be looked up, and the solved game leaves it out."""
    outcomes, mean = players.outcomes, 0.0
    after = outcomes.game
    while next_outcome(track, game, answer, outcomes):
        if players.styles[game.seat] == EXPERT:
            judge(track, after, players.expert)
            mean += outcomes.chance * players.expert.outlook[game.seat]
            continue
        at = len(lookup.values) - 1
        if after.question != OVER:
            at = position_of(track, lookup.places, after)
        value = math.nan if at == ABSENT else float(lookup.values[at])
        turns_passed = after.round - game.round if game.players == 1 else 0
        mean += outcomes.chance * ((value if after.seat == game.seat else -value) - turns_passed)
    return mean
