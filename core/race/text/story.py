"""One game told for watching: its events as moves and words, and each seat's chance of winning."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ...progress import checkpoint, stage
from ...story import Roll, Story
from ..analysis import RaceAnalysis
from ..board import RaceBoard
from ..play.recorded import RecordedGame
from ..play.seating import Seating
from ..rules.game import OVER, Game
from ..rules.placing import Starts, placed
from .telling import squares_in, told

MAX_ROLLS = 5_000


@dataclass(frozen=True)
class Standing:
    """The position when a seat is about to begin a turn, after some rolls."""

    rolls: int
    game: Game

    @property
    def seat(self) -> int:
        return self.game.seat


@dataclass(frozen=True)
class RaceStory(Story):
    standings: tuple[Standing, ...]
    winner: int | None


def play(
    board: RaceBoard, seed: int, starts: Starts, first: int = 0, styles: Sequence[str] | None = None
) -> RaceStory:
    seating = Seating(board, len(starts), styles)
    game = seating.game(placed(board, len(starts), starts), first, is_recording=True)
    recorded, start = RecordedGame(seating, game, seed), squares_in(game)
    can_deadlock = board.tokens_meet or board.has_choices
    rolls: list[Roll] = []
    standings = [Standing(0, recorded.position())]
    ending = f"Unfinished: cut off after {MAX_ROLLS:,} rolls"
    while len(rolls) < MAX_ROLLS:
        checkpoint(len(rolls) / MAX_ROLLS)
        round_, seat, before = game.round, game.seat, squares_in(game)
        rolls.append(told(seating.rules, recorded.roll(), seat, round_, before))
        if game.question == OVER:
            ending = f"Player {seat + 1} wins in round {round_:,}"
            break
        if (game.round, game.seat) != (round_, seat):
            standings.append(Standing(len(rolls), recorded.position()))
            if can_deadlock and recorded.is_deadlock():
                ending = f"Deadlock in round {round_:,}: nobody can finish"
                break
    winner = game.seat if game.question == OVER else None
    return RaceStory(start, tuple(rolls), ending, tuple(standings), winner, pawns=board.pawns)


def chances(analysis: RaceAnalysis, story: RaceStory) -> Iterator[tuple[list[float], int | None]]:
    """At each standing, each seat's chance of winning, and the games simulated if not exact."""
    for index, standing in enumerate(story.standings):
        with stage(index, len(story.standings)):
            found = analysis.chances_in(standing.game)
        yield found
