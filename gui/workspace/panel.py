"""A page of a tab: a few controls over one figure."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Generic, TypeVar

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLayout, QWidget

from core.errors import BoardError
from gui.charts.pane import Pane
from gui.charts.table import TableView
from gui.kit.theme import GAP, MARGIN
from gui.kit.widgets import column
from gui.model.figure import Figure, Headline, Squares
from gui.model.live import Feed, Question
from gui.model.model import Model

M = TypeVar("M", bound=Model[Any, Any])


class Panel(QWidget, Generic[M]):
    """A page. A subclass gives its `question`, which is answered again whenever it changes."""

    title = ""
    hint = ""  # for the status bar, if the board works differently while this page is open
    slow_task = ""  # what it is doing, if its answer takes long and improves meanwhile
    answered = Signal(object)  # the headline that came with a figure
    dimmed = Signal(bool)

    def __init__(self, model: M, table: TableView | None = None) -> None:
        super().__init__()
        self.model = model
        waiting = f"{self.slow_task or 'Updating'}…"
        self.pane = Pane(table or TableView("The numbers behind the chart"), waiting)
        self.feed = Feed(self._ask, self.present, self.explain, self._dim)
        self._controls = column(gap=6)
        self.body = column(self._controls, gap=0)
        self.body.addWidget(self.pane, 1)
        self.setLayout(self.body)
        self.pane.table.method = self._method
        self.pane.pointed.connect(self._light_board)
        model.marked.connect(self._light_pane)
        model.live.add(self.feed, self.slow_task)

    @classmethod
    def suits(cls, board: Any) -> bool:
        """A page with no meaning for the board is left out, and so is a tab with no page."""
        return True

    @property
    def is_open(self) -> bool:
        return self.model.page == self.title

    def sync(self) -> None:
        """Bring the controls in step with the model."""

    def question(self) -> Question[Figure] | None:
        return None

    def headline(self) -> Question[Headline] | None:
        """What to say above this page. With None, each figure brings its own headline."""
        return None

    def says(self) -> Headline | None:
        """A headline that needs no working out, and stands in place of any other."""
        return None

    def take_key(self, event: QKeyEvent) -> bool:
        """Whether the page has a use for a key that no control wanted."""
        return False

    @staticmethod
    def no_figure(reason: str) -> Figure:
        """For a question whose answer is only words."""
        raise BoardError(reason)

    def present(self, figure: Figure) -> None:
        self.pane.present(figure)
        self.answered.emit(figure.headline)

    def explain(self, reason: str) -> None:
        self.pane.explain(reason)
        self.answered.emit(None)

    def source(self) -> Callable[[], Figure] | None:
        """How to get the figure for export: the one on screen, unless that is out of date."""
        if self.feed.stale:
            return self.feed.wanted
        figure = self._figure_on_screen()
        return None if figure is None else lambda: figure

    def add_controls(self, *rows: QLayout | QWidget) -> None:
        self._controls.setContentsMargins(MARGIN, GAP, MARGIN, 0)
        self._controls.addLayout(column(*rows, gap=6))

    def _figure_on_screen(self) -> Figure | None:
        """The figure, with its table marked provisional if a better one is on its way."""
        figure = self.pane.as_seen
        if figure is None or (self.feed.complete and not self.feed.stale):
            return figure
        return replace(figure, table=figure.table.provisional())

    def _method(self) -> str:
        figure = self._figure_on_screen()
        return figure.table.method if figure else ""

    def _ask(self) -> Question[Figure] | None:
        return self.question() if self.is_open else None

    def _dim(self, stale: bool) -> None:
        self.pane.dim(stale)
        self.dimmed.emit(stale)

    def _light_board(self, squares: Squares) -> None:
        self.model.mark(lit=squares)

    def _light_pane(self) -> None:
        if self.is_open:
            self.pane.light(self.model.pointed)
