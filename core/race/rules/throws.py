"""What can come up when a player rolls: the throws of the dice, or the cards of the deck."""

import math
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate

import numpy as np

from ...arrays import Floats, Ints
from ...dice import Dice
from ..board import Card, Opening, RaceBoard

NOWHERE = -1
_ROUNDING = 1e-12


@dataclass(frozen=True)
class Throws:
    """All that can come up: each kind of card, or each opening and then each total of the dice.

    `opens` is the square to which an opening leads, and NOWHERE for any other throw. Where there
    is a choice of dice, the throws of each kind begin at one of `firsts`.
    """

    chance: Floats
    total: Ints
    opens: Ints
    openings: tuple[Opening, ...] = ()
    firsts: tuple[int, ...] = (0,)

    def __len__(self) -> int:
        return len(self.chance)

    def index(self, faces: tuple[int, ...], kind: int = 0) -> int:
        """The throw that a kind of dice showing these faces makes."""
        for index, opening in enumerate(self.openings):
            if sorted(opening.faces) == sorted(faces):
                return index
        first, end = self.firsts[kind] + len(self.openings), (*self.firsts, len(self))[kind + 1]
        return first + int(np.searchsorted(self.total[first:end], sum(faces)))


def deals_through(board: RaceBoard) -> bool:
    """Whether a card stays out until the deck is used up, so that the chain is only a guide."""
    return bool(board.cards) and board.rules.deck == "through"


def throws_of(board: RaceBoard) -> Throws:
    if board.cards:
        return dealt(board.cards)
    if not board.dice_to_choose:
        return thrown(board.dice, board.rules.openings)
    kinds = [thrown(dice, ()) for dice in board.dice_to_choose]
    return Throws(
        np.concatenate([kind.chance for kind in kinds]),
        np.concatenate([kind.total for kind in kinds]),
        np.concatenate([kind.opens for kind in kinds]),
        firsts=tuple(accumulate(map(len, kinds[:-1]), initial=0)),
    )


@lru_cache(maxsize=8)
def dealt(cards: tuple[Card, ...]) -> Throws:
    counts = np.array([card.count for card in cards])
    totals = np.array([card.move or 0 for card in cards])
    return Throws(counts / counts.sum(), totals, np.full(len(cards), NOWHERE))


@lru_cache(maxsize=8)
def thrown(dice: Dice, openings: tuple[Opening, ...]) -> Throws:
    totals, chances = dice.totals()
    possible = np.ones(len(totals), bool)
    openings = tuple(each for each in openings if set(each.faces) <= dice.chances.keys())
    sums = np.array([sum(each.faces) for each in openings], int)
    shares = np.array([_chance_of(each.faces, dice) for each in openings])
    for index, share in zip(np.searchsorted(totals, sums), shares, strict=True):
        chances[index] -= share
        possible[index] = chances[index] > _ROUNDING * share
    return Throws(
        np.append(shares, chances[possible]),
        np.append(sums, totals[possible]),
        np.array([each.to for each in openings] + [NOWHERE] * int(possible.sum())),
        openings,
    )


def _chance_of(faces: tuple[int, ...], dice: Dice) -> float:
    """The chance that the dice show these faces, in any order."""
    orders = math.factorial(len(faces)) / math.prod(map(math.factorial, Counter(faces).values()))
    return orders * math.prod(dice.chances[face] for face in faces)
