"""What happened in a game, in the words of the file: one entry for each move of the engine."""

from typing import Literal

from msgspec import field

from ...board import Value
from ...errors import BoardError, require
from ...playing.prompt import Answer
from ...words import listed, money
from ..board import MonopolyBoard
from ..board.parts import Money, Position
from ..board.trades import Trade
from ..rules import game as asks
from ..rules import moves
from ..rules.box import Box
from ..rules.game import NOBODY, Game, question
from ..rules.moves import Move, legal_moves, move_of
from ..rules.setup import tidy, trade_in

Verb = Literal[
    "throw", "draw", "deal", "buy", "decline", "bid", "pass", "award", "pay", "stay", "accept",
    "refuse", "build", "sell", "mortgage", "lift", "offer", "step_in", "done", "correct",
]  # fmt: skip

# For each question, what the file calls its yes and its no.
_YES = {asks.ASK_BUY: "buy", asks.ASK_LEAVE_JAIL: "pay", asks.ASK_ANSWER: "accept"}
_NO = {asks.ASK_BUY: "decline", asks.ASK_LEAVE_JAIL: "stay", asks.ASK_ANSWER: "refuse"}
_NO |= dict.fromkeys((asks.ASK_BID, asks.ASK_BID_FOR_BUILDING), "pass")
# Each other move's verb, and the key of its number.
_NUMBERED = {
    moves.DRAW: ("draw", "card"),
    moves.DEAL_DEED: ("deal", "square"),
    moves.BID: ("bid", "square"),
    moves.AWARD: ("award", "seat"),
    moves.BUILD: ("build", "square"),
    moves.SELL: ("sell", "square"),
    moves.MORTGAGE: ("mortgage", "square"),
    moves.LIFT: ("lift", "square"),
    moves.STEP_IN: ("step_in", "seat"),
}
_KINDS = {verb: (kind, key) for kind, (verb, key) in _NUMBERED.items()}


class Entry(Value, frozen=True):
    """Seats, and the cards of a deck, are counted from 0."""

    do: Verb
    faces: tuple[int, ...] = ()
    card: int | None = None
    square: int | None = None
    seat: int | None = None
    amount: Money = 0
    deeds: dict[int, int] = field(default_factory=dict)  # of an offer: who gets each square
    cash: dict[int, Money] = field(default_factory=dict)  # and what each seat gets
    position: Position | None = None

    @property
    def trade(self) -> Trade:
        return Trade(tuple(sorted(self.deeds.items())), tuple(sorted(self.cash.items())))


def offer_of(trade: Trade) -> Answer:
    deeds = {str(square): int(seat) for square, seat in trade.deeds}
    return {"do": "offer", "deeds": deeds, "cash": {str(seat): sum_ for seat, sum_ in trade.cash}}


def answer_for(game: Game, move: Move, faces: tuple[int, ...] = ()) -> Answer:
    """One of the engine's moves, before it is made."""
    if move.kind in (moves.THROW, moves.THROW_DOUBLE):
        return {"do": "throw", "faces": list(faces)}
    if move.kind == moves.OFFER:
        return offer_of(trade_in(game))
    if move.kind in (moves.YES, moves.NO):
        return {"do": (_YES if move.kind == moves.YES else _NO).get(question(game).kind, "done")}
    verb, key = _NUMBERED[move.kind]
    answer = {"do": verb} | ({} if move.number == NOBODY else {key: move.number})
    return answer | ({"amount": tidy(move.amount)} if move.amount else {})


def move_for(board: MonopolyBoard, box: Box, game: Game, entry: Entry) -> Move:
    """The engine's move, if it is legal. The terms of an offer are checked apart."""
    legal = legal_moves(box, game)
    require(legal, "The game is already over")
    verbs = {answer_for(game, move)["do"]: move for move in legal}
    require(entry.do in verbs, f'"{entry.do}" is no answer here, only {listed([*verbs], "or")}')
    if entry.do == "throw":
        faces, dice = entry.faces, board.dice
        can_show = len(faces) == dice.count and set(faces) <= dice.chances.keys()
        require(can_show, f"The dice cannot show {listed(faces) or 'nothing'}")
        is_double = dice.count > 1 and len(set(faces)) == 1
        return move_of(moves.THROW_DOUBLE if is_double else moves.THROW, sum(faces))
    if entry.do not in _KINDS:
        return verbs[entry.do]
    kind, key = _KINDS[entry.do]
    number = NOBODY if (given := getattr(entry, key)) is None else given
    most = next((each.amount for each in legal if each[:2] == (kind, number)), None)
    if most is None:
        raise BoardError(f'The rules do not allow "{entry.do}" with {key} {given}')
    require(
        0 <= entry.amount <= most, f"The most that can be paid is {money(board.currency, most)}"
    )
    return move_of(kind, number, entry.amount)
