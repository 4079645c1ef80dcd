"""All that the views of one open board know: each reads this, changes it, and is told of changes.

Data goes one way round: gesture, new board, document, job, analysis, views.
"""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Generic, TypeVar, cast

from PySide6.QtCore import QObject, Signal

from core.board import Board
from core.shortening import Limit
from core.story import Story
from gui.model.document import Document
from gui.model.figure import NOTHING, Squares
from gui.model.jobs import Jobs
from gui.model.live import Feed, Live, Question
from gui.model.overlay import PLAIN, NamedFigures, Overlay
from gui.model.playback import Playback

B = TypeVar("B", bound=Board)
A = TypeVar("A")


class Model(QObject, Generic[B, A]):
    """`analysis` is of the board shown; `committed` is of the board without any preview."""

    overlay_names: ClassVar[Mapping[str, str]]
    page_overlays: ClassVar[Mapping[str, str]]  # an overlay comes and goes with its page
    paste_hint: ClassVar[str] = ""
    limit = Limit(90)  # the time that there is for a game

    changed = Signal()  # anything that `refresh` was called for
    marked = Signal()  # only what is laid over the board, or lit
    selected = Signal()
    clicked = Signal(int)  # a square, for a page that takes clicks
    said = Signal(str)
    said_at = Signal(int, str)  # a refusal, beside its square
    field_wanted = Signal(str)
    interrupted = Signal()  # any gesture must end

    def __init__(self, document: Document, jobs: Jobs, analyse: Callable[[Any], A]) -> None:
        super().__init__(document)
        self.document, self.jobs, self._analyse = document, jobs, analyse
        self.analysis = self.committed = analyse(document.board)
        self._shown = self._edited = document.board
        self.live = Live(jobs, self)
        self.playback = Playback(jobs, self.game_to_play, self)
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
        self.playback.changed.connect(self.refresh)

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

    def game_to_play(self, seed: int) -> Callable[[], Story]:
        raise NotImplementedError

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
        if page in self.page_overlays or self.overlay_name == self.page_overlays.get(left):
            self._set_overlay(self.page_overlays.get(page))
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
        self.playback.clear()

    def _on_edited(self) -> None:
        before, self._edited = self._edited, self.document.board
        if self.document.board != self._shown:
            self._shown, self.analysis = self.document.board, self._analyse(self.document.board)
        self.committed = self.analysis
        if self.overlay_name not in self.overlays_offered():
            self._set_overlay(None)
        if not before.plays_like(self.document.board):
            if self.playback.done or self.playback.time:
                self.said.emit("The board changed, so the game was put away.")
            self.playback.clear()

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
