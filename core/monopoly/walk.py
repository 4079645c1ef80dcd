"""A token that goes round one roll at a time, drawing real cards."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, cycle
from random import Random

from .board import MonopolyBoard
from .moves import FREE, JAILED, Rest, Verdict, deck_on, judge, land, obey
from .pieces import AnyCard

Decks = dict[str, Iterator[AnyCard]]


@dataclass(frozen=True)
class Trip:
    """`landing` is where the dice led, if they moved the token; `draws` are cards by square."""

    start: int
    faces: tuple[int, ...]
    verdict: Verdict
    landing: int | None
    draws: tuple[tuple[int, AnyCard], ...]
    rest: Rest

    @property
    def again(self) -> bool:
        return self.verdict.again and not self.rest.jailed


def deal(board: MonopolyBoard, rng: Random, cycled: bool) -> Decks:
    """Decks shuffled once and then cycled, or else drawn from independently."""

    def independent(cards: tuple[AnyCard, ...]) -> Iterator[AnyCard]:
        return (rng.choice(cards) for _ in count())

    return {
        name: cycle(rng.sample(cards, len(cards))) if cycled else independent(cards)
        for name, cards in board.decks.items()
    }


def walk(board: MonopolyBoard, rng: Random, decks: Decks) -> Iterator[Trip]:
    square, phase, jail = 0, FREE, board.jail
    while True:
        faces = board.dice.roll(rng)
        verdict = judge(board.rules, phase, len(faces) > 1 and len(set(faces)) == 1)
        landing = (square + sum(faces)) % len(board.squares) if verdict.moves else None
        step = Rest(jail, verdict.jails) if landing is None else land(board, landing)
        draws = []
        while not isinstance(step, Rest):
            card = next(decks[deck_on(board, step)])
            draws.append((step, card))
            step = obey(board, step, card)
        yield Trip(square, faces, verdict, landing, tuple(draws), step)
        square, phase = step.square, JAILED if step.jailed else verdict.then
