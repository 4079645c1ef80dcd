"""The column of rules: every key of a race with choices, and what is in view at first."""

from operator import attrgetter

from msgspec.structs import replace
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPlainTextEdit

from core import load
from core.dice import Dice
from core.race.board import Jump
from core.race.board.edits import with_jumps
from tests.boards import race
from tests.gui.user import LEFT, field, press, words_in

# What takes a blank track of 44 squares to `ludo-german`, and then on to the other editions' rules.
GERMAN = {
    "Players": 4,
    "Pawns each": 4,
    "To win": "Fill the last row",
    "Landing on someone": "Bump to start",
    "Roll again on": "6",
    "A roll takes": 6,
    "Enter on": "6",
    "Pawns out at first": 1,
    "Forced moves": "Must clear square 1, enter",
    "Ring": "40 places, 4 arms",
}
OTHERS = {
    "To win": ("Get one home", "rules.home", "first"),
    "Landing on your own": ("Makes a wall", "rules.own", "wall"),
    "Tries to enter": (3, "rules.tries", 3),
    "Shared squares": ("2 to 39", "common", (2, 39)),
    "Safe squares": ("9, 19", "safe", (9, 19)),
    "Landing on a safe rival": ("Not allowed", "rules.on_safe", "block"),
    "Forks": ("40 to 41 or 43", "next", {40: (41, 43)}),
    "Dice": ("A choice of dice", "dice_to_choose", (Dice.parse("1d6"), Dice.parse("2d6"))),
    "Choose from": ("d4 or d6", "dice_to_choose", (Dice.parse("1d4"), Dice.parse("1d6"))),
}


def test_every_key_of_a_race_with_choices_is_set_in_words_and_undone(user):
    user.show(race(44))
    user.page("This game")
    boards = [user.board]
    for section in ("More rules", "The track"):
        press(user.window, section)
    for name, value in GERMAN.items():
        user.set(name, value)
        boards.append(user.board)
    assert user.board.plays_like(load("ludo-german"))
    for name, (typed, key, value) in OTHERS.items():
        user.set(name, typed)
        assert attrgetter(key)(user.board) == value
        boards.append(user.board)
    press(user.window, "Bumping earns")
    assert user.board.rules.again_on_bump
    for board in reversed(boards):
        user.window.undo.trigger()
        assert user.board == board
    assert field(user.window, "Pawns each").value() == 1


def test_the_classic_board_gets_two_pawns_with_one_click(user):
    pawns = field(user.window, "Pawns each")
    QTest.mouseClick(pawns, LEFT, pos=QPoint(pawns.width() - 8, 6))
    assert user.board == replace(load("classic"), pawns=2)
    assert "rounds" in user.headline and "To win" in words_in(user.workspace.inspector)


def test_the_common_house_rule_is_in_view_and_the_rare_fields_are_not(user):
    user.model.selection.select([Jump(1, 38)])
    inspector = user.workspace.inspector
    assert "Roll again on" in words_in(inspector) and "From" in words_in(inspector)
    assert "Quiz chance" not in words_in(inspector)
    assert not inspector.findChild(QPlainTextEdit).isVisible()
    press(inspector, "Quiz and more")
    user.set("Quiz chance", 50)
    assert user.board.jump_from(1).chance == 0.5


def test_a_quiz_jump_shows_its_chance_at_once(user):
    quiz = Jump(2, 9, 0.25)
    user.show(with_jumps(race(12), new=[quiz]))
    user.settle()
    user.model.selection.select([quiz])
    assert field(user.window, "Quiz chance").value() == 25


def test_monopoly_is_offered_no_spinner(launch):
    dice = field(launch("monopoly-us").window, "Dice")
    assert [dice.itemText(n) for n in range(dice.count())] == ["One die", "Two dice", "Three dice"]


def test_the_dice_of_ur_have_a_name(launch):
    assert field(launch("ur").window, "Dice").currentText() == "4 coins"
