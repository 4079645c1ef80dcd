"""One roll at the whole table, as a linear map.

An arrangement is the mover's state, then that of each other token in the order of play. Values
over all arrangements are a matrix, with a row for each state of the mover. A roll is then one
product with the mover's own small matrix, plus a sparse correction for the rolls that meet someone.
When the turn ends, the mover goes to the back of the order, so that one map serves every seat.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ...arrays import Bools, Floats, Ints
from ...progress import checkpoint
from ..rules import Outcome
from .token import Rolls, Token, runs_of

_DENSE = 200  # up to this many states, a dense product is the faster
_MEETINGS_AT_A_TIME = 200_000


@dataclass(frozen=True)
class Step:
    """The rolls that end the turn, or those that do not. Winning rolls are in neither."""

    alone: Any
    meetings: Any
    ends_turn: bool

    def forward(self, spread: Floats) -> Floats:
        """Where the chances on each arrangement go."""
        moved = spread.T @ self.alone if self.ends_turn else self.alone.T @ spread
        moved = moved.ravel()
        moved += self.meetings @ spread.ravel()
        return np.asarray(moved).reshape(-1, spread.shape[1])

    def backward(self, values: Floats) -> Floats:
        """From each arrangement, the mean of the values where the roll leads."""
        ahead = values.reshape(values.shape[1], -1).T if self.ends_turn else values
        means = (self.alone @ ahead).ravel()
        means += self.meetings.T @ values.ravel()
        return np.asarray(means).reshape(-1, values.shape[1])


class _Links(NamedTuple):
    """A negative chance takes back what the mover's own matrix does."""

    source: Ints
    target: Ints
    chance: Floats
    ends_turn: Bools


class Steps:
    """`ending` and `onward` carry chances. `ways` gives the same maps with whole numbers of ways,
    which cancel exactly, for searching the graph."""

    def __init__(self, token: Token, rolls: Rolls, players: int) -> None:
        self._token, self._players = token, players
        self.shape = (len(token.states), token.resting ** (players - 1))
        wins = rolls.target == token.chain.goal
        winners = token.index[rolls.source[wins]]
        self.winning = np.bincount(winners, rolls.chance[wins], self.shape[0]).astype(float)
        self.can_win = np.bincount(winners, minlength=self.shape[0]) > 0
        self._rolls = rolls.where(~wins)
        none = _Links._make(np.zeros(0, kind) for kind in (np.int32, np.int32, float, bool))
        links = [none, *self._meetings()]
        self._links = {
            ends: [
                np.concatenate([part[i][part.ends_turn == ends] for part in links])
                for i in range(3)
            ]
            for ends in (True, False)
        }
        self.has_extra_rolls = not self._rolls.ends_turn.all()
        self.ending, self.onward = self._step(True, False), self._step(False, False)

    def ways(self, ends_turn: bool) -> Step:
        return self._step(ends_turn, True)

    def _step(self, ends_turn: bool, counted: bool) -> Step:
        from scipy.sparse import coo_array

        def weights(chances: Floats) -> Floats:
            return np.copysign(1, chances).astype(np.float32) if counted else chances

        token, (rows, columns) = self._token, self.shape
        after = token.resting if ends_turn else rows
        rolls = self._rolls.where(self._rolls.ends_turn == ends_turn)
        cells = token.index[rolls.source], token.index[rolls.target]
        alone = coo_array((weights(rolls.chance), cells), shape=(rows, after))
        source, target, chance = self._links[ends_turn]
        size = (after * columns, rows * columns)
        meetings = coo_array((weights(chance), (target, source)), shape=size)
        return Step(alone.toarray() if rows <= _DENSE else alone.tocsr(), meetings, ends_turn)

    def _meetings(self) -> Iterator[_Links]:
        """For every roll that lands, each arrangement in which another token is on that square."""
        token, rolls, others = self._token, self._rolls.where(self._rolls.landed), self._players - 1
        squares = token.chain.square_of[token.states[: token.resting]]
        square = token.chain.square_of[rolls.target]
        first = np.searchsorted(squares, square)
        roll, place = runs_of(np.searchsorted(squares, square, "right") - first)
        met = first[roll] + place
        bystanders = np.indices((token.resting,) * (others - 1)).reshape(
            others - 1, -1 if others > 1 else 1
        )
        step = max(_MEETINGS_AT_A_TIME // bystanders.shape[1], 1)
        for seat in range(others):
            for begin in range(0, len(roll), step):
                checkpoint()
                pair, rest = np.indices((len(roll[begin : begin + step]), bystanders.shape[1]))
                pair, rest = begin + pair.ravel(), rest.ravel()
                seated = np.insert(bystanders[:, rest], seat, met[pair], axis=0)
                # Where several are on the square, the first of them stands for all.
                once = (squares[seated[:seat]] != squares[met[pair]]).all(axis=0)
                yield from self._corrections(rolls.where(roll[pair[once]]), seated[:, once])

    def _corrections(self, rolls: Rolls, seated: Ints) -> Iterator[_Links]:
        token, chain = self._token, self._token.chain
        alone, others = Outcome(rolls.target, rolls.ends_turn), token.states[seated]
        meeting = chain.rules.meet(chain.square_of[rolls.source], rolls.streak, alone, others)
        matters = meeting.blocked | (meeting.others != others).any(axis=0)
        source = self._number(Outcome(rolls.source, np.zeros(len(matters), bool)), others)[matters]
        for mover, after, sign in (alone, others, -1), (meeting.mover, meeting.others, 1):
            target, chance = self._number(mover, after)[matters], sign * rolls.chance[matters]
            yield _Links(source, target, chance, mover.ends_turn[matters])

    def _number(self, mover: Outcome, others: Ints) -> Ints:
        token = self._token
        rest = np.ravel_multi_index(tuple(token.index[others]), (token.resting,) * len(others))
        own = token.index[mover.state]
        number = np.where(mover.ends_turn, rest * token.resting + own, own * self.shape[1] + rest)
        return np.asarray(number, np.int32)
