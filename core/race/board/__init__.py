"""A race board. One that exists is valid; it may still be impossible to finish."""

import math
from typing import Literal

from msgspec import field

from ...board import MAX_PLAYERS, Board, require_few_moves
from ...dice import Dice
from ...errors import BoardError, require, require_within
from ...picture import size_of
from ...words import count
from .choices import check_choices
from .colours import check_colour
from .parts import MAX_CARDS as MAX_CARDS
from .parts import MAX_MISSED_TURNS as MAX_MISSED_TURNS
from .parts import MAX_PAWNS as MAX_PAWNS
from .parts import MAX_SQUARES as MAX_SQUARES
from .parts import Again as Again
from .parts import Card as Card
from .parts import Draw as Draw
from .parts import EventCard as EventCard
from .parts import Hold as Hold
from .parts import Jump as Jump
from .parts import Miss as Miss
from .parts import Opening as Opening
from .parts import RaceRules as RaceRules
from .parts import Repeat as Repeat
from .parts import Ring as Ring
from .parts import Special as Special

Shape = Literal["winding", "spiral", "trail", "path"]

ONE_DIE = Dice.parse("1d6")
CARDS_OR_DICE = "A deck of cards (cards) replaces the dice, so it cannot go with {}"

_IN_PLAY = ("players", "squares", "seconds_per_turn", "dice", "rules", "jumps", "specials")
_CHOICES = ("pawns", "common", "ring", "safe", "next", "dice_to_choose")
_EFFECTS = {
    "miss": "a missed turn",
    "again": "a roll again",
    "repeat": "a repeated move",
    "hold": "a hold",
    "draw": "an event card",
}


class RaceBoard(Board, frozen=True, kw_only=True, tag="race"):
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
    path: tuple[tuple[float, float], ...] = ()
    aspect: float | None = None
    fade: float = 0.25
    picture: str | None = None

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
            self._check_special(special)
        for opening in self.rules.openings:
            self._check_opening(opening)
        self._check_one_thing_per_square()
        if self.rules.chain:
            self._check_no_ring()
        self._check_colours()
        self._check_deck(self.events, "event cards")
        if self.cards:
            self._check_cards()
        check_choices(self)
        self._check_size()
        self._check_drawing()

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
        """In lower case. The start off the board has none."""
        colour = self.colours[(square - 1) % len(self.colours)] if self.colours and square else None
        return colour and colour.lower()

    def plays_like(self, other: Board) -> bool:
        """Whether they differ only in words and paint."""
        keys = (*_IN_PLAY, *_CHOICES, "cards", "events", *(["colours"] if self.cards else []))
        return type(other) is type(self) and all(
            getattr(self, k) == getattr(other, k) for k in keys
        )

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

    def _check_special(self, special: Special) -> None:
        square = special.square
        require_within(square, 1, self.squares - 1, f"The square of {_words(special)}")
        require(
            self.events or not isinstance(special, Draw),
            f"Square {square} draws an event card (draw), but there are no event cards (events)",
        )
        if isinstance(special, Hold):
            wanted, means = ("colours", "cards") if self.cards else ("totals", "dice")
            for key in special.until:
                require(
                    isinstance(key, str) == bool(self.cards),
                    f"Square {square} holds a token until {key}, "
                    f"but with {means} only {wanted} can free it (until)",
                )

    def _check_opening(self, opening: Opening) -> None:
        require(not self.cards, CARDS_OR_DICE.format("opening throws (openings)"))
        require(
            len(opening.faces) == self.dice.count and set(opening.faces) <= set(self.dice.faces),
            f"The {opening} (openings) cannot be thrown with {self.dice} (dice)",
        )
        require_within(opening.to, self.rules.start, self.squares, f"The square of the {opening}")

    def _check_colours(self) -> None:
        require(len(self.colours) <= MAX_SQUARES, f"There can be at most {MAX_SQUARES:,} colours")
        for colour in dict.fromkeys(self.colours):
            if colour is not None:
                check_colour(colour)

    def _check_deck(self, deck: tuple[Card, ...] | tuple[EventCard, ...], what: str) -> None:
        require_within(sum(card.count for card in deck), 0, MAX_CARDS, f"The number of {what}")
        for card in deck:
            if card.to is not None:
                require_within(card.to, self.rules.start, self.squares, "The square on a card")

    def _check_cards(self) -> None:
        self._check_deck(self.cards, "cards")
        rules = self.rules
        repeat = next((each for each in self.specials if isinstance(each, Repeat)), None)
        clashes = {
            f"{self.dice} (dice)": self.dice != ONE_DIE,
            "bouncing back from the end (bounce)": rules.finish == "bounce",
            "throwing again at the end (reroll)": rules.finish == "reroll",
            "rolling again on a total (again_on)": rules.again_on,
            "a roll to enter (enter_on)": rules.enter_on,
            f"the repeated move on square {repeat and repeat.square} (repeat)": repeat,
        }
        for words, clash in clashes.items():
            require(not clash, CARDS_OR_DICE.format(words))
        painted = {colour.lower() for colour in self.colours[: self.squares] if colour}
        for card in self.cards:
            require(
                card.colour is None or card.colour.lower() in painted,
                f"A card (cards) is {card.colour}, but no square has that colour (colours)",
            )

    def _check_drawing(self) -> None:
        for square in self.icons:
            require_within(square, 1, self.squares, "The square of an icon")
        if self.shape == "path":
            require(
                len(self.path) == self.squares,
                f"The path has {count(len(self.path), 'point')}, "
                f"but needs one for each of the {self.squares:,} squares",
            )
        for square, (x, y) in enumerate(self.path, 1):
            if not (0 <= x <= 1 and 0 <= y <= 1):
                require_within(x, 0, 1, f"The x of square {square} in the path")
                require_within(y, 0, 1, f"The y of square {square} in the path")
        if self.aspect is not None:
            require_within(self.aspect, 0.1, 10, "The width over the height (aspect)")
        require_within(self.fade, 0, 1, "The picture's fade")
        if self.picture is not None:
            size_of(self.picture)

    def _check_size(self) -> None:
        waits = sum(special.turns for special in self.specials if isinstance(special, Miss))
        totals = sum(len(dice.totals()[0]) for dice in self.kinds_of_dice)
        throws = len(self.cards) or totals + len(self.rules.openings)
        require_few_moves(self.squares * self.rules.runs + waits, throws)
        draws = sum(isinstance(special, Draw) for special in self.specials)
        require_few_moves(draws * self.rules.runs, len(self.events))


def _words(thing: Jump | Special) -> str:
    return f"a {thing.kind} to {thing.to}" if isinstance(thing, Jump) else _EFFECTS[thing.effect]
