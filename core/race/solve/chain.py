"""The Markov chain of one token: what each roll does to the mover alone, listed from the rules."""

from collections.abc import Iterator
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from ...arrays import Floats
from ...errors import require
from ...lazy import lazy
from ...markov.chain import Chain
from ...markov.graph import Edges, sum_by
from ..board import RaceBoard
from ..rules.roll import Rules
from ..rules.throws import NOWHERE

NO_CHAIN = "This figure is for one token that only the dice move, and this board has choices"


class _Batch(NamedTuple):
    """Some moves, as arrays or numbers that broadcast together."""

    source: Any
    target: Any
    ends_turn: Any
    chance: Any = 1.0
    lands: Any = NOWHERE
    streak: Any = 0
    pick: Any = 0
    possible: Any = True

    def flat(self) -> "_Batch":
        """Each field in full, in the smallest type that serves, as there can be millions."""
        shape = np.broadcast(*self).shape
        fields = [np.empty(shape, kind) for kind in _KINDS]
        for field, values in zip(fields, self, strict=True):
            field[...] = values
        whole = self.possible is True
        return _Batch(*[field.ravel() if whole else field[fields[-1]] for field in fields])


_KINDS = _Batch(np.intp, np.intp, bool, float, np.int16, np.int8, np.int32, bool)


class RaceChain(Chain):
    """A move is a roll, a turn without one, the trying of a jump or the drawing of an event card.

    For each move, `lands` is the square whose jump it would set off, and `streak` is what the token
    remembers of its run. `pick` is the throw, or the event card, or 1 for a jump not taken.
    """

    def __init__(self, board: RaceBoard) -> None:
        require(not board.has_choices, NO_CHAIN)
        self.board, self.rules = board, Rules(board)
        self.states = states = self.rules.states
        kinds = self._rolls(), self._held_rolls(), self._tries(), self._draws(), self._waits()
        batches = [each.flat() for each in chain(*kinds)]
        moves = batches[0]
        if len(batches) > 1:
            moves = _Batch(*map(np.concatenate, zip(*batches, strict=True)))
        del batches
        self.lands, self.streak, self.pick = moves.lands, moves.streak, moves.pick
        edges = Edges(len(states), moves.source, moves.target, moves.chance)
        places = states.first[board.rules.start :]
        super().__init__(
            edges, moves.ends_turn, states.goal, places, states.rests, states.square_of
        )

    def state_on(self, square: int) -> int:
        """The state of a token that is placed on a square."""
        return int(self.states.first[square])

    @lazy
    def rolls_once_a_turn(self) -> bool:
        completes_roll = self.rests[self.edges.target]
        return bool(self.ends_turn[completes_roll].all() and not self.states.idle.any())

    def landings(self, start: int) -> Floats:
        """By square, how often in a game its jump is set off, or would be."""
        return sum_by(self.lands - NOWHERE, self.flow(start), self.board.squares + 2)[1:]

    def arrivals(self, start: int) -> Floats:
        """By square, how often in a game a token lands there, or is carried there after landing."""
        source, end = self.edges.source, self.square_of[self.edges.target]
        landed = self.lands != NOWHERE
        carried = (landed | ~self.rests[source]) & (
            end != np.where(landed, self.lands, self.square_of[source])
        )
        return self.landings(start) + sum_by(
            end, self.flow(start) * carried, self.board.squares + 1
        )

    def _rolls(self) -> Iterator[_Batch]:
        rules, states = self.rules, self.states
        run, throw = np.arange(states.runs)[:, None], np.arange(len(rules.throws))
        for squares in rules.in_batches(len(run) * len(throw)):
            square = squares[:, None, None]
            aim, (chance, possible) = rules.aim(square, run, throw), rules.chances(square)
            source, lands = states.first[square] + run, np.where(aim.lands, aim.target, NOWHERE)
            yield _Batch(source, *rules.arrive(aim), chance, lands, aim.streak, throw, possible)

    def _held_rolls(self) -> Iterator[_Batch]:
        rules, states = self.rules, self.states
        squares = [square for square, until in states.until.items() if until]
        if not squares:
            return
        square, throw = np.array(squares)[:, None], np.arange(len(rules.throws))
        held, frees = states.first[square] + states.runs, np.array([*map(rules.frees, squares)])
        aim, (chance, possible) = rules.aim(square, np.array(0), throw), rules.chances(square)
        freed = rules.arrive(aim)
        yield _Batch(
            source=held,
            target=np.where(frees, freed.state, held),
            ends_turn=~frees | freed.ends_turn,
            chance=chance,
            lands=np.where(frees & aim.lands, aim.target, NOWHERE),
            streak=aim.streak,
            pick=throw,
            possible=possible,
        )

    def _tries(self) -> Iterator[_Batch]:
        rules, states = self.rules, self.states
        if not states.has_pending:
            return
        square, streak = np.flatnonzero(states.tries)[:, None], np.arange(states.streaks)
        source, odds = states.pending[square] + streak, states.odds[square]
        lands = states.onward[square] if self.board.rules.chain else NOWHERE
        yield _Batch(
            source, *rules.take(square, streak), odds, lands, rules.streak_after(square, streak)
        )
        yield _Batch(source, *rules.settle(square, streak), 1 - odds, pick=1, possible=odds < 1)

    def _draws(self) -> Iterator[_Batch]:
        if not self.board.events:
            return
        counts = np.array([card.count for card in self.board.events])
        square = np.flatnonzero(self.states.draws)[:, None, None]
        streak, card = np.arange(self.states.streaks)[:, None], np.arange(len(counts))
        outcome = self.rules.draw(square, streak, card)
        source = self.states.pending[square] + streak
        yield _Batch(source, *outcome, counts / counts.sum(), pick=card)

    def _waits(self) -> Iterator[_Batch]:
        if self.board.specials:
            idle = np.flatnonzero(self.states.idle)
            yield _Batch(idle, self.rules.wait(idle), True)
