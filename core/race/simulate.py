"""Many games at once, from the chain's table of moves."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints
from ..markov.sampling import Sampler
from ..progress import checkpoint
from .analysis import RaceAnalysis

CAP = 100_000  # moves of one token: rolls, missed turns and tries at a quiz or chained jump
_NEVER = 2**40
_TOKENS = 40_000
_STRIDE = 8

Log = Callable[[Iterable[list[int | str | None]]], None]


@dataclass(frozen=True)
class Lengths:
    """How many games took each length, and how many had none."""

    counts: Ints
    unfinished: int

    def plus(self, lengths: Ints) -> "Lengths":
        finished = lengths[lengths < _NEVER]
        counts = np.bincount(finished, minlength=len(self.counts))
        counts[: len(self.counts)] += self.counts
        return Lengths(counts, self.unfinished + len(lengths) - len(finished))

    @property
    def finished(self) -> int:
        return int(self.counts.sum())

    @property
    def shares(self) -> Floats:
        """Of all games, so unfinished ones are never dropped."""
        return self.counts / (self.finished + self.unfinished)

    @property
    def mean(self) -> float:
        """Of the finished games."""
        lengths = np.arange(len(self.counts))
        return float(self.counts @ lengths) / self.finished if self.finished else math.nan

    @property
    def sd(self) -> float:
        squares = float(self.counts @ (np.arange(len(self.counts)) - self.mean) ** 2)
        return math.sqrt(squares / (self.finished - 1)) if self.finished > 1 else math.nan

    @property
    def mean_se(self) -> float:
        return self.sd / math.sqrt(self.finished or 1)

    def percentile(self, p: float) -> int | None:
        reached = 100 * np.cumsum(self.counts) >= p * (self.finished + self.unfinished)
        return int(np.argmax(reached)) if reached.any() else None


@dataclass(frozen=True)
class RaceSample:
    games: int
    turns: Lengths
    rounds: Lengths
    wins: Ints

    @property
    def win_by_seat(self) -> Floats:
        return self.wins / self.games

    @property
    def win_by_seat_se(self) -> Floats:
        return np.sqrt(self.win_by_seat * (1 - self.win_by_seat) / self.games)


def simulate(
    analysis: RaceAnalysis, games: int, seed: int, log: Log | None = None
) -> Iterator[RaceSample]:
    """Growing samples, the last of all `games`. Every token plays on to its own finish."""
    runner, seats = _Runner(analysis, seed), analysis.players
    none = Lengths(np.zeros(1, int), 0)
    sample = RaceSample(0, none, none, np.zeros(seats, int))
    if log:
        log([["game", "winner", "rounds", *(f"turns_seat_{n + 1}" for n in range(seats))]])
    while sample.games < games:
        batch = min(games - sample.games, max(sample.games // 2, 50), _TOKENS // seats)
        turns, safe = runner.run(batch, sample.games / games, batch / games)
        winner, rounds = turns.argmin(axis=0), turns.min(axis=0)
        # A token that was cut off before the winning round might have won.
        rounds[rounds > safe.min(axis=0)] = _NEVER
        if log:
            _write(log, sample.games, np.where(rounds < _NEVER, winner + 1, _NEVER), rounds, turns)
        wins = sample.wins + np.bincount(winner[rounds < _NEVER], minlength=seats)
        games_now = sample.games + batch
        sample = RaceSample(
            games_now, sample.turns.plus(turns[0]), sample.rounds.plus(rounds), wins
        )
        yield sample


def _write(log: Log, before: int, winner: Ints, rounds: Ints, turns: Ints) -> None:
    table = np.vstack([before + 1 + np.arange(len(winner)), winner, rounds, turns]).T
    for first in range(0, len(table), 500):
        checkpoint()
        rows = table[first : first + 500].tolist()
        log([None if cell == _NEVER else cell for cell in row] for row in rows)


class _Runner:
    def __init__(self, analysis: RaceAnalysis, seed: int) -> None:
        self._chain = chain = analysis.chain
        self._starts = np.array([chain.state_on(square) for square in analysis.starts])
        self._rng = np.random.default_rng(seed)
        # A token that has won, or can no longer win, marks time until it is swept away.
        live, over = chain.playing[chain.edges.source], np.flatnonzero(~chain.playing)
        self._sampler = Sampler(chain.edges.where(live).with_loops(over))
        ends_turn = np.append(chain.ends_turn[live], np.zeros(len(over), bool))
        self._ends_turn = ends_turn[self._sampler.order].astype(np.int32)

    def run(self, games: int, before: float, share: float) -> tuple[Ints, Ints]:
        """By seat and game: the turn of finishing, and the last turn known not to be it.

        Progress goes from `before` through a further `share`.
        """
        chain, sampler = self._chain, self._sampler
        states = np.repeat(self._starts, games)
        finish, safe = np.full((2, len(states)), _NEVER)
        tokens, turns = np.arange(len(states)), np.zeros(len(states), np.int32)
        for made in range(0, CAP, _STRIDE):
            checkpoint(before + share * max(made / CAP, 1 - len(tokens) / len(finish)))
            for luck in self._rng.random((_STRIDE, len(states))):
                moves = sampler.pick(states, luck)
                states = sampler.target.take(moves)
                turns += self._ends_turn.take(moves)
            won, going = states == chain.goal, np.flatnonzero(chain.playing.take(states))
            finish[tokens[won]] = turns[won]
            tokens, states, turns = tokens.take(going), states.take(going), turns.take(going)
            if not len(tokens):
                break
        safe[tokens] = turns
        return finish.reshape(-1, games), safe.reshape(-1, games)
