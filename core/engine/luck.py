"""Random numbers that are the same compiled or not, and cost almost nothing to seed.

This is Chris Doty-Humphrey's generator sfc32. It works in 32 bits, so Python's integers and the
processor's agree.
"""

from dataclasses import dataclass
from hashlib import blake2b

_MASK = 2**32 - 1
_WARM_UP = 12  # numbers thrown away, after which close seeds have nothing in common


@dataclass(slots=True)
class Luck:
    a: int = 0
    b: int = 0
    c: int = 0
    counter: int = 0


def engine_seed(seed: int) -> int:
    """Any whole number as one of 63 bits, which compiled code can take."""
    return int.from_bytes(blake2b(str(seed).encode(), digest_size=8).digest()) >> 1


def seed_luck(luck: Luck, seed: int, game: int, stream: int) -> None:
    """Begin one stream of one game, from an `engine_seed`. Streams are independent."""
    luck.a = (seed ^ game) & _MASK
    luck.b = ((seed >> 32) ^ (game >> 32)) & _MASK
    luck.c = stream & _MASK
    luck.counter = 1
    for _ in range(_WARM_UP):
        _next_bits(luck)


def uniform(luck: Luck) -> float:
    """From 0 up to, but never, 1."""
    return _next_bits(luck) / (_MASK + 1)


def below(luck: Luck, count: int) -> int:
    """One of 0 to `count` - 1, all equally likely."""
    return (_next_bits(luck) * count) >> 32


def _next_bits(luck: Luck) -> int:
    bits = (luck.a + luck.b + luck.counter) & _MASK
    luck.counter = (luck.counter + 1) & _MASK
    luck.a = luck.b ^ (luck.b >> 9)
    luck.b = (luck.c + (luck.c << 3)) & _MASK
    luck.c = (((luck.c << 21) | (luck.c >> 11)) + bits) & _MASK
    return bits
