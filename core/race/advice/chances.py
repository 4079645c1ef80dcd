"""Each seat's chance in a game as it stands, and with each answer to the open question."""

import math
import time
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from ...arrays import Floats
from ...markov.estimate import Estimate
from ...markov.histogram import NEVER
from ..play.seating import Seating
from ..play.simulate import Simulator
from ..rules.game import OVER, Game
from ..rules.moves import legal_moves, room_for_moves
from ..rules.turn import apply

SECONDS = 1.0  # for playing games out, where nothing is solved
GAMES = 20_000  # from each position, if there is time
_FIRST_GAMES = 100


@dataclass(frozen=True)
class Chances:
    """If everybody plays well from here. An exact figure has an `se` of 0."""

    wins: tuple[Estimate, ...]  # by seat
    turns: Estimate | None  # for a player alone: those still to play, with the one in hand
    games: int | None  # that were played out, if it is not exact

    @property
    def method(self) -> Literal["exact", "estimated"]:
        return "estimated" if self.games else "exact"


@dataclass(frozen=True)
class Option:
    """`loss` is how far it falls short of the best option: in chance, or alone in turns."""

    answer: int  # as `legal_moves` gives it and `apply` takes it
    chances: Chances
    loss: Estimate


class Adviser:
    """For one board and number of players. Keep it, since it remembers what it has worked out."""

    def __init__(self, seating: Seating) -> None:
        self.seating = seating

    def chances(self, game: Game, seconds: float = SECONDS, games: int = GAMES) -> Chances:
        """At any question. An estimate stops at so many `seconds` or `games`."""
        if game.question == OVER:
            wins = [Estimate(float(seat == game.seat), 0) for seat in range(game.players)]
            return Chances(tuple(wins), Estimate(1, 0) if game.players == 1 else None, None)
        (played,) = self._played_out([_unrecorded(game)], game.round, seconds, games)
        return played.chances

    def options(self, game: Game, seconds: float = SECONDS, games: int = GAMES) -> list[Option]:
        """Every legal move or kind of dice, the mover's best first. All get the same dice."""
        track, moves = self.seating.track, room_for_moves(self.seating.track)
        legal_moves(track, game, moves)
        answers = list(moves.answers[: moves.count])
        after = [_unrecorded(game) for _ in answers]
        for answer, position in zip(answers, after, strict=True):
            apply(track, position, answer)
        played = self._played_out(after, game.round, seconds, games)
        scores = [each.scores(game.seat) for each in played]
        best = max(scores, key=np.mean, default=np.zeros(0))
        options = [
            Option(answer, each.chances, Estimate.of(best - score))
            for answer, each, score in zip(answers, played, scores, strict=True)
        ]
        return sorted(options, key=lambda option: option.loss.mean)

    def _played_out(
        self, positions: Sequence[Game], first_round: int, seconds: float, games: int
    ) -> list["_Played"]:
        simulators = [Simulator(self.seating, position, seed=0) for position in positions]
        played = [_Played(np.zeros((self.seating.players, 0)), np.zeros(0)) for _ in positions]
        done, batch, deadline = 0, min(_FIRST_GAMES, games), math.inf
        while batch > 0:
            began = time.monotonic()
            for index, simulator in enumerate(simulators):
                results = simulator.play(done, batch, (done / games, (done + batch) / games))
                ended, seats = results.rounds < NEVER, np.arange(self.seating.players)[:, None]
                played[index] = played[index].plus(
                    ended & (results.winner == seats), results.rounds[ended] - first_round + 1
                )
            now, done = time.monotonic(), done + batch
            deadline = min(deadline, now + seconds)  # the first batch may have waited to compile
            affordable = int(batch * (deadline - now) / max(now - began, 1e-6))
            batch = min(games - done, 3 * done, affordable)
        return played


@dataclass(frozen=True)
class _Played:
    won: Floats  # by seat and game
    turns: Floats  # by game

    def plus(self, won: Floats, turns: Floats) -> "_Played":
        return _Played(np.hstack([self.won, won]), np.append(self.turns, turns))

    @property
    def chances(self) -> Chances:
        turns = Estimate.of(self.turns) if len(self.won) == 1 else None
        return Chances(tuple(map(Estimate.of, self.won)), turns, self.won.shape[1])

    def scores(self, seat: int) -> Floats:
        """By game, what the mover wants more of."""
        always_finishes_alone = len(self.won) == 1 and self.won.all()
        return -self.turns if always_finishes_alone else self.won[seat]


def _unrecorded(game: Game) -> Game:
    return deepcopy(replace(game, log=[], events=0, is_recording=False))
