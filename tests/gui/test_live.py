"""The model's machinery, with real workers and no window."""

import threading

import pytest

from gui.model.jobs import Jobs
from gui.model.live import Feed, Live, Question
from tests.gui.user import until


@pytest.fixture
def jobs(qapp):
    yield (jobs := Jobs(qapp))
    jobs.close()
    jobs.deleteLater()


class View:
    """It wants `echo` of a word. Each answer waits for the gate to be open."""

    def __init__(self, jobs):
        self.jobs, self.live, self.gate = jobs, Live(jobs, jobs), threading.Event()
        self.word, self.asked, self.shown = None, [], []
        show = self.shown.append
        self.live.add(Feed(lambda: self.word and Question(self.echo, self.word), show, show))
        self.live.wake()

    def echo(self, word):
        self.asked.append(word)
        yield f"{word}?"
        self.gate.wait(10)
        yield word

    def want(self, word):
        self.word = word
        self.gate.clear()
        self.live.refresh()

    def settle(self):
        self.gate.set()
        until(lambda: self.jobs.idle and self.live.up_to_date)


def test_an_answer_that_is_no_longer_wanted_does_not_replace_the_right_one(jobs):
    view = View(jobs)
    view.want("board")
    view.settle()
    view.want("preview")
    view.want("board")
    view.settle()
    assert (view.asked, view.shown) == (["board", "preview"], ["board?", "board"])


def test_an_answer_that_ends_out_of_sight_is_not_left_half_shown(jobs):
    view = View(jobs)
    view.want("board")
    until(lambda: view.shown)
    view.want(None)
    view.settle()
    view.want("board")
    view.settle()
    assert view.shown == ["board?", "board?", "board"]


def test_a_cancelled_answer_says_so_until_the_question_changes(jobs):
    view = View(jobs)
    view.want("board")
    jobs.running[0].cancel()
    view.settle()
    assert view.shown == ["Cancelled. Any change works it out again."]
    view.want("other")
    view.settle()
    assert (view.asked, view.shown[-1]) == (["board", "other"], "other")
