"""The keys of a race board's file, and what follows directly from them."""

import math
from typing import ClassVar, Literal

from msgspec import field

from ...board import MAX_PLAYERS, Board
from ...dice import Dice
from ...errors import BoardError, require_within
from .bends import Bend
from .parts import Card, EventCard, Hold, Jump, RaceRules, Ring, Special

Shape = Literal["winding", "spiral", "trail", "path"]

ONE_DIE = Dice.parse("1d6")

# What the game is made of, and what only changes how it looks. Any other key needs a record.
PIECES = {"players", "squares", "dice", "rules", "jumps", "specials", "cards", "events"}
DRAWN = {"name", "notes", "columns", "shape", "look", "colours", "labels", "icons", "bends"}
DRAWN |= {"path", "aspect", "fade", "picture"}
DRAWN |= {"seats", "played"}  # a game on the board, and no part of it
DRAWN |= {"house_rules"}  # they only tell how the other keys came to be as they are


class RaceKeys(Board, frozen=True, kw_only=True):
    """A `RaceBoard` is these keys, checked."""

    house_rule_keys: ClassVar[tuple[str, ...]] = ("dice", "dice_to_choose", "pawns", "safe")
    lists_of_pieces: ClassVar[tuple[str, ...]] = ("jumps", "specials", "cards", "events")

    squares: int
    columns: int | None = None
    shape: Shape = "winding"
    look: Literal["chutes", "snakes", "sweets", "space", "parchment"] = "chutes"
    seconds_per_turn: int | float = 10
    dice: Dice = ONE_DIE
    dice_to_choose: tuple[Dice, ...] = ()
    pawns: int = 1
    common: tuple[int, int] | None = None
    ring: Ring | None = None
    safe: tuple[int, ...] = ()
    next: dict[int, tuple[int, ...]] = field(default_factory=dict)
    rules: RaceRules = RaceRules()
    jumps: tuple[Jump, ...] = ()
    specials: tuple[Special, ...] = ()
    cards: tuple[Card, ...] = ()
    events: tuple[EventCard, ...] = ()
    colours: tuple[str | None, ...] = ()
    labels: dict[int, str] = field(default_factory=dict)
    icons: dict[int, str] = field(default_factory=dict)
    bends: dict[int, Bend] = field(default_factory=dict)  # by the square that a jump starts on
    path: tuple[tuple[float, float], ...] = ()
    aspect: float | None = None
    fade: float = 0.25
    picture: str | None = None

    @property
    def width(self) -> int:
        """The squares in a row."""
        return round(math.sqrt(self.squares)) if self.columns is None else self.columns

    @property
    def tokens_meet(self) -> bool:
        """Whether one token can change what happens to another."""
        rules = self.rules
        walls = rules.own == "wall" and self.pawns > 1
        refuges = rules.on_safe == "block" and bool(self.safe)
        return bool(self.wells) or rules.meet != "share" or walls or refuges

    @property
    def has_choices(self) -> bool:
        """Whether a seat is more than one token that the dice move, so that it has no chain.

        That is so with several pawns, forks or a choice of dice, and with the two rules for
        bringing pawns out, `tries` and `begin_out`.
        """
        chooses = self.pawns > 1 or self.next or self.dice_to_choose
        return bool(chooses or self.rules.tries > 1 or self.rules.begin_out)

    @property
    def kinds_of_dice(self) -> tuple[Dice, ...]:
        return self.dice_to_choose or (self.dice,)

    @property
    def common_squares(self) -> tuple[int, int]:
        """The first and the last square on which seats meet."""
        return self.common or (1, self.squares - 1)

    def place_of(self, square: int, seat: int, players: int) -> int | None:
        """Where a seat's square lies on the common track, from 0. None if it is the seat's own."""
        first, last = self.common_squares
        if not first <= square <= last:
            return None
        if not self.ring:
            return square - first
        places, arms = self.ring.places, self.ring.arms
        return (square - first + self.ring.arm_of(seat, players) * places // arms) % places

    def squares_after(self, square: int) -> tuple[int, ...]:
        """More than one at a fork."""
        return self.next.get(square, (square + 1,))

    @property
    def most_players(self) -> int:
        return self.ring.arms if self.ring else MAX_PLAYERS

    def require_seats(self, players: int) -> None:
        require_within(players, 1, MAX_PLAYERS, "The number of players")
        if self.ring and players > self.ring.arms:
            raise BoardError(
                f"A ring of {self.ring.arms} arms (ring) cannot seat {players} players"
            )

    @property
    def wells(self) -> list[int]:
        """The squares on which a token is held until another takes its place."""
        return [each.square for each in self.specials if isinstance(each, Hold) and not each.until]

    def jump_from(self, square: int) -> Jump | None:
        return next((jump for jump in self.jumps if jump.source == square), None)

    def special_on(self, square: int) -> Special | None:
        return next((special for special in self.specials if special.square == square), None)

    def colour_of(self, square: int) -> str | None:
        """A square's colour in lower case. The start off the board has none."""
        colour = self.colours[(square - 1) % len(self.colours)] if self.colours and square else None
        return colour and colour.lower()

    def plays_like(self, other: Board) -> bool:
        """Whether they differ only in words and paint."""
        keys = {*self.__struct_fields__} - DRAWN | ({"colours"} if self.cards else set())
        return type(other) is type(self) and all(
            getattr(self, key) == getattr(other, key) for key in keys
        )
