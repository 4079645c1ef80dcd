"""A race board. One that exists is valid; it may still be impossible to finish."""

import math
from typing import Literal

from msgspec import field

from ..board import Board, Value, require_few_moves
from ..dice import MAX_DICE, MAX_FACE, Dice
from ..errors import BoardError, require, require_within

MAX_SQUARES = 10_000
MAX_MISSED_TURNS = 10


class Jump(Value, frozen=True):
    """A ladder or a chute. A locked one is left alone when a board is designed."""

    source: int = field(name="from")
    to: int
    chance: float = 1.0
    locked: bool = False

    @property
    def is_ladder(self) -> bool:
        return self.to > self.source

    @property
    def kind(self) -> str:
        return "ladder" if self.is_ladder else "chute"

    def __str__(self) -> str:
        return f"{self.kind} from {self.source} to {self.to}"


class Miss(Value, frozen=True, tag_field="effect", tag="miss"):
    square: int
    turns: int = 1


class Again(Value, frozen=True, tag_field="effect", tag="again"):
    square: int


Special = Miss | Again


class RaceRules(Value, frozen=True):
    start: Literal[0, 1] = 0
    finish: Literal["exact", "overshoot", "bounce"] = "exact"
    chain: bool = False
    again_on: tuple[int, ...] = ()
    third_in_a_row: Literal["play", "void", "restart"] = "play"
    enter_on: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        most = MAX_DICE * MAX_FACE
        for total in self.again_on + self.enter_on:
            require_within(total, -most, most, "A total in again_on or enter_on")
        require(
            not self.enter_on or self.start == 0,
            "A roll to enter (enter_on) needs tokens to start off the board (start 0)",
        )

    @property
    def runs(self) -> int:
        """How many lengths of a run of `again_on` totals must be told apart."""
        return 3 if self.again_on and self.third_in_a_row != "play" else 1


class RaceBoard(Board, frozen=True, kw_only=True, tag="race"):
    squares: int
    columns: int | None = None
    look: Literal["chutes", "snakes"] = "chutes"
    seconds_per_turn: int | float = 10
    dice: Dice = Dice.parse("1d6")
    rules: RaceRules = RaceRules()
    jumps: tuple[Jump, ...] = ()
    specials: tuple[Special, ...] = ()
    labels: dict[int, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        super().__post_init__()
        require_within(self.squares, 2, MAX_SQUARES, "The number of squares")
        require_within(self.width, 1, MAX_SQUARES, "The number of columns")
        require_within(self.seconds_per_turn, 0.1, 3600, "The seconds per turn")
        for square in self.labels:
            require_within(square, 1, self.squares, "The square of a label")
        for jump in self.jumps:
            self._check_jump(jump)
        for special in self.specials:
            require_within(special.square, 1, self.squares - 1, "A miss or roll-again square")
            if isinstance(special, Miss):
                what = f"The turns missed on square {special.square}"
                require_within(special.turns, 1, MAX_MISSED_TURNS, what)
        self._check_one_thing_per_square()
        if self.rules.chain:
            self._check_no_ring()
        waits = sum(special.turns for special in self.specials if isinstance(special, Miss))
        require_few_moves(self.squares * self.rules.runs + waits, len(self.dice.totals()[0]))

    @property
    def width(self) -> int:
        """The squares in a row."""
        return round(math.sqrt(self.squares)) if self.columns is None else self.columns

    def jump_from(self, square: int) -> Jump | None:
        return next((jump for jump in self.jumps if jump.source == square), None)

    def special_on(self, square: int) -> Special | None:
        return next((special for special in self.specials if special.square == square), None)

    def _check_jump(self, jump: Jump) -> None:
        if jump.source == jump.to:
            raise BoardError(f"The jump from {jump.source} ends where it starts")
        if not 1 <= jump.source < self.squares:
            raise BoardError(f"The {jump} must start on a square from 1 to {self.squares - 1}")
        if not self.rules.start <= jump.to <= self.squares:
            raise BoardError(
                f"The {jump} must end on a square from {self.rules.start} to {self.squares}"
            )
        if not 0 < jump.chance <= 1:
            raise BoardError(f"The {jump} needs a chance above 0 and at most 1, not {jump.chance}")

    def _check_one_thing_per_square(self) -> None:
        held: dict[int, Jump | Special] = {}
        things: tuple[Jump | Special, ...] = (*self.jumps, *self.specials)
        for thing in things:
            square = thing.source if isinstance(thing, Jump) else thing.square
            if square in held:
                raise BoardError(
                    f"Square {square} cannot hold both {_words(held[square])} and {_words(thing)}"
                )
            held[square] = thing

    def _check_no_ring(self) -> None:
        onward = {jump.source: jump.to for jump in self.jumps}
        while onward:
            square, path = next(iter(onward)), []
            while square in onward:
                path.append(square)
                square = onward.pop(square)
            if square in path:
                ring = " → ".join(map(str, [*path[path.index(square) :], square]))
                raise BoardError(f"Chained jumps go round in a ring: {ring}")


def _words(thing: Jump | Special) -> str:
    if isinstance(thing, Jump):
        return f"a {thing.kind} to {thing.to}"
    return "a missed turn" if isinstance(thing, Miss) else "a roll again"
