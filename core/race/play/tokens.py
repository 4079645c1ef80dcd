"""Many games of independent tokens at once. Each plays on to its own finish, which is quickest."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...arrays import Ints
from ...markov.histogram import CUT_OFF, NEVER
from ...markov.sampling import Sampler
from ...progress import checkpoint
from ..solve.chain import RaceChain
from .games import CAP, Played

_MOVES_AT_A_TIME = 8
_MOST_REMEMBERED = 30_000_000  # moves, at two bytes each
_ENDS_TURN, _IS_ROLL = 1, 2


class _Stretch(NamedTuple):
    """What some moves running were, with a column for each of the `tokens` still playing."""

    tokens: Ints
    marks: NDArray[np.int8]


class Tokens:
    def __init__(self, chain: RaceChain, starts: tuple[int, ...], rng: np.random.Generator) -> None:
        self._chain, self._starts, self._rng = chain, np.array(starts), rng
        # A token that has won marks time until it is swept away.
        self._sampler = Sampler(chain.edges.with_loops(np.array([chain.goal])))
        marks = _ENDS_TURN * chain.ends_turn + _IS_ROLL * chain.states.rolls[chain.edges.source]
        self._marks = np.append(marks, 0)[self._sampler.order].astype(np.int8)
        self.most_at_a_time = _MOST_REMEMBERED

    def play(self, games: int, before: float, share: float) -> tuple[Played, Ints, Ints]:
        """The games, the first seat's turns to its own finish, and those of every seat.

        Progress goes from `before` through a further `share`.
        """
        # Which rolls came before the win is known only at the end.
        history: list[_Stretch] | None = None if self._chain.rolls_once_a_turn else []
        finish, safe = self.finishes(games, before, share, history)
        winner, rounds = finish.argmin(axis=0), finish.min(axis=0)
        # A token that was cut off before the winning round might have won.
        rounds[rounds > safe.min(axis=0)] = CUT_OFF
        won = rounds < NEVER
        rolls = turns = (rounds - (np.arange(len(finish))[:, None] > winner)) * won
        if history:
            rolls = _rolls_in(turns.ravel(), history).reshape(turns.shape)
            remembered = sum(stretch.marks.size for stretch in history)
            self.most_at_a_time = max(games * _MOST_REMEMBERED // remembered, 1)
        return Played(rounds, winner, np.where(won, rolls.sum(axis=0), rounds)), finish[0], finish

    def finishes(
        self, games: int, before: float, share: float, history: list[_Stretch] | None = None
    ) -> tuple[Ints, Ints]:
        """By seat and game: the turn of finishing, and the last turn known not to be it."""
        chain, sampler = self._chain, self._sampler
        states = np.repeat(self._starts, games)
        finish, safe = np.full((2, len(states)), NEVER)
        tokens, turns = np.arange(len(states)), np.zeros(len(states), np.int32)
        for made in range(0, CAP, _MOVES_AT_A_TIME):
            checkpoint(before + share * max(made / CAP, 1 - len(tokens) / len(finish)))
            marks = np.empty((_MOVES_AT_A_TIME, len(states)), np.int8)
            for move, luck in enumerate(self._rng.random(marks.shape)):
                moves = sampler.pick(states, luck)
                states, marks[move] = sampler.target.take(moves), self._marks.take(moves)
            turns += (marks & _ENDS_TURN).sum(axis=0, dtype=np.int8)
            if history is not None:
                history.append(_Stretch(tokens, marks))
            won, going = states == chain.goal, np.flatnonzero(chain.playing.take(states))
            finish[tokens[won]] = turns[won]
            tokens, states, turns = tokens.take(going), states.take(going), turns.take(going)
            if not len(tokens):
                break
        finish[tokens], safe[tokens] = CUT_OFF, turns
        return finish.reshape(-1, games), safe.reshape(-1, games)


def _rolls_in(turns: Ints, history: list[_Stretch]) -> Ints:
    """The rolls that each token made in its first `turns`."""
    rolls, to_count = np.zeros_like(turns), turns.copy()
    for tokens, marks in history:
        checkpoint()
        due = np.minimum(to_count.take(tokens), len(marks)).astype(np.int8)
        if not due.any():
            break
        left, made = due.copy(), np.zeros_like(due)
        for mark in marks:
            in_time = left > 0
            made += in_time & (mark >= _IS_ROLL)
            left -= in_time & mark & _ENDS_TURN
        rolls[tokens] += made
        to_count[tokens] -= due - left
    return rolls + to_count  # a token that can no longer win is taken to roll once a turn
