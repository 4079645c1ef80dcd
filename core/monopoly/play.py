"""Tokens going round for watching, with the rent that each roll would cost under hotels."""

from dataclasses import dataclass
from itertools import islice
from random import Random

from ..progress import checkpoint
from ..story import Move, Roll, Story, rolled
from ..words import money, sentence
from .board import MonopolyBoard
from .describe import card_words
from .moves import deck_on, rents_at_level
from .pieces import HOTEL, Back, Money
from .walk import Trip, deal, walk

ROUNDS = 200
MAX_ROLLS = 5_000  # loaded dice can make one turn all but endless


@dataclass(frozen=True)
class MonopolyStory(Story):
    rents: tuple[Money, ...]  # for each roll


def play(board: MonopolyBoard, seed: int, players: int) -> MonopolyStory:
    rng = Random(seed)
    decks = deal(board, rng, cycled=True)
    tokens = [walk(board, rng, decks) for _ in range(players)]
    squares, rents = [0] * players, []
    rolls: list[Roll] = []
    for turn in range(ROUNDS * players):
        round_, seat = divmod(turn, players)
        for trip in islice(tokens[seat], MAX_ROLLS - len(rolls)):
            checkpoint(turn / ROUNDS / players)
            squares[seat] = trip.rest.square
            (rent,) = rents_at_level(board, [trip.rest], HOTEL)
            rents.append(rent.paid(sum(trip.faces), board.dice, rng))
            moves, clauses, remark = _tell(board, trip)
            clauses += [f"rent {money(board.currency, rents[-1])}"] * bool(rents[-1])
            clauses += ["rolls again"] * trip.again
            words = f"{rolled(seat, trip.faces)}: {', '.join(clauses)}."
            rolls.append(Roll(seat, round_ + 1, trip.faces, moves, tuple(squares), words, remark))
            if not trip.again:
                break
    cut_off = len(rolls) == MAX_ROLLS
    ending = f"Cut off after {MAX_ROLLS:,} rolls" if cut_off else f"That was {ROUNDS} rounds"
    return MonopolyStory((0,) * players, tuple(rolls), ending, tuple(rents))


def _tell(board: MonopolyBoard, trip: Trip) -> tuple[tuple[Move, ...], list[str], str]:
    verdict, jail = trip.verdict, board.jail
    if trip.landing is None:
        if verdict.jails:
            return (Move("fly", trip.start, jail),), ["one double too many, to jail"], "To jail"
        if verdict.held:
            return (), ["no double, stays in jail"], "Still in jail"
        return (), ["a double, so is free to move next turn"], "Freed"
    square = trip.landing
    moves = [Move("walk", trip.start, square, sum(trip.faces))]
    clauses = ["pays the fine"] * verdict.fined + [f"moves to {board.squares[square].name}"]
    if square == jail:
        clauses.append("just visiting")
    remark = "Double" if trip.again else "Pays the fine" if verdict.fined else ""
    for drawn_on, card in trip.draws:
        words = card_words(board, card)
        clauses.append(f"draws from {deck_on(board, drawn_on)} ({words})")
        remark = sentence(words)
        if (to := board.destination(card, square)) is not None:
            back = isinstance(card, Back)
            steps = -((square - to) % len(board.squares)) if back else 0
            moves.append(Move("walk" if back else "fly", square, to, steps))
            square = to
    if trip.rest.jailed:
        moves.append(Move("fly", square, jail))
        clauses.append("is jailed")
        remark = "To jail"
    return tuple(moves), clauses, remark
