"""A typed number is read whole, in any locale, or else refused."""

import random

import pytest
from PySide6.QtCore import QLocale, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.errors import BoardError
from core.monopoly.board.positions import players_of
from gui.kit.numbers import read_number, read_numbers, read_whole_numbers, write_numbers
from tests.gui.user import field, press, words_in

LOCALES = ["en_US", "de_DE", "fr_FR", "de_CH", "ar_EG"]


@pytest.fixture
def live_in():
    before = QLocale()
    yield lambda name: QLocale.setDefault(QLocale(name))
    QLocale.setDefault(before)


def type_into(parent, name, text, key=Qt.Key.Key_Return):
    box = field(parent, name)
    box.setFocus()
    box.selectAll()
    QTest.keyClicks(box, text)
    if key:
        QTest.keyClick(box, key)
    return box


@pytest.mark.parametrize("locale", LOCALES)
def test_numbers_that_mean_the_same_everywhere(live_in, locale):
    live_in(locale)
    same = {"7.5": 7.5, "7,5": 7.5, "0,125": 0.125, ",5": 0.5, "−3": -3, "620-600": 20, "1e3": 1000}
    same |= {"0.1 + 0,2": 0.3, "1 500": 1500, "1.234,5": 1234.5, "1,234,567": 1234567, "7.": 7}
    assert {text: read_number(text) for text in same} == same
    assert read_number("$620 - $600", "$") == 20
    assert read_numbers("1,5 2; 0.5, 3") == (1.5, 2, 0.5, 3)
    assert read_numbers("25,50,100,200") == (25, 50, 100, 200)
    assert read_whole_numbers("1,6 -2") == (1, 6, -2)


@pytest.mark.parametrize(
    "text", ["", "7x5", "7 5", "1,2,3", "1.500.5", "5-", "--5", "2²", "1/2", "nan", "1_0", "5k"]
)
def test_what_is_not_understood_is_refused(text):
    with pytest.raises(BoardError):
        read_number(text)


def test_the_locale_settles_what_could_be_either(live_in):
    live_in("en_US")
    assert (read_number("1,500"), read_number("1.500"), read_numbers("1,5")) == (1500, 1.5, (1, 5))
    assert read_whole_numbers("1,000") == (1000,)
    live_in("de_DE")
    assert (read_number("1,500"), read_number("1.500"), read_numbers("1,5")) == (1.5, 1500, (1.5,))
    live_in("fr_FR")
    with pytest.raises(BoardError, match="could be 1500 or 1,500"):
        read_number("1.500")
    with pytest.raises(BoardError, match="Write out '1-6'"):
        read_whole_numbers("1-6")


@pytest.mark.parametrize("locale", LOCALES)
def test_what_is_shown_reads_back_the_same(live_in, locale):
    live_in(locale)
    dice = random.Random(1)
    for _ in range(300):
        values = tuple(
            round(dice.uniform(-1, 1) * 10 ** dice.randint(-6, 9), dice.choice([0, 1, 3, 9]))
            for _ in range(dice.randint(1, 3))
        )
        assert read_numbers(write_numbers(values)) == values


@pytest.mark.parametrize("locale", ["de_DE", "fr_FR"])
def test_seconds_and_weights_in_the_window(live_in, launch, locale):
    live_in(locale)
    user = launch()
    assert type_into(user.window, "A roll takes", "7.5").text() == "7,5 s"
    assert user.board.seconds_per_turn == 7.5
    press(user.window, "Your own dice")
    assert type_into(user.window, "Weights", "1.5 1,5 1 1 1 1").text() == "1,5 1,5 1 1 1 1"
    assert user.board.dice.weights == (1.5, 1.5, 1, 1, 1, 1)


def test_cash_is_worked_out(launch):
    user = launch("monopoly-us")
    user.menu("View", "My game")
    for typed, cash in (("620-600", 20), ("1 500 + 200", 1700)):
        type_into(user.window, "Cash", typed)
        assert players_of(user.board)[0].cash == cash


@pytest.mark.parametrize("key", [Qt.Key.Key_Return, Qt.Key.Key_Tab])
def test_a_refused_number_changes_nothing_and_says_why(user, key):
    for typed, why in (("34", "The most is 8"), ("3.5", "whole number"), ("x3", "not a number")):
        type_into(user.window, "Players", typed, key)
        assert user.board.players == 2 and why in words_in(user.window)


def test_a_dialog_does_not_take_the_first_part_of_a_refused_number(user):
    def resize(dialog):
        type_into(dialog, "Squares", "12o")
        press(dialog, "Resize")
        assert dialog.isVisible() and "'12o' is not a number" in words_in(dialog)
        QTest.keyClick(dialog.squares, Qt.Key.Key_Tab)
        assert dialog.board.squares == 100
        type_into(dialog, "Squares", "100+20")

    user.expect(resize)
    user.menu("Board", "Resize")
    assert user.board.squares == 120


def test_a_copied_table_has_the_decimal_point_of_the_locale(live_in, launch):
    live_in("de_DE")
    user = launch()
    user.window.exports.copy_table()
    user.settle()
    copied = QApplication.clipboard().text()
    assert "\t0,0" in copied and "." not in copied
