"""Strategy: is it all luck, and which pawn should I move?"""

from core.race.board import RaceBoard
from core.race.rules.outcomes import unrecorded
from core.words import duration
from gui.kit.widgets import flat_button
from gui.model.figure import Figure
from gui.model.live import Question
from gui.race.figures.strategy import Strategy, move_figures, skill_figures
from gui.race.model import BEST_MOVE, RaceModel
from gui.workspace.panel import Panel


class StrategyPanel(Panel[RaceModel]):
    """A page that offers to solve the game, where that can be done and takes a while."""

    def __init__(self, model: RaceModel) -> None:
        super().__init__(model)
        self.solve = flat_button("", self._start_or_cancel)
        self.solve.setToolTip(
            "Work out perfect play. The result is kept, so it is needed only once."
        )
        self.pane.add_tool(self.solve)
        self.answered.connect(self.sync)

    @classmethod
    def suits(cls, board: RaceBoard) -> bool:
        return board.has_choices

    def sync(self) -> None:
        figure = self.pane.figure
        seconds = figure.solve_seconds if isinstance(figure, Strategy) else None
        if self.model.solving.is_running:
            self.solve.setText("Stop solving")
        elif seconds:
            self.solve.setText(f"Solve exactly (about {duration(seconds / 60)})")
        self.solve.setVisible(
            self.model.solving.is_running or bool(seconds and not self.feed.stale)
        )

    def _start_or_cancel(self) -> None:
        solving = self.model.solving
        if solving.is_running:
            solving.cancel()
        else:
            solving.start(self.model.board)


class SkillPanel(StrategyPanel):
    title = "Skill"
    slow_task = "Playing the styles against each other"

    def question(self) -> Question[Figure]:
        return Question(skill_figures, self.model.board, self.model.solving.solves)


class MovePanel(StrategyPanel):
    title = BEST_MOVE
    slow_task = "Weighing the moves"

    def question(self) -> Question[Figure]:
        model, game, mover = self.model, None, "Player 1"
        if played := model.play.game:
            step = played.steps[model.play.shown_step]
            game, mover = unrecorded(step.state.game), played.referee.names[step.seat]
        return Question(move_figures, model.board, game, mover, model.solving.solves)


PAGES = (SkillPanel, MovePanel)
