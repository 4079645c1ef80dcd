"""A tab beside the board: a few controls over one figure."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QLayout, QVBoxLayout, QWidget

from gui.board.transport import Log
from gui.charts.pane import Pane
from gui.charts.table import TableView
from gui.kit.theme import GAP, MARGIN
from gui.kit.widgets import Number, button, column, row, rule
from gui.model.figure import Figure, Headline
from gui.model.jobs import Job
from gui.model.live import Feed, Question

if TYPE_CHECKING:
    from gui.workspace.workspace import Workspace


class Panel(QWidget):
    """A subclass says what to ask; it is asked again whenever that changes."""

    title = ""
    hint = ""  # for the status bar, if the board works differently while this panel is open
    overlay: str | None = None  # what the board shows while this panel is open

    def __init__(self, space: "Workspace[Any]") -> None:
        super().__init__()
        self.space = space
        self.pane = Pane(self.make_table())
        self.feed = Feed(self._pose, self.present, self.pane.explain, self.dim)
        self._controls = QVBoxLayout()
        self._controls.setSpacing(6)
        self._controls.setContentsMargins(MARGIN, 0, MARGIN, 0)
        self.body = column(self._controls, gap=0)
        self.body.addWidget(self.pane, 1)
        self.setLayout(self.body)
        self.build()

    def make_table(self) -> TableView:
        return TableView("The numbers behind the chart")

    def build(self) -> None:
        """Add the controls."""

    def sync(self) -> None:
        """Bring the controls in step with the board."""

    def question(self) -> Question[Figure] | None:
        return None

    def headline(self) -> Question[Headline] | None:
        """What to say above this panel, if not the game's usual headline."""
        return None

    def present(self, figure: Figure) -> None:
        self.pane.present(figure)

    def dim(self, stale: bool) -> None:
        self.pane.dim(stale)

    def source(self) -> Callable[[], Figure] | None:
        """How to get the figure for export. It is asked afresh, so is never stale."""
        figure = self.pane.figure
        return None if figure is None else self.question() or (lambda: figure)

    def add_controls(self, *rows: QLayout | QWidget) -> None:
        self._controls.setContentsMargins(MARGIN, GAP, MARGIN, 0)
        self._controls.addLayout(column(*rows, gap=6))

    def refresh(self) -> None:
        self.space.refresh()

    def _pose(self) -> Question[Figure] | None:
        return self.question() if self.space.panel is self else None


class RunPanel(Panel):
    """A panel whose figure comes from a long job, and is thrown away if the board changes."""

    invitation = ""

    def __init__(self, space: "Workspace[Any]") -> None:
        self.job: Job | None = None
        self.seed = Number("Seed", 0, 999_999_999, 1)
        self.go = button("Run", self._start_or_stop, primary=True)
        super().__init__(space)
        self.pane.explain(self.invitation)
        space.game_changed.connect(self.discard)

    def start(self) -> None:
        raise NotImplementedError

    def run(self, title: str, work: Callable[[], Iterable[Figure]]) -> None:
        if self.job:
            self.job.cancel()
        self.pane.explain("Starting…")
        self.job = self.space.jobs.start(
            title, work, self.present, self.pane.explain, self._finish, 0.12
        )
        self.go.setText("Cancel")

    def discard(self) -> None:
        if self.job:
            self.job.cancel()
        self.pane.explain(self.invitation)

    def dim(self, stale: bool) -> None:
        previewing = self.space.analysis is not self.space.settled
        super().dim(stale or (previewing and self.pane.figure is not None))

    def _start_or_stop(self) -> None:
        if self.job and not self.job.cancelled:
            self.job.cancel()
        else:
            self.start()

    def _show_stopped(self) -> None:
        self.space.said.emit("The run was stopped before its end, and wrote no file.")
        if figure := self.pane.figure:
            self.pane.present(replace(figure, subtitle=f"Stopped early. {figure.subtitle}"))
        else:
            self.pane.explain(self.invitation)

    def _finish(self) -> None:
        if self.job and not self.job.running:
            if self.job.cancelled and not self.feed.wanted:
                self._show_stopped()
            self.job = None
            self.go.setText("Run")


class GamePanel(Panel):
    """The game being played: a figure that grows with it, over its log."""

    title = "Game"

    def build(self) -> None:
        playback = self.space.playback
        self.seed = Number(
            "Seed", 0, 999_999_999, playback.seed, lambda: playback.reseed(self.seed.whole())
        )
        self.options = row(None, "Seed", self.seed, button("New game", playback.reseed))
        self.add_controls(self.options)
        self.log = Log(playback)
        self.log.setFixedHeight(104)
        self.body.addWidget(rule())
        self.body.addWidget(self.log)

    def sync(self) -> None:
        self.seed.show_value(self.space.playback.seed)
        self.space.playback.prepare()
