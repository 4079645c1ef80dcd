"""How a token moves, written once.

A roll is a verdict on the throw (`judge`), a step by the dice (`thrown`), and a step for each card
that is then due (`drawn`). The exact chain enumerates these; everything played follows a `Route`.
"""

from collections.abc import Callable
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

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


class Phase(Struct, frozen=True, cache_hash=True):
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


class Verdict(Struct, frozen=True):
    """What a throw means, before the square that it leads to has its say."""

    then: Phase
    moves: bool = False
    again: bool = False  # the same player rolls next
    jails: bool = False  # one double too many
    held: bool = False  # a try that fails to free the token
    fined: bool = False


def judge(rules: MonopolyRules, phase: Phase, double: bool, pays: bool | None = None) -> Verdict:
    """`pays` is a prisoner's choice to pay before throwing. By default `rules.jail` makes it."""
    if not phase.jailed:
        return _judge_free(rules, phase.doubles, double)
    if rules.jail == "pay" if pays is None else pays:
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


class Rest(Struct, frozen=True):
    """Where a roll ends. Being jailed ends the turn, whatever the verdict on the throw was."""

    square: int
    jailed: bool = False
    card: Nearest | None = None  # the card that led here, which may change the rent


class Step(Struct, frozen=True):
    """What the dice, or one card, did to a token. It ends at `rest` unless a card is due."""

    start: int
    end: int
    rest: Rest
    deck: str | None = None  # to draw from next
    card: AnyCard | None = None  # that made this step
    walked: int = 0  # squares, and negative backwards; 0 for a token that is carried
    salaries: int = 0


def thrown(board: MonopolyBoard, square: int, verdict: Verdict, total: int) -> Step:
    if not verdict.moves:
        return Step(square, square, Rest(board.jail, verdict.jails))
    laps, end = divmod(square + total, len(board.squares))
    return replace(arrival(board, end), start=square, walked=total, salaries=laps)


def drawn(board: MonopolyBoard, square: int, card: AnyCard) -> Step:
    end = board.destination(card, square)
    if end is None:
        rest = Rest(board.jail, jailed=True) if isinstance(card, ToJail) else Rest(square)
        return Step(square, square, rest, card=card)
    step = replace(arrival(board, end), start=square, card=card)
    if isinstance(card, Back):
        return replace(step, walked=-((square - end) % len(board.squares)), salaries=int(end == 0))
    if isinstance(card, Nearest):
        step = replace(step, rest=Rest(end, card=card))
    return replace(step, salaries=int(end < square and (type(card) is not Advance or card.salary)))


def arrival(board: MonopolyBoard, square: int) -> Step:
    """What a square does to a token that lands on it."""
    match board.squares[square]:
        case CardSquare(deck=deck):
            return Step(square, square, Rest(square), deck)
        case GoToJail():
            return Step(square, square, Rest(board.jail, jailed=True))
    return Step(square, square, Rest(square))


class Trip(Struct, frozen=True):
    """The path of one roll, and the state in which it leaves the token."""

    verdict: Verdict
    steps: tuple[Step, ...]
    last: Step
    salaries: int
    then: Phase
    again: bool

    @property
    def passed(self) -> list[int]:
        """The squares that the token landed on, only to be sent on."""
        ends = [step.end for step in self.steps if step.walked or step.end != step.start]
        return ends if self.last.rest.jailed else ends[:-1]


# Given a step that ends on a card square, the number of the card drawn, or None if there is none.
Draw = Callable[[Step], int | None]


class Route:
    """A board's rolls, each part worked out once.

    A roll is `throw` and then `follow`. They are apart because a fine falls due between them.
    """

    def __init__(self, board: MonopolyBoard) -> None:
        self.board = board
        self.throw = cache(self._throw)
        self._drawn = cache(lambda square, deck, n: drawn(board, square, board.decks[deck][n]))

    def _throw(
        self, square: int, phase: Phase, total: int, double: bool, pays: bool | None = None
    ) -> Trip:
        verdict = judge(self.board.rules, phase, double, pays)
        step = thrown(self.board, square, verdict, total)
        return trip_of(verdict, (step,), step.salaries)

    def follow(self, trip: Trip, draw: Draw) -> Trip:
        """Draw and obey every card that is due."""
        while (last := trip.last).deck is not None and (number := draw(last)) is not None:
            step = self._drawn(last.end, last.deck, number)
            trip = trip_of(trip.verdict, (*trip.steps, step), trip.salaries + step.salaries)
        return trip


def trip_of(verdict: Verdict, steps: tuple[Step, ...], salaries: int) -> Trip:
    last = steps[-1]
    if last.rest.jailed:
        return Trip(verdict, steps, last, salaries, JAILED, False)
    return Trip(verdict, steps, last, salaries, verdict.then, verdict.again)
