import threading

import pytest

from tests.gui.monkey import Monkey


@pytest.mark.parametrize("seed", [1, 2])
def test_a_monkey_breaks_nothing_and_never_sees_a_stale_figure(qapp, qtbot, launch, tmp_path, seed):
    threads = threading.active_count()
    monkey = Monkey(seed, tmp_path)
    try:
        for _ in range(12):
            for _ in range(25):
                monkey.act()
            monkey.check()
    finally:
        monkey.finish()
    assert threading.active_count() == threads
