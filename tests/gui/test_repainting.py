"""Whatever a view keeps between paints, it shows what a fresh one would."""

from dataclasses import replace
from random import Random

import numpy as np
from PySide6.QtCore import QEvent, QPoint
from PySide6.QtWidgets import QApplication

from gui.board.layers import LayerCache
from gui.board.motion import Moment
from gui.charts.live_chart import LiveChart
from gui.kit import theme
from gui.model.figure import Plot, Series, Table, Unit
from tests.gui.user import pause, scroll

X = np.arange(1.0, 31)
HEIGHTS = [np.random.default_rng(seed).random(30) * top for seed, top in enumerate((1, 1, 0.1, 5))]
STYLES = ["line", "dashed", "columns", "outline", "ghost"]


def test_a_used_chart_looks_like_a_fresh_one(qtbot):
    rng = Random(1)

    def series():
        colour = rng.choice(["accent", "rival"])
        return Series("s", X * rng.choice([1, 2]), rng.choice(HEIGHTS), colour, rng.choice(STYLES))

    def change(**fields):
        used.present(replace(used.figure, **fields))

    def change_first(key):
        first, *others = used.figure.series
        change(series=(replace(first, **{key: getattr(series(), key)}), *others))

    def chart(colours, size, figure):
        qtbot.addWidget(made := LiveChart(colours))
        made.resize(*size)
        made.show()
        made.present(figure)
        return made

    figure = Plot("", "", Table([], []), Unit("x"), Unit("y"), [series()])
    used = chart(theme.LIGHT, (500, 400), figure)
    steps = [
        lambda: change(series=[series() for _ in range(rng.randint(1, 3))]),
        lambda: change_first("y"),
        lambda: change_first(rng.choice(["style", "colour"])),
        lambda: change(log_x=not used.figure.log_x),
        lambda: change(log_y=not used.figure.log_y),
        lambda: used.restyle(rng.choice([theme.LIGHT, theme.DARK])),
        lambda: used.resize(rng.choice([500, 600]), rng.choice([300, 400])),
        lambda: scroll(used.viewport(), QPoint(rng.randint(80, 400), 200), rng.choice([3, -2])),
        used.show_all,
    ]
    for step in range(150):
        rng.choice(steps)()
        fresh = chart(used.theme, used.size().toTuple(), replace(used.figure, lens=used.lens))
        pause()
        assert used.grab().toImage() == fresh.grab().toImage(), step
        # A rounding error in the range can move the baseline by a pixel.
        assert used.lens.window or used.figure.log_y or used._box.viewRect().top() == 0, step
        fresh.hide()


def test_a_used_board_looks_like_a_fresh_one(user):
    view, seen = user.view, []
    for step in (
        lambda: user.drag(2, 5),
        lambda: (user.grab(84), user.move(66)),
        lambda: user.move(77),
        lambda: user.release(77),
        lambda: view.zoom(1.4),
        lambda: user.keys("Ctrl+Z"),
        lambda: user.menu("View", "Appearance", "Dark"),
    ):
        step()
        user.settle()
        used = view.grab().toImage()
        view._cache, view._header = LayerCache(), LayerCache()
        assert used == view.grab().toImage() and used not in seen
        seen.append(used)


def test_pawns_stay_while_a_jump_is_carried(user):
    user.grab(84)
    user.move(77)
    user.settle()
    with_pawns, user.view.moment = user.view.grab().toImage(), Moment()
    assert user.view.carrying and user.view.grab().toImage() != with_pawns
    user.release(77)


def test_handles_go_when_the_pointer_leaves(user):
    plain = user.view.grab().toImage()
    user.move(91)
    assert user.view.grab().toImage() != plain
    QApplication.sendEvent(user.view, QEvent(QEvent.Type.Leave))
    assert user.view.grab().toImage() == plain
