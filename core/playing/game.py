"""A game being played, as a value."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from ..board import Seat
from ..errors import BoardError, require
from ..lazy import lazy
from ..progress import checkpoint
from ..story import Roll, Story
from ..words import count, one_line
from .prompt import Answer, Prompt
from .referee import Referee, Step

MAX_ENTRIES = 50_000


@dataclass(frozen=True, eq=False)
class PlayedGame:
    """`steps` begin with the opening."""

    referee: Referee[Any]
    steps: tuple[Step[Any], ...]

    @classmethod
    def begin(cls, referee: Referee[Any]) -> "PlayedGame":
        return cls(referee, (referee.opening(),))

    @property
    def now(self) -> Step[Any]:
        return self.steps[-1]

    @property
    def has_people(self) -> bool:
        return has_people(self.referee.seats)

    @property
    def has_begun(self) -> bool:
        """Whether anything has happened but setting up, which is no part of the story."""
        return self.now.length > 0

    @property
    def is_untouched(self) -> bool:
        return not (self.has_begun or any(step.is_correction for step in self.steps))

    @lazy
    def prompt(self) -> Prompt | None:
        """The open question, if it is for a person."""
        return self.referee.prompt(self.now) if self._asks_person(self.now) else None

    @lazy
    def story(self) -> Story:
        rolls: list[Roll] = []
        for step in self.steps:
            rolls[step.told :] = step.rolls
        return self.referee.story(self.steps[self.step_after(0)], tuple(rolls), self.now.ending)

    @property
    def played(self) -> tuple[Answer, ...]:
        """The answers so far, as the file keeps them."""
        return tuple(self.referee.written(self.steps[1:]))

    def answered(self, answer: Answer) -> "PlayedGame":
        return self._with(self.referee.after(self.now, answer))

    def thrown(self, faces: Sequence[int]) -> "PlayedGame":
        """With real dice. Throwing them gives the usual answer first, such as to stay in jail."""
        prompt = self.prompt
        if not (prompt and prompt.dice):
            raise BoardError("Nobody is to throw now")
        game = self.answered(prompt.usual.answer) if prompt.usual else self
        return game.answered(prompt.dice.answer(faces))

    def acted(self, seed: int) -> "PlayedGame":
        """With the app's answer to the open question. The same seed gives the same game."""
        return self._with(self.referee.act(self.now, Random(f"{seed}/{len(self.steps)}")))

    def settled(self, seed: int, deals: bool) -> "PlayedGame":
        """On to the next question that is worth asking. The app draws the cards if it `deals`."""
        game = self
        while not game.now.ending:
            step, referee = game.now, game.referee
            if step.asking == "chance" and deals:
                game = game.acted(seed)
            elif referee.is_person(step.seat) and (answer := referee.goes_without_saying(step)):
                game = game.answered(answer)
            else:
                break
        return game

    def played_on(self, seed: int, rolls: int | None = None) -> "PlayedGame":
        """By the computers, until a person is asked, or for so many rolls."""
        game, end = self, None if rolls is None else self.now.length + rolls
        while not (game.now.ending or game._asks_person(game.now)):
            checkpoint()
            said = game.referee.goes_without_saying(game.now)
            if said and game.referee.is_person(game.now.seat):
                game = game.answered(said)
                continue
            further = game.acted(seed)
            if end is not None and further.now.rolls and further.now.told >= end:
                break
            game = further
        return game

    def taken_back(self) -> "PlayedGame":
        """To before the last throw, decision or correction that a person made, or else roll."""
        for index in range(len(self.steps) - 1, 0, -1):
            before, step = self.steps[index - 1 : index + 1]
            is_by_person = self._asks_person(before) and before.asking != "chance"
            if step.is_correction or (is_by_person if self.has_people else step.opens_roll):
                return self.up_to(index - 1)
        return self.up_to(0)

    def up_to(self, step: int) -> "PlayedGame":
        return PlayedGame(self.referee, self.steps[: step + 1])

    def step_after(self, rolls: int) -> int:
        """The last step at which the story is no longer than so many rolls."""
        return bisect_right(self.steps, rolls, key=lambda step: step.length) - 1

    def _with(self, step: Step[Any]) -> "PlayedGame":
        return PlayedGame(self.referee, (*self.steps, step))

    def _asks_person(self, step: Step[Any]) -> bool:
        if step.ending or not self.referee.is_person(step.seat):
            return False
        return self.referee.goes_without_saying(step) is None


def has_people(seats: Sequence[Seat]) -> bool:
    return any(seat.style is None for seat in seats)


def seats_for(chosen: Sequence[Seat], players: int, style: str | None) -> tuple[Seat, ...]:
    """One for each player. A newcomer is a person among people, and otherwise has this style."""
    are_people = chosen and all(seat.style is None for seat in chosen)
    return (
        *chosen[:players],
        *[Seat(style=None if are_people else style)] * (players - len(chosen)),
    )


def replayed(referee: Referee[Any], played: Sequence[object]) -> tuple[PlayedGame, str]:
    """The game as far as it keeps the rules, and if that is not to its end, why not."""
    steps, problem = [referee.opening()], ""
    try:
        require(len(played) <= MAX_ENTRIES, f"It has more than {count(MAX_ENTRIES, 'step')}")
        for entry in played:
            checkpoint()
            if not isinstance(entry, dict):
                raise BoardError("It must be an object")
            for step in referee.read(steps[-1], entry):
                steps.append(step)
    except BoardError as error:
        rolls = sum(step.opens_roll for step in steps)
        roll = rolls if rolls and referee.is_within_roll(steps[-1]) else rolls + 1
        problem = one_line(f"The saved game breaks the rules at roll {roll:,}. {error}", 300)
    return PlayedGame(referee, tuple(steps)), problem
