"""The rules of a race, written once as small steps that take numbers or whole arrays alike.

The chain enumerates these steps, and playback follows them.
"""

from dataclasses import dataclass

import numpy as np

from ..arrays import Bools, Ints
from .board import Miss, RaceBoard


@dataclass(frozen=True)
class Aim:
    """Where the dice send a token, before the square has its say.

    `streak` is 0 after a total that earns no roll, and otherwise how many such totals running
    the rules need to remember (at least 1).
    """

    target: Ints
    lands: Bools
    bounces: Bools
    streak: Ints
    penalised: Bools


@dataclass(frozen=True)
class Outcome:
    state: Ints
    ends_turn: Bools


class Moves:
    """States are numbered along the board. A square has one for each length of run, then one for
    each turn still to be missed on it."""

    def __init__(self, board: RaceBoard) -> None:
        self.board, self.rules = board, board.rules
        self.runs = board.rules.runs
        self.streaks = max(self.runs, 2) if board.rules.again_on else 1
        self.missed = np.zeros(board.squares + 1, int)
        self.again = np.zeros(board.squares + 1, bool)
        for special in board.specials:
            if isinstance(special, Miss):
                self.missed[special.square] = special.turns
            else:
                self.again[special.square] = True
        self.states_on = self.runs + self.missed
        self.states_on[-1] = 1
        self.first = np.cumsum(self.states_on) - self.states_on

    def aim(self, square: Ints, run: Ints, total: Ints) -> Aim:
        rules, last = self.rules, self.board.squares
        target = square + total
        past = target > last
        if rules.finish == "bounce":
            target = np.where(past, 2 * last - target, target)
        else:
            target = np.where(past, last if rules.finish == "overshoot" else square, target)
        bounces = past & (rules.finish == "bounce")
        if rules.enter_on:
            target = np.where(square == 0, np.isin(total, rules.enter_on), target)
            bounces &= square != 0
        target = np.maximum(target, rules.start)
        streak, penalised = np.zeros(target.shape, int), np.zeros(target.shape, bool)
        if rules.again_on:
            streak = np.where(np.isin(total, rules.again_on), run + 1, streak)
            penalised = streak == 3
            back_to = square if rules.third_in_a_row == "void" else rules.start
            target, streak = np.where(penalised, back_to, target), streak * ~penalised
        lands = ((target != square) | bounces) & ~penalised
        return Aim(target, lands, bounces & lands, streak, penalised)

    def settle(self, square: Ints, streak: Ints, landed: Bools | bool = True) -> Outcome:
        """Come to rest on a square. It acts only on a token that has landed."""
        missed = self.missed[square] * landed
        stops = (missed > 0) | (square == self.board.squares)
        goes_on = ((streak > 0) | (self.again[square] & landed)) & ~stops
        offset = np.where(missed, self.runs + missed - 1, streak * goes_on * (self.runs > 1))
        return Outcome(self.first[square] + offset, ~goes_on)
