"""What happens when a pawn comes to a place where others stand.

Each seat numbers the squares along its own way, so on a ring one place has several numbers.
`Rules.meet` says the same for whole arrays of positions, for the exact solver.
"""

from ...engine.records import inlined
from .events import BUMPED, FREED, SWAPPED
from .game import Game, has_pawn_on, note, pawns_on
from .throws import NOWHERE
from .track import BLOCK, BUMP, ROW, SWAP, Track


def same_place(track: Track, square: int, seat: int, other: int) -> int:
    """The number that `other` has for a common square of `seat`, NOWHERE if it has none."""
    if track.ring_places == 0:
        return square
    theirs = square + track.ring_entry[seat] - track.ring_entry[other]
    if theirs < track.first_common:
        theirs += track.ring_places
    elif theirs >= track.first_common + track.ring_places:
        theirs -= track.ring_places
    return theirs if theirs <= track.last_common else NOWHERE


@inlined
def is_barred(track: Track, game: Game, pawn: int, square: int) -> bool:
    """Whether other pawns forbid this one to come to rest on a square."""
    if track.own == BLOCK and _is_taken_by_own(track, game, pawn, square):
        return True
    rivals_can_bar = track.meet == BLOCK or track.safe_blocks or track.has_walls
    return rivals_can_bar and _is_barred_by_rival(track, game, square)


def _is_barred_by_rival(track: Track, game: Game, square: int) -> bool:
    if not track.squares.is_common[square]:
        return False
    for rival in range(game.players):
        theirs = same_place(track, square, game.seat, rival)
        seat = game.seats[rival]
        is_there = rival != game.seat and has_pawn_on(track, seat, theirs)
        if is_there and _keeps_others_off(track, theirs, pawns_on(track, seat, theirs)):
            return True
    return False


@inlined
def _is_taken_by_own(track: Track, game: Game, pawn: int, square: int) -> bool:
    if square == track.start or (square == track.last and track.home != ROW):
        return False
    for other in range(track.pawns):
        if game.seats[game.seat].pawns[other] == square and other != pawn:
            return True
    return False


def _keeps_others_off(track: Track, square: int, standing: int) -> bool:
    is_wall = track.has_walls and standing > 1
    return is_wall or track.meet == BLOCK or (track.safe_blocks and track.squares.is_safe[square])


def would_bump(track: Track, game: Game, square: int) -> bool:
    if track.meet != BUMP or not track.squares.is_common[square]:
        return False
    for rival in range(game.players):
        theirs = same_place(track, square, game.seat, rival)
        is_there = rival != game.seat and has_pawn_on(track, game.seats[rival], theirs)
        if is_there and theirs != track.start and not track.squares.is_safe[theirs]:
            return True
    return False


@inlined
def meet(track: Track, game: Game, square: int) -> None:
    """The mover has come to rest on a common square."""
    for rival in range(game.players):
        if rival == game.seat:
            continue
        theirs = same_place(track, square, game.seat, rival)
        if not has_pawn_on(track, game.seats[rival], theirs):
            continue
        if track.meet == SWAP:
            _send(track, game, SWAPPED, rival, theirs, game.origin)
        elif not track.squares.is_safe[theirs]:
            _send(track, game, BUMPED, rival, theirs, track.start)
            if track.again_on_bump and theirs != track.start:
                game.has_earned_roll = True


def _send(track: Track, game: Game, event: int, rival: int, square: int, to: int) -> None:
    seat = game.seats[rival]
    for pawn in range(track.pawns):
        if seat.pawns[pawn] == square:
            seat.pawns[pawn] = to
    is_let_off = track.pawns == 1 and seat.waits > 0
    if is_let_off:
        seat.waits = 0
    if is_let_off or to != square:
        note(game, event, rival, square, to)


def relieve(game: Game, well: int) -> None:
    """Whoever falls into a well frees those who were held there."""
    for other in range(game.players):
        seat = game.seats[other]
        if seat.is_held and seat.pawns[0] == well:
            seat.is_held = False
            note(game, FREED, other, well, well)
