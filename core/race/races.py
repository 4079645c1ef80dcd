"""The race from any states of the tokens, by whichever method suits the board and its size."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from threading import Lock

from ..lazy import lazy
from ..markov.curve import Curve
from ..markov.independent import Independent
from ..markov.length import Length
from ..progress import holding
from .board import RaceBoard
from .rules.roll import meets_in_arrays
from .rules.throws import deals_through
from .simulation.seating import Seating
from .simulation.simulate import RaceSample, sample_table
from .solve.chain import RaceChain
from .solve.timing import mean_rolls
from .solve.together.exact import OutOfReach, TableLength, WholeTable

GAMES = 100_000  # in place of a table that is too large to solve
PROMPT_GAMES = 20_000  # for a spread of rolls, or for each of many tables to compare
QUICK_GAMES = 2_000  # to show at once
_QUICK_SIZE = 3_000_000
_KEPT = 200

Seats = tuple[int, ...]  # the state of each token, in the order of play


def is_slow(board: RaceBoard, players: int) -> bool:
    """Whether the figures of this table may take more than a moment."""
    if board.has_choices or deals_through(board):
        return True
    size: int = board.rules.runs * board.squares ** (players + 1)
    return players > 1 and board.tokens_meet and (size > _QUICK_SIZE or not meets_in_arrays(board))


def answer_from(sample: RaceSample) -> TableLength:
    rolls = sample.as_length(sample.rolls)
    return TableLength(sample.as_length(sample.rounds), rolls.mean, rolls.mean_se)


class Races:
    """With `quick_games`, a table that is slow to solve is simulated so many times instead."""

    def __init__(self, chain: RaceChain, quick_games: int | None = None) -> None:
        self._chain, self._quick_games = chain, quick_games
        self._curves: dict[int, Curve] = {}
        self._races: dict[Seats, Independent] = {}
        self._answers: dict[Seats, TableLength] = {}
        self._solving: dict[Seats, Lock] = {}
        self._seatings: dict[int, Seating] = {}
        self._followed: WholeTable | None = None
        self._too_long_to_follow = False

    def rounds(self, states: Sequence[int]) -> Length:
        """The rounds until someone wins."""
        return self.apart(states) if self._are_apart(states) else self._answer(tuple(states)).rounds

    def rolls(self, states: Sequence[int]) -> tuple[float, float]:
        """The mean of all players' rolls up to the win, and its standard error."""
        if self._are_apart(states):
            return mean_rolls(self._chain, self.apart(states)), 0.0
        answer = self._answer(tuple(states))
        return answer.rolls, answer.rolls_se

    def sample(self, states: Sequence[int]) -> RaceSample:
        """The same simulated games every time."""
        games = GAMES if deals_through(self._chain.board) else PROMPT_GAMES
        return self._sampled(tuple(states), self._quick_games or games)

    def chances(self, states: Sequence[int]) -> tuple[list[float], int | None]:
        """Each token's chance of winning, and the games simulated if it is not exact.

        It is quicker than `rounds` when it is asked for one position after another.
        """
        if self._are_apart(states):
            return self.apart(states).wins, None
        if deals_through(self._chain.board):
            return self._guessed_chances(states)
        table = self._followed
        if not (table and table.holds(states)):
            table = self._followed = WholeTable(self._chain, len(states), states)
        if not self._too_long_to_follow and self._solves(table):
            with suppress(OutOfReach):
                return table.chances(states), None
            self._too_long_to_follow = True
        if not is_slow(self._chain.board, len(states)):
            rounds = self.rounds(states)
            return rounds.wins, rounds.games
        return self._guessed_chances(states)

    def _guessed_chances(self, states: Sequence[int]) -> tuple[list[float], int]:
        sample = self._play(tuple(states), QUICK_GAMES)
        return sample.win_by_seat.tolist(), sample.games

    @lazy
    def _sampled(self) -> Callable[[Seats, int], RaceSample]:
        return lru_cache(_KEPT)(self._play)

    def _play(self, states: Seats, games: int) -> RaceSample:
        seating = self.seating(len(states))
        return sample_table(seating, seating.game_in(states), games)

    def seating(self, players: int) -> Seating:
        chain = self._chain
        return self._seatings.setdefault(players, Seating(chain.board, players, chain=chain))

    def _are_apart(self, states: Sequence[int]) -> bool:
        board = self._chain.board
        return not (deals_through(board) or (len(states) > 1 and board.tokens_meet))

    def apart(self, states: Sequence[int]) -> Independent:
        """The race of tokens that never meet, with every card put back."""
        if len(self._races) > _KEPT or len(self._curves) > _KEPT:
            self._curves, self._races = {}, {}
        curves = [self._curves.setdefault(s, Curve(self._chain, s)) for s in states]
        return self._races.setdefault(tuple(states), Independent(curves))

    def _answer(self, states: Seats) -> TableLength:
        if len(self._answers) > _KEPT:
            self._answers, self._solving = {}, {}
        # Threads that ask at once share one solve, as each could take most of a gigabyte.
        with holding(self._solving.setdefault(states, Lock())):
            if not (answer := self._answers.get(states)):
                answer = self._answers[states] = self._solved(states) or self._simulated(states)
        return answer

    def _solved(self, states: Seats) -> TableLength | None:
        if deals_through(self._chain.board):
            return None
        table = WholeTable(self._chain, len(states), states)  # not kept: it can hold 500 MB
        with suppress(OutOfReach):
            return table.solve(states) if self._solves(table) else None
        return None

    def _simulated(self, states: Seats) -> TableLength:
        return answer_from(self._sampled(states, self._quick_games or GAMES))

    def _solves(self, table: WholeTable) -> bool:
        skipped = self._quick_games and is_slow(self._chain.board, table.players)
        return not skipped and table.is_solvable
