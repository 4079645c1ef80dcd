"""Games for watching: a whole one with money, or one token building up the landing counts."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from random import Random

from ...dice import Throw
from ...progress import checkpoint
from ...story import Move, Roll, ShownCard, Story
from ...words import count, money, one_line, sentence
from ..board import MonopolyBoard
from ..board.parts import HOTEL, Money, Position, Street
from ..board.positions import position_of
from ..games.events import Event, Moved, Rolled
from ..games.game import Game, shuffled
from ..games.series import Terms
from ..games.tables import tables_of
from ..play.walk import throw_of, walk
from ..rules.moves import Trip
from ..rules.rents import rents_at_level
from .describe import card_words
from .narration import Narrator, thrown_words, trip_clauses, trip_remark

TOKEN_ROLLS = 1_000
MAX_ROLLS = 5_000  # loaded dice can make one turn all but endless


@dataclass(frozen=True)
class GameStory(Story):
    positions: tuple[Position, ...]  # by the number of rolls made, from none
    worths: tuple[tuple[float, ...], ...]  # likewise, of each seat


@dataclass(frozen=True)
class TokenStory(Story):
    rents: tuple[Money, ...]  # that each roll would cost under hotels


def watch_game(board: MonopolyBoard, terms: Terms) -> GameStory:
    """From the board's position, or else from the opening."""
    return _Scribe(board, terms).story()


def watch_token(board: MonopolyBoard, seed: int) -> TokenStory:
    rng, turn, rents = Random(seed), 1, []
    rolls: list[Roll] = []
    for faces, trip in islice(walk(board, rng, cycled=True), TOKEN_ROLLS):
        checkpoint(len(rolls) / TOKEN_ROLLS)
        (rent,) = rents_at_level(board, [trip.last.rest], HOTEL)
        rents.append(rent.paid(sum(faces), board.dice, rng))
        clauses = ["pays the fine"] * trip.verdict.fined + trip_clauses(board, trip)
        clauses += [f"rent {money(board.currency, rents[-1])}"] * bool(rents[-1])
        words = f"The token {thrown_words(faces)}: {', '.join(clauses)}."
        squares, remark = (trip.last.rest.square,), trip_remark(trip)
        rolls.append(
            Roll(0, turn, faces, _moves(trip), squares, words, remark, _cards(board, trip))
        )
        turn += not trip.again
    return TokenStory((0,), tuple(rolls), f"That was {TOKEN_ROLLS:,} rolls", tuple(rents))


def worths(board: MonopolyBoard, position: Position) -> tuple[float, ...]:
    """Each player's cash, with deeds and buildings at cost, less mortgages."""

    def value(square: int, buildings: int, mortgaged: bool) -> float:
        deed = board.squares[square]
        built = buildings * deed.house_cost if isinstance(deed, Street) else 0
        return float(getattr(deed, "price", 0)) / (1 + mortgaged) + built

    return tuple(
        player.cash
        + sum(value(i, built, i in player.mortgaged) for i, built in player.owns.items())
        for player in position.players
    )


def _moves(trip: Trip) -> tuple[Move, ...]:
    moves = [
        Move("walk" if step.walked else "fly", step.start, step.end, step.walked)
        for step in trip.steps
        if step.walked or step.end != step.start
    ]
    if trip.last.rest.jailed:
        moves.append(Move("fly", trip.last.end, trip.last.rest.square))
    return tuple(moves)


def _cards(board: MonopolyBoard, trip: Trip) -> tuple[ShownCard, ...]:
    """Every step before a card has moved the token, or no card would be due."""
    return tuple(
        ShownCard(one_line(card.text, 120) or sentence(card_words(board, card)), after=moves)
        for moves, step in enumerate(trip.steps)
        if (card := step.card)
    )


class _CutOff(Exception): ...


class _Scribe:
    """Gathers a game's events into rolls. A roll takes in all that happens before the next."""

    def __init__(self, board: MonopolyBoard, terms: Terms) -> None:
        self.board, self.terms, self._rng = board, terms, Random(terms.seed)
        tables, start = tables_of(board), position_of(board)
        styles, decks = terms.seated(len(start.players)), shuffled(tables, self._rng)
        self.game = Game(tables, start, styles, decks, self._dice(), self._record)
        self._narrator = Narrator(board, start)
        self._positions, self._events = [start], list[Event]()
        self._rolls: list[Roll] = []
        self._thrown: tuple[int, ...] = ()  # most lately, which may be for a utility's rent
        self._faces: tuple[int, ...] = ()
        self._seat, self._round = start.turn, 1

    def story(self) -> GameStory:
        start = self._positions[0]
        try:
            winner = self.game.play(self.terms.cap)
        except _CutOff:
            ending = f"Cut off after {MAX_ROLLS:,} rolls"
        else:
            order = self.game.bank.others(self.game.bank.players[self._seat])
            self._close(order[0].seat if order else self._seat)
            ending = f"Nobody has won after {count(self.game.rounds, 'round')}"
            if winner is not None:
                ending = f"{start.name(winner)} wins in round {self.game.rounds:,}"
        squares = tuple(player.square for player in start.players)
        values = tuple(worths(self.board, position) for position in self._positions)
        return GameStory(squares, tuple(self._rolls), ending, tuple(self._positions), values)

    def _dice(self) -> Iterator[Throw]:
        while True:
            checkpoint()
            self._thrown = self.board.dice.roll(self._rng)
            yield throw_of(self._thrown)

    def _record(self, event: Event) -> None:
        if not isinstance(event, Rolled):
            self._events.append(event)
            return
        self._close(event.seat)
        if len(self._rolls) == MAX_ROLLS:
            raise _CutOff
        self._seat, self._round, self._faces = event.seat, event.round, self._thrown

    def _close(self, next_seat: int) -> None:
        events, self._events = self._events, []
        if not events:
            return
        position = self.game.bank.position(next_seat)
        trip = next((event.trip for event in events if isinstance(event, Moved)), None)
        moves, cards = (_moves(trip), _cards(self.board, trip)) if trip else ((), ())
        words = self._narrator.tell(self._seat, self._faces, events, self._positions[-1])
        squares = tuple(player.square for player in position.players)
        remark = sentence(self._narrator.remark(events))
        self._rolls.append(
            Roll(self._seat, self._round, self._faces, moves, squares, words, remark, cards)
        )
        self._positions.append(position)
