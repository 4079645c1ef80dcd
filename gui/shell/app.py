"""Starting the window."""

import ctypes
import gc
import os
import signal
import sys
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from core.about import NAME, RESOURCES, VERSION
from core.cli.terminal import on_termination
from core.errors import require
from core.files.examples import example, is_example
from gui.desktop import windows
from gui.kit import theme
from gui.kit.settings import recall
from gui.shell.crashes import CrashReporter, log_native_crashes
from gui.shell.window import Window


class Application(QApplication):
    file_opened = Signal(str)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):  # how macOS passes on a double-clicked file
            self.file_opened.emit(event.file())
        return super().event(event)


def run(boards: Sequence[str]) -> int:
    require(
        sys.platform in ("win32", "darwin")
        or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))),
        "There is no display to open a window on. Without one, try: boardodds analyze classic",
    )
    on_termination(_die)  # a command unwinds instead, which Qt does not survive
    windows.use_own_taskbar_button()
    # macOS sends the files in the arguments as events too, which Qt drops only if it has them all.
    app = Application(sys.argv)
    app.setApplicationName(NAME)
    app.setApplicationVersion(VERSION)
    app.setDesktopFileName("boardodds")
    app.setWindowIcon(QIcon(str(RESOURCES / "icon.svg")))
    log_native_crashes()
    gc.freeze()  # or each full collection would walk every module, and stall the window
    window = start(boards)
    on_termination(partial(_stop, window))
    sys.excepthook = CrashReporter(window).report
    app.file_opened.connect(lambda path: window.files.open([path]))
    app.styleHints().colorSchemeChanged.connect(lambda: theme.apply(recall("theme", "system")))
    return app.exec()


def start(boards: Sequence[str] = ()) -> Window:
    theme.apply(recall("theme", "system"))
    is_one_example = len(boards) == 1 and is_example(boards[0])
    window = Window(example(boards[0] if is_one_example else "classic"))
    _share_python_with_workers(window)
    window.show()
    QTimer.singleShot(0, window, partial(window.files.start, () if is_one_example else boards))
    return window


def _stop(window: Window, number: int) -> None:
    """On a signal: keep unsaved work for recovery, let writers tidy up, and exit."""
    window.recovery.keep()
    window.jobs.close()
    _die(number)


def _die(number: int) -> None:
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)


def _share_python_with_workers(window: Window) -> None:
    """A worker must neither keep the interpreter for long, nor destroy Qt objects by collecting."""
    sys.setswitchinterval(0.001)
    gc.disable()
    timer = QTimer(window, interval=1000)
    timer.timeout.connect(_collect_garbage)
    timer.start()


def _collect_garbage() -> None:
    counts, limits = gc.get_count(), gc.get_threshold()
    due = [generation for generation, count in enumerate(counts) if count > limits[generation]]
    if due:
        gc.collect(max(due))
        # Without this, glibc keeps what each thread has freed, such as every exported image.
        if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
            trim(0)
