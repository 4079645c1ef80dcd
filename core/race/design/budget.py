"""How much of the allowed effort is spent, by the clock or by a count of steps."""

import math
import time

from ...errors import require
from .brief import Effort

_DEFAULT_SECONDS = 5.0
_SECONDS_BETWEEN_NEWS = 0.1
_STEPS_BETWEEN_NEWS = 100


class Budget:
    def __init__(self, effort: Effort) -> None:
        seconds = _DEFAULT_SECONDS if effort.seconds is None else effort.seconds
        require(0 < seconds < math.inf, f"The seconds to search must be above 0, not {seconds}")
        require(
            effort.steps is None or effort.steps >= 1,
            f"The steps to search must be at least 1, not {effort.steps}",
        )
        self.steps = 0
        self.timed = effort.steps is None
        self._allowed = seconds if effort.steps is None else effort.steps
        self._began = self._told = self._now()

    @property
    def share(self) -> float:
        return min((self._now() - self._began) / self._allowed, 1.0)

    @property
    def spent(self) -> bool:
        return self.share >= 1

    def news_is_due(self) -> bool:
        """True about ten times a second."""
        gap = _SECONDS_BETWEEN_NEWS if self.timed else _STEPS_BETWEEN_NEWS
        due = self._now() - self._told >= gap
        if due:
            self._told = self._now()
        return due

    def _now(self) -> float:
        return time.monotonic() if self.timed else self.steps
