"""All that the views of one open board know: each reads this, changes it, and is told of changes.

Data goes one way round: gesture, new board, document, job, analysis, views.
"""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, ClassVar, Generic, TypeVar, cast

from PySide6.QtCore import QObject, Signal

from core.board import Board
from core.playing.game import PlayedGame
from core.playing.prompt import Option
from core.playing.referee import Step
from core.playing.verdicts import Highlight, chance_label
from core.shortening import Limit
from core.story import Story
from gui.model.chances import Hint, hints
from gui.model.document import Document
from gui.model.figure import NOTHING, Squares
from gui.model.host import Host
from gui.model.jobs import Jobs
from gui.model.live import Feed, Live, Question
from gui.model.overlay import PLAIN, NamedFigures, Overlay
from gui.model.play import Play
from gui.model.playback import Playback
from gui.model.turn import Turn, turn_in

B = TypeVar("B", bound=Board)
A = TypeVar("A")

THIS_GAME, REVIEW = "This game", "Review"


class Model(QObject, Generic[B, A]):
    """`analysis` is of the board shown; `committed` is of the board without any preview."""

    overlay_names: ClassVar[Mapping[str, str]]
    page_overlays: ClassVar[Mapping[str, str]]  # an overlay comes and goes with its page
    paste_hint: ClassVar[str] = ""
    play_pages: ClassVar[tuple[str, ...]] = (THIS_GAME, REVIEW)
    limit = Limit(90)  # the time that there is for a game

    changed = Signal()  # anything that `refresh` was called for
    marked = Signal()  # only what is laid over the board, or lit
    moved = Signal()  # the pawns, on every frame
    selected = Signal()
    clicked = Signal(int)  # a square, for a page that takes clicks
    said = Signal(str)
    said_at = Signal(int, str)  # a refusal, beside its square
    field_wanted = Signal(str)
    board_wanted = Signal()  # to have the focus
    interrupted = Signal()  # any gesture must end

    def __init__(
        self, document: Document, jobs: Jobs, analyse: Callable[[Any], A], host: Host[B]
    ) -> None:
        super().__init__(document)
        self.document, self.jobs, self._analyse = document, jobs, analyse
        self.analysis = self.committed = analyse(document.board)
        self._shown = self._edited = document.board
        self.play = Play(document, jobs, host, self)
        self.gives_hints = False
        self._hint: Hint | None = None
        self.live = Live(jobs, self)
        self.page = ""
        self.overlay_name: str | None = None
        self.overlay = PLAIN
        self.lit = self.pointed = self.trapped = NOTHING  # from a chart; on the board; by rule
        self._overlay_feed = Feed(
            self.overlay_wanted,
            self._show_overlay,
            lambda reason: self._show_overlay(Overlay(reason)),
            self._dim_overlay,
        )
        self.live.add(self._overlay_feed)
        document.edited.connect(self._on_edited)
        document.changed.connect(self._follow)
        document.played.connect(self._follow_record)
        self.play.changed.connect(self.refresh)
        self.play.said.connect(self.said)
        self.play.playback.moved.connect(self.moved)
        self._hints = self.live.add(Feed(self._ask_hint, self._take_hint), "Working out a hint")

    @property
    def board(self) -> B:
        return cast(B, self.document.board)

    @property
    def previewing(self) -> bool:
        return self.analysis is not self.committed

    @property
    def pawns_placed(self) -> bool:
        """Whether the pawns stand where the user put them, so belong in a picture."""
        raise NotImplementedError

    def starts(self) -> tuple[int, ...]:
        """Where the pawns stand before a game."""
        raise NotImplementedError

    @property
    def playback(self) -> Playback:
        """The one that the board shows."""
        return self.play.playback

    @property
    def is_on_play(self) -> bool:
        return self.page in self.play_pages

    @property
    def turn(self) -> Turn:
        return turn_in(self.play, partial(self.open, REVIEW))

    @property
    def hint(self) -> Hint | None:
        """For the question that is shown: one that was asked for, or a review's better move."""
        game, hint = self.play.game, self._hint
        is_wanted = self.gives_hints or self.play.visited is not None
        return hint if game and hint and is_wanted and hint.step is self._step_asked() else None

    @property
    def awaits_hint(self) -> bool:
        return self._ask_hint() not in (None, self._hints.answered)

    def lit_options(self) -> list[tuple[Option, str]]:
        """The answers that can be given on the board, each with its hint, the best first."""
        game, step, hint = self.play.game, self._step_asked(), self.hint
        if not (game and step and self.playback.has_caught_up and self.page in (THIS_GAME, REVIEW)):
            return []
        prompt = (step is game.now and game.prompt) or game.referee.prompt(step)
        options = [each for each in prompt.options if each.squares]
        ranked = [answer for answer, _ in hint.labels] if hint else []
        if self.play.visited is not None:
            options = [each for each in options if each.answer in ranked]
        options.sort(key=lambda each: [*ranked, each.answer].index(each.answer))
        return [(each, hint.label(each.answer) if hint else "") for each in options]

    def choose(self, option: Option) -> None:
        """One of the `lit_options`."""
        if self.turn.seat is not None:
            self.open(THIS_GAME)
            self.play.answer(option.answer, option.menu or "Move")

    def press(self) -> None:
        """The big button, or Space."""
        if self.page != THIS_GAME:
            is_under_way = self.play.game and self.play.game.has_begun and self.play.has_people
            self.open(THIS_GAME)
            if is_under_way or self.playback.playing:
                return
        self.turn.press()

    def toggle(self) -> None:
        """Let the game run, or pause it."""
        if self.playback.playing or not self.playback.has_caught_up:
            self.playback.toggle()
        else:
            self.press()

    def new_game(self) -> None:
        self.play.new_game()

    def toggle_hints(self) -> None:
        self.gives_hints = not self.gives_hints
        self._hints.forget()
        self.refresh()

    def visit(self, moment: Highlight) -> None:
        if game := self.play.game:
            weighed = (moment.slip.best, moment.slip.given) if moment.slip else ()
            labels = tuple((each.answer, chance_label(each, moment.seat)) for each in weighed)
            self._hint = Hint(game.steps[moment.step], moment.words, labels)
            self._hints.forget()
            self.play.visit(moment.step)

    def next_to_roll(self, game: PlayedGame) -> int:
        return game.now.seat

    def give_turn(self, seat: int) -> None:
        raise NotImplementedError

    def whole_story(self) -> Callable[[], Story]:
        """A function that a worker can call for the story of the game on the board."""
        return self.play.whole_story()

    def overlays_offered(self) -> Mapping[str, str]:
        """Those of `overlay_names` that have a meaning for the board."""
        return self.overlay_names

    def overlay_question(self, name: str) -> Question[Overlay]:
        raise NotImplementedError

    def figures(self) -> NamedFigures:
        """The named figures that depend on settings, with those that are on screen."""
        return {}

    def paste(self, text: str) -> bool:
        """Take pasted text that is no board as an edit, if there is a place for it."""
        return False

    def select_all(self) -> None:
        """Where more than one thing on the board can be selected."""

    def refresh(self) -> None:
        """Call after changing anything that a view or a question depends on."""
        self.changed.emit()
        self.live.refresh()

    def open(self, page: str) -> None:
        left, self.page = self.page, page
        if page not in (THIS_GAME, left):
            self.play.halt()
        if page in self.page_overlays or self.overlay_name == self.page_overlays.get(left):
            name = self.page_overlays.get(page)
            self._set_overlay(name if name in self.overlays_offered() else None)
        self.refresh()

    def choose_overlay(self, name: str | None) -> None:
        self._set_overlay(name)
        if page := next((page for page, its in self.page_overlays.items() if its == name), None):
            self.open(page)
        self.refresh()

    def overlay_wanted(self) -> Question[Overlay] | None:
        return self.overlay_question(self.overlay_name) if self.overlay_name else None

    def mark(self, **marks: Squares) -> None:
        """Set `lit`, `pointed` or `trapped`."""
        for name, squares in marks.items():
            if squares != getattr(self, name):
                setattr(self, name, squares)
                self.marked.emit()

    def come_to_rest(self) -> None:
        """End any gesture or preview, so that what is shown is the document."""
        self.interrupted.emit()
        self.document.preview(None)

    def close(self) -> None:
        self.come_to_rest()
        self.live.close()
        self.blockSignals(True)
        self.play.close()

    def _on_edited(self) -> None:
        self._edited = self.document.board
        if self.document.board != self._shown:
            self._shown, self.analysis = self.document.board, self._analyse(self.document.board)
        self.committed = self.analysis
        if self.overlay_name not in self.overlays_offered():
            self._set_overlay(None)
        self.play.follow()

    def _follow_record(self) -> None:
        self.play.follow()
        self.refresh()

    def _step_asked(self) -> Step[Any] | None:
        """The one that is visited, or at which a person is asked."""
        game, visited = self.play.game, self.play.visited
        if game and visited is not None:
            return game.steps[visited]
        return game.now if game and game.prompt and not self.play.is_looking_back else None

    def _ask_hint(self) -> Question[Hint] | None:
        game, judge, step = self.play.game, self.play.judge, self._step_asked()
        is_wanted = self.gives_hints and self.page == THIS_GAME and self.play.visited is None
        if game and judge and step and is_wanted and step.asking == "decision":
            return Question(hints, game, judge)
        return None

    def _take_hint(self, hint: Hint) -> None:
        self._hint = hint
        self.refresh()

    def _follow(self) -> None:
        if (shown := self.document.shown) != self._shown:
            self._shown = shown
            self.analysis = self.committed if shown == self._edited else self._analyse(shown)
        self.refresh()

    def _set_overlay(self, name: str | None) -> None:
        if name != self.overlay_name:
            self.overlay_name = name
            self._overlay_feed.forget()
            self._show_overlay(PLAIN)

    def _show_overlay(self, overlay: Overlay) -> None:
        self.overlay = overlay
        self.marked.emit()

    def _dim_overlay(self, stale: bool) -> None:
        if stale:
            self._overlay_feed.forget()
            self._show_overlay(Overlay("Updating…"))
