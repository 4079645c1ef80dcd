"""What to do with the pawns as they stand: which dice to pick, and which move to make."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ...errors import BoardError, require
from ...progress import checkpoint
from ...words import listed
from ..board import RaceBoard
from ..rules.chance import chance_of
from ..rules.game import PASS, THROW, WHICH_DICE, WHICH_MOVE, Game
from ..rules.moves import destination_of, landing_of, origin_of
from ..rules.outcomes import after_each_answer
from ..simulation.seating import Seating
from .chances import GAMES, SECONDS, Adviser, RatedAnswer


class Move(NamedTuple):
    """`end` is after the jumps that are sure."""

    start: int
    end: int
    option: RatedAnswer


@dataclass(frozen=True)
class ThrowAdvice:
    """A throw of one kind of dice, or a card, and its legal moves with the best first."""

    dice: int
    throw: int
    total: int
    chance: float
    moves: list[Move]


def throws_in(adviser: Adviser, game: Game) -> Iterator[tuple[int, int, float, Game]]:
    """Each that can come, or the one in hand: its dice, total and chance, and the game after it."""
    seating, track = adviser.seating, adviser.seating.track
    if game.question == WHICH_MOVE:
        yield game.dice, int(seating.rules.throws.total[game.throw]), 1.0, game
    picked = after_each_answer(track, game) if game.question == WHICH_DICE else {0: game}
    for dice, ready in picked.items():
        if ready.question == THROW:
            for throw, thrown in after_each_answer(track, ready).items():
                total = int(seating.rules.throws.total[throw])
                yield dice, total, chance_of(track, ready, throw), thrown


def ranked_moves(
    adviser: Adviser, thrown: Game, seconds: float = SECONDS, games: int = GAMES
) -> list[Move]:
    """There are none if no pawn can move."""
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
        advice.append(ThrowAdvice(dice, thrown.throw, its_total, chance, moves))
    return advice


class SquareAdvice(NamedTuple):
    """For a pawn alone on a square."""

    square: int
    turns: float  # still to go
    dice: int
    turns_off: dict[int, bool]  # by total, if it has several ways: whether to leave the lowest


def advise_squares(board: RaceBoard) -> Iterator[SquareAdvice]:
    """On a board with one pawn, for each square on which it can stand."""
    adviser = Adviser(seating := Seating(board, 1))
    if not seating.puzzle.at_hand():
        raise BoardError("The best choice on every square cannot be worked out on this board")
    track = seating.track
    for square in sorted({*track.squares.carried_to} & {*range(track.start, track.last)}):
        checkpoint(square / track.last)
        game = seating.game([[square]])
        dice = adviser.options(game)[0].answer if game.question == WHICH_DICE else 0
        turns_off = {}
        for its_dice, total, _, thrown in throws_in(adviser, game) if board.next else ():
            moves = [move.option for move in ranked_moves(adviser, thrown)]
            if its_dice == dice and len(moves) > 1:
                lowest = min(moves, key=lambda option: landing_of(option.answer))
                turns_off[total] = lowest.loss.mean > 1e-6
        turns = adviser.chances(game).turns
        assert turns
        yield SquareAdvice(square, turns.mean, dice, turns_off)
