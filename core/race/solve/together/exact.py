"""All players together, solved over every arrangement of their tokens."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from ....arrays import Bools, Floats, Ints
from ....errors import BoardError
from ....lazy import lazy
from ....markov.length import Length
from ....markov.tabulated import Tabulated
from ....markov.tails import Geometric
from ....progress import checkpoint
from ...rules.roll import meets_in_arrays
from ..chain import RaceChain
from .listed import ListedRounds, can_be_listed
from .rounds import DEADLOCKS, ROLLS, WINS, follow
from .search import NO_WAY, GraphSearch
from .steps import Steps
from .token import Token
from .turns import Budget, Turns
from .turns import OutOfReach as OutOfReach

MOST_ARRANGEMENTS = 7_000_000
MOST_SIZE = 500_000_000  # arrangements × squares, since a longer board also takes more rounds
_MOST_LISTED = 6_000_000  # rolls that meet someone, or do not end the turn
_LEFT_IN_CHANCES = 5e-6
_MOST_TURNS_AHEAD = 10_000
_MOST_TURNS_FOLLOWED = 100_000  # a small table whose games can last longer is solved as one chain


@dataclass(frozen=True)
class TableLength:
    """The rounds until someone wins, and the mean number of rolls that all players make."""

    rounds: Length
    rolls: float
    rolls_se: float = 0.0


class WholeTable:
    """The exact solver for so many players, whose tokens begin in any of the states `starts`."""

    def __init__(self, chain: RaceChain, players: int, starts: Collection[int]) -> None:
        self._chain, self.players = chain, players
        self.token = Token(chain, starts)
        self.arrangements: int = len(self.token.states) * self.token.resting ** (players - 1)

    @lazy
    def is_solvable(self) -> bool:
        if not meets_in_arrays(self._chain.board):
            return False
        size, others = self.arrangements * self._chain.board.squares, self.players - 1
        if self.arrangements > MOST_ARRANGEMENTS or size > MOST_SIZE or not self.token.rolls:
            return False
        square_of, token = self._chain.square_of, self.token
        on_square = np.bincount(square_of[token.states[: token.resting]], None, square_of.max() + 1)
        met = int(on_square[square_of[self.token.rolls.target]].sum())
        listed = met * others + int((~self.token.rolls.ends_turn).sum()) * token.resting
        return bool(listed * token.resting ** (others - 1) <= _MOST_LISTED)

    def holds(self, states: Sequence[int]) -> bool:
        resting = all(0 <= self.token.index[state] < self.token.resting for state in states)
        return resting and len(states) == self.players

    def refuse_endless_turns(self, states: Sequence[int]) -> None:
        """Raise `BoardError` if play can reach a turn that never ends.

        At a table too large to search, only the turns that a token can reach alone are checked.
        """
        chain = self._chain
        if self.is_solvable:
            row = self._search.first_reached(self._arrangement(states), self._search.endless_turns)
            endless = self.token.states[[] if row is None else [row]]
        else:
            alone = chain.edges.reachable(chain.edges.mask([*states]))
            endless = np.flatnonzero(alone & chain.endless_turn & self.token.reach)
        if len(endless):
            square = int(chain.square_of[endless[0]])
            where = f"square {square}" if square else "the start (square 0)"
            raise BoardError(
                f"A turn on {where} can never end, so the other players would wait for ever"
            )

    def solve(self, states: Sequence[int]) -> TableLength:
        """The length of the game for tokens in these states, in the order of play."""
        self.refuse_endless_turns(states)
        start, search = self._arrangement(states), self._search
        turns = int(search.fewest_turns[start])
        if turns == NO_WAY:
            nobody = np.zeros((1, self.players))
            length = Tabulated(np.zeros(1), nobody[0].tolist(), 1.0, None, seats=nobody)
            return TableLength(length, math.inf)
        is_small = can_be_listed(self.arrangements, self.players)
        if is_small and self._turns.most_to_come > _MOST_TURNS_FOLLOWED:
            rounds = ListedRounds(
                self._steps, self.players, start[0] * self._steps.shape[1] + start[1]
            )
            return TableLength(
                rounds, rounds.mean_rolls(self._chain.states.rolls[self.token.states].astype(float))
            )
        certain = search.first_reached(start, search.fewest_turns == NO_WAY) is None
        spread = np.zeros((self.token.resting, self._steps.shape[1]))
        spread[start] = 1
        rows, tail, rate, unknown = follow(spread, partial(self._round, certain), self._turns)
        *wins, never, rolls = (rows.sum(axis=0) + tail).tolist()
        fewest, ending = math.ceil(turns / self.players), rows[:, WINS].sum(axis=1)
        ending[: fewest - 1] = 0  # what is there is rounding
        length = Tabulated(
            np.append(0, ending),
            wins,
            None if certain else never,
            fewest,
            Geometric(float(tail[WINS].sum()), rate),
            unknown=unknown,
            seats=np.vstack([np.zeros_like(tail), rows, tail])[:, WINS],
        )
        if not certain:
            return TableLength(length, math.inf)
        return TableLength(length, math.nan if unknown else rolls)

    def chances(self, states: Sequence[int]) -> list[float]:
        """Each token's chance of winning. The first call finds them for every arrangement."""
        self.refuse_endless_turns(states)
        return [float(wins[self._arrangement(states)]) for wins in self._wins]

    def deadlocked(self, states: Ints) -> Bools:
        """For each column of states between rolls, whether nobody can win from there."""
        mover, *others = self.token.index[states]
        column = np.ravel_multi_index(others, (self.token.resting,) * len(others))
        return np.asarray(self._search.fewest_turns[mover, column] == NO_WAY)

    def _arrangement(self, states: Sequence[int]) -> tuple[int, int]:
        mover, *others = self.token.index[list(states)].tolist()
        return mover, int(np.ravel_multi_index(others, (self.token.resting,) * len(others)))

    @lazy
    def _steps(self) -> Steps:
        assert self.token.rolls
        return Steps(self.token, self.token.rolls, self.players)

    @lazy
    def _search(self) -> GraphSearch:
        return GraphSearch(self._steps, self.token.resting)

    @lazy
    def _turns(self) -> Turns:
        return Turns(self._steps, self._search, self.token.resting, self.players)

    @lazy
    def _deadlocks(self) -> Ints:
        """The arrangements between turns from which nobody can win."""
        return np.flatnonzero(self._search.fewest_turns[: self.token.resting] == NO_WAY)

    def _round(self, certain: bool, spread: Floats, budget: Budget) -> tuple[Floats, Floats]:
        """A row of each seat's wins, the deadlocks and the rolls; and the spread afterwards."""
        row, ones = np.zeros(self.players + 2), np.ones(spread.shape[1])
        takes_time = self._chain.states.rolls[self.token.states]
        for seat in range(self.players):
            visits = self._turns.visits(spread, budget)
            by_state = visits @ ones
            row[seat] = max(by_state @ self._steps.winning, 0)
            row[ROLLS] += by_state @ takes_time
            spread = self._turns.ending.forward(visits)
        if len(self._deadlocks):  # if someone must win, what is there is rounding
            row[DEADLOCKS] = 0 if certain else max(spread.take(self._deadlocks).sum(), 0)
            spread.put(self._deadlocks, 0)
        return row, spread

    @lazy
    def _wins(self) -> list[Floats]:
        """By place in the order of play, the chance of winning from each arrangement.

        It is the sum over turns of the chance of winning on that turn. Whoever wins on turn t
        (from 0) is t places after the mover. All later turns together add at most the largest
        chance on this one, times the turns that can still come.
        """
        steps, turns, resting = self._steps, self._turns, self.token.resting
        wins = [np.zeros((resting, steps.shape[1]), np.float32) for _ in range(self.players)]
        gain = np.repeat(steps.winning[:, None], steps.shape[1], axis=1)
        budget = Budget(self.arrangements)
        for _ in range(_MOST_TURNS_AHEAD // self.players):
            for place in range(self.players):
                on_this_turn = turns.totals(gain, budget)[:resting]
                on_this_turn.put(self._deadlocks, 0)  # rounding there would never drain away
                wins[place] += on_this_turn
                gain = turns.ending.backward(on_this_turn)
            largest = float(on_this_turn.max())
            if largest <= 0 or largest * turns.most_to_come <= _LEFT_IN_CHANCES:
                return wins
            checkpoint(budget.progress(largest * turns.most_to_come, _LEFT_IN_CHANCES))
        raise OutOfReach
