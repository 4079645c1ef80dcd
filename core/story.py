"""One played game, roll by roll, in the terms that playback needs for any game."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Move:
    """A stretch of movement: `steps` square by square, along a jump, or through the air.

    It moves a pawn of whoever rolled, unless `seat` names another, such as one that was bumped.
    A seat's pawns are all alike, so the one that moves is any of them that stands on `start`.
    """

    kind: Literal["walk", "jump", "fly"]
    start: int
    end: int
    steps: int = 0
    seat: int | None = None


@dataclass(frozen=True)
class ShownCard:
    """A card turned up `after` so many of a roll's moves. It may bear `marks` of a colour."""

    text: str
    colour: str | None = None
    marks: int = 1
    after: int = 0


@dataclass(frozen=True)
class Roll:
    """A roll, a missed turn or a correction. `remark` names briefly the rule that applied."""

    seat: int
    round: int
    faces: tuple[int, ...]
    moves: tuple[Move, ...]
    squares: tuple[int, ...]  # of every pawn afterwards, listed as in `Story.start`
    words: str
    remark: str = ""
    cards: tuple[ShownCard, ...] = ()


@dataclass(frozen=True)
class Story:
    """`start` has the squares of the first seat's `pawns`, then those of the second, and so on.

    Each seat counts squares from its own start, and lists its pawns in any order.
    """

    start: tuple[int, ...]
    rolls: tuple[Roll, ...]
    ending: str  # empty while the game goes on
    pawns: int = field(default=1, kw_only=True)  # of each seat

    def squares_after(self, rolls: int) -> tuple[int, ...]:
        return self.rolls[rolls - 1].squares if rolls else self.start


def thrown_words(faces: Sequence[int]) -> str:
    """Such as "rolls 3 + 4 = 7". Of a handful of dice, as in Ur, only the total."""
    parts = f"{' + '.join(map(str, faces))} = " if 1 < len(faces) <= 3 else ""
    return f"rolls {parts}{sum(faces)}"
