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

from ....arrays import Bools, Floats, Ints
from ....lazy import lazy
from ....progress import checkpoint
from ...rules.roll import Outcome
from .token import Rolls, Token, unrolled

LEFT_IN_TURN = 1e-14
_DENSE = 200  # up to this many states, a dense product is the faster
_MEETINGS_AT_A_TIME = 200_000
_MOST_SQUARINGS = 12
_MOST_IN_POWERS = 8_000_000


@dataclass(frozen=True)
class TurnEndingRolls:
    """The rolls that end the turn without winning. `meetings` has a row for each of `changed`."""

    alone: Any
    meetings: Any
    changed: Ints

    def forward(self, spread: Floats) -> Floats:
        """Where the chances on each arrangement go."""
        moved = (spread.T @ self.alone).ravel()
        moved[self.changed] += self.meetings @ spread.ravel()
        return np.asarray(moved).reshape(-1, spread.shape[1])

    def backward(self, values: Floats) -> Floats:
        """From each arrangement, the mean of the values where the roll leads."""
        means = (self.alone @ values.reshape(values.shape[1], -1).T).ravel()
        means += self._meetings_back @ values.take(self.changed)
        return np.asarray(means).reshape(-1, values.shape[1])

    @lazy
    def _meetings_back(self) -> Any:
        return self.meetings.T


@dataclass(frozen=True)
class ExtraRolls:
    """The rolls after which the turn goes on. They are few, so they are listed in full."""

    matrix: Any

    def forward(self, spread: Floats) -> Floats:
        return np.asarray(self.matrix @ spread.ravel()).reshape(spread.shape)

    def backward(self, values: Floats) -> Floats:
        return np.asarray(self._back @ values.ravel()).reshape(values.shape)

    @lazy
    def _back(self) -> Any:
        """On a small table, making this view takes longer than the product."""
        return self.matrix.T


class _Links(NamedTuple):
    """A negative chance takes back what the mover's own matrix does."""

    source: Ints
    target: Ints
    chance: Floats


class Steps:
    """With `counting_ways`, a map carries whole numbers of ways in place of chances.

    Those cancel exactly, so it can search the graph.
    """

    def __init__(self, token: Token, rolls: Rolls, players: int) -> None:
        self._token, self._players = token, players
        self.shape = (len(token.states), token.resting ** (players - 1))
        wins = rolls.target == token.chain.goal
        winners = token.index[rolls.source[wins]]
        self.winning = np.bincount(winners, rolls.chance[wins], self.shape[0]).astype(float)
        self.can_win = np.bincount(winners, minlength=self.shape[0]) > 0
        self._rolls = rolls.where(~wins)
        self.has_extra_rolls = not self._rolls.ends_turn.all()
        none = _Links._make(np.zeros(0, kind) for kind in (np.int32, np.int32, float))
        found = {True: [none], False: [none]}
        for links, ends_turn in self._meetings():
            for ends, parts in found.items():
                parts.append(_Links._make(field[ends_turn == ends] for field in links))
        self._links = {
            ends: _Links._make(map(np.concatenate, zip(*parts, strict=True)))
            for ends, parts in found.items()
        }

    def turn_ending_rolls(self, counting_ways: bool = False) -> TurnEndingRolls:
        alone, meetings = self._matrices(True, counting_ways)
        alone = alone.toarray() if self.shape[0] <= _DENSE else alone.tocsr()
        meetings = meetings.tocsr()
        changed = np.flatnonzero(np.diff(meetings.indptr))
        return TurnEndingRolls(alone, meetings[changed], changed)

    def extra_rolls(self, counting_ways: bool = False) -> ExtraRolls:
        from scipy.sparse import eye_array, kron

        alone, meetings = self._matrices(False, counting_ways)
        others = eye_array(self.shape[1], dtype=alone.dtype)
        return ExtraRolls(kron(alone.T, others, "csr") + meetings.tocsr())

    def extra_roll_powers(self, endless: Bools) -> list[ExtraRolls]:
        """`extra_rolls` to the powers 1, 2, 4 and so on, while they matter and stay sparse.

        With A for it, the rolls of a turn add up to (I + A)(I + A²)(I + A⁴)… Nothing leads on
        from an `endless` turn, where rounding would go round for ever.
        """
        onward = self.extra_rolls().matrix
        onward.data[endless.take(onward.indices)] = 0
        onward.eliminate_zeros()
        powers, held = [onward], 0
        while len(powers) < _MOST_SQUARINGS and (last := powers[-1]).sum(0).max() > LEFT_IN_TURN:
            checkpoint()
            held += last.nnz
            products = int(np.diff(last.indptr)[last.indices].sum())
            if held + products > _MOST_IN_POWERS:
                break
            powers.append(last @ last)
        return [*map(ExtraRolls, powers)]

    def _matrices(self, ends_turn: bool, counting_ways: bool) -> tuple[Any, Any]:
        from scipy.sparse import coo_array

        def weights(chances: Floats) -> Floats:
            return np.copysign(1, chances).astype(np.float32) if counting_ways else chances

        token, (rows, columns) = self._token, self.shape
        after = token.resting if ends_turn else rows
        rolls, links = self._rolls.where(self._rolls.ends_turn == ends_turn), self._links[ends_turn]
        cells, size = (token.index[rolls.source], token.index[rolls.target]), (rows, after)
        alone = coo_array((weights(rolls.chance), cells), shape=size)
        cells, size = (links.target, links.source), (after * columns, rows * columns)
        return alone, coo_array((weights(links.chance), cells), shape=size)

    def _meetings(self) -> Iterator[tuple[_Links, Bools]]:
        """For every roll that lands, each arrangement in which another token is on that square."""
        token, rolls, others = self._token, self._rolls.where(self._rolls.landed), self._players - 1
        squares = token.chain.square_of[token.states[: token.resting]]
        square = token.chain.square_of[rolls.target]
        first = np.searchsorted(squares, square)
        roll, place = unrolled(np.searchsorted(squares, square, "right") - first)
        met, ways = first[roll] + place, token.resting ** (others - 1)
        bystanders = np.indices((token.resting,) * (others - 1)).reshape(others - 1, ways)
        for seat in range(others):
            for begin in range(0, len(roll) * ways, _MEETINGS_AT_A_TIME):
                checkpoint()
                cases = np.arange(begin, min(begin + _MEETINGS_AT_A_TIME, len(roll) * ways))
                pair, rest = np.divmod(cases, ways)
                seated = np.insert(bystanders[:, rest], seat, met[pair], axis=0)
                # Where several are on the square, the first of them stands for all.
                once = (squares[seated[:seat]] != squares[met[pair]]).all(axis=0)
                yield from self._corrections(rolls.where(roll[pair[once]]), seated[:, once])

    def _corrections(self, rolls: Rolls, seated: Ints) -> Iterator[tuple[_Links, Bools]]:
        token, chain = self._token, self._token.chain
        alone, others = Outcome(rolls.target, rolls.ends_turn), token.states[seated]
        meeting = chain.rules.meet(chain.square_of[rolls.source], rolls.streak, alone, others)
        matters = meeting.blocked | (meeting.others != others).any(axis=0)
        source = self._arrangement_number(
            Outcome(rolls.source, np.zeros(len(matters), bool)), others
        )[matters]
        for mover, after, sign in (alone, others, -1), (meeting.mover, meeting.others, 1):
            target, chance = (
                self._arrangement_number(mover, after)[matters],
                sign * rolls.chance[matters],
            )
            yield _Links(source, target, chance), mover.ends_turn[matters]

    def _arrangement_number(self, mover: Outcome, others: Ints) -> Ints:
        token = self._token
        rest = np.ravel_multi_index(tuple(token.index[others]), (token.resting,) * len(others))
        own = token.index[mover.state]
        number = np.where(mover.ends_turn, rest * token.resting + own, own * self.shape[1] + rest)
        return np.asarray(number, np.int32)
