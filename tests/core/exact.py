"""Arithmetic in exact fractions for the naive players."""

from collections import defaultdict
from decimal import Decimal
from fractions import Fraction
from itertools import product
from math import prod


def dice_faces(dice):
    """Each way that the dice can fall, and its chance, from the `dice` of a board file."""
    if isinstance(dice, str):
        count, sides = dice.split("d")
        dice = {"faces": range(1, int(sides) + 1), "count": int(count or 1)}
    weights = [Fraction(weight) for weight in dice.get("weights", [1] * len(dice["faces"]))]
    die = [(face, w / sum(weights)) for face, w in zip(dice["faces"], weights, strict=True) if w]
    for throw in product(die, repeat=dice.get("count", 1)):
        faces, chances = zip(*throw, strict=True)
        yield faces, prod(chances)


def dice_throws(dice):
    """The chance of each (total, is a double)."""
    throws = defaultdict(Fraction)
    for faces, chance in dice_faces(dice):
        throws[sum(faces), len(faces) > 1 and len(set(faces)) == 1] += chance
    return throws


def decimal(fraction):
    """Rounded to the digits of the decimal context."""
    return Decimal(fraction.numerator) / fraction.denominator


def reach(starts, neighbours):
    seen, waiting = set(starts), list(starts)
    while waiting:
        fresh = set(neighbours(waiting.pop())) - seen
        seen |= fresh
        waiting += fresh
    return seen


def solve(links, gains):
    """x[a] = gains[a] + the sum of links[a][b] × x[b], where each x and gain is a dict of sums.

    Both arguments are used up.
    """
    order = sorted(links, reverse=True)
    for index, state in enumerate(order):
        leaving = 1 - links[state].pop(state, 0)
        for row in (links[state], gains[state]):
            for key in row:
                row[key] /= leaving
        for other in order[index + 1 :]:
            if chance := links[other].pop(state, 0):
                _add(links[other], chance, links[state])
                _add(gains[other], chance, gains[state])
    for state in reversed(order):
        for other, chance in links[state].items():
            _add(gains[state], chance, gains[other])
    return gains


def _add(row, times, other):
    for key, amount in other.items():
        row[key] += times * amount
