"""Tokens going round for watching, with the rent that each roll would cost under hotels."""

from dataclasses import dataclass
from itertools import islice
from random import Random

from ..progress import checkpoint
from ..story import Beat, Leg, Story, rolled
from ..words import money, sentence
from .board import MonopolyBoard
from .describe import card_words
from .moves import deck_on, rents_at_level
from .pieces import HOTEL, Back, Money
from .walk import Roll, deal, walk

ROUNDS = 200
MAX_ROLLS = 5_000  # loaded dice can make one turn all but endless


@dataclass(frozen=True)
class MonopolyStory(Story):
    rents: tuple[Money, ...]  # for each beat


def play(board: MonopolyBoard, seed: int, players: int) -> MonopolyStory:
    rng = Random(seed)
    decks = deal(board, rng, cycled=True)
    tokens = [walk(board, rng, decks) for _ in range(players)]
    squares, rents = [0] * players, []
    beats: list[Beat] = []
    for turn in range(ROUNDS * players):
        round_, seat = divmod(turn, players)
        for roll in islice(tokens[seat], MAX_ROLLS - len(beats)):
            checkpoint(turn / ROUNDS / players)
            squares[seat] = roll.rest.square
            (rent,) = rents_at_level(board, [roll.rest], HOTEL)
            rents.append(rent.paid(sum(roll.faces), board.dice, rng))
            legs, clauses, remark = _tell(board, roll)
            clauses += [f"rent {money(board.currency, rents[-1])}"] * bool(rents[-1])
            clauses += ["rolls again"] * roll.again
            words = f"{rolled(seat, roll.faces)}: {', '.join(clauses)}."
            beats.append(Beat(seat, round_ + 1, roll.faces, legs, tuple(squares), words, remark))
            if not roll.again:
                break
    cut_off = len(beats) == MAX_ROLLS
    ending = f"Cut off after {MAX_ROLLS:,} rolls" if cut_off else f"That was {ROUNDS} rounds"
    return MonopolyStory((0,) * players, tuple(beats), ending, tuple(rents))


def _tell(board: MonopolyBoard, roll: Roll) -> tuple[tuple[Leg, ...], list[str], str]:
    verdict, jail = roll.verdict, board.jail
    if roll.landing is None:
        if verdict.jails:
            return (Leg("fly", roll.start, jail),), ["one double too many, to jail"], "To jail"
        if verdict.held:
            return (), ["no double, stays in jail"], "Still in jail"
        return (), ["a double, so is free to move next turn"], "Freed"
    square = roll.landing
    legs = [Leg("walk", roll.start, square, sum(roll.faces))]
    clauses = ["pays the fine"] * verdict.fined + [f"moves to {board.squares[square].name}"]
    if square == jail:
        clauses.append("just visiting")
    remark = "Double" if roll.again else "Pays the fine" if verdict.fined else ""
    for drawn_on, card in roll.draws:
        words = card_words(board, card)
        clauses.append(f"draws from {deck_on(board, drawn_on)} ({words})")
        remark = sentence(words)
        if (to := board.destination(card, square)) is not None:
            back = isinstance(card, Back)
            steps = -((square - to) % len(board.squares)) if back else 0
            legs.append(Leg("walk" if back else "fly", square, to, steps))
            square = to
    if roll.rest.jailed:
        legs.append(Leg("fly", square, jail))
        clauses.append("is jailed")
        remark = "To jail"
    return tuple(legs), clauses, remark
