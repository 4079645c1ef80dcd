"""Seeing that nobody can win any more, so that a game need not be played for ever."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np

from ...arrays import Bools
from ...engine.records import copy_record
from ...markov.graph import Edges
from ..board import MAX_MISSED_TURNS, MAX_SQUARES, RaceBoard
from ..rules.game import PASS, Game
from ..rules.moves import Moves, pawn_moves
from ..rules.roll import meets_in_arrays
from ..rules.throws import NOWHERE
from ..rules.track import FIRST_HOME, Index, Track, as_list
from ..solve.chain import RaceChain

_MAX_STATES = 2 * MAX_MISSED_TURNS * (MAX_SQUARES + 1)


@dataclass(slots=True)
class Traps:
    """Where a game can get stuck: by the states of a token's chain, or with choices by square."""

    may_freeze: bool  # whether to look for positions in which nobody can move
    has_endless_turns: bool
    runs: int  # the states that a square has before those for waiting there; 0 with choices
    first_state: Annotated[list[Index], MAX_SQUARES + 1]
    is_hopeless: Annotated[list[bool], _MAX_STATES]
    is_endless_turn: Annotated[list[bool], _MAX_STATES]


def state_of(traps: Traps, game: Game, seat: int, pawn: int) -> int:
    """A pawn's state between turns, as `Traps` numbers them."""
    player = game.seats[seat]
    state = traps.first_state[player.pawns[pawn]]
    if traps.runs > 0 and (player.is_held or player.waits > 0):
        return state + traps.runs + max(player.waits - 1, 0)
    return state


def is_deadlock(track: Track, traps: Traps, game: Game, spare: Game, moves: Moves) -> bool:
    """Whether nobody can win a game between rolls. It may miss a deadlock, but invents none."""
    for seat in range(game.players):
        if not _is_lost(track, traps, game, seat):
            return traps.may_freeze and _is_frozen(track, game, spare, moves)
    return True


def _is_lost(track: Track, traps: Traps, game: Game, seat: int) -> bool:
    hopeless = 0
    for pawn in range(track.pawns):
        state = state_of(traps, game, seat, pawn)
        if seat == game.seat and traps.runs > 1:
            state += game.run
        if traps.is_hopeless[state]:
            hopeless += 1
    return hopeless == track.pawns if track.home == FIRST_HOME else hopeless > 0


def _is_frozen(track: Track, game: Game, spare: Game, moves: Moves) -> bool:
    """Whether no throw would let any player move."""
    copy_record(spare, game)
    for seat in range(game.players):
        if game.seats[seat].is_held and track.squares.is_well[game.seats[seat].pawns[0]]:
            continue
        spare.seat = seat
        for throw in range(track.throws.count):
            spare.throw = throw
            pawn_moves(track, spare, moves)
            if moves.answers[0] != PASS:
                return False
    return True


def traps_of_token(chain: RaceChain, players: int) -> Traps:
    board = chain.board
    meet = board.tokens_meet and players > 1
    endless = np.zeros(0, bool) if meet else chain.endless_turn[: chain.goal]
    return Traps(
        may_freeze=meet and _may_freeze(board),
        has_endless_turns=bool(endless.any()),
        runs=chain.states.runs,
        first_state=as_list(chain.states.first, np.int32),
        is_hopeless=as_list((_hopeless(chain) if meet else chain.dead)[: chain.goal + 1], bool),
        is_endless_turn=as_list(endless, bool),
    )


def traps_of_pawns(board: RaceBoard, track: Track) -> Traps:
    """The traps of a board with choices."""
    can_finish = _can_finish(board, track)
    is_sent_back = board.rules.meet == "bump" or board.rules.third_in_a_row == "restart"
    if board.rules.meet == "swap" or (is_sent_back and can_finish[board.rules.start]):
        can_finish |= can_finish[:-1].any()
    return Traps(
        may_freeze=_may_freeze(board),
        has_endless_turns=False,
        runs=0,
        first_state=as_list(np.arange(board.squares + 1), np.int32),
        is_hopeless=as_list(~can_finish, bool),
        is_endless_turn=[],
    )


def _may_freeze(board: RaceBoard) -> bool:
    """A table that can be solved has a search of its own. `restart` moves a pawn that cannot."""
    return not meets_in_arrays(board) and board.rules.third_in_a_row != "restart"


def _can_finish(board: RaceBoard, track: Track) -> Bools:
    """By square, whether a pawn alone can get home.

    Each square is in the graph twice: for resting there, and `size` further on for landing there.
    """
    squares, size = track.squares, board.squares + 1
    every, carried_to = np.arange(size), np.array(squares.carried_to, int)
    ways = np.diff(np.array(track.ways.first)[:: track.throws.count])
    quiz = np.flatnonzero(squares.asks_quiz)
    passed = np.array(squares.jump_to, int)[carried_to[quiz]] + (size if board.rules.chain else 0)
    links = [
        (every[:-1].repeat(ways), size + np.array(track.ways.landing, int)),
        (size + every, carried_to),
        (size + quiz, passed),
    ]
    draws = np.flatnonzero(squares.draws)
    for card in board.events:
        aim = draws + (card.move or 0) if card.to is None else np.full_like(draws, card.to)
        links.append((draws, np.clip(aim, board.rules.start, board.squares)))
    source, target = map(np.concatenate, zip(*links, strict=True))
    edges = Edges(2 * size, source, target, np.ones(len(source)))
    home = every[-board.pawns :] if board.rules.home == "row" else board.squares
    return edges.leading_to(edges.mask(home))[:size]


def _hopeless(chain: RaceChain) -> Bools:
    """By state: a token in it cannot finish, nor ever put another where that one could."""
    if not chain.has_traps:
        return chain.dead
    edges, states, rules = chain.edges, chain.states, chain.board.rules
    square_alive = np.bincount(chain.square_of, ~chain.dead & chain.rests) > 0
    origin, end = chain.square_of[edges.source], chain.square_of[edges.target]
    moves = (chain.lands != NOWHERE) | ~chain.rests[edges.source]
    helps = states.awaits_relief[edges.target] & square_alive[end]
    if rules.meet != "share":
        helps |= square_alive[rules.start if rules.meet == "bump" else origin]
    return chain.dead & ~edges.leading_to(edges.mask(edges.source[moves & helps]))
