"""A position in full: who has what, and what must happen next.

What must happen is an agenda of tasks, with the next on top. Some carry themselves out. The others
are questions, for a player or for chance, and the game stands still until a move answers one.
"""

from dataclasses import dataclass, field
from typing import Annotated

from ...board import MAX_PLAYERS
from ...engine.records import Byte
from ..board import MAX_CARDS, MAX_SQUARES
from .events import Event

NOBODY = BANK = -1
POT = -2  # on Free Parking

(
    # Questions for chance.
    ASK_THROW,
    ASK_THROW_FOR_RENT,  # owed to `other`, at `amount` times the total
    ASK_CARD,  # from the deck of `square`
    ASK_DEAL,  # which deed is dealt to `seat`
    # Questions for a player.
    ASK_BUILD,  # or sell, mortgage or lift a mortgage
    ASK_BUILD_OR_TRADE,  # the same or an offer, at the end of a turn
    ASK_LEAVE_JAIL,
    ASK_BUY,  # `square`
    ASK_BID,  # for `square`
    ASK_BID_FOR_BUILDING,
    ASK_ANSWER,  # to the offer
    ASK_RAISE_CASH,  # until there is `amount` in hand
    ASK_LIFT_AT_ONCE,  # the mortgages on deeds just received
    GAME_OVER,
    # Tasks that carry themselves out.
    NEXT_TURN,
    ROLL_AGAIN,
    WALK,
    DEAL,
    PAY,  # `amount` to `other`, for a `reason`
    PURCHASE,  # `square` for `amount`, by the way that `reason` gives
    CLOSE_AUCTION,
    AUCTION_RETURNED_DEEDS,  # of the bankrupt in seat `other`
    EXCHANGE,
    TAKE_ON_MORTGAGES,
) = range(24)

LONGEST_AGENDA = 64
MOST_EVENTS = 256  # from one move


@dataclass(slots=True)
class Task:
    kind: int = 0
    seat: int = 0
    square: int = 0
    other: int = 0
    amount: float = 0.0
    reason: int = 0


@dataclass(slots=True)
class Player:
    cash: float
    square: int
    jailed: bool
    tries: int
    jail_cards: int
    bankrupt: bool
    on_first_lap: bool  # and so may not buy, where that is the rule
    held: Annotated[list[Byte], MAX_SQUARES]  # how many deeds of each group
    doubles: int = 0
    whole_groups: int = 0  # of streets
    mortgages: int = 0
    deeds_to_be_dealt: int = 0
    won: bool = False
    deed_count: int = 0
    # Their squares, rising.
    deeds: Annotated[list[int], MAX_SQUARES] = field(default_factory=lambda: [0] * MAX_SQUARES)


@dataclass(slots=True)
class Deed:
    owner: Byte = NOBODY
    buildings: Byte = 0
    mortgaged: bool = False
    earning: Byte = 0  # its stage on its scale of rents, or 0 while it is unowned or mortgaged
    is_new: bool = False  # mortgaged, and only just received from another player
    is_returned: bool = False  # by a bankrupt, and still to be auctioned


@dataclass(slots=True)
class GroupState:
    """Sums over a group's deeds, which the bank keeps up to date."""

    unsold: int
    buildings: int = 0
    mortgages: int = 0
    builder: int = NOBODY  # who has all of it, if it is of streets


@dataclass(slots=True)
class Pile:
    """A deck: its cards' numbers from the top, and by number who holds each."""

    order: Annotated[list[Byte], MAX_CARDS]
    holder: Annotated[list[Byte], MAX_CARDS]


@dataclass(slots=True)
class Offer:
    """The first `count` of `squares` go to the seats in `to`, and each seat receives its `cash`."""

    count: int = 0
    squares: Annotated[list[Byte], MAX_SQUARES] = field(default_factory=lambda: [0] * MAX_SQUARES)
    to: Annotated[list[Byte], MAX_SQUARES] = field(default_factory=lambda: [0] * MAX_SQUARES)
    cash: Annotated[list[float], MAX_PLAYERS] = field(default_factory=lambda: [0.0] * MAX_PLAYERS)


@dataclass(slots=True)
class Auction:
    """Each bidder names a limit. `square` is the deed, or where the leader would build."""

    is_for_building: bool = False
    square: int = 0
    leader: int = NOBODY
    highest: float = 0.0
    beaten: float = 0.0


@dataclass(slots=True)
class Game:
    seats: int
    playing: int  # those who are not bankrupt
    first: int  # the seat that begins each round
    turn: int
    pot: float
    houses: int  # in the bank
    hotels: int
    players: Annotated[list[Player], MAX_PLAYERS]
    deeds: Annotated[list[Deed], MAX_SQUARES]  # by square
    groups: Annotated[list[GroupState], MAX_SQUARES]
    piles: Annotated[list[Pile], MAX_SQUARES]
    earlier_rolls: int = 0  # that count towards a time limit
    round: int = 0
    rolls: int = 0
    trades: int = 0
    auctions: int = 0  # of deeds, that found a buyer
    total: int = 0  # of the last roll
    rolls_this_turn: int = 0
    trades_this_turn: int = 0
    refusals_this_turn: int = 0
    offer: Offer = field(default_factory=Offer)
    auction: Auction = field(default_factory=Auction)
    tasks: int = 0
    agenda: Annotated[list[Task], LONGEST_AGENDA] = field(
        default_factory=lambda: [Task() for _ in range(LONGEST_AGENDA)]
    )
    is_recorded: bool = False
    noted: int = 0
    log: Annotated[list[Event], MOST_EVENTS] = field(default_factory=list)  # of the last move


def question(game: Game) -> Task:
    """The task on top of the agenda. Between moves, that is the question to be answered."""
    return game.agenda[game.tasks - 1]


def put_first(game: Game, kind: int, seat: int) -> Task:
    """Add a task, to be done before all others. The caller fills in what else it needs."""
    task = game.agenda[game.tasks]
    task.kind, task.seat = kind, seat
    game.tasks += 1
    return task


def tick_off(game: Game) -> None:
    game.tasks -= 1


def seat_after(game: Game, seat: int, places: int) -> int:
    """The seat so many places further round the table, up to one full round."""
    seat += places
    return seat - game.seats if seat >= game.seats else seat


def note(
    game: Game,
    kind: int,
    seat: int,
    square: int = 0,
    number: int = 0,
    other: int = 0,
    amount: float = 0.0,
    reason: int = 0,
) -> None:
    if game.is_recorded:
        event = game.log[game.noted]
        event.kind, event.seat, event.square, event.number = kind, seat, square, number
        event.other, event.amount, event.reason = other, amount, reason
        game.noted += 1
