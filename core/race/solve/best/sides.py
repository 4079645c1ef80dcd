"""Every way in which one player's pawns can stand, sorted into the groups that `index` explains."""

from math import comb
from typing import NamedTuple

import numpy as np

from ....arrays import Bools, Ints
from ...rules.track import BLOCK, FIRST_HOME, ROW, Track

MOST_MEMBERS = 255
_BEYOND_ALL_RANKS = 2**27


class Groups(NamedTuple):
    """By group, the furthest on first, since a value depends most on the positions ahead."""

    first: Ints  # its first member's row of `pawns`; that member has no pawn on a private square
    waits: Ints
    is_held: Ints
    tries: Ints
    seat: Ints
    pawns: Ints


class Sides:
    """Those with every pawn on one of `squares`, which have not yet won."""

    def __init__(self, track: Track, squares: Ints, has_rival: bool, kinds_of_seat: int) -> None:
        self.rank_part = _rank_parts(track, squares)
        every = squares[_choices_with_repeats(len(squares), track.pawns)]
        ranks = np.flatnonzero(_can_occur(track, every))
        placings = every[ranks]

        is_private = np.isin(placings, _private_squares(track, squares) if has_rival else [])
        public = self._ranks(np.where(is_private, track.start, placings))
        private = self._ranks(np.where(is_private, placings, track.start))
        # With the fewest private pawns first, a member keeps its number when a pawn is bumped.
        order = np.lexsort((private, is_private.sum(axis=1), public))
        ranks, placings = ranks[order], placings[order]
        _, firsts, sizes = np.unique(public[order], return_index=True, return_counts=True)
        self.member = np.zeros(len(every), np.int32)
        self.member[ranks] = np.arange(len(ranks)) - firsts.repeat(sizes)

        self.most_waits = most_waits(track)
        seen = placings[firsts]
        exists = _statuses(track, seen)[:, :, None].repeat(kinds_of_seat, axis=2)
        which, status, seat = np.nonzero(exists)
        home = (seen == track.last).sum(axis=1)[which]
        order = np.lexsort((status, -seen.sum(axis=1)[which], -home))
        which, status, seat, self.home = which[order], status[order], seat[order], home[order]

        numbers = np.full(exists.shape, -1, np.int32)
        numbers[which, status, seat] = np.arange(len(which))
        self.group = np.full((len(every), *exists.shape[1:]), -1, np.int32)
        self.group[ranks] = numbers.repeat(sizes, axis=0)
        self.size = sizes[which].astype(np.int32)
        past_waits = status - self.most_waits
        columns = (
            firsts[which],
            np.where(past_waits <= 0, status, 0),
            past_waits == 1,
            (past_waits - 1).clip(0),
        )
        self.groups = Groups(*(each.astype(np.int32) for each in (*columns, seat, placings)))

    def _ranks(self, placings: Ints) -> Ints:
        places = np.arange(placings.shape[1])
        return np.asarray(self.rank_part[places, np.sort(placings)].sum(axis=1))


def most_waits(track: Track) -> int:
    return max([*track.squares.waits, *track.events.miss])


def count_placings(track: Track, squares: int, pawns: int) -> int:
    """Of so many pawns on so many squares, the first of which can hold any number."""
    if track.own == BLOCK:
        return sum(comb(squares - 1, out) for out in range(pawns + 1))
    return comb(squares + pawns - 1, pawns)


def _choices_with_repeats(things: int, count: int) -> Ints:
    """Each in rising order, and all in order of rank."""
    rows = np.zeros((1, 0), np.int16)
    for length in range(count):
        shorter = np.array([comb(top + length, length) for top in range(things)])
        row = np.arange(shorter.sum()) - (shorter.cumsum() - shorter).repeat(shorter)
        rows = np.column_stack([rows[row], np.arange(things, dtype=np.int16).repeat(shorter)])
    return rows


def _rank_parts(track: Track, squares: Ints) -> Ints:
    """The combinatorial number system, for choices with repeats."""
    parts = np.full((track.pawns, track.last + 1), _BEYOND_ALL_RANKS, np.int32)
    for behind in range(track.pawns):
        parts[behind, squares] = [comb(at + behind, behind + 1) for at in range(len(squares))]
    return parts


def _can_occur(track: Track, placings: Ints) -> Bools:
    if track.home == FIRST_HOME:
        can = placings[:, -1] < track.last
    else:
        can = placings[:, 0] < (track.last - track.pawns + 1 if track.home == ROW else track.last)
    if track.own == BLOCK:
        roomy = [track.start] if track.home == ROW else [track.start, track.last]
        can &= ((np.diff(placings) > 0) | np.isin(placings[:, 1:], roomy)).all(axis=1)
    return np.asarray(can)


def _private_squares(track: Track, squares: Ints) -> Ints:
    """Some on which a pawn is out of its rival's reach and way, just as if it were on the start."""
    is_common = np.array(track.squares.is_common, bool)
    if track.pawns == 1 or is_common[track.start]:
        return squares[:0]
    first_home = track.last - track.pawns + 1 if track.home == ROW else track.last
    private = squares[~is_common[squares] & (squares > track.start) & (squares < first_home)]
    while count_placings(track, len(private) + 1, track.pawns) > MOST_MEMBERS:
        private = private[:-1]
    return np.asarray(private)


def _statuses(track: Track, placings: Ints) -> Bools:
    """By placing and status, whether a side may have it."""
    may_be_held = np.array(track.squares.holds, bool)[placings[:, 0]]
    may_try = ((placings == track.start) | (placings > track.last - track.pawns)).all(axis=1)
    waits = [np.ones(len(placings), bool)] * (most_waits(track) + 1)
    return np.column_stack([*waits, may_be_held, *[may_try] * (track.tries - 1)])
