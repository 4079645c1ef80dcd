"""What happens in a game. The books balance after each event, and the events tell it all."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from ...dice import Throw
from ..board.parts import Money
from ..rules.moves import Trip

Purse = Literal["bank", "pot"]
Reason = Literal["salary", "bonus", "parking", "card", "tax", "fine", "rent", "interest"]


class Trade(Struct, frozen=True):
    """Seat `first` hands over `gives` and pays `cash` (negative: receives it) for `takes`."""

    first: int
    second: int
    gives: frozenset[int]
    takes: frozenset[int]
    cash: Money = 0


class Event(Struct, frozen=True):
    seat: int


class Rolled(Event, frozen=True):
    round: int
    throw: Throw


class Moved(Event, frozen=True):
    trip: Trip


class Paid(Event, frozen=True):
    to: int | Purse
    amount: float
    reason: Reason


class Collected(Event, frozen=True):
    source: Purse
    amount: float
    reason: Reason


class PotSeeded(Event, frozen=True):
    """The bank refills Free Parking after `seat` has emptied it."""

    amount: float


class KeptCard(Event, frozen=True): ...


class UsedCard(Event, frozen=True): ...


class Declined(Event, frozen=True):
    square: int


class Bought(Event, frozen=True):
    square: int
    price: float
    at_auction: bool


class Built(Event, frozen=True):
    """`buildings` now stand on these squares. A sale has a negative cost."""

    buildings: dict[int, int]
    cost: float


class Mortgaged(Event, frozen=True):
    square: int
    amount: float


class Lifted(Event, frozen=True):
    square: int
    amount: float


class Traded(Event, frozen=True):
    trade: Trade


class Bankrupt(Event, frozen=True):
    """Cash, deeds and cards go to a player, or else the cash to a purse and the rest back."""

    to: int | Purse
    owed: float
    reason: Reason


Recorder = Callable[[Event], None]
