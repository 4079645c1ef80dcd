"""One game played out for watching, and each player's exact chance of winning as it goes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count as counting
from random import Random

import numpy as np

from ..progress import checkpoint
from ..story import Move, Roll, Story, rolled
from ..words import count
from .analysis import RaceAnalysis
from .board import RaceBoard
from .describe import noun
from .moves import Aim, Moves

MAX_ROLLS = 5_000


@dataclass(frozen=True)
class Standing:
    """The state of every token when `seat` is about to begin a turn, after some rolls."""

    rolls: int
    seat: int
    states: tuple[int, ...]


@dataclass(frozen=True)
class RaceStory(Story):
    standings: tuple[Standing, ...]
    winner: int | None


def play(board: RaceBoard, seed: int, starts: Sequence[int], first: int = 0) -> RaceStory:
    table = _Table(board, Random(seed), starts)
    standings, winner = [], None
    for turn in counting(first):
        round_, seat = divmod(turn, len(starts))
        standings.append(Standing(len(table.rolls), seat, tuple(table.states)))
        table.take_turn(seat, round_ + 1)
        if table.squares[seat] == board.squares:
            winner, ending = seat, f"Player {seat + 1} wins in round {round_ + 1:,}"
            break
        if len(table.rolls) >= MAX_ROLLS:
            ending = f"Unfinished: cut off after {MAX_ROLLS:,} rolls"
            break
    return RaceStory(tuple(starts), tuple(table.rolls), ending, tuple(standings), winner)


def chances(analysis: RaceAnalysis, story: RaceStory) -> Iterator[list[float]]:
    """Each seat's chance of winning at each standing."""
    for index, standing in enumerate(story.standings):
        checkpoint(index / len(story.standings))
        seat, states = standing.seat, standing.states
        wins = analysis.race(states[seat:] + states[:seat]).wins
        yield wins[-seat:] + wins[:-seat]


class _Table:
    def __init__(self, board: RaceBoard, rng: Random, starts: Sequence[int]) -> None:
        self.board, self.rng, self.moves = board, rng, Moves(board)
        self.jumps = {jump.source: jump for jump in board.jumps}
        self.squares = list(starts)
        self.states = [int(self.moves.first[square]) for square in starts]
        self.rolls: list[Roll] = []

    def take_turn(self, seat: int, round_: int) -> None:
        first = int(self.moves.first[self.squares[seat]])
        waiting = self.states[seat] - first - self.moves.runs + 1
        if waiting > 0:
            self.states[seat] = first if waiting == 1 else self.states[seat] - 1
            words = f"Player {seat + 1} misses this turn."
            self.rolls.append(Roll(seat, round_, (), (), tuple(self.squares), words, "Turn missed"))
            return
        while not self._roll(seat, round_) and len(self.rolls) < MAX_ROLLS:
            checkpoint(len(self.rolls) / MAX_ROLLS)

    def _roll(self, seat: int, round_: int) -> bool:
        """Play one roll, and say whether it ends the turn."""
        start, faces = self.squares[seat], self.board.dice.roll(self.rng)
        run = self.states[seat] - self.moves.first[start]
        aim = self.moves.aim(np.array(start), np.array(run), np.array(sum(faces)))
        moves, clauses, remark = self._move(start, aim)
        square = int(aim.target)
        while aim.lands and (jump := self.jumps.get(square)):
            thing = noun(self.board, jump.is_ladder)
            if self.rng.random() >= jump.chance:
                clauses.append(f"does not take the {thing} this time")
                remark = f"No {thing}"
                break
            moves.append(Move("jump", square, square := jump.to))
            clauses.append(f"{'climbs' if jump.is_ladder else 'slides down'} to {square}")
            if not self.board.rules.chain:
                break
        outcome = self.moves.settle(np.array(square), aim.streak, aim.lands)
        self.squares[seat], self.states[seat] = square, int(outcome.state)
        if square == self.board.squares:
            clauses.append("wins")
            remark = "Wins!"
        elif aim.lands and (missed := int(self.moves.missed[square])):
            clauses.append(f"must miss {count(missed, 'turn')}")
            remark = f"Miss {count(missed, 'turn')}"
        elif not outcome.ends_turn:
            clauses.append("rolls again")
            remark = f"{remark}, roll again" if remark else "Roll again"
        words = f"{rolled(seat, faces)}: {', '.join(clauses)}."
        roll = Roll(seat, round_, faces, tuple(moves), tuple(self.squares), words, remark)
        self.rolls.append(roll)
        checkpoint()
        return bool(outcome.ends_turn)

    def _move(self, start: int, aim: Aim) -> tuple[list[Move], list[str], str]:
        target, last, rules = int(aim.target), self.board.squares, self.board.rules
        if aim.penalised and rules.third_in_a_row == "void":
            return [], ["the third in a row does not count"], "Third in a row"
        if aim.penalised:
            return [Move("fly", start, target)], ["third in a row, back to the start"], "Restart"
        if aim.bounces:
            moves = [
                Move("walk", start, last, last - start),
                Move("walk", last, target, target - last),
            ]
            return moves, [f"bounces off {last} back to {target}"], "Bounce"
        if aim.lands:
            return [Move("walk", start, target, target - start)], [f"moves to {target}"], ""
        if rules.enter_on and not start:
            return [], ["cannot enter yet"], "Cannot enter"
        return [], [f"cannot move, stays on {start}"], "Cannot move"
