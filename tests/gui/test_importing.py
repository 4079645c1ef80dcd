"""Correcting an import in its dialog."""

from pathlib import Path

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from core import load
from core.race.board.parts import Jump, Miss
from tests.gui.user import choose, field, fill, press, until

KINDS = Path(__file__).parents[1] / "data" / "imports" / "kinds"


def open_with(user, path, handler):
    user.expect(choose(path), handler)
    user.keys("Ctrl+O")
    user.settle()


def test_a_table_in_another_language_opens_in_a_few_clicks(user, tmp_path):
    text = "Nr;Ulica;Cena;Dom\n1;Żoliborz;70;40\n3;Wola;90;40\n"
    (tmp_path / "ulice.csv").write_text(text, encoding="cp1250")

    def correct(dialog):
        assert not dialog.ok.isEnabled()
        fill(dialog, "Game", "Monopoly deeds")
        until(lambda: field(dialog, "Column Nr").currentText() == "Position")
        fill(dialog, "Column Cena", "Price")
        fill(dialog, "Column Dom", "House cost")
        fill(dialog, "Encoding", "Western European")
        until(lambda: dialog.table.item(0, 1).text() == "¯oliborz")
        fill(dialog, "Encoding", "Central European")
        press(dialog, "Open")

    open_with(user, tmp_path / "ulice.csv", correct)
    street = user.board.squares[1]
    assert (street.name, street.price, street.house_cost) == ("Żoliborz", 70, 40)


def test_either_of_two_readings_can_be_chosen(user):
    def choosing(button):
        def handle(dialog):
            assert "starts above ends" in dialog.news.text()
            press(dialog, button)
            until(dialog.ok.isEnabled)
            press(dialog, "Open")

        return handle

    open_with(user, KINDS / "twobarelines.txt", choosing("Swap rows"))
    assert user.board.jump_from(5) == Jump(5, 21)
    user.show(load("classic"))
    open_with(user, KINDS / "twobarelines.txt", choosing("Use These Columns"))
    assert user.board.jump_from(5) == Jump(5, 12)


def test_a_size_too_small_says_why_and_cancel_replaces_nothing(user):
    def shrink(dialog):
        fill(dialog, "Squares", 20)
        until(lambda: not dialog.ok.isEnabled())
        assert "from 1 to 19" in dialog.news.text()
        press(dialog, "Cancel")

    QApplication.clipboard().setText("3 22\n27 1\n")
    user.expect(shrink)
    user.keys("Ctrl+V")
    user.settle()
    assert user.board == load("classic")


def test_a_board_can_be_typed_as_a_list(user):
    def type_in(dialog):
        assert not dialog.ok.isEnabled()
        field(dialog, "Text").setPlainText("Our walk\n24 squares\n3 to 9\nSquare 5: miss a turn")
        until(dialog.ok.isEnabled)
        press(dialog, "Open")

    user.new("From a list", type_in)
    user.settle()
    assert (user.board.name, user.board.squares) == ("Our walk", 24)
    assert (user.board.jumps, user.board.specials) == ((Jump(3, 9),), (Miss(5),))


def test_a_doubtful_size_is_settled_by_typing_any_size(user, tmp_path):
    def settle(dialog):
        assert "42 squares. Set the squares above" in dialog.news.text()
        fill(dialog, "Squares", 100)
        until(dialog.ok.isEnabled)
        press(dialog, "Open")

    (tmp_path / "gra.txt").write_text("Rozmiar: 42\n4 19\n37 8")
    open_with(user, tmp_path / "gra.txt", settle)
    assert (user.board.squares, len(user.board.jumps)) == (100, 2)


def test_the_dialog_leaves_no_widget_behind(user):
    QApplication.clipboard().setText("3 22\n27 1")
    user.expect(lambda dialog: press(dialog, "Cancel"))
    user.keys("Ctrl+V")
    user.settle()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert "Encoding" not in [widget.accessibleName() for widget in QApplication.allWidgets()]


def test_one_sheet_of_a_workbook_can_be_picked(user):
    def pick(dialog):
        fill(dialog, "Sheet", "Ladders")
        until(lambda: "Passed over the sheet" in dialog.account.toPlainText())
        press(dialog, "Open")

    open_with(user, KINDS.parents[1] / "sheets" / "sheet-for-each-kind.xlsx", pick)
    assert user.board.jumps == (Jump(3, 22), Jump(8, 26), Jump(20, 29))
