"""The tables that the window shows: the board's own, other numbers of players, and variants."""

import time
from collections.abc import Callable, Iterator

from core.race.advice.changes import prompt_analysis
from core.race.analysis import RaceAnalysis
from core.race.board import RaceBoard
from core.race.drawing.bends import same_but_for_bends
from core.race.races import is_slow
from core.race.simulation.simulate import Log, simulate
from gui.race.figures.lengths import Simulated
from gui.race.figures.settings import Trial

_KEPT = 24


def at_once(board: RaceBoard, players: int | None = None) -> RaceAnalysis:
    """An analysis with no wait: a slow table is simulated, until `solved` takes its place."""
    return RaceAnalysis(board, players, quick=is_slow(board, players or board.players))


def solved(stand_in: RaceAnalysis) -> RaceAnalysis:
    """Exact if that can be had, and otherwise from many more games."""
    exact = RaceAnalysis(stand_in.board, stand_in.players)
    exact.rounds  # noqa: B018
    return exact


def warmed_up(table: RaceAnalysis) -> bool:
    """Simulate a table that can deadlock, for its minutes. Its exact figures need not wait."""
    return not table.rounds.certain and table.stand_in.sample.games > 0


def simulated(table: RaceAnalysis, trial: Trial, log: Log | None = None) -> Iterator[Simulated]:
    """About ten a second, and the last."""
    due = 0.0
    for sample in simulate(table, trial.games, trial.seed, log):
        if time.monotonic() > due or sample.games == trial.games:
            due = time.monotonic() + 0.1
            yield Simulated(sample)


class Analyses:
    """Gives the same analysis each time, so that what it has worked out is kept."""

    def __init__(self) -> None:
        self._recent: list[RaceAnalysis] = []

    def of(self, board: RaceBoard, players: int) -> RaceAnalysis:
        return self.keep(_among(self._recent, board, players) or at_once(board, players))

    def for_a_worker(self) -> Callable[[RaceBoard, int], RaceAnalysis]:
        """A lookup for another thread. A slow table that is not solved by now is simulated."""
        exact = [each for each in self._recent if not each.quick]
        return lambda board, players: (
            _among(exact, board, players) or prompt_analysis(board, players)
        )

    def keep(self, table: RaceAnalysis) -> RaceAnalysis:
        self._recent = [table, *(each for each in self._recent[:_KEPT] if each is not table)]
        return table


def _among(tables: list[RaceAnalysis], board: RaceBoard, players: int) -> RaceAnalysis | None:
    alike = (each for each in tables if same_but_for_bends(each.board, board))
    return next((each for each in alike if each.players == players), None)
