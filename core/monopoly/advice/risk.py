"""Exactly what a player's next turn may cost.

The cost of a turn is the most that the player is out of pocket at any point in it, so a salary
that comes first helps to pay. Buying is a choice, and no cost.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from ...arrays import Floats
from ...errors import require
from ...progress import checkpoint
from ..board import MonopolyBoard
from ..board.parts import AnyCard, Cash, FromEach, Parking, Position, Repairs, Tax
from ..games.game import repair_bill
from ..rules.moves import FREE, Phase, Step, Verdict, drawn, judge, thrown
from ..rules.rents import Rent, rent_in

COVERED = 0.95
_NEGLIGIBLE = 1e-13
_MOST_STEPS = 300_000
_MOST_ROLLS = 150
_TOO_MANY = "A turn on this board can go too many ways to count"
_NO_MORE: tuple[Floats, Floats] = np.zeros(1), np.ones(1)


@dataclass(frozen=True)
class Risk:
    short_next_turn: float  # the chance that it costs more than the cash in hand
    keep: float  # the cash that covers 95% of next turns
    mean: float


class _Purse(NamedTuple):
    """Since the roll began."""

    spent: float = 0.0
    deepest: float = 0.0
    pot: float = 0.0

    def paying(self, amount: float, into_pot: bool = False) -> "_Purse":
        spent = self.spent + amount
        return _Purse(spent, max(self.deepest, spent), self.pot + into_pot * amount)


def risk(board: MonopolyBoard, position: Position, seat: int) -> Risk:
    me, pot = position.players[seat], board.rules.pot_seed if position.pot is None else position.pot
    phase = Phase(jailed=True, tries=me.jail_tries) if me.in_jail else FREE
    costs, chances = _Turn(board, position, seat).costs(me.square, phase, pot, 1)
    keep = costs[np.searchsorted(chances.cumsum(), COVERED - 1e-12)]
    return Risk(
        min(float(chances[costs > me.cash].sum()), 1.0), float(keep), float(costs @ chances)
    )


class _Turn:
    def __init__(self, board: MonopolyBoard, position: Position, seat: int) -> None:
        self.board, self.rules, self.position = board, board.rules, position
        self.me, self._steps = position.players[seat], 0
        self._throws = board.dice.throws()
        self._double = sum(throw.chance for throw in self._throws if throw.double)
        self.costs, self._ends = cache(self._costs), cache(self._ends_of_roll)
        self._rent = cache(lambda rest: rent_in(board, position, rest))
        self._drawn = cache(lambda at, deck: [drawn(board, at, card) for card in board.decks[deck]])
        self._free = {
            square
            for player in position.players
            if player is self.me or (player.in_jail and not board.rules.rent_in_jail)
            for square in player.owns
        }

    def _costs(self, square: int, phase: Phase, pot: float, roll: int) -> tuple[Floats, Floats]:
        """Each cost that the turn may have from this roll on, rising, and its chance."""
        require(roll < _MOST_ROLLS, _TOO_MANY)
        costs, chances = [], []
        for (onward, purse), chance in self._ends(square, phase, pot).items():
            later, shares = _NO_MORE
            if onward and self._double**roll > _NEGLIGIBLE:
                later, shares = self.costs(*onward, purse.pot, roll + 1)
            costs.append(np.maximum(purse.deepest, purse.spent + later))
            chances.append(chance * shares)
            self._count(1 + len(later) // 200)
        distinct, which = np.unique(np.concatenate(costs), return_inverse=True)
        merged = np.bincount(which, np.concatenate(chances)).astype(float)
        likely = merged > _NEGLIGIBLE / len(merged)
        return distinct[likely], merged[likely]

    def _ends_of_roll(
        self, square: int, phase: Phase, pot: float
    ) -> dict[tuple[tuple[int, Phase] | None, _Purse], float]:
        """By where the next roll starts, if there is one, and by the purse: the chance."""
        ends: dict[tuple[tuple[int, Phase] | None, _Purse], float] = defaultdict(float)
        for throw in self._throws:
            verdict = judge(self.rules, phase, throw.double)
            for step, purse, share in self._roll(square, verdict, throw.total, _Purse(pot=pot)):
                again = verdict.again and not step.rest.jailed
                onward = (step.rest.square, verdict.then) if again else None
                ends[onward, purse] += share * throw.chance
        return ends

    def _roll(
        self, square: int, verdict: Verdict, total: int, purse: _Purse
    ) -> Iterator[tuple[Step, _Purse, float]]:
        """Each last step that a throw can lead to, with the purse after it and its chance."""
        if verdict.fined and not self.me.jail_cards:
            purse = purse.paying(self.rules.fine, self.rules.parking_pot)
        ahead = {(thrown(self.board, square, verdict, total), purse): 1.0}
        while ahead:
            steps, ahead = ahead, defaultdict(float)
            for (step, purse), chance in steps.items():
                self._count()
                bonus = self.rules.go_bonus if step.salaries and step.end == 0 else 0
                purse = purse.paying(-step.salaries * self.rules.salary - bonus)
                if step.deck is None:
                    for after, share in self._settled(step, total, purse):
                        yield step, after, chance * share
                else:
                    for onward in (cards := self._drawn(step.end, step.deck)):
                        ahead[onward, purse] += chance / len(cards)

    def _settled(self, step: Step, total: int, purse: _Purse) -> Iterator[tuple[_Purse, float]]:
        here = self.board.squares[step.rest.square]
        if isinstance(here, Tax):
            purse = purse.paying(here.amount, self.rules.parking_pot)
        elif isinstance(here, Parking):
            purse = purse.paying(-purse.pot)._replace(pot=self.rules.pot_seed)
        elif step.card:
            purse = self._after_card(step.card, purse)
        rent = Rent() if step.rest.square in self._free else self._rent(step.rest)
        due = rent.fixed + rent.arriving * total
        if not rent.fresh:
            yield purse.paying(due), 1.0
            return
        for throw in self._throws:
            self._count()
            yield purse.paying(due + rent.fresh * throw.total), throw.chance

    def _after_card(self, card: AnyCard, purse: _Purse) -> _Purse:
        pot = self.rules.parking_pot
        match card:
            case Cash():
                return purse.paying(-card.amount, pot and card.amount < 0)
            case FromEach():
                return purse.paying(-card.amount * (len(self.position.solvent) - 1))
            case Repairs():
                return purse.paying(repair_bill(card, list(self.me.owns.values())), pot)
        return purse

    def _count(self, steps: int = 1) -> None:
        self._steps += steps
        checkpoint()
        require(self._steps < _MOST_STEPS, _TOO_MANY)
