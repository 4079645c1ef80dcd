"""The rules of rent."""

from dataclasses import dataclass
from random import Random

from ...dice import Dice
from ..board import MonopolyBoard
from ..board.parts import Deed, Money, MonopolyRules, Nearest, Position, Street, Utility
from .moves import Rest


@dataclass(frozen=True, slots=True)
class Rent:
    """A fixed sum, plus multiples of the roll that arrived and of a fresh one."""

    fixed: Money = 0
    arriving: Money = 0
    fresh: Money = 0

    def paid(self, total: int, dice: Dice, rng: Random) -> Money:
        fresh = self.fresh * sum(dice.roll(rng)) if self.fresh else 0
        return self.fixed + self.arriving * total + fresh


def rent(
    rules: MonopolyRules,
    deed: Deed,
    buildings: int,
    owned: int,
    whole_group: bool,
    card: Nearest | None = None,
) -> Rent:
    """The rent on a deed whose owner has `owned` squares of its group."""
    if card and card.dice_times is not None:
        return Rent(fresh=card.dice_times)
    times = card.rent_times if card and card.rent_times is not None else 1
    if isinstance(deed, Street):
        doubled = 2 if whole_group and not buildings else 1
        return Rent(fixed=times * doubled * deed.rent[buildings])
    amount = times * deed.scale[owned - 1]
    if not isinstance(deed, Utility):
        return Rent(fixed=amount)
    return Rent(fresh=amount) if rules.utility_roll == "fresh" else Rent(arriving=amount)


def rents_at_level(board: MonopolyBoard, rests: list[Rest], level: int) -> list[Rent]:
    """The rent due at each rest when every group is whole and built to `level`."""
    deeds, members = board.deeds, board.members
    return [
        rent(board.rules, deed, level, len(members[deed.group]), True, rest.card)
        if (deed := deeds.get(rest.square))
        else Rent()
        for rest in rests
    ]


def rent_in(board: MonopolyBoard, position: Position, rest: Rest) -> Rent:
    """What a visitor owes at a rest in a position, if the deed's owner may collect."""
    seat = position.owner(rest.square)
    if seat is None or rest.square in (owner := position.players[seat]).mortgaged:
        return Rent()
    deed = board.deeds[rest.square]
    group = board.members[deed.group]
    owned = sum(square in owner.owns for square in group)
    return rent(board.rules, deed, owner.owns[rest.square], owned, owned == len(group), rest.card)
