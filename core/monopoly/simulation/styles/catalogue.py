"""The styles by name: their habits, and what to tell people about them."""

from dataclasses import dataclass, replace
from typing import Literal

from ...board import MonopolyBoard
from ...rules.box import NO_LIMIT
from .expert import TUNED
from .mind import FAMILY, SIMPLE, Habits

Readiness = Literal["never", "rarely", "sometimes", "readily"]

# How readily a family trades: the round of its first look for a trade, and the turns between looks.
READINESS: dict[Readiness, tuple[int, int]] = {
    "never": (NO_LIMIT, 0),
    "rarely": (80, 40),
    "sometimes": (40, 20),
    "readily": (15, 8),
}
_FAMILY_RESERVE = 0.15  # of the starting cash
_FAMILY_SPITE = 2.0


@dataclass(frozen=True)
class Style:
    noun: str
    about: str


STYLES = {
    "simple": Style(
        "simple player",
        "Simple players buy every deed they land on, lift mortgages and build evenly where a house "
        "adds most rent for its cost, as long as they keep the cash reserve. To pay a debt they "
        "mortgage deeds first and sell buildings last. They never bid or trade.",
    ),
    "family": Style(
        "family player",
        "Family players buy whatever they have the cash for, bid no more than the printed price, "
        "build with spare cash, and mortgage only to pay a debt. They trade late, only to complete "
        "a group, and not if it helps the other side much more. This is a model: we know of no "
        "measurements of real families, and the length depends greatly on how readily they trade.",
    ),
    "trader": Style(
        "trader",
        "Traders value a deed by the rent that the exact chain gives it, the group that it brings "
        "nearer and the rival that it blocks, and buy or bid up to that. They swap deeds and cash "
        "when both sides gain, at the price that shares the gain, and refuse a trade that helps a "
        "rival too much. They build where the rent returns most, mortgaging idle deeds to do it, "
        "but keep cash against the rents one throw ahead. They stay in jail once a turn on the "
        "board costs more than it brings.",
    ),
    "expert": Style(
        "expert",
        "Experts value deeds as traders do, with weights tuned by self-play. They haggle, count a "
        "strong rival's gain for more than a weak one's, mortgage to build, bid for scarce houses, "
        "and build no hotel that would free houses for a rival.",
    ),
}


def habits_of(style: str, board: MonopolyBoard, reserve: float, readiness: Readiness) -> Habits:
    """`reserve` is for simple players, and `readiness` for a family unless it is "never"."""
    if style == "simple":
        return Habits(SIMPLE, reserve=reserve, first_look=NO_LIMIT)
    if style == "family":
        first_look, patience = READINESS[readiness]
        return Habits(
            FAMILY,
            reserve=_FAMILY_RESERVE * board.rules.starting_cash,
            first_look=first_look,
            patience=patience,
            spite=_FAMILY_SPITE,
        )
    habits = TUNED if style == "expert" else Habits()
    return replace(habits, first_look=NO_LIMIT) if readiness == "never" else habits
