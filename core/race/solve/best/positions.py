"""All the positions of a game for one player or two, and the order in which to solve them."""

from collections.abc import Iterator
from itertools import combinations_with_replacement
from math import comb
from typing import NamedTuple

import numpy as np

from ....arrays import Bools, Ints
from ....lazy import lazy
from ...board import RaceBoard
from ...rules.game import new_game
from ...rules.meeting import is_barred, same_place, would_bump
from ...rules.roll import Rules
from ...rules.throws import NOWHERE
from ...rules.track import track_of
from .index import ABSENT, Index
from .sides import Sides, count_placings, most_waits

_MOST_PLACINGS = 3_000_000
_MOST_RIVAL_PLACINGS = 30_000
_MOST_GROUPS = 7_000  # between two players, since each pair of them takes memory
_POSITIONS_AT_A_TIME = 100_000


class Batch(NamedTuple):
    """Groups from `first` to `end`, against each of the rivals that does not come after it."""

    first: int
    end: int
    first_rival: int
    end_rival: int


class Layer(NamedTuple):
    """The positions with certain numbers of pawns home. Play never returns to one that it left."""

    batches: list[Batch]
    positions: int


class Positions:
    """Unless it is `whole`, it leaves out many to which no game comes, such as a ladder's foot."""

    def __init__(self, board: RaceBoard, players: int, whole: bool = False) -> None:
        self.board, self.players = board, players
        self.track = track = track_of(Rules(board), players)
        self.whole = whole or board.pawns == 1
        shift = track.ring_entry[-1] - track.ring_entry[0]
        self._kinds_of_seat = 1 if 2 * shift in (0, track.ring_places) else 2

    @lazy
    def can_be_listed(self) -> bool:
        """Nothing else may be asked of those that are too many."""
        track, squares = self.track, len(self._squares)
        statuses = most_waits(track) + track.tries
        if comb(squares + track.pawns - 1, track.pawns) * statuses > _MOST_PLACINGS:
            return False
        if self.players == 1:
            return True
        is_few = count_placings(track, squares, track.pawns) <= _MOST_RIVAL_PLACINGS
        return is_few and len(self.sides.size) <= _MOST_GROUPS

    @lazy
    def sides(self) -> Sides:
        return Sides(self.track, self._squares, self.players > 1, self._kinds_of_seat)

    @property
    def count(self) -> int:
        return self._per_run * self.board.rules.runs

    @lazy
    def plans(self) -> int:
        """One for each side against each group."""
        return int(self._occurs.sum(axis=1) @ self.sides.size)

    @lazy
    def index(self) -> Index:
        sides = self.sides
        sizes = np.outer(sides.size, self._rival_sizes) * self._occurs
        block = sizes.cumsum(dtype=np.int32).reshape(sizes.shape) - sizes
        block[~self._occurs] = ABSENT
        tables = sides.rank_part, sides.member, sides.group, sides.size, block
        return Index(*tables, sides.most_waits, self.board.rules.runs, self._per_run)

    @lazy
    def layers(self) -> list[Layer]:
        """Each depends only on itself and on those before it."""
        home = self.sides.home
        edges = [0, *(np.flatnonzero(np.diff(home)) + 1).tolist(), len(home)]
        stretches = list(map(slice, edges, edges[1:]))
        if self.players == 1:
            return [self._layer(groups, slice(0, 1)) for groups in stretches]
        pairs = combinations_with_replacement(stretches, 2)
        return [self._layer(groups, rivals) for rivals, groups in pairs]

    def _layer(self, groups: slice, rivals: slice) -> Layer:
        occurs = self._occurs[groups, rivals]
        if groups == rivals and self.players > 1:
            occurs = np.tril(occurs)
        by_group = self.players * self.sides.size[groups] * (occurs @ self._rival_sizes[rivals])
        batches = [
            Batch(groups.start + first, groups.start + end, rivals.start, rivals.stop)
            for first, end in _stretches(by_group, _POSITIONS_AT_A_TIME)
        ]
        return Layer(batches, int(by_group.sum()))

    @lazy
    def _squares(self) -> Ints:
        """Those on which a pawn can come to rest."""
        track, squares = self.track, self.track.squares
        every = np.arange(track.start, track.last + 1, dtype=np.int16)
        if self.whole or track.events.kinds:
            return every
        ends = [*squares.carried_to, *squares.jump_to, *[1] * self.board.rules.begin_out]
        return every[np.isin(every, ends)]

    @lazy
    def _rival_sizes(self) -> Ints:
        return self.sides.size if self.players > 1 else np.ones(1, np.int32)

    @lazy
    def _per_run(self) -> int:
        return int((self._occurs @ self._rival_sizes).astype(np.int64) @ self.sides.size)

    @lazy
    def _occurs(self) -> Bools:
        """By the mover's group and the rival's."""
        groups = self.sides.groups
        occurs = np.ones((len(groups.first), len(self._rival_sizes)), bool)
        if self.players == 1:
            return occurs
        occurs &= groups.tries == 0
        if self._kinds_of_seat > 1:
            occurs &= groups.seat[:, None] != groups.seat
        elif not self.whole:
            seen = groups.pawns[groups.first]
            for mine, theirs in self._places_for_one():
                occurs[np.ix_((seen == mine).any(axis=1), (seen == theirs).any(axis=1))] = False
        return occurs

    def _places_for_one(self) -> Iterator[tuple[int, int]]:
        """Each player's number for the places that never hold pawns of both."""
        track = self.track

        def is_taken_or_barred(square: int, theirs: int) -> bool:
            waiting = [track.start] * (track.pawns - 1)
            game = new_game(track, [[track.start, *waiting], [theirs, *waiting]])
            return would_bump(track, game, square) or is_barred(track, game, 0, square)

        for mine in np.flatnonzero(track.squares.is_common).tolist():
            theirs = same_place(track, mine, 0, 1)
            begin_together = self.board.rules.begin_out and mine == theirs == 1
            if begin_together or {mine, theirs} & {NOWHERE, track.start}:
                continue
            if is_taken_or_barred(mine, theirs) and is_taken_or_barred(theirs, mine):
                yield mine, theirs


def _stretches(amounts: Ints, about: int) -> Iterator[tuple[int, int]]:
    """Runs of neighbours, whose amounts add up to about so much."""
    ends = (np.flatnonzero(np.diff(amounts.cumsum() // about)) + 1).tolist()
    return zip([0, *ends], [*ends, len(amounts)], strict=True)
