"""What a solve will take, and whether it can be had at all."""

import numpy as np
from msgspec.structs import replace

from ....words import count
from ...board import RaceBoard
from ...rules.throws import deals_through
from .positions import Positions
from .solver import PLAN_BYTES

MOST_POSITIONS = 200_000_000
MOST_SECONDS = 2 * 3600  # on one core

# As measured by tests/benchmarks/best_play.py.
_SWEEPS = 55
_SECONDS_TO_WRITE_A_STEP = 300e-9
_SECONDS_TO_SWEEP_A_STEP = 3.5e-9
_BYTES_A_STEP = 8


def core_seconds(positions: Positions) -> float:
    """Roughly: how soon the values settle is known only by trying."""
    track, runs = positions.track, positions.board.rules.runs
    earning = sum(track.throws.earns_roll) * (runs - 1)
    throws = track.throws.count * runs if track.throws.kinds > 1 else track.throws.count + earning
    cards = track.events.kinds * float(np.mean(track.squares.draws))
    steps = throws * track.pawns**0.6 * (1 + cards)
    largest = max(layer.positions for layer in positions.layers) * runs / positions.count
    not_kept = max(largest - PLAN_BYTES / (positions.plans * steps * _BYTES_A_STEP), 0)
    writing = positions.plans * (1 + not_kept * _SWEEPS) * _SECONDS_TO_WRITE_A_STEP
    return float(steps * (writing + positions.count / runs * _SWEEPS * _SECONDS_TO_SWEEP_A_STEP))


def fits(positions: Positions) -> bool:
    if not (positions.can_be_listed and positions.count <= MOST_POSITIONS):
        return False
    return core_seconds(positions) <= MOST_SECONDS


def can_be_solved(board: RaceBoard, players: int) -> bool:
    """Whether it is a kind of game that can be solved, if it is not too large."""
    return players <= 2 and not deals_through(board)


def with_pawns(board: RaceBoard, pawns: int) -> RaceBoard:
    rules = replace(board.rules, begin_out=min(board.rules.begin_out, pawns))
    return replace(board, pawns=pawns, rules=rules, house_rules=(), seats=(), played=())


def refusal(board: RaceBoard, players: int) -> str:
    """Why a game that does not fit is not solved, and what would be."""
    if deals_through(board):
        return (
            "Best play cannot be solved with a deck that is dealt through. "
            'It can if each card is put back (deck "replace")'
        )
    if players > 2:
        why, fewer = f"Best play is solved for one player or two, not {players}", board.pawns
    else:
        why, fewer = "This game has too many positions to solve", board.pawns - 1
    seats = min(players, 2)
    for pawns in range(fewer, 0, -1):
        if fits(Positions(with_pawns(board, pawns), seats)):
            each = f" with {count(pawns, 'pawn')}{' each' if seats > 1 else ''}"
            fit = f"{why}. It would fit for {count(seats, 'player')}"
            return fit + each if board.pawns > 1 else fit
    return f"{why}. It needs fewer squares{', or one player' if seats > 1 else ''}"
