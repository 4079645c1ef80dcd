"""What happens in a roll, in order. Each event names the seat to which it happens."""

from dataclasses import dataclass

from ..board.parts import Card, EventCard, Jump


@dataclass(frozen=True)
class Event:
    seat: int


@dataclass(frozen=True)
class Waited(Event):
    """A turn without a roll: missed, or spent `held`."""

    held: bool


@dataclass(frozen=True)
class Rolled(Event):
    """`rethrown` are earlier throws that would have passed the end."""

    faces: tuple[int, ...]
    rethrown: tuple[tuple[int, ...], ...] = ()


@dataclass(frozen=True)
class Drew(Event):
    card: Card | EventCard


@dataclass(frozen=True)
class Moved(Event):
    start: int
    end: int


class Walked(Moved):
    pass


class Bounced(Moved):
    """Walked to the last square, and back to `end`."""


class Repeated(Moved):
    """Moved on from a repeat square."""


class Sent(Moved):
    """Went straight there, for an opening or a card."""


class Restarted(Moved):
    """Sent back for the third in a row."""


class Blocked(Moved):
    """Found `start` taken, and went back."""


class Bumped(Moved):
    pass


class Swapped(Moved):
    pass


@dataclass(frozen=True)
class Tried(Event):
    jump: Jump
    taken: bool


@dataclass(frozen=True)
class Refused(Event):
    square: int


class Voided(Event):
    """The third in a row did not count."""


class StillHeld(Event):
    pass


class Held(Event):
    pass


class Freed(Event):
    pass


@dataclass(frozen=True)
class Delayed(Event):
    turns: int


class RollsAgain(Event):
    pass


class Won(Event):
    pass
