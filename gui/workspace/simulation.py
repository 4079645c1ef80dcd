"""The panel that runs a simulation, with or without a CSV log."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from core.files.tables import csv_writer
from gui.kit.choosers import choose_to_save
from gui.kit.widgets import Choice, flat_button, row
from gui.model.figure import Figure
from gui.workspace.panel import RunPanel

Simulation = Callable[[Any], Iterable[Figure]]  # takes the log, or None


class SimulationPanel(RunPanel):
    title = "Simulate"
    unit = ""
    amounts: tuple[int, ...] = (100, 10_000, 1_000_000)

    def build(self) -> None:
        self.amount = Choice("How many", {n: f"{n:,} {self.unit}" for n in self.amounts})
        self.amount.choose(10_000)
        self.add_controls(row(self.amount, "Seed", self.seed, None, self.go))
        self.pane.add_tool(flat_button("Run with CSV log…", self._start_logged))

    def simulation(self) -> Simulation:
        raise NotImplementedError

    def start(self, log: Path | None = None) -> None:
        simulation = self.simulation()

        def work() -> Iterator[Figure]:
            with csv_writer(log) if log else nullcontext() as write:
                yield from simulation(write)

        self.run("Simulating", work)

    def _start_logged(self) -> None:
        if path := choose_to_save(self, "Log the simulation", "simulation", {"csv": "CSV table"}):
            self.start(path)
