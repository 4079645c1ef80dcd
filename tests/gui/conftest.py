import gc
import threading

import pytest
from PySide6.QtCore import QEvent

from tests.gui.user import User


@pytest.fixture
def launch(qapp, qtbot, monkeypatch):
    """Start the real window. Afterwards it must close, leaving no thread and no unmet dialog."""
    monkeypatch.setattr("gui.monopoly.model.GAMES", 30)  # pages are waited for until they are final
    users = []

    def launch(*boards, expecting=()):
        users.append(User(boards, expecting))
        return users[-1]

    yield launch
    for user in users:
        user.quit()
    unmet = [user.surprises + user.expected for user in users]
    users.clear()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()
    gc.enable()
    assert not any(unmet)
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("boardodds")]


@pytest.fixture
def user(launch):
    return launch()
