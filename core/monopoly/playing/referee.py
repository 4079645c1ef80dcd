"""Plays Monopoly one move at a time, uncompiled, and tells what happens."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

import msgspec

from ...board import Seat
from ...errors import BoardError
from ...lazy import lazy
from ...playing.game import seats_for
from ...playing.prompt import Answer, Prompt
from ...playing.referee import MAX_ROLLS, Asking, Referee, Step, duplicate, parsed
from ...story import Roll
from ...words import count, listed, sentence
from ..board import MonopolyBoard
from ..board.parts import Position
from ..board.positions import position_of
from ..board.trades import check_trade
from ..rules import events as ev
from ..rules import game as asks
from ..rules import moves
from ..rules.apply import apply
from ..rules.bank import worth
from ..rules.cards import top_card
from ..rules.game import LONGEST_AGENDA, MOST_EVENTS, Game, Task, question
from ..rules.moves import Move, legal_moves, move_of
from ..rules.setup import lay_out, new_game, position_in
from ..simulation.games import goes_on
from ..simulation.series import Terms, kit_for, sit_down
from ..simulation.styles.catalogue import STYLES
from ..simulation.styles.decide import decide
from ..simulation.styles.mind import Mind
from ..text.narration import Narrator, movement_remark
from ..text.story import GameRoll, GameStory, movements
from . import prompts
from .corrections import corrected, correction_words, next_to_roll, with_names
from .entries import Entry, answer_for, move_for

STAND_IN = "expert"  # the style for a person, or for a style that this release lacks
_MOST_REFUSALS = 2  # by people in one turn, after which a computer stops pestering them
_PATIENCE = 4  # rounds between looks for a trade, for a computer that a person has turned down
_BETWEEN_ROLLS = (asks.ASK_THROW, asks.ASK_LEAVE_JAIL)
_DEALINGS = (asks.ASK_BUILD, asks.ASK_BUILD_OR_TRADE)


@dataclass(frozen=True)
class InHand:
    """A roll takes in all that happens until the next throw, and leaving jail before its own."""

    seat: int
    round: int
    was: Position
    faces: tuple[int, ...] = ()
    events: tuple[ev.Event, ...] = ()
    asides: tuple[tuple[int, str], ...] = ()  # what left no event, each after so many events
    refusals: int = 0  # of offers, by people
    is_told: bool = False


@dataclass(frozen=True)
class State:
    """`game` is kept without its log and the spare part of its agenda: see `opened`."""

    game: Game
    position: Position
    roll: InHand
    minds: tuple[Mind, ...]
    seen: frozenset[tuple[int, int]] = frozenset()  # each deck and card that has been drawn


class MonopolyReferee(Referee[State]):
    """It plays from the opening. Any other position is a correction."""

    def __init__(self, board: MonopolyBoard, seats: Sequence[Seat], terms: Terms) -> None:
        super().__init__(seats)
        self.board = msgspec.structs.replace(
            board, position=None, players=len(seats), seats=(), played=()
        )
        styles = tuple(str(seat.style) if seat.style in STYLES else STAND_IN for seat in seats)
        self.terms = replace(terms, styles=styles)
        self.kit = kit_for(self.board, self.terms)
        self.box = self.kit.box

    def opening(self) -> Step[State]:
        game = new_game(self.board, self.box)
        while question(game).kind == asks.ASK_BUILD:  # nobody has anything to build on
            apply(self.box, game, move_of(moves.NO))
        position = self._position(game)
        state = State(_put_away(game), position, InHand(game.first, 1, position), self.new_minds)
        return self._step({}, state, 0, ())

    @lazy
    def new_minds(self) -> tuple[Mind, ...]:
        return tuple(sit_down(self.board, self.terms).minds)

    def after(self, step: Step[State], answer: Answer) -> Step[State]:
        entry, game = parsed(answer, Entry), opened(step.state.game)
        if entry.do == "correct":
            return self._corrected(step, entry.position)
        move = move_for(self.board, self.box, game, entry)
        if move.kind == moves.OFFER:
            check_trade(self.board, step.state.position, entry.trade)
            lay_out(game, entry.trade)
        return self._made(step, step.state, game, move, entry.faces)

    def act(self, step: Step[State], rng: Random) -> Step[State]:
        state, game = step.state, opened(step.state.game)
        asked = question(game)
        if asked.kind in (asks.ASK_THROW, asks.ASK_THROW_FOR_RENT):
            return self.after(step, {"do": "throw", "faces": self.board.dice.roll(rng)})
        if step.asking == "chance":
            return self._made(step, state, game, self._by_chance(state, rng))
        minds = list(state.minds)
        mind = minds[asked.seat] = duplicate(minds[asked.seat])
        if state.roll.refusals:
            mind.habits = replace(mind.habits, patience=max(mind.habits.patience, _PATIENCE))
        if state.roll.refusals >= _MOST_REFUSALS:
            mind.next_look = game.round + mind.habits.patience
        move = decide(self.box, self.kit.values, game, mind)
        return self._made(step, replace(state, minds=tuple(minds)), game, move)

    def prompt(self, step: Step[State]) -> Prompt:
        people = [seat for seat in step.state.position.solvent if self.is_person(seat)]
        return prompts.Asker(
            self.board, self.box, step.state.game, step.state.position, people
        ).ask()

    def describe(self, step: Step[State], answer: Answer) -> str:
        state = step.state
        return prompts.describe(self.board, state.game, state.position, parsed(answer, Entry))

    def story(self, opening: Step[State], rolls: tuple[Roll, ...], ending: str) -> GameStory:
        start = opening.state.position
        told = [roll for roll in rolls if isinstance(roll, GameRoll)]
        positions = (start, *(roll.position for roll in told))
        worths = (self._worths(opening.state.game), *(roll.worths for roll in told))
        return GameStory(_squares(start), rolls, ending, positions, worths)

    def goes_without_saying(self, step: Step[State]) -> Answer | None:
        """People can step in before any throw of their own, so they are not asked whether they
        have more to do, unless they can build and a computer would roll first."""
        game = step.state.game
        asked = question(game)
        if asked.kind in (asks.ASK_BUY, asks.ASK_LIFT_AT_ONCE):
            legal = legal_moves(self.box, game)
            return answer_for(game, legal[0]) if len(legal) == 1 else None
        if asked.kind not in _DEALINGS or prompts.has_stepped_in(game):
            return None
        can_build = any(move.kind == moves.BUILD for move in legal_moves(self.box, game))
        return None if can_build and not self.is_person(next_to_roll(game)) else {"do": "done"}

    def is_within_roll(self, step: Step[State]) -> bool:
        return question(step.state.game).kind not in _BETWEEN_ROLLS

    def correction(self, position: Position) -> Answer:
        """Names are kept with the seats."""
        nameless = with_names(position, [""] * len(position.players))
        return {"do": "correct", "position": msgspec.to_builtins(nameless, str_keys=True)}

    def _by_chance(self, state: State, rng: Random) -> Move:
        """Until every card has come up the deck's order is unknown. After that it repeats."""
        legal, asked = legal_moves(self.box, state.game), question(state.game)
        if asked.kind == asks.ASK_DEAL:
            return rng.choice(legal)
        deck = self.box.squares[asked.square].deck
        unseen = [move for move in legal if (deck, move.number) not in state.seen]
        top = move_of(moves.DRAW, top_card(self.box, state.game, deck))
        return rng.choice(unseen) if unseen else top

    def _made(
        self, step: Step[State], state: State, game: Game, move: Move, faces: tuple[int, ...] = ()
    ) -> Step[State]:
        asked, roll, seen = duplicate(question(game)), state.roll, state.seen
        answer = answer_for(game, move, faces)
        is_throw = asked.kind == asks.ASK_THROW and move.kind != moves.STEP_IN
        leaves_jail = asked.kind == asks.ASK_LEAVE_JAIL and move.kind == moves.YES
        has_left_jail = not roll.faces and any(each.kind == ev.FREED for each in roll.events)
        opens = leaves_jail or (is_throw and not has_left_jail)
        if opens:
            roll = InHand(asked.seat, game.round, state.position)
        if move.kind == moves.DRAW:
            seen |= {(self.box.squares[asked.square].deck, move.number)}
        if answer["do"] == "refuse" and self.is_person(asked.seat):
            roll = replace(roll, refusals=roll.refusals + 1)
        asides = tuple((len(roll.events), words) for words in self._asides(asked, move, faces))
        apply(self.box, game, move)
        events, told, position = tuple(game.log[: game.noted]), step.length, state.position
        rolls: tuple[Roll, ...] = ()
        if events or asides:
            position = self._position(game)
            if roll.is_told:  # its line of the story is written again
                told -= 1
            faces = faces if is_throw else roll.faces
            roll = replace(
                roll, faces=faces, events=roll.events + events, asides=roll.asides + asides
            )
            rolls, roll = (self._told(roll, game, position),), replace(roll, is_told=True)
        state = State(_put_away(game), position, roll, state.minds, seen)
        return replace(self._step(answer, state, told, rolls), opens_roll=opens)

    def _asides(self, asked: Task, move: Move, faces: tuple[int, ...]) -> tuple[str, ...]:
        name = self.names[asked.seat]
        if asked.kind == asks.ASK_THROW_FOR_RENT:
            return (f"The throw for the rent is {sum(faces)}.",)
        is_refusal = asked.kind == asks.ASK_ANSWER and move.kind == moves.NO
        if is_refusal and (self.is_person(asked.seat) or self.is_person(asked.other)):
            return (f"{name} turns down an offer from {self.names[asked.other]}.",)
        return ()

    def _told(self, roll: InHand, game: Game, position: Position) -> GameRoll:
        narrator, events = Narrator(self.board, roll.was), roll.events
        rolls_again = question(game).kind == asks.ASK_THROW and game.rolls_this_turn > 0
        remark = sentence(narrator.remark(events)) or movement_remark(events, rolls_again)
        shown, cards = movements(self.board, roll.was.players[roll.seat].square, events)
        sentences, done = [], 0
        for place, aside in (*dict.fromkeys(roll.asides), (len(events), "")):
            sentences += [narrator.tell(roll.faces, events[done:place]), aside]
            done = place
        words = " ".join(filter(None, sentences))
        heard = roll.seat, roll.round, roll.faces, shown, _squares(position), words, remark, cards
        return GameRoll(*heard, position=position, worths=self._worths(game))

    def _corrected(self, step: Step[State], given: Position | None) -> Step[State]:
        if given is None:
            raise BoardError('A correction needs a "position"')
        state = step.state
        game = corrected(self.board, self.box, state.game, state.position, given)
        now, round_ = self._position(game), max(game.round, 1)
        words = correction_words(self.board, state.position, now)
        heard = now.turn, round_, (), (), _squares(now), words
        line = GameRoll(*heard, position=now, worths=self._worths(game))
        mover = game.turn if game.round else game.first
        state = State(_put_away(game), now, InHand(mover, round_, now), state.minds, state.seen)
        made = self._step(
            self.correction(given), state, step.length, (line,) if step.length else ()
        )
        return replace(made, is_correction=True)

    def _step(
        self, answer: Answer, state: State, told: int, rolls: tuple[Roll, ...]
    ) -> Step[State]:
        asked = question(state.game)
        asking: Asking = "chance" if moves.is_for_chance(state.game) else "decision"
        asking = "throw" if asked.kind == asks.ASK_THROW else asking
        ending = self._ending(state.game)
        return Step(answer, state, max(asked.seat, 0), asking, told, rolls, ending)

    def _ending(self, game: Game) -> str:
        """Only computers give up at the cap on rounds."""
        if winners := [self.names[seat] for seat, each in enumerate(game.players) if each.won]:
            how = " as the richest" if game.playing > 1 else ""
            verb = "tie" if len(winners) > 1 else "wins"
            return f"{listed(winners)} {verb}{how} in round {game.round:,}"
        if question(game).kind not in _BETWEEN_ROLLS:
            return ""
        if game.rolls >= MAX_ROLLS:
            return f"Cut off after {MAX_ROLLS:,} rolls"
        left = [seat for seat, each in enumerate(game.players) if not each.bankrupt]
        cap = game.round if any(map(self.is_person, left)) else self.terms.cap
        rounds = count(min(game.round, cap), "round")
        return "" if goes_on(game, cap) else f"Nobody has won after {rounds}"

    def _position(self, game: Game) -> Position:
        position = position_in(self.board, game, next_to_roll(game))
        return with_names(position, [seat.name for seat in self.seats])

    def _worths(self, game: Game) -> tuple[float, ...]:
        return tuple(worth(self.box, game, seat) for seat in range(game.seats))


def seats_of(board: MonopolyBoard, chosen: Sequence[Seat], style: str | None) -> tuple[Seat, ...]:
    """Those that are chosen, or else all in one style. A name in the position comes first."""
    players = position_of(board).players
    seats = zip(seats_for(chosen, len(players), style), players, strict=True)
    return tuple(Seat(player.name or seat.name, seat.style) for seat, player in seats)


def opened(game: Game) -> Game:
    """A copy that moves can be made in."""
    game = duplicate(game)
    game.agenda += [Task() for _ in range(LONGEST_AGENDA - len(game.agenda))]
    game.is_recorded, game.log = True, [ev.Event() for _ in range(MOST_EVENTS)]
    return game


def _put_away(game: Game) -> Game:
    game.agenda, game.is_recorded, game.log, game.noted = game.agenda[: game.tasks], False, [], 0
    return game


def _squares(position: Position) -> tuple[int, ...]:
    return tuple(player.square for player in position.players)
