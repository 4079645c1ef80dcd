"""The mean number of rolls that independent tokens make before one of them wins.

A seat takes its n-th turn if no seat before it has finished by its n-th, and none after it by its
(n-1)-th. That does not depend on the token itself, whose spread gives the rolls in that turn. Once
it can make little difference, the mean rolls a turn over all that is left serve for the rest.
"""

import math

import numpy as np

from ...arrays import Floats
from ...markov.fundamental import fundamental
from ...markov.independent import Independent
from ...progress import checkpoint
from .chain import RaceChain

_BLOCK = 64
_TOLERANCE = 1e-10
_LOOSEST = 1e-6  # when the work runs out
_MOST_TURNS = 200_000
_MOST_WORK = 4e9


def mean_rolls(chain: RaceChain, race: Independent) -> float:
    """The mean rolls of all seats together, or nan if it cannot be found in the work allowed."""
    seats = race.seats
    if not race.certain or not math.isfinite(race.mean):
        return race.mean
    wins = race.wins if len(seats) > 1 else [1.0]
    turns = race.mean - np.cumsum([0, *wins[:-1]])  # the last round stops at the winner
    if chain.rolls_once_a_turn:
        return float(turns.sum())
    to_go = chain.total(chain.states.rolls[chain.edges.source])
    if len(seats) == 1:
        return float(to_go[seats[0].start])
    columns = np.array(
        [np.arange(len(to_go)) != chain.goal, _rolls_in_a_turn(chain), chain.to_go, to_go]
    )
    columns = np.nan_to_num(columns)  # such states are out of these tokens' reach
    return sum(
        _rolls_of_seats(chain, race, start, turns, columns)
        for start in {seat.start for seat in seats}
    )


def _rolls_of_seats(
    chain: RaceChain, race: Independent, start: int, turns: Floats, columns: Floats
) -> float:
    """The rolls of the seats that begin in `start`, given the mean `turns` that each seat takes.

    `columns` has, by state: 1 unless finished, the rolls in a turn, the turns and the rolls to go.
    """
    seats = [index for index, seat in enumerate(race.seats) if seat.start == start]
    steps = chain.turns_from(start)
    spread, columns = steps.on(start), columns[:, steps.states]
    is_playing, rolls_in_turn, turns_to_go, rolls_to_go = columns
    whole, rolls, pace = float(turns[seats].sum()), 0.0, 1.0
    remaining, error, block = whole, math.inf, np.empty((_BLOCK, 2))
    for first in range(0, int(min(_MOST_TURNS, _MOST_WORK / steps.effort)), _BLOCK):
        for turn in range(_BLOCK):
            checkpoint()
            block[turn] = columns[:2] @ spread
            spread = spread @ steps.matrix if steps.is_small else steps.step(spread)
        spread[spread < 1e-200] = 0  # subnormal numbers are very slow
        these = first + np.arange(_BLOCK + 1.0)
        left = np.array([seat.lengths.at(these).left for seat in race.seats])
        reached = sum(left[:s, 1:].prod(axis=0) * left[s + 1 :, :-1].prod(axis=0) for s in seats)
        played, rolled = np.asarray(reached) @ block
        rolls, remaining = rolls + rolled, remaining - played
        if not (played > 0 and spread @ is_playing > 0):
            return float(rolls)
        playing = spread * is_playing
        ahead = chain.edges.reachable(chain.edges.mask(steps.states[playing > 0]))[steps.states]
        paces = rolls_in_turn[ahead & (is_playing > 0)]
        pace, error = rolled / played, remaining * float(np.ptp(paces))
        if chain.certain[start]:
            pace = float(rolls_to_go @ spread / (turns_to_go @ spread))
            surplus = np.abs(rolls_to_go - pace * turns_to_go)[ahead].max()
            misplaced = _most_misplaced(playing, steps.step(playing), is_playing)
            error = min(error, np.asarray(reached)[-1] * surplus * misplaced)
        if error <= _TOLERANCE * whole:
            break
    return float(rolls + pace * remaining) if error <= _LOOSEST * whole else math.nan


def _most_misplaced(spread: Floats, following: Floats, playing: Floats) -> float:
    """The most chance that can ever lie otherwise than if the spread kept its shape.

    Times the largest surplus of rolls to come over turns to come at the mean pace, it bounds the
    error of using that pace, by summation by parts.
    """
    left, finished = float(spread.sum()), float(following @ (1 - playing))
    drift = float(np.abs(following * playing - spread * (1 - finished / left)).sum())
    return left * min(drift / finished, 1.0) if finished > 0 else left


def _rolls_in_a_turn(chain: RaceChain) -> Floats:
    """By state, the mean rolls in the coming turn. One that never ends counts as one roll."""
    within = fundamental(chain.edges, ~chain.endless_turn, chain.ends_turn, chain.square_of)
    return within.totals(chain.states.rolls.astype(float))
