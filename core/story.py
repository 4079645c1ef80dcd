"""One played game, roll by roll, in the terms that playback needs for any game."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Leg:
    """A stretch of movement: `steps` square by square, along a jump, or through the air."""

    kind: Literal["walk", "jump", "fly"]
    start: int
    end: int
    steps: int = 0


@dataclass(frozen=True)
class Beat:
    """One roll, or one missed turn. `remark` names briefly the rule that came into play."""

    seat: int
    round: int
    faces: tuple[int, ...]
    legs: tuple[Leg, ...]
    squares: tuple[int, ...]  # of every seat, afterwards
    words: str
    remark: str = ""


@dataclass(frozen=True)
class Story:
    start: tuple[int, ...]
    beats: tuple[Beat, ...]
    ending: str

    def squares_after(self, beats: int) -> tuple[int, ...]:
        return self.beats[beats - 1].squares if beats else self.start


def rolled(seat: int, faces: tuple[int, ...]) -> str:
    total = "" if len(faces) == 1 else f" = {sum(faces)}"
    return f"Player {seat + 1} rolls {' + '.join(map(str, faces))}{total}"
