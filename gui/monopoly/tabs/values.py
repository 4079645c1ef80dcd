"""Values: what groups and squares earn, from the exact chain."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox

from core.monopoly.board.parts import HOTEL, LEVELS, MAX_MONEY
from gui.kit.widgets import Choice, Number, label, row, slider
from gui.model.figure import Figure, Headline
from gui.model.live import Question
from gui.monopoly.figures import earnings, headlines
from gui.monopoly.figures.rents import RentBasis
from gui.monopoly.model import MonopolyModel
from gui.workspace.panel import Panel


class RentPanel(Panel[MonopolyModel]):
    """The level and the unit are shared by every panel, and by the headline."""

    draw: Callable[..., Figure]
    say: Callable[..., Headline]
    has_level = has_unit = True

    def __init__(self, model: MonopolyModel) -> None:
        super().__init__(model)
        self.level = slider("Level of building", HOTEL, HOTEL, self._choose)
        self.level.setPageStep(1)
        self.level.setMaximumWidth(170)
        self.level_name = label()
        self.level_name.setFixedWidth(64)
        self.per = Choice("Counted per", {"roll": "Per roll", "turn": "Per turn"}, self._choose)
        self.options = row(self.level, self.level_name, None, self.per)
        self.add_controls(self.options)
        for control, wanted in (
            (self.level, self.has_level),
            (self.level_name, self.has_level),
            (self.per, self.has_unit),
        ):
            control.setHidden(not wanted)

    def sync(self) -> None:
        basis = self.model.basis
        with QSignalBlocker(self.level):
            self.level.setValue(basis.level)
        self.level_name.setText(LEVELS[basis.level])
        self.per.choose(basis.per)

    def arguments(self) -> tuple[object, ...]:
        return ()

    def question(self) -> Question[Figure]:
        return Question(type(self).draw, self.model.analysis, self.model.basis, *self.arguments())

    def headline(self) -> Question[Headline]:
        return Question(type(self).say, self.model.analysis, self.model.basis, *self.arguments())

    def _choose(self) -> None:
        self.model.basis = RentBasis(self.level.value(), self.per.value())
        self.model.refresh()


class GroupsPanel(RentPanel):
    title = "Groups"

    def __init__(self, model: MonopolyModel) -> None:
        super().__init__(model)
        self.both = QCheckBox("Both jail rules")
        self.both.setToolTip("Compare opponents who pay to leave jail with those who stay")
        self.both.toggled.connect(model.refresh)
        self.options.insertWidget(3, self.both)

    def question(self) -> Question[Figure]:
        draw = earnings.jail_figure if self.both.isChecked() else earnings.groups_figure
        return Question(draw, self.model.analysis, self.model.basis)

    def headline(self) -> Question[Headline]:
        say = headlines.jail if self.both.isChecked() else headlines.groups
        return Question(say, self.model.analysis, self.model.basis)


class PropertiesPanel(RentPanel):
    title = "Properties"
    draw, say = earnings.properties_figure, headlines.properties


class LandingPanel(RentPanel):
    title = "Landing"
    draw, say = earnings.landing_figure, headlines.landing
    has_level = False


class PaybackPanel(RentPanel):
    title = "Payback"
    draw, say = earnings.payback_figure, headlines.payback
    has_level = False

    def __init__(self, model: MonopolyModel) -> None:
        super().__init__(model)
        self.further = Choice(
            "Payback of", {False: "The whole group", True: "Each further house"}, self.model.refresh
        )
        self.options.insertWidget(0, self.further)

    def arguments(self) -> tuple[object, ...]:
        return (self.further.value(),)


class BudgetPanel(RentPanel):
    title = "Budget"
    draw, say = earnings.budget_figure, headlines.budget
    has_level = False

    def __init__(self, model: MonopolyModel) -> None:
        super().__init__(model)
        self.budget = Number("Budget", 0, MAX_MONEY, model.budget, self._afford, 2, 100)
        self.options.insertLayout(0, row("To spend", self.budget))

    def sync(self) -> None:
        super().sync()
        self.budget.show_currency(self.model.board.currency)

    def arguments(self) -> tuple[object, ...]:
        return (self.model.budget,)

    def _afford(self) -> None:
        self.model.budget = self.budget.number()
        self.model.refresh()


PAGES = (GroupsPanel, PropertiesPanel, PaybackPanel, BudgetPanel, LandingPanel)
