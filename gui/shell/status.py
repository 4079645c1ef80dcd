"""The line at the bottom: a hint or the latest news, and the progress of anything slow."""

import time

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QStatusBar

from core.engine.compiler import COMPILING, compiling
from core.words import one_line
from gui.kit.theme import MARGIN
from gui.kit.widgets import OneLine, flat_button, label, set_role
from gui.model.jobs import Job, Jobs

_SLOW = 0.3
_NEWS_MS = 8000


class StatusBar(QStatusBar):
    def __init__(self, jobs: Jobs) -> None:
        super().__init__(sizeGripEnabled=False)
        self._jobs, self.hint = jobs, ""
        self.words, self.task = OneLine("muted"), label(role="muted")
        self.progress = QProgressBar(textVisible=False)
        self.progress.setAccessibleName("Progress")
        self.progress.setFixedWidth(140)
        self.cancel = flat_button("Cancel", self._cancel)
        self.setFixedHeight(30)
        self.setContentsMargins(MARGIN - 4, 0, 4, 0)
        self.addWidget(self.words, 1)
        for part in (self.task, self.progress, self.cancel):
            self.addPermanentWidget(part)
        self._fade = QTimer(self, singleShot=True, interval=_NEWS_MS)
        self._fade.timeout.connect(lambda: self.say(""))
        self._poll = QTimer(self, interval=100)
        self._poll.timeout.connect(self._show_progress)
        jobs.changed.connect(self._show_progress)
        self._show_progress()

    def say(self, news: str, warn: bool = False) -> None:
        self.words.setText(news or self.hint)
        role = "" if news else "muted"
        set_role(self.words, "warning" if warn else role)
        if news:
            self._fade.start()

    def warn(self, news: str) -> None:
        self.say(news, warn=True)

    def clear(self) -> None:
        self.say("")

    def show_hint(self, hint: str) -> None:
        if hint != self.hint:
            self.hint = hint
            self.clear()

    def _slow_job(self) -> Job | None:
        slow = [
            job
            for job in self._jobs.running
            if time.monotonic() - job.started > _SLOW and not job.cancelled
        ]
        return slow[-1] if slow else None

    def _show_progress(self) -> None:
        job = self._slow_job()
        for part in (self.task, self.progress, self.cancel):
            part.setVisible(job is not None)
        if job:
            title, done = one_line(job.title), job.done or 0
            if (compiled := compiling()) is not None:
                title, done = COMPILING, compiled
            self.task.setText(title)
            self.progress.setValue(int(100 * done))
        if not self._jobs.running:
            self._poll.stop()
        elif not self._poll.isActive():
            self._poll.start()

    def _cancel(self) -> None:
        if job := self._slow_job():
            job.cancel()
            self.say(f"Cancelled: {job.title}")
        self._show_progress()
