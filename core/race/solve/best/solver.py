"""Sweeping all positions, layer by layer and on every core, until their values settle."""

import math
import threading
from typing import NamedTuple

import numpy as np

from ....arrays import Floats
from ....engine.compiler import compiled
from ....engine.records import packed
from ....engine.threads import Stop, on_every_core
from ....errors import BoardError, require
from ....progress import checkpoint
from .plans import Plans, new_desk, room_for_plans, write_plans
from .positions import Batch, Layer, Positions
from .sweep import Goal, Values, sweep

PLAN_BYTES = 400_000_000  # of plans that are kept; the others are written anew for each sweep
MOST_WITH_DEADLOCKS = 40_000_000  # positions, which then take five times the memory

_MOST_IN_DOUBLES = 2_000_000  # positions
_MOST_SWEEPS = 2_000  # of a layer, unless they are cheap
_CHEAP = 200_000_000  # positions swept
_LONGER_THAN_ANY_GAME = 1e12  # turns
_SEARCH_SHARE = 0.15  # of the time

_SEARCH = Goal(1.0, 0.0, True)
_FINISH = Goal(1.0, 0.0, False)
_FEWEST_TURNS = Goal(1.0, 1.0, False)
_WIN = Goal(-1.0, 0.0, False)


class Solved(NamedTuple):
    """By position. A player alone has a value of -inf where nothing makes sure of finishing."""

    values: Floats
    ends: Floats | None  # the chance that the game ends under best play, unless it always does


def solve(positions: Positions) -> Solved:
    solver = _Solver(positions)
    is_exact = positions.players == 1 or positions.count <= _MOST_IN_DOUBLES
    values = np.zeros(positions.count + 1, np.float64 if is_exact else np.float32)
    always_ends = solver.always_ends(values)
    if positions.players == 1:
        return solver.alone(values, always_ends)
    return solver.between_two(values, always_ends)


class _Solver:
    def __init__(self, positions: Positions) -> None:
        self._positions, self._track = positions, packed(positions.track)
        self._kept: dict[Batch, Plans] = {}
        self._kept_bytes = 0
        self._thread = threading.local()

    def always_ends(self, values: Values) -> bool:
        """The search for deadlocks. The end counts as -1, so the players do all to avoid it."""
        values[-1] = -1
        self._settle(values, _SEARCH, 0, _SEARCH_SHARE)
        return bool(values.max() < 0)

    def between_two(self, values: Values, always_ends: bool) -> Solved:
        require(
            always_ends or len(values) <= MOST_WITH_DEADLOCKS,
            f"This game can come to a deadlock, and such a game is solved only up to "
            f"{MOST_WITH_DEADLOCKS:,} positions. Try fewer pawns",
        )
        values[:-1], values[-1] = 0, 1
        self._settle(values, _WIN, _SEARCH_SHARE, 1 if always_ends else 0.5)
        if always_ends:
            return Solved(values, None)
        both = values.astype(np.complex128)
        both[-1] += 1j
        self._settle(both, _WIN, 0.5, 1)
        return Solved(both.real.astype(values.dtype), both.imag.astype(values.dtype))

    def alone(self, values: Values, always_ends: bool) -> Solved:
        ends = None
        values[:-1] = 0
        if not always_ends:
            ends = values.copy()
            ends[-1] = 1
            self._settle(ends, _FINISH, _SEARCH_SHARE, 0.5)
            self._rule_out_the_unsure(values)
            # From 0, rolling for ever within one turn would seem to cost nothing.
            values[values > 0] = -_LONGER_THAN_ANY_GAME
        values[-1] = -1
        self._settle(values, _FEWEST_TURNS, _SEARCH_SHARE if always_ends else 0.5, 1)
        return Solved(values, ends)

    def _rule_out_the_unsure(self, values: Values) -> None:
        """Leave 1 where the end can be reached with no risk of a position that is left at -inf."""
        values[-1] = 1
        while True:
            self._settle(values, _SEARCH, 0.5, 0.5)
            if values.all():
                return
            values[:-1] = np.where(values[:-1] > 0, 0, -np.inf)

    def _settle(self, values: Values, goal: Goal, done: float, done_after: float) -> None:
        layers = self._positions.layers
        share = (done_after - done) / max(sum(layer.positions for layer in layers), 1)
        for layer in layers:
            self._make_room_for(layer)
            self._settle_layer(layer, values, goal, done, share * layer.positions)
            done += share * layer.positions

    def _settle_layer(
        self, layer: Layer, values: Values, goal: Goal, done: float, share: float
    ) -> None:
        is_rough = self._positions.count > _MOST_IN_DOUBLES
        # Quick changes can hide a slow one, such as a rare escape from a trap, until they are tiny.
        allowed, tiny = (1e-6, 1e-6) if is_rough else (1e-8, 1e-11)
        rounding = 2 * float(np.finfo(values.dtype).eps)
        changes: list[float] = []
        settled = 0.0
        for _ in range(max(_MOST_SWEEPS, _CHEAP // (layer.positions + 1000))):
            changes.append(self._sweep(layer, values, goal, done + share * settled))
            is_settled = changes[-1] <= tiny and _error_after(changes) <= allowed
            if is_settled or changes[-1] <= rounding:
                return
            settled = max(settled, min(math.log(changes[-1]) / math.log(tiny), 1))
        raise BoardError("Games on this board last too long for best play to be worked out")

    def _sweep(self, layer: Layer, values: Values, goal: Goal, done: float) -> float:
        changes = [0.0] * len(layer.batches)

        def sweep_batch(number: int, end: int = 0, stop: Stop | None = None) -> None:
            plans, per_run = self._plans(layer.batches[number]), self._positions.index.per_run
            changes[number] = compiled(sweep, values.dtype)(plans, values, per_run, goal)

        if len(changes) > 4:
            on_every_core(sweep_batch, len(changes), 1, (done, done))
        else:
            for number in range(len(changes)):
                checkpoint(done)
                sweep_batch(number)
        return max(changes)

    def _make_room_for(self, layer: Layer) -> None:
        """Plans are kept from the search for the solve, if they look like all fitting."""
        if self._kept_bytes > PLAN_BYTES / 4 and layer.batches[0] not in self._kept:
            self._kept, self._kept_bytes = {}, 0

    def _plans(self, batch: Batch) -> Plans:
        if batch in self._kept:
            return self._kept[batch]
        plans = self._written(batch)
        if self._kept_bytes < PLAN_BYTES:
            self._kept[batch] = plans
            self._kept_bytes += sum(part.nbytes for part in plans)
        return plans

    def _written(self, batch: Batch) -> Plans:
        positions, thread = self._positions, self._thread
        if not hasattr(thread, "desk"):
            thread.desk = packed(new_desk(positions.track, positions.players))
            thread.room = room_for_plans(1_000_000)
        desk, index, groups = thread.desk, positions.index, positions.sides.groups
        compiled(write_plans)(self._track, index, groups, batch, desk, thread.room)
        if desk.steps > len(thread.room.target):
            thread.room = room_for_plans(2 * desk.steps)
            return self._written(batch)
        assert not desk.has_left_table, "A move leads to a position that is not listed"
        lengths = desk.plans, desk.steps, desk.steps, desk.steps, desk.chances
        return Plans(*(part[:n].copy() for part, n in zip(thread.room, lengths, strict=True)))


def _error_after(changes: list[float]) -> float:
    """What all further sweeps would add up to, if the changes go on shrinking as they have."""
    span = min(4, len(changes) - 1)
    if span == 0 or not changes[-1] < changes[-1 - span] < math.inf:
        return math.inf
    ratio = float((changes[-1] / changes[-1 - span]) ** (1 / span))
    return changes[-1] * ratio / (1 - ratio)
