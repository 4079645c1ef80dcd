"""What is still being typed is not lost to a command or a button, which leave the focus alone."""

from PySide6.QtTest import QTest

from core.files import boardfile
from tests.boards import race
from tests.gui.user import answer, field, press


def begin_typing(user, name, text):
    box = field(user.window, name)
    box.setFocus()
    box.selectAll()
    QTest.keyClicks(box, text)


def test_a_dialog_starts_from_what_was_being_typed(user):
    begin_typing(user, "Players", "5")
    user.expect(answer("Resize"))
    user.menu("Board", "Resize")
    assert user.board.players == 5


def test_a_check_box_does_not_wipe_what_was_being_typed(launch):
    user = launch("monopoly-us")
    press(user.window, "Your own dice")
    begin_typing(user, "Faces", "1 2 3 4")
    press(user.window, "A double rolls again")
    assert user.board.dice.faces == (1, 2, 3, 4) and not user.board.rules.roll_again


def test_a_button_acts_on_what_was_being_typed(user):
    user.page("This game")
    begin_typing(user, "Seed", "123456")
    press(user.workspace.transport, "Step forward")
    assert user.model.play.seed == 123456


def test_saving_leaves_the_box_on_a_square_open(launch, tmp_path):
    boardfile.save(race(12), path := tmp_path / "a.boardodds")
    user = launch(path)
    user.keys("T")
    user.click(5)
    begin_typing(user, "Words on this square", "Toffee")
    user.keys("Ctrl+S")
    assert "Toffee" in path.read_text(encoding="utf-8")
    assert user.window.focusWidget() is field(user.window, "Words on this square")


def test_typing_that_is_rubbed_out_again_leaves_nothing_to_save(user):
    title = field(user.window, "Title")
    title.setFocus()
    user.keys("End", "X")
    assert user.window.isWindowModified()
    user.keys("Backspace")
    assert not user.window.isWindowModified() and not user.window.undo.isEnabled()
