"""The dialog that designs a board to a target length."""

import secrets
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QCheckBox, QProgressBar, QWidget

from core.board import MAX_PLAYERS
from core.race.board import MAX_SQUARES, RaceBoard
from core.race.describe import noun
from core.race.design import Brief, Design, Effort, design
from core.words import count, number
from gui.board.scene import Scene
from gui.export.preview import Preview
from gui.kit.dialog import Dialog
from gui.kit.widgets import Choice, Number, button, row
from gui.model.jobs import Job, Jobs
from gui.race.art import RaceArt

_UNITS = {"minutes": "minutes", "rounds": "rounds", "turns": "turns alone"}


class DesignDialog(Dialog):
    def __init__(self, parent: QWidget, board: RaceBoard, jobs: Jobs) -> None:
        self.preview = Preview(400, 440)
        super().__init__(parent, "Design to a target", "Apply", self.preview)
        self._board, self._jobs = board, jobs
        self.best: Design | None = None
        self.job: Job | None = None
        self.target = Number("About", 0.1, 1e9, 10, decimals=6)
        self.unit = Choice("Measured in", _UNITS, self._forget)
        self.players = Number("For players", 1, MAX_PLAYERS, board.players)
        self.ladders = Number("Ladders", -1, MAX_SQUARES, -1)
        self.chutes = Number(f"{noun(board, False).capitalize()}s", -1, MAX_SQUARES, -1)
        for field in (self.ladders, self.chutes):
            field.setSpecialValueText("to suit")
        self.steady = QCheckBox("As predictable as possible")
        self.search = button("Search", self._search_or_stop)
        self.progress = QProgressBar(textVisible=False, maximum=100)
        numbers = self.target, self.unit, self.players, self.ladders, self.chutes
        self.add_fields(*numbers, self.steady, row(self.search, self.progress))
        self._clock = QTimer(self, interval=80)
        self._clock.timeout.connect(self._show_progress)
        for field in (self.target, self.players, self.ladders, self.chutes):
            field.valueChanged.connect(self._forget)
        self.steady.toggled.connect(self._forget)
        self._forget()

    def done(self, result: int) -> None:
        self._drop_job()
        super().done(result)

    def _forget(self) -> None:
        """A result belongs to the fields as they were."""
        self._drop_job()
        self.best, board = None, self._board
        locked = sum(jump.locked for jump in board.jumps)
        if locked:
            self.say(f"{count(locked, 'locked jump')} will stay; the others are replaced.")
        else:
            self.say("All jumps are replaced. Lock any that should stay.")
        self.ok.setEnabled(False)
        self.search.setText("Search")
        self.search.setDefault(True)
        self.preview.present(Scene(RaceArt(board)))

    def _drop_job(self) -> None:
        self._clock.stop()
        self.progress.reset()
        if self.job:
            self.job.finish = None
            self.job.cancel()

    def _search_or_stop(self) -> None:
        if self.job and self.job.running and not self.job.cancelled:
            self.job.cancel()
            return
        for field in (self.target, self.players, self.ladders, self.chutes):
            field.interpretText()
        self._forget()
        board = replace(self._board, players=self.players.whole())
        ladders, chutes = (
            None if f.whole() < 0 else f.whole() for f in (self.ladders, self.chutes)
        )
        asked = (self.target.value(), self.unit.value(), ladders, chutes)
        steady, effort = self.steady.isChecked(), Effort(secrets.randbelow(10**9))
        search = partial(design, board, Brief(*asked, steady=steady), effort)
        self.job = self._jobs.start("Designing", search, self._show, self._refuse, self._finish)
        self.search.setText("Stop")
        self._clock.start()

    def _show(self, best: Design) -> None:
        self.best = best
        self.preview.present(Scene(RaceArt(best.board)))
        self.say(f"Best so far: {self._words(best)}")

    def _refuse(self, reason: str) -> None:
        self.best = None
        self.say(reason, allow=False)

    def _words(self, best: Design) -> str:
        jumps, players = count(len(best.board.jumps), "jump"), best.board.players
        words = f"{number(best.achieved, 2)} {best.measure}, with {jumps}. "
        words += f"Games alone vary by about {number(best.sd)} turns."
        if players != self._board.players:
            words += f" Apply also sets the players to {players}."
        return words

    def _show_progress(self) -> None:
        self.progress.setValue(int(100 * ((self.job and self.job.done) or 0)))

    def _finish(self) -> None:
        self._clock.stop()
        self.progress.reset()
        self.search.setText("Search again")
        if not self.best:
            return
        self.ok.setDefault(True)
        if self.job and self.job.cancelled:
            self.say(f"Stopped at {self._words(self.best)}")
        elif self.best.met:
            self.say(self._words(self.best))
        else:
            self.say(
                f"The target could not be met. The nearest is {self._words(self.best)}", warn=True
            )
