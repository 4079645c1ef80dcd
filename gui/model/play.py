"""The game being played in the window: who sits, what has happened, and what is being shown.

A game in which a person sits is part of the document, so it is saved, recovered and undone like
any edit. One that plays by itself is kept only here.
"""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, Signal

from core.board import Board, Seat
from core.errors import BoardError
from core.playing.game import PlayedGame, has_people, replayed
from core.playing.prompt import Answer
from core.playing.review import Judge
from core.story import Story
from gui.model.document import Document, Record
from gui.model.host import Host
from gui.model.jobs import Job, Jobs
from gui.model.playback import INSTANT, Playback

_ROLLS_AT_ONCE = 100  # when they are not shown one by one
_SEEDS = 1_000_000


@dataclass(frozen=True)
class _SetOut:
    """A record, replayed on a board."""

    host: Host[Any]
    board: Board
    game: PlayedGame
    judge: Judge
    problem: str = ""


class Play(QObject):
    """`game` is made on a worker when it is first wanted, and what is asked meanwhile waits."""

    changed = Signal()
    said = Signal(str)
    refused = Signal(str)

    def __init__(self, document: Document, jobs: Jobs, host: Host[Any], parent: QObject) -> None:
        super().__init__(parent)
        self._document, self._jobs, self.host = document, jobs, host
        self.playback = Playback(self)
        self.game: PlayedGame | None = None
        self.judge: Judge | None = None
        self.seed = secrets.randbelow(_SEEDS)
        self.problem = ""  # why the game, or the rest of a saved one, cannot be played
        self.visited: int | None = None  # a step that is shown in place of the present
        self.confirm_ending: Callable[[], bool] = lambda: True
        self._followed = document.board, document.record
        self._set_out: WeakKeyDictionary[Record, _SetOut] = WeakKeyDictionary()
        self._job: Job | None = None
        self._waiting: list[Callable[[PlayedGame], object]] = []
        self._deals = True  # the app draws the cards, unless the last dice were real
        self._is_skipping = False
        document.carry = self._carry
        self.playback.changed.connect(self._go_on)

    @property
    def board(self) -> Board:
        return self._document.board

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self.host.seats(self.board, self._document.record.seats)

    @property
    def has_people(self) -> bool:
        return has_people(self.seats)

    @property
    def has_choices(self) -> bool:
        return len(self.host.styles(self.board)) > 1

    @property
    def is_looking_back(self) -> bool:
        playback = self.playback
        is_paused_in_last_roll = playback.time > 0 and playback.done == playback.length - 1
        is_up_to_date = playback.has_caught_up or playback.playing or is_paused_in_last_roll
        return self.visited is not None or not is_up_to_date

    @property
    def shown_step(self) -> int:
        """The step of the game that the board shows."""
        if self.visited is not None:
            return self.visited
        return self.game.step_after(self.playback.done) if self.game else 0

    def prepare(self) -> None:
        if not (self.game or self._job or self.problem):
            self._replay(self.board, self.seats, self._document.record.played, is_saved=True)

    def when_ready(self, act: Callable[[PlayedGame], object]) -> None:
        if self.game:
            act(self.game)
            return
        self._waiting.append(act)
        self.problem = ""
        self.prepare()

    def use(self, host: Host[Any]) -> None:
        self.host = host
        self._put_away()

    def judge_afresh(self) -> None:
        """Begin again with a new judge, once better figures can be had."""
        self._set_out.clear()
        if self.game:
            self.judge = self.host.judge(self.game.referee)

    def follow(self) -> None:
        """Catch up with an edit, an undo or a redo."""
        (board, record), document = self._followed, self._document
        self._followed = document.board, document.record
        if record is document.record and board.plays_like(document.board):
            return
        if self.game and self.game.has_begun and not self.game.has_people:
            self.said.emit("The board changed, so the game was put away.")
        known = self._set_out.get(document.record)
        is_of_use = known and known.host == self.host
        if known and is_of_use and self.host.keeps_referee(known.board, document.board):
            self.judge, self.problem = known.judge, known.problem
            self._jump_to(self.host.game_at(known.game, document.board))
        else:
            self._put_away()

    def sit(self, seats: Sequence[Seat]) -> None:
        """A game under way goes on with the new players, from what has been shown."""
        if tuple(seats) != self.seats:
            self.when_ready(partial(self._sit, tuple(seats)))

    def change_seat(self, seat: int, change: Callable[[Seat], Seat]) -> None:
        def sit(_: PlayedGame) -> None:
            self.sit([change(each) if n == seat else each for n, each in enumerate(self.seats)])

        self.when_ready(sit)

    def new_game(self, seed: int | None = None) -> None:
        self.when_ready(partial(self._new_game, seed))

    def answer(self, answer: Answer, words: str) -> None:
        if game := self.game:
            self._make(words, lambda: game.answered(answer))

    def throw(self, faces: Sequence[int]) -> None:
        """Take dice that were really thrown. After them, the app asks which cards were drawn."""
        if game := self.game:
            self._deals = False
            self._make("Roll", lambda: game.thrown(faces))

    def leave_it(self, words: str) -> None:
        """The app answers for the person who is asked."""
        if not (game := self.game) or self._job:
            return
        if game.now.asking == "decision":
            self._think(partial(game.acted, self.seed), lambda g: self._make(words, lambda: g))
        else:
            self._deals = True
            self._make(words, partial(game.acted, self.seed))

    def correct(self, correction: Callable[[PlayedGame], Answer]) -> None:
        self.when_ready(partial(self._correct, correction))

    def take_back(self) -> None:
        if self.game and not self.game.is_untouched:
            self._rewind("Take back", self.game.taken_back())

    def play_on_from_here(self) -> None:
        if self.game:
            self._rewind("Play on from here", self.game.up_to(self.shown_step))
            self.resume()

    def visit(self, step: int) -> None:
        if self.game:
            self._stop_thinking()
            story, self.visited = self.game.up_to(step).story, step
            self.playback.show(story, len(story.rolls))

    def resume(self) -> None:
        """Go on from the present."""
        self.when_ready(self._resume)

    def halt(self) -> None:
        """Stop the computers. People are left at the present, and not in the middle of a move."""
        if self.has_people and not self.is_looking_back and not self.playback.has_caught_up:
            self.playback.seek(self.playback.length)
        self.playback.pause()

    def skip(self) -> None:
        """On to the next question for a person, without showing the computers' rolls."""
        self._is_skipping = True
        self.playback.catch_up()

    def whole_story(self) -> Callable[[], Story]:
        """For a worker: a game with people as far as it has gone, and any other to its end."""
        document, game, seed = self._document, self.game, self.seed
        set_out = partial(_set_out, self.host, document.board, self.seats, document.record.played)
        board, host = document.board, self.host

        def story() -> Story:
            found = game or host.game_at(set_out().game, board)
            return found.story if found.has_people else found.played_on(seed).story

        return story

    def close(self) -> None:
        self.blockSignals(True)
        self._put_away()

    def _carry(self, before: Board, after: Board, record: Record) -> Record:
        """What becomes of the record in an edit of the board."""
        if self.host.keeps_game(before, after):
            return record
        has_begun = self.game is None or self.game.has_begun
        if record.played and has_begun and not self.confirm_ending():
            raise BoardError("The board was left as it is, and the game goes on")
        seats = self.host.seats(after, record.seats) if record.seats else ()
        return record if (seats, ()) == (record.seats, record.played) else Record(seats)

    def _replay(
        self, board: Board, seats: Sequence[Seat], played: Sequence[object], is_saved: bool
    ) -> None:
        work = partial(_set_out, self.host, board, seats, played)
        self._think(work, partial(self._begin, is_saved), "Setting out the game")

    def _begin(self, is_saved: bool, found: _SetOut) -> None:
        document, game = self._document, found.game
        self.judge, self.problem = found.judge, found.problem
        if is_saved:
            self._set_out[document.record] = found
            try:
                game = self.host.game_at(game, document.board)
            except BoardError as error:
                self.problem = self.problem or f"The saved game does not fit the position. {error}"
            board = self.host.board_at(document.board, game)
            if document.record.played and not self.problem and board != document.board:
                self._followed = board, document.record
                document.put(board, document.record)
        self._jump_to(game)
        if self.problem:
            self.refused.emit(self.problem)
        while self._waiting and self.game:
            self._waiting.pop(0)(self.game)

    def _sit(self, seats: tuple[Seat, ...], game: PlayedGame) -> None:
        game = game if game.has_people else game.up_to(self.shown_step)
        board, is_kept = self._document.board, has_people(seats) or game.has_people
        if is_kept:
            board = self.host.board_at(board, game)
        record = Record(seats, game.played if is_kept and not game.is_untouched else ())
        board = self.host.board_for(board, seats)
        self._followed = board, record
        self._put_away(keeps_story=True)
        self._replay(board, seats, game.played, is_saved=is_kept)
        self._document.play("Change the seats", board, record)

    def _new_game(self, seed: int | None, game: PlayedGame) -> None:
        document, opening = self._document, game.up_to(0)
        if game.has_people or document.record.played:
            self._rewind("New game", opening)
            if not game.is_untouched:
                self.said.emit("A new game. Undo brings the last one back.")
        else:
            self._jump_to(self.host.game_at(opening, document.board))
        self.seed = secrets.randbelow(_SEEDS) if seed is None else seed
        self.changed.emit()

    def _correct(self, correction: Callable[[PlayedGame], Answer], game: PlayedGame) -> None:
        if not game.has_people:
            game = game.up_to(self.shown_step)
        elif self.is_looking_back:
            self.refused.emit("Go back to the game first, or play on from here.")
            return
        try:
            self._rewind("Correct by hand", game.answered(correction(game)))
        except BoardError as error:
            self.refused.emit(str(error))

    def _resume(self, game: PlayedGame) -> None:
        self._jump_to(game)
        self.playback.run()

    def _rewind(self, words: str, game: PlayedGame) -> None:
        """Go back to an earlier game with new dice, or the same rolls would come again."""
        self.seed = secrets.randbelow(_SEEDS)
        self._jump_to(game := game.settled(self.seed, deals=False))
        if game.has_people or self._document.record.played:
            self._keep(words, game)

    def _make(self, words: str, answered: Callable[[], PlayedGame]) -> None:
        try:
            game = answered().settled(self.seed, self._deals)
        except BoardError as error:
            self.refused.emit(str(error))
            return
        self._stop_thinking()
        self.playback.seek(self.playback.length)
        self._advance(game, words)
        self.playback.run()

    def _advance(self, game: PlayedGame, words: str = "") -> None:
        self.game = game
        if game.has_people:
            self._keep(words, game)
        self.playback.extend(game.story)
        if self._is_skipping:
            self.playback.catch_up()

    def _keep(self, words: str, game: PlayedGame) -> None:
        """Put the game in the document, as a step of Undo. With no `words` it joins the last."""
        assert self.judge
        record = Record(game.referee.seats, game.played)
        board = self.host.board_at(self._document.board, game)
        self._set_out[record] = _SetOut(self.host, board, game, self.judge)
        self._followed, self.problem = (board, record), ""
        self._document.play(words or "Play on", board, record, joins=not words)

    def _jump_to(self, game: PlayedGame) -> None:
        self._stop_thinking()
        game = game.settled(self.seed, deals=False)
        self.game, self.visited = game, None
        self.playback.show(game.story, game.now.length)

    def _go_on(self) -> None:
        """When all has been shown, a computer takes its turn, or a person is waited for."""
        game, playback = self.game, self.playback
        self._is_skipping &= playback.playing
        if game and playback.playing and self.visited is not None:
            self.visited = None
            playback.extend(game.story)
        elif game and playback.playing and playback.has_caught_up and not self._job:
            if game.prompt:
                playback.pause()
                return
            rolls = _ROLLS_AT_ONCE if self._is_skipping or playback.speed == INSTANT else 1
            self._think(partial(game.played_on, self.seed, rolls), self._advance_unless_paused)
        self.changed.emit()

    def _advance_unless_paused(self, game: PlayedGame) -> None:
        if self.playback.playing:
            self._advance(game)

    def _think(
        self, work: Callable[[], Any], then: Callable[[Any], object], title: str = "Playing"
    ) -> None:
        def deliver(found: object) -> None:
            self._job = None
            then(found)

        def fail(reason: str) -> None:
            self._job, self._waiting = None, []
            self.problem = "" if self.game else reason
            self.playback.pause()
            self.refused.emit(reason)
            self.changed.emit()

        def finish() -> None:
            if job is self._job and job.cancelled:
                fail("Cancelled.")

        self._stop_thinking()
        job = self._job = self._jobs.once(title, work, deliver, fail)
        job.finish = finish

    def _stop_thinking(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = None

    def _put_away(self, keeps_story: bool = False) -> None:
        self._stop_thinking()
        self.game = self.judge = self.visited = None
        self.problem = ""
        if keeps_story:
            self.playback.pause()
        else:
            self.playback.show(None, 0)


def _set_out(
    host: Host[Any], board: Board, seats: Sequence[Seat], played: Sequence[object]
) -> _SetOut:
    referee = host.referee(board, seats)
    game, problem = replayed(referee, played)
    return _SetOut(host, board, game, host.judge(referee), problem)
