"""Samples of many games, which grow as they are played.

Each game has dice of its own, so a seed gives the same games on any number of cores.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from ...arrays import Floats, Ints
from ...engine.compiler import compiled
from ...engine.records import packed
from ...engine.threads import Stop, cores, on_every_core
from ...markov.histogram import CUT_OFF, NEVER, Histogram
from ...markov.tabulated import Tabulated
from ...progress import checkpoint
from ..rules.game import Game, Placing
from ..rules.roll import can_block
from ..rules.throws import deals_through
from ..solve.chain import RaceChain
from ..solve.together.exact import WholeTable
from .playout import Results, Series, play_games, room_for_results
from .seating import CAP as CAP
from .seating import Seating

_MOST_AT_A_TIME = 100_000  # games
_SUSPICIOUS = 1_000  # answers, after which a game is looked up in the graph of the whole table
# The rolls that a sample may spend for each game asked for. One with a choice costs ten without.
_ROLLS_A_GAME, _ROLLS_A_GAME_WITH_CHOICES = 2_000, 200

Log = Callable[[Iterable[list[int | str | None]]], None]


class Race(Protocol):
    @property
    def seating(self) -> Seating: ...

    @property
    def placing(self) -> Placing: ...


@dataclass(frozen=True)
class RaceSample:
    """`turns` is for the first seat alone, and is empty on a board with choices. `rolls` counts
    those of all players up to the win."""

    games: int
    turns: Histogram
    rounds: Histogram
    rolls: Histogram
    wins: Ints

    @classmethod
    def empty(cls, seats: int) -> "RaceSample":
        none = Histogram.empty()
        return cls(0, none, none, none, np.zeros(seats, int))

    def plus(self, results: Results, turns: Ints) -> "RaceSample":
        wins = np.bincount(results.winner[results.rounds < NEVER], minlength=len(self.wins))
        return RaceSample(
            self.games + len(results.rounds),
            self.turns.plus(turns),
            self.rounds.plus(results.rounds),
            self.rolls.plus(results.rolls),
            self.wins + wins,
        )

    @property
    def win_by_seat(self) -> Floats:
        """Unknown (nan) if the games that were cut off could move it by more than its error."""
        cut_off = self.rounds.cut_off
        if cut_off > math.sqrt(self.games) / 2:
            return np.full(len(self.wins), np.nan)
        return self.wins / (self.games - cut_off)

    @property
    def win_by_seat_se(self) -> Floats:
        return np.sqrt(self.win_by_seat * (1 - self.win_by_seat) / self.games)

    def as_length(self, lengths: Histogram) -> Tabulated:
        """Its `rounds` or its `rolls`, with the interface of an exact length."""
        return lengths.as_length(self.win_by_seat.tolist())


class Simulator:
    """Plays numbered games from one position."""

    def __init__(self, seating: Seating, opening: Game, seed: int, seats_playing_on: int = 0):
        self._seats = seating.players
        self._table = _searchable_table(seating, opening)
        self._track, self._traps = packed(seating.track), packed(seating.traps)
        self._series = seating.series(opening, seed, seats_playing_on)
        self._lookup = seating.lookup
        self._idle: list[Series] = []  # packed copies that no thread is using
        self.most_answers = self._series.most_answers

    def play(self, first: int, games: int, progress: tuple[float, float]) -> Results:
        numbers = np.arange(first, first + games)
        if not self._table:
            return self._played(numbers, self.most_answers, progress)
        # The search is dear, so it is kept for when a game drags on.
        results = self._searched(self._played(numbers, _SUSPICIOUS, progress))
        if (long := results.rounds == CUT_OFF).any():
            again = self._played(numbers[long], self.most_answers, (progress[1], progress[1]))
            for column, values in zip(results, self._searched(again), strict=True):
                column[long] = values
        return results

    def stop_early(self, answers: int) -> None:
        """Before any game is played: cut each off after so many, and have the expert judge it."""
        self.most_answers, self._series.is_judged = answers, True

    def visits(self) -> Ints:
        """By square, in all the games so far, if their opening `is_recording`."""
        counts = [series.visits[: len(self._series.visits)] for series in self._idle]
        return np.asarray(np.sum(counts, axis=0))

    def _searched(self, results: Results) -> Results:
        cut_off = np.flatnonzero(results.rounds == CUT_OFF)
        if len(cut_off) and self._table:
            stuck = cut_off[self._table.deadlocked(results.states[cut_off].T)]
            results.rounds[stuck] = results.rolls[stuck] = NEVER
        return results

    def _played(self, numbers: Ints, most_answers: int, progress: tuple[float, float]) -> Results:
        games = len(numbers)
        results = room_for_results(numbers, self._seats)

        def play_some(first: int, end: int, stop: Stop) -> None:
            try:
                series = self._idle.pop()
            except IndexError:
                series = packed(self._series)
            series.most_answers = most_answers
            compiled(play_games)(
                self._track, self._traps, self._lookup, series, results, first, end, stop
            )
            self._idle.append(series)

        on_every_core(play_some, games, max(games // (8 * cores()), 8), progress)
        return results


def simulate(race: Race, games: int, seed: int, log: Log | None = None) -> Iterator[RaceSample]:
    """Growing samples, the last of all `games`."""
    seating, seats = race.seating, race.seating.players
    board = seating.board
    shares_something = seats > 1 and (board.tokens_meet or deals_through(board))
    apart = not (board.has_choices or shares_something)
    playing_on = (seats if log else 1) if apart else 0
    table = Simulator(seating, seating.game(race.placing), seed, playing_on)
    alone = None
    if not (apart or board.has_choices):
        lone = Seating(board, 1, chain=seating.chain)
        alone = Simulator(lone, lone.game(race.placing[:1]), seed)
    sample = RaceSample.empty(seats)
    if log:
        log([["game", "winner", "rounds", *(f"turns_seat_{n + 1}" for n in range(seats))]])
    while sample.games < games:
        done = sample.games
        batch = min(games - done, max(done // 2, 50), _MOST_AT_A_TIME)
        results = table.play(done, batch, (done / games, (done + batch) / games))
        turns = results.turns[:, 0] if apart else np.zeros(0, int)
        if alone:
            turns = alone.play(done, batch, ((done + batch) / games,) * 2).rounds
        if log:
            _write(log, results, apart)
        sample = sample.plus(results, turns)
        yield sample


def sample_table(seating: Seating, opening: Game, games: int) -> RaceSample:
    """The same games every time, without `turns`; fewer of them if they are long."""
    table, sample = Simulator(seating, opening, seed=0), RaceSample.empty(seating.players)
    rolls_a_game = _ROLLS_A_GAME_WITH_CHOICES if seating.board.has_choices else _ROLLS_A_GAME
    spent, allowed = 0, rolls_a_game * games
    while sample.games < games and spent < allowed:
        affordable = round((allowed - spent) * sample.games // max(spent, 1), -2)
        batch = min(games - sample.games, max(min(9 * sample.games, affordable), 200))
        before = max(sample.games / games, spent / allowed)
        after = max((sample.games + batch) / games, before)
        results = table.play(sample.games, batch, (before, after))
        sample = sample.plus(results, np.zeros(0, int))
        finished = results.rolls[results.rolls < NEVER]
        spent += int(finished.sum()) + table.most_answers * int((results.rolls == CUT_OFF).sum())
    return sample


def sample_visits(seating: Seating, placing: Placing, games: int) -> Floats:
    """By square, the mean times in a game that a pawn of the first seat lands or is taken there."""
    table = Simulator(seating, seating.game(placing, is_recording=True), seed=0)
    table.play(0, games, (0, 1))
    return table.visits() / games


def _searchable_table(seating: Seating, opening: Game) -> WholeTable | None:
    """The whole table, where its graph can be searched. A turn that can never end is refused."""
    if seating.board.has_choices or not seating.tokens_meet:
        return None
    states = seating.states_in(opening)
    table = WholeTable(seating.chain, seating.players, states)
    if _may_roll_for_ever(seating.chain):
        table.refuse_endless_turns(states)
    return table if table.is_solvable else None


def _may_roll_for_ever(chain: RaceChain) -> bool:
    """Alone, or by being blocked in a state where every throw earns another."""
    always_again = chain.states.rolls & ~chain.edges.mask(chain.edges.source[chain.streak == 0])
    is_blocked = can_block(chain.board) and always_again.any()
    return bool(chain.endless_turn[: chain.goal].any() or is_blocked)


def _write(log: Log, results: Results, played_on: bool) -> None:
    """Where the others did not play on, only the winner has a number of turns."""
    rounds, turns = results.rounds, results.turns
    winner = np.where(rounds < NEVER, results.winner + 1, NEVER)
    if not played_on:
        has_won = winner[:, None] == np.arange(1, turns.shape[1] + 1)
        turns = np.where(has_won, rounds[:, None], NEVER)
    table = np.column_stack([results.number + 1, winner, rounds, turns])
    for first in range(0, len(table), 500):
        checkpoint()
        rows = table[first : first + 500].tolist()
        log([None if cell >= NEVER else cell for cell in row] for row in rows)
