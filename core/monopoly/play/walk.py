"""A lone token with no money, which goes round for ever."""

from collections.abc import Iterator
from itertools import count, cycle
from random import Random

from ...dice import Throw
from ..board import MonopolyBoard
from ..rules.moves import FREE, Draw, Route, Trip


def deal(board: MonopolyBoard, rng: Random, cycled: bool) -> Draw:
    """Decks shuffled once and then cycled, or else drawn from independently."""

    def numbers(size: int) -> Iterator[int]:
        if cycled:
            return cycle(rng.sample(range(size), size))
        return (rng.randrange(size) for _ in count())

    decks = {name: numbers(len(cards)) for name, cards in board.decks.items()}
    return lambda step: next(decks[step.deck or ""])


def throw_of(faces: tuple[int, ...]) -> Throw:
    return Throw(sum(faces), len(faces) > 1 and len(set(faces)) == 1, 1.0)


def walk(board: MonopolyBoard, rng: Random, cycled: bool) -> Iterator[tuple[tuple[int, ...], Trip]]:
    """The faces and the path of each roll."""
    route, draw, square, phase = Route(board), deal(board, rng, cycled), 0, FREE
    while True:
        throw = throw_of(faces := board.dice.roll(rng))
        trip = route.follow(route.throw(square, phase, throw.total, throw.double), draw)
        yield faces, trip
        square, phase = trip.last.rest.square, trip.then
