"""Maths: where a pawn is after some turns, and the matrix that says so."""

from PySide6.QtCore import QSignalBlocker, QTimer
from PySide6.QtWidgets import QCheckBox

from core.race.analysis import MAX_AFTER
from gui.kit.widgets import Number, button, flat_button, row, slider
from gui.model.figure import NOTHING, Figure
from gui.model.live import Question
from gui.race import figures
from gui.race.model import WHERE, RaceModel
from gui.workspace.panel import Panel


class WherePanel(Panel[RaceModel]):
    title = WHERE
    hint = "Pick the turn, then click the squares on which the pawn may have stood."

    def __init__(self, model: RaceModel) -> None:
        super().__init__(model)
        self.after = Number("Turns", 0, MAX_AFTER, model.after, self._choose_turn)
        self.scrubber = slider(
            "Turn slider", 100, 10, lambda: self.after.setValue(self.scrubber.value())
        )
        self.play = button("Play", self._toggle)
        self.clear = flat_button("Clear squares", self._clear)
        self._clock = QTimer(self, interval=220)
        self._clock.timeout.connect(self._advance)
        self.add_controls(row(self.play, self.scrubber, "After turn", self.after))
        self.pane.add_tool(self.clear)

    def sync(self) -> None:
        self.clear.setEnabled(bool(self.model.picked))
        with QSignalBlocker(self.scrubber):
            self.scrubber.setMaximum(max(self.model.board.squares, self.after.whole()))
            self.scrubber.setValue(self.after.whole())

    def question(self) -> Question[Figure]:
        model = self.model
        return Question(figures.position_figure, model.analysis, model.after, model.picked)

    def _choose_turn(self) -> None:
        self.model.after = self.after.whole()
        self.model.refresh()

    def _clear(self) -> None:
        self.model.among = NOTHING
        self.model.refresh()

    def _toggle(self) -> None:
        if self._clock.isActive():
            self._clock.stop()
        else:
            self.after.setValue(self.after.whole() % self.scrubber.maximum())
            self._clock.start()
        self.play.setText("Pause" if self._clock.isActive() else "Play")

    def _advance(self) -> None:
        if not self.is_open or self.after.whole() >= self.scrubber.maximum():
            self._toggle()
        elif self.model.live.up_to_date:
            self.after.setValue(self.after.whole() + 1)


class MatrixPanel(Panel[RaceModel]):
    title = "Matrix"
    hint = "Scroll on the matrix to zoom, drag to pan, and double-click to see all of it."

    def __init__(self, model: RaceModel) -> None:
        super().__init__(model)
        self.power = Number("Power", 1, MAX_AFTER, 1, self.model.refresh)
        self.jumps = QCheckBox("With jumps")
        self.jumps.setChecked(True)
        self.jumps.toggled.connect(self.model.refresh)
        self.add_controls(row("Power", self.power, self.jumps, None))

    def question(self) -> Question[Figure]:
        return Question(
            figures.matrix_figure, self.model.analysis, self.power.whole(), self.jumps.isChecked()
        )


PAGES = (WherePanel, MatrixPanel)
