"""People at the table of Monopoly, on screen or with a real board beside them."""

import json

import pytest
from PIL import Image
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from core.files.boardfile import dumps, loads
from gui.export import animation
from gui.export.drawing import Style
from gui.kit.theme import LIGHT
from tests.boards import board_of, fields_of
from tests.gui.test_play_race import TWO, carry, rest, says, sit
from tests.gui.user import LEFT, answer, field, fill, press, until

ORANGE = {"16": 0, "18": 0, "19": 0}


@pytest.fixture(autouse=True)
def few_games(monkeypatch):
    monkeypatch.setattr("core.monopoly.playing.judge._GAMES", 20)
    monkeypatch.setattr("core.monopoly.playing.judge._GAMES_IF_IN_DOUBT", 40)


def at_table(user, seats=TWO, players=None, **more):
    position = {"position": {"players": players}} if players else {}
    fields = fields_of("monopoly-us", players=len(seats), seats=seats, **position, **more)
    return sit(user, board_of(fields))


def cash(user):
    return [player.cash for player in user.board.position.players]


def test_a_turn_at_a_real_table_is_its_two_dice_and_at_most_one_answer(user):
    at_table(user)
    user.keys("1", "2", "B")
    assert (cash(user), says(user)) == ([1440, 1500], "Bo to roll")
    press(user.panel, "2")
    press(user.panel, "1")
    assert (cash(user), says(user)) == ([1444, 1496], "Ann to roll")
    user.pick_from_next_menu("Go to Go")
    user.keys("1", "3")
    assert cash(user)[0] == 1644
    user.keys("1", "2", "A")
    assert says(user) == "Who won Oriental Avenue?"
    fill(user.panel, "Price paid", 5000)
    assert cash(user) == [1644, 1496]
    field(user.panel, "Price paid").selectAll()
    user.keys("7", "5", "A")
    assert cash(user)[0] == 1569 and user.board.position.owner(6) == 0


def test_real_dice_in_jail_are_a_try_for_a_double(user):
    at_table(user, players=[{"cash": 500, "square": 10, "in_jail": True}] * 2)
    user.keys("9")
    assert says(user) == "Ann is in jail", "a face that no die has settles nothing"
    user.keys("1", "2")
    assert (cash(user), says(user)) == ([500, 500], "Bo is in jail")
    user.keys("3", "3")
    assert says(user) == "Bo, buy St. James Place?"


def test_my_game_is_the_present_position_and_an_edit_there_is_a_correction(user):
    play = at_table(user)
    user.keys("1", "2", "B")
    user.page("My game")
    assert user.view.art.position.owner(3) == 0 and "Ann" in user.headline
    user.set("Cash", 999)
    user.set("Called", "Anna")
    user.page("This game")
    assert user.panel.log.words.endswith("By hand: Anna has $999.")
    carry(user, 1, 36)
    user.keys("1", "2")
    assert says(user) == "Bo, buy Boardwalk?" and cash(user) == [999, 1500]
    saved = loads(dumps(user.window.document.whole))
    assert saved.position == play.game.now.state.position
    assert [entry["do"] for entry in saved.played].count("correct") == 1
    user.keys("Ctrl+Z", "Ctrl+Z")
    assert (says(user), user.board.position.players[1].square) == ("Bo to roll", 0)


def test_a_new_name_for_a_street_keeps_the_game_and_a_new_rule_asks(user):
    at_table(user)
    user.keys("1", "2", "B")
    user.page("Groups")
    user.click(3)
    user.set("Name", "Our Road")
    user.page("This game")
    assert "Our Road" in user.panel.log.words
    user.expect(answer("Cancel", "End the game"))
    press(user.window, "A double rolls again")
    assert user.board.rules.roll_again and user.window.document.record.played


def test_building_mortgaging_and_trading_move_the_money(user):
    at_table(
        user, players=[{"cash": 500, "owns": ORANGE | {"5": 0}}, {"cash": 500, "owns": {"39": 0}}]
    )
    user.pick_from_next_menu("Ann")
    user.keys("B")
    user.click(19)
    user.click(19)  # which would be uneven
    user.pick_from_next_menu("Reading")
    user.keys("M")
    assert cash(user) == [500, 500] and user.board.position.players[0].owns[19] == 1

    def offer(dialog):
        deed = dialog.gets.visualItemRect(dialog.gets.item(0))
        box = QPoint(deed.left() + 24, deed.center().y())
        for spot in deed.center(), box, deed.center():  # on, off and on again
            QTest.mouseClick(dialog.gets.viewport(), LEFT, pos=spot)
        fill(dialog, "Cash to give", 600)
        assert not dialog.ok.isEnabled()
        fill(dialog, "Cash to give", 450)
        press(dialog, "Offer")

    user.expect(offer)
    user.keys("T")
    assert "You get $450. You give Boardwalk." in user.headline
    user.keys("A", "D")
    assert (cash(user), user.board.position.owner(39), says(user)) == ([50, 950], 0, "Ann to roll")


def test_cash_is_raised_and_a_bankrupt_ends_the_game(user):
    hotels = {"cash": 0, "owns": {"37": 5, "39": 5, "5": 0}}
    at_table(user, players=[{"cash": 0, "owns": {"12": 0}}, hotels])
    user.keys("2", "3")
    assert says(user) == "Ann must raise $25"
    assert user.page("My game").pane.message == "Ann has a debt to settle first, under Play."
    sit(user)
    user.click(12)
    assert cash(user) == [50, 25]
    user.keys("4", "6")
    rest(user)
    carry(user, 0, 36)
    user.keys("1", "2")
    assert says(user).startswith("Bo wins")
    assert user.page("My game").pane.message.startswith("The game is over. Bo wins")
    saved = json.loads(dumps(user.window.document.whole))
    user.show(board_of(saved))
    user.page("This game")
    assert says(user).startswith("Bo wins")


def test_an_expert_makes_an_offer_and_a_hint_weighs_it(user):
    players = [{"cash": 900, "owns": {"19": 0, "21": 0, "23": 0}}, {"cash": 900, "square": 5}]
    players[1]["owns"] = {"16": 0, "18": 0, "24": 0}
    play = at_table(user, [{"name": "Ann"}, {"style": "expert"}], players)
    while "trade with" not in says(user):
        assert play.game.now.length < 40
        user.keys("Space")
    press(user.panel, "Hint")
    user.settle()
    press(user.panel, "Refuse: ")
    assert "Ann turns down an offer" in play.game.story.rolls[-1].words


@pytest.mark.parametrize("hand", ["mouse", "keys"])
def test_a_short_game_against_three_experts_is_played_to_its_end_and_reviewed(user, hand):
    seats = [{"name": "Ann"}, *[{"style": "expert"}] * 3]
    play = at_table(user, seats, rules={"dealt": 2, "time_limit": 12})
    play.seed = 1
    while rest(user) or not play.game.now.ending:
        if hand == "keys":
            user.keys("Space")
        else:
            QTest.mouseClick(user.panel.asker.big, LEFT)
    assert "as the richest" in says(user)
    press(user.panel, "Review") if hand == "mouse" else user.keys("Space")
    assert "±" in user.figure.series[0].name and "margin" in user.headline


def test_a_whole_game_is_watched_and_any_moment_taken_to_my_game(launch):
    user = launch("monopoly-us")
    board, playback = user.board, sit(user).playback
    user.set("Seed", 3)
    press(user.panel, "Watch")
    until(lambda: playback.over)
    story = playback.story
    assert user.headline.startswith(story.ending) and not user.window.document.modified
    playback.seek(60)
    assert user.view.art.position == story.positions[60]
    assert [series.y[-1] for series in user.figure.series] == list(story.worths[60])
    carry(user, 0, 39)
    assert user.board == board
    press(user.panel, "Take this moment")
    assert (user.panel.title, user.board.position) == ("My game", story.positions[60])
    user.keys("Ctrl+B", "Space")
    until(lambda: playback.length)
    assert (user.panel.title, playback.story.positions[0]) == ("This game", story.positions[60])


def test_the_gif_of_a_game_goes_to_its_end(user, tmp_path):
    players = [{"cash": 100, "owns": {"37": 5, "39": 5}}, {"cash": 100}]
    user.show(board_of(fields_of("monopoly-us", position={"players": players})))
    user.model.play.seed = 1
    story = user.model.whole_story()()
    frames = animation.game_frames(user.workspace.views.kind.art(user.board), story)
    assert frames[0].scene.art.position == user.board.position
    assert (frames[-1].scene.title, len(frames[-1].scene.pawns)) == (story.ending, 1)
    animation.save_gif([frames[0], frames[-1]], tmp_path / "game.gif", Style(LIGHT))
    with Image.open(tmp_path / "game.gif") as gif:
        assert gif.n_frames == 2
