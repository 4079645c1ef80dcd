"""Play: tokens going round, against the exact figures."""

from gui.kit.widgets import Choice, row
from gui.model.figure import Figure
from gui.model.live import Question
from gui.monopoly import samples
from gui.monopoly.model import MonopolyModel
from gui.workspace.panel import PlayPanel
from gui.workspace.simulation import Simulation, SimulationPanel


class TokensPanel(PlayPanel[MonopolyModel]):
    def question(self) -> Question[Figure] | None:
        story, done = self.model.playback.story, self.model.playback.done
        return Question(samples.played_figure, self.model.committed, story, done) if story else None


class SimulatedPanel(SimulationPanel[MonopolyModel]):
    def __init__(self, model: MonopolyModel) -> None:
        super().__init__(model, "rolls", (100, 10_000, 1_000_000, 100_000_000))
        decks = {False: "Cards drawn independently", True: "Decks shuffled once, then cycled"}
        self.cycled = Choice("Cards", decks, model.refresh)
        self.by_square = Choice("What to draw", {False: "Groups", True: "Squares"}, model.refresh)
        self.add_controls(row(self.cycled, self.by_square, None))

    def simulation(self) -> Simulation:
        terms = self.amount.value(), self.seed.whole(), self.cycled.value(), self.by_square.value()
        return samples.sample_figures, (self.model.committed, *terms)


PAGES = (TokensPanel, SimulatedPanel)
