"""The open question of a game, as it is put to a person."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

Answer = Mapping[str, Any]  # in the words of the file


@dataclass(frozen=True)
class Option:
    """One answer. Those with the same `menu` are listed together under that word."""

    words: str
    answer: Answer
    menu: str = ""
    squares: tuple[int, int] | None = None  # a click on the board gives it: from and to
    needs: str = ""  # "amount", which is typed, or "trade", which is put together in a dialog


@dataclass(frozen=True)
class RealDice:
    """What can be read off dice that were really thrown: each of `count` faces, or their total."""

    faces: tuple[int, ...]
    count: int = 1
    are_totals: bool = False
    stem: Answer = field(default_factory=dict)

    def answer(self, faces: Sequence[int]) -> Answer:
        return {**self.stem, **({"total": faces[0]} if self.are_totals else {"faces": [*faces]})}


@dataclass(frozen=True)
class Amount:
    name: str
    usual: float
    most: float
    currency: str


@dataclass(frozen=True)
class Prompt:
    """The big button gives the `usual` answer, or else is called `leave_it` and lets the app."""

    words: str
    detail: str = ""  # a line, or two with the chief one first
    leave_it: str = ""
    usual: Option | None = None
    others: tuple[Option, ...] = ()
    dice: RealDice | None = None
    amount: Amount | None = None

    @property
    def options(self) -> tuple[Option, ...]:
        return (self.usual, *self.others) if self.usual else self.others
