"""Teaching the expert a board, in a second or two and the same way every time."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from threading import Lock
from typing import Any, cast

import numpy as np

from ...arrays import Floats
from ...engine.compiler import compiled
from ...engine.records import packed
from ...engine.threads import Stop
from ...progress import checkpoint, holding
from ..board import RaceBoard
from ..rules.game import new_game
from ..rules.track import Track, as_list
from ..solve.best.puzzle import Puzzle
from ..solve.best.size import with_pawns
from .deadlocks import Traps
from .evaluation import FARTHEST, FEATURES, PROGRESS, TURN_ORDER, UNITS, Evaluation
from .playout import Series, play_games, room_for_results
from .styles import EXPERT, FAMILY, NO_LOOKUP

ROLLS = 1_500_000  # that it plays
_RATE = 0.005  # three times this can spoil the lesson
_RATE_ALONE = 0.0005  # since a score then counts in full, and not by way of a chance
_GAMES_AT_A_TIME = 20
_MOST_ANSWERS = 10_000  # in one game
_BAND_ENDS = (1, 2, 3, 4, 6, 9, 14)  # in throws, roughly
_KEPT = 16

_learned: dict[str, Evaluation] = {}
_learning: defaultdict[str, Lock] = defaultdict(Lock)


def evaluation_for(
    puzzle: Puzzle, traps: Traps, practice: Callable[[Evaluation], Series]
) -> Evaluation:
    """`practice` gives games from the start, with the expert that it is given."""
    with holding(_learning[puzzle.name]):
        if not (known := _learned.get(puzzle.name)):
            track = puzzle.positions.track
            known = _practised(track, traps, practice(_first_guess(puzzle.board, track)))
            if len(_learned) >= _KEPT:
                _learned.clear()
            _learned[puzzle.name] = known
    return known


def _practised(track: Track, traps: Traps, series: Series) -> Evaluation:
    """Two seats at a time are the expert's, in turn. Any others play as the family does."""
    seats, guess = series.game.players, series.players.expert.known
    track, traps, series, stop = packed(track), packed(traps), packed(series), packed(Stop())
    series.most_answers = _MOST_ANSWERS
    players, games, rolls = series.players, 0, 0
    while rolls < ROLLS:
        checkpoint(rolls / ROLLS)
        for seat in range(seats):
            is_expert = (seat + games // _GAMES_AT_A_TIME) % seats in (0, seats // 2)
            players.styles[seat] = EXPERT if is_expert else FAMILY
        players.expert.rate = (_RATE if seats > 1 else _RATE_ALONE) * (1 - 0.98 * rolls / ROLLS)
        results = room_for_results(np.arange(games, games + _GAMES_AT_A_TIME), seats)
        compiled(play_games)(track, traps, NO_LOOKUP, series, results, 0, _GAMES_AT_A_TIME, stop)
        games += _GAMES_AT_A_TIME
        rolls += int(results.rolls.clip(50, _MOST_ANSWERS).sum())
    return replace(guess, weights=cast(Any, players.expert.known.weights).tolist())


def _first_guess(board: RaceBoard, track: Track) -> Evaluation:
    """That all that counts is how far each pawn has come."""
    to_go = _turns_to_go(board, track)
    weights = np.random.default_rng(0).uniform(-0.05, 0.05, (FEATURES, UNITS))  # so units differ
    weights[:, 0] = 0
    weights[PROGRESS, 0] = 0.5
    weights[TURN_ORDER, 0] = -track.pawns / 2 if len(track.ring_entry) == 1 else 0
    stride = max(int(np.abs(track.throws.mean).max() * 6 / 7), 1)
    return Evaluation(
        weights=weights.ravel().tolist(),
        progress=as_list(1 - to_go / to_go[track.start], float),
        reach=as_list(_reach(track).ravel(), float),
        band=np.searchsorted(stride * np.array(_BAND_ENDS), np.arange(FARTHEST)).tolist(),
        turns_a_pawn=float(to_go[track.start]),
    )


def _turns_to_go(board: RaceBoard, track: Track) -> Floats:
    """By square, for one pawn alone at its best. Where it may not finish, they are guessed."""
    distances = track.last - np.arange(track.last + 1.0)
    alone = Puzzle(with_pawns(board, 1), 1)
    if not (solution := alone.at_hand() if alone.is_quick else None):
        return distances
    turns = np.zeros(track.last + 1)
    for square in range(track.start, track.last):
        turns[square] = -solution.worth(new_game(solution.track, [[square]]), 0, 1).value
    if np.isinf(turns[track.start]):
        return distances
    return np.asarray(turns.clip(max=2 * turns[track.start]))


def _reach(track: Track) -> Floats:
    """By square and distance, the chance that a throw of the best dice takes a pawn just there."""
    throws, ways = track.throws, track.ways
    cell = np.arange(len(ways.first) - 1).repeat(np.diff(ways.first))
    square, throw = np.divmod(cell, throws.count)
    distance = np.array(track.squares.carried_to)[np.array(ways.landing, int)] - square
    dice = np.searchsorted(throws.first, throw, "right") - 1
    near = (distance > 0) & (distance < FARTHEST)
    reach = np.zeros((throws.kinds, track.last + 1, FARTHEST))
    np.add.at(
        reach, (dice[near], square[near], distance[near]), np.array(throws.chance)[throw[near]]
    )
    return np.asarray(reach.max(axis=0))
