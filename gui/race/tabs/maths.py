"""Maths: where a pawn is after some turns, and the chain that says so."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, QTimer
from PySide6.QtWidgets import QApplication, QCheckBox

from core.files import matrices as text
from core.race.analysis import MAX_AFTER, RaceAnalysis
from core.race.board import RaceBoard
from core.race.solve.matrices import Matrix, short
from gui.charts.table import Index, Role, TableModel, TableView
from gui.export.figures import TEXTS, save_text
from gui.kit.choosers import choose_to_save
from gui.kit.clipboard import for_spreadsheet
from gui.kit.commands import Command, Entries, keep_filled
from gui.kit.widgets import Choice, Number, button, flat_button, menu_button, row, slider
from gui.model.figure import NOTHING, Figure, MatrixGrid, Table
from gui.model.live import Question
from gui.race.dialogs import handouts
from gui.race.figures import effects
from gui.race.figures.matrices import diagram_figure, matrix_figure, matrix_of
from gui.race.figures.settings import MatrixView
from gui.race.model import WHERE, RaceModel
from gui.workspace.panel import Panel

_MATRICES = {"P": "P: a turn", "Q": "Q: no finish", "N": "N: fundamental"}
_NUMBERS = {True: "Fractions", False: "Decimals"}


class _ChainPanel(Panel[RaceModel]):
    @classmethod
    def suits(cls, board: RaceBoard) -> bool:
        return not board.has_choices


class WherePanel(_ChainPanel):
    title = WHERE
    hint = "Pick the turn, then click the squares on which the pawn may have stood."

    def __init__(self, model: RaceModel) -> None:
        super().__init__(model)
        self.after = Number("Turns", 0, MAX_AFTER, model.after, self._choose)
        self.scrubber = slider(
            "Turn slider", 100, 10, lambda: self.after.setValue(self.scrubber.value())
        )
        self.play = button("Play", self._toggle)
        self.same_scale = QCheckBox("One colour scale for all turns")
        self.same_scale.clicked.connect(self._choose)
        self.clear = flat_button("Clear squares", self._clear)
        self._clock = QTimer(self, interval=220)
        self._clock.timeout.connect(self._advance)
        self.add_controls(
            row(self.play, self.scrubber, "After turn", self.after),
            row(self.same_scale, None, self.clear),
        )
        self.pane.add_tool(flat_button("Save as a GIF…", partial(handouts.save_gif, model, self)))

    def sync(self) -> None:
        self.clear.setEnabled(bool(self.model.picked))
        with QSignalBlocker(self.scrubber):
            self.scrubber.setMaximum(max(self.model.board.squares, self.after.whole()))
            self.scrubber.setValue(self.after.whole())

    def question(self) -> Question[Figure]:
        model = self.model
        return Question(effects.position_figure, model.analysis, model.after, model.picked)

    def _choose(self) -> None:
        self.model.after, self.model.same_scale = self.after.whole(), self.same_scale.isChecked()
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


class _Cells(TableModel):
    """Fractions on screen, if the matrix is in them. A saved table always has numbers."""

    fractions: Sequence[Sequence[Fraction]] | None = None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if self.fractions and index.column() and role == Role.DisplayRole:
            return short(self.fractions[index.row()][index.column() - 1])
        return super().data(index, role)


class MatrixPanel(_ChainPanel):
    title = "Matrices"
    hint = "Scroll on the matrix to zoom in on its numbers, and drag to pan."
    slow_task = "Solving"

    def __init__(self, model: RaceModel) -> None:
        self._cells = _Cells()
        super().__init__(model, TableView("The matrix", self._cells))
        self.name = Choice("Matrix", _MATRICES, self._choose)
        self.power = Number("Power", 1, MAX_AFTER, 1, self._choose)
        self.power.setPrefix("power ")
        self.power.setFixedWidth(104)
        self.numbers = Choice("Numbers", _NUMBERS, self._choose)
        self.jumps = QCheckBox("Jumps")
        self.jumps.setChecked(True)
        self.jumps.clicked.connect(self._choose)
        self.add_controls(row(self.name, self.power, self.numbers, None, self.jumps, gap=6))
        self.take = menu_button("Copy or save")
        keep_filled(self.take.menu(), self._formats)
        self.pane.add_tool(
            flat_button("Worksheet…", partial(handouts.print_worksheet, model, self))
        )
        self.pane.add_tool(self.take)

    def sync(self) -> None:
        self.power.setEnabled(self.model.matrix.name == "P")

    def question(self) -> Question[Figure]:
        return Question(_matrices, self.model.analysis, self.model.matrix)

    def present(self, figure: Figure) -> None:
        fractions = figure.fractions if isinstance(figure, MatrixGrid) else None
        if fractions or self._cells.fractions:
            self._cells.present(Table((), ()))  # so that the columns are measured again
        self._cells.fractions = fractions
        super().present(figure)

    def _choose(self) -> None:
        self.model.matrix = MatrixView(
            self.name.value(), self.power.whole(), self.numbers.value(), self.jumps.isChecked()
        )
        self.model.refresh()

    def _formats(self) -> Entries:
        writers = {"LaTeX": text.latex, "numpy": text.numpy, "R": text.r}
        view = self.model.matrix
        return [
            *(
                Command(f"Copy for {n}", partial(self._copy, f"the matrix for {n}", write))
                for n, write in writers.items()
            ),
            Command(
                "Copy for a Spreadsheet",
                partial(self._copy, "the matrix for a spreadsheet", _tabbed),
            ),
            Command(
                "Copy the Mean", partial(self._copy, "the mean", _mean), enabled=view.name == "N"
            ),
            None,
            Command("Save as LaTeX, CSV, numpy or R…", self._save),
        ]

    def _copy(self, what: str, write: Callable[[Matrix], str]) -> None:
        def copy(words: str) -> None:
            QApplication.clipboard().setText(words)
            self.model.said.emit(f"Copied {what}.")

        matrix = partial(matrix_of, self.model.committed, self.model.matrix)
        self.model.jobs.once("Copying", lambda: write(matrix()), copy)

    def _save(self) -> None:
        model, kinds = self.model, TEXTS | {"csv": "CSV table"}
        name = f"{model.board.title} {model.matrix.name}"
        if path := choose_to_save(self, "Save the matrix", name, kinds):
            figure = partial(matrix_figure, model.committed, model.matrix)
            model.jobs.save(path, lambda: save_text(figure(), path))


def _matrices(analysis: RaceAnalysis, view: MatrixView) -> Iterator[Figure]:
    """On a large board, fractions take a moment longer."""
    if view.fractions and view.name == "N" and analysis.board.squares > 40:
        yield matrix_figure(analysis, replace(view, fractions=False))
    yield matrix_figure(analysis, view)


def _mean(matrix: Matrix) -> str:
    return str(sum(matrix.fractions[0]) if matrix.fractions else float(matrix.values[0].sum()))


def _tabbed(matrix: Matrix) -> str:
    rows = zip(matrix.labels, matrix.values.tolist(), strict=True)
    return for_spreadsheet([["", *matrix.labels], *([label, *values] for label, values in rows)])


class DiagramPanel(_ChainPanel):
    title = "Diagram"

    def __init__(self, model: RaceModel) -> None:
        super().__init__(model)
        self.pane.add_tool(
            flat_button("Worksheet…", partial(handouts.print_worksheet, model, self))
        )

    def question(self) -> Question[Figure]:
        return Question(diagram_figure, self.model.analysis, self.model.matrix.fractions)


PAGES = (WherePanel, MatrixPanel, DiagramPanel)
