"""Work in a dialog is not dropped without a question, and is recovered after a crash."""

import shutil

import pytest
from PIL import Image
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from core import load
from tests.gui.user import LEFT, answer, choose, field, fill, press, until

LIST = "30 squares\nLadders: 3-22"


class TypedList:
    board, verb = "classic", "Open"

    def open(self, user, handle, folder):
        user.new("From a list", handle)

    def work(self, dialog):
        field(dialog, "Text").insertPlainText(LIST)

    def is_done(self, board):
        return board.squares == 30 and len(board.jumps) == 1


class Deck:
    board, verb = "colour-trail", "Apply"

    def open(self, user, handle, folder):
        user.expect(handle)
        press(user.window, "Edit the")

    def work(self, dialog):
        press(dialog, "Add a card")
        QTest.keyClicks(dialog._rows[-1].text, "Toffee")

    def is_done(self, board):
        return board.cards[-1].text == "Toffee" and board.cards[:-1] == load(self.board).cards


class OwnMonopoly:
    board, verb = "monopoly-us", "OK"

    def open(self, user, handle, folder):
        user.expect(handle)
        user.menu("Board", "All Squares")

    def work(self, dialog):
        cells = dialog.squares.sheet.cells
        cells.setData(cells.index(1, 0), "Mill Lane")

    def is_done(self, board):
        return board.squares[1].name == "Mill Lane"


class TracedPhoto:
    board, verb = "classic", "Create"

    def open(self, user, handle, folder):
        Image.new("RGB", (800, 600), "green").save(folder / "board.png")
        user.new("From a photo", choose(folder / "board.png"), handle)
        until(lambda: not user.expected)
        (folder / "board.png").unlink()

    def work(self, dialog):
        fill(dialog, "Squares run", "Along a path that I click")
        for at in [(250, 400), (400, 300), (550, 200)]:
            QTest.mouseClick(dialog.canvas, LEFT, pos=dialog.canvas.to_pixels.map(QPoint(*at)))

    def is_done(self, board):
        return board.squares == 3 and bool(board.picture)


def each_of(*kinds):
    return pytest.mark.parametrize("job", [k() for k in kinds], ids=[k.__name__ for k in kinds])


every_draft = each_of(Deck, OwnMonopoly, TracedPhoto)


def finish(dialog, job):
    until(dialog.ok.isEnabled)
    QTest.mouseClick(dialog.ok, LEFT)


@every_draft
def test_every_way_out_asks_first(launch, tmp_path, job):
    def handle(dialog):
        job.work(dialog)
        ways = (lambda: QTest.keyClick(dialog, Qt.Key.Key_Escape), lambda: press(dialog, "Cancel"))
        for leave in (*ways, dialog.close):
            user.expect(answer("Cancel", "Discard"))
            leave()
            assert dialog.isVisible() and not user.expected
        user.expect(answer("Discard"))
        press(dialog, "Cancel")

    user = launch(job.board)
    job.open(user, handle, tmp_path)
    assert user.board == load(job.board)


@every_draft
def test_with_no_work_nothing_is_asked(launch, tmp_path, job):
    user = launch(job.board)
    job.open(user, answer("Cancel"), tmp_path)
    assert not user.surprises


@each_of(TypedList, TracedPhoto)
def test_cancelling_the_question_about_saving_keeps_the_work(user, tmp_path, job):
    def handle(dialog):
        job.work(dialog)
        user.expect(answer("Cancel", "Save the changes"), answer("Don't Save"))
        finish(dialog, job)
        assert dialog.isVisible()
        finish(dialog, job)

    user.drag(2, 99)
    job.open(user, handle, tmp_path)
    assert job.is_done(user.board)


@every_draft
def test_a_draft_is_reopened_after_a_crash(launch, tmp_path, data_folder, job):
    def copies():
        return list((data_folder / "recovery").glob("*.json"))

    def crash(dialog):
        job.work(dialog)
        until(copies, 10)
        shutil.copy(copies()[0], tmp_path / "left.json")
        dialog.done(0)

    first = launch(job.board)
    job.open(first, crash, tmp_path)
    until(lambda: not copies(), 10)  # a draft that was given up is not offered again
    first.window.close()
    shutil.copy(tmp_path / "left.json", data_folder / "recovery")
    second = launch(expecting=[answer("Recover"), lambda dialog: finish(dialog, job)])
    assert job.is_done(second.board) and second.window.document.modified
