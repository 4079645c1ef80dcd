"""One game's part of the window: inspector, board and answers, kept in step with the document.

Data goes one way round: gesture, new board, document, job, analysis, views.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar, Generic, Protocol, TypeVar

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtWidgets import QSplitter, QWidget

from core.files.boardfile import AnyBoard
from core.story import Story
from gui.board import motion
from gui.board.scene import Scene
from gui.board.transport import Transport
from gui.board.view import BoardView
from gui.export.game_kind import GameKind
from gui.kit.commands import Command
from gui.kit.widgets import column, holding
from gui.model.document import Document
from gui.model.figure import Headline, Squares
from gui.model.jobs import Jobs
from gui.model.live import Feed, Live, Question
from gui.model.overlay import PLAIN, Overlay
from gui.model.playback import Playback
from gui.workspace.answers import Answers
from gui.workspace.inspector import Inspector
from gui.workspace.panel import Panel


class Analysis(Protocol):
    @property
    def board(self) -> AnyBoard: ...


A = TypeVar("A", bound=Analysis)

_WIDTHS = [264, 622, 480]


class Workspace(QSplitter, Generic[A]):
    """`analysis` is of the board shown; `settled` is of the board without any preview."""

    game: ClassVar[GameKind]
    panel_kinds: ClassVar[Sequence[type[Panel]]]
    overlay_names: ClassVar[Mapping[str, str]]
    hint: ClassVar[str]
    paste_hint: ClassVar[str] = ""

    said = Signal(str)
    hinted = Signal(str)
    game_changed = Signal()  # the board was edited in more than its words
    overlay_chosen = Signal(object)
    save_wanted = Signal()
    menu_wanted = Signal(QPoint)

    def __init__(self, document: Document, jobs: Jobs) -> None:
        super().__init__(handleWidth=1, childrenCollapsible=False)
        self.document, self.jobs = document, jobs
        self.live = Live(jobs, self)
        self.analysis: A = self.game.analyse(document.board)
        self.settled = self.analysis
        self.overlay: str | None = None
        self.panel: Panel | None = None
        self.panels: dict[str, Panel] = {}
        self.playback = Playback(jobs, self.author, self)
        self.transport = Transport(self.playback)
        self.view = self.make_view()
        self.inspector = self.make_inspector()
        self.answers = Answers([kind.title for kind in self.panel_kinds], self.open_panel)
        middle = column(self.view, self.transport, gap=0)
        middle.setStretch(0, 1)
        for part in (self.inspector, holding(middle), self.answers):
            self.addWidget(part)
        self.reset_layout()
        self._overlay_feed = Feed(
            self._pose_overlay, self.view.show_overlay, self._refuse_overlay, self._dim_overlay
        )
        self._early_feed = Feed(
            self.early_headline_question,
            self._show_early,
            self._refuse_headline,
            self._dim_headline,
        )
        self._headline_feed = Feed(
            self.headline_question, self._show_headline, self._refuse_headline, self._dim_headline
        )
        self.live.feeds += [self._early_feed, self._headline_feed, self._overlay_feed]
        document.changed.connect(self._on_changed)
        document.edited.connect(self._on_edited)
        self.playback.moved.connect(self.show_pawns)
        self.playback.changed.connect(self.refresh)
        self.view.first_painted.connect(self.live.wake, Qt.ConnectionType.QueuedConnection)
        self.view.pointed.connect(self._on_pointed)
        self.inspector.sync()

    @staticmethod
    def new_board(parent: QWidget) -> AnyBoard | None:
        raise NotImplementedError

    def make_view(self) -> BoardView:
        raise NotImplementedError

    def make_inspector(self) -> Inspector:
        raise NotImplementedError

    def overlay_question(self, name: str) -> Question[Overlay] | None:
        raise NotImplementedError

    def starts(self) -> tuple[int, ...]:
        """Where the pawns stand before a game."""
        raise NotImplementedError

    def commands(self) -> Sequence[Command | None]:
        """The Board menu."""
        raise NotImplementedError

    def tools(self) -> Sequence[Command]:
        """What the toolbar offers for this game."""
        return ()

    def paste(self, text: str) -> bool:
        """Take pasted text that is no board as an edit, if there is a place for it."""
        return False

    def headline_question(self) -> Question[Headline]:
        own = self.panel.headline() if self.panel else None
        return own or Question(self.game.headline, self.analysis)

    def early_headline_question(self) -> Question[Headline] | None:
        """Something quick to say first, where the whole headline may take a while."""
        return None

    def author(self, seed: int) -> Callable[[], Story]:
        return Question(self.game.story, self.settled, seed)

    def board_source(self) -> Callable[[], Scene]:
        """How to get the board, with its overlay, for export."""
        self.come_to_rest()
        art, question = self.view.art, self._pose_overlay()
        pawns = self.view.moment.pawns if self.playback.done else ()
        plain = Question(self.game.picture, "board", self.settled)
        return lambda: Scene(art, question() if question else Overlay(table=plain().table), pawns)

    def come_to_rest(self) -> None:
        """End any gesture or preview, so that what is shown is the document."""
        self.view.abandon()
        self.document.preview(None)

    def begin(self) -> None:
        self.open_panel(self.panel_kinds[0].title)
        self.show_pawns()

    def open_panel(self, title: str) -> None:
        if title not in self.panels:
            kind = next(kind for kind in self.panel_kinds if kind.title == title)
            self.panels[title] = panel = kind(self)
            panel.pane.pointed.connect(self.view.light)
            panel.pane.save_wanted.connect(self.save_wanted)
            panel.pane.menu_wanted.connect(self.menu_wanted)
            self.answers.stack.addWidget(panel)
            self.live.feeds.append(panel.feed)
        before, self.panel = self.panel, self.panels[title]
        self.answers.stack.setCurrentWidget(self.panel)
        self.answers.mark(title)
        self.hinted.emit(self.panel.hint or self.hint)
        if self.panel.overlay or (before and before.overlay and before.overlay == self.overlay):
            self.choose_overlay(self.panel.overlay)
        self.refresh()
        self.panel.feed.dim(self.panel.feed.stale)

    def choose_overlay(self, name: str | None) -> None:
        """An overlay that a panel steers brings that panel up."""
        if name != self.overlay:
            self.overlay = name
            self.view.show_overlay(PLAIN)
            self._overlay_feed.forget()
            self.overlay_chosen.emit(name)
            if name and (kind := next((k for k in self.panel_kinds if k.overlay == name), None)):
                self.open_panel(kind.title)
        self.refresh()

    def refresh(self) -> None:
        if self.panel:
            self.panel.sync()
        self.live.refresh()

    def show_pawns(self) -> None:
        playback, art = self.playback, self.view.art
        if playback.story:
            moment = motion.moment_in(art, playback.story, playback.done, playback.time)
        else:
            moment = motion.Moment(motion.standing(art, self.starts()))
        self.view.show_moment(moment)
        self.transport.dice.show_moment(moment)

    def reset_layout(self) -> None:
        for index, stretch in enumerate((0, 3, 2)):
            self.setStretchFactor(index, stretch)
        self.setSizes(_WIDTHS)

    def retire(self) -> None:
        """Let go of the document, before being replaced."""
        self.view.abandon()
        self.live.feeds.clear()
        self.panel = None
        self.playback.clear()

    def _on_edited(self) -> None:
        before = self.settled.board
        self._follow()
        self.settled = self.analysis
        self.inspector.sync()
        if before.plays_like(self.document.board):
            return
        if self.playback.done or self.playback.time:
            self.said.emit("The board changed, so the game was put away. Play starts it afresh.")
        self.playback.clear()
        self.game_changed.emit()

    def _on_changed(self) -> None:
        self._follow()
        self.answers.mark_preview(self.analysis is not self.settled)
        self.refresh()

    def _follow(self) -> None:
        shown = self.document.shown
        if shown != self.analysis.board:
            self.analysis = (
                self.settled if shown == self.settled.board else self.game.analyse(shown)
            )
        self.view.follow()

    def _on_pointed(self, squares: Squares) -> None:
        if self.panel:
            self.panel.pane.light(squares)

    def _pose_overlay(self) -> Question[Overlay] | None:
        return self.overlay_question(self.overlay) if self.overlay else None

    def _show_headline(self, headline: Headline) -> None:
        self.answers.present(headline)
        if headline.trapped != self.view.trapped:
            self.view.trapped = headline.trapped
            self.view.update()

    def _show_early(self, headline: Headline) -> None:
        self._show_headline(headline)
        self._headline_feed.forget()

    def _dim_headline(self, stale: bool) -> None:
        """An early headline is current too, though the whole one is still to come."""
        feed = self._early_feed if self._early_feed.wanted else self._headline_feed
        if stale == feed.stale:
            self.answers.veil.draw(stale)

    def _refuse_headline(self, reason: str) -> None:
        self._show_headline(Headline("No figures", third=reason))

    def _refuse_overlay(self, reason: str) -> None:
        self.view.show_overlay(Overlay(reason))

    def _dim_overlay(self, stale: bool) -> None:
        if stale:
            self.view.show_overlay(Overlay("Updating…"))
            self._overlay_feed.forget()
