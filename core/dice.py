"""Dice and spinners, and the exact chance of each total."""

import math
import re
from dataclasses import dataclass
from functools import lru_cache
from random import Random

import numpy as np
from msgspec import Struct

from .arrays import Floats, Ints
from .errors import BoardError, require, require_within

MAX_DICE = 10
MAX_FACES = 100
MAX_FACE = 10_000


@dataclass(frozen=True)
class Throw:
    """What matters about a roll: its total, and whether it is a double."""

    total: int
    double: bool
    chance: float


class Dice(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """`count` equal dice, each showing one of `faces` in proportion to `weights`."""

    faces: tuple[int, ...]
    weights: tuple[int | float, ...] | None = None
    count: int = 1

    def __post_init__(self) -> None:
        require_within(self.count, 1, MAX_DICE, "The number of dice")
        require_within(len(self.faces), 1, MAX_FACES, "The number of faces on the dice")
        for face in self.faces:
            require_within(face, -MAX_FACE, MAX_FACE, "A face of the dice")
        if self.weights is not None:
            require(
                len(self.weights) == len(self.faces),
                f"The dice have {len(self.faces)} faces but {len(self.weights)} weights",
            )
            require(
                all(0 <= weight < 1e308 for weight in self.weights),
                "The weights of the dice must be finite and at least 0",
            )
            require(any(self.weights), "The weights of the dice are all 0")

    @classmethod
    def parse(cls, text: str) -> "Dice":
        """Read "2d6", or "d15" for a spinner."""
        match = re.fullmatch(r"([0-9]{0,9})d([0-9]{1,9})", text.strip().lower())
        if not match:
            raise BoardError(f'The dice {text!r} are not of the form "1d6", "2d6" or "d15"')
        sides = int(match[2])
        require_within(sides, 1, MAX_FACES, "The number of faces on the dice")
        return cls(tuple(range(1, sides + 1)), count=int(match[1] or 1))

    @property
    def notation(self) -> str | None:
        """The form that `parse` reads, if these dice have one."""
        plain = self.weights is None and self.faces == tuple(range(1, len(self.faces) + 1))
        return f"{self.count}d{len(self.faces)}" if plain else None

    @property
    def are_coins(self) -> bool:
        """Whether each shows 0 or 1, equally often."""
        return self.chances == {0: 0.5, 1: 0.5}

    def __str__(self) -> str:
        if self.notation:
            return self.notation
        kind = "loaded " if self.weights and len(set(self.weights)) > 1 else ""
        what = f"a {kind}spinner" if self.count == 1 else f"{self.count} {kind}dice"
        return f"{what} of {', '.join(map(str, self.faces))}"

    @property
    def chances(self) -> dict[int, float]:
        """The chance of each face that can come up on one die."""
        weights = self.weights or (1,) * len(self.faces)
        largest = max(weights)
        whole = math.fsum(weight / largest for weight in weights)
        chances: dict[int, float] = {}
        for face, weight in zip(self.faces, weights, strict=True):
            if weight:
                chances[face] = chances.get(face, 0.0) + weight / largest / whole
        return chances

    @property
    def mean(self) -> float:
        return self.count * math.fsum(face * chance for face, chance in self.chances.items())

    def totals(self) -> tuple[Ints, Floats]:
        """Every possible total, rising, and its chance."""
        totals, chances = _totals(self)
        return totals.copy(), chances.copy()

    def throws(self) -> list[Throw]:
        """Every possible total, apart for doubles (all of two or more dice equal)."""
        doubles, others = _convolve(self)
        return [Throw(total, False, chance) for total, chance in others.items()] + [
            Throw(total, self.count > 1, chance) for total, chance in doubles.items()
        ]

    def roll(self, rng: Random) -> tuple[int, ...]:
        return tuple(rng.choices(self.faces, self.weights, k=self.count))

    def roll_of(self, total: int, rng: Random) -> tuple[int, ...]:
        """A roll, given that it comes to `total`."""
        if self.count == 1:
            return (total,)
        others = Dice(self.faces, self.weights, self.count - 1)
        rest = dict(zip(*(each.tolist() for each in others.totals()), strict=True))
        fits = {face: chance for face, chance in self.chances.items() if total - face in rest}
        weights = [max(chance * rest[total - face], 1e-300) for face, chance in fits.items()]
        (face,) = rng.choices(list(fits), weights)
        return face, *others.roll_of(total - face, rng)


@lru_cache(maxsize=8)
def _totals(dice: Dice) -> tuple[Ints, Floats]:
    """Every total and its chance. Cached, since each edit of a board counts the totals."""
    doubles, others = _convolve(dice)
    totals = sorted(doubles.keys() | others.keys())
    chances = [doubles.get(total, 0.0) + others.get(total, 0.0) for total in totals]
    return np.array(totals), np.array(chances)


@lru_cache(maxsize=8)
def _convolve(dice: Dice) -> tuple[dict[int, float], dict[int, float]]:
    """Chances by total with all dice equal, and with some unequal, adding one die at a time."""
    chances = dice.chances
    low = min(chances)
    width = max(chances) - low
    offsets = np.array(list(chances)) - low
    single = np.array(list(chances.values()))
    # Row 1 counts ways, so that a total whose chance underflows is still known to be possible.
    die = np.array([single, np.ones_like(single)])
    mixed = np.zeros((2, width + 1))
    for thrown in range(1, dice.count):
        grown = np.zeros((2, width * (thrown + 1) + 1))
        for index, offset in enumerate(offsets):
            face = die[:, index, None]
            grown[:, offset : offset + mixed.shape[1]] += face * mixed
            other = offsets != offset
            grown[:, offsets[other] * thrown + offset] += face * die[:, other] ** thrown
        mixed = grown
    equal = {face * dice.count: chance**dice.count for face, chance in chances.items()}
    possible = np.flatnonzero(mixed[1])
    totals = (possible + low * dice.count).tolist()
    return equal, dict(zip(totals, mixed[0, possible].tolist(), strict=True))
