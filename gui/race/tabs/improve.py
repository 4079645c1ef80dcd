"""Improve: house rules for the time that there is, single changes, and the jumps."""

from functools import partial

from core.race.advice.shorten import Advice, Limit
from core.race.drawing.bends import same_but_for_bends
from gui.kit.widgets import Choice, Number, flat_button, row
from gui.model.figure import Figure
from gui.model.live import Question
from gui.race.commands import design
from gui.race.dialogs.handouts import print_slips
from gui.race.figures.effects import Changes, changes_figures
from gui.race.figures.house_rules import Plans, plans_figures
from gui.race.model import RaceModel
from gui.race.tabs.jumps_page import JumpsPanel
from gui.race.tabs.offers import ChangeList, Offer, OfferPanel, PlanList

_HOW_OFTEN = {False: "on average", True: "9 times in 10"}


class TimePanel(OfferPanel):
    title = "Fit the time"
    slow_task = "Looking for house rules"

    def __init__(self, model: RaceModel) -> None:
        self.plans = PlanList()
        super().__init__(model, self.plans)
        self._asked_of = model.board
        self.minutes = Number("Minutes", 0.1, 100_000, model.limit.minutes, self._choose, 1)
        self.minutes.setFixedWidth(72)
        self.often = Choice("How often", _HOW_OFTEN, self._choose)
        self.often.choose(model.limit.nearly_always)
        self.add_controls(row("We have", self.minutes, "minutes,", self.often, None))
        self.body.insertSpacing(1, 6)
        self.slip = flat_button("Print a slip for the box…", self._print)
        self.pane.add_tool(flat_button("Design new jumps…", partial(design, model, self)))
        self.pane.add_tool(self.slip)

    @property
    def advice(self) -> Advice | None:
        figure = self.pane.figure
        return figure.advice if isinstance(figure, Plans) else None

    def sync(self) -> None:
        """The answers stay while one is in use, so that another can be tried in its place."""
        board, offered = self.model.board, self.advice.offered if self.advice else ()
        known = [self._asked_of, *(plan.board for plan in offered)]
        if not any(same_but_for_bends(each, board) for each in known):
            self._asked_of = board
        self.slip.setEnabled(bool(offered))
        self.plans.in_use = board
        self.plans.viewport().update()

    def question(self) -> Question[Figure]:
        return Question(plans_figures, self._asked_of, self.model.limit)

    def present(self, figure: Figure) -> None:
        if isinstance(figure, Plans) and figure.advice:
            self.plans.plans = (*figure.advice.offered, figure.advice.now)
            self.slip.setEnabled(bool(figure.advice.offered))
        super().present(figure)

    def offers(self) -> list[Offer]:
        return [
            Offer(". ".join(rule.words for rule in plan.rules) or "No house rules", plan.board)
            for plan in self.plans.plans
        ]

    def _choose(self) -> None:
        self.model.limit = Limit(self.minutes.value(), self.often.value())
        self.model.refresh()

    def _print(self) -> None:
        if self.advice:
            print_slips(self.model, self, self.advice)


class ChangesPanel(OfferPanel):
    title = "One change"
    slow_task = "Trying each change"

    def __init__(self, model: RaceModel) -> None:
        super().__init__(model, ChangeList())
        directions = {False: "Make it shorter", True: "Make it longer"}
        self.longer = Choice("Direction", directions, self._choose)
        self.add_controls(row(self.longer, None, "Point to preview, click to apply"))

    def question(self) -> Question[Figure]:
        return Question(changes_figures, self.model.committed, self.model.longer)

    def offers(self) -> list[Offer]:
        figure = self.pane.figure
        changes = figure.changes if isinstance(figure, Changes) else ()
        return [Offer(change.words, change.board) for change in changes]

    def _choose(self) -> None:
        self.model.longer = self.longer.value()
        self.model.refresh()


PAGES = (TimePanel, ChangesPanel, JumpsPanel)
