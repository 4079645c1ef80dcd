"""Monopoly, as the window plays it. The board's position is that of the game being played."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from core.board import Seat
from core.monopoly.board import MonopolyBoard
from core.monopoly.board.positions import position_of, with_position
from core.monopoly.playing.corrections import with_names
from core.monopoly.playing.judge import MonopolyJudge
from core.monopoly.playing.referee import MonopolyReferee, seats_of
from core.monopoly.playing.watching import brought_to, present_position
from core.monopoly.simulation.series import Terms
from core.monopoly.simulation.styles.catalogue import STYLES
from core.playing.game import PlayedGame
from core.playing.referee import Referee
from gui.model.host import Host


@dataclass(frozen=True)
class MonopolyHost(Host[MonopolyBoard]):
    terms: Terms
    on_ending = (
        "A game cannot go on with other rules. Its position stays, to play on from, "
        "until you press New game. Undo brings the whole game back."
    )

    def styles(self, board: MonopolyBoard) -> Mapping[str, str]:
        return {style: style.title() for style in STYLES}

    def seats(self, board: MonopolyBoard, chosen: Sequence[Seat]) -> tuple[Seat, ...]:
        return seats_of(board, chosen, self.terms.styles[0])

    def referee(self, board: MonopolyBoard, seats: Sequence[Seat]) -> MonopolyReferee:
        return MonopolyReferee(board, seats, self.terms)

    def judge(self, referee: Referee[Any]) -> MonopolyJudge:
        assert isinstance(referee, MonopolyReferee)
        return MonopolyJudge(referee)

    def keeps_game(self, before: MonopolyBoard, after: MonopolyBoard) -> bool:
        is_cleared = before.position is not None and after.position is None
        return not is_cleared and _rules_of(before) == _rules_of(after)

    def keeps_referee(self, before: MonopolyBoard, after: MonopolyBoard) -> bool:
        names = [[each.name for each in position_of(b).players] for b in (before, after)]
        bare = replace(before, position=None), replace(after, position=None)
        return names[0] == names[1] and bare[0].plays_like(bare[1])

    def game_at(self, game: PlayedGame, board: MonopolyBoard) -> PlayedGame:
        return brought_to(game, board.position)

    def board_at(self, board: MonopolyBoard, game: PlayedGame) -> MonopolyBoard:
        if game.is_untouched:
            return replace(board, position=None, players=len(game.referee.seats))
        return with_position(board, present_position(game))

    def board_for(self, board: MonopolyBoard, seats: Sequence[Seat]) -> MonopolyBoard:
        if board.position is None:
            return board
        return with_position(board, with_names(board.position, [seat.name for seat in seats]))


def _rules_of(board: MonopolyBoard) -> object:
    """All that decides what a move does, and none of the words."""
    squares = [replace(square, name="") for square in board.squares]
    decks = {
        deck: [replace(card, text="") for card in cards] for deck, cards in board.decks.items()
    }
    clock = board.seconds_per_turn if board.rules.time_limit else None
    return squares, decks, board.dice, board.rules, clock, len(position_of(board).players)
