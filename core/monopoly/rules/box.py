"""What comes in the box: a board's squares, cards and rules, as records for a game to look up."""

import math
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Annotated

from ...dice import MAX_FACES
from ...progress import checkpoint
from ..board import MAX_CARDS, MAX_SQUARES, MonopolyBoard, parts
from ..board.parts import HOTEL
from .movement import DiceRules, drawn
from .rents import Surcharge, printed_rent, way_of_charging

NOTHING_HAPPENS, DEED, TAX, PARKING, GO_TO_JAIL, DRAW_A_CARD = range(6)  # kinds of square

# A deed's stage is the number of its group that the owner holds, plus the buildings on it.
STAGES = MAX_SQUARES + HOTEL + 1
NO_LIMIT = 2**62


@dataclass(slots=True)
class Card:
    """What a card does when it is drawn on one particular square."""

    surcharge: Surcharge = field(default_factory=Surcharge)
    moves: bool = False
    end: int = 0
    walked: int = 0
    salaries: int = 0
    jails: bool = False
    is_kept: bool = False
    from_bank: float = 0.0
    from_each: float = 0.0
    per_house: float = 0.0
    per_hotel: float = 0.0


@dataclass(slots=True)
class Square:
    kind: int = NOTHING_HAPPENS
    tax: float = 0.0
    deck: int = 0
    group: int = 0
    price: float = 0.0
    mortgage: float = 0.0
    interest: float = 0.0
    house_cost: float = 0.0
    charges: int = 0
    rents: Annotated[list[float], STAGES] = field(default_factory=list)
    cards: Annotated[list[Card], MAX_CARDS] = field(default_factory=list)


@dataclass(slots=True)
class Group:
    is_streets: bool
    size: int
    squares: Annotated[list[int], MAX_SQUARES]


@dataclass(slots=True)
class Dice:
    count: int
    sides: int
    is_fair: bool
    faces: Annotated[list[int], MAX_FACES]
    chance_up_to: Annotated[list[float], MAX_FACES]


@dataclass(slots=True)
class Box:
    size: int
    jail: int
    group_count: int
    deck_count: int
    coin: float  # a round sum too small to haggle over, by which bids rise: 10 on the usual board
    salary: float
    go_bonus: float
    fine: float
    pot_seed: float
    parking_pot: bool
    auctions: bool
    rent_in_jail: bool
    prisoners_pay: bool  # at once, unless they have a mind of their own
    no_surcharge: Surcharge  # for a visitor whom no card has sent
    deals_free: bool
    last_bankruptcy: int
    last_roll: int  # the round in which it is made is the last
    doubles: DiceRules
    dice: Dice
    deck_sizes: Annotated[list[int], MAX_SQUARES]
    groups: Annotated[list[Group], MAX_SQUARES]
    squares: Annotated[list[Square], MAX_SQUARES]


def box_of(board: MonopolyBoard, keeps_cards: bool = True) -> Box:
    """Without `keeps_cards`, a card that frees from jail goes back like any other."""
    rules, decks, deeds = board.rules, decks_in_use(board), board.deeds
    dearest = max((deed.price for deed in deeds.values()), default=0)
    minutes = rules.time_limit
    return Box(
        size=len(board.squares),
        jail=board.jail,
        group_count=len(board.members),
        deck_count=len(decks),
        coin=10.0 ** math.floor(math.log10(max(dearest / 20, 1e-6))) if dearest else 1.0,
        salary=float(rules.salary),
        go_bonus=float(rules.go_bonus),
        fine=float(rules.fine),
        pot_seed=float(rules.pot_seed),
        parking_pot=rules.parking_pot,
        auctions=rules.auctions,
        rent_in_jail=rules.rent_in_jail,
        prisoners_pay=rules.jail == "pay",
        no_surcharge=Surcharge(),
        deals_free=rules.dealt_free,
        last_bankruptcy=rules.ends_at_bankruptcy or NO_LIMIT,
        last_roll=rolls_in(board, minutes) if minutes else NO_LIMIT,
        doubles=DiceRules.of(rules),
        dice=_dice(board),
        deck_sizes=[len(board.decks[deck]) for deck in decks],
        groups=[
            Group(isinstance(deeds[members[0]], parts.Street), len(members), members)
            for members in board.members.values()
        ],
        squares=[_square(board, index, keeps_cards) for index in range(len(board.squares))],
    )


def rolls_in(board: MonopolyBoard, minutes: float) -> int:
    return math.ceil(round(60 * minutes / board.seconds_per_turn, 6))


def decks_in_use(board: MonopolyBoard) -> list[str]:
    """The names of the decks, in the order in which a game numbers them."""
    named = (each.deck for each in board.squares if isinstance(each, parts.CardSquare))
    return list(dict.fromkeys(named))


def _dice(board: MonopolyBoard) -> Dice:
    chances = board.dice.chances
    is_fair = len(set(chances.values())) == 1
    return Dice(
        board.dice.count, len(chances), is_fair, list(chances), list(accumulate(chances.values()))
    )


def _square(board: MonopolyBoard, index: int, keeps_cards: bool) -> Square:
    checkpoint()
    match square := board.squares[index]:
        case parts.Tax():
            return Square(TAX, tax=float(square.amount))
        case parts.Parking():
            return Square(PARKING)
        case parts.GoToJail():
            return Square(GO_TO_JAIL)
        case parts.CardSquare():
            cards = [_card(board, index, card, keeps_cards) for card in board.decks[square.deck]]
            return Square(DRAW_A_CARD, deck=decks_in_use(board).index(square.deck), cards=cards)
        case parts.Go() | parts.Jail():
            return Square()
    return _deed(board, square)


def _deed(board: MonopolyBoard, deed: parts.Deed) -> Square:
    members = board.members
    size = len(members[deed.group])
    rents = [0, *(printed_rent(deed, 0, held, held == size) for held in range(1, size + 1))]
    if isinstance(deed, parts.Street):
        rents += [printed_rent(deed, built, size, True) for built in range(1, HOTEL + 1)]
    return Square(
        DEED,
        group=list(members).index(deed.group),
        price=float(deed.price),
        mortgage=deed.mortgage,
        interest=deed.interest,
        house_cost=float(deed.house_cost) if isinstance(deed, parts.Street) else 0.0,
        charges=way_of_charging(board.rules, deed),
        rents=[float(rent) for rent in rents],
    )


def _card(board: MonopolyBoard, square: int, card: parts.AnyCard, keeps_cards: bool) -> Card:
    match card:
        case parts.Cash():
            return Card(from_bank=float(card.amount))
        case parts.FromEach():
            return Card(from_each=float(card.amount))
        case parts.Repairs():
            return Card(per_house=float(card.house), per_hotel=float(card.hotel))
        case parts.JailFree():
            return Card(is_kept=keeps_cards)
        case parts.ToJail():
            return Card(jails=True)
    step = drawn(board, square, card)
    return Card(Surcharge.of(step.rest.card), True, step.end, step.walked, step.salaries)
