"""The whole table, solved: the chance on every arrangement of the tokens is followed turn by turn.

Once that spread keeps its shape from one round to the next, the same shares of it end in every
round, and a geometric tail carries the rest.
"""

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

import numpy as np

from ....arrays import Bools, Floats, Ints
from ....errors import BoardError
from ....lazy import lazy
from ....markov.length import Length
from ....markov.tabulated import Tabulated
from ....markov.tails import Geometric
from ....progress import checkpoint
from ..chain import RaceChain
from .search import NO_WAY, Search
from .steps import LEFT_IN_TURN, Onward, Steps
from .token import Token

MOST_ARRANGEMENTS = 7_000_000
MOST_SIZE = 500_000_000  # arrangements × squares, since a longer board also takes more rounds
_MOST_LISTED = 6_000_000  # rolls that meet someone, or do not end the turn
_MOST_WORK = 6e9  # arrangements stepped, about a minute
_STEP_WORK = 20_000  # what the calls for one step cost
_TOLERANCE = 1e-9
_ROUNDING = 2e-15
_LEFT_IN_CHANCES = 1e-6
_MOST_TURNS_AHEAD = 10_000


class OutOfReach(Exception):
    """The spread did not settle within the work allowed."""


@dataclass(frozen=True)
class Answer:
    """The rounds until someone wins, and the mean number of rolls that all players make."""

    rounds: Length
    rolls: float
    rolls_se: float = 0.0


class Table:
    """For so many players, whose tokens begin in any of `starts`."""

    def __init__(self, chain: RaceChain, players: int, starts: Collection[int]) -> None:
        self._chain, self.players = chain, players
        self.token = Token(chain, starts)
        self.arrangements: int = len(self.token.states) * self.token.resting ** (players - 1)

    @lazy
    def is_solvable(self) -> bool:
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
        """Any that play can reach: at a table too large to search, that a token can reach alone."""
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

    def solve(self, states: Sequence[int]) -> Answer:
        """For tokens in these states, in the order of play."""
        self.refuse_endless_turns(states)
        start, search = self._arrangement(states), self._search
        turns = int(search.fewest_turns[start])
        if turns == NO_WAY:
            nobody = np.zeros((1, self.players))
            length = Tabulated(np.zeros(1), nobody[0].tolist(), 1.0, None, seats=nobody)
            return Answer(length, math.inf)
        certain = search.first_reached(start, search.fewest_turns == NO_WAY) is None
        rounds, tail, rate = self._rounds(start, certain)
        *wins, never, rolls = (rounds.sum(axis=0) + tail).tolist()
        fewest, ending = -(-turns // self.players), rounds[:, :-2].sum(axis=1)
        ending[: fewest - 1] = 0  # what is there is rounding
        rest = Geometric(float(tail[:-2].sum()), rate)
        seats, stuck = np.vstack([0 * tail, rounds, tail])[:, :-2], None if certain else never
        length = Tabulated(np.append(0, ending), wins, stuck, fewest, rest, seats=seats)
        return Answer(length, rolls if certain else math.inf)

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
    def _search(self) -> Search:
        return Search(self._steps, self.token.resting)

    @lazy
    def _leaps(self) -> list[Onward]:
        return self._steps.leaps(self._search.endless_turns)

    def _rounds(self, start: tuple[int, int], certain: bool) -> tuple[Floats, Floats, float]:
        """By round: each seat's wins, the deadlocks and the rolls. Then the sum of each over the
        tail, and the share of the tail that ends in a round."""
        steps, resting, budget = self._steps, self.token.resting, _Budget(self.arrangements)
        dead = np.flatnonzero(self._search.fewest_turns[:resting] == NO_WAY)
        rolls = 1.0 * self._chain.states.rolls[self.token.states]
        spread, ones = np.zeros((resting, steps.shape[1])), np.ones(steps.shape[1])
        spread[start], mass, rate = 1.0, 1.0, 0.0
        ending, rounds = steps.ending(), list[Floats]()
        while True:
            before, found = spread, np.zeros(self.players + 2)
            for seat in range(self.players):
                visits = self._visits(spread, budget)
                by_state = visits @ ones
                found[seat] = max(by_state @ steps.winning, 0)
                found[-1] += by_state @ rolls
                spread = ending.forward(visits)
            if len(dead):  # if someone must win, what is there is rounding
                found[-2] = 0 if certain else max(spread.take(dead).sum(), 0)
                spread.put(dead, 0)
            rounds.append(found)
            rate, earlier = min(float(found[:-1].sum()) / mass, 1.0), rate
            left = float(spread.sum())
            if left <= _ROUNDING * rate:
                return np.array(rounds), 0 * found, 1.0
            if rate and abs(rate - earlier) * mass <= _TOLERANCE * rate:
                drift = float(np.abs(spread - before * (left / mass)).sum())
                if drift <= max(_TOLERANCE * rate, _ROUNDING * mass):
                    return np.array(rounds), found * left / (mass * rate), rate
            checkpoint(budget.progress(abs(rate - earlier) * mass / rate if rate else 1))
            mass = left

    def _visits(self, spread: Floats, budget: "_Budget") -> Floats:
        """The mean number of rolls that begin in each arrangement, in the coming turn."""
        if waiting := self._steps.shape[0] - len(spread):
            spread = np.vstack([spread, np.zeros((waiting, spread.shape[1]))])
        return self._over_a_turn(spread, Onward.forward, budget)

    def _over_a_turn(
        self, values: Floats, way: Callable[[Onward, Floats], Floats], budget: "_Budget"
    ) -> Floats:
        """The sum of the values after none, one, two and more extra rolls."""
        budget.spend()
        if not self._steps.has_extra_rolls:
            return values
        *leaps, longest = self._leaps
        for leap in leaps:
            values = values + way(leap, values)
        going, least = values, LEFT_IN_TURN * abs(values.sum())
        while (going := way(longest, going)).sum() > least:
            budget.spend()
            values = values + going
        return values

    @lazy
    def _wins(self) -> list[Floats]:
        """By place in the order of play, the chance of winning from each arrangement.

        It is the sum over turns of the chance of winning on that turn. Whoever wins on turn t
        (from 0) is t places after the mover.
        """
        steps, resting, budget = self._steps, self.token.resting, _Budget(self.arrangements)
        wins = [np.zeros((resting, steps.shape[1]), np.float32) for _ in range(self.players)]
        ahead = np.repeat(steps.winning[:, None], steps.shape[1], axis=1)
        ending = steps.ending()
        dead = np.flatnonzero(self._search.fewest_turns == NO_WAY)
        fewest, turn, before = self._search.fewest_turns.max(), 0, 0.0
        while turn < _MOST_TURNS_AHEAD:
            most = 0.0
            for place in range(self.players):
                ahead = self._over_a_turn(ahead, Onward.backward, budget)
                ahead.put(dead, 0)  # rounding there would never drain away
                wins[place] += ahead[:resting]
                most, turn = max(most, float(ahead.max())), turn + 1
                ahead = ending.backward(ahead[:resting])
            if turn >= fewest and most * before <= _LEFT_IN_CHANCES * (before - most):
                return wins
            checkpoint(budget.progress(most))
            before = most
        raise OutOfReach


class _Budget:
    def __init__(self, arrangements: int) -> None:
        self._cost, self._spent = arrangements + _STEP_WORK, 0
        self._shown = 0.0

    def spend(self) -> None:
        checkpoint()
        self._spent += self._cost
        if self._spent > _MOST_WORK:
            raise OutOfReach

    def progress(self, error: float) -> float:
        digits = math.log(max(error, _TOLERANCE)) / math.log(_TOLERANCE)
        self._shown = min(max(digits, self._spent / _MOST_WORK, self._shown), 1.0)
        return self._shown
