"""Absorbing chains in exact fractions, by plain elimination."""

from collections import defaultdict
from decimal import Decimal
from fractions import Fraction

from ..errors import require
from ..progress import checkpoint

_MOST_BITS = 40_000

Row = dict[int, Fraction]


def solve(links: dict[int, Row], gains: dict[int, Row]) -> dict[int, Row]:
    """X = gains + links · X, for the states in `links`, from each of which play must lead out.

    States are eliminated from the last down. Most moves go a little way forwards, so a row then
    refers only to the few squares at the feet of chutes, and the work stays small.
    """
    links = {a: {b: p for b, p in row.items() if b in links} for a, row in links.items()}
    totals = {state: dict(gains.get(state, {})) for state in links}
    order = sorted(links, reverse=True)
    for index, state in enumerate(order):
        leaving = 1 - links[state].pop(state, Fraction(0))
        require(leaving.denominator.bit_length() < _MOST_BITS, "The fractions are too long")
        for row in (links[state], totals[state]):
            row.update({key: value / leaving for key, value in row.items()})
        for other in order[index + 1 :]:
            if chance := links[other].pop(state, None):
                checkpoint(index / len(order) / 2)
                _add(links[other], chance, links[state])
                _add(totals[other], chance, totals[state])
    for index, state in enumerate(reversed(order)):
        for other, chance in links[state].items():
            checkpoint((1 + index / len(order)) / 2)
            _add(totals[state], chance, totals[other])
    return totals


def product(left: dict[int, Row], right: dict[int, Row]) -> dict[int, Row]:
    rows: dict[int, Row] = defaultdict(dict)
    for state, row in left.items():
        for other, chance in row.items():
            checkpoint()
            _add(rows[state], chance, right[other])
    return dict(rows)


def _add(row: Row, times: Fraction, other: Row) -> None:
    for key, amount in other.items():
        row[key] = row.get(key, 0) + times * amount


def as_written(number: float) -> Fraction:
    """0.1 is a tenth, not the binary number nearest to it."""
    return Fraction(repr(number))


def ratio(fraction: Fraction) -> str:
    """As "p/q". Decimal writes integers of any length, where `str` refuses."""
    return f"{Decimal(fraction.numerator):f}/{Decimal(fraction.denominator):f}"
