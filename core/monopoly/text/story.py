"""Games for watching: a whole one with money, or one token building up the landing counts."""

from collections.abc import Sequence
from dataclasses import dataclass

from ... import story
from ...engine.luck import engine_seed
from ...progress import checkpoint
from ...story import Roll, ShownCard, Story
from ...words import count, listed, money, one_line, sentence
from ..board import MonopolyBoard
from ..board.parts import Money, Position
from ..board.positions import position_of
from ..play.dealer import Dealer, shuffle
from ..play.games import goes_on, next_move
from ..play.series import Terms, kit_for, sit_down
from ..play.token import TOKEN, lone_token, take_rent, token_move
from ..rules import events as ev
from ..rules.apply import apply
from ..rules.bank import worth
from ..rules.box import Box
from ..rules.events import Event
from ..rules.game import ASK_LEAVE_JAIL, ASK_THROW, Game, question
from ..rules.moves import Move
from ..rules.setup import events_of, position_in, tidy
from .describe import card_words
from .narration import Narrator, card_drawn, movement_clauses, movement_remark, thrown_words

TOKEN_ROLLS = 1_000
MAX_ROLLS = 5_000


@dataclass(frozen=True)
class GameStory(Story):
    positions: tuple[Position, ...]  # by the number of rolls made, from none
    worths: tuple[tuple[float, ...], ...]  # likewise, of each seat


@dataclass(frozen=True)
class TokenStory(Story):
    rents: tuple[Money, ...]  # that each roll would cost under hotels


def watch_game(board: MonopolyBoard, terms: Terms) -> GameStory:
    """From the board's position, or else from the opening. It is game 0 of the same seed."""
    kit, sitting = kit_for(board, terms), sit_down(board, terms, is_recorded=True)
    box, game = kit.box, sitting.game
    shuffle(box, game, sitting.dealer, engine_seed(terms.seed), 0)
    teller = Teller(board, box, game)
    while goes_on(game, terms.cap) and (game.rolls < MAX_ROLLS or not _is_between_rolls(game)):
        checkpoint()
        teller.make(next_move(box, kit.values, sitting), _faces(board, sitting.dealer))
    if game.rolls >= MAX_ROLLS:
        return teller.story(f"Cut off after {MAX_ROLLS:,} rolls")
    return teller.story(f"Nobody has won after {count(min(game.round, terms.cap), 'round')}")


class Teller:
    """Makes a recorded game's moves, and gathers what happens into rolls.

    A roll takes in all that happens until the next throw is due, and leaving jail before its own.
    """

    def __init__(self, board: MonopolyBoard, box: Box, game: Game) -> None:
        self._board, self._box, self._game = board, box, game
        self._positions, self._worths = [position_of(board)], [self._worths_now()]
        self._rolls: list[Roll] = []
        self._events: list[Event] = []
        self._faces: tuple[int, ...] = ()
        self._seat, self._round = game.first, 1

    def make(self, move: Move, faces: tuple[int, ...] = ()) -> None:
        """`faces` are those of the dice, if the move is a throw."""
        game = self._game
        if _is_between_rolls(game) and not self._has_just_left_jail():
            self._end_roll()
            self._seat, self._round = question(game).seat, game.round
        if question(game).kind == ASK_THROW:
            self._faces = faces
        apply(self._box, game, move)
        self._events += events_of(game)

    def story(self, if_undecided: str) -> GameStory:
        """So far. `if_undecided` is its ending unless someone has won."""
        start, game = self._positions[0], self._game
        rolls, positions, worths = self._rolls, self._positions, self._worths
        if self._events:
            roll, position = self._roll_so_far()
            rolls, positions = [*rolls, roll], [*positions, position]
            worths = [*worths, self._worths_now()]
        winners = [start.name(seat) for seat, player in enumerate(game.players) if player.won]
        how = " as the richest" if game.playing > 1 else ""
        ending = f"{listed(winners)} {'tie' if len(winners) > 1 else 'wins'}{how} in round "
        ending = f"{ending}{game.round:,}" if winners else if_undecided
        squares = tuple(player.square for player in start.players)
        return GameStory(squares, tuple(rolls), ending, tuple(positions), tuple(worths))

    def _has_just_left_jail(self) -> bool:
        kinds = {event.kind for event in self._events}
        return ev.FREED in kinds and ev.ROLLED not in kinds

    def _end_roll(self) -> None:
        if self._events:
            roll, position = self._roll_so_far()
            self._rolls.append(roll)
            self._positions.append(position)
            self._worths.append(self._worths_now())
            self._events, self._faces = [], ()

    def _roll_so_far(self) -> tuple[Roll, Position]:
        board, game, events, was = self._board, self._game, self._events, self._positions[-1]
        position, narrator = position_in(board, game, _next_to_roll(game)), Narrator(board, was)
        rolls_again = question(game).kind == ASK_THROW and game.rolls_this_turn > 0
        remark = sentence(narrator.remark(events)) or movement_remark(events, rolls_again)
        moves, cards = _movements(board, was.players[self._seat].square, events)
        squares = tuple(player.square for player in position.players)
        words = narrator.tell(self._faces, events)
        roll = Roll(self._seat, self._round, self._faces, moves, squares, words, remark, cards)
        return roll, position

    def _worths_now(self) -> tuple[float, ...]:
        return tuple(worth(self._box, self._game, seat) for seat in range(self._game.seats))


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
        moves, cards = _movements(board, start, events)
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


def _next_to_roll(game: Game) -> int:
    """Or whoever is in the middle of a turn, or failing that anyone who is left."""
    seats = [(game.turn + places) % game.seats for places in range(game.seats)]
    first = [game.first] if not game.round else []
    return next(seat for seat in first + seats if not game.players[seat].bankrupt)


def _faces(board: MonopolyBoard, dealer: Dealer) -> tuple[int, ...]:
    return tuple(dealer.faces[: board.dice.count])


def _movements(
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
