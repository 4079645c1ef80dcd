"""An absorbing chain in which some moves end a turn, and the moments of its length in turns."""

import numpy as np

from ..arrays import Bools, Floats, Ints, everywhere
from ..lazy import lazy
from .fundamental import LONGEST_STAY, Fundamental, fundamental
from .graph import SMALL, Edges, cheapest_moves
from .turns import Turns

_ONE_TURN = 1e9  # the cost of a turn in a shortest path; a move adds -log(chance), at most 745


class Chain:
    """One token's moves, and from each state its chance of finishing and the turns that it takes.

    States are classified by graph search before any solve, since LU cannot tell long from never.
    From a `dead` state the goal cannot be reached, and from a `certain` one it is sure to be.

    `ends_turn` marks the moves that end a turn, as every move to `goal` does. `rests` marks the
    states in which a roll can begin. A token can be put in any of `places`, usually the first.
    `square_of` says where on the board each state lies.
    """

    def __init__(
        self, edges: Edges, ends_turn: Bools, goal: int, places: Ints, rests: Bools, square_of: Ints
    ) -> None:
        self.edges, self.ends_turn, self.goal, self.square_of = edges, ends_turn, goal, square_of
        self._places, self.rests = places, rests
        self._every_move_ends_turn = everywhere(ends_turn)
        self._begins_turn = edges.mask(edges.target[ends_turn])
        self._begins_turn[places[0]] = True
        self._won = edges.mask(goal)
        alive = edges.leading_to(self._won)
        self.dead, self.playing = ~alive, alive & ~self._won
        self.has_traps = not everywhere(alive)
        self.certain = ~edges.leading_to(self.dead) if self.has_traps else alive

    @lazy
    def endless_turn(self) -> Bools:
        """By state, whether the turn in hand can never end."""
        return ~self.edges.leading_to(self.edges.mask(self.edges.source[self.ends_turn]))

    @lazy
    def absorbing(self) -> Bools:
        """The states that a token never leaves: the goal, and those whose turn is endless."""
        if self._every_move_ends_turn:
            return self._won
        return self._won | (self.rests & self.endless_turn)

    @lazy
    def fundamental(self) -> Fundamental:
        return fundamental(self.edges, self.playing, along=self.square_of)

    def turns_from(self, start: int) -> Turns:
        """The chain seen once a turn, without the states in which no turn from `start` begins."""
        return self._usual_turns if self._begins_turn[start] else self.turns

    @lazy
    def turns(self) -> Turns:
        return self._turns_over(self._begins_turn | self.edges.mask(self._places))

    @lazy
    def _usual_turns(self) -> Turns:
        return self._turns_over(self._begins_turn)

    def _turns_over(self, states: Bools) -> Turns:
        return Turns(self.edges, self.ends_turn, self.goal, states, self.absorbing, self.square_of)

    @np.errstate(all="ignore")
    def total(self, gain: Floats | Bools) -> Floats:
        """From each state, the mean sum of what the moves gain while finishing is possible.

        It is nan wherever play can lead to a state whose figures are too large for floats.
        """
        gains = np.where(self.playing, self.edges.expect(gain), 0.0)
        sound = (self._moves_to_go < LONGEST_STAY) & (gains < 1e150)
        if everywhere(sound):
            return self.fundamental.totals(gains)
        lost = self.edges.leading_to(~sound)
        return np.where(lost, np.nan, self.fundamental.totals(np.where(lost, 0, gains)))

    @lazy
    @np.errstate(all="ignore")
    def _moves_to_go(self) -> Floats:
        return self.fundamental.totals(self.playing.astype(float))

    @lazy
    def finish(self) -> Floats:
        """The chance of finishing: exactly 1 only where it is certain."""
        if not self.has_traps:
            return self.certain.astype(float)
        chance = np.clip(self.total(self.edges.target == self.goal), 0, np.nextafter(1, 0))
        return np.where(self.certain, 1.0, chance)

    @lazy
    def never(self) -> Floats:
        """The chance of never finishing. Subtracting `finish` from 1 would lose a small one."""
        if not self.has_traps:
            return np.zeros(self.edges.size)
        return np.where(self.dead, 1.0, self.total(self.dead[self.edges.target]))

    @lazy
    def to_go(self) -> Floats:
        """The mean of the turns to go, counting 0 for a game that never ends."""
        if self.has_traps:
            return self.total(self.ends_turn * self.finish[self.edges.target])
        is_plain = self._every_move_ends_turn and everywhere(self._moves_to_go < LONGEST_STAY)
        return self._moves_to_go if is_plain else self.total(self.ends_turn)

    @lazy
    def mean(self) -> Floats:
        return self._if_certain(self.to_go)

    @lazy
    @np.errstate(all="ignore")
    def variance(self) -> Floats:
        """The variance of the turns to go, as the summed squares of each move's effect on the mean.

        Unlike E[T²] - E[T]², that loses no digits by cancelling.
        """
        change = self.to_go[self.edges.target] - self.to_go[self.edges.source]
        return self._if_certain(self.total((self.ends_turn + change) ** 2))

    def _if_certain(self, moment: Floats) -> Floats:
        """The moment, made infinite where play may never end or floats cannot hold it."""
        if self.has_traps:
            moment = np.where(self.certain, moment, np.inf)
        return np.fmin(moment, np.inf)  # turns nan into infinity

    @np.errstate(all="ignore")
    def flow(self, start: int) -> Floats:
        """The mean number of times that each move is made, while finishing is possible."""
        visits = self.fundamental.visits(self.edges.mask(start).astype(float)) * self.playing
        return visits[self.edges.source] * self.edges.chance

    def fewest_turns(self, start: int) -> int | None:
        if self.dead[start] or self.edges.size > SMALL or not self._every_move_ends_turn:
            moves = self.shortest(start)
            return None if moves is None else int(self.ends_turn[moves].sum())
        # On the usual board this is ten times as quick, and needs no scipy.
        seen, turns = self.edges.mask(start), 0
        while not seen[self.goal]:
            seen[self.edges.target[seen[self.edges.source]]] = True
            turns += 1
        return turns

    def shortest(self, start: int) -> list[int] | None:
        """The moves of the likeliest game among those with the fewest turns."""
        if self.dead[start]:
            return None
        moves = []
        while start != self.goal:
            moves.append(int(self._best_moves[start]))
            start = int(self.edges.target[moves[-1]])
        return moves

    @lazy
    def _best_moves(self) -> Ints:
        surprise = -np.log(np.clip(self.edges.chance, 5e-324, 0.99))
        return cheapest_moves(self.edges, _ONE_TURN * self.ends_turn + surprise, self.goal)
