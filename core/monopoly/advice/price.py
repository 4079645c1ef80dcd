"""Finding the price at which two choices are equally good."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from ..board.parts import Money
from ..games.bank import tidy
from ..games.series import FIRST_HEAT
from ..games.tally import Estimate

PRICING_GAMES = 40  # with fewer, a price is little better than a guess

# What paying a price gains, from at most so many games or else from all. It falls as that rises.
Edge = Callable[[Money, int | None], Estimate]


@dataclass(frozen=True)
class Price:
    """`beyond` is 1 if the true price is above all that can be paid, and -1 if it is below."""

    amount: Money
    se: float = math.nan
    beyond: int = 0


def break_even(edge: Edge, low: Money, high: Money, coin: float) -> Price:
    """Halve the range while a few games tell which way to go; then interpolate with all of them."""

    def rounded(price: float) -> Money:
        return tidy(min(max(round(round(price / coin) * coin, 9), least), most))

    least, most = low, high
    while low < (middle := rounded((low + high) / 2)) < high and high - low > 8 * coin:
        scouted = edge(middle, FIRST_HEAT)
        if not scouted.settled:
            break
        low, high = (middle, high) if scouted.mean > 0 else (low, middle)
    at_middle = edge(middle, None)
    if not at_middle.mean:
        return Price(middle)
    # A few games can mislead, so the limit is there to fall back on.
    near, at_near = middle, at_middle
    for far in (high, most) if at_middle.mean > 0 else (low, least):
        at_far = edge(far, None)
        if at_far.mean * at_middle.mean <= 0:
            slope = (at_far.mean - at_near.mean) / (far - near)
            se = max(at_near.se, at_far.se) / abs(slope)
            return Price(rounded(near - at_near.mean / slope), se)
        near, at_near = far, at_far
    return Price(tidy(near), beyond=int(math.copysign(at_near.clear, at_near.mean)))
