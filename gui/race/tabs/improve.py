"""Improve: house rules for the time that there is, single changes, and the jumps."""

from functools import partial

from PySide6.QtWidgets import QHeaderView

from core.house_rules import with_house_rule
from core.race.advice.shorten import shorten
from core.race.board import RaceBoard
from core.shortening import Advice, Limit
from gui.kit.widgets import Choice, flat_button, row
from gui.model.figure import Figure, Headline, Table
from gui.model.live import Question
from gui.race.commands import design
from gui.race.figures.changes import TURNS_ALONE, Changes, changes_figures
from gui.race.model import RaceModel
from gui.race.tabs.jumps_page import JumpsPanel
from gui.race.tabs.length import headlines_in
from gui.workspace.offers import Offer, OfferList, OfferPanel
from gui.workspace.time_page import TimePanel


class RaceTimePanel(TimePanel[RaceModel]):
    def __init__(self, model: RaceModel) -> None:
        super().__init__(model)
        self._design = flat_button("Design new jumps…", partial(design, model, self))
        self.pane.add_tool(self._design)

    def search(self, board: RaceBoard, limit: Limit) -> Question[Advice]:
        return Question(shorten, board, limit)

    def sync(self) -> None:
        super().sync()
        self._design.setVisible(not self.model.board.has_choices)


class ChangesPanel(OfferPanel[RaceModel]):
    title = "One change"
    slow_task = "Trying each change"

    def __init__(self, model: RaceModel) -> None:
        super().__init__(model, ChangeList())
        directions = {False: "Make it shorter", True: "Make it longer"}
        self.longer = Choice("Direction", directions, self._choose)
        self.add_controls(row(self.longer, None, "Point to preview, click to apply"))

    def question(self) -> Question[Figure]:
        return Question(changes_figures, self.model.committed, self.model.longer)

    def headline(self) -> Question[Headline] | None:
        previewing = self.model.previewing
        return Question(headlines_in, self.model.analysis, "minutes") if previewing else None

    def offers(self) -> list[Offer]:
        figure = self.pane.figure
        changes = figure.changes if isinstance(figure, Changes) else ()
        return [Offer(c.words, partial(with_house_rule, rule=c.option.rule)) for c in changes]

    def _choose(self) -> None:
        self.model.longer = self.longer.value()
        self.model.refresh()


class ChangeList(OfferList):
    """The words wrap: "Ignore the chute fro…" would be the same for every chute."""

    def __init__(self) -> None:
        super().__init__("Changes")
        self.setWordWrap(True)
        self.verticalHeader().setMinimumSectionSize(24)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.horizontalHeader().sectionResized.connect(self.resizeRowsToContents)

    def present(self, table: Table) -> None:
        """Turns alone are left to the saved table, since changes are ranked by the minutes."""
        kept = sum(column != TURNS_ALONE for column in table.columns)
        super().present(Table(table.columns[:kept], [r[:kept] for r in table.rows], table.links))
        self.resizeRowsToContents()


PAGES = (RaceTimePanel, ChangesPanel, JumpsPanel)
