"""The dialog that designs a board to a target length."""

import secrets
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QCheckBox, QProgressBar

from core.board import MAX_PLAYERS
from core.race.board import MAX_SQUARES
from core.race.design import Brief, Design, Effort, design
from core.words import count, number
from gui.board.scene import Scene
from gui.dialog import Dialog, Preview
from gui.jobs import Job
from gui.race.art import RaceArt
from gui.widgets import Choice, Number, button, row

if TYPE_CHECKING:
    from gui.race.workspace import RaceWorkspace


class DesignDialog(Dialog):
    def __init__(self, space: "RaceWorkspace") -> None:
        self.preview = Preview(400, 440)
        super().__init__(space, "Design to a target", "Apply", self.preview)
        self._space, board = space, space.board
        self.best: Design | None = None
        self.job: Job | None = None
        units = {"minutes": "minutes", "rounds": "rounds", "turns": "turns alone"}
        self.target, self.unit = (
            Number("About", 0.1, 1e9, 10, decimals=6),
            Choice("Measured in", units),
        )
        self.players = Number("Players", 1, MAX_PLAYERS, board.players)
        self.ladders = Number("Ladders", -1, MAX_SQUARES, -1)
        self.chutes = Number(board.look.capitalize(), -1, MAX_SQUARES, -1)
        for field in (self.ladders, self.chutes):
            field.setSpecialValueText("to suit")
        self.steady = QCheckBox("As predictable as possible")
        self.search = button("Search", self._search_or_stop)
        self.progress = QProgressBar(textVisible=False, maximum=100)
        self.add_fields(
            self.target,
            self.unit,
            self.players,
            self.ladders,
            self.chutes,
            self.steady,
            row(self.search, self.progress),
        )
        locked = sum(jump.locked for jump in board.jumps)
        self.say(
            f"{count(locked, 'locked jump')} will stay; the others are replaced."
            if locked
            else "All jumps are replaced. Lock any that should stay."
        )
        self.ok.setEnabled(False)
        self.search.setDefault(True)
        self.preview.present(Scene(RaceArt(board)))
        self._clock = QTimer(self, interval=80)
        self._clock.timeout.connect(self._show_progress)

    def _search_or_stop(self) -> None:
        if self.job and self.job.running and not self.job.cancelled:
            self.job.cancel()
            return
        board = replace(self._space.board, players=self.players.whole())
        ladders, chutes = (
            None if field.whole() < 0 else field.whole() for field in (self.ladders, self.chutes)
        )
        asked = (self.target.value(), self.unit.value(), ladders, chutes)
        steady, effort = self.steady.isChecked(), Effort(secrets.randbelow(10**9))
        self._asked = f"{self.target.text()} {self.unit.currentText()}"
        self.job = self._space.jobs.start(
            "Designing",
            lambda: design(board, Brief(*asked, steady=steady), effort),
            self._show,
            lambda reason: self.say(reason, allow=False),
            self._finish,
        )
        self.search.setText("Stop")
        self._clock.start()

    def _show(self, best: Design) -> None:
        self.best = best
        self.preview.present(Scene(RaceArt(best.board)))
        self.say(f"Best so far: {self._words(best)}")

    def _words(self, best: Design) -> str:
        unit = self._asked.split(" ", 1)[1]
        return (
            f"{number(best.achieved, 2)} {unit}, with {count(len(best.board.jumps), 'jump')}. "
            f"Standard deviation {number(best.sd)} turns alone."
        )

    def _show_progress(self) -> None:
        self.progress.setValue(int(100 * ((self.job and self.job.done) or 0)))

    def done(self, result: int) -> None:
        if self.job:
            self.job.finish = None
            self.job.cancel()
        super().done(result)

    def _finish(self) -> None:
        self._clock.stop()
        self.progress.reset()
        self.search.setText("Search again")
        if self.best and self.ok.isEnabled():
            miss = "" if self.best.met else f"{self._asked} could not be met. The nearest is "
            self.say(miss + self._words(self.best), warn=not self.best.met)
