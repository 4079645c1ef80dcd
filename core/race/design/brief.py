"""What is asked of a design, and what comes back."""

from dataclasses import dataclass
from typing import Literal

from ..board import RaceBoard

TOLERANCE = 0.01


@dataclass(frozen=True)
class Brief:
    """Rounds and minutes are for the board's players and seconds per turn.

    `ladders` and `chutes` are exact and `most_jumps` is a limit; all count locked jumps too.
    `steady` asks for the least deviation that meets the target; `any_layout` drops good looks.
    """

    target: float
    unit: Literal["turns", "rounds", "minutes"] = "turns"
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
    """`achieved` is in the brief's unit, from a full solve; `sd` is of turns alone."""

    board: RaceBoard
    achieved: float
    sd: float
    met: bool
