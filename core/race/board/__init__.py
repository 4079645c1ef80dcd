"""A race board. One that exists is valid; it may still be impossible to finish."""

from ...board import require_few_moves
from ...errors import BoardError, require, require_within
from ...picture import size_of
from ...rules import setting_in_words
from ...words import count
from .choices import check_choices
from .colours import check_colour
from .effects import EFFECTS
from .keys import ONE_DIE as ONE_DIE
from .keys import RaceKeys
from .keys import Shape as Shape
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
from .records import RULES
from .traits import CARDS, CHOICE_OF_DICE


class RaceBoard(RaceKeys, frozen=True, kw_only=True, tag="race"):
    def __post_init__(self) -> None:
        super().__post_init__()
        require_within(self.squares, 2, MAX_SQUARES, "The number of squares")
        require_within(self.width, 1, MAX_SQUARES, "The number of columns")
        for rule in RULES:
            rule.check(self)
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
        if self.dice != ONE_DIE:
            for trait in CARDS, CHOICE_OF_DICE:
                trait.refuse(self, f"{self.dice} (dice)")
        if self.cards:
            self._check_cards()
        check_choices(self)
        self._check_size()
        self._check_drawing()

    def setting_in_words(self, key: str) -> str:
        return setting_in_words(RULES, self, key)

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
        EFFECTS[special.effect].check(self, square)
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
    if isinstance(thing, Jump):
        return f"a {thing.kind} to {thing.to}"
    return EFFECTS[thing.effect].noun
