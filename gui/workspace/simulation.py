"""The page of a simulation, which starts by itself and can be logged to a CSV file."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from core.files.tables import csv_writer
from gui.kit.choosers import choose_to_save
from gui.kit.widgets import Choice, Number, flat_button, row
from gui.model.figure import Figure
from gui.model.jobs import Jobs
from gui.model.live import Question
from gui.workspace.panel import M, Panel

# A function and its arguments. It takes a CSV log as one more, optional, argument.
Simulation = tuple[Callable[..., Iterator[Figure]], tuple[object, ...]]


class SimulationPanel(Panel[M]):
    title = "Simulated"
    slow_task = "Simulating"

    def __init__(self, model: M, unit: str, amounts: Iterable[int]) -> None:
        super().__init__(model)
        self.amount = Choice("How many", {n: f"{n:,} {unit}" for n in amounts}, model.refresh)
        self.amount.choose(10_000)
        self.seed = Number("Seed", 0, 999_999_999, 1, model.refresh)
        self.add_controls(row(self.amount, None, "Seed", self.seed))
        self.pane.add_tool(flat_button("Save a CSV log…", self._save_log))

    def simulation(self) -> Simulation:
        raise NotImplementedError

    def question(self) -> Question[Figure]:
        simulate, arguments = self.simulation()
        return Question(simulate, *arguments)

    def _save_log(self) -> None:
        simulate, arguments = self.simulation()
        save_log(self, self.model.jobs, partial(simulate, *arguments))


def save_log(parent: QWidget, jobs: Jobs, simulate: Callable[..., Iterator[object]]) -> None:
    """Run a simulation again, giving it a log."""

    def work(path: Path) -> None:
        with csv_writer(path) as log:
            Question[object](simulate, log)()

    if path := choose_to_save(parent, "Log the simulation", "simulation", {"csv": "CSV table"}):
        jobs.save(path, partial(work, path))
