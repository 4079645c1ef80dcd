"""What to do with the pawns as they stand: which dice to pick, and which move to make."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ...errors import require
from ...progress import checkpoint
from ...words import listed
from ..rules.chance import chance_of
from ..rules.game import PASS, THROW, WHICH_DICE, WHICH_MOVE, Game
from ..rules.moves import destination_of, origin_of
from ..rules.outcomes import after_each_answer
from .chances import GAMES, SECONDS, Adviser, Option


class Move(NamedTuple):
    """`end` is after the jumps that are sure."""

    start: int
    end: int
    option: Option


@dataclass(frozen=True)
class ThrowAdvice:
    """A throw of one kind of dice, or a card, and its legal moves with the best first."""

    dice: int
    total: int
    chance: float
    moves: list[Move]


def throws_in(adviser: Adviser, game: Game) -> Iterator[tuple[int, int, float, Game]]:
    """Of a game between rolls: the dice, the total, its chance, and the game after it."""
    seating, track = adviser.seating, adviser.seating.track
    picked = after_each_answer(track, game) if game.question == WHICH_DICE else {0: game}
    for dice, ready in picked.items():
        if ready.question == THROW:
            for throw, thrown in after_each_answer(track, ready).items():
                total = int(seating.rules.throws.total[throw])
                yield dice, total, chance_of(track, ready, throw), thrown


def ranked_moves(
    adviser: Adviser, thrown: Game, seconds: float = SECONDS, games: int = GAMES
) -> list[Move]:
    """None if no pawn can move."""
    track = adviser.seating.track
    if thrown.question != WHICH_MOVE or PASS in after_each_answer(track, thrown):
        return []
    return [
        Move(origin_of(thrown, option.answer), destination_of(track, option.answer), option)
        for option in adviser.options(thrown, seconds, games)
    ]


def advise_throws(
    adviser: Adviser,
    game: Game,
    total: int | None = None,
    seconds: float = SECONDS,
    games: int = GAMES,
) -> list[ThrowAdvice]:
    """For each throw that can come, or only for one `total`. They share the `seconds`."""
    throws = list(throws_in(adviser, game))
    if total is not None:
        totals = sorted({each for _, each, _, _ in throws})
        require(total in totals, f"A roll here is {listed(totals, 'or')}, not {total}")
        throws = [next(throw for throw in throws if throw[1] == total)]
    advice = []
    for dice, its_total, chance, thrown in throws:
        checkpoint()
        moves = ranked_moves(adviser, thrown, seconds / len(throws), games)
        advice.append(ThrowAdvice(dice, its_total, chance, moves))
    return advice
