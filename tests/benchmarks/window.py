"""Latencies in a real window. Needs a display: `xvfb-run python3 run bench window`."""

import compileall
import os
import subprocess
import sys
import tempfile
import time
from itertools import pairwise
from random import Random

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import QEvent, QEventLoop, QObject, QPointF, Qt, QTimer
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication

from core import load
from core.monopoly.board import positions
from core.race.board.edits import with_rules
from tests.boards import large_board
from tests.gui.user import LEFT, NO_KEYS, User, pause, press, until

now = time.perf_counter


class Paints(QObject):
    """Waits until a widget has finished a paint that began with a condition true."""

    def __init__(self, widget, condition=lambda: True):
        super().__init__()
        self.condition, self.at, self.loop = condition, None, QEventLoop()
        widget.installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint and self.condition():
            watched.removeEventFilter(self)
            QTimer.singleShot(0, self._painted)
        return False

    def _painted(self):
        self.at = now()
        self.loop.quit()

    def wait(self):
        if self.at is None:
            self.loop.exec()
        return self.at


def report(name, seconds, *percentiles):
    figures = ", ".join(f"{p}%: {1e3 * np.percentile(seconds, p):.1f}" for p in percentiles)
    print(f"{name}: {figures} ms", flush=True)


def point(user, square):
    spot = QPointF(user.at(square))
    event = QMouseEvent(QEvent.Type.MouseMove, spot, spot, Qt.MouseButton.NoButton, LEFT, NO_KEYS)
    QApplication.sendEvent(user.view, event)


def dragging(user, name, board):
    user.show(board)
    user.settle()
    user.watch.stop()  # the tests' look-out for dialogs is no part of the app
    rng = Random(1)
    maps, boards, figures, work = [], [], [], []
    for jump in rng.sample(board.jumps, 10):
        squares = rng.sample(
            [
                s
                for s in range(1, board.squares)
                if abs(s - jump.to) > 60 * (board.squares > 100) and s not in (jump.source, jump.to)
            ],
            21,
        )
        user.grab(jump.to)
        start, mapped = (
            now(),
            Paints(user.view, lambda: user.view.scene.overlay.values is not None),
        )
        point(user, squares[0])
        maps.append(mapped.wait() - start)
        user.settle()
        for square in squares[1:]:
            start, busy, drawn = now(), time.process_time(), Paints(user.view)
            charted = Paints(user.panel.pane.chart.viewport(), lambda: not user.panel.feed.stale)
            point(user, square)
            boards.append(drawn.wait() - start)
            figures.append(max(charted.wait(), drawn.at) - start)
            work.append(time.process_time() - busy)
            user.settle()
        user.view.abandon()
        user.release(jump.to)
        user.settle()
    user.watch.start()
    report(f"{name}, picking up to the map painted", maps, 50, 100)
    report(f"{name}, pointer move to the board painted", boards, 50, 95)
    report(f"{name}, pointer move to the figures painted", figures, 50, 95)
    report(f"{name}, the same in processor time", work, 50, 95)


def gaps(user, name, seconds=4):
    """While the open page is simulating. It is then cancelled."""
    ticks, jobs = [], user.window.jobs
    clock = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    clock.timeout.connect(lambda: ticks.append(now()))
    clock.start()
    stop = now() + seconds
    while now() < stop and not jobs.idle:
        pause(50)
    clock.stop()
    start = now()
    for job in jobs.running:
        job.cancel()
    until(lambda: jobs.idle)
    report(f"{name}, gaps on the UI thread", [b - a for a, b in pairwise(ticks)], 99, 100)
    report(f"{name}, Cancel", [now() - start], 100)


def simulating(user):
    for board, amount in (("classic", "1,000,000 games"), ("monopoly-us", "100,000,000 rolls")):
        user.show(load(board))
        user.settle()
        press(user.panel, "Simulate") if board == "classic" else user.page("Simulated")
        user.set("How many", amount)
        gaps(user, f"{board}, simulating")
    user.set("Cards", "Decks shuffled once, then cycled")
    gaps(user, "monopoly-us, simulating cycled decks")


def whole_games(user):
    board = load("monopoly-us")
    for seat, deeds in enumerate([(16, 18, 19, 24), (21, 23, 5), (31, 32, 34), (37, 39)]):
        board = positions.with_owner(board, deeds, seat)
    user.show(board)
    user.settle()
    for page in ("My game", "Each rule", "Length"):
        start, panel = now(), user.page(page, settle=False)
        until(lambda panel=panel: panel.pane.figure)
        report(f"{page}, first estimate", [now() - start], 100)
        gaps(user, page)


def editing_monopoly(user):
    user.show(load("monopoly-us"))
    user.settle()
    times = []
    for rule in ["pay", "sit", "stay"] * 10:
        start = now()
        user.window.document.edit(
            "", lambda board, rule=rule: replace(board, rules=replace(board.rules, jail=rule))
        )
        times.append(
            Paints(user.panel.pane.chart.viewport(), lambda: not user.panel.feed.stale).wait()
            - start
        )
        user.settle()
    report("monopoly-us, a change of rule to the figures painted", times, 50, 95)


_LAUNCH = """
import os, time
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication, QMainWindow
{}
class Watch(QObject):
    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            watched.removeEventFilter(self)
            QTimer.singleShot(0, painted)
        return False
def painted():
    print(time.time(), time.process_time(), flush=True)
    check()
def check():
    os._exit(0) if ready() else QTimer.singleShot(2, check)
watch = Watch()
target.installEventFilter(watch)
app.exec()
"""
_EMPTY = """
import pyqtgraph
app = QApplication([])
target = QMainWindow()
target.resize(1366, 768)
target.show()
ready = lambda: True
"""
_OURS = """
import main
loop, QApplication.exec = QApplication.exec, lambda app: 0
main.main()
app, QApplication.exec = QApplication.instance(), loop
window = next(each for each in app.topLevelWidgets() if isinstance(each, QMainWindow))
target = window.workspace.view
ready = lambda: window.workspace.answers.panel.pane.chart
"""


def launching():
    for folder in ("core", "gui"):  # as they are once installed, and as pyqtgraph is
        compileall.compile_dir(folder, quiet=1)
    times = {_EMPTY: [], _OURS: []}
    for _ in range(9):
        for script, found in times.items():
            start = time.time()
            said = subprocess.check_output([sys.executable, "-c", _LAUNCH.format(script)])
            painted, busy = map(float, said.split())
            found.append((painted - start, busy, time.time() - painted))
    empty, ours = (np.median(found, axis=0) for found in times.values())
    for clock, theirs, mine in zip(("launch", "launch, CPU time"), empty, ours, strict=False):
        print(f"{clock}: {mine:.2f} s against {theirs:.2f} s, {mine / theirs:.2f}×")
    print(f"launch, the figures: {ours[2]:.2f} s later")


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["BOARDODDS_DATA"] = folder
        launching()
        app = QApplication([])
        user = User()
        dragging(user, "classic", load("classic"))
        dragging(user, "classic, two who bump", with_rules(load("classic"), meet="bump"))
        dragging(user, "1,000 squares", large_board(1000, 60))
        for part in (editing_monopoly, simulating, whole_games):
            part(user)
        user.settle()
        pause(2000)
        busy = time.process_time()
        user.rest(5000)
        print(f"at rest: {(time.process_time() - busy) / 5:.2%} of a core, on {app.platformName()}")
        user.quit()


if __name__ == "__main__":
    main()
