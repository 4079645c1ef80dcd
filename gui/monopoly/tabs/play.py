"""Play: a whole game with money, or one token building up the landing counts."""

from core.monopoly.text.story import GameStory, TokenStory
from gui.kit.widgets import Choice, flat_button, row
from gui.model.figure import Figure
from gui.model.live import Question
from gui.monopoly.figures import samples, whole_games
from gui.monopoly.model import ONE_TOKEN, MonopolyModel
from gui.workspace.panel import PlayPanel
from gui.workspace.simulation import Simulation, SimulationPanel


class GamePanel(PlayPanel[MonopolyModel]):
    def __init__(self, model: MonopolyModel) -> None:
        super().__init__(model)
        self.start = Choice("Start from", {}, lambda: model.play_from(self.start.value()))
        self.options.insertWidget(0, self.start)
        self.take = flat_button("Take this moment to My game", model.take_moment)
        self.pane.add_tool(self.take)
        self.log.setFixedHeight(170)

    def sync(self) -> None:
        super().sync()
        placed, shown = self.model.board.position is not None, self.model.shown_position
        self.start.offer({False: "From the opening"} | ({True: "From My game"} if placed else {}))
        self.start.choose(self.model.from_position and placed)
        self.take.setEnabled(shown is not None and len(shown.solvent) > 1)

    def question(self) -> Question[Figure] | None:
        story, done = self.model.playback.story, self.model.playback.done
        if not isinstance(story, GameStory):
            return None
        return Question(whole_games.worth_figure, self.model.board, story, done)


class TokenPanel(PlayPanel[MonopolyModel]):
    title = ONE_TOKEN

    def question(self) -> Question[Figure] | None:
        story, done = self.model.playback.story, self.model.playback.done
        if not isinstance(story, TokenStory):
            return None
        return Question(samples.played_figure, self.model.committed, story, done)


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


PAGES = (GamePanel, TokenPanel, SimulatedPanel)
