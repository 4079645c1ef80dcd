"""The steps of `moves`, worked out once for a board so that a game only looks them up."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from itertools import accumulate, chain, pairwise
from random import Random

from ...dice import Throw
from ...progress import checkpoint
from ..board import MonopolyBoard
from ..moves import FREE, JAILED, Rent, Rest, deck_on, judge, land, obey, rent
from ..pieces import (
    HOTEL,
    Advance,
    AnyCard,
    Back,
    CardSquare,
    Deed,
    MonopolyRules,
    Nearest,
    Parking,
    Street,
    Tax,
)

# Loaded dice can double all but for ever. A game with a turn this long is left undecided.
LONGEST_TURN = 500
# Phases go by number, and these two come first.
AT_LARGE, JUST_JAILED = 0, 1


@dataclass(frozen=True, slots=True)
class Step:
    """A `Verdict` on a throw, with the next phase as a number."""

    then: int
    moves: bool
    again: bool
    jails: bool
    fined: bool


@dataclass(frozen=True, slots=True, eq=False)
class Lot:
    """A deed, with the sums that the rulebook derives from it."""

    square: int
    group: tuple[int, ...]  # the squares of its group, this one included
    street: bool
    price: float
    mortgage: float
    interest: float
    house_cost: float
    yields: tuple[float, ...]  # the rent that each further building adds, over its cost
    rent: Callable[[int, int, Nearest | None], Rent]  # by buildings, number owned and card


@dataclass(frozen=True, slots=True)
class Stop:
    """Where a token arrives, and what awaits it."""

    square: int
    deck: str | None = None  # a card is still to be drawn
    jailed: bool = False
    lot: Lot | None = None
    card: Nearest | None = None
    tax: float = 0.0
    parking: bool = False


@dataclass(frozen=True, slots=True)
class Draw:
    """What a card does when it is drawn on a given square."""

    card: AnyCard
    stop: Stop
    salary: bool


class Tables:
    def __init__(self, board: MonopolyBoard) -> None:
        self.board = board
        self.rules = board.rules
        self.size = len(board.squares)
        self.jail = board.jail
        self.steps = _steps(board.rules)  # by phase, then by whether the throw is a double
        members = board.members
        self.lots = {
            square: _lot(board.rules, square, deed, tuple(members[deed.group]))
            for square, deed in board.deeds.items()
        }
        self.stops = [self._stop(land(board, square)) for square in range(self.size)]
        self.draws = {
            square: [self._draw(square, card) for card in board.decks[here.deck]]
            for square, here in enumerate(board.squares)
            if isinstance(here, CardSquare)
        }
        used = {stop.deck for stop in self.stops}
        self.deck_sizes = {name: len(deck) for name, deck in board.decks.items() if name in used}
        self._throws = board.dice.throws()
        self._odds = list(accumulate(throw.chance for throw in self._throws))

    def dice(self, rng: Random) -> Iterator[Throw]:
        """Endless throws, made in handfuls. Each handful is a checkpoint."""

        def handful() -> list[Throw]:
            checkpoint()
            return rng.choices(self._throws, cum_weights=self._odds, k=64)

        return chain.from_iterable(iter(handful, None))

    def _stop(self, outcome: Rest | int) -> Stop:
        if isinstance(outcome, int):
            return Stop(outcome, deck=deck_on(self.board, outcome))
        here = self.board.squares[outcome.square]
        return Stop(
            outcome.square,
            jailed=outcome.jailed,
            lot=self.lots.get(outcome.square),
            card=outcome.card,
            tax=float(here.amount) if isinstance(here, Tax) else 0.0,
            parking=isinstance(here, Parking),
        )

    def _draw(self, square: int, card: AnyCard) -> Draw:
        checkpoint()
        destination = self.board.destination(card, square)
        if isinstance(card, Back):
            salary = destination == 0
        else:
            passes_go = destination is not None and destination < square
            salary = passes_go and (not isinstance(card, Advance) or card.salary)
        return Draw(card, self._stop(obey(self.board, square, card)), salary)


def interest_on(deed: Deed) -> float:
    """A tenth of the mortgage, which is half the price."""
    return deed.price / 20


def _lot(rules: MonopolyRules, square: int, deed: Deed, group: tuple[int, ...]) -> Lot:
    due = partial(_rent, rules, deed, len(group))
    cost, yields = 0.0, []
    if isinstance(deed, Street):
        cost = float(deed.house_cost)
        rents = [due(buildings, len(group), None).fixed for buildings in range(HOTEL + 1)]
        yields = [(more - less) / cost if cost else math.inf for less, more in pairwise(rents)]
    return Lot(
        square,
        group,
        street=isinstance(deed, Street),
        price=float(deed.price),
        mortgage=deed.price / 2,
        interest=interest_on(deed),
        house_cost=cost,
        yields=tuple(yields),
        rent=cache(due),
    )


def _rent(
    rules: MonopolyRules, deed: Deed, size: int, buildings: int, owned: int, card: Nearest | None
) -> Rent:
    return rent(rules, deed, buildings, owned, owned == size, card)


def _steps(rules: MonopolyRules) -> list[list[Step]]:
    """Number the phases that a token can reach, and judge both kinds of throw in each."""
    phases = [FREE, JAILED]
    numbers = {FREE: AT_LARGE, JAILED: JUST_JAILED}
    steps = []
    for phase in phases:
        checkpoint()
        row = []
        for double in (False, True) if phase.doubles < LONGEST_TURN else ():
            verdict = judge(rules, phase, double)
            if verdict.then not in numbers:
                numbers[verdict.then] = len(phases)
                phases.append(verdict.then)
            then = numbers[verdict.then]
            row.append(Step(then, verdict.moves, verdict.again, verdict.jails, verdict.fined))
        steps.append(row)
    return steps
