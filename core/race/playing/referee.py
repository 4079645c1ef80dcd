"""Plays a race one answer at a time, uncompiled, and tells what happens."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random
from threading import Lock

from ...board import Seat
from ...engine.luck import Luck, seed_luck
from ...errors import BoardError, require, require_within
from ...lazy import lazy
from ...playing.game import has_people
from ...playing.prompt import Answer, Prompt
from ...playing.referee import MAX_ROLLS, Asking, Referee, Step, duplicate, parsed
from ...progress import holding
from ...story import Roll, Story
from ...words import listed
from ..board import RaceBoard
from ..rules import game as rules
from ..rules.chance import any_throw, by_chance, chance_of, first_outcome, last_outcome
from ..rules.game import EVENT_CARD, MISSED_TURN, OVER, PASS, QUIZ, THROW, WHICH_DICE, WHICH_MOVE
from ..rules.moves import destination_of, landing_of, origin_of
from ..rules.placing import placed
from ..rules.turn import apply
from ..simulation.deadlocks import is_deadlock
from ..simulation.playout import DICE_STREAM, STYLE_STREAM, is_within_roll
from ..simulation.seating import Seating
from ..simulation.styles import DEFAULT_STYLE, STYLES, Players, choose
from ..solve.best.solution import Lookup
from ..text.telling import Applied, corrected, squares_in, told
from . import prompts
from .entries import Entry, joined, split

_RETHROWS_SHOWN = 5
_LEARNED = ("expert", "best")  # the styles that need the compiled engine, to get ready
_ASKING: dict[int, Asking] = {THROW: "throw", QUIZ: "chance", EVENT_CARD: "chance"}
_WANTED = {
    WHICH_DICE: 'A kind of "dice" must be picked',
    THROW: 'A throw is due, with its "total" or its "card"',
    WHICH_MOVE: 'There is a choice of moves, so it needs "from" and "to"',
    QUIZ: 'There is a quiz, so it needs "passed"',
    EVENT_CARD: 'An event card is drawn, so it needs "event"',
    MISSED_TURN: "Nobody can move",
    OVER: "The game is already over",
}


@dataclass(frozen=True)
class State:
    """`in_hand` is what has been applied of an unfinished roll, since the pawns stood `before`."""

    game: rules.Game
    in_hand: tuple[Applied, ...] = ()
    before: tuple[int, ...] = ()


class RaceReferee(Referee[State]):
    def __init__(self, board: RaceBoard, seats: Sequence[Seat]) -> None:
        super().__init__(seats)
        # A file may name a style that this release does not have.
        styles = [seat.style if seat.style in STYLES else DEFAULT_STYLE for seat in seats]
        self.board, self.seating = board, Seating(board, len(seats), [str(s) for s in styles])
        self._thinking, self._has_warmed_up = Lock(), False

    def opening(self) -> Step[State]:
        game = self.seating.game(placed(self.board, len(self.seats), None))
        if self._can_deadlock:
            _ = self.seating.traps  # now, so that no answer waits for them
        return Step({}, State(game), game.seat, _ASKING.get(game.question, "decision"))

    def after(self, step: Step[State], answer: Answer) -> Step[State]:
        entry, game = parsed(answer, Entry), step.state.game
        if entry.is_correction:
            return self._corrected(step, entry)
        faces: tuple[int, ...] = ()
        if game.question == THROW and self.board.cards and entry.card is not None:
            move = self._card(game, entry.card)
        elif game.question == THROW and not self.board.cards and (entry.faces or "total" in answer):
            move, faces = self._throw(game, entry)
        elif game.question == WHICH_DICE and entry.dice is not None:
            require_within(move := entry.dice, 0, len(self.board.dice_to_choose) - 1, '"dice"')
        elif game.question == WHICH_MOVE and None not in (entry.origin, entry.to):
            move = self._move(game, entry)
        elif game.question == QUIZ and entry.passed:
            move = int(entry.passed[0])
        elif game.question == EVENT_CARD and entry.event is not None:
            require_within(move := entry.event, 0, len(self.board.events) - 1, '"event"')
        else:
            raise BoardError(_WANTED[game.question])
        return self._applied(step, move, faces)

    def act(self, step: Step[State], rng: Random) -> Step[State]:
        game, track = duplicate(step.state.game), self.seating.track
        if step.asking == "decision":
            return self._applied(step, self._choice(game, rng))
        seed_luck(luck := Luck(), rng.getrandbits(63), 0, DICE_STREAM)
        if game.question != THROW or self.board.cards:
            return self._applied(step, by_chance(track, game, luck))
        # The first few throws that must be thrown again are made, so that they can be shown.
        draw = any_throw if len(step.state.in_hand) < _RETHROWS_SHOWN else by_chance
        throw = draw(track, game, luck)
        return self._applied(step, throw, self._faces_of(game, throw, rng))

    @property
    def is_cold(self) -> bool:
        is_learned = any(style in _LEARNED for style in self.seating.styles)
        return is_learned and self.board.has_choices and not self._has_warmed_up

    def warm_up(self) -> None:
        with suppress(BoardError):
            _ = self._own_styles
        self._has_warmed_up = True

    def prompt(self, step: Step[State]) -> Prompt:
        return prompts.prompt(self.seating, step.state.game, self.names)

    def describe(self, step: Step[State], answer: Answer) -> str:
        return prompts.describe(self.board, step.state.game, answer)

    def story(self, opening: Step[State], rolls: tuple[Roll, ...], ending: str) -> Story:
        return Story(squares_in(opening.state.game), rolls, ending, pawns=self.board.pawns)

    def written(self, steps: Sequence[Step[State]]) -> list[Answer]:
        return joined(steps)

    def read(self, step: Step[State], entry: Answer) -> Iterator[Step[State]]:
        whole = parsed(entry, Entry)
        require(any(split(entry)), "It is empty")
        is_forced = False
        for answer in split(entry):
            if is_forced and ("from" in answer or "to" in answer):
                continue
            before, step = step, self.after(step, answer)
            if before.asking == "throw" and step.state.game.question != WHICH_MOVE:
                is_forced = not step.is_correction
                if is_forced:
                    _check_only_move(before, step, whole)
            yield step

    def is_within_roll(self, step: Step[State]) -> bool:
        game = step.state.game
        return is_within_roll(game) or (game.question == THROW and "dice" in step.answer)

    def with_pawn_moved(self, step: Step[State], seat: int, start: int | None, end: int) -> Answer:
        """The correction that a hand makes. A pawn put on a ladder or a chute takes it."""
        pawns = [list(each.pawns) for each in step.state.game.seats]
        moved = pawns[seat].index(
            start if start is not None and start in pawns[seat] else min(pawns[seat])
        )
        pawns[seat][moved] = end = int(self.seating.track.squares.carried_to[end])
        require(
            end < self.board.squares or len(pawns[seat]) > 1, "A pawn on the finish has already won"
        )
        return {"pawns": pawns}

    @property
    def _can_deadlock(self) -> bool:
        return self.board.tokens_meet or self.board.has_choices

    @lazy
    def _own_styles(self) -> tuple[Lookup, Players]:
        puzzle = self.seating.puzzle
        if "best" in self.seating.styles and self.board.has_choices and puzzle.fits:
            require(puzzle.at_hand(), "For the style Best, first solve the game under Strategy")
        return self._ready(self.seating)

    @lazy
    def _simple_styles(self) -> tuple[Lookup, Players]:
        styles = [DEFAULT_STYLE if each in _LEARNED else each for each in self.seating.styles]
        return self._ready(Seating(self.board, len(styles), styles))

    def _ready(self, seating: Seating) -> tuple[Lookup, Players]:
        return seating.lookup, seating.series(self.opening().state.game, 0).players

    def _choice(self, game: rules.Game, rng: Random) -> int:
        """If warming up has failed, this tries again, and so meets the cause."""
        is_hurried = self.is_cold and has_people(self.seats)
        lookup, players = self._simple_styles if is_hurried else self._own_styles
        with holding(self._thinking):
            seed_luck(players.luck, rng.getrandbits(63), 0, STYLE_STREAM)
            return choose(self.seating.track, lookup, game, players)

    def _card(self, game: rules.Game, card: int) -> int:
        require_within(card, 0, len(self.board.cards) - 1, '"card"')
        is_left = chance_of(self.seating.track, game, card) > 0
        require(is_left or self.seating.track.rerolls, "No such card is left in the deck")
        return card

    def _throw(self, game: rules.Game, entry: Entry) -> tuple[int, tuple[int, ...]]:
        throws, dice = self.seating.rules.throws, self.board.kinds_of_dice[game.dice]
        if faces := entry.faces:
            can_show = len(faces) == dice.count and set(faces) <= dice.chances.keys()
            require(can_show, f"The dice cannot show {listed(faces)}")
            require(entry.total in (None, sum(faces)), f"The faces do not make {entry.total}")
            return throws.index(faces, game.dice), faces
        track = self.seating.track
        for throw in range(last_outcome(track, game), first_outcome(track, game) - 1, -1):
            if throws.total[throw] == entry.total:  # a plain throw comes after the openings
                return throw, self._faces_of(game, throw, Random(0))
        raise BoardError(f"The dice cannot make {entry.total}")

    def _move(self, game: rules.Game, entry: Entry) -> int:
        track = self.seating.track
        moves = prompts.answers_to(track, game)
        for square_of in (lambda move: destination_of(track, move), landing_of):
            for move in moves:
                if (origin_of(game, move), square_of(move)) == (entry.origin, entry.to):
                    return move
        raise BoardError(f"No pawn can move from {entry.origin} to {entry.to}")

    def _faces_of(self, game: rules.Game, throw: int, rng: Random) -> tuple[int, ...]:
        throws = self.seating.rules.throws
        if throw < len(throws.openings):
            faces = throws.openings[throw].faces
            return tuple(rng.sample(faces, len(faces)))
        while True:  # until they are not those of an opening
            faces = self.board.kinds_of_dice[game.dice].roll_of(int(throws.total[throw]), rng)
            if throws.index(faces, game.dice) == throw:
                return faces

    def _applied(self, step: Step[State], move: int, faces: tuple[int, ...] = ()) -> Step[State]:
        state, game = step.state, duplicate(step.state.game)
        answer = prompts.answer_for(self.seating, game, move, faces)
        opens = game.question in (WHICH_DICE, THROW) and not self.is_within_roll(step)
        is_told = any(each.question != WHICH_DICE for each in state.in_hand)
        rolls_kept = step.length - 1 if is_told else step.length
        made = self._run_on(game, state, rolls_kept, [], (move, faces))
        return replace(made, answer=answer, opens_roll=opens)

    def _run_on(
        self,
        game: rules.Game,
        state: State,
        rolls_kept: int,
        rolls: list[Roll],
        given: tuple[int, tuple[int, ...]] | None,
    ) -> Step[State]:
        """Apply what is `given`, and then every answer in which there is no choice."""
        in_hand, before = list(state.in_hand), state.before or squares_in(game)
        seat, round_, ending = game.seat, game.round, ""
        while not ending and (given := given or self._forced(game)):
            question, (move, faces), given = game.question, given, None
            thrown = game.rolls
            in_hand.append(Applied(question, move, self._events_of(game, move), faces))
            is_yet_to_throw = question in (WHICH_DICE, THROW) and game.rolls == thrown
            if not (is_yet_to_throw or is_within_roll(game)):
                rolls.append(told(self.seating.rules, self.names, in_hand, seat, round_, before))
                ending = self._ending(game, rolls_kept + len(rolls), seat, round_)
                in_hand, before, seat, round_ = [], squares_in(game), game.seat, game.round
        if any(each.question != WHICH_DICE for each in in_hand):
            rolls.append(told(self.seating.rules, self.names, in_hand, seat, round_, before))
        state = State(game, tuple(in_hand), before if in_hand else ())
        asking = _ASKING.get(game.question, "decision")
        return Step({}, state, game.seat, asking, rolls_kept, tuple(rolls), ending)

    def _events_of(self, game: rules.Game, move: int) -> tuple[rules.Event, ...]:
        game.log, game.is_recording = [rules.Event() for _ in range(rules.MAX_EVENTS)], True
        apply(self.seating.track, game, move)
        events = tuple(game.log[: game.events])
        game.log, game.events, game.is_recording = [], 0, False
        return events

    def _forced(self, game: rules.Game) -> tuple[int, tuple[int, ...]] | None:
        if game.question == WHICH_MOVE:
            moves = prompts.answers_to(self.seating.track, game)
            return (moves[0], ()) if len(moves) == 1 else None
        return (PASS, ()) if game.question == MISSED_TURN else None

    def _ending(self, game: rules.Game, rolls: int, seat: int, round_: int) -> str:
        if game.question == OVER:
            return f"{self.names[seat]} wins in round {round_:,}"
        is_new_turn = (game.seat, game.round) != (seat, round_)
        if is_new_turn and self._can_deadlock:
            track, traps = self.seating.track, self.seating.traps
            if is_deadlock(track, traps, game, duplicate(game), prompts.room_for_moves(track)):
                return f"Deadlock in round {round_:,}: nobody can finish"
        return f"Unfinished: cut off after {MAX_ROLLS:,} rolls" if rolls >= MAX_ROLLS else ""

    def _corrected(self, step: Step[State], entry: Entry) -> Step[State]:
        """A throw that waits for its move is kept, unless the turn is given to somebody."""
        was, game, players = step.state.game, duplicate(step.state.game), len(self.seats)
        require(game.question not in (QUIZ, EVENT_CARD), "Finish this roll first, or take it back")
        pawns = [each.pawns for each in was.seats] if entry.pawns is None else entry.pawns
        for seat, squares in zip(game.seats, placed(self.board, players, pawns), strict=True):
            if sorted(squares) != sorted(seat.pawns):
                seat.pawns, seat.waits, seat.is_held = list(squares), 0, False
        if entry.turn is not None:
            require_within(entry.turn, 0, players - 1, '"turn"')
            game.seat = entry.turn
        keeps_roll = entry.turn is None and game.question in (THROW, WHICH_MOVE)
        if not keeps_roll:
            rules.begin_turn(self.seating.track, game)
        in_hand = step.state.in_hand if keeps_roll else ()
        state = State(game, tuple(each for each in in_hand if each.question == WHICH_DICE))
        line = corrected(self.board, self.names, was, game, entry.turn is not None)
        if keeps_roll and game.question == WHICH_MOVE:
            state = State(game, in_hand)
        made = self._run_on(game, state, step.length, [line] if step.length else [], None)
        answer: dict[str, object] = {} if entry.turn is None else {"turn": entry.turn}
        if entry.pawns is not None:
            answer["pawns"] = [list(squares) for squares in entry.pawns]
        return replace(made, answer=answer, is_correction=True)


def _check_only_move(before: Step[State], step: Step[State], entry: Entry) -> None:
    """The squares need not be written where there was no choice, but they must be true."""
    own = [move for move in step.rolls[0].moves if move.seat is None]
    pawns = before.state.game.seats[before.seat].pawns
    starts, ends = ([own[0].start], [move.end for move in own]) if own else (pawns, pawns)
    require(
        entry.origin in (None, *starts) and entry.to in (None, *ends),
        f"No pawn can move from {entry.origin} to {entry.to}",
    )
