"""Exactly what a player's next turn may cost.

The cost of a turn is the most that the player is out of pocket at any point in it, so a salary
that comes first helps to pay. Buying is a choice, and no cost.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from ...errors import require
from ...progress import checkpoint
from ..board import MonopolyBoard
from ..games.game import repair_bill
from ..moves import FREE, Phase, Step, Verdict, drawn, judge, thrown
from ..pieces import AnyCard, Cash, FromEach, Parking, Position, Repairs, Tax
from ..rents import Rent, rent_in

COVERED = 0.95
_NEGLIGIBLE = 1e-15
_MOST_STEPS = 1_000_000


@dataclass(frozen=True)
class Risk:
    short_next_turn: float  # the chance that it costs more than the cash in hand
    keep: float  # the cash that covers 95% of next turns


class _Purse(NamedTuple):
    """Since the turn began."""

    spent: float = 0.0
    deepest: float = 0.0
    pot: float = 0.0

    def paying(self, amount: float, into_pot: bool = False) -> "_Purse":
        spent = self.spent + amount
        return _Purse(spent, max(self.deepest, spent), self.pot + into_pot * amount)


def risk(board: MonopolyBoard, position: Position, seat: int) -> Risk:
    costs = sorted(_Turn(board, position, seat).costs().items())
    cash, reached = position.players[seat].cash, accumulate(chance for _, chance in costs)
    keep = next(
        cost for (cost, _), share in zip(costs, reached, strict=True) if share >= COVERED - 1e-12
    )
    return Risk(min(sum((chance for cost, chance in costs if cost > cash), 0.0), 1.0), keep)


class _Turn:
    def __init__(self, board: MonopolyBoard, position: Position, seat: int) -> None:
        self.board, self.rules, self.position = board, board.rules, position
        self.me, self._steps = position.players[seat], 0
        self._rent = cache(lambda rest: rent_in(board, position, rest))
        self._drawn = cache(lambda at, deck: [drawn(board, at, card) for card in board.decks[deck]])
        self._free = {
            square
            for player in position.players
            if player is self.me or (player.in_jail and not board.rules.rent_in_jail)
            for square in player.owns
        }

    def costs(self) -> dict[float, float]:
        """The chance of each cost."""
        me, pot = self.me, self.rules.pot_seed if self.position.pot is None else self.position.pot
        phase = Phase(jailed=True, tries=me.jail_tries) if me.in_jail else FREE
        rolling, throws = {(me.square, phase, _Purse(pot=pot)): 1.0}, self.board.dice.throws()
        costs: dict[float, float] = defaultdict(float)
        while rolling:
            states, rolling = rolling, defaultdict(float)
            for (square, phase, purse), chance in states.items():
                for throw in throws:
                    verdict = judge(self.rules, phase, throw.double)
                    for step, after, share in self._roll(square, verdict, throw.total, purse):
                        share *= chance * throw.chance
                        if verdict.again and not step.rest.jailed and share > _NEGLIGIBLE:
                            rolling[step.rest.square, verdict.then, after] += share
                        else:
                            costs[after.deepest] += share
        return costs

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
        for throw in self.board.dice.throws():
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

    def _count(self) -> None:
        self._steps += 1
        if not self._steps % 256:
            checkpoint()
            require(self._steps < _MOST_STEPS, "A turn on this board can go too many ways to count")
