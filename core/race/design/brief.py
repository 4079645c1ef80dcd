"""What is asked of a design, and what comes back."""

from dataclasses import dataclass
from typing import Literal

from ...words import percent
from ..board import RaceBoard

TOLERANCE = 0.01

Measure = Literal["turns", "rounds", "minutes"]


@dataclass(frozen=True)
class Brief:
    """Rounds and minutes are for the board's players and seconds per turn.

    `ladders` and `chutes` are exact and `most_jumps` is a limit; all count locked jumps too.
    `steady` asks for the least deviation that meets the target; `any_layout` drops good looks.
    """

    target: float
    unit: Measure = "turns"
    ladders: int | None = None
    chutes: int | None = None
    most_jumps: int | None = None
    steady: bool = False
    any_layout: bool = False


@dataclass(frozen=True)
class Effort:
    """With `steps` the clock is never read, so the result repeats for a seed."""

    seed: int = 0
    seconds: float | None = None
    steps: int | None = None


@dataclass(frozen=True)
class Design:
    """`achieved` is in `unit`, from a full solve; `sd` is of turns alone.

    On a board with wells, where a token alone may never finish, a target in turns stands for
    rounds, and the length is that of the games that end. `deadlock` is the chance of the others.
    """

    board: RaceBoard
    achieved: float
    sd: float
    met: bool
    unit: Measure = "turns"
    deadlock: float = 0.0

    @property
    def measure(self) -> str:
        """What `achieved` counts, in words."""
        when = f" when it ends ({percent(self.deadlock, 0)} of games deadlock)"
        if self.deadlock:
            return self.unit + when
        return "turns alone" if self.unit == "turns" else self.unit
