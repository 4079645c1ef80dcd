"""How a token moves, written once.

A roll is a verdict on the throw (`judge`), a walk by the dice, and a step for each card that is
then due (`drawn`). The exact chain enumerates these, and a played game follows them.
"""

from dataclasses import dataclass
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ...engine.records import inlined
from ..board import MonopolyBoard
from ..board.parts import (
    TRIES,
    Advance,
    AnyCard,
    Back,
    CardSquare,
    GoToJail,
    MonopolyRules,
    Nearest,
    ToJail,
)


@dataclass(slots=True)
class DiceRules:
    """What the board's rules make of a double."""

    roll_again: bool
    roll_again_after_jail: bool
    doubles_to_jail: int
    freed_token_waits: bool

    @classmethod
    def of(cls, rules: MonopolyRules) -> "DiceRules":
        waits = rules.jail == "sit"
        return cls(rules.roll_again, rules.roll_again_after_jail, rules.doubles_to_jail, waits)


class Phase(NamedTuple):
    """All that a token carries from roll to roll, besides its square."""

    doubles: int
    jailed: bool
    tries: int


FREE = Phase(doubles=0, jailed=False, tries=0)
JAILED = Phase(doubles=0, jailed=True, tries=0)


def phases(rules: MonopolyRules) -> list[Phase]:
    return [Phase(doubles, False, 0) for doubles in range(rules.runs)] + [
        Phase(0, True, tries) for tries in range(TRIES)
    ]


class Verdict(NamedTuple):
    """What a throw means, before the square that it leads to has its say."""

    then: Phase
    moves: bool
    again: bool  # the same player rolls next
    jails: bool  # one double too many
    held: bool  # a try that fails to free the token
    fined: bool


def _verdict(
    then: Phase,
    moves: bool = False,
    again: bool = False,
    jails: bool = False,
    held: bool = False,
    fined: bool = False,
) -> Verdict:
    return Verdict(then, moves, again, jails, held, fined)


@inlined
def judge(rules: DiceRules, phase: Phase, double: bool) -> Verdict:
    """A prisoner who pays before throwing is `FREE` by then."""
    if phase.jailed:
        return _judge_try(rules, phase.tries + 1, double)
    if double and 0 < rules.doubles_to_jail <= phase.doubles + 1:
        return _verdict(JAILED, jails=True)
    if double and rules.roll_again:
        return _roll_again(rules, phase.doubles + 1)
    return _verdict(FREE, moves=True)


def _judge_try(rules: DiceRules, tries: int, double: bool) -> Verdict:
    if not double and tries < TRIES:
        return _verdict(Phase(0, True, tries), held=True)
    if rules.freed_token_waits:
        return _verdict(FREE, held=not double, fined=not double)
    if double and rules.roll_again and rules.roll_again_after_jail:
        return _roll_again(rules, 1)
    return _verdict(FREE, moves=True, fined=not double)


def _roll_again(rules: DiceRules, doubles: int) -> Verdict:
    return _verdict(
        Phase(doubles if rules.doubles_to_jail else 0, False, 0), moves=True, again=True
    )


class Rest(Struct, frozen=True):
    """Where a roll ends. Being jailed ends the turn, whatever the verdict on the throw was."""

    square: int
    jailed: bool = False
    card: Nearest | None = None  # the card that led here, which may change the rent


class Step(Struct, frozen=True):
    """A token's arrival on `end`, by the dice or by a card. It stops at `rest` unless it draws."""

    end: int
    rest: Rest
    deck: str | None = None  # to draw from next
    walked: int = 0  # squares, and negative backwards; 0 for a token that is carried
    salaries: int = 0


def drawn(board: MonopolyBoard, square: int, card: AnyCard) -> Step:
    end = board.destination(card, square)
    if end is None:
        rest = Rest(board.jail, jailed=True) if isinstance(card, ToJail) else Rest(square)
        return Step(square, rest)
    step = arrival(board, end)
    if isinstance(card, Back):
        return replace(step, walked=-((square - end) % len(board.squares)), salaries=int(end == 0))
    if isinstance(card, Nearest):
        step = replace(step, rest=Rest(end, card=card))
    is_paid = card.salary if isinstance(card, Advance) else True
    return replace(step, salaries=int(end < square and is_paid))


def arrival(board: MonopolyBoard, square: int) -> Step:
    """What a square does to a token that lands on it."""
    match board.squares[square]:
        case CardSquare(deck=deck):
            return Step(square, Rest(square), deck)
        case GoToJail():
            return Step(square, Rest(board.jail, jailed=True))
    return Step(square, Rest(square))
