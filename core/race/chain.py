"""The Markov chain of one token, enumerated from the rules."""

from collections.abc import Iterator
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from ..markov.chain import Chain
from ..markov.graph import Edges, sum_by
from ..progress import checkpoint
from .board import RaceBoard
from .moves import Moves, Outcome

NOWHERE = -1
_ROLLS_AT_A_TIME = 200_000


class _Batch(NamedTuple):
    """Some moves, as arrays or numbers that broadcast together."""

    source: Any
    target: Any
    ends_turn: Any
    chance: Any = 1.0
    lands: Any = NOWHERE
    streak: Any = 0
    rolled: Any = 0

    def flat(self) -> "_Batch":
        """Each field in full, in the smallest type that serves, as there can be millions."""
        shape = np.broadcast(*self).shape
        fields = [np.empty(shape, kind) for kind in _KINDS]
        for field, values in zip(fields, self, strict=True):
            field[...] = values
        return _Batch(*(field.ravel() for field in fields))


_KINDS = _Batch(np.intp, np.intp, bool, float, np.int16, np.int8, np.int32)


class RaceChain(Chain):
    """A move is a roll, a missed turn, or the trying of a jump.

    A plain jump is folded into the roll that lands on it. A quiz or chained jump has states of its
    own, so that a long chain of them stays small and a change to any jump has low rank.

    For each move, `lands` is the square whose jump it would set off, `streak` is what the token
    remembers of its run, and `rolled` is the total.
    """

    def __init__(self, board: RaceBoard) -> None:
        self.board, self.moves = board, Moves(board)
        squares = np.arange(board.squares + 1)
        self._onward, self._odds = squares.copy(), np.ones(len(squares))
        for jump in board.jumps:
            self._onward[jump.source], self._odds[jump.source] = jump.to, jump.chance
        self._tried = (self._onward != squares) & ((self._odds < 1) | board.rules.chain)
        goal, streaks = int(self.moves.first[-1]), self.moves.streaks
        self._trial = goal + 1 + streaks * (np.cumsum(self._tried) - 1)
        square_of = np.append(
            np.repeat(squares, self.moves.states_on), np.repeat(squares[self._tried], streaks)
        )

        batches = [each.flat() for each in chain(self._rolls(), self._trials(), self._waits())]
        moves = _Batch(*map(np.concatenate, zip(*batches, strict=True)))
        del batches
        self.lands, self.streak, self.rolled = moves.lands, moves.streak, moves.rolled
        edges = Edges(len(square_of), moves.source, moves.target, moves.chance)
        places = self.moves.first[board.rules.start :]
        super().__init__(
            edges, moves.ends_turn, goal, places, np.arange(edges.size) <= goal, square_of
        )

    def state_on(self, square: int) -> int:
        """The state of a token that is placed on a square."""
        return int(self.moves.first[square])

    def landings(self, start: int) -> Floats:
        """By square, how often in a game its jump is set off, or would be."""
        return sum_by(self.lands - NOWHERE, self.flow(start), self.board.squares + 2)[1:]

    def land(self, square: Ints, streak: Ints) -> Outcome:
        """Land on a square, setting off its jump."""
        rest, tried = self.moves.settle(self._onward[square], streak), self._tried[square]
        state = np.where(tried, self._trial[square] + streak, rest.state)
        return Outcome(state, rest.ends_turn & ~tried)

    def alight(self, square: Ints, streak: Ints) -> Outcome:
        """Arrive at the end of a jump."""
        return (self.land if self.board.rules.chain else self.moves.settle)(square, streak)

    def _rolls(self) -> Iterator[_Batch]:
        totals, chances = self.board.dice.totals()
        squares = np.arange(self.board.squares)[:, None, None]
        run = np.arange(self.moves.runs)[:, None]
        # What comes of a roll, by whether it lands, its streak and its target.
        targets, streak = np.arange(len(squares) + 1), np.arange(self.moves.streaks)[:, None]
        both = self.moves.settle(targets, streak, False), self.land(targets, streak)
        states, ends_turn = np.array([o.state for o in both]), np.array([o.ends_turn for o in both])
        step = max(_ROLLS_AT_A_TIME // (len(run) * len(totals)), 1)
        for first in range(0, len(squares), step):
            checkpoint()
            square = squares[first : first + step]
            aim = self.moves.aim(square, run, totals)
            cell = (aim.lands * len(streak) + aim.streak) * len(targets) + aim.target
            yield _Batch(
                source=self.moves.first[square] + run,
                target=states.take(cell),
                ends_turn=ends_turn.take(cell),
                chance=chances,
                lands=np.where(aim.lands, aim.target, NOWHERE),
                streak=aim.streak,
                rolled=totals,
            )

    def _trials(self) -> Iterator[_Batch]:
        if not self._tried.any():
            return
        streak = np.arange(self.moves.streaks)
        square = np.flatnonzero(self._tried)[:, None]
        end, odds = self._onward[square], self._odds[square]
        taken = self.alight(end, streak)
        lands = end if self.board.rules.chain else NOWHERE
        yield _Batch(
            self._trial[square] + streak, taken.state, taken.ends_turn, odds, lands, streak
        )
        square = np.flatnonzero(self._odds < 1)[:, None]
        failed = self.moves.settle(square, streak)
        source = self._trial[square] + streak
        yield _Batch(source, failed.state, failed.ends_turn, 1 - self._odds[square])

    def _waits(self) -> Iterator[_Batch]:
        for left in range(1, self.moves.missed.max() + 1):
            first = self.moves.first[self.moves.missed >= left]
            waiting = first + self.moves.runs + left - 1
            yield _Batch(waiting, waiting - 1 if left > 1 else first, True)
