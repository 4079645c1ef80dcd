"""Play: the table, and the review of its game."""

from dataclasses import replace

import numpy as np

from core.race.analysis import RaceAnalysis
from core.words import count, percent
from gui.kit.widgets import flat_button
from gui.model.figure import Figure, Marker, Plot
from gui.model.live import Question
from gui.race.figures.lengths import length_figure
from gui.race.model import RaceModel
from gui.workspace.play.page import TablePanel
from gui.workspace.play.review import ReviewPanel


class RacePlayPanel(TablePanel[RaceModel]):
    def __init__(self, model: RaceModel) -> None:
        super().__init__(model)
        self.among = flat_button("Among all games", model.refresh)
        self.among.setCheckable(True)
        self.pane.add_tool(self.among)

    def question(self) -> Question[Figure] | None:
        if not self.among.isChecked():
            return super().question()
        playback = self.play.playback
        story = playback.story
        rounds = story.rolls[playback.done - 1].round if story and playback.done else 0
        return Question(_among_all_games, self.model.committed, rounds, playback.over)


def _among_all_games(analysis: RaceAnalysis, rounds: int, is_over: bool) -> Plot:
    """The game so far, on the distribution of all games."""
    figure, words = length_figure(analysis), f"{count(rounds, 'round')} so far"
    if is_over:
        ended = analysis.ended or analysis.rounds
        shorter = float(ended.at(np.array([rounds - 1.0])).done[0])
        words = f"{count(rounds, 'round')}: longer than {percent(shorter, 0)} of games"
    right = max(float(figure.series[0].x[-1]), rounds * 1.05)
    markers = [Marker(rounds, f"this game: {rounds:,}", True)]
    return replace(figure, subtitle=words, markers=markers, reading=None, right=right)


PAGES = (RacePlayPanel, ReviewPanel)
