"""Play: the game being played, each seat's chance, and the log."""

from core.race.play import RaceStory
from gui.kit.widgets import Choice, flat_button
from gui.model.figure import Figure
from gui.model.live import Question
from gui.race.model import RaceModel
from gui.race.players import seats_figure
from gui.race.replay import Replay
from gui.workspace.panel import PlayPanel


class RacePlayPanel(PlayPanel[RaceModel]):
    hint = "Press Space to play, or drag the pawns to where yours stand."

    def __init__(self, model: RaceModel) -> None:
        super().__init__(model)
        self._replay: Replay | None = None
        views = {"chances": "Who is ahead", "placed": "Among all games"}
        self.view = Choice("What to draw", views, model.refresh)
        self.first: Choice = Choice(
            "Who rolls next", {}, lambda: model.place_pawns(model.starts(), self.first.value())
        )
        self.options.insertWidget(0, self.view)
        self.pane.add_tool(self.first)
        self.pane.add_tool(flat_button("Pawns home", lambda: model.place_pawns(None)))

    def sync(self) -> None:
        super().sync()
        seats = range(self.model.board.players)
        self.first.offer({seat: f"Player {seat + 1} rolls first" for seat in seats})
        self.first.choose(self.model.placement.first)

    def question(self) -> Question[Figure]:
        model, story = self.model, self.model.playback.story
        placed = self.view.value() == "placed"
        if not isinstance(story, RaceStory) or not (placed or model.playback.done):
            return Question(seats_figure, model.analysis, *model.placement)
        if not self._replay or self._replay.story is not story:
            self._replay = Replay(model.committed, story)
        draw = self._replay.placed_figure if placed else self._replay.chances_figure
        return Question(draw, model.playback.done)


PAGES = (RacePlayPanel,)
