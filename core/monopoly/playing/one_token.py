"""One token that is watched as it builds up the landing counts."""

from dataclasses import dataclass

from ...progress import checkpoint
from ...story import Roll, Story, thrown_words
from ...words import money
from ..board import MonopolyBoard
from ..board.parts import Money
from ..rules import events as ev
from ..rules.apply import apply
from ..rules.box import Box
from ..rules.events import Event
from ..rules.game import ASK_LEAVE_JAIL, ASK_THROW, Game, question
from ..rules.setup import events_of, tidy
from ..simulation.dealer import Dealer
from ..simulation.token import TOKEN, lone_token, take_rent, token_move
from ..text.narration import movement_clauses, movement_remark
from ..text.story import movements

TOKEN_ROLLS = 1_000


@dataclass(frozen=True)
class TokenStory(Story):
    rents: tuple[Money, ...]  # that each roll would cost under hotels


def watch_token(board: MonopolyBoard, seed: int) -> TokenStory:
    box, game, dealer = lone_token(board, seed, cycled=True)
    rolls: list[Roll] = []
    rents: list[Money] = []
    take_rent(game)
    while len(rolls) < TOKEN_ROLLS:
        checkpoint(len(rolls) / TOKEN_ROLLS)
        start, turn = game.players[TOKEN].square, game.round
        events, faces = _token_roll(board, box, game, dealer)
        rents.append(tidy(take_rent(game)))
        clauses = movement_clauses(board, events)
        if any(event.kind == ev.PAID and event.reason == ev.FOR_FINE for event in events):
            clauses.insert(0, "pays the fine")
        if rents[-1]:
            clauses.append(f"rent {money(board.currency, rents[-1])}")
        words = f"The token {thrown_words(faces)}: {', '.join(clauses)}."
        moves, cards = movements(board, start, events)
        squares, remark = (game.players[TOKEN].square,), movement_remark(events, game.round == turn)
        rolls.append(Roll(TOKEN, turn, faces, moves, squares, words, remark, cards))
    return TokenStory((0,), tuple(rolls), f"That was {TOKEN_ROLLS:,} rolls", tuple(rents))


def _token_roll(
    board: MonopolyBoard, box: Box, game: Game, dealer: Dealer
) -> tuple[list[Event], tuple[int, ...]]:
    """What happens in the token's next roll, and its dice."""
    events: list[Event] = []
    faces: tuple[int, ...] = ()
    while not (faces and _is_between_rolls(game)):
        is_throw = question(game).kind == ASK_THROW
        apply(box, game, token_move(box, game, dealer))
        events += events_of(game)
        faces = _faces(board, dealer) if is_throw else faces
    return events, faces


def _is_between_rolls(game: Game) -> bool:
    return question(game).kind in (ASK_THROW, ASK_LEAVE_JAIL)


def _faces(board: MonopolyBoard, dealer: Dealer) -> tuple[int, ...]:
    return tuple(dealer.faces[: board.dice.count])
