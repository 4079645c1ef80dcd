"""What lies on each square of a race, and the numbering of one token's states."""

from typing import assert_never

import numpy as np

from ...arrays import Bools, Ints
from ...lazy import lazy
from ..board import Again, Draw, Hold, Miss, RaceBoard, Repeat


class States:
    """States are numbered along the board, up to `goal`. From its `first`, a square has one for
    each length of run, then one for each turn still to be missed there, or one for being held.

    After `goal` come the `pending` states, one for each streak, of a token that has yet to try a
    jump or draw an event card in this roll. They keep a long chain of jumps small, and give a
    change to any jump low rank. A streak counts the totals running that earned a roll, and is
    `runs` where only a jump earned one.
    """

    def __init__(self, board: RaceBoard) -> None:
        self._board = board
        self.runs = board.rules.runs
        self.streaks = max(self.runs, 2) if board.rules.again_on else 1
        if any(jump.again for jump in board.jumps):
            self.streaks = self.runs + 1
        count = board.squares + 1

        self.onward = np.arange(count)
        self.tries, self.odds = np.zeros(count, bool), np.ones(count)
        self.jumps_again = np.zeros(count, bool)
        for jump in board.jumps:
            self.onward[jump.source], self.jumps_again[jump.source] = jump.to, jump.again
            if jump.chance < 1 or jump.again or board.rules.chain:
                self.tries[jump.source], self.odds[jump.source] = True, jump.chance

        self.waits = np.zeros(count, int)
        self.agains, self.repeats, self.draws, self.holds = np.zeros((4, count), bool)
        self.until: dict[int, tuple[int | str, ...]] = {}
        for special in board.specials:
            match special:
                case Miss(square, turns):
                    self.waits[square] = turns
                case Again(square):
                    self.agains[square] = True
                case Repeat(square):
                    self.repeats[square] = True
                case Draw(square):
                    self.draws[square] = True
                case Hold(square, until):
                    self.holds[square], self.waits[square], self.until[square] = True, 1, until
                case _:
                    assert_never(special)

        states_on = self.runs + self.waits
        if board.events:
            states_on[self.draws] += max(card.miss or 0 for card in board.events)
        states_on[-1] = 1
        self.first: Ints = states_on.cumsum() - states_on
        self.goal = int(self.first[-1])
        self._pends = self.tries | self.draws
        self.square_of: Ints = np.arange(count).repeat(states_on)
        if len(pending := self._pends.nonzero()[0]):
            self.square_of = np.append(self.square_of, pending.repeat(self.streaks))

    @lazy
    def pending(self) -> Ints:
        """By square, its first pending state, if it has any."""
        return np.asarray(self.streaks * (self._pends.cumsum() - 1) + self.goal + 1)

    @property
    def has_pending(self) -> bool:
        return len(self) > self.goal + 1

    def __len__(self) -> int:
        return len(self.square_of)

    @lazy
    def rests(self) -> Bools:
        """By state, whether a token can be in it between rolls."""
        return np.arange(len(self)) <= self.goal

    @lazy
    def owed(self) -> Ints:
        """By state, the turns still to be missed; 1 when held."""
        offset = np.arange(len(self)) - self.first[self.square_of]
        return np.asarray(np.maximum(offset - self.runs + 1, 0) * self.rests)

    @lazy
    def held(self) -> Bools:
        return np.asarray((self.owed > 0) & self.holds[self.square_of])

    @lazy
    def awaits_relief(self) -> Bools:
        """By state, whether only another token can free it."""
        return self.held & ~np.isin(self.square_of, [s for s, keys in self.until.items() if keys])

    @lazy
    def idle(self) -> Bools:
        """By state, whether its turn passes without a roll."""
        return (
            np.where(self.held, self.awaits_relief, self.owed > 0) if self.until else self.owed > 0
        )

    @lazy
    def rolls(self) -> Bools:
        """By state, whether its next move is a roll, which takes time."""
        return np.asarray(~self.idle & (np.arange(len(self)) < self.goal))

    @lazy
    def meets(self) -> Bools:
        """By square, whether tokens meet there. Lone tokens on one track do on the start too."""
        board, squares = self._board, np.arange(len(self.holds))
        first, last = board.common_squares
        if board.pawns == 1 and not (board.common or board.ring):
            first = 0
        return np.asarray((first <= squares) & (squares <= last) & ~self.holds)

    @lazy
    def safe(self) -> Bools:
        """By square, whether a token there cannot be bumped."""
        return np.isin(np.arange(len(self.holds)), self._board.safe)
