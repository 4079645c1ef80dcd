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
    """`bare` has only the locked jumps. One not yet placed has EMPTY for both its ends."""

    bare: RaceBoard
    sources: Ints
    ends: Ints
    ugliness: float = 0.0

    @classmethod
    def empty(cls, bare: RaceBoard, count: int, ugliness: float) -> "Draft":
        return cls(bare, np.full(count, EMPTY), np.full(count, EMPTY), ugliness)

    def holding(self, index: int, source: int, end: int, dearer: float) -> "Draft":
        sources, ends = self.sources.copy(), self.ends.copy()
        sources[index], ends[index] = source, end
        return Draft(self.bare, sources, ends, self.ugliness + dearer)

    @lazy
    def placed(self) -> tuple[Ints, Ints]:
        """The sources and the ends of all jumps, locked ones too."""
        locked = np.array([(jump.source, jump.to) for jump in self.bare.jumps], int).reshape(-1, 2)
        held = self.sources != EMPTY
        return np.append(locked[:, 0], self.sources[held]), np.append(locked[:, 1], self.ends[held])

    @lazy
    def analysis(self) -> RaceAnalysis:
        pairs = zip(self.sources.tolist(), self.ends.tolist(), strict=True)
        jumps = [*self.bare.jumps, *(Jump(*pair) for pair in pairs if pair[0] != EMPTY)]
        jumps.sort(key=lambda jump: jump.source)
        return RaceAnalysis(replace(self.bare, jumps=tuple(jumps)))

    @lazy
    def forecast(self) -> Forecast:
        """For a token alone, so a well has to count as a long wait."""
        board = self.analysis.board
        if not board.wells:
            return Forecast(self.analysis.chain)
        return Forecast(RaceChain(with_waits_for_wells(board, _TURNS_IN_A_WELL)))
