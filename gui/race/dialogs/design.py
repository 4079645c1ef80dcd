"""The dialog that designs a board to a target length."""

import secrets
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QProgressBar, QWidget

from core.board import MAX_PLAYERS
from core.race.board import MAX_SQUARES, RaceBoard
from core.race.design import Brief, Design, Effort, design
from core.race.design.plan import kept_jumps
from core.race.drawing.bends import steadied
from core.race.minutes import pace
from core.race.text.describe import noun
from core.words import count, number
from gui.board.scene import Scene
from gui.export.preview import Preview
from gui.kit.dialog import Dialog
from gui.kit.widgets import Choice, Number, button, row
from gui.model.jobs import Job, Jobs
from gui.race.art import RaceArt

_UNITS = {"minutes": "minutes", "rounds": "rounds", "turns": "turns alone"}


class DesignDialog(Dialog):
    def __init__(self, parent: QWidget, board: RaceBoard, jobs: Jobs, minutes: float = 10) -> None:
        self.preview = Preview(400, 440)
        super().__init__(parent, "Design to a target", "Apply", self.preview)
        self._board, self._jobs = board, jobs
        self.best: Design | None = None
        self.job: Job | None = None
        self.target = Number("About", 0.1, 1e9, minutes, decimals=6)
        self.unit = Choice("Measured in", _UNITS, self._search)
        self.players = Number("For players", 1, MAX_PLAYERS, board.players)
        self.ladders, self.chutes = (
            Number(f"{noun(board, up).capitalize()}s", -1, MAX_SQUARES, -1) for up in (True, False)
        )
        for field in (self.ladders, self.chutes):
            field.setSpecialValueText("to suit")
        self.steady = QCheckBox("As predictable as possible")
        self.search = button("Stop", self._stop_or_try_another)
        self.progress = QProgressBar(textVisible=False, maximum=100)
        numbers = self.target, self.unit, self.players, self.ladders, self.chutes
        self.add_fields(*numbers, self.steady, row(self.search, self.progress))
        self._clock = QTimer(self, interval=80)
        self._clock.timeout.connect(self._show_progress)
        for field in (self.target, self.players, self.ladders, self.chutes):
            field.valueChanged.connect(self._search)
        self.steady.toggled.connect(self._search)
        self._search()

    def done(self, result: int) -> None:
        self._drop_job()
        super().done(result)

    def _drop_job(self) -> None:
        self._clock.stop()
        self.progress.reset()
        if self.job:
            self.job.finish = None
            self.job.cancel()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Enter in a field asks for that number; it must not also apply the last one's design.
        typed = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self._is_searching
        if not typed:
            super().keyPressEvent(event)

    @property
    def _is_searching(self) -> bool:
        return bool(self.job and self.job.running and not self.job.cancelled)

    def _stop_or_try_another(self) -> None:
        if self.job and self._is_searching:
            self.job.cancel()
        else:
            self._search()

    def _search(self) -> None:
        """A result belongs to the fields as they were, so any change begins again."""
        self._drop_job()
        self.best = None
        self.say(f"Searching. {self._what_stays()}")
        self.ok.setEnabled(False)
        self.preview.present(Scene(RaceArt(self._board)))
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

    def _what_stays(self) -> str:
        if kept := len(kept_jumps(self._board)):
            return f"It keeps {count(kept, 'jump')} with a lock or with text."
        return "All jumps are replaced; lock any that should stay."

    def _show(self, best: Design) -> None:
        self.best = best
        self.preview.present(Scene(RaceArt(steadied(self._board, best.board))))
        self.say(f"Best so far: {self._words(best)}")

    def _refuse(self, reason: str) -> None:
        self.best = None
        self.say(reason, allow=False)

    def _words(self, best: Design) -> str:
        jumps, players = count(len(best.board.jumps), "jump"), best.board.players
        timed = f" at {pace(best.board)}" if best.unit == "minutes" else ""
        words = f"{number(best.achieved, 2)} {best.measure}{timed}, with {jumps}. "
        words += f"Games alone vary by about {number(best.sd)} turns."
        if players != self._board.players:
            words += f" Apply also sets the players to {players}."
        return f"{words} {self._what_stays()}"

    def _show_progress(self) -> None:
        self.progress.setValue(int(100 * ((self.job and self.job.done) or 0)))

    def _finish(self) -> None:
        self._clock.stop()
        self.progress.reset()
        self.search.setText("Try another")
        if not self.best:
            return
        if self.job and self.job.cancelled:
            self.say(f"Stopped at {self._words(self.best)}")
        elif self.best.met:
            self.say(self._words(self.best))
        else:
            self.say(
                f"The target could not be met. The nearest is {self._words(self.best)}", warn=True
            )
