"""What each page of a race is set to show. The window and the exports draw from the same values."""

from dataclasses import dataclass
from typing import Literal

from core.race.board import RaceBoard
from core.race.solve.matrices import Name

Curve = Literal["ending", "done", "left"]
Measure = Literal["rounds", "minutes", "turns"]

MOST_PINS = 4


@dataclass(frozen=True)
class Pin:
    name: str
    board: RaceBoard


@dataclass(frozen=True)
class Trial:
    """Games to simulate."""

    games: int = 10_000
    seed: int = 1


@dataclass(frozen=True)
class LengthView:
    """With no `players` ticked, it follows the board. With no `marker`, 2 in 3 games are over."""

    curve: Curve = "ending"
    measure: Measure = "rounds"
    players: frozenset[int] = frozenset()
    pins: tuple[Pin, ...] = ()
    trial: Trial | None = None
    marker: float | None = None
    log_x: bool = False
    log_y: bool = False

    def tables(self, board: RaceBoard) -> list[int]:
        """The numbers of players to draw. The marker, pins and simulation are for the first."""
        if self.measure == "turns":
            return [1]
        seated = [players for players in self.players if players <= board.most_players]
        return sorted(seated or [board.players], key=lambda n: (n != board.players, n))


@dataclass(frozen=True)
class MatrixView:
    name: Name = "P"
    power: int = 1
    fractions: bool = True
    jumps: bool = True
