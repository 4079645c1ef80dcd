"""Play: the game being played, each seat's chance, and the log."""

from collections.abc import Iterator

from core.race.analysis import RaceAnalysis
from core.race.text.story import RaceStory
from gui.kit.widgets import Choice, flat_button
from gui.model.figure import Figure
from gui.model.live import Feed, Question
from gui.race.figures.replay import Replay
from gui.race.figures.seats import seats_figure
from gui.race.model import Placement, RaceModel
from gui.workspace.panel import PlayPanel


class RacePlayPanel(PlayPanel[RaceModel]):
    hint = "Press Space to play, or drag the pawns to where yours stand."

    def __init__(self, model: RaceModel) -> None:
        super().__init__(model)
        self._replay: Replay | None = None
        self._followed: RaceAnalysis | None = None  # a slow table whose chances are all known
        model.live.add(Feed(self._ask_chances, self._take_chances), "Solving every position")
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
        self.first.offer({seat: f"Player {seat + 1} goes first" for seat in seats})
        self.first.choose(self.model.placement.first)

    def question(self) -> Question[Figure]:
        model, story = self.model, self.model.playback.story
        placed = self.view.value() == "placed"
        if not isinstance(story, RaceStory) or not (placed or model.playback.done):
            return Question(_seats, model.analysis, model.placement)
        analysis = model.committed
        if analysis.is_slow and analysis is not self._followed:
            analysis = analysis.stand_in
        replay = self._replay
        if not (replay and replay.story is story and replay.analysis is analysis):
            replay = self._replay = Replay(analysis, story)
        draw = replay.placed_figure if placed else replay.chances_figure
        return Question(draw, model.playback.done)

    def _ask_chances(self) -> Question[RaceAnalysis] | None:
        model = self.model
        wanted = self.is_open and model.playback.done and model.committed.is_slow
        return Question(_followed, model.committed, model.starts()) if wanted else None

    def _take_chances(self, analysis: RaceAnalysis) -> None:
        self._followed = analysis
        self.model.refresh()


def _seats(analysis: RaceAnalysis, placement: Placement) -> Iterator[Figure]:
    if analysis.is_slow and placement.squares != analysis.starts:
        yield seats_figure(analysis.stand_in, *placement)
    yield seats_figure(analysis, *placement)


def _followed(analysis: RaceAnalysis, squares: tuple[int, ...]) -> RaceAnalysis:
    analysis.races.chances([analysis.chain.state_on(square) for square in squares])
    return analysis


PAGES = (RacePlayPanel,)
