"""A long solve for best play, which goes on while other pages are looked at."""

from collections.abc import Callable

from core.race.board import RaceBoard
from core.race.solve.best.puzzle import Puzzle
from gui.model.jobs import Job, Jobs


class Solving:
    def __init__(self, jobs: Jobs, changed: Callable[[], None], solved: Callable[[], None]) -> None:
        self._jobs, self._changed, self._solved = jobs, changed, solved
        self._job: Job | None = None
        self.solves = 0  # that have ended well

    @property
    def is_running(self) -> bool:
        return self._job is not None

    def start(self, board: RaceBoard) -> None:
        def solve() -> list[int]:
            return [Puzzle(board, board.players).solve().positions]

        self._job = self._jobs.start("Solving for best play", solve, self._count, finish=self._end)
        self._changed()

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()

    def _count(self, positions: int) -> None:
        self.solves += 1
        self._solved()

    def _end(self) -> None:
        self._job = None
        self._changed()
