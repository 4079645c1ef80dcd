"""A home-made board beside a standard one: rents that suit a price, and groups that are far off."""

import math
from dataclasses import dataclass
from statistics import fmean

from msgspec.structs import replace

from ...errors import require
from ..analysis import MonopolyAnalysis
from ..board import MonopolyBoard
from ..board.edits import with_square
from ..board.parts import Money, Railroad, Street, Utility

FAR_OFF = 1.5  # times the standard group's payback, either way


@dataclass(frozen=True)
class GroupBalance:
    """Paybacks are in opponents' rolls, for whole groups with hotels. None is never."""

    group: str
    payback: float | None
    standard_payback: float

    @property
    def verdict(self) -> str:
        """Empty unless it is far off."""
        if self.payback is None:
            return "no rent"
        if self.payback > FAR_OFF * self.standard_payback:
            return "too weak"
        return "too strong" if self.payback < self.standard_payback / FAR_OFF else ""


def balance(board: MonopolyBoard, standard: MonopolyAnalysis) -> list[GroupBalance]:
    """In board order, each beside the standard group of its kind that is as far round."""
    standard = standard.with_jail(board.rules.jail)
    ours = {worth.name: worth.payback_rolls for worth in MonopolyAnalysis(board).groups}
    theirs = {worth.name: worth.payback_rolls or 0 for worth in standard.groups}
    places, found = _places(standard.board), []
    for group, (kind, place) in _places(board).items():
        _, like = min((abs(at - place), name) for name, (its, at) in places.items() if its == kind)
        found.append(GroupBalance(group, ours[group], theirs[like]))
    return found


def _places(board: MonopolyBoard) -> dict[str, tuple[str, float]]:
    """Each group's kind, and how far round the board it lies."""
    return {
        group: (board.squares[members[0]].kind, fmean(members) / len(board.squares))
        for group, members in board.members.items()
    }


def with_suggested_rents(
    board: MonopolyBoard, index: int, standard: MonopolyBoard
) -> MonopolyBoard:
    """Those of the standard deed that takes a like share of the starting cash, scaled by price."""
    deed = board.deeds[index]
    require(deed.price, f"Give {board.mention(index)} a price first")
    share = deed.price / (board.rules.starting_cash or standard.rules.starting_cash)
    price = share * standard.rules.starting_cash
    alike = [each for each in standard.deeds.values() if each.kind == deed.kind]
    model = min(alike, key=lambda each: abs(math.log(each.price / price)))
    times, scale = deed.price / model.price, list(model.scale)
    if not isinstance(model, Street):
        owned = len(board.members[deed.group])
        scale = (scale + [scale[-1] * (1 + more / 2) for more in range(1, owned)])[:owned]
    rents = tuple(_round_sum(times * rent) for rent in scale)
    match deed, model:
        case Street(), Street():
            new = replace(deed, rent=rents, house_cost=_round_sum(times * model.house_cost))
            return with_square(board, index, new)
        case Railroad(), _:
            return with_square(board, index, replace(deed, rent=rents))
    assert isinstance(deed, Utility)
    return with_square(board, index, replace(deed, multiplier=rents))


def _round_sum(amount: float) -> Money:
    """As a person would price it: 14, 35, 175, 1,025."""
    if amount < 1:
        return max(round(amount, 2), 0.01)
    figures = len(str(int(amount)))
    step: int = 1 if figures < 3 else 5 if figures == 3 else 25 * 10 ** (figures - 4)
    return round(amount / step) * step
