"""Many games from one position, as it stands and in variants, on the same dice."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from random import Random
from time import monotonic
from typing import Any, TypeVar

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from ...arrays import Ints
from ...errors import require, require_within
from ...progress import checkpoint
from ...words import count, listed
from ..board import MonopolyBoard
from ..board.parts import MAX_MONEY, Money
from ..board.positions import position_of
from .bank import Player
from .game import Game, Style, shuffled
from .pool import Pool
from .styles import STYLES
from .tables import tables_of
from .tally import UNDECIDED, Result, Tally

MAX_CAP = 100_000
FIRST_GAMES = 8
FIRST_HEAT = 150
TASK_SECONDS = 0.1
REPORT_SECONDS = 1.0  # what the wait between reports grows to
ALONE_SECONDS = 0.5  # starting processes would slow the first estimates, and edits come quicker
LONG_RUN_SECONDS = 2.0  # enough work to repay starting other processes

T = TypeVar("T")


@dataclass(frozen=True)
class Terms:
    """`styles` has one for all seats or one for each. After round `cap` a game is undecided."""

    styles: tuple[str, ...] = ("trader",)
    reserve: Money = 200  # the cash that simple players keep
    cap: int = 300
    seed: int = 0

    def __post_init__(self) -> None:
        for style in self.styles:
            require(style in STYLES, f"The style {style!r} is not {listed(list(STYLES), 'or')}")
        require_within(self.reserve, 0, MAX_MONEY, "The cash reserve")
        require_within(self.cap, 1, MAX_CAP, "The cap on rounds")

    def seated(self, seats: int) -> list[Style]:
        require(
            len(self.styles) in (1, seats),
            f"There are {count(len(self.styles), 'style')} for {seats} players: "
            "name one for all, or one for each",
        )
        styles = self.styles * (seats // len(self.styles))
        return [partial(STYLES[style], reserve=float(self.reserve)) for style in styles]

    @property
    def about(self) -> str:
        return "\n\n".join(STYLES[style].about for style in dict.fromkeys(self.styles))


class Variant(Struct, frozen=True):
    """One of the things to be compared. This one leaves the game as it stands."""

    def board(self, board: MonopolyBoard) -> MonopolyBoard:
        return board

    def begin(self, game: Game) -> None:
        """Act before the first roll."""


AS_IT_STANDS = Variant()


class Overruled:
    """Stands in for a seat's agent, which still makes the choices that a subclass does not."""

    def __init__(self, game: Game, player: Player) -> None:
        self.game, self.player, self.agent = game, player, player.agent
        player.agent = self

    def __getattr__(self, choice: str) -> Any:
        return getattr(self.agent, choice)

    def step_down(self) -> None:
        self.player.agent = self.agent


def play_games(board: MonopolyBoard, terms: Terms, task: tuple[Variant, range]) -> Ints:
    """A `Result` for each game number. Dice and decks depend only on that and on the seed."""
    variant, numbers = task
    board = variant.board(board)
    tables, position = tables_of(board), position_of(board)
    styles, results = terms.seated(len(position.players)), []
    for number in numbers:
        rng = Random(f"{terms.seed} {number}")
        game = Game(tables, position, styles, shuffled(tables, rng), tables.dice(rng))
        variant.begin(game)
        winner, bank = game.play(terms.cap), game.bank
        winner = UNDECIDED if winner is None else winner
        results.append(Result(winner, game.rounds, game.rolls, bank.trades, bank.auctions))
        for player in bank.players:
            del player.agent  # the one circle of references, so the game is freed at once
    return np.array(results, np.int32)


class Trial:
    """Plays a board's position, or else its opening, and keeps the games of every variant."""

    def __init__(self, board: MonopolyBoard, terms: Terms, games: int) -> None:
        require(games >= 1, f"The number of games must be at least 1, not {games}")
        self.position = position_of(board)
        self.board, self.terms = replace(board, position=self.position), terms
        terms.seated(len(self.position.players))
        self.wanted, self.games = games, min(games, FIRST_GAMES)
        self._pool = Pool(partial(play_games, self.board, terms))
        self._results: dict[Variant, Ints] = {}
        self._task_size, self._began = 1, monotonic()

    def sharpening(self, report: Callable[["Trial"], Iterable[T]]) -> Iterator[T]:
        """Reports on ever more games, each in as many parts as it likes.

        Only the last is sure to repeat for a seed.
        """
        with closing(self._pool):
            before = 0
            while True:
                began = monotonic()
                checkpoint(before / self.wanted)
                yield from report(self)
                if self.games == self.wanted:
                    return
                each = max(monotonic() - began, 1e-6) / (self.games - before)
                left, before = self.wanted - self.games, self.games
                self._expect(each * left)
                more = max(min(2 * before, int(REPORT_SECONDS / each)), before // 8, 1)
                self.games += min(more, left)

    def play(self, *variants: Variant, games: int | None = None) -> list[Tally]:
        """The first `games` games of each variant: by default, as many as the report is on."""
        games, size = min(games or self.games, self.games), self._task_size
        none = np.zeros((0, len(Result._fields)), np.int32)
        had = {variant: self._results.get(variant, none) for variant in variants}
        due = sum(max(games - len(results), 0) for results in had.values())
        size = max(min(size, due // (4 * self._pool.hands)), min(size, FIRST_GAMES))
        tasks = [
            (variant, range(first, min(first + size, games)))
            for variant, results in had.items()
            for first in range(len(results), games, size)
        ]
        self._expect(due * TASK_SECONDS / self._task_size if self._results else 0)
        began = monotonic()
        done = sorted(self._pool.do(tasks), key=lambda each: each[0][1].start)
        if due:
            seconds = max(monotonic() - began, 1e-6) * self._pool.hands
            self._task_size = max(int(TASK_SECONDS * due / seconds), FIRST_GAMES)
        for variant, results in had.items():
            more = [new for (whose, _), new in done if whose == variant]
            self._results[variant] = np.concatenate([results, *more]) if more else results
        seats = len(self.position.players)
        return [Tally(seats, self._results[variant][:games]) for variant in variants]

    def heats(self) -> Iterator[int]:
        """Numbers of games after which to see if more are needed, ending with all of them.

        They are fixed, so that where a comparison stops depends on the seed alone.
        """
        games = FIRST_HEAT
        while games < self.games:
            yield games
            games *= 2
        yield self.games

    def _expect(self, seconds: float) -> None:
        """Call in other processes for a long run, once the first estimates are out."""
        spent = monotonic() - self._began
        if spent > ALONE_SECONDS and spent + seconds > LONG_RUN_SECONDS:
            self._pool.hire()


def play_out(board: MonopolyBoard, terms: Terms, games: int) -> Iterator[Tally]:
    """Growing tallies from the board's position, or else from the opening."""
    return Trial(board, terms, games).sharpening(lambda trial: trial.play(AS_IT_STANDS))
