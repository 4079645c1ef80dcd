"""The long run of the monkey test: `python3 run bench monkey [ACTIONS] [SEED]`."""

import ctypes
import functools
import gc
import os
import resource
import sys
import tempfile
import threading
import traceback
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from core import load
from core.race.simulation import learning
from core.race.solve.best import puzzle
from tests.gui.monkey import Monkey


class _Heap(ctypes.Structure):
    """glibc's mallinfo2."""

    _fields_ = [
        (name, ctypes.c_size_t)
        for name in ("a", "b", "c", "d", "mapped", "e", "f", "used", "g", "h")
    ]


def memory():
    """Resident memory includes what the allocator keeps for reuse, so a leak shows in the heap."""
    resident = int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize()
    libc = ctypes.CDLL(None)
    libc.mallinfo2.restype = _Heap
    heap = libc.mallinfo2()
    return (
        f"{resident / 1e6:.0f} MB resident, {(heap.used + heap.mapped) / 1e6:.0f} MB of heap in use"
    )


def empty_caches():
    """Each has a limit, but they take long to fill, and would hide a leak."""
    for each in gc.get_objects():
        if type(each) is functools._lru_cache_wrapper and each.cache_info().maxsize:
            each.cache_clear()
    learning._learned.clear()
    puzzle._recent.clear()
    gc.collect()


def main(actions=20_000, seed=0):
    faults = []

    def note(fault):
        if "This plugin does not support" not in fault:
            faults.append(fault)
            print(fault, flush=True)

    app = QApplication([])
    qInstallMessageHandler(lambda kind, context, text: note(f"Qt: {text}"))
    sys.excepthook = lambda *error: note("".join(traceback.format_exception(*error)))
    with tempfile.TemporaryDirectory() as folder:
        os.environ["BOARDODDS_DATA"] = folder
        monkey = Monkey(seed, Path(folder))
        for done in range(1, actions + 1):
            try:
                monkey.act()
                if done % 25 == 0:
                    monkey.check()
            except Exception:
                note(traceback.format_exc())
            if done % (actions // 10) == 0:
                monkey.user.show(load("classic"))  # so that like is compared with like
                monkey.user.settle()
                QApplication.clipboard().clear()
                app.sendPostedEvents(None, QEvent.Type.DeferredDelete)
                gc.collect()
                full = memory()
                empty_caches()
                objects = len(monkey.user.window.findChildren(QObject))
                print(
                    f"{done:6} actions: {full}; with caches emptied, {memory()}, "
                    f"{sys.getallocatedblocks():,} Python blocks, {len(app.allWidgets())} widgets, "
                    f"{objects} objects, {threading.active_count()} threads",
                    flush=True,
                )
        monkey.finish()
    print(f"{len(faults)} faults; {threading.active_count() - 1} threads left")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
