"""What a kind of game must supply to be played."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, fields, is_dataclass
from functools import cache
from operator import attrgetter
from random import Random
from typing import Any, Generic, Literal, TypeVar

import msgspec

from ..board import Seat
from ..errors import BoardError, in_plain_words
from ..story import Roll, Story
from ..words import one_line
from .prompt import Answer, Prompt

S = TypeVar("S")
T = TypeVar("T")

LONGEST_NAME = 20  # in a question, which must fit on one line
MAX_ROLLS = 5_000  # then a game is cut off

# A throw of the dice, or the card that stands for one; any other chance; and a player's choice.
Asking = Literal["throw", "chance", "decision"]


@dataclass(frozen=True, eq=False)
class Step(Generic[S]):
    """An answer, and the game as it then stands. Nothing changes `state` afterwards.

    The story keeps its first `told` rolls and goes on with `rolls`, so a roll that is still in
    hand is told again by the step that adds to it.
    """

    answer: Answer
    state: S
    seat: int  # who is asked next
    asking: Asking
    told: int = 0
    rolls: tuple[Roll, ...] = ()
    ending: str = ""  # once there is nothing more to ask
    opens_roll: bool = False
    is_correction: bool = False

    @property
    def length(self) -> int:
        """The number of lines in the story so far."""
        return self.told + len(self.rolls)


class Referee(ABC, Generic[S]):
    """For one board and its seats. Any thread may ask it anything."""

    def __init__(self, seats: Sequence[Seat]) -> None:
        self.seats = tuple(seats)
        self.names = tuple(name_of(seats, seat) for seat in range(len(seats)))

    def is_person(self, seat: int) -> bool:
        return self.seats[seat].style is None

    @abstractmethod
    def opening(self) -> Step[S]: ...

    @abstractmethod
    def after(self, step: Step[S], answer: Answer) -> Step[S]:
        """An answer that the rules do not allow is an error."""

    @abstractmethod
    def act(self, step: Step[S], rng: Random) -> Step[S]:
        """The app answers: by chance, or in the style of the seat."""

    @abstractmethod
    def prompt(self, step: Step[S]) -> Prompt: ...

    @abstractmethod
    def describe(self, step: Step[S], answer: Answer) -> str:
        """A decision in a few words, such as "buy Boardwalk"."""

    @abstractmethod
    def story(self, opening: Step[S], rolls: tuple[Roll, ...], ending: str) -> Story: ...

    @property
    def is_cold(self) -> bool:
        """Whether the computers would play better after `warm_up`. They never keep people waiting
        for it, but play more simply meanwhile."""
        return False

    def warm_up(self) -> None:
        """It may take long."""

    def goes_without_saying(self, step: Step[S]) -> Answer | None:
        """The answer to a question that is not worth putting to a person."""
        return None

    def written(self, steps: Sequence[Step[S]]) -> list[Answer]:
        """The entries of the file's key `played`."""
        return [step.answer for step in steps]

    def read(self, step: Step[S], entry: Answer) -> Iterator[Step[S]]:
        """The steps that one of those entries stands for."""
        yield self.after(step, entry)

    def is_within_roll(self, step: Step[S]) -> bool:
        """Whether the open question belongs to the last roll, and not to the next."""
        return step.asking != "throw"


def name_of(seats: Sequence[Seat], seat: int) -> str:
    return one_line(seats[seat].name, LONGEST_NAME) or f"Player {seat + 1}"


def parsed(answer: object, kind: type[T]) -> T:
    try:
        return msgspec.convert(answer, kind, str_keys=True)
    except msgspec.ValidationError as error:
        raise BoardError(in_plain_words(str(error))) from None


def duplicate(record: T) -> T:
    """A deep copy of one of the engine's records, many times quicker than `deepcopy`."""
    if isinstance(record, list):
        is_nested = record and not isinstance(record[0], int | float)
        return [duplicate(each) for each in record] if is_nested else record.copy()  # type: ignore[return-value]
    return _copier(type(record))(record)  # type: ignore[arg-type, no-any-return]


@cache
def _copier(kind: Any) -> Callable[[Any], Any]:
    if not is_dataclass(kind):
        return lambda value: value
    make: Any = kind
    values = attrgetter(*(each.name for each in fields(kind)))
    return lambda record: make(
        *[each if isinstance(each, int | float) else duplicate(each) for each in values(record)]
    )
