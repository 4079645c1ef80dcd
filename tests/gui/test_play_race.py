"""People at the table of a race, with the mouse and with the keys."""

import json

import pytest
from PIL import Image
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from core import analyze, load
from core.board import Seat
from core.files.boardfile import dumps
from tests.boards import board_of, fields_of
from tests.core.playing.test_review import SMALL_UR
from tests.gui.user import LEFT, answer, choose, field, press, until

TWO = [{"name": "Ann"}, {"name": "Bo"}]


def sit(user, board=None):
    if board:
        user.show(board)
    user.page("This game")
    user.set("Speed", "Instant")
    user.view.setFocus()
    return user.model.play


def rest(user):
    """Until a person is asked, or the game is over."""
    until(lambda: user.model.play.game and not user.model.playback.playing)


def squares(user):
    rest(user)
    return user.model.playback.story.squares_after(user.model.playback.done)


def says(user):
    rest(user)
    return user.workspace.answers.headline.main.text()


def pixel(user, seat, square):
    return user.view.to_pixels.map(user.view.art.stand_for(seat, square).center()).toPoint()


def carry(user, seat, square):
    pawn = next(pawn for pawn in user.view.moment.pawns if pawn.seat == seat)
    QTest.mousePress(user.view, LEFT, pos=user.view.to_pixels.map(pawn.centre).toPoint())
    user.move(square)
    user.release(square)


@pytest.fixture
def table(user):
    sit(user, board_of(fields_of("classic", seats=TWO)))
    return user


@pytest.mark.parametrize("gesture", ["button", "dice", "space"])
def test_two_children_play_a_whole_game_with_one_button(user, gesture):
    play = sit(user, load("nine-squares"))
    user.set("Players", 2)
    user.settle()
    press(user.panel, "People play each other")
    user.settle()
    user.view.setFocus()
    while rest(user) or not play.game.now.ending:
        if gesture == "space":
            user.keys("Space")
        else:
            target = user.panel.asker.big if gesture == "button" else user.workspace.transport.dice
            QTest.mouseClick(target, LEFT)
    assert "wins" in says(user)
    user.keys("Space")  # one press too many does not wipe the game
    assert user.panel.title == "Review" and "had the most luck" in user.headline


def test_real_dice_are_clicked_or_typed_and_the_chances_follow(table):
    press(table.panel, "4")
    assert (squares(table), says(table)) == ((14, 0), "Bo to roll")
    table.keys("7")
    assert "cannot make 7" in table.status
    table.keys("2")
    assert squares(table) == (14, 2)
    wins = analyze(table.board, starts=(14, 2)).win_by_seat
    assert [series.y[-1] for series in table.figure.series] == pytest.approx(wins)
    press(table.panel, "Take back")
    assert (squares(table), says(table)) == ((14, 0), "Bo to roll")
    table.keys("Ctrl+Z")
    assert squares(table) == (14, 2)


def test_a_dragged_pawn_corrects_the_game_takes_its_ladder_and_keeps_the_log(table):
    table.keys("4", "2")
    rest(table)
    seed = table.model.play.seed
    carry(table, 1, 28)
    assert squares(table) == (14, 84) and table.model.play.seed != seed
    assert table.panel.log.words.splitlines() == [
        "1. Ann rolls 4: moves to 4, climbs to 14.",
        "1. Bo rolls 2: moves to 2.",
        "2. By hand: Bo is put on 84.",
    ]
    carry(table, 0, 80)
    assert squares(table) == (14, 84) and "already won" in table.status
    table.drag(50, 70)
    assert table.board == load("classic")


def test_changing_the_board_asks_first_and_undo_brings_the_game_back(table):
    table.keys("4", "2")
    table.page("Length")
    table.set("Title", "Ours")
    table.expect(answer("Cancel", "End the game"))
    table.drag(50, 70)
    assert table.board.jump_from(50) is None and squares(table) == (14, 2)
    table.expect(answer("End the Game"))
    table.drag(50, 70)
    assert table.board.jump_from(50) and not table.window.document.record.played
    table.keys("Ctrl+Z")
    assert table.board.jump_from(50) is None and squares(table) == (14, 2)


def test_a_game_is_saved_in_the_middle_of_a_roll_and_opens_there(launch, tmp_path):
    user, path = launch(), tmp_path / "game.boardodds"
    sit(user, board_of(SMALL_UR))
    press(user.panel, "People")
    user.set("Name of seat 1", "Ann <b>")
    user.settle()
    user.keys("1", "2", "2")
    assert says(user) == "Ann <b>, which move?"
    user.expect(choose(path))
    user.menu("File", "Save")
    saved = json.loads(path.read_text())
    assert saved["seats"] == [{"name": "Ann <b>"}, {}]
    assert [entry["total"] for entry in saved["played"]] == [1, 2, 2]
    again = launch(path)
    again.page("This game")
    assert says(again) == "Ann <b>, which move?" and not again.window.document.modified
    assert len(again.model.moves.offered) == 2


def test_the_recovery_copy_has_the_game(table):
    table.keys("4")
    copy = table.window.recovery._copy
    until(copy.exists)
    assert json.loads(json.loads(copy.read_text())["board"])["played"] == [{"total": 4}]


def test_a_record_that_breaks_the_rules_opens_with_its_board_and_loses_nothing(launch, tmp_path):
    board = board_of(fields_of("classic", seats=TWO, played=[{"total": 4}, {"total": 9}]))
    (path := tmp_path / "bad.boardodds").write_text(dumps(board))
    user = launch(path)
    assert "at roll 2" in user.status and squares(user) == (14, 0)
    user.page("This game")
    assert "at roll 2" in user.headline and user.window.document.whole == board


@pytest.mark.parametrize("hand", ["mouse", "keys"])
def test_a_whole_game_with_choices_against_the_computer_and_its_review(user, hand, tmp_path):
    play = sit(user, board_of(SMALL_UR | {"seats": [{"name": "Ann"}, {"style": "random"}]}))
    play.seed = 3
    user.keys("Ctrl+Shift+H")
    while rest(user) or not play.game.now.ending:
        if user.model.moves.offered:
            user.settle()
            assert all(move.label.endswith("%") for move in user.model.moves.offered)
            worst = user.model.moves.offered[-1]
            if hand == "keys":
                user.keys(*["Right"] * (user.view.tool.pointed != worst), "Return")
            else:
                QTest.mouseClick(user.view, LEFT, pos=pixel(user, 0, worst.end))
            made = [entry for entry in play.game.played if "from" in entry]
            assert (worst.start, worst.end) in [(entry["from"], entry["to"]) for entry in made]
        elif hand == "keys":
            user.keys("Space")
        else:
            press(user.panel, "Roll")
    user.keys("Ctrl+Shift+R")
    panel, rolls = user.panel, play.game.now.length
    moment = user.figure.highlights[0]
    assert moment.slip and "Better" in panel.moments.item(0).text()
    user.expect(lambda dialog: press(dialog, "Save"), choose(tmp_path / "review.png"))
    user.menu("File", "Save Image")
    until((tmp_path / "review.png").exists)
    with Image.open(tmp_path / "review.png") as picture:
        assert picture.width > 400
    spot = panel.moments.visualItemRect(panel.moments.item(0)).center()
    QTest.mouseClick(panel.moments.viewport(), LEFT, pos=spot)
    better = user.model.moves.offered[0]
    assert {"from": better.start, "to": better.end} == moment.slip.best.answer
    assert play.game.now.length == rolls
    press(panel, "Play on from here")
    assert user.panel.title == "This game" and play.game.steps[moment.step].asking == "decision"
    assert not play.game.now.ending


def test_hints_are_off_until_asked_for(user):
    sit(user, board_of(SMALL_UR | {"seats": TWO, "played": [{"total": n} for n in (1, 2, 2)]}))
    assert [move.label for move in user.model.moves.offered] == ["", ""]
    press(user.panel, "Hint")
    assert user.workspace.answers.headline.third.text() == "Working out a hint…"
    user.settle()
    assert all(move.label for move in user.model.moves.offered) and "%" in user.headline


def test_after_real_dice_the_app_asks_for_the_quiz_and_the_card(user):
    fields = {"format": 1, "game": "race", "squares": 30, "seats": TWO}
    fields |= {"jumps": [{"from": 2, "to": 9, "chance": 0.5}], "events": [{"move": 4}, {"miss": 1}]}
    sit(user, board_of(fields | {"specials": [{"square": 3, "effect": "draw"}]}))
    user.keys("2")
    assert says(user) == "Does Ann take the ladder?"
    user.pick_from_next_menu("Forward 4")
    user.keys("Y", "3")
    assert squares(user) == (9, 7)


def test_a_person_takes_over_a_watched_game_and_the_log_is_copied_whole(user):
    play = sit(user)
    for _ in range(2):
        press(user.workspace.transport, "Step forward")
        rest(user)
    before = squares(user)
    press(user.panel, "Seats")
    user.set("Who plays seat 1", "Person")
    user.settle()
    assert (squares(user), says(user), play.seats[0]) == (before, "Player 1 to roll", Seat())
    user.panel.log.setFocus()
    user.menu("Edit", "Select All")
    user.menu("Edit", "Copy")
    assert all(roll.words in QApplication.clipboard().text() for roll in play.game.story.rolls)


def test_a_total_of_many_dice_is_told_without_its_parts(user):
    play = sit(user, board_of(fields_of("ur", pawns=1, seats=TWO, played=[{"total": 2}])))
    rest(user)
    assert play.game.story.rolls[0].words.startswith("Ann rolls 2:")


def test_a_remark_on_a_roll_stays_off_the_board_on_other_tabs(user, monkeypatch):
    fields = {"format": 1, "game": "race", "squares": 30, "rules": {"again_on": [6]}}
    sit(user, board_of(fields | {"seats": TWO}))
    user.keys("6")
    rest(user)
    tags = []
    monkeypatch.setattr("gui.board.view.tag", lambda *drawn: tags.append(drawn[3]))
    for page, expected in ("This game", {"Roll again"}), ("Length", set()):
        user.page(page)
        tags.clear()
        user.view.grab()
        assert set(tags) == expected


def test_dice_are_typed_at_the_table_and_not_into_the_field_last_edited(launch):
    user = launch("classic")
    field(user.window, "Players").setFocus()
    user.keys("Ctrl+3")
    assert user.view.hasFocus()
    until(lambda: user.model.play.game)
    field(user.window, "Players").setFocus()
    button = next(b for b in user.panel.findChildren(QPushButton) if b.text().startswith("People"))
    QTest.mouseClick(
        user.window.windowHandle(), LEFT, pos=button.mapTo(user.window, button.rect().center())
    )
    until(lambda: user.model.turn.seat == 0)
    user.keys("3")
    assert (squares(user), user.board.players) == ((3, 0), 2)
