"""Each seat's chance in a game as it stands, and with each answer to the open question."""

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ...arrays import Floats
from ...markov.estimate import Estimate
from ...markov.histogram import CUT_OFF, NEVER
from ..rules.game import OVER, Game
from ..rules.outcomes import after_each_answer, unrecorded
from ..simulation.playout import Results
from ..simulation.seating import Seating
from ..simulation.simulate import Simulator
from ..solve.best.solution import Solution, Worth

SECONDS = 1.0  # for playing games out, where nothing is solved
GAMES = 20_000  # from each position, if there is time
_FIRST_GAMES = 100
_ANSWERS_AHEAD = 100


@dataclass(frozen=True)
class Prospects:
    """If everybody plays well from here. An exact figure has an `se` of 0."""

    wins: tuple[Estimate, ...]  # by seat
    turns: Estimate | None  # for a player alone: those still to play, with the one in hand
    games: int | None  # that were played out, if it is not exact

    @property
    def method(self) -> Literal["exact", "estimated"]:
        return "estimated" if self.games else "exact"


@dataclass(frozen=True)
class RatedAnswer:
    """`loss` is how far it falls short of the best option: in chance, or alone in turns."""

    answer: int  # as `legal_moves` gives it and `apply` takes it
    chances: Prospects
    loss: Estimate

    @property
    def turns(self) -> float:
        """Those still to play alone. Infinite at a table, or where the game may never end."""
        return self.chances.turns.mean if self.chances.turns else math.inf


class Adviser:
    """For one board and number of players. Keep it, since it remembers what it has worked out.

    Its figures are exact if the game is solved already, or can be in a few seconds. Otherwise
    experts play on for fifty rolls or so, many times, and judge where that leaves them. An `se` is
    then that of the dice, and knows nothing of how well they judge.
    """

    def __init__(self, seating: Seating, solution: Solution | None = None) -> None:
        self.seating, self._solution = seating, solution
        self._experts = Seating(seating.board, seating.players, ["expert"])

    def chances(self, game: Game, seconds: float = SECONDS, games: int = GAMES) -> Prospects:
        """At any question. An estimate stops at so many `seconds` or `games`."""
        if game.question == OVER:
            wins = [Estimate(float(seat == game.seat), 0) for seat in range(game.players)]
            return Prospects(tuple(wins), Estimate(1, 0) if game.players == 1 else None, None)
        if solution := self.solution_for(game):
            return _exact(solution, solution.worth(game, game.seat, game.round), game.seat)
        (played,) = self._played_out([unrecorded(game)], game.round, seconds, games)
        return played.chances

    def options(
        self, game: Game, seconds: float = SECONDS, games: int = GAMES
    ) -> list[RatedAnswer]:
        """Every legal move or kind of dice, the mover's best first. All get the same dice."""
        following = after_each_answer(self.seating.track, game)
        if not following:
            return []
        if solution := self.solution_for(game):
            return _exact_options(solution, game, following)
        played = self._played_out([*following.values()], game.round, seconds, games)
        by_turns = all(each.is_sure_alone for each in played)
        scores = [-each.turns if by_turns else each.wins[game.seat] for each in played]
        best = max(scores, key=np.mean)
        options = [
            RatedAnswer(answer, each.chances, Estimate.of(best - score))
            for answer, each, score in zip(following, played, scores, strict=True)
        ]
        return sorted(options, key=lambda option: option.loss.mean)

    def solution_for(self, game: Game) -> Solution | None:
        self._solution = self._solution or self._experts.puzzle.at_hand()
        return self._solution if self._solution and self._solution.covers(game) else None

    def _played_out(
        self, positions: Sequence[Game], first_round: int, seconds: float, games: int
    ) -> list["_Played"]:
        seating = self._experts
        simulators = [Simulator(seating, position, seed=0) for position in positions]
        if seating.evaluation.weights:
            for simulator in simulators:
                simulator.stop_early(_ANSWERS_AHEAD)
        played = [_Played(np.zeros((seating.players, 0)), np.zeros(0)) for _ in positions]
        done, batch, deadline = 0, min(_FIRST_GAMES, games), math.inf
        while batch > 0:
            began = time.monotonic()
            for index, simulator in enumerate(simulators):
                results = simulator.play(done, batch, (done / games, (done + batch) / games))
                played[index] = played[index].plus(self._read(results, first_round))
            now, done = time.monotonic(), done + batch
            deadline = min(deadline, now + seconds)  # the first batch may have waited to compile
            affordable = batch * (deadline - now) / max(now - began, 1e-6)
            batch = int(min(games - done, 3 * done, affordable))
        return played

    def _read(self, results: Results, first_round: int) -> "_Played":
        known, seats = self._experts.evaluation, self._experts.players
        ended = results.rounds < NEVER
        is_judged = (results.rounds == CUT_OFF) & bool(known.weights)
        rounds = np.where(ended, results.rounds, np.inf)
        wins = (ended & (results.winner == np.arange(seats)[:, None])).astype(float)
        if seats == 1:
            rounds[is_judged] = -results.outlook[is_judged, 0] * known.turns_a_pawn
        wins[:, is_judged] = results.outlook[is_judged].T if seats > 1 else 1
        return _Played(wins, rounds - first_round + 1)


def _exact(solution: Solution, worth: Worth, seat: int) -> Prospects:
    wins = tuple(Estimate(win, 0) for win in solution.wins(worth, seat))
    return Prospects(wins, Estimate(-worth.value, 0) if len(wins) == 1 else None, None)


def _exact_options(solution: Solution, game: Game, following: dict[int, Game]) -> list[RatedAnswer]:
    worths = {key: solution.worth(after, game.seat, game.round) for key, after in following.items()}
    ranked = sorted(worths.items(), key=lambda item: item[1].rank, reverse=True)
    best = ranked[0][1]

    def loss(worth: Worth) -> float:
        if math.isinf(best.value):
            return best.ends - worth.ends
        return max(best.value - worth.value, 0) / game.players  # a value is two chances

    return [
        RatedAnswer(answer, _exact(solution, worth, game.seat), Estimate(loss(worth), 0))
        for answer, worth in ranked
    ]


@dataclass(frozen=True)
class _Played:
    wins: Floats  # by seat and game
    turns: Floats  # by game

    def plus(self, more: "_Played") -> "_Played":
        return _Played(np.hstack([self.wins, more.wins]), np.append(self.turns, more.turns))

    @property
    def is_sure_alone(self) -> bool:
        return len(self.wins) == 1 and bool(self.wins.all())

    @property
    def chances(self) -> Prospects:
        turns = None
        if len(self.wins) == 1:
            turns = Estimate.of(self.turns) if self.is_sure_alone else Estimate(math.inf, 0)
        return Prospects(tuple(map(Estimate.of, self.wins)), turns, len(self.turns))
