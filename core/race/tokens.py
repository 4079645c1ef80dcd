"""Many games of independent tokens at once. Each plays on to its own finish, which is quickest."""

from copy import deepcopy

import numpy as np

from ..arrays import Ints
from ..markov.sampling import Sampler
from ..progress import checkpoint
from .chain import RaceChain
from .table.games import CAP, CUT_OFF, NEVER, Played

_STRIDE = 8


class Tokens:
    most_at_a_time = 40_000

    def __init__(self, chain: RaceChain, starts: tuple[int, ...], rng: np.random.Generator) -> None:
        self._chain, self._starts, self._rng = chain, np.array(starts), rng
        # A token that has won marks time until it is swept away.
        self._sampler = Sampler(chain.edges.with_loops(np.array([chain.goal])))
        order = self._sampler.order
        self._ends_turn = np.append(chain.ends_turn, False)[order].astype(np.int32)
        self._is_roll = np.append(chain.states.rolls[chain.edges.source], False)[order]

    def play(self, games: int, before: float, share: float) -> tuple[Played, Ints, Ints]:
        """The games, the first seat's turns to its own finish, and those of every seat.

        Progress goes from `before` through a further `share`.
        """
        replay = deepcopy(self._rng)
        finish, safe, _ = self._run(games, self._rng, before, share)
        winner, rounds = finish.argmin(axis=0), finish.min(axis=0)
        # A token that was cut off before the winning round might have won.
        rounds[rounds > safe.min(axis=0)] = CUT_OFF
        won = rounds < NEVER
        turns = (rounds - (np.arange(len(finish))[:, None] > winner)) * won
        rolls = turns
        if not self._chain.rolls_once_a_turn:  # only now is it known which rolls came in time
            rolls = self._run(games, replay, before + share, 0, turns.ravel())[2]
        return Played(rounds, winner, np.where(won, rolls.sum(axis=0), rounds)), finish[0], finish

    def _run(
        self,
        games: int,
        rng: np.random.Generator,
        before: float,
        share: float,
        counted: Ints | None = None,
    ) -> Ints:
        """By seat and game: the turn of finishing, the last turn known not to be it, and the
        rolls made in its first `counted` turns."""
        chain, sampler = self._chain, self._sampler
        states = np.repeat(self._starts, games)
        finish, safe, rolls = found = np.full((3, len(states)), [[NEVER], [NEVER], [0]])
        tokens, turns = np.arange(len(states)), np.zeros(len(states), np.int32)
        for made in range(0, CAP, _STRIDE):
            checkpoint(before + share * max(made / CAP, 1 - len(tokens) / len(finish)))
            limit, more = None if counted is None else counted.take(tokens), 0
            for luck in rng.random((_STRIDE, len(states))):
                moves = sampler.pick(states, luck)
                states = sampler.target.take(moves)
                if limit is not None:
                    more += self._is_roll.take(moves) & (turns < limit)
                turns += self._ends_turn.take(moves)
            won, playing = states == chain.goal, chain.playing.take(states)
            finish[tokens[won]] = turns[won]
            if limit is not None:
                # A token that can no longer win is taken to roll once a turn from then on.
                rolls[tokens] += more + np.maximum(limit - turns, 0) * ~playing
                if (turns >= limit).all():
                    break
            going = np.flatnonzero(playing)
            tokens, states, turns = tokens.take(going), states.take(going), turns.take(going)
            if not len(tokens):
                break
        finish[tokens], safe[tokens] = CUT_OFF, turns
        return found.reshape(3, -1, games)
