"""What the window must know of a kind of game in order to play it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from core.board import Board, Seat
from core.playing.game import PlayedGame
from core.playing.referee import Referee
from core.playing.review import Judge

B = TypeVar("B", bound=Board)


class Host(ABC, Generic[B]):
    """A value, so that a worker can use it. These defaults are for a board with no position."""

    on_ending: ClassVar[str] = "A game cannot go on with other rules. Undo brings it back."

    @abstractmethod
    def styles(self, board: B) -> Mapping[str, str]:
        """The name of each style that is offered."""

    def rival_style(self, board: B) -> str:
        """The style of the computers that one person takes on."""
        styles = self.styles(board)
        return "expert" if "expert" in styles else list(styles)[-1]

    @abstractmethod
    def seats(self, board: B, chosen: Sequence[Seat]) -> tuple[Seat, ...]:
        """One for each player. Those that were never chosen are computers."""

    @abstractmethod
    def referee(self, board: B, seats: Sequence[Seat]) -> Referee[Any]: ...

    @abstractmethod
    def judge(self, referee: Referee[Any]) -> Judge: ...

    def keeps_game(self, before: B, after: B) -> bool:
        """Whether a game can go on through this edit."""
        return before.plays_like(after)

    def keeps_referee(self, before: B, after: B) -> bool:
        """Whether it is also told in the same words."""
        return before.plays_like(after)

    def game_at(self, game: PlayedGame, board: B) -> PlayedGame:
        """The game, with any correction that the board's position makes."""
        return game

    def board_at(self, board: B, game: PlayedGame) -> B:
        """The board, with the game's present position."""
        return board

    def board_for(self, board: B, seats: Sequence[Seat]) -> B:
        """The board, with the names of these seats."""
        return board
