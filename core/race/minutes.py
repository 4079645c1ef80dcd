"""The length of a game by the clock, which counts every player's rolls up to the win."""

import math

import numpy as np

from ..arrays import Floats
from ..markov.length import Length
from ..markov.spliced import Odds
from ..shortening import Duration
from .analysis import RaceAnalysis
from .board import RaceBoard


def rolls(analysis: RaceAnalysis) -> Length:
    """Exact where every turn is one roll and the table is solved, and otherwise simulated."""
    if not analysis.rounds.games and analysis.chain.rolls_once_a_turn:
        return _OneRollATurn(analysis.rounds, analysis.players)
    return analysis.sample.as_length(analysis.sample.rolls)


def pace(board: RaceBoard) -> str:
    """What stands behind any figure in minutes."""
    return f"{board.seconds_per_turn:g} s a {'card' if board.cards else 'roll'}"


def on_average(analysis: RaceAnalysis) -> Duration:
    """The mean time of the games that end; infinite if none does."""
    rounds = analysis.rounds
    if rounds.certain:
        return Duration(analysis.minutes, rounds.games, analysis.minutes_se)
    ended = rolls(analysis).ended
    if ended is None:
        return Duration(math.inf)
    each = analysis.minutes_per_roll
    return Duration(ended.mean * each, ended.games, ended.mean_se * each)


def nine_times_in_ten(analysis: RaceAnalysis) -> Duration:
    """The time by which nine games in ten are over; infinite if more than a tenth never end."""
    length = rolls(analysis)

    def minutes(percent: float) -> float:
        found = length.percentile(percent)
        return math.inf if found is None else found * analysis.minutes_per_roll

    return Duration.nine_in_ten(minutes, length.games)


class _OneRollATurn(Length):
    """With k players, roll nk + s is made by seat s in round n + 1."""

    def __init__(self, rounds: Length, players: int) -> None:
        self._rounds, self._players = rounds, players

    @property
    def certain(self) -> bool:
        return self._rounds.certain

    @property
    def complete(self) -> bool:
        return self._rounds.complete

    @property
    def never(self) -> float:
        return self._rounds.never

    @property
    def wins(self) -> list[float]:
        return self._rounds.wins

    @property
    def period(self) -> int:
        return self._players * self._rounds.period

    @property
    def min(self) -> int | None:
        if (first := self._rounds.min) is None:
            return None
        winners = self._rounds.by_seat(np.array([float(first)]))[:, 0] > 0
        return (first - 1) * self._players + int(np.argmax(winners)) + 1

    def at(self, turns: Floats) -> Odds:
        rounds = np.ceil(turns / self._players)
        last_to_roll = (turns - 1) % self._players
        seat, wins = np.arange(self._players)[:, None], self._rounds.by_seat(rounds)
        before, after = self._rounds.at(np.maximum(rounds - 1, 0)), self._rounds.at(rounds)
        return Odds(
            (wins * (seat == last_to_roll)).sum(axis=0),
            np.minimum(before.done + (wins * (seat <= last_to_roll)).sum(axis=0), 1),
            after.left + (wins * (seat > last_to_roll)).sum(axis=0),
        )

    def nodes(self) -> tuple[Floats, Floats]:
        rounds, weights = self._rounds.nodes()
        turns = rounds[:, None] * self._players + np.arange(self._players)
        return turns.ravel(), np.repeat(weights, self._players)
