"""Play: a whole game with money, its review, or one token building up the landing counts."""

from functools import partial

from msgspec.structs import replace

from core.monopoly.playing.entries import offer_of
from core.monopoly.playing.one_token import TokenStory
from core.monopoly.playing.watching import present_position
from core.monopoly.text.story import GameStory
from core.playing.prompt import Answer, Option
from gui.kit.widgets import Choice, Number, button, flat_button, row
from gui.model.figure import Figure
from gui.model.live import Question
from gui.monopoly.dialogs.trade import ask_for_trade
from gui.monopoly.figures import samples, whole_games
from gui.monopoly.model import ONE_TOKEN, MonopolyModel
from gui.workspace.play.log import Log
from gui.workspace.play.page import SplitPanel, TablePanel
from gui.workspace.play.review import ReviewPanel
from gui.workspace.simulation import Simulation, SimulationPanel


class GamePanel(TablePanel[MonopolyModel]):
    """A game that plays by itself shows what each is worth, which needs no games played out."""

    def __init__(self, model: MonopolyModel) -> None:
        super().__init__(model)
        self.take = flat_button("Take this moment to My game", model.take_moment)
        self.afresh = flat_button("Start from the opening", self._clear)
        self.pane.add_tool(self.take)
        self.pane.add_tool(self.afresh)

    @property
    def follows_chances(self) -> bool:
        return self.play.has_people

    def sync(self) -> None:
        super().sync()
        game, shown = self.play.game, self.model.shown_position
        has_begun = bool(game and game.has_begun)
        self.take.setVisible(has_begun and not self.play.has_people)
        self.take.setEnabled(shown is not None and len(shown.solvent) > 1)
        self.afresh.setVisible(not has_begun and self.model.board.position is not None)

    def question(self) -> Question[Figure] | None:
        story, done = self.play.playback.story, self.play.playback.done
        if self.follows_chances or not isinstance(story, GameStory):
            return super().question()
        if not done:
            return Question(self.no_figure, "What each player is worth will be drawn here.")
        return Question(whole_games.worth_figure, self.model.board, story, done)

    def compose(self, option: Option) -> Answer | None:
        if not (game := self.play.game):
            return None
        trade = ask_for_trade(self, self.model.board, present_position(game), game.now.seat)
        return offer_of(trade) if trade else None

    def _clear(self) -> None:
        self.model.document.edit("Clear the position", partial(replace, position=None))


class TokenPanel(SplitPanel[MonopolyModel]):
    title = ONE_TOKEN

    def __init__(self, model: MonopolyModel) -> None:
        super().__init__(model)
        self.seed: Number = Number(
            "Seed", 0, 999_999_999, 0, lambda: model.new_game(self.seed.whole())
        )
        self.seed.setToolTip("The same seed replays the same rolls")
        self.add_controls(row(None, "Seed", self.seed, button("Begin again", model.new_game)))
        self.log = Log(lambda: model.token)
        self.put_under_figure(self.log, 90)

    def sync(self) -> None:
        self.seed.show_value(self.model.token_seed)
        self.log.sync()

    def question(self) -> Question[Figure] | None:
        story, done = self.model.token.story, self.model.token.done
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


PAGES = (GamePanel, ReviewPanel, TokenPanel, SimulatedPanel)
