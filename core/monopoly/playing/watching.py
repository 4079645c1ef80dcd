"""A game of Monopoly from a board's position: one to play, or one that plays by itself."""

from ...board import Seat
from ...playing.game import PlayedGame
from ...story import Story
from ..board import MonopolyBoard
from ..board.parts import Position
from ..board.positions import position_of
from ..rules.game import ASK_RAISE_CASH, question
from ..simulation.series import Terms
from .corrections import with_names
from .referee import MonopolyReferee


def present_position(game: PlayedGame) -> Position:
    """The last that a board can hold, since that needs two players who are not bankrupt."""
    positions: list[Position] = [step.state.position for step in game.steps[-2:]]
    return positions[-1] if len(positions[-1].solvent) > 1 else positions[0]


def debtor_in(game: PlayedGame) -> str | None:
    """The name of whoever is raising cash for a debt, which a position cannot hold."""
    asked = question(game.now.state.game)
    return game.referee.names[asked.seat] if asked.kind == ASK_RAISE_CASH else None


def brought_to(game: PlayedGame, position: Position | None) -> PlayedGame:
    """With a correction by hand, if the position is not the game's own."""
    referee = game.referee
    assert isinstance(referee, MonopolyReferee)
    if position is None:
        return game
    named = with_names(position, [seat.name for seat in referee.seats])
    return game if named == present_position(game) else game.answered(referee.correction(position))


def watch_game(board: MonopolyBoard, terms: Terms) -> Story:
    """To its end, from the board's position or else from the opening."""
    players = position_of(board).players
    styles = terms.by_seat(len(players))
    seats = [Seat(each.name, style) for each, style in zip(players, styles, strict=True)]
    game = PlayedGame.begin(MonopolyReferee(board, seats, terms))
    return brought_to(game, board.position).played_on(terms.seed).story
