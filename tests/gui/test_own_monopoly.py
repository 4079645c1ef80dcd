"""Making your own Monopoly, and how its board is drawn."""

from msgspec.structs import replace
from PIL import Image
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QColor, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from shiboken6 import isValid

from core import load
from core.files.boardfile import dumps, loads
from core.monopoly.board import edits
from core.monopoly.board.parts import Back, Holding, Position, Street
from gui.kit.theme import LIGHT
from gui.model.overlay import PLAIN
from gui.monopoly.art import MonopolyArt
from gui.monopoly.art.holdings import Holdings
from tests.gui.user import LEFT, answer, choose, field, fill, press, until, words_in

US = load("monopoly-us")
STREETS = [index for index, square in enumerate(US.squares) if isinstance(square, Street)]
NAMES = [f'"Our" <Street> {number}' for number in range(len(STREETS))]
NAME, KIND, GROUP, PRICE, HOTEL = 0, 1, 2, 3, 10


def click(sheet, row, column, keys=Qt.KeyboardModifier.NoModifier):
    index = sheet.cells.index(row, column)
    sheet.scrollTo(index)
    sheet.setFocus()
    QTest.mouseClick(sheet.viewport(), LEFT, keys, sheet.visualRect(index).center())


def keys(sheet, *sequences):
    for sequence in sequences:
        QTest.keySequence(sheet.window().focusWidget(), QKeySequence(sequence))


def type_in(sheet, *entries):
    """Each entry is typed over the current cell, and ended with Enter."""
    for entry in entries:
        for letter in entry:
            QTest.keyClicks(sheet.window().focusWidget(), letter)
        keys(sheet, "Return")


def paste(sheet, text):
    QApplication.clipboard().setText(text)
    keys(sheet, "Ctrl+V")


def in_dialog(user, act, shortcut="Ctrl+G", leaving="OK"):
    def handle(dialog):
        try:
            act(dialog)
        finally:
            press(dialog, leaving)

    user.expect(handle)
    user.keys(shortcut)
    assert not user.surprises, user.surprises


def test_the_table_is_typed_into_and_makes_one_undo_step(launch):
    def edit(dialog):
        sheet = dialog.squares.sheet
        click(sheet, 8, NAME)
        type_in(sheet, "Mill Lane", "The Pond")
        click(sheet, 9, GROUP)
        type_in(sheet, "Water")
        click(sheet, 9, PRICE)
        type_in(sheet, "lots")
        assert "'lots' is not a number" in words_in(dialog)
        for letter in "$1,000":
            QTest.keyClicks(dialog.focusWidget(), letter)
        press(dialog, "Suggest rents")  # with the price still being typed
        click(sheet, 20, KIND)
        paste(sheet, "tax")
        click(dialog.squares.groups.sheet, 0, 0)
        type_in(sheet, "Mud")
        user.expect(lambda picker: (picker.setCurrentColor(QColor("#123456")), picker.accept()))
        click(dialog.squares.groups.sheet, 0, 0)
        press(dialog, "Group colour")

    user = launch("monopoly-us")
    in_dialog(user, edit)
    squares = user.board.squares
    assert squares[9] == Street("The Pond", "Water", 1000, 500, (125, 500, 1500, 3500, 4250, 5000))
    assert (squares[8].name, squares[20].kind) == ("Mill Lane", "tax")
    assert (squares[1].group, user.board.groups["Mud"]) == ("Mud", "#123456")
    user.keys("Ctrl+Z")
    assert user.board == US


def test_pasting_fills_the_right_rows_or_none(launch):
    def edit(dialog):
        sheet = dialog.squares.sheet
        keys(sheet, "Return")  # as after a double click
        paste(sheet, "\r\n".join(NAMES) + "\r\n")
        assert "22 cells in 22 rows" in words_in(dialog)
        named = dialog.draft.board
        click(sheet, 5, PRICE)
        paste(sheet, "210\t\t30\n110\tsixty\t7")
        assert "Nothing was pasted. House in row 6" in words_in(dialog)
        assert dialog.draft.board == named
        click(sheet, 39, PRICE)
        paste(sheet, "1\n2")
        assert "room here for 1, not 2" in words_in(dialog)
        click(sheet, 5, PRICE)
        paste(sheet, "210\t\t30\n110\t60\t7")
        assert [dialog.draft.board.squares[i].rent[0] for i in (5, 6)] == [30, 7]
        keys(sheet, "Ctrl+Z")
        assert dialog.draft.board == named
        # What is copied pastes back as it was.
        keys(sheet, "Ctrl+A", "Ctrl+C", "Ctrl+V")
        assert "in 40 rows" in words_in(dialog)
        assert dialog.draft.board == named

    user = launch("monopoly-us")
    in_dialog(user, edit)
    assert [user.board.squares[index].name for index in STREETS] == NAMES


def test_the_balance_follows_each_change_and_cancel_keeps_none(launch):
    def edit(dialog):
        until(lambda: "Every group is near" in words_in(dialog))
        click(dialog.squares.sheet, 39, HOTEL)
        type_in(dialog.squares.sheet, "20000")
        click(dialog.squares.groups.sheet, 0, 0)
        QTest.keyClicks(dialog.focusWidget(), "M")
        until(lambda: "Dark blue is far off" in words_in(dialog))
        type_in(dialog.squares.groups.sheet, "ud")  # its arrival left the typing alone
        assert dialog.draft.board.squares[1].group == "Mud"
        cells = dialog.squares.groups.sheet.cells
        assert [cells.text(9, column) for column in (0, 2, 3)] == [
            "Dark blue",
            "34.1",
            "too strong",
        ]
        user.expect(answer("Cancel", "Discard your changes"))
        keys(dialog.squares.sheet, "Esc")
        assert dialog.isVisible()
        user.expect(lambda box: QTest.keyClick(box, Qt.Key.Key_Return))  # a stray one
        dialog.reject()
        assert dialog.isVisible()
        user.expect(answer("Discard"))

    user = launch("monopoly-us")
    in_dialog(user, edit, leaving="Cancel")
    assert user.board == US and not user.window.document.modified


def test_cards_take_the_users_words_and_a_deck_renames_its_squares(launch):
    def edit(dialog):
        sheet = dialog.cards.sheet
        fill(dialog, "To", "7 Chance")
        assert "round for ever" in words_in(dialog)
        click(sheet, 0, 0)
        paste(sheet, "You forgot your keys\nCatch the early train\nOops")
        click(sheet, 2, 0)
        keys(sheet, "Del")
        click(sheet, 0, 0)
        fill(dialog, "This card", "Go back")
        press(dialog, "Add a card")
        fill(dialog, "Deck name", "Luck")
        assert dialog.isVisible()
        press(dialog, "New deck")
        press(dialog, "Remove deck")
        press(dialog, "Remove deck")
        assert "still draw from" in words_in(dialog)

    user = launch("monopoly-us")
    in_dialog(user, edit, "Ctrl+K")
    luck = user.board.decks["Luck"]
    assert (luck[0], luck[1].text) == (
        Back(3, text="You forgot your keys"),
        "Catch the early train",
    )
    assert luck[2] == US.decks["Chance"][2]
    assert (len(luck), user.board.squares[22].name, len(user.board.decks)) == (17, "Luck", 2)


def test_names_pasted_on_the_board_name_its_squares(launch):
    def paste_on_board(names):
        QApplication.clipboard().setText("\n".join(names))
        user.view.setFocus()
        user.keys("Ctrl+V")
        user.settle()

    user = launch("monopoly-us")
    user.expect(answer("OK", "click the first square"))
    paste_on_board(["Mill Lane", "The Pond"])
    paste_on_board(NAMES)
    assert [user.board.squares[index].name for index in STREETS] == NAMES
    user.click(8)
    paste_on_board(["Mill Lane", "The Pond"])
    assert [square.name for square in user.board.squares[8:11]] == ["Mill Lane", "The Pond", "Jail"]


def test_a_position_can_be_pointed_at_and_leaves_the_boards_paint_alone(qapp):
    prisoner = Holding(100, 10, dict.fromkeys(US.deeds, 0), in_jail=True)
    position = Position((prisoner, Holding(50, 10)))
    art = MonopolyArt(US, position)
    assert art.cell == art.stand_for(0, 10) and not art.cell.intersects(art.stand_for(1, 10))
    side = art.ring.side
    down = [art.player_at(QPointF(side / 2, y)) for y in range(int(side))]
    assert list(dict.fromkeys(down)) == [None, 0, 1]
    for square in US.deeds:
        place, tag = art.ring.places[square], Holdings(US, art.ring, position, None).tag(square)
        assert place.strip(-99, -7).contains(tag), "a tag lies on the felt before its own square"
        assert art.owner_at(tag.center()) == square
        assert art.band_at(place.strip(0, 10).center()) == (square if square in STREETS else None)
    later = replace(position, turn=1)
    before, after = (
        [layer.key for layer in each.layers(LIGHT, PLAIN)]
        for each in (art, MonopolyArt(replace(US, position=later), later))
    )
    assert before[0] == after[0] and before[1] != after[1]
    renamed = MonopolyArt(edits.with_names(US, ["Start"]), position)
    assert renamed.layers(LIGHT, PLAIN)[0].key != before[0]


def test_leaving_in_the_middle_of_a_cell_and_of_a_solve_is_safe(launch, qapp):
    def edit(dialog):
        click(dialog.squares.sheet, 1, PRICE)
        QTest.keyClicks(dialog.focusWidget(), "7")
        dialogs.append(dialog)

    user, dialogs = launch("monopoly-us"), []
    user.show(replace(US, rules=replace(US.rules, doubles_to_jail=40)))  # which is slow to solve
    user.settle()
    in_dialog(user, edit)
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert not isValid(dialogs.pop())
    user.settle()
    assert user.board.squares[1].price == 7


def test_the_draft_goes_with_its_dialog(launch):
    user, drafts = launch("monopoly-us"), []
    in_dialog(user, lambda dialog: drafts.append(dialog.draft))
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert not isValid(drafts[0])


def test_your_own_monopoly_begins_in_the_table_of_squares(launch):
    def name_streets(dialog):
        paste(dialog.squares.sheet, "\n".join(NAMES))
        press(dialog, "OK")

    user = launch()
    user.new("Your own Monopoly", name_streets)
    until(lambda: not user.expected and user.window.document.modified)
    assert [user.board.squares[index].name for index in STREETS] == NAMES


def test_the_title_the_money_and_a_photo_are_set_in_one_undo_step(launch, tmp_path):
    Image.new("RGB", (3000, 2000), "red").save(tmp_path / "us.jpg")
    (tmp_path / "notes.jpg").write_text("not a photo")

    def edit(dialog):
        press(dialog, "Title, photo and money")
        keys(dialog, "Ctrl+A")
        QTest.keyClicks(dialog.focusWidget(), "Granny's game")
        fill(dialog, "Written as", "200 $")
        field(dialog, "Currency").selectAll()
        QTest.keyClicks(field(dialog, "Currency"), "Hugs")
        assert field(dialog, "Written as").currentText() == "200 Hugs"
        for name in ("us.jpg", "notes.jpg"):
            user.expect(choose(tmp_path / name))
            press(dialog, "Photo for the middle")
        assert "notes.jpg is not a JPEG or PNG" in words_in(dialog)

    user = launch("monopoly-us")
    in_dialog(user, edit)
    user.settle()
    board = loads(dumps(user.board))
    assert (board.name, board.currency) == ("Granny's game", "{} Hugs") and board.picture
    assert "earns most: 96.78 Hugs a roll" in user.headline
    assert user.figure.bars[0].note == "96.78 Hugs"
    user.page("Budget")
    assert field(user.window, "Budget").text() == "1500 Hugs"
    fill(user.window, "Budget", "900 Hugs")
    user.settle()
    assert user.headline.startswith("900 Hugs earns most")
    user.view.setFocus()
    user.keys("Ctrl+Z")
    assert user.board == US
