"""One token's long walk. Its rolls are not independent, so standard errors are by batch means."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from ...arrays import Floats, Ints
from ...engine.compiler import compiled
from ...engine.records import packed
from ...markov.graph import sum_by
from ...progress import checkpoint
from ..board import MonopolyBoard
from ..board.parts import CardSquare, Deed, Money
from ..rules.setup import tidy
from .token import NOT_TOUCHED, lone_token, walk_on

LOG_HEADER = ("roll", "PropNum", "PropName", "PropGroup", "Rent")
_AT_A_TIME = 2**16  # rolls, between checkpoints
_LONGEST_PART = 2**20  # rolls, between samples

Log = Callable[[Iterable[tuple[str | Money, ...]]], None]


@dataclass(frozen=True)
class Estimates:
    """One for each square, or each group."""

    mean: Floats
    se: Floats


@dataclass(frozen=True)
class MonopolySample:
    """By square, the share of rolls; by group in board order, the rent per roll with hotels."""

    rolls: int
    per_roll: Estimates
    rent_per_roll: Estimates


def simulate(
    board: MonopolyBoard, rolls: int, seed: int, cycled: bool = False, log: Log | None = None
) -> Iterator[MonopolySample]:
    """Growing samples, the last of all `rolls`."""
    box, game, dealer = lone_token(board, seed, cycled)
    size, token = box.size, (packed(box), packed(game), packed(dealer))
    most_touched = 2 + sum(isinstance(square, CardSquare) for square in board.squares)
    in_group = np.zeros((size, len(board.members)))
    for group, members in enumerate(board.members.values()):
        in_group[members, group] = 1
    batch = int(np.clip(rolls // 25, 1, 1024))
    landings, earnings, done, reported = _Batches(), _Batches(), 0, 0
    if log:
        log([LOG_HEADER])
    while done < rolls:
        checkpoint(done / rolls)
        count = min(rolls - done, max(32 * done, 32 * batch), _AT_A_TIME // batch * batch)
        ends, rents = np.empty(count, np.int64), np.empty(count)
        touched = np.full((count, most_touched), NOT_TOUCHED, np.int8)
        compiled(walk_on)(*token, ends, rents, touched)
        sizes = np.diff(np.arange(0, count, batch), append=count)
        cells = np.repeat(np.arange(len(sizes)) * size, sizes) + ends
        landings.add(1.0 * np.bincount(cells, minlength=len(sizes) * size).reshape(-1, size), sizes)
        earnings.add(sum_by(cells, rents, len(sizes) * size).reshape(-1, size) @ in_group, sizes)
        if log:
            rows = _rows(board, done, ends, rents, touched)
            while chunk := list(islice(rows, 500)):
                checkpoint()
                log(chunk)
        done += count
        if done == rolls or done - reported >= min(reported, _LONGEST_PART):
            yield MonopolySample(reported := done, landings.estimate(), earnings.estimate())


def _rows(
    board: MonopolyBoard, before: int, ends: Ints, rents: Floats, touched: Ints
) -> Iterator[tuple[str | Money, ...]]:
    about = [
        (index, square.name, square.group if isinstance(square, Deed) else "")
        for index, square in enumerate(board.squares)
    ]
    for index, (end, rent) in enumerate(zip(ends.tolist(), rents.tolist(), strict=True)):
        squares = [square for square in touched[index].tolist() if square != NOT_TOUCHED]
        for passed in squares[:-1]:
            yield (before + index + 1, *about[passed], 0)
        yield (before + index + 1, *about[end], tidy(rent))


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

    def estimate(self) -> Estimates:
        totals, rolls, squares, cross, rolls_squared = self._sums
        mean = totals / rolls
        scatter = np.maximum(squares - 2 * mean * cross + mean**2 * rolls_squared, 0)
        correction = self._count / (self._count - 1) if self._count > 1 else np.nan
        return Estimates(mean, np.sqrt(scatter * correction) / rolls)
