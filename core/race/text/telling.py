"""The answers of one roll, gathered into the moves and words that playback shows."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ...story import Move, Roll, ShownCard, thrown_words
from ...words import count, listed
from ..board import Card, EventCard, RaceBoard
from ..rules import events
from ..rules.game import EVENT_CARD, THROW, WHICH_DICE, Event, Game
from ..rules.roll import Rules
from ..rules.routes import routes
from ..rules.throws import NOWHERE
from .describe import card_words, noun, square_words


def squares_in(game: Game) -> tuple[int, ...]:
    """The square of every pawn, seat by seat."""
    return tuple(square for seat in game.seats for square in seat.pawns)


@dataclass(frozen=True)
class Applied:
    """A question, its answer, and what that set off. A throw of dice has their `faces`."""

    question: int
    answer: int
    events: tuple[Event, ...]
    faces: tuple[int, ...] = ()


def told(
    rules: Rules,
    names: Sequence[str],
    applied: Sequence[Applied],
    seat: int,
    round_: int,
    before: Sequence[int],
) -> Roll:
    """A roll, as far as it has gone. `before` has all pawns, as `squares_in` lists them."""
    telling = _Telling(rules, names, seat, list(before))
    for step in applied:
        telling.take(step)
    if applied[-1].events and applied[-1].events[-1].kind == events.TOO_FAR:
        telling.clauses, telling.remark = ["too far"], "Too far"
    lead, clauses = telling.lead, ", ".join(telling.clauses)
    words = f"{lead}: {clauses}." if clauses else f"{lead}."
    moves, squares, cards = tuple(telling.moves), tuple(telling.squares), tuple(telling.cards)
    return Roll(seat, round_, telling.faces, moves, squares, words, telling.remark, cards)


def corrected(
    board: RaceBoard, names: Sequence[str], was: Game, game: Game, gives_turn: bool
) -> Roll:
    """A correction by hand, as a line of the story."""
    clauses = []
    for seat, (old, new) in enumerate(zip(was.seats, game.seats, strict=True)):
        reached = (Counter(new.pawns) - Counter(old.pawns)).elements()
        if places := [square_words(board, each, seat, len(names)) for each in reached]:
            clauses.append(f"{names[seat]} is put on {listed(places)}")
    if gives_turn:
        clauses.append(f"it is the turn of {names[game.seat]}")
    words = f"By hand: {', '.join(clauses) or 'nothing changes'}."
    return Roll(game.seat, game.round, (), (), squares_in(game), words)


@dataclass
class _Telling:
    rules: Rules
    names: Sequence[str]
    seat: int
    squares: list[int]
    faces: tuple[int, ...] = ()
    lead: str = ""
    remark: str = ""
    cards: list[ShownCard] = field(default_factory=list)
    moves: list[Move] = field(default_factory=list)
    clauses: list[str] = field(default_factory=list)
    _throw: int = 0
    _dice: str = ""
    _too_far: list[int] = field(default_factory=list)
    _event_card: EventCard = field(default_factory=EventCard)

    def take(self, step: Applied) -> None:
        board = self.rules.board
        if step.question == WHICH_DICE:
            self._dice = f" with {board.dice_to_choose[step.answer]}"
        elif step.question == THROW:
            self._thrown(step)
        elif step.question == EVENT_CARD:
            self._event_card = board.events[step.answer]
            self._say(f"draws “{self._show(self._event_card)}”")
        for event in step.events:
            self._tell(event)

    def _thrown(self, step: Applied) -> None:
        self._throw, self.faces = step.answer, step.faces
        if cards := self.rules.board.cards:
            self.lead = f"{self.names[self.seat]} draws “{self._show(cards[step.answer])}”"
            return
        self.lead = f"{self.names[self.seat]} {thrown_words(step.faces)}{self._dice}"
        if self._too_far:
            self.lead += f" after {listed(self._too_far)} went too far"
            self.remark = "Thrown again"

    def _show(self, card: Card | EventCard) -> str:
        colour, marks = (card.colour, card.steps) if isinstance(card, Card) else (None, 1)
        self.cards.append(ShownCard(card_words(card), colour, marks, len(self.moves)))
        return card_words(card)

    def _say(self, clause: str, remark: str = "") -> None:
        self.clauses.append(clause)
        self.remark = remark or self.remark

    def _place(self, square: int) -> str:
        return square_words(self.rules.board, square, self.seat, len(self.names))

    def _tell(self, event: Event) -> None:
        board, start, end = self.rules.board, event.start, event.end
        player, place = self.names[event.seat], self._place(end)
        match event.kind:
            case events.LEFT_IN_WELL:
                self.lead, self.remark = f"{player} is held until someone else comes", "Still held"
            case events.WAITED:
                self.lead, self.remark = f"{player} misses this turn", "Turn missed"
            case events.TOO_FAR:
                self._too_far.append(sum(self.faces))
            case events.STILL_HELD:
                self._say("is still held", "Still held")
            case events.FREED if event.seat != self.seat:
                self._say(f"frees {player}", f"{player} is freed")
            case events.FREED:
                self._say("is free", "Free!")
            case events.VOIDED:
                self._say("the third in a row does not count", "Third in a row")
            case events.RESTARTED:
                self._move(Move("fly", start, end))
                self._say("third in a row, back to the start", "Restart")
            case events.REFUSED:
                self._refused(start)
            case events.MOVED:
                self._travel(start, end)
            case events.JUMPED:
                self._jump(start, end)
            case events.FAILED_QUIZ:
                thing = noun(board, self.rules.states.onward[start] > start)
                self._say(f"does not take the {thing} this time", f"No {thing}")
            case events.SENT if self._event_card.move:
                self._walk(start, end)
                self._say(f"moves to {place}")
            case events.SENT:
                self._move(Move("fly", start, end))
                self._say(f"goes straight to {place}")
            case events.BLOCKED:
                self._move(Move("fly", start, end))
                self._say(f"finds it taken and goes back to {place}", "Blocked")
            case events.BUMPED:
                self._send_all(event)
                self._say(f"knocks {player} back to the start", f"{player} knocked back")
            case events.SWAPPED:
                self._send_all(event)
                self._say(f"swaps {player} to {place}", f"Swap with {player}")
            case events.HELD:
                self._say("is held there", self.remark if "freed" in self.remark else "Held")
            case events.DELAYED:
                self._say(f"must miss {count(end, 'turn')}", f"Miss {count(end, 'turn')}")
            case events.ROLLS_AGAIN:
                verb = "draw" if board.cards else "roll"
                also = f"{self.remark}, {verb}" if self.remark else verb.title()
                self._say(f"{verb}s again", f"{also} again")
            case events.TRIES_AGAIN:
                self._say("tries again", "Try again")
            case events.WON:
                self._say("wins", "Wins!")
            case _:
                raise AssertionError(f"No words for {event}")

    def _refused(self, square: int) -> None:
        board = self.rules.board
        pawns = [self.squares[pawn] for pawn in self._pawns_of(self.seat)]
        if board.rules.enter_on and not any(pawns):
            self._say("cannot enter yet", "Cannot enter")
        else:
            stays = f", stays on {self._place(square)}" if board.pawns == 1 else ""
            self._say(f"cannot move{stays}", "Cannot move")

    def _travel(self, start: int, end: int) -> None:
        """The move that the throw makes, and each repeat of it."""
        rules, throw = self.rules, self._throw
        board = rules.board
        opens = start == board.rules.start and rules.throws.opens[throw] != NOWHERE
        is_sent = opens or bool(board.cards and board.cards[throw].to is not None)
        if board.next and not is_sent:
            self._follow_route(start, end)
            return
        for index, stride in enumerate(rules.strides(np.array(start), np.array(throw))):
            target = int(stride.target)
            place = self._place(target)
            if stride.bounces:
                self._walk(start, board.squares)
                self._walk(board.squares, target)
                self._say(f"bounces off {board.squares} back to {place}", "Bounce")
            elif index > 0 and stride.moves:
                self._move(Move("fly", start, target))
                self._say(f"hops on to {place}", "The same again")
            elif index == 0 and is_sent:
                self._move(Move("fly", start, target))
                self._say(f"goes straight to {place}", "Opening throw" if opens else "")
            elif index == 0:
                self._walk(start, target)
                self._say_moves(start, target)
            start = target

    def _follow_route(self, start: int, end: int) -> None:
        """A step between squares whose numbers do not follow each other is a hop."""
        route = next(way for to, way in routes(self.rules, start, self._throw) if to == end)
        walked_from = here = start
        for square in route:
            turns_back = square < here and walked_from < here
            if abs(square - here) > 1 or turns_back:
                if walked_from != here:
                    self._walk(walked_from, here)
                walked_from = here
            if abs(square - here) > 1:
                self._move(Move("fly", here, square))
                walked_from = square
            here = square
        if walked_from != here:
            self._walk(walked_from, here)
        self._say_moves(start, end)

    def _say_moves(self, start: int, end: int) -> None:
        board, place = self.rules.board, self._place(end)
        if board.pawns == 1:
            self._say(f"moves to {place}")
        elif start == board.rules.start:
            self._say(f"brings a pawn out to {place}")
        else:
            self._say(f"moves from {self._place(start)} to {place}")

    def _jump(self, start: int, end: int) -> None:
        while start != end:
            to = int(self.rules.states.onward[start])
            self._move(Move("jump", start, to))
            self._say(f"{'climbs' if to > start else 'slides down'} to {self._place(to)}")
            start = to

    def _walk(self, start: int, end: int) -> None:
        self._move(Move("walk", start, end, end - start))

    def _send_all(self, event: Event) -> None:
        for pawn in self._pawns_of(event.seat):
            if self.squares[pawn] == event.start:
                self.moves.append(Move("fly", event.start, event.end, seat=event.seat))
                self.squares[pawn] = event.end

    def _move(self, move: Move) -> None:
        self.moves.append(move)
        self.squares[self.squares.index(move.start, self._pawns_of(self.seat)[0])] = move.end

    def _pawns_of(self, seat: int) -> range:
        pawns = self.rules.board.pawns
        return range(seat * pawns, (seat + 1) * pawns)
