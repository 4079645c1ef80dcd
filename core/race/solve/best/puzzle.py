"""A board and a number of players, as something to solve."""

import hashlib
import math
from collections import defaultdict
from threading import Lock

from ....about import VERSION
from ....engine.compiler import fingerprint
from ....engine.threads import cores
from ....errors import BoardError
from ....lazy import lazy
from ....progress import holding
from ...board import RaceBoard
from . import store
from .plans import write_plans
from .positions import Positions
from .size import can_be_solved, core_seconds, fits, refusal
from .solution import Solution
from .solver import solve
from .sweep import sweep

QUICK_SECONDS = 4.0  # on one core; what takes longer is solved only on request, and kept on disk
_BYTES_IN_MEMORY = 300_000_000  # of the solutions before the latest
_MOST_IN_MEMORY = 16

_recent: dict[str, Solution] = {}
_solving: defaultdict[str, Lock] = defaultdict(Lock)
_keeping = Lock()


class Puzzle:
    """A `whole` one also has the positions that can only be set up by hand."""

    def __init__(self, board: RaceBoard, players: int, whole: bool = False) -> None:
        self.board, self.players, self._whole = board, players, whole

    @lazy
    def positions(self) -> Positions:
        return Positions(self.board, self.players, self._whole)

    @lazy
    def fits(self) -> bool:
        return can_be_solved(self.board, self.players) and fits(self.positions)

    @lazy
    def refusal(self) -> str:
        """Why it does not fit, and what would."""
        return refusal(self.board, self.players)

    @property
    def seconds(self) -> float:
        """How long one that `fits` takes here, rounded up. There is work for about eight cores."""
        seconds = core_seconds(self.positions) / min(cores(), 8)
        step = 5 if seconds < 60 else 60
        return step * math.ceil(seconds / step)

    @lazy
    def is_quick(self) -> bool:
        return self.fits and core_seconds(self.positions) <= QUICK_SECONDS

    @lazy
    def name(self) -> str:
        """The same for boards that play alike."""
        game = self.positions.track, self.players, self.positions.whole, self.board.rules.begin_out
        return hashlib.sha256(repr(game).encode()).hexdigest()[:24]

    def at_hand(self) -> Solution | None:
        """If it is solved already, or can be in a few seconds."""
        if self.is_quick:
            return self._solved_quickly
        return self._known() if self.fits else None

    @lazy
    def _solved_quickly(self) -> Solution | None:
        try:
            return self.solve()
        except BoardError:  # its games last too long
            return None

    def solve(self) -> Solution:
        """However long it takes. Threads that ask at once share one solve."""
        if not self.fits:
            raise BoardError(self.refusal)
        with holding(_solving[self.name]):
            if known := self._known():
                return known
            solved = solve(self.positions)
            if not self.is_quick:
                store.save(self._name_on_disk, solved)
            return _keep(self.name, Solution(self.positions, solved))

    def _known(self) -> Solution | None:
        solution = _recent.get(self.name)
        if solution is None and not self.is_quick:
            solved = store.load(self._name_on_disk, self.positions.count)
            solution = solved and Solution(self.positions, solved)
        return solution and _keep(self.name, solution)

    @lazy
    def _name_on_disk(self) -> str:
        """It changes with the release, the rules' code and the numbering of the positions."""
        code = self.name, VERSION, fingerprint(write_plans), fingerprint(sweep)
        digest = hashlib.sha256(repr(code).encode())
        index = self.positions.index
        for numbers in index.rank_part, index.member, index.group, index.block:
            digest.update(numbers.data)
        return digest.hexdigest()[:24]


def _keep(name: str, solution: Solution) -> Solution:
    with _keeping:
        _recent.pop(name, None)
        while len(_recent) >= _MOST_IN_MEMORY or (
            sum(each.solved.values.nbytes for each in _recent.values()) > _BYTES_IN_MEMORY
            and solution.solved.values.nbytes > _BYTES_IN_MEMORY / _MOST_IN_MEMORY
        ):
            del _recent[next(iter(_recent))]
        _recent[name] = solution
    return solution
