"""Dialogs for a race board: its size, a new jump, and designing to a target."""

import secrets
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QCheckBox, QProgressBar, QWidget

from core.board import MAX_PLAYERS
from core.errors import BoardError
from core.race import edits
from core.race.board import MAX_SQUARES, Jump, RaceBoard
from core.race.design import Brief, Design, Effort, design
from core.words import count, listed, number
from gui.board.scene import Scene
from gui.dialog import Dialog, Preview
from gui.jobs import Job
from gui.race.art import RaceArt
from gui.widgets import Choice, Number, button, row

if TYPE_CHECKING:
    from gui.race.workspace import RaceWorkspace


class SizeDialog(Dialog):
    def __init__(self, parent: QWidget, title: str, verb: str, board: RaceBoard) -> None:
        super().__init__(parent, title, verb)
        self._before = self.board = board
        self.squares = Number("Squares", 2, MAX_SQUARES, board.squares, self._resize)
        self.columns = Number("Columns", 0, MAX_SQUARES, board.columns or 0, self._resize)
        self.columns.setSpecialValueText("to suit")
        self.add_fields(self.squares, self.columns)
        for field in (self.squares, self.columns):
            field.setKeyboardTracking(True)

    def _resize(self) -> None:
        try:
            self.board = edits.resized(
                self._before, self.squares.whole(), self.columns.whole() or None
            )
        except BoardError as error:
            self.say(str(error), allow=False)
            return
        lost = edits.losses(self._before, self.board)
        self.say(f"This loses {listed(lost)}. It can be undone." if lost else "", warn=True)


class JumpDialog(Dialog):
    def __init__(self, parent: QWidget, board: RaceBoard, square: int) -> None:
        super().__init__(parent, "Add a ladder or chute", "Add")
        self._board = board
        self.source = Number("From", 0, MAX_SQUARES, square, self._check)
        self.to = Number(
            "To", 0, MAX_SQUARES, min(square + board.width, board.squares), self._check
        )
        self.add_fields(self.source, self.to)
        for field in (self.source, self.to):
            field.setKeyboardTracking(True)
        self._check()

    @property
    def jump(self) -> Jump:
        return Jump(self.source.whole(), self.to.whole())

    def _check(self) -> None:
        try:
            edits.with_jumps(self._board, new=[self.jump])
            self.say(f"A {self.jump}.")
        except BoardError as error:
            self.say(str(error), allow=False)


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
        return f"{number(best.achieved, 2)} {unit}, with {count(len(best.board.jumps), 'jump')}. Standard deviation {number(best.sd)} turns alone."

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
