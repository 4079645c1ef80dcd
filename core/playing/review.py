"""What was luck and what was play.

A decision's loss is the chance of winning with the best answer less that with the one given. A
roll's luck is what the mover's chance would have changed by, had every answer been the best.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any
from weakref import WeakKeyDictionary

from ..markov.estimate import Estimate
from ..progress import stage
from .game import PlayedGame
from .prompt import Answer
from .referee import Step

NOTHING = Estimate(0.0, 0.0)
_NEGLIGIBLE = 1e-9


@dataclass(frozen=True)
class Chances:
    wins: tuple[Estimate, ...]  # by seat
    games: int | None = None  # that were played out, if it is not exact


@dataclass(frozen=True)
class Weighed:
    """An answer, the chances that follow, and how far it falls short of the best."""

    answer: Answer
    chances: Chances
    loss: Estimate
    turns: float | None = None  # still to play, for a player alone


class Judge(ABC):
    """Knows the chances in the games of one referee, and keeps what it has worked out."""

    def __init__(self) -> None:
        self.better: Judge | None = None  # once it is prepared
        self.known: WeakKeyDictionary[Step[Any], Chances] = WeakKeyDictionary()
        self._decisions: WeakKeyDictionary[Step[Any], list[Weighed]] = WeakKeyDictionary()

    def chances(self, step: Step[Any]) -> Chances:
        if (found := self.known.get(step)) is None:
            found = self.known[step] = self.work_out(step)
        return found

    def verdict(self, before: Step[Any], made: Step[Any]) -> list[Weighed]:
        """The answer that was given and those that it is measured against, best first."""
        if made not in self._decisions:
            self._decisions[made] = self.weigh_against(before, made.answer)
        return self._decisions[made]

    @property
    def has_better(self) -> bool:
        """Whether `prepare` gives another judge, whose figures take long to get ready."""
        return False

    def prepare(self) -> "Judge":
        return self

    @abstractmethod
    def work_out(self, step: Step[Any]) -> Chances: ...

    @abstractmethod
    def weigh_against(self, step: Step[Any], given: Answer) -> list[Weighed]:
        """Nothing, if there is no other answer worth trying."""

    @abstractmethod
    def hints(self, step: Step[Any]) -> Iterator[list[Weighed]]:
        """The answers to the open decision, best first, ever more surely."""

    def suggestion(self, step: Step[Any]) -> Answer | None:
        """A good answer, if one can be had at once."""
        return None


@dataclass(frozen=True)
class Slip:
    """A decision that was not the best. It answers the question of step `step`."""

    step: int
    seat: int
    given: Weighed
    best: Weighed

    @property
    def loss(self) -> Estimate:
        return self.given.loss

    def cost_to(self, seat: int) -> float:
        return self.best.chances.wins[seat].mean - self.given.chances.wins[seat].mean


@dataclass(frozen=True)
class ReviewedRoll:
    """It was made from step `step`, and is number `line` of the story, from 0."""

    step: int
    line: int
    seat: int
    luck: Estimate
    luck_by_seat: tuple[float, ...]  # what it did for each
    slips: tuple[Slip, ...]
    after: Chances

    @property
    def loss(self) -> Estimate:
        return total([slip.loss for slip in self.slips if slip.seat == self.seat])


@dataclass(frozen=True)
class Review:
    game: PlayedGame
    start: Chances
    rolls: tuple[ReviewedRoll, ...] = ()
    is_complete: bool = False

    @property
    def games(self) -> int | None:
        """The fewest behind any figure, or None if all are exact."""
        found = [self.start, *(roll.after for roll in self.rolls)]
        return min((each.games for each in found if each.games), default=None)

    @property
    def slips(self) -> list[Slip]:
        return [slip for roll in self.rolls for slip in roll.slips]

    def luck(self, seat: int) -> Estimate:
        """The luck of the seat's own rolls."""
        return total([roll.luck for roll in self.rolls if roll.seat == seat])

    def all_luck(self, seat: int) -> Estimate:
        """Of everybody's rolls. The error of one roll's end is that of the next one's beginning,
        so only those of the first and the last chance are left, with those of the slips."""
        ends = [self.start, *(roll.after for roll in self.rolls[-1:])]
        errors = [each.wins[seat].se for each in ends] + [slip.loss.se for slip in self.slips]
        return Estimate(sum(roll.luck_by_seat[seat] for roll in self.rolls), math.hypot(*errors))

    def loss(self, seat: int) -> Estimate:
        return total([slip.loss for slip in self.slips if slip.seat == seat])


def total(parts: Sequence[Estimate]) -> Estimate:
    return Estimate(math.fsum(each.mean for each in parts), math.hypot(*(e.se for e in parts)))


def is_sure(loss: Estimate) -> bool:
    """Well outside its margin, since among a game's many moves some are just outside by chance."""
    return loss.mean > _NEGLIGIBLE and loss.settled


def roll_bounds(game: PlayedGame) -> list[int]:
    """The step from which each roll is made, and last the present one."""
    opened = [index - 1 for index, step in enumerate(game.steps) if step.opens_roll]
    return [*opened, len(game.steps) - 1]


def review(game: PlayedGame, judge: Judge) -> Iterator[Review]:
    """It grows by a roll at a time."""
    bounds = roll_bounds(game)
    found = Review(game, judge.chances(game.steps[bounds[0]]))
    for number, (first, last) in enumerate(pairwise(bounds)):
        with stage(number, len(bounds) - 1):
            roll = _reviewed(game, judge, first, last)
        found = replace(found, rolls=(*found.rolls, roll))
        yield found
    yield replace(found, is_complete=True)


def _reviewed(game: PlayedGame, judge: Judge, first: int, last: int) -> ReviewedRoll:
    steps, seat = game.steps, game.steps[first].seat
    slips = tuple(filter(None, (_slip(game, judge, index) for index in range(first, last))))
    luck = [sum(slip.cost_to(each) for slip in slips) for each in range(len(game.referee.seats))]
    errors = [slip.loss.se for slip in slips]
    # A correction by hand is neither luck nor play, so the roll is measured on each side of it.
    corrections = [index for index in range(first + 1, last + 1) if steps[index].is_correction]
    for start, end in zip(
        [first, *corrections], [*(n - 1 for n in corrections), last], strict=True
    ):
        if start < end:
            before, after = judge.chances(steps[start]).wins, judge.chances(steps[end]).wins
            luck = [sum_ + b.mean - a.mean for sum_, a, b in zip(luck, before, after, strict=True)]
            errors += [before[seat].se, after[seat].se]
    own, line = Estimate(luck[seat], math.hypot(*errors)), steps[first + 1].told
    return ReviewedRoll(first, line, seat, own, tuple(luck), slips, judge.chances(steps[last]))


def _slip(game: PlayedGame, judge: Judge, index: int) -> Slip | None:
    before, made = game.steps[index : index + 2]
    if before.asking != "decision" or made.is_correction:
        return None
    weighed = judge.verdict(before, made)
    given = next((each for each in weighed if each.answer == made.answer), None)
    if given is None or given.turns is not None or not is_sure(given.loss):
        return None
    return Slip(index, before.seat, given, weighed[0])
