"""The number of a position in a solved table. This code is compiled.

A *side* is one player's pawns, with their status. Rivals cannot tell apart the sides that differ
only on a few private squares, and those are the *members* of one *group*. A *block* holds the
positions of one group against another: a row for each mover, and a column for each rival.
"""

from typing import NamedTuple

import numpy as np

from ....arrays import Ints
from ...rules.game import Game
from ...rules.track import Track

ABSENT = -1


class Index(NamedTuple):
    """A placing's rank is the sum of `rank_part[n, square]` for its nth pawn from the back."""

    rank_part: Ints
    member: Ints  # by rank
    group: Ints  # by rank, status and kind of seat
    size: Ints  # by group
    block: Ints  # its first position, by the mover's group and the rival's
    most_waits: int
    runs: int
    per_run: int  # all positions come once for each length of a run


def no_index() -> Index:
    """One that holds no position."""
    line, sheet, box = (np.zeros((0,) * dimensions, np.int32) for dimensions in (1, 2, 3))
    return Index(sheet, line, box, line, sheet, 0, 1, 0)


def position_of(track: Track, index: Index, game: Game) -> int:
    """The number of a game between rolls, or ABSENT if the table leaves it out."""
    group, row = side_of(track, index, game, game.seat)
    rivals, column, width = 0, 0, 1
    if game.players > 1:
        rivals, column = side_of(track, index, game, 1 - game.seat)
        width = int(index.size[rivals])
    if group == ABSENT or rivals == ABSENT or index.block[group, rivals] == ABSENT:
        return ABSENT
    run = game.run if index.runs > 1 else 0
    return run * index.per_run + int(index.block[group, rivals]) + row * width + column


def side_of(track: Track, index: Index, game: Game, seat: int) -> tuple[int, int]:
    """The group of a seat's pawns, and which member of it they are."""
    side, rank = game.seats[seat], 0
    for pawn in range(track.pawns):
        square, behind = side.pawns[pawn], 0
        for other in range(track.pawns):
            behind += side.pawns[other] < square + (other < pawn)
        rank += int(index.rank_part[behind, square])
    if rank >= len(index.member) or side.waits > index.most_waits:
        return ABSENT, 0
    # The statuses are the turns to miss, from 0; then being held; then the tries used, from 1.
    status = index.most_waits + 1 if side.is_held else side.waits
    if seat == game.seat and game.tries > 0:
        status = index.most_waits + 1 + game.tries
    kind_of_seat = min(seat, index.group.shape[2] - 1)
    return int(index.group[rank, status, kind_of_seat]), int(index.member[rank])
