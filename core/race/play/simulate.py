"""Samples of many games, which grow as they are played."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from ...arrays import Floats, Ints
from ...markov.histogram import NEVER, Histogram
from ...markov.tabulated import Tabulated
from ...progress import checkpoint
from ..solve.chain import RaceChain
from .games import CAP as CAP
from .games import Games, Played
from .tokens import Tokens

_TOKENS = 40_000

Log = Callable[[Iterable[list[int | str | None]]], None]


class Race(Protocol):
    """A board's chain, and the square on which each seat begins."""

    @property
    def chain(self) -> RaceChain: ...

    @property
    def starts(self) -> tuple[int, ...]: ...


@dataclass(frozen=True)
class RaceSample:
    """`turns` is for the first seat alone. `rolls` counts those of all players up to the win."""

    games: int
    turns: Histogram
    rounds: Histogram
    rolls: Histogram
    wins: Ints

    @classmethod
    def empty(cls, seats: int) -> "RaceSample":
        none = Histogram.empty()
        return cls(0, none, none, none, np.zeros(seats, int))

    def plus(self, played: Played, turns: Ints) -> "RaceSample":
        wins = np.bincount(played.winner[played.rounds < NEVER], minlength=len(self.wins))
        return RaceSample(
            self.games + len(played.rounds),
            self.turns.plus(turns),
            self.rounds.plus(played.rounds),
            self.rolls.plus(played.rolls),
            self.wins + wins,
        )

    @property
    def win_by_seat(self) -> Floats:
        return self.wins / self.games

    @property
    def win_by_seat_se(self) -> Floats:
        return np.sqrt(self.win_by_seat * (1 - self.win_by_seat) / self.games)

    def as_length(self, lengths: Histogram) -> Tabulated:
        """Its `rounds` or its `rolls`, with the interface of an exact length."""
        never = (lengths.unfinished - lengths.cut_off) / self.games or None
        fewest = int(np.flatnonzero(lengths.counts)[0]) if lengths.finished else None
        wins, unknown = self.win_by_seat.tolist(), lengths.cut_off / self.games
        return Tabulated(lengths.shares, wins, never, fewest, games=self.games, unknown=unknown)


def simulate(
    race: Race, games: int, seed: int, log: Log | None = None, cycled: bool = False
) -> Iterator[RaceSample]:
    """Growing samples, the last of all `games`. With `cycled`, cards are dealt from real decks."""
    chain, seats, rng = race.chain, len(race.starts), np.random.default_rng(seed)
    starts = tuple(map(chain.state_on, race.starts))
    meet = chain.board.tokens_meet and seats > 1
    players = (
        _Together(chain, starts, rng, cycled) if meet or cycled else Tokens(chain, starts, rng)
    )
    sample = RaceSample.empty(seats)
    if log:
        log([["game", "winner", "rounds", *(f"turns_seat_{n + 1}" for n in range(seats))]])
    while sample.games < games:
        most = min(players.most_at_a_time, _TOKENS // seats)
        batch = min(games - sample.games, max(sample.games // 2, 50), most)
        played, alone, turns = players.play(batch, sample.games / games, batch / games)
        if log:
            _write(log, sample.games, played, turns)
        sample = sample.plus(played, alone)
        yield sample


def sample_table(chain: RaceChain, states: Sequence[int], games: int) -> RaceSample:
    """The same games every time, without `turns`; fewer of them if they are long."""
    table = Games(chain, tuple(states), np.random.default_rng(0), cycled=False)
    sample, allowed = RaceSample.empty(len(states)), 1000 * games
    while sample.games < games and table.work < allowed:
        batch = min(games - sample.games, max(4 * sample.games, 2000), table.most_at_a_time)
        played = table.play(batch, max(sample.games / games, table.work / allowed), 0)
        sample = sample.plus(played, np.zeros(0, int))
    return sample


class _Together:
    """Tokens that share a board or a deck stop at the win, so a token alone is played apart."""

    def __init__(
        self, chain: RaceChain, starts: tuple[int, ...], rng: np.random.Generator, cycled: bool
    ) -> None:
        self._table = Games(chain, starts, rng, cycled)
        self._alone = (
            Games(chain, starts[:1], rng, cycled) if cycled else Tokens(chain, starts[:1], rng)
        )
        self._seats, self.most_at_a_time = len(starts), self._table.most_at_a_time

    def play(self, games: int, before: float, share: float) -> tuple[Played, Ints, Ints]:
        played = self._table.play(games, before, share / 2)
        alone = played.rounds
        if self._seats > 1:
            alone = self._turns_alone(games, before + share / 2, share / 2)
        won = played.winner == np.arange(self._seats)[:, None]
        return played, alone, np.where(won, played.rounds, NEVER)

    def _turns_alone(self, games: int, before: float, share: float) -> Ints:
        if isinstance(self._alone, Games):
            return self._alone.play(games, before, share).rounds
        (finish,), _ = self._alone.finishes(games, before, share)
        return np.asarray(finish)


def _write(log: Log, before: int, played: Played, turns: Ints) -> None:
    winner = np.where(played.rounds < NEVER, played.winner + 1, NEVER)
    table = np.vstack([before + 1 + np.arange(len(winner)), winner, played.rounds, turns]).T
    for first in range(0, len(table), 500):
        checkpoint()
        rows = table[first : first + 500].tolist()
        log([None if cell >= NEVER else cell for cell in row] for row in rows)
