"""The story of a game with money, as it is played back."""

from collections.abc import Sequence
from dataclasses import dataclass

from ... import story
from ...story import Roll, ShownCard, Story
from ...words import one_line, sentence
from ..board import MonopolyBoard
from ..board.parts import Position
from ..rules import events as ev
from ..rules.events import Event
from .describe import card_words
from .narration import card_drawn


@dataclass(frozen=True, kw_only=True)
class GameRoll(Roll):
    position: Position  # afterwards
    worths: tuple[float, ...]


@dataclass(frozen=True)
class GameStory(Story):
    positions: tuple[Position, ...]  # by the number of rolls made, from none
    worths: tuple[tuple[float, ...], ...]  # likewise, of each seat


def movements(
    board: MonopolyBoard, start: int, events: Sequence[Event]
) -> tuple[tuple[story.Move, ...], tuple[ShownCard, ...]]:
    """How a token on `start` is seen to move, and the cards that are turned up on its way."""
    moves: list[story.Move] = []
    cards: list[ShownCard] = []
    for event in events:
        if event.kind == ev.DREW:
            card = card_drawn(board, event)
            text = one_line(card.text, 120) or sentence(card_words(board, card))
            cards.append(ShownCard(text, after=len(moves)))
        elif event.kind in (ev.MOVED, ev.JAILED):
            steps = event.number
            moves.append(story.Move("walk" if steps else "fly", start, event.square, steps))
            start = event.square
    return tuple(moves), tuple(cards)
