"""The rules of movement and rent, written once as small pure steps.

The exact chain enumerates these steps; playback, simulation and whole games follow them.
"""

from dataclasses import dataclass, replace
from random import Random

from ..dice import Dice
from .board import MonopolyBoard
from .pieces import (
    TRIES,
    AnyCard,
    CardSquare,
    Deed,
    GoToJail,
    Money,
    MonopolyRules,
    Nearest,
    Street,
    ToJail,
    Utility,
)


@dataclass(frozen=True)
class Phase:
    """All that a token carries from roll to roll, besides its square."""

    doubles: int = 0
    jailed: bool = False
    tries: int = 0


FREE = Phase()
JAILED = Phase(jailed=True)


def phases(rules: MonopolyRules) -> list[Phase]:
    return [Phase(doubles=doubles) for doubles in range(rules.runs)] + [
        Phase(jailed=True, tries=tries) for tries in range(TRIES)
    ]


@dataclass(frozen=True)
class Verdict:
    """What a throw means, before the square that it leads to has its say."""

    then: Phase
    moves: bool = False
    again: bool = False  # the same player rolls next
    jails: bool = False  # one double too many
    held: bool = False  # a try that fails to free the token
    fined: bool = False


def judge(rules: MonopolyRules, phase: Phase, double: bool) -> Verdict:
    if not phase.jailed:
        return _judge_free(rules, phase.doubles, double)
    if rules.jail == "pay":
        return replace(_judge_free(rules, 0, double), fined=True)
    if not double and phase.tries + 1 < TRIES:
        return Verdict(Phase(jailed=True, tries=phase.tries + 1), held=True)
    if rules.jail == "sit":
        return Verdict(FREE, held=not double, fined=not double)
    if double and rules.roll_again and rules.roll_again_after_jail:
        return _roll_again(rules, 1)
    return Verdict(FREE, moves=True, fined=not double)


def _judge_free(rules: MonopolyRules, doubles: int, double: bool) -> Verdict:
    if double and 0 < rules.doubles_to_jail <= doubles + 1:
        return Verdict(JAILED, jails=True)
    if double and rules.roll_again:
        return _roll_again(rules, doubles + 1)
    return Verdict(FREE, moves=True)


def _roll_again(rules: MonopolyRules, doubles: int) -> Verdict:
    return Verdict(Phase(doubles=doubles if rules.doubles_to_jail else 0), moves=True, again=True)


@dataclass(frozen=True)
class Rest:
    """Where a roll ends. Being jailed ends the turn, whatever the verdict on the throw was."""

    square: int
    jailed: bool = False
    card: Nearest | None = None  # the card that led here, which may change the rent


def land(board: MonopolyBoard, square: int, card: Nearest | None = None) -> Rest | int:
    """Arrive on a square: the end of the roll, or the square itself if a card is to be drawn."""
    match board.squares[square]:
        case CardSquare():
            return square
        case GoToJail():
            return Rest(board.jail, jailed=True)
    return Rest(square, card=card)


def obey(board: MonopolyBoard, square: int, card: AnyCard) -> Rest | int:
    """Follow a card drawn on `square`: the end of the roll, or the next square to draw on."""
    if isinstance(card, ToJail):
        return Rest(board.jail, jailed=True)
    destination = board.destination(card, square)
    if destination is None:
        return Rest(square)
    return land(board, destination, card if isinstance(card, Nearest) else None)


def deck_on(board: MonopolyBoard, square: int) -> str:
    here = board.squares[square]
    assert isinstance(here, CardSquare)
    return here.deck


@dataclass(frozen=True)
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
