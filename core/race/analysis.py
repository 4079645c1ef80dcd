"""Every exact answer about a race board. Each is worked out when it is first asked for."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..board import MAX_PLAYERS
from ..errors import require, require_within
from ..lazy import lazy
from ..markov.curve import Curve
from ..markov.fundamental import TRUSTED_STAY
from ..markov.graph import sum_by
from ..markov.length import Length
from ..markov.turns import MAX_DENSE
from ..progress import checkpoint
from .board import Jump, RaceBoard
from .chain import NOWHERE, RaceChain
from .whatif import means_without

MAX_AFTER = 1_000_000
_CURVES_KEPT = 200


@dataclass(frozen=True)
class JumpEffect:
    """The mean times that a jump is taken in a solo game, and the mean with it less that without.

    Each is nan where it does not exist or cannot be had.
    """

    jump: Jump
    uses: float
    turns_added: float

    @property
    def backfires(self) -> bool:
        """A ladder that lengthens the game, or a chute that shortens it."""
        return (self.turns_added if self.jump.is_ladder else -self.turns_added) > 1e-9


@dataclass(frozen=True)
class Hop:
    total: int
    start: int
    landing: int
    rest: int


@dataclass(frozen=True)
class ShortestGame:
    """The likeliest way to finish in the fewest turns. Its chance can underflow; its log cannot."""

    turns: int
    hops: tuple[Hop, ...]
    log10_chance: float


class RaceAnalysis:
    """`turns`, `rounds`, `win_by_seat`, `finish_probability`, `trap_squares` and `position` are
    public; the rest is internal."""

    def __init__(
        self, board: RaceBoard, players: int | None = None, starts: Sequence[int] | None = None
    ) -> None:
        if players is None:
            players = board.players if starts is None else len(starts)
        require_within(players, 1, MAX_PLAYERS, "The number of players")
        self.board = board
        self.starts = (board.rules.start,) * players if starts is None else tuple(starts)
        require(
            len(self.starts) == players,
            f"{players} players need {players} starting squares, not {len(self.starts)}",
        )
        for square in self.starts:
            require_within(square, board.rules.start, board.squares - 1, "A starting square")
        self._curves: dict[int, Curve] = {}

    @lazy
    def chain(self) -> RaceChain:
        return RaceChain(self.board)

    @property
    def players(self) -> int:
        return len(self.starts)

    @property
    def _start(self) -> int:
        return self.chain.state_on(self.starts[0])

    def race(self, states: Sequence[int]) -> Length:
        """The rounds until someone wins, for tokens in these states of the chain."""
        if len(self._curves) > _CURVES_KEPT:
            self._curves = {}
        return Length([self._curves.setdefault(s, Curve(self.chain, s)) for s in states])

    @lazy
    def turns(self) -> Length:
        """For the first seat playing alone."""
        return self.race([self._start])

    @lazy
    def rounds(self) -> Length:
        """Until someone wins."""
        return self.race([self.chain.state_on(square) for square in self.starts])

    def rounds_for(self, players: int) -> Length:
        starts = (self.board.rules.start,) * players
        if starts == self.starts:
            return self.rounds
        return self.race([self.chain.state_on(square) for square in starts])

    @property
    def win_by_seat(self) -> list[float]:
        return [self.finish_probability] if self.players == 1 else self.rounds.wins

    @property
    def finish_probability(self) -> float:
        return float(self.chain.finish[self._start])

    @lazy
    def trap_squares(self) -> list[int]:
        chain = self.chain
        if chain.certain[self._start]:
            return []
        trapped = chain.edges.reachable(chain.edges.mask(self._start)) & chain.dead & chain.rests
        return [int(square) for square in np.unique(chain.square_of[trapped])]

    @property
    def minutes(self) -> float:
        """The mean time at the table. The last round stops at the winner."""
        last = sum(seat * chance for seat, chance in enumerate(self.win_by_seat, 1))
        return ((self.rounds.mean - 1) * self.players + last) * self.board.seconds_per_turn / 60

    @lazy
    def _landings(self) -> Floats:
        return self.chain.landings(self._start)

    @lazy
    def jumps(self) -> list[JumpEffect]:
        jumps, mean = self.board.jumps, self.turns.mean
        uses = extra = np.full(len(jumps), np.nan)
        if jumps and math.isfinite(mean):
            uses = np.array([self._landings[jump.source] * jump.chance for jump in jumps])
            extra = mean - means_without(self.chain, self.starts[0])
            if mean > TRUSTED_STAY:  # so small a difference of such means would be only rounding
                extra[np.abs(extra) < 1e-10 * mean] = np.nan
            extra[uses == 0] = 0
        effects = map(JumpEffect, jumps, uses.tolist(), extra.tolist())
        return sorted(effects, key=lambda effect: effect.jump.source)

    @lazy
    def visits(self) -> Floats:
        """By square, the mean times that a solo token lands there or is carried there."""
        require(
            math.isfinite(self.turns.mean), "Visits have no mean on a board with no mean length"
        )
        visits = self._landings.copy()
        for jump in () if self.board.rules.chain else self.board.jumps:
            visits[jump.to] += self._landings[jump.source] * jump.chance
        return visits

    @property
    def turns_to_go(self) -> Floats:
        """By square, the mean turns that a token placed there still needs."""
        return np.asarray(self.chain.mean[self.chain.moves.first])

    def position(self, after: int, among: Collection[int] | None = None) -> dict[int, float]:
        """Where the first seat's token is after some turns, given that it is on one of `among`."""
        require_within(after, 0, MAX_AFTER, "The number of turns")
        squares = range(self.board.squares + 1) if among is None else sorted(among)
        for square in among or ():
            require_within(square, self.board.rules.start, self.board.squares, "A square")
        chain = self.chain
        spread = chain.turns.after(self._start, after, np.isin(chain.square_of, squares))
        require(
            spread.any(),
            f"After {after:,} turns the token cannot be on any of those squares, "
            "or its chance is too small to compute",
        )
        chances = sum_by(chain.square_of[chain.turns.states], spread, self.board.squares + 1)
        return {s: float(chances[s]) for s in squares if chances[s] or among is not None}

    @lazy
    def shortest(self) -> ShortestGame | None:
        chain = self.chain
        moves = chain.shortest(self._start)
        if moves is None:
            return None
        hops: list[Hop] = []
        for move in moves:
            source, target = chain.edges.source[move], chain.edges.target[move]
            start, rest = int(chain.square_of[source]), int(chain.square_of[target])
            if not chain.rests[source]:
                hops[-1] = Hop(hops[-1].total, hops[-1].start, hops[-1].landing, rest)
            elif source - chain.state_on(start) < chain.moves.runs:
                landing = rest if chain.lands[move] == NOWHERE else int(chain.lands[move])
                hops.append(Hop(int(chain.rolled[move]), start, landing, rest))
        logs = np.log10(np.maximum(chain.edges.chance[moves], 5e-324))
        return ShortestGame(int(chain.ends_turn[moves].sum()), tuple(hops), float(logs.sum()))

    def matrix(self, power: int = 1) -> Floats:
        """The chance of going from each square (row) to each (column) in `power` turns."""
        chain = self.chain
        states = chain.turns.states
        require(
            len(states) <= MAX_DENSE,
            f"The matrix is drawn for up to {MAX_DENSE:,} states; this board has {len(states):,}",
        )
        rows: Floats = 1.0 * (chain.moves.first[:, None] == states)
        for bit in range(power.bit_length()):
            checkpoint(bit / power.bit_length())
            rows = rows @ chain.turns.squared(bit) if power >> bit & 1 else rows
        return np.array([sum_by(chain.square_of[states], row, len(rows)) for row in rows])
