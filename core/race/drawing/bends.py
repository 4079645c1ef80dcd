"""Keeps the jumps still: each is bent once, when it is made or moved, and the board remembers."""

from collections.abc import Hashable

from msgspec.structs import replace

from ..board import Jump, RaceBoard
from ..board.bends import Bend
from .routes import MOST_TIDIED, Ends, routing_of, worded
from .shapes import layout_of

_SLIGHT = 0.1  # a share of its length by which a jump may stretch or turn, and keep its bend


def same_but_for_bends(one: RaceBoard, other: RaceBoard) -> bool:
    keys = (key for key in one.__struct_fields__ if key != "bends")
    return all(getattr(one, key) == getattr(other, key) for key in keys)


def steadied(before: RaceBoard, after: RaceBoard) -> RaceBoard:
    """`after`, in which every jump that an edit left alone is drawn as it was `before`.

    New and moved jumps get their bends here. An edit that disturbs no jump writes none.
    """
    if same_but_for_bends(before, after):
        return after
    if _surroundings(before) == _surroundings(after):
        return replace(after, bends=before.bends)
    was = _bends_of(before)
    kept = {
        new[0]: was[old]
        for new, old in _same_jumps(before, after).items()
        if _runs_alike(before, old, after, new)
    }
    now = _bends_of(replace(after, bends=kept))
    # A jump that was moved by one of its ends keeps its colour.
    gone = was.keys() - now.keys()
    for new in [ends for ends in now if ends[0] not in kept]:
        for old in sorted(ends for ends in gone if ends[0] == new[0] or ends[1] == new[1]):
            now[new] = replace(now[new], shade=was[old].shade)
    return _with_bends(after, now)


def tidied(board: RaceBoard) -> RaceBoard:
    """Every jump is bent afresh, to keep clear of the others."""
    return replace(board, bends={})


def with_bend(board: RaceBoard, jump: Jump, bend: Bend) -> RaceBoard:
    return _with_bends(board, _bends_of(board) | {(jump.source, jump.to): bend})


def _surroundings(board: RaceBoard) -> Hashable:
    """What the bends of a board are chosen from. The look is left out: it redraws every jump."""
    return layout_of(board), worded(board), frozenset((j.source, j.to) for j in board.jumps)


def _bends_of(board: RaceBoard) -> dict[Ends, Bend]:
    return {ends: route.bend for ends, route in routing_of(board).routes.items()}


def _with_bends(board: RaceBoard, bends: dict[Ends, Bend]) -> RaceBoard:
    """Bends that would be chosen anyway are not written down, which keeps a file short."""
    tidy = _bends_of(tidied(board))
    if bends == tidy or len(bends) > MOST_TIDIED:  # of so many, none depends on another
        bends = {ends: bend for ends, bend in bends.items() if bend != tidy[ends]}
    return replace(board, bends={source: bends[source, to] for source, to in sorted(bends)})


def _same_jumps(before: RaceBoard, after: RaceBoard) -> dict[Ends, Ends]:
    """The ends that a jump had before, by those that it has now."""
    old, new = (sorted((j.source, j.to) for j in board.jumps) for board in (before, after))
    if before.next != after.next and len(old) == len(new):  # a branch renumbers them in order
        return dict(zip(new, old, strict=True))
    lay = {_position(before, ends): ends for ends in old}
    return {ends: lay[at] for ends in new if (at := _position(after, ends)) in lay}


def _position(board: RaceBoard, ends: Ends) -> Hashable:
    """On a free path a square is known by where it lies, since a new branch changes its number."""
    return tuple(board.path[end - 1] if board.path and end else end for end in ends)


def _runs_alike(before: RaceBoard, ends: Ends, after: RaceBoard, new_ends: Ends) -> bool:
    old, new = layout_of(before).centres, layout_of(after).centres
    was, now = old[ends[1]] - old[ends[0]], new[new_ends[1]] - new[new_ends[0]]
    return bool(abs(now - was) <= _SLIGHT * abs(was))
