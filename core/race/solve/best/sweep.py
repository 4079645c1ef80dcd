"""Working out each position's value anew from those that follow it. This code is compiled.

Where a game may never end, a value is complex: its imaginary part, the chance that the game does
end, is carried along with the choices that its real part makes.
"""

import math
from typing import Any, NamedTuple

from numpy import uint64 as uint
from numpy.typing import NDArray

from .plans import (
    END_CHANCE,
    END_STEP,
    ENDS_DICE,
    ENDS_MOVE,
    ENDS_POSITION,
    ENDS_SHARED,
    ENDS_THROW,
    NEW_CHANCE,
    POSITION,
    TURN_PASSES,
    WIDTH,
    Plans,
)

Values = NDArray[Any]  # by position, and last the value of winning

TIE = 1e-7  # of two choices as close as this, the one that is likelier to end the game is made


class Goal(NamedTuple):
    """When the turn passes, a value is multiplied by `sign`, and `cost` is taken from it."""

    sign: float
    cost: float
    is_search: bool  # then only a value's sign is kept: whether a win can be reached


def sweep(plans: Plans, values: Values, per_run: int, goal: Goal) -> float:
    """Gives the greatest change. Indexes are unsigned, which spares a test at each use."""
    heads, targets, strides, flags_of, chances = plans
    change, first_step, first_chance = 0.0, uint(0), uint(0)
    zero = values[-1] * 0.0
    for plan in range(len(heads)):
        end_step = uint(heads[plan, END_STEP])
        for column in range(uint(heads[plan, WIDTH])):
            position, next_chance = uint(heads[plan, POSITION] + column), first_chance
            move = shared = dice = zero
            best_move = best_dice = zero - math.inf
            for step in range(first_step, end_step):
                flags = flags_of[step]
                value = values[uint(targets[step] + strides[step] * column)] + zero
                if flags & TURN_PASSES:
                    value = goal.sign * value.conjugate() - goal.cost
                next_chance += uint(flags & NEW_CHANCE)
                move += chances[next_chance - uint(1)] * value
                if flags < ENDS_MOVE:
                    continue
                best_move, move = _better(best_move, move), zero
                if flags < ENDS_THROW:
                    continue
                dice, best_move = dice + best_move, zero - math.inf
                if flags < ENDS_SHARED:
                    continue
                if flags < ENDS_DICE:
                    shared = dice
                    continue
                best_dice, dice = _better(best_dice, dice), shared
                if flags >= ENDS_POSITION:
                    before = values[position]
                    values[position] = _sign(best_dice) if goal.is_search else best_dice
                    if values[position] != before:
                        change = max(change, abs(values[position] - before))
                    position, best_dice = position + uint(per_run), zero - math.inf
        first_step, first_chance = end_step, uint(heads[plan, END_CHANCE])
    return change


def _better(one: Any, other: Any) -> Any:
    if isinstance(one, complex):
        return one if one.real + TIE * one.imag > other.real + TIE * other.imag else other
    return max(one.real, other.real)


def _sign(value: Any) -> float:
    """1, 0 or -1, but -inf stays as it is."""
    return float(value.real / abs(value) if 0 < abs(value) < math.inf else value.real)
