"""Dragging on each shape, and painting large boards. `xvfb-run python3 run bench shapes`.

Times are the window thread's own processor time, so other work on the machine hardly counts.
"""

import os
import tempfile
import time
from random import Random

from PySide6.QtWidgets import QApplication

from core import load
from core.race.drawing.edits import with_shape
from tests.benchmarks.window import Paints, point, report
from tests.boards import large_board
from tests.gui.user import User

SHAPES = ("winding", "spiral", "trail", "path")


def painted(user, act, *arguments):
    start = time.thread_time()
    act(*arguments)
    user.view.repaint()
    return time.thread_time() - start


def dragging(user, shape):
    board, moves, drops = with_shape(load("classic"), shape), [], []
    user.show(board)
    for seed in range(6):
        rng = Random(seed)
        free = [square for square in range(2, 100) if not board.jump_from(square)]
        source, squares = rng.choice(board.jumps).source, rng.sample(free, 16)
        user.settle()
        user.grab(source)
        point(user, squares[0])
        user.settle()
        for square in squares[1:]:
            moves.append(painted(user, point, user, square))
            user.settle()
        drops.append(painted(user, user.release, squares[-1]))
        user.window.undo.trigger()
    report(f"{shape}, pointer move to the board painted", moves, 50, 95)
    report(f"{shape}, drop to the board painted", drops, 50, 100)


def opening(user, shape):
    board, start = with_shape(large_board(10_000, 600), shape), time.thread_time()
    user.show(board)
    Paints(user.view).wait()
    report(
        f"{shape}, 10,000 squares, opening to the board painted", [time.thread_time() - start], 100
    )
    report(f"{shape}, 10,000 squares, zoom", [painted(user, user.view.zoom, 1.4)], 100)


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["BOARDODDS_DATA"] = folder
        app = QApplication([])
        user = User()
        for part in (dragging, opening):
            for shape in SHAPES:
                part(user, shape)
        print(f"on {app.platformName()}")
        user.quit()


if __name__ == "__main__":
    main()
