"""The Monopoly panels that show the exact chain, or a token going round."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox

from core.monopoly.pieces import HOTEL, LEVELS, MAX_MONEY
from core.monopoly.play import MonopolyStory
from core.monopoly.simulate import simulate
from gui.kit.widgets import Choice, Number, label, row, slider
from gui.model.figure import Figure, Headline
from gui.model.live import Question
from gui.monopoly import figures, headlines, samples
from gui.monopoly.rents import RentBasis
from gui.workspace.panel import GamePanel, Panel
from gui.workspace.simulation import Simulation, SimulationPanel

if TYPE_CHECKING:
    from gui.monopoly.workspace import MonopolyWorkspace


class _BasisPanel(Panel):
    """The level and the unit are shared by every panel, and by the headline."""

    space: "MonopolyWorkspace"
    draw: Callable[..., Figure]
    say: Callable[..., Headline]
    has_level = has_unit = True

    def build(self) -> None:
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
        basis = self.space.basis
        with QSignalBlocker(self.level):
            self.level.setValue(basis.level)
        self.level_name.setText(LEVELS[basis.level])
        self.per.choose(basis.per)

    def arguments(self) -> tuple[object, ...]:
        return ()

    def question(self) -> Question[Figure]:
        return Question(type(self).draw, self.space.analysis, self.space.basis, *self.arguments())

    def headline(self) -> Question[Headline]:
        return Question(type(self).say, self.space.analysis, self.space.basis, *self.arguments())

    def _choose(self) -> None:
        self.space.basis = RentBasis(self.level.value(), self.per.value())
        self.refresh()


class GroupsPanel(_BasisPanel):
    title = "Groups"
    draw, say = figures.groups_figure, headlines.groups


class PropertiesPanel(_BasisPanel):
    title = "Properties"
    draw, say = figures.properties_figure, headlines.properties


class JailPanel(_BasisPanel):
    title = "Jail"
    draw, say = figures.jail_figure, headlines.jail


class LandingPanel(_BasisPanel):
    title = "Landing"
    draw, say = figures.landing_figure, headlines.landing
    overlay, has_level = "landing", False


class PaybackPanel(_BasisPanel):
    title = "Payback"
    draw, say = figures.payback_figure, headlines.payback
    has_level = False

    def build(self) -> None:
        super().build()
        self.further = Choice(
            "Payback of", {False: "The whole group", True: "Each further house"}, self.refresh
        )
        self.options.insertWidget(0, self.further)

    def arguments(self) -> tuple[object, ...]:
        return (self.further.value(),)


class BudgetPanel(_BasisPanel):
    title = "Budget"
    draw, say = figures.budget_figure, headlines.budget
    has_level = False

    def build(self) -> None:
        super().build()
        self.budget = Number(
            "Budget", 0, MAX_MONEY, self.space.board.rules.starting_cash, self.refresh, 2, 100
        )
        self.options.insertLayout(0, row("To spend", self.budget))

    def arguments(self) -> tuple[object, ...]:
        return (self.budget.number(),)


class NextPanel(_BasisPanel):
    title = "Where next?"
    draw, say = figures.next_figure, headlines.next_turn
    overlay, has_unit = "next", False
    hint = "Click the square from which the turn starts."

    def build(self) -> None:
        super().build()
        self.jailed, self._hint = QCheckBox("As a prisoner"), label("Click a square", "muted")
        self.jailed.toggled.connect(self.refresh)
        self.options.addWidget(self.jailed)
        self.options.addWidget(self._hint)

    def sync(self) -> None:
        super().sync()
        on_jail = self.space.view.square == self.space.analysis.board.jail
        self.jailed.setVisible(on_jail)
        self._hint.setHidden(on_jail)

    def arguments(self) -> tuple[object, ...]:
        square = self.space.view.square or 0
        return square, self.jailed.isChecked() and square == self.space.analysis.board.jail


class MonopolyGamePanel(GamePanel):
    space: "MonopolyWorkspace"
    overlay = "played"

    def question(self) -> Question[Figure] | None:
        story, done = self.space.playback.story, self.space.playback.done
        if not isinstance(story, MonopolyStory):
            return None
        return Question(samples.played_figure, self.space.settled, story, done)


class MonopolySimulationPanel(SimulationPanel):
    space: "MonopolyWorkspace"
    unit = "rolls"
    amounts = (100, 10_000, 1_000_000, 100_000_000)
    invitation = (
        "Run sends a token round many times, and sets what it pays against the exact figures."
    )

    def build(self) -> None:
        super().build()
        self.cycled = Choice(
            "Cards", {False: "Cards drawn independently", True: "Decks shuffled once, then cycled"}
        )
        self.by_square = Choice("What to draw", {False: "Groups", True: "Squares"}, self._redraw)
        self.add_controls(row(self.cycled, self.by_square, None))

    def simulation(self) -> Simulation:
        analysis, rolls, seed = self.space.settled, self.amount.value(), self.seed.whole()
        cycled = self.cycled.value()
        return lambda log: (
            samples.sample_figure(analysis, sample, cycled)
            for sample in simulate(analysis, rolls, seed, cycled, log)
        )

    def present(self, figure: Figure) -> None:
        assert isinstance(figure, samples.Sampled)
        self._latest = figure
        super().present(figure.by_square if self.by_square.value() else figure)

    def _redraw(self) -> None:
        if self.pane.figure:
            self.present(self._latest)
