"""Many games from one position, reported as they add up."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from random import Random
from time import monotonic
from typing import TypeVar

from msgspec.structs import replace

from ...errors import require, require_within
from ...progress import stage
from ..board import MonopolyBoard
from ..pieces import MAX_MONEY, Money, MonopolyRules, Position
from ..positions import position_of
from .game import Game
from .tables import Tables
from .tally import Tally

MAX_CAP = 100_000
REPORT_SECONDS = 0.1

T = TypeVar("T")


@dataclass(frozen=True)
class Terms:
    """The cash that players keep in hand, the round at which a game is undecided, and the seed."""

    reserve: Money = 200
    cap: int = 300
    seed: int = 0

    def __post_init__(self) -> None:
        require_within(self.reserve, 0, MAX_MONEY, "The cash reserve")
        require_within(self.cap, 1, MAX_CAP, "The cap on rounds")


DEFAULT_TERMS = Terms()


class Series:
    """Games from one position.

    Game n of every series with the same seed has the same dice and decks, so two series differ
    less by luck than independent ones would.
    """

    def __init__(self, tables: Tables, position: Position, terms: Terms) -> None:
        self._tables, self._position, self._terms = tables, position, terms
        self.games = 0
        self._rolls = 0
        self._wins = [0] * len(position.players)
        self._won_in_round: list[int] = []

    def play_one(self) -> None:
        rng = Random(f"{self._terms.seed} {self.games}")
        game = Game.shuffled(self._tables, self._position, self._terms.reserve, rng)
        winner = game.play(self._terms.cap)
        self.games += 1
        self._rolls += game.rolls
        if winner is not None:
            self._wins[winner] += 1
            self._won_in_round += [0] * (game.rounds + 1 - len(self._won_in_round))
            self._won_in_round[game.rounds] += 1

    def tally(self) -> Tally:
        undecided = self.games - sum(self._wins)
        return Tally(
            self.games, tuple(self._wins), undecided, self._rolls, tuple(self._won_in_round)
        )


def duel(
    board: MonopolyBoard, position: Position, games: int, terms: Terms = DEFAULT_TERMS
) -> Iterator[Tally]:
    """Growing tallies. The last is of all the games, and repeats for a seed."""
    _require_games(games)
    series = Series(Tables(replace(board, position=position)), position, terms)
    return paced(_play([series], games), series.tally)


def compare_rules(
    board: MonopolyBoard,
    changed: MonopolyRules,
    position: Position | None,
    games: int,
    terms: Terms = DEFAULT_TERMS,
) -> Iterator[tuple[Tally, Tally]]:
    """Growing tallies under the board's rules and under changed ones, `games` of each."""
    _require_games(games)
    position = position or position_of(replace(board, position=None))
    shifted = _shifted(position, changed.starting_cash - board.rules.starting_cash)
    usual = Series(Tables(replace(board, position=position)), position, terms)
    other = Series(Tables(replace(board, rules=changed, position=shifted)), shifted, terms)
    return paced(_play([usual, other], games), lambda: (usual.tally(), other.tally()))


def paced(work: Iterable[None], report: Callable[[], T]) -> Iterator[T]:
    """Do the work, reporting now and then between its steps, and at the end."""
    due = monotonic() + REPORT_SECONDS
    for _ in work:
        if monotonic() >= due:
            yield report()
            due = monotonic() + REPORT_SECONDS
    yield report()


def _play(all_series: list[Series], games: int) -> Iterator[None]:
    for played in range(games):
        if played:
            yield
        with stage(played, games):
            for series in all_series:
                series.play_one()


def _require_games(games: int) -> None:
    require(games >= 1, f"The number of games must be at least 1, not {games}")


def _shifted(position: Position, cash: Money) -> Position:
    return Position(
        tuple(
            replace(player, cash=min(max(player.cash + cash, 0), MAX_MONEY))
            for player in position.players
        )
    )
