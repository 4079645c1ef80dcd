"""Review: the chances through the game, each player's luck and play, and what mattered."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from core.playing.verdicts import Highlight
from gui.kit.icons import swatch
from gui.kit.theme import SEATS
from gui.kit.widgets import flat_button
from gui.model.chances import Reviewed, review_figures
from gui.model.figure import Figure
from gui.model.live import Question
from gui.model.model import REVIEW, THIS_GAME, Model
from gui.workspace.play.page import SplitPanel


class ReviewPanel(SplitPanel[Model[Any, Any]]):
    title = REVIEW
    hint = "Click a moment to go back to it."
    slow_task = "Reviewing"

    def __init__(self, model: Model[Any, Any]) -> None:
        super().__init__(model)
        self._highlights: Sequence[Highlight] = ()
        self.moments = QListWidget()
        self.moments.setWordWrap(True)
        self.moments.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.moments.setAccessibleName("Moments that mattered")
        self.moments.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # Qt measures the lines before a scroll bar appears, and would then cut them short.
        self.moments.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.moments.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.moments.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.moments.setSpacing(2)
        self.moments.currentRowChanged.connect(self._visit)
        self.put_under_figure(self.moments, 110)
        self.play_on = flat_button("Play on from here", self._play_on)
        self.pane.add_tool(self.play_on)

    def sync(self) -> None:
        play = self.model.play
        play.prepare()
        self.play_on.setEnabled(play.is_looking_back)
        if play.visited is None:
            with QSignalBlocker(self.moments):
                self.moments.setCurrentRow(-1)

    def question(self) -> Question[Figure] | None:
        game, judge = self.model.play.game, self.model.play.judge
        if not (game and judge):
            return None
        if not game.has_begun:
            return Question(self.no_figure, "Play or watch a game, and see here what was luck.")
        return Question(review_figures, game, judge)

    def present(self, figure: Figure) -> None:
        super().present(figure)
        self._list(figure.highlights if isinstance(figure, Reviewed) else ())

    def explain(self, reason: str) -> None:
        super().explain(reason)
        self._list(())

    def source(self) -> Callable[[], Figure] | None:
        if not (find := super().source()):
            return None
        return lambda: figure.captioned() if isinstance(figure := find(), Reviewed) else figure

    def _list(self, highlights: Sequence[Highlight]) -> None:
        if highlights == self._highlights:
            return
        self._highlights, visited = highlights, self.model.play.visited
        with QSignalBlocker(self.moments):
            self.moments.clear()
            for line, each in enumerate(highlights):
                self.moments.addItem(
                    QListWidgetItem(swatch(SEATS[each.seat], margin=10), each.words)
                )
                if each.step == visited:
                    self.moments.setCurrentRow(line)

    def _visit(self, line: int) -> None:
        figure = self.pane.figure
        if line >= 0 and isinstance(figure, Reviewed) and figure.game is self.model.play.game:
            self.model.visit(self._highlights[line])

    def _play_on(self) -> None:
        self.model.open(THIS_GAME)
        self.model.play.play_on_from_here()
