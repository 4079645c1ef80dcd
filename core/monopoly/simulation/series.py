"""Many games from one position, on every core. Series with one seed have the same dice."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from msgspec import json, structs

from ...arrays import Ints
from ...engine.compiler import compiled
from ...engine.luck import engine_seed
from ...engine.records import copy_of, packed
from ...engine.threads import Stop, on_every_core
from ...errors import require, require_within
from ...lazy import lazy
from ...words import count, listed
from ..board import MonopolyBoard
from ..board.parts import MAX_MONEY, Money
from ..board.positions import position_of
from ..rules.box import Box, box_of
from ..rules.events import Event
from ..rules.setup import new_game
from .games import RESULT_COLUMNS, Batch, Journal, Sitting, play_games
from .styles.appraisal import Appraisal, appraise
from .styles.catalogue import READINESS, STYLES, Readiness, habits_of
from .styles.mind import new_mind
from .tally import Tally

MAX_CAP = 100_000
MAX_GAMES = 20_000_000
FIRST_GAMES = 200
_AT_A_TIME = 100


@dataclass(frozen=True)
class Terms:
    """`styles` has one for all seats or one for each. After round `cap` a game is undecided."""

    styles: tuple[str, ...] = ("trader",)
    reserve: Money = 200  # the cash that simple players keep
    cap: int = 300
    seed: int = 0
    readiness: Readiness = "sometimes"  # of a family, to trade; "never" stops every style

    def __post_init__(self) -> None:
        for style in self.styles:
            require(style in STYLES, f"The style {style!r} is not {listed(list(STYLES), 'or')}")
        require(
            self.readiness in READINESS,
            f"A family trades {listed(list(READINESS), 'or')}, not {self.readiness!r}",
        )
        require_within(self.reserve, 0, MAX_MONEY, "The cash reserve")
        require_within(self.cap, 1, MAX_CAP, "The cap on rounds")

    def by_seat(self, seats: int) -> tuple[str, ...]:
        require(
            len(self.styles) in (1, seats),
            f"There are {count(len(self.styles), 'style')} for {seats} players: "
            "name one for all, or one for each",
        )
        return self.styles * (seats // len(self.styles))

    @property
    def about(self) -> str:
        return "\n\n".join(STYLES[style].about for style in dict.fromkeys(self.styles))


class Kit:
    """The tables that all games on a board share. Only styles that value deeds need its chain."""

    def __init__(self, board: MonopolyBoard, is_appraised: bool) -> None:
        self.box = box_of(board)
        self.values = appraise(board, self.box) if is_appraised else Appraisal()

    @lazy
    def for_compiled_code(self) -> tuple[Box, Appraisal]:
        return packed(self.box), packed(self.values)


def kit_for(board: MonopolyBoard, terms: Terms, must_appraise: bool = False) -> Kit:
    """The same one for boards that differ only in their position."""
    is_appraised = must_appraise or set(terms.styles) != {"simple"}
    return _kit(json.encode(structs.replace(board, position=None)), is_appraised)


@lru_cache(maxsize=16)
def _kit(board: bytes, is_appraised: bool) -> Kit:
    return Kit(json.decode(board, type=MonopolyBoard), is_appraised)


def sit_down(board: MonopolyBoard, terms: Terms, is_recorded: bool = False) -> Sitting:
    """The board's position, or else its opening, with a mind in each seat."""
    kit, styles = kit_for(board, terms), terms.by_seat(len(position_of(board).players))
    habits = [habits_of(style, board, float(terms.reserve), terms.readiness) for style in styles]
    minds = [new_mind(kit.box, kit.values, each) for each in habits]
    return Sitting(new_game(board, kit.box, is_recorded), minds)


class Series:
    """The games that follow from one sitting, by default from the board as it stands.

    Those that have been played are kept.
    """

    def __init__(self, board: MonopolyBoard, terms: Terms, sitting: Sitting | None = None) -> None:
        self.terms, self._kit = terms, kit_for(board, terms)
        self.sitting = sitting or sit_down(board, terms)
        self._start = packed(self.sitting)
        self._results: Ints = np.zeros((0, RESULT_COLUMNS), np.int32)

    def tally(self, games: int, progress: tuple[float, float] | None = None) -> Tally:
        """The results of the first so many games, playing any that are still to be played."""
        if (had := len(self._results)) < games:
            results = np.empty((games, RESULT_COLUMNS), np.int32)
            results[:had] = self._results
            self._play(self._start, range(had, games), self.terms.cap, results, progress)
            self._results = results
        return Tally(self.sitting.game.seats, self._results[:games])

    def growing(self, games: int) -> Iterator[Tally]:
        """Tallies of ever more games, and last of all of them."""
        played = 0
        for more in growing_counts(games):
            yield self.tally(more, (played / games, more / games))
            played = more

    def events(self, number: int, rounds: int) -> list[Event]:
        """What happens in the first rounds of one of the games."""
        recorded = copy_of(self._start)
        recorded.game.is_recorded = True
        results = np.empty((number + 1, RESULT_COLUMNS), np.int32)
        journal: Any = self._play(recorded, range(number, number + 1), rounds, results, None)
        return [Event(*fields) for fields in journal.events[: journal.count].tolist()]

    def _play(
        self,
        start: Sitting,
        numbers: range,
        cap: int,
        results: Ints,
        progress: tuple[float, float] | None,
    ) -> Journal:
        box, values = self._kit.for_compiled_code
        seed, journal = engine_seed(self.terms.seed), packed(Journal())

        def play(first: int, end: int, stop: Stop) -> None:
            batch = packed(Batch(seed, cap, numbers.start + first, numbers.start + end))
            sitting = copy_of(start)
            compiled(play_games)(box, values, start.game, sitting, batch, results, journal, stop)

        on_every_core(play, len(numbers), _AT_A_TIME, progress)
        return journal


def growing_counts(games: int) -> Iterator[int]:
    """Numbers of games after which to report, ending with all of them."""
    require_within(games, 1, MAX_GAMES, "The number of games")
    played = FIRST_GAMES
    while played < games:
        yield played
        played *= 2
    yield games


def play_out(board: MonopolyBoard, terms: Terms, games: int) -> Iterator[Tally]:
    """Growing tallies from the board's position, or else from the opening."""
    require_within(games, 1, MAX_GAMES, "The number of games")
    return Series(board, terms).growing(games)
