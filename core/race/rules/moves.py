"""The legal answers to the question that is open in a game."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np

from ...board import MAX_PLAYERS
from ...engine.records import Short, inlined
from ..board import MAX_CARDS, MAX_PAWNS
from .chance import chance_of, first_outcome, last_outcome
from .game import MISSED_TURN, OVER, PASS, WHICH_DICE, WHICH_MOVE, Game, Seat, has_pawn_on
from .meeting import is_barred, same_place, would_bump
from .routes import MAX_ROUTES
from .throws import NOWHERE
from .track import MAX_THROWS, MUST_CLEAR, MUST_ENTER, Index, Track, as_list, cell

_LANDING_BITS = 14  # enough for any square
_MAX_WALLS = MAX_PLAYERS * MAX_PAWNS


@dataclass(slots=True)
class Moves:
    """Room for `legal_moves` to list them in, since compiled code cannot make a list."""

    count: int
    wall_count: int
    pawns: Annotated[list[int], MAX_PAWNS]  # those that the throw could move if alone
    walls: Annotated[list[Short], _MAX_WALLS]  # of the rivals, in the mover's numbering
    answers: Annotated[list[Index], MAX_THROWS]


def room_for_moves(track: Track) -> Moves:
    most = max(track.throws.count, MAX_CARDS, MAX_PAWNS * MAX_ROUTES)
    return Moves(0, 0, [0] * MAX_PAWNS, [0] * _MAX_WALLS, as_list(np.zeros(most), np.int32))


def move_of(pawn: int, landing: int) -> int:
    return (pawn << _LANDING_BITS) + landing


def pawn_of(move: int) -> int:
    return move >> _LANDING_BITS


def landing_of(move: int) -> int:
    return move & ((1 << _LANDING_BITS) - 1)


def origin_of(game: Game, move: int) -> int:
    return game.seats[game.seat].pawns[pawn_of(move)]


def destination_of(track: Track, move: int) -> int:
    """Where the sure jumps leave the pawn. A quiz or an event card may take it on from there."""
    return track.squares.carried_to[landing_of(move)]


def bumps(track: Track, game: Game, move: int) -> bool:
    """Whether the move is sure to send a rival to the start."""
    return is_sure(track, move) and would_bump(track, game, destination_of(track, move))


def legal_moves(track: Track, game: Game, moves: Moves) -> None:
    """List the answers in `moves`. There is at least one until the game is over."""
    moves.count = 0
    if game.question == WHICH_MOVE:
        pawn_moves(track, game, moves)
    else:
        _other_answers(track, game, moves)


def _other_answers(track: Track, game: Game, moves: Moves) -> None:
    if game.question == WHICH_DICE:
        for dice in range(track.throws.kinds):
            _add(moves, dice)
    elif game.question == MISSED_TURN:
        _add(moves, PASS)
    elif game.question != OVER:
        for outcome in range(first_outcome(track, game), last_outcome(track, game) + 1):
            if chance_of(track, game, outcome) > 0:
                _add(moves, outcome)


@inlined
def pawn_moves(track: Track, game: Game, moves: Moves) -> None:
    """The answers to WHICH_MOVE: only PASS, if the throw can move no pawn."""
    moves.count = 0
    if track.has_walls:
        _find_walls(track, game, moves)
    seat, ways, throw = game.seats[game.seat], track.ways, game.throw
    # Most throws can move few pawns, so those are found first, in a loop without a branch.
    movable = 0
    for pawn in range(track.pawns):
        moves.pawns[movable] = pawn
        movable += ways.can_move[cell(track, seat.pawns[pawn], throw)]
    for index in range(movable):
        pawn = moves.pawns[index]
        if index > 0 and _stands_with_earlier_pawn(seat, pawn):
            continue
        here, first_move = cell(track, seat.pawns[pawn], throw), moves.count
        for way in range(ways.first[here], ways.first[here + 1]):
            move = move_of(pawn, ways.landing[way])
            is_new = moves.count == first_move or not _is_listed(track, moves, first_move, move)
            if is_new and _is_open(track, game, moves, move, way):
                _add(moves, move)
    if moves.count == 0:
        _add(moves, PASS)
    duty = 0
    while moves.count > 1 and duty < track.duty_count:
        _keep_to_duty(track, game, moves, track.duties[duty])
        duty += 1


def _add(moves: Moves, answer: int) -> None:
    moves.answers[moves.count] = answer
    moves.count += 1


def is_sure(track: Track, move: int) -> bool:
    """Whether the pawn will come to rest on the move's destination."""
    squares = track.squares
    return not (squares.asks_quiz[landing_of(move)] or squares.draws[destination_of(track, move)])


@inlined
def _stands_with_earlier_pawn(seat: Seat, pawn: int) -> bool:
    for earlier in range(pawn):  # noqa: SIM110 (compiled code has no generators)
        if seat.pawns[earlier] == seat.pawns[pawn]:
            return True
    return False


def _is_listed(track: Track, moves: Moves, first_move: int, move: int) -> bool:
    """Whether its pawn already has a move that ends on the same square."""
    for index in range(first_move, moves.count):
        if destination_of(track, moves.answers[index]) == destination_of(track, move):
            return True
    return False


@inlined
def _is_open(track: Track, game: Game, moves: Moves, move: int, way: int) -> bool:
    if not track.can_bar:
        return True
    if track.has_walls and _steps_on_wall(track, moves, way):
        return False
    square = destination_of(track, move)
    return not (is_sure(track, move) and is_barred(track, game, pawn_of(move), square))


def _find_walls(track: Track, game: Game, moves: Moves) -> None:
    moves.wall_count = 0
    for rival in range(game.players):
        if rival == game.seat:
            continue
        seat = game.seats[rival]
        for pawn in range(1, track.pawns):
            square = seat.pawns[pawn]
            if track.squares.is_common[square] and _stands_with_earlier_pawn(seat, pawn):
                wall = same_place(track, square, rival, game.seat)
                if wall != NOWHERE:
                    moves.walls[moves.wall_count] = wall
                    moves.wall_count += 1


def _steps_on_wall(track: Track, moves: Moves, way: int) -> bool:
    ways = track.ways
    for wall in range(moves.wall_count):
        for step in range(ways.first_step[way], ways.first_step[way + 1]):
            if ways.steps[step] == moves.walls[wall]:
                return True
    return False


@inlined
def _keep_to_duty(track: Track, game: Game, moves: Moves, duty: int) -> None:
    """Keep the moves that fulfil a duty, if any do."""
    kept = 0
    for index in range(moves.count):
        if _fulfils(track, game, moves.answers[index], duty):
            moves.answers[kept] = moves.answers[index]
            kept += 1
    if kept > 0:
        moves.count = kept


@inlined
def _fulfils(track: Track, game: Game, move: int, duty: int) -> bool:
    origin = origin_of(game, move)
    if duty == MUST_CLEAR:
        return origin == 1 and has_pawn_on(track, game.seats[game.seat], 0)
    if duty == MUST_ENTER:
        return origin == track.start
    return bumps(track, game, move)
