"""Finding the price at which two choices are equally good."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from ...markov.estimate import Estimate
from ..board.parts import Money
from ..rules.setup import tidy

_SCOUTING_GAMES = 600

# What paying a price gains, as so many games show. It falls as the price rises.
Edge = Callable[[Money, int], Estimate]


@dataclass(frozen=True)
class Price:
    """`beyond` is 1 if the true price is above all that can be paid, and -1 if it is below."""

    amount: Money
    se: float = math.nan
    beyond: int = 0


def break_even(edge: Edge, low: Money, high: Money, coin: float, games: int) -> Price:
    """Halve the range while a few games tell which way to go; then interpolate with all of them."""

    def rounded(price: float) -> Money:
        return tidy(min(max(round(round(price / coin) * coin, 9), least), most))

    least, most = low, high
    while low < (middle := rounded((low + high) / 2)) < high and high - low > 8 * coin:
        scouted = edge(middle, min(_SCOUTING_GAMES, games))
        if not scouted.settled:
            break
        low, high = (middle, high) if scouted.mean > 0 else (low, middle)
    at_middle = edge(middle, games)
    if not at_middle.mean:
        return Price(middle)
    # A few games can mislead, so the limit is there to fall back on.
    near, at_near = middle, at_middle
    for far in (high, most) if at_middle.mean > 0 else (low, least):
        at_far = edge(far, games)
        if at_far.mean * at_middle.mean <= 0:
            slope = (at_far.mean - at_near.mean) / (far - near)
            se = max(at_near.se, at_far.se) / abs(slope)
            return Price(rounded(near - at_near.mean / slope), se)
        near, at_near = far, at_far
    if not at_near.clear:
        return Price(tidy(near))
    return Price(tidy(near), beyond=1 if at_near.mean > 0 else -1)
