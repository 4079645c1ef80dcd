"""The parts of a race board. Each checks what it can without seeing the board."""

from typing import Literal

from msgspec import field

from ...board import MAX_PLAYERS, Value
from ...dice import MAX_DICE, MAX_FACE
from ...errors import require, require_within
from .colours import check_colour

MAX_SQUARES = 10_000
MAX_MISSED_TURNS = 10
MAX_CARDS = 500
MAX_PAWNS = 7
MAX_TRIES = 10
_MAX_TOTAL = MAX_DICE * MAX_FACE


class Jump(Value, frozen=True):
    """A ladder or a chute. A locked one is left alone when a board is designed."""

    source: int = field(name="from")
    to: int
    chance: float = 1.0
    locked: bool = False
    again: bool = False  # taking it earns another roll

    @property
    def is_ladder(self) -> bool:
        return self.to > self.source

    @property
    def kind(self) -> str:
        return "ladder" if self.is_ladder else "chute"

    def __str__(self) -> str:
        return f"{self.kind} from {self.source} to {self.to}"


class _Special(Value, frozen=True, tag_field="effect"):
    square: int

    @property
    def effect(self) -> str:
        return str(self.__struct_config__.tag)


class Miss(_Special, frozen=True, tag="miss"):
    turns: int = 1

    def __post_init__(self) -> None:
        require_within(self.turns, 1, MAX_MISSED_TURNS, f"The turns missed on square {self.square}")


class Again(_Special, frozen=True, tag="again"):
    """The token rolls again."""


class Repeat(_Special, frozen=True, tag="repeat"):
    """The token moves on by the same total: a goose."""


class Hold(_Special, frozen=True, tag="hold"):
    """The token stays until it rolls or draws one of `until`; with none, until it is relieved."""

    until: tuple[int | str, ...] = ()

    def __post_init__(self) -> None:
        for key in self.until:
            if isinstance(key, str):
                check_colour(key)
            else:
                require_within(key, -_MAX_TOTAL, _MAX_TOTAL, f"A total that frees {self.square}")


class Draw(_Special, frozen=True, tag="draw"):
    """The token draws an event card."""


Special = Miss | Again | Repeat | Hold | Draw


class Card(Value, frozen=True, kw_only=True):
    """A card that is drawn in place of a throw of the dice."""

    colour: str | None = None
    steps: int = 1
    move: int | None = None
    to: int | None = None
    count: int = 1
    text: str = ""

    def __post_init__(self) -> None:
        require(
            [self.colour, self.move, self.to].count(None) == 2,
            'A card needs exactly one of "colour", "move" and "to"',
        )
        require(self.steps == 1 or self.colour, 'Only a card with a "colour" can have "steps"')
        if self.colour is not None:
            check_colour(self.colour)
        require_within(self.steps, 1, MAX_SQUARES, "The steps of a card")
        require_within(self.move or 0, -MAX_SQUARES, MAX_SQUARES, "The move of a card")
        require_within(self.count, 1, MAX_CARDS, "The count of a card")


class EventCard(Value, frozen=True, kw_only=True):
    """A card that is drawn on a `Draw` square. It may do nothing."""

    move: int | None = None
    to: int | None = None
    miss: int | None = None
    again: bool = False
    count: int = 1
    text: str = ""

    def __post_init__(self) -> None:
        require(
            [self.move, self.to, self.miss, self.again or None].count(None) >= 3,
            'An event card can have only one of "move", "to", "miss" and "again"',
        )
        require_within(self.move or 0, -MAX_SQUARES, MAX_SQUARES, "The move of an event card")
        if self.miss is not None:
            require_within(self.miss, 1, MAX_MISSED_TURNS, "The turns missed for an event card")
        require_within(self.count, 1, MAX_CARDS, "The count of an event card")


class Opening(Value, frozen=True):
    """A token on the start that throws these faces, in any order, lands on `to`."""

    faces: tuple[int, ...]
    to: int

    def __str__(self) -> str:
        return f"opening throw of {' + '.join(map(str, self.faces)) or 'no faces'}"


class Ring(Value, frozen=True):
    """The common squares lie on a ring of `places`, which the seats join at equal `arms`."""

    places: int
    arms: int

    def __post_init__(self) -> None:
        require_within(self.arms, 2, MAX_PLAYERS, "The arms of the ring (ring)")
        require_within(self.places, self.arms, MAX_SQUARES, "The places on the ring (ring)")
        require(
            self.places % self.arms == 0,
            f"A ring of {self.places} places cannot be shared equally by {self.arms} arms (ring)",
        )

    def arm_of(self, seat: int, players: int) -> int:
        """Two players sit opposite, and more take the arms in order."""
        return seat * (self.arms // 2) if players == 2 else seat


class RaceRules(Value, frozen=True):
    """Each has its limits and its words in `records.py`."""

    start: Literal[0, 1] = 0
    finish: Literal["exact", "overshoot", "bounce", "reroll"] = "exact"
    chain: bool = False
    again_on: tuple[int, ...] = ()
    third_in_a_row: Literal["play", "void", "restart"] = "play"
    enter_on: tuple[int, ...] = ()
    meet: Literal["share", "bump", "swap", "block"] = "share"
    openings: tuple[Opening, ...] = ()
    deck: Literal["through", "replace"] = "through"
    own: Literal["share", "block", "wall"] = "share"
    on_safe: Literal["share", "block"] = "share"
    home: Literal["all", "first", "row"] = "all"
    again_on_bump: bool = False
    must: tuple[Literal["clear", "enter", "bump"], ...] = ()
    tries: int = 1
    begin_out: int = 0

    def __post_init__(self) -> None:
        for total in self.again_on + self.enter_on:
            require_within(total, -_MAX_TOTAL, _MAX_TOTAL, "A total in again_on or enter_on")
        seen = set()
        for opening in self.openings:
            faces = tuple(sorted(opening.faces))
            require(faces not in seen, f"The {opening} is listed twice")
            seen.add(faces)
        require(len(set(self.must)) == len(self.must), "A duty (must) is listed twice")
        require(
            self.home != "row" or self.own == "block",
            'A row at home (home) needs pawns that cannot land on their own (own "block")',
        )
        require(
            self.begin_out <= 1 or self.own != "block",
            "Several pawns cannot begin out (begin_out) if they cannot share a square (own)",
        )

    @property
    def runs(self) -> int:
        """How many lengths of a run of `again_on` totals must be told apart."""
        return 3 if self.again_on and self.third_in_a_row != "play" else 1
