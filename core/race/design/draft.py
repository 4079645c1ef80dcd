"""A layout in the making: where each planned jump lies, and how ugly they are together."""

from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from ...arrays import Ints
from ...lazy import lazy
from ..analysis import RaceAnalysis
from ..board import Jump, RaceBoard
from ..board.edits import with_waits_for_wells
from ..solve.chain import RaceChain
from .forecast import Forecast

EMPTY = 0
_TURNS_IN_A_WELL = 5


@dataclass(frozen=True, eq=False)
class Draft:
    """`base` is the board with only the jumps that are kept.

    `sources` and `ends` are by planned jump. One that is not placed has EMPTY for both.
    """

    base: RaceBoard
    sources: Ints
    ends: Ints
    ugliness: float = 0.0

    @classmethod
    def empty(cls, base: RaceBoard, count: int, ugliness: float) -> "Draft":
        return cls(base, np.full(count, EMPTY), np.full(count, EMPTY), ugliness)

    def with_jump(self, index: int, source: int, end: int, added_ugliness: float) -> "Draft":
        sources, ends = self.sources.copy(), self.ends.copy()
        sources[index], ends[index] = source, end
        return Draft(self.base, sources, ends, self.ugliness + added_ugliness)

    @lazy
    def placed(self) -> tuple[Ints, Ints]:
        """The sources and the ends of all jumps, locked ones too."""
        locked = np.array([(jump.source, jump.to) for jump in self.base.jumps], int).reshape(-1, 2)
        is_placed = self.sources != EMPTY
        sources, ends = self.sources[is_placed], self.ends[is_placed]
        return np.append(locked[:, 0], sources), np.append(locked[:, 1], ends)

    @lazy
    def analysis(self) -> RaceAnalysis:
        pairs = zip(self.sources.tolist(), self.ends.tolist(), strict=True)
        jumps = [*self.base.jumps, *(Jump(*pair) for pair in pairs if pair[0] != EMPTY)]
        jumps.sort(key=lambda jump: jump.source)
        return RaceAnalysis(replace(self.base, jumps=tuple(jumps)))

    @lazy
    def forecast(self) -> Forecast:
        """It follows one token, which nobody would free, so a well counts as a long wait."""
        board = self.analysis.board
        if not board.wells:
            return Forecast(self.analysis.chain)
        return Forecast(RaceChain(with_waits_for_wells(board, _TURNS_IN_A_WELL)))
