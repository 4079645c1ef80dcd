"""Exactly what a player's next turn may cost, from every way that the rules can play it.

The cost of a turn is the most that the player is out of pocket at any point in it, so a salary
that comes first helps to pay. Buying is a choice, and no cost.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from ...arrays import Floats
from ...errors import require
from ...progress import checkpoint
from ..board import MonopolyBoard
from ..board.parts import Position
from ..rules.apply import apply
from ..rules.bank import can_mortgage
from ..rules.box import box_of
from ..rules.events import PAID
from ..rules.game import (
    ASK_BUY,
    ASK_CARD,
    ASK_LEAVE_JAIL,
    ASK_THROW,
    ASK_THROW_FOR_RENT,
    GAME_OVER,
    NOBODY,
    put_first,
    question,
)
from ..rules.moves import DRAW, NO, THROW, THROW_DOUBLE, YES, Move, move_of
from ..rules.setup import new_game, without_short_cuts

COVERED = 0.95
_NEGLIGIBLE = 1e-13
_MOST_STEPS = 200_000
_MOST_ROLLS = 150
_TOO_MANY = "A turn on this board can go too many ways to count"
_NO_MORE: tuple[Floats, Floats] = np.zeros(1), np.ones(1)


@dataclass(frozen=True)
class Risk:
    short_next_turn: float  # the chance that it costs more than the cash in hand
    keep: float  # the cash that covers 95% of next turns
    mean: float
    beyond_mortgages: float  # the chance that it costs more than cash and mortgages can pay


def risk(
    board: MonopolyBoard, position: Position, seat: int, pays_fine: bool | None = None
) -> Risk:
    """Unless `pays_fine` says, a prisoner does as the board's rules assume."""
    turn = _Turn(
        board, position, seat, board.rules.jail == "pay" if pays_fine is None else pays_fine
    )
    costs, chances = turn.costs(turn.first_start, 1)
    keep = costs[np.searchsorted(chances.cumsum(), COVERED - 1e-12)]
    cash = position.players[seat].cash
    short, beyond = (
        min(float(chances[costs > means].sum()), 1.0) for means in (cash, cash + turn.credit)
    )
    return Risk(short, float(keep), float(costs @ chances), beyond)


class _Start(NamedTuple):
    """All that one roll of a turn passes on to the next."""

    square: int
    doubles: int
    jailed: bool
    tries: int
    jail_cards: int
    pot: float


class _End(NamedTuple):
    spent: float
    deepest: float  # the most that was spent at any point
    next_roll: _Start | None


class _Turn:
    """One player's turn, at a table where nobody can run short and nothing is sold."""

    def __init__(self, board: MonopolyBoard, position: Position, seat: int, pays: bool) -> None:
        rules = replace(board.rules, auctions=False)
        board = without_short_cuts(replace(board, rules=rules, position=position))
        self._box = box_of(board, keeps_cards=False)
        self._game = new_game(board, self._box, is_recorded=True)
        self.credit = sum(
            printed.mortgage
            for square, printed in enumerate(self._box.squares)
            if can_mortgage(self._box, self._game, seat, square)
        )
        for player in self._game.players:
            player.cash = math.inf
        for pile in self._game.piles:
            pile.holder = [NOBODY] * len(pile.holder)
        self._seat, self._pays_fine, self._steps = seat, pays, 0
        throws = board.dice.throws()
        self._throws = [
            (move_of(THROW_DOUBLE if throw.double else THROW, throw.total), throw.chance)
            for throw in throws
        ]
        self._double = sum(throw.chance for throw in throws if throw.double)
        self.first_start = self._as_it_stands()
        self.costs, self._ends = cache(self._costs), cache(self._ends_of_roll)

    def _costs(self, start: _Start, roll: int) -> tuple[Floats, Floats]:
        """Each cost that the turn may have from this roll on, rising, and its chance."""
        require(roll < _MOST_ROLLS, _TOO_MANY)
        costs, chances = [], []
        for end, chance in self._ends(start).items():
            later, shares = _NO_MORE
            if end.next_roll and self._double**roll > _NEGLIGIBLE:
                later, shares = self.costs(end.next_roll, roll + 1)
            costs.append(np.maximum(end.deepest, end.spent + later))
            chances.append(chance * shares)
            self._count(1 + len(later) // 200)
        distinct, which = np.unique(np.concatenate(costs), return_inverse=True)
        merged = np.bincount(which, np.concatenate(chances)).astype(float)
        likely = merged > _NEGLIGIBLE / len(merged)
        return distinct[likely], merged[likely]

    def _ends_of_roll(self, start: _Start) -> dict[_End, float]:
        ends: dict[_End, float] = defaultdict(float)
        before = (move_of(YES if self._pays_fine else NO),) if start.jailed else ()
        for throw, chance in self._throws:
            for end, share in self._ways(start, (*before, throw)):
                ends[end] += chance * share
        return ends

    def _ways(self, start: _Start, moves: tuple[Move, ...]) -> Iterator[tuple[_End, float]]:
        """Each way in which a roll that begins with these moves can end, and its chance."""
        spent, deepest = self._replay(start, moves)
        asked = question(self._game)
        if asked.kind == ASK_CARD:
            cards = len(self._box.squares[asked.square].cards)
            answers = [(move_of(DRAW, card), 1 / cards) for card in range(cards)]
        elif asked.kind == ASK_THROW_FOR_RENT:
            answers = self._throws
        else:
            if asked.kind == ASK_BUY:
                apply(self._box, self._game, move_of(NO))
            rolls_again = question(self._game).kind == ASK_THROW
            yield _End(spent, deepest, self._as_it_stands() if rolls_again else None), 1.0
            return
        for move, chance in answers:
            for end, share in self._ways(start, (*moves, move)):
                yield end, chance * share

    def _replay(self, start: _Start, moves: tuple[Move, ...]) -> tuple[float, float]:
        """Returns what they cost in the end, and at the worst point."""
        game, me = self._game, self._game.players[self._seat]
        me.square, me.doubles, me.jailed, me.tries, me.jail_cards, game.pot = start
        game.tasks = 0
        put_first(game, GAME_OVER, NOBODY)
        put_first(game, ASK_THROW, self._seat)
        if start.jailed:
            put_first(game, ASK_LEAVE_JAIL, self._seat)
        spent = deepest = 0.0
        for move in moves:
            self._count()
            apply(self._box, game, move)
            for event in game.log[: game.noted]:
                if event.kind == PAID and self._seat in (event.seat, event.other):
                    spent += event.amount if event.seat == self._seat else -event.amount
                    deepest = max(deepest, spent)
        return spent, deepest

    def _as_it_stands(self) -> _Start:
        me = self._game.players[self._seat]
        return _Start(me.square, me.doubles, me.jailed, me.tries, me.jail_cards, self._game.pot)

    def _count(self, steps: int = 1) -> None:
        self._steps += steps
        checkpoint()
        require(self._steps < _MOST_STEPS, _TOO_MANY)
