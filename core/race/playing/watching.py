"""A race that plays by itself."""

from collections.abc import Sequence

from ...board import Seat
from ...playing.game import PlayedGame
from ...story import Story
from ..board import RaceBoard
from ..rules.placing import Starts, placed
from ..simulation.styles import styles_for
from .referee import RaceReferee


def play(
    board: RaceBoard, seed: int, starts: Starts | None = None, styles: Sequence[str] | None = None
) -> Story:
    """To its end, from the opening or with the pawns on `starts`."""
    players = board.players if starts is None else len(starts)
    seats = [Seat(style=style) for style in styles_for(players, styles)]
    game = PlayedGame.begin(RaceReferee(board, seats))
    if (pawns := placed(board, players, starts)) != placed(board, players, None):
        game = game.answered({"pawns": pawns})
    return game.played_on(seed).story
