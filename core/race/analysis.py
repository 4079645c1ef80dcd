"""Every answer about a race board. Each is worked out when it is first asked for."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..arrays import Floats
from ..errors import require, require_within
from ..lazy import lazy
from ..markov.fundamental import TRUSTED_STAY
from ..markov.graph import sum_by
from ..markov.length import Length
from .board import Jump, RaceBoard
from .races import GAMES, QUICK_GAMES, Races, answer_from, is_slow
from .rules.game import Game
from .rules.placing import Starts, placed
from .rules.throws import deals_through
from .simulation.seating import Seating
from .simulation.simulate import RaceSample, sample_table, sample_visits
from .simulation.styles import styles_for
from .solve.chain import RaceChain
from .solve.shortest import ShortestGame, shortest_game
from .solve.whatif import means_without

MAX_AFTER = 1_000_000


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


class RaceAnalysis:
    """`rounds`, `ended`, `never_ends`, `win_by_seat`, `minutes` and `method` describe the real
    table, played in the `styles` given. `turns`, `finish_probability`, `trap_squares` and
    `position` describe one token alone, with every card put back; a board with choices has no such
    figures, and asking for one is an error. The rest is internal.

    `starts` has for each seat a square, or the squares of those of its pawns that do not wait.
    A `quick` analysis simulates `games` games wherever the whole table would be slow to solve.
    """

    def __init__(
        self,
        board: RaceBoard,
        players: int | None = None,
        starts: Starts | None = None,
        quick: bool = False,
        games: int = QUICK_GAMES,
        styles: Sequence[str] | None = None,
    ) -> None:
        if players is None:
            players = board.players if starts is None else len(starts)
        self.board, self.placing = board, placed(board, players, starts)
        self.starts = tuple(max(pawns) for pawns in self.placing)  # of each seat's leading pawn
        self.styles = styles_for(players, styles)
        self.quick, self._games = quick, games

    @lazy
    def chain(self) -> RaceChain:
        return RaceChain(self.board)

    @property
    def players(self) -> int:
        return len(self.starts)

    @property
    def _start(self) -> int:
        return self.chain.state_on(self.starts[0])

    @property
    def _states(self) -> list[int]:
        return [self.chain.state_on(square) for square in self.starts]

    @lazy
    def races(self) -> Races:
        return Races(self.chain, self._games if self.quick else None)

    @property
    def is_slow(self) -> bool:
        """Whether the table's figures may take more than a moment. Asking does not."""
        return is_slow(self.board, self.players)

    @lazy
    def stand_in(self) -> "RaceAnalysis":
        """An analysis to show at once, while a slow one is coming."""
        if self.quick or not (self.board.tokens_meet or self.is_slow):
            return self
        return RaceAnalysis(self.board, starts=self.placing, quick=True, styles=self.styles)

    @lazy
    def seating(self) -> Seating:
        if self.board.has_choices:
            return Seating(self.board, self.players, self.styles)
        return self.races.seating(self.players)

    def chances_in(self, game: Game) -> tuple[list[float], int | None]:
        """Each seat's chance of winning from between turns, and the games simulated if any were."""
        if self.board.has_choices or deals_through(self.board):
            sample = sample_table(self.seating, game, QUICK_GAMES)
            return sample.win_by_seat.tolist(), sample.games
        wins, games = self.races.chances(self.seating.states_in(game))
        return wins[-game.seat :] + wins[: -game.seat], games

    def race(self, states: Sequence[int]) -> Length:
        """The rounds until someone wins, for tokens in these states of the chain."""
        return self.races.rounds(states)

    @lazy
    def turns(self) -> Length:
        """The turns that the first seat needs when playing alone."""
        return self.races.apart([self._start])

    @lazy
    def rounds(self) -> Length:
        """The rounds until someone wins."""
        if self.board.has_choices:
            return answer_from(self.sample).rounds
        return self.race(self._states)

    @property
    def ended(self) -> Length | None:
        """The rounds of the games that do end, if any does."""
        return self.rounds.ended

    @property
    def never_ends(self) -> float:
        return self.rounds.never

    @property
    def method(self) -> Literal["exact", "simulated"]:
        return "simulated" if self.rounds.games else "exact"

    @property
    def win_by_seat(self) -> list[float]:
        is_solved_alone = self.players == 1 and not self.is_slow
        return [self.finish_probability] if is_solved_alone else self.rounds.wins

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
        """The mean time at the table, which passes with each roll up to the win."""
        return self._rolls[0] * self.minutes_per_roll

    @property
    def minutes_se(self) -> float:
        return self._rolls[1] * self.minutes_per_roll

    @property
    def minutes_per_roll(self) -> float:
        return self.board.seconds_per_turn / 60

    @lazy
    def _rolls(self) -> tuple[float, float]:
        if self.board.has_choices:
            answer = answer_from(self.sample)
            return answer.rolls, answer.rolls_se
        return self.races.rolls(self._states)

    @lazy
    def sample(self) -> RaceSample:
        """The same simulated games every time, for what is not solved: the spread of `rolls`."""
        if self.board.has_choices:
            opening = self.seating.game(self.placing)
            return sample_table(self.seating, opening, self._games if self.quick else GAMES)
        return self.races.sample(self._states)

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

    @property
    def visit_games(self) -> int | None:
        """A tenth of `sample` is plenty, since each game has many visits."""
        return max(self.sample.games // 10, 200) if self.board.has_choices else None

    @lazy
    def visits(self) -> Floats:
        """By square, the mean times that a solo token lands there or is carried there.

        With choices they are of the first seat's pawns at the table, in `visit_games` games.
        """
        if games := self.visit_games:
            return sample_visits(self.seating, self.placing, games)
        finite = math.isfinite(self.chain.to_go[self._start])
        require(
            finite and set(self.trap_squares) <= set(self.board.wells),
            "Visits have no mean on a board with no mean length",
        )
        return self.chain.arrivals(self._start)

    @property
    def turns_to_go(self) -> Floats:
        """By square, the mean turns that a token placed there still needs."""
        return np.asarray(self.chain.mean[self.chain.states.first])

    @property
    def turns_to_go_if_it_finishes(self) -> Floats:
        """The same, over the games in which the token does finish."""
        chain, states = self.chain, self.chain.states.first
        with np.errstate(all="ignore"):
            return np.where(chain.dead, np.inf, chain.to_go / chain.finish)[states]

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
        return shortest_game(self.chain, self._start)
