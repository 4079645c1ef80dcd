"""A solved game: what any moment of it is worth if both play perfectly from there."""

from typing import NamedTuple

import numpy as np

from ....arrays import Floats
from ....lazy import lazy
from ...rules.chance import chance_of, is_for_chance
from ...rules.game import MISSED_TURN, OVER, THROW, WHICH_DICE, Game
from ...rules.outcomes import after_each_answer
from .index import ABSENT, Index, position_of
from .positions import Positions
from .solver import Solved
from .sweep import TIE

_RISK_OF_NOT_FINISHING = 1e12  # in turns, so that any less of it is worth any delay


class Lookup(NamedTuple):
    """For compiled code. The player who is about to roll wants a high value."""

    places: Index
    values: Floats


class Worth(NamedTuple):
    """What a game is worth to one seat."""

    value: float  # the chance of winning less that of losing; alone, minus the turns to play
    ends: float  # the chance that anybody wins

    @property
    def rank(self) -> tuple[float, float]:
        """The higher, the better."""
        return self.value + TIE * self.ends, self.ends


class Solution:
    def __init__(self, positions: Positions, solved: Solved) -> None:
        self.track, self.index, self.solved = positions.track, positions.index, solved
        self.positions, self.players = positions.count, positions.players

    @lazy
    def lookup(self) -> Lookup:
        values, ends = self.solved
        if ends is not None and self.players == 1:
            values = np.where(np.isinf(values), (ends - 2) * _RISK_OF_NOT_FINISHING, values)
        return Lookup(self.index, values.astype(np.float32, copy=False))

    def covers(self, game: Game) -> bool:
        """Whether the game's position is in the table, and with it all that can follow."""
        if game.question == OVER or self._is_between_rolls(game):
            return game.question == OVER or position_of(self.track, self.index, game) != ABSENT
        return all(map(self.covers, after_each_answer(self.track, game).values()))

    def wins(self, worth: Worth, seat: int) -> list[float]:
        """By seat, from what a game is worth to one of them."""
        if self.players == 1:
            return [min(worth.ends, 1)]
        lead = worth.value if seat == 0 else -worth.value
        return [min(max((worth.ends + each) / 2, 0), 1) for each in (lead, -lead)]

    def worth(self, game: Game, seat: int, since_round: int) -> Worth:
        """Alone, the turns are counted from the start of `since_round`."""
        if game.question == OVER or self._is_between_rolls(game):
            values, ends = self.solved
            at = -1 if game.question == OVER else position_of(self.track, self.index, game)
            value = float(values[at]) if game.seat == seat else -float(values[at])
            played = game.round - since_round if self.players == 1 else 0
            return Worth(value - played, 1.0 if ends is None else float(ends[at]))
        following = after_each_answer(self.track, game)
        worths = [self.worth(after, seat, since_round) for after in following.values()]
        if is_for_chance(game):
            chances = [chance_of(self.track, game, answer) for answer in following]
            return Worth(*np.dot(chances, worths).tolist())
        side = 1 if game.seat == seat else -1
        return max(worths, key=lambda worth: Worth(side * worth.value, worth.ends).rank)

    def _is_between_rolls(self, game: Game) -> bool:
        first_question = WHICH_DICE if self.track.throws.kinds > 1 else THROW
        return game.question in (first_question, MISSED_TURN)
