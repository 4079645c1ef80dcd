"""One game, played uncompiled and roll by roll, with all that happens in it."""

from copy import copy, deepcopy
from dataclasses import dataclass, field
from random import Random

from ...engine.luck import seed_luck
from ..rules.chance import any_throw
from ..rules.game import MISSED_TURN, THROW, Event, Game
from ..rules.turn import apply
from .deadlocks import is_deadlock
from .playout import DICE_STREAM, STYLE_STREAM, is_within_roll, next_answer
from .seating import Seating

_RETHROWS_SHOWN = 5


@dataclass(frozen=True)
class Step:
    """A question, its answer, and what that set off. A throw of dice has their `faces`."""

    question: int
    answer: int
    events: tuple[Event, ...]
    faces: tuple[int, ...] = ()


@dataclass
class RecordedGame:
    seating: Seating
    game: Game
    seed: int
    steps: list[Step] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._series = series = self.seating.series(self.game, self.seed)
        seed_luck(series.luck, series.seed, 0, DICE_STREAM)
        seed_luck(series.players.luck, series.seed, 0, STYLE_STREAM)
        self._faces = Random(self.seed)

    def position(self) -> Game:
        """A copy to play on from, which records nothing."""
        game = copy(self.game)
        game.log, game.events, game.is_recording = [], 0, False
        return deepcopy(game)

    def is_deadlock(self) -> bool:
        seating, series = self.seating, self._series
        return is_deadlock(
            seating.track, seating.traps, self.game, series.spare, series.players.moves
        )

    def roll(self) -> list[Step]:
        """Play one roll, or a turn without one."""
        first, rolls = len(self.steps), self.game.rolls
        while True:
            step = self.answer(self._next_answer(len(self.steps) - first))
            is_yet_to_throw = self.game.rolls == rolls and step.question != MISSED_TURN
            if not (is_yet_to_throw or is_within_roll(self.game)):
                return self.steps[first:]

    def answer(self, answer: int, faces: tuple[int, ...] = ()) -> Step:
        """Apply one answer. Dice whose `faces` are not given show any that make the throw."""
        game, question = self.game, self.game.question
        if question == THROW and not (faces or self.seating.board.cards):
            faces = self._faces_of(answer)
        apply(self.seating.track, game, answer)
        self.steps.append(Step(question, answer, tuple(map(copy, game.log[: game.events])), faces))
        return self.steps[-1]

    def _next_answer(self, steps_so_far: int) -> int:
        """The first few throws that must be thrown again are made, so that they can be shown."""
        track, game, series = self.seating.track, self.game, self._series
        if track.rerolls and game.question == THROW and steps_so_far < _RETHROWS_SHOWN:
            return any_throw(track, game, series.luck)
        return next_answer(track, game, series.luck, series.players)

    def _faces_of(self, throw: int) -> tuple[int, ...]:
        throws, kind = self.seating.rules.throws, self.game.dice
        if throw < len(throws.openings):
            faces = throws.openings[throw].faces
            return tuple(self._faces.sample(faces, len(faces)))
        dice = self.seating.board.kinds_of_dice[kind]
        while True:  # until they are not those of an opening
            faces = dice.roll_of(int(throws.total[throw]), self._faces)
            if throws.index(faces, kind) == throw:
                return faces
