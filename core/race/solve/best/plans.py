"""What can follow each position, as the engine tells it. This code is compiled.

Asking the engine is slow, so it is asked once, and the answer is kept as a *plan*. One plan serves
a whole row of a block, since the rival's private pawns change nothing, and every length of a run.

A plan is a list of steps, one for each outcome of each move of each throw. A step has the position
that follows, its chance, and flags that say which of those lists it ends.
"""

from copy import deepcopy
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ....arrays import Floats, Ints
from ....engine.records import copy_record
from ...rules.chance import chance_of, first_outcome, last_outcome
from ...rules.game import MISSED_TURN, OVER, PASS, THROW, WHICH_MOVE, Game, begin_turn, new_game
from ...rules.moves import Moves, pawn_moves, room_for_moves
from ...rules.outcomes import Outcomes, next_outcome, room_for_outcomes
from ...rules.track import Track
from ...rules.turn import apply
from .index import ABSENT, Index, position_of, side_of
from .positions import Batch
from .sides import Groups

NEW_CHANCE = 1  # otherwise it has that of the step before
TURN_PASSES = 2
ENDS_MOVE = 4
ENDS_THROW = 8
ENDS_SHARED = 16  # the throws so far count for every length of a run
ENDS_DICE = 32
ENDS_POSITION = 64

POSITION, WIDTH, END_STEP, END_CHANCE = range(4)  # the columns of `Plans.heads`

_ANY_THROW, _EARNING_NO_ROLL, _EARNING_A_ROLL = range(3)


class Plans(NamedTuple):
    heads: Ints  # by plan
    target: Ints  # by step: the position that follows the row's first; the last of all is a win
    stride: Ints  # by step: how much further on it is for each next position of the row
    flags: Ints  # by step
    chances: Floats


@dataclass(slots=True)
class Desk:
    """What one thread works on. It counts on past the room that the `Plans` have."""

    game: Game
    thrown: Game
    moves: Moves
    outcomes: Outcomes
    plans: int = 0
    steps: int = 0
    chances: int = 0
    chance: float = 0
    has_left_table: bool = False


def new_desk(track: Track, players: int) -> Desk:
    game = new_game(track, [[track.start] * track.pawns] * players)
    return Desk(game, deepcopy(game), room_for_moves(track), room_for_outcomes(track, game))


def room_for_plans(steps: int) -> Plans:
    heads, target = np.empty((steps, 4), np.uint32), np.empty(steps, np.uint32)
    stride, flags = np.empty((2, steps), np.uint8)
    return Plans(heads, target, stride, flags, np.empty(steps))


def write_plans(
    track: Track, index: Index, groups: Groups, batch: Batch, desk: Desk, plans: Plans
) -> None:
    """The two blocks of a pair of groups are taken together, since each leads to the other."""
    desk.plans = desk.steps = desk.chances = 0
    desk.chance = -1
    for other in range(batch.first_rival, batch.end_rival):
        for one in range(max(batch.first, other), batch.end):
            blocks = 1 if one == other else desk.game.players
            for member in range(max(index.size[one], index.size[other]) - 1, -1, -1):
                for block in range(blocks):
                    group, rivals = (one, other) if block == 0 else (other, one)
                    if member < index.size[group] and index.block[group, rivals] != ABSENT:
                        _set_up(track, groups, desk.game, group, member, rivals)
                        _write_plan(track, index, index.size[rivals], desk, plans)


def _set_up(track: Track, groups: Groups, game: Game, group: int, member: int, rivals: int) -> None:
    game.seat = groups.seat[group]
    for seat in range(game.players):
        its_group = group if seat == game.seat else rivals
        row = groups.first[its_group] + (member if seat == game.seat else 0)
        side = game.seats[seat]
        for pawn in range(track.pawns):
            side.pawns[pawn] = groups.pawns[row, pawn]
        side.waits = groups.waits[its_group]
        side.is_held = groups.is_held[its_group] > 0
    begin_turn(track, game)
    game.tries = groups.tries[group]


def _write_plan(track: Track, index: Index, width: int, desk: Desk, plans: Plans) -> None:
    game = desk.game
    position = position_of(track, index, game)
    # A run matters only to the throws that earn a roll, so the others are written once.
    shares = index.runs > 1 and game.question == THROW
    for run in range(-1 if shares else 0, index.runs):
        game.run = max(run, 0)
        which = _EARNING_NO_ROLL if run < 0 else _EARNING_A_ROLL if shares else _ANY_THROW
        for dice in range(track.throws.kinds):
            game.dice = dice
            _write_throws(track, index, which, desk, plans)
            _flag(desk, plans, ENDS_SHARED if run < 0 else ENDS_DICE)
        _flag(desk, plans, 0 if run < 0 else ENDS_POSITION)
    if desk.plans < len(plans.heads):
        plans.heads[desk.plans, POSITION] = position
        plans.heads[desk.plans, WIDTH] = width
        plans.heads[desk.plans, END_STEP] = desk.steps
        plans.heads[desk.plans, END_CHANCE] = desk.chances
    desk.plans += 1


def _write_throws(track: Track, index: Index, which: int, desk: Desk, plans: Plans) -> None:
    game, thrown, steps_before = desk.game, desk.thrown, desk.steps
    is_missed = game.question == MISSED_TURN
    if not is_missed:
        game.question = THROW
    first = PASS if is_missed else first_outcome(track, game)
    for throw in range(first, (PASS if is_missed else last_outcome(track, game)) + 1):
        if which != _ANY_THROW and track.throws.earns_roll[throw] != (which == _EARNING_A_ROLL):
            continue
        chance = 1.0 if is_missed else chance_of(track, game, throw)
        if chance == 0:
            continue
        copy_record(thrown, game)
        apply(track, thrown, throw)
        asks = thrown.question == WHICH_MOVE
        if asks:
            pawn_moves(track, thrown, desk.moves)
        for move in range(desk.moves.count if asks else 1):
            before, answer = (thrown, desk.moves.answers[move]) if asks else (game, throw)
            while next_outcome(track, before, answer, desk.outcomes):
                _write_outcome(track, index, chance * desk.outcomes.chance, desk, plans)
            _flag(desk, plans, ENDS_MOVE)
        _flag(desk, plans, ENDS_THROW)
    if desk.steps == steps_before:  # the flags need a step
        _write_step(index.runs * index.per_run, 0, 0.0, desk, plans)
        _flag(desk, plans, ENDS_MOVE | ENDS_THROW)


def _write_outcome(track: Track, index: Index, chance: float, desk: Desk, plans: Plans) -> None:
    game, after = desk.game, desk.outcomes.game
    target, stride = index.runs * index.per_run, 0
    passes = after.seat != game.seat or after.round != game.round
    if after.question != OVER:
        target, stride = position_of(track, index, after), 1
        desk.has_left_table |= target == ABSENT
        if passes:  # the row becomes a column
            stride = index.size[side_of(track, index, after, game.seat)[0]]
    _write_step(target, stride, max(chance, 1e-300), desk, plans)
    _flag(desk, plans, TURN_PASSES if passes else 0)


def _write_step(target: int, stride: int, chance: float, desk: Desk, plans: Plans) -> None:
    is_new = chance != desk.chance
    desk.chance = chance
    desk.chances += is_new
    if desk.steps < len(plans.target):
        plans.target[desk.steps] = target
        plans.stride[desk.steps] = stride
        plans.flags[desk.steps] = NEW_CHANCE if is_new else 0
        plans.chances[desk.chances - 1] = chance
    desk.steps += 1


def _flag(desk: Desk, plans: Plans, flags: int) -> None:
    """Add flags to the latest step."""
    if desk.steps <= len(plans.flags):
        plans.flags[desk.steps - 1] |= flags
