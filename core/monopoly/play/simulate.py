"""One token's long walk. Its rolls are not independent, so standard errors are by batch means."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from ...arrays import Floats, Ints
from ...markov.graph import sum_by
from ...progress import checkpoint
from ..analysis import MonopolyAnalysis
from ..board import MonopolyBoard
from ..board.parts import Deed, Money
from .long_walk import Landings, TableWalk, by_hand

LOG_HEADER = ("roll", "PropNum", "PropName", "PropGroup", "Rent")
_LONGEST_PART = 2**20
_LARGEST_TABLE = 1_000_000

Log = Callable[[Iterable[tuple[str | Money, ...]]], None]


@dataclass(frozen=True)
class Estimate:
    mean: Floats
    se: Floats


@dataclass(frozen=True)
class MonopolySample:
    """By square, the share of rolls; by group in board order, the rent per roll with hotels."""

    rolls: int
    per_roll: Estimate
    rent_per_roll: Estimate


def simulate(
    analysis: MonopolyAnalysis, rolls: int, seed: int, cycled: bool = False, log: Log | None = None
) -> Iterator[MonopolySample]:
    """Growing samples, the last of all `rolls`."""
    board, size = analysis.board, len(analysis.board.squares)
    tabulated = not cycled and TableWalk.moves_on(analysis.chain) <= _LARGEST_TABLE
    take = TableWalk(analysis.chain, seed).take if tabulated else by_hand(board, seed, cycled)
    in_group = np.zeros((size, len(board.members)))
    for group, members in enumerate(board.members.values()):
        in_group[members, group] = 1
    batch = int(np.clip(rolls // 25, 1, 1024))
    landings, rents, done = _Batches(), _Batches(), 0
    if log:
        log([LOG_HEADER])
    while done < rolls:
        checkpoint(done / rolls)
        most = _LONGEST_PART if tabulated else 8192
        part = take(min(rolls - done, max(32 * done, 32 * batch), most // batch * batch))
        sizes = np.diff(np.arange(0, len(part.squares), batch), append=len(part.squares))
        cells = np.repeat(np.arange(len(sizes)) * size, sizes)
        cells += part.squares
        landings.add(1.0 * np.bincount(cells, minlength=len(sizes) * size).reshape(-1, size), sizes)
        rents.add(sum_by(cells, part.rents, len(sizes) * size).reshape(-1, size) @ in_group, sizes)
        if log:
            rows = _rows(board, part, done)
            while chunk := list(islice(rows, 500)):
                checkpoint()
                log(chunk)
        done += len(part.squares)
        yield MonopolySample(done, landings.estimate(), rents.estimate())


def _rows(board: MonopolyBoard, part: Landings, before: int) -> Iterator[tuple[str | Money, ...]]:
    about = [
        (index, square.name, square.group if isinstance(square, Deed) else "")
        for index, square in enumerate(board.squares)
    ]
    for index, square in enumerate(part.squares.tolist()):
        rent = float(part.rents[index])
        for passed in part.via(index):
            yield (before + index + 1, *about[passed], 0)
        yield (before + index + 1, *about[square], int(rent) if rent.is_integer() else rent)


class _Batches:
    """Running sums for the ratio of totals to rolls, and its standard error."""

    def __init__(self) -> None:
        self._count = 0
        self._sums: Floats = np.zeros((5, 1))

    def add(self, totals: Floats, sizes: Ints) -> None:
        rolls = np.broadcast_to(1.0 * sizes[:, None], totals.shape)
        self._count += len(sizes)
        self._sums = self._sums + np.sum(
            [totals, rolls, totals**2, totals * rolls, rolls**2], axis=1
        )

    def estimate(self) -> Estimate:
        totals, rolls, squares, cross, rolls_squared = self._sums
        mean = totals / rolls
        scatter = np.maximum(squares - 2 * mean * cross + mean**2 * rolls_squared, 0)
        correction = self._count / (self._count - 1) if self._count > 1 else np.nan
        return Estimate(mean, np.sqrt(scatter * correction) / rolls)
