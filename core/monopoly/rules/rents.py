"""The rules of rent."""

from dataclasses import dataclass
from typing import NamedTuple

from ..board import MonopolyBoard
from ..board.parts import Deed, Money, MonopolyRules, Nearest, Position, Street, Utility
from .movement import Rest

FIXED_SUM, TIMES_ARRIVING_ROLL, TIMES_FRESH_ROLL = range(3)  # how a deed charges


class Rent(NamedTuple):
    """A fixed sum, plus multiples of the roll that arrived and of a fresh one."""

    fixed: float
    arriving: float
    fresh: float


NO_RENT = Rent(0.0, 0.0, 0.0)


@dataclass(slots=True)
class Surcharge:
    """What the card that led to a deed does to its rent."""

    times: float = 1.0
    of_fresh_roll: bool = False  # in place of the printed rent

    @classmethod
    def of(cls, card: Nearest | None) -> "Surcharge":
        if card and card.dice_times is not None:
            return cls(float(card.dice_times), of_fresh_roll=True)
        return cls() if card is None or card.rent_times is None else cls(float(card.rent_times))


def printed_rent(deed: Deed, buildings: int, owned: int, whole_group: bool) -> Money:
    """The sum or multiplier on a deed whose owner has `owned` squares of its group."""
    if not isinstance(deed, Street):
        return deed.scale[owned - 1]
    return 2 * deed.rent[0] if whole_group and not buildings else deed.rent[buildings]


def way_of_charging(rules: MonopolyRules, deed: Deed) -> int:
    if not isinstance(deed, Utility):
        return FIXED_SUM
    return TIMES_FRESH_ROLL if rules.utility_roll == "fresh" else TIMES_ARRIVING_ROLL


def rent_due(printed: float, charges: int, surcharge: Surcharge) -> Rent:
    if surcharge.of_fresh_roll:
        return Rent(fixed=0.0, arriving=0.0, fresh=surcharge.times)
    amount = surcharge.times * printed
    return Rent(
        fixed=amount if charges == FIXED_SUM else 0.0,
        arriving=amount if charges == TIMES_ARRIVING_ROLL else 0.0,
        fresh=amount if charges == TIMES_FRESH_ROLL else 0.0,
    )


def rent(
    rules: MonopolyRules,
    deed: Deed,
    buildings: int,
    owned: int,
    whole_group: bool,
    card: Nearest | None = None,
) -> Rent:
    printed = printed_rent(deed, buildings, owned, whole_group)
    return rent_due(printed, way_of_charging(rules, deed), Surcharge.of(card))


def rents_at_level(board: MonopolyBoard, rests: list[Rest], level: int) -> list[Rent]:
    """The rent due at each rest when every group is whole and built to `level`."""
    deeds, members = board.deeds, board.members
    return [
        rent(board.rules, deed, level, len(members[deed.group]), True, rest.card)
        if (deed := deeds.get(rest.square))
        else NO_RENT
        for rest in rests
    ]


def rent_in(board: MonopolyBoard, position: Position, rest: Rest) -> Rent:
    """What a visitor owes at a rest in a position, if the deed's owner may collect."""
    seat = position.owner(rest.square)
    if seat is None or rest.square in (owner := position.players[seat]).mortgaged:
        return NO_RENT
    deed = board.deeds[rest.square]
    group = board.members[deed.group]
    owned = sum(square in owner.owns for square in group)
    return rent(board.rules, deed, owner.owns[rest.square], owned, owned == len(group), rest.card)
