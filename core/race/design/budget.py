"""How much of the allowed effort is spent, by the clock or by a count of steps."""

import math
import time
from collections.abc import Iterator

from ...errors import require
from .brief import Effort

_DEFAULT_SECONDS = 5.0
_SECONDS_TO_COOL = 1.1  # by default, for each 100 squares: a slow machine gives up looks, not time
_SECONDS_BETWEEN_REPORTS = 0.1
_STEPS_BETWEEN_REPORTS = 100


class Budget:
    def __init__(self, effort: Effort, squares: int) -> None:
        seconds = _DEFAULT_SECONDS if effort.seconds is None else effort.seconds
        require(0 < seconds < math.inf, f"The seconds to search must be above 0, not {seconds}")
        require(
            effort.steps is None or effort.steps >= 1,
            f"The steps to search must be at least 1, not {effort.steps}",
        )
        self.steps = 0
        self._timed = effort.steps is None
        self._allowed = seconds if effort.steps is None else effort.steps
        self._to_cool = math.inf
        if effort.seconds is None and effort.steps is None:
            self._to_cool = _SECONDS_TO_COOL * max(squares / 100, 1)
        self._began = self._reported = self._now()

    @property
    def share(self) -> float:
        return min((self._now() - self._began) / self._allowed, 1.0)

    @property
    def spent(self) -> bool:
        return self.share >= 1

    def cooling(self, steps: int) -> Iterator[float]:
        """For each step, the share done of a cooling that is hastened to fit the budget."""
        began = self._now()
        span = min(self._began + self._allowed - began, self._to_cool)
        for step in range(steps):
            taken = self._now() - began
            if taken >= span:
                return
            yield max(step / steps, taken / span)
            self.steps += 1

    def report_is_due(self) -> bool:
        """True about ten times a second."""
        gap = _SECONDS_BETWEEN_REPORTS if self._timed else _STEPS_BETWEEN_REPORTS
        due = self._now() - self._reported >= gap
        if due:
            self._reported = self._now()
        return due

    def _now(self) -> float:
        return time.monotonic() if self._timed else self.steps
