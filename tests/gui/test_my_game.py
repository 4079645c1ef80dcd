"""My game, House rules and a whole game in Play."""

import multiprocessing

import pytest
from PIL import Image
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from core import load
from core.monopoly.board.parts import Holding, Position
from core.monopoly.board.positions import with_position
from core.monopoly.games import pool
from gui.export import animation
from gui.export.drawing import Style
from gui.kit.theme import LIGHT
from gui.monopoly.art.ring import BAND
from tests.gui.user import LEFT, NO_KEYS, field, pick, press, until, words_in

US = load("monopoly-us")
SHIFT = Qt.KeyboardModifier.ShiftModifier
RIVALS = Position(
    (
        Holding(1200, 20, {11: 0, 13: 0, 14: 0, 24: 0}, name="Ann"),
        Holding(200, 10, {31: 0, 32: 0, 34: 0}, in_jail=True, name="Bo <b>"),
    )
)


@pytest.fixture
def user(launch):
    user = launch("monopoly-us")
    user.page("My game")
    return user


@pytest.fixture
def rivals(user):
    user.show(with_position(US, RIVALS))
    user.page("My game")
    return user


def pixel(user, point):
    return user.view.to_pixels.map(point).toPoint()


def line_of(user, seat):
    x = user.at(25).x()
    spots = (QPoint(x, y) for y in range(0, user.view.height(), 4))
    view = user.view
    return next(s for s in spots if view.art.player_at(view.to_board(s.toPointF())) == seat)


def click_band(user, square, keys=NO_KEYS):
    band = user.view.art.ring.places[square].strip(0, BAND)
    QTest.mouseClick(user.view, LEFT, keys, pixel(user, band.center()))


def drag_pawn(user, seat, to):
    start = pixel(user, next(p for p in user.view.moment.pawns if p.seat == seat).centre)
    QTest.mousePress(user.view, LEFT, pos=start)
    QTest.mouseMove(user.view, to)
    QTest.mouseRelease(user.view, LEFT, pos=to)


def right_click(user, at, *path):
    def choose():
        owner = menu = QApplication.activePopupWidget()
        menu.close()
        for text in path:
            action = next(a for a in owner.actions() if a.iconText().startswith(text))
            if owner := action.menu():
                owner.aboutToShow.emit()
        action.trigger()

    QTimer.singleShot(0, choose)
    reason = QContextMenuEvent.Reason.Mouse
    QApplication.sendEvent(user.view, QContextMenuEvent(reason, at, user.view.mapToGlobal(at)))


def test_a_position_is_set_up_on_the_board(user):
    user.set("Players", 2)
    user.set("Called", "Ann")
    user.set("Cash", 1200)
    user.click(11, SHIFT)
    for square in (24, 39, 39):
        user.click(square)
    drag_pawn(user, 0, user.at(20))
    QTest.mouseClick(user.view, LEFT, pos=line_of(user, 1))
    user.set("Called", "Bo <b>")
    user.set("Cash", 200)
    user.click(31, SHIFT)
    drag_pawn(user, 1, pixel(user, user.view.art.cell.center()))
    assert user.board == with_position(US, RIVALS)
    assert user.headline.startswith("Bo <b> wins ")
    press(user.window, "About to roll")
    assert user.board.position.turn == 1
    assert user.window.height() == 768


def test_houses_are_clicked_on_and_off_and_stay_even(rivals):
    def pinks():
        return [rivals.board.position.players[0].owns[square] for square in (11, 13, 14)]

    for _ in range(3):
        click_band(rivals, 11)
    assert pinks() == [3, 2, 2]
    click_band(rivals, 13, SHIFT)
    assert pinks() == [2, 1, 2]
    for _ in range(4):
        click_band(rivals, 11)
    assert pinks() == [0, 0, 0]
    click_band(rivals, 24)  # of a broken group, so just the deed
    assert rivals.board.position.owner(24) is None


def test_right_click_and_keys_offer_owner_houses_and_mortgage(rivals):
    right_click(rivals, rivals.at(39), "Owner of All", "Bo")
    right_click(rivals, rivals.at(39), "Houses", "Hotel")
    right_click(rivals, rivals.at(24), "Mortgaged")
    right_click(rivals, line_of(rivals, 1), "Bo <b> Is About")
    position = rivals.board.position
    assert (position.players[1].owns[37], position.players[1].owns[39]) == (4, 5)
    assert (position.players[0].mortgaged, position.turn) == ((24,), 1)
    right_click(rivals, rivals.at(37), "Mortgaged")
    assert "mortgaged" in rivals.view.note[1]
    rivals.view.setFocus()
    rivals.keys("Right", "Right", "Shift+Return", "+", "P", "T")
    ann = rivals.board.position.players[0]
    assert (ann.owns[1], ann.owns[3], ann.square, rivals.board.position.turn) == (1, 0, 1, 0)
    rivals.keys("Del")
    assert (len(rivals.board.squares), rivals.board.position.owner(1)) == (40, None)


def test_a_bankrupt_is_not_counted_among_the_players(user):
    user.show(with_position(US, Position((*RIVALS.players, Holding(0, bankrupt=True)))))
    user.page("My game")
    assert "games of 2 traders" in user.headline


def test_a_deed_is_first_offered_to_whoever_has_the_rest_of_its_group(user):
    user.show(with_position(US, Position((*RIVALS.players, Holding(90, owns={21: 0, 23: 0})))))
    user.page("My game")
    press(user.panel, "Bid or trade")
    user.click(24)
    assert user.model.my_game.trade.second == 2


def test_entering_the_sum_already_shown_asks_where_to_build(rivals):
    QTest.keyClick(field(rivals.window, "Most to spend"), Qt.Key.Key_Return)
    rivals.settle()
    assert " on Pink | " in rivals.headline


def test_the_number_of_players_follows_the_position(rivals):
    assert field(rivals.window, "Players").value() == 2
    rivals.set("Players", 3)
    assert (rivals.board.players, len(rivals.board.position.players)) == (3, 3)
    rivals.view.setFocus()
    rivals.keys("3", "T")
    rivals.set("Players", 2)
    assert rivals.board.position == RIVALS
    rivals.set("Players", 1)
    assert "needs two players" in words_in(rivals.workspace.inspector)


def test_any_player_can_go_bankrupt_or_be_removed(rivals):
    def leave(how):
        buttons = rivals.window.findChildren(QPushButton)
        pick(next(each for each in buttons if each.text() == "Leave the game"), how)
        return rivals.board.position

    rivals.set("Players", 3)
    rivals.view.setFocus()
    rivals.keys("3")
    rivals.set("Called", "Cy")
    rivals.set("Players", 2)
    assert "Choose who leaves" in words_in(rivals.workspace.inspector)
    rivals.view.setFocus()
    rivals.keys("1")
    rivals.model.my_game.build(11, 1)
    rivals.model.my_game.mortgage(24)
    ann, bo, cy = leave("Bankrupt to Cy").players
    assert ann.bankrupt and bo == RIVALS.players[1] and rivals.board.position.turn == 1
    assert cy == Holding(1500 + 1200 + 50, 0, RIVALS.players[0].owns, (24,), name="Cy")
    rivals.menu("Edit", "Undo")
    assert leave("Bankrupt to the Bank").owner(11) is None
    rivals.set("Players", 2)
    without_ann = Position((bo, Holding(1500, name="Cy")))
    assert rivals.board.position == without_ann
    rivals.keys("Ctrl+Z", "Ctrl+Z")
    right_click(rivals, line_of(rivals, 0), "Ann Leaves", "Remove Ann")
    assert rivals.board.position == without_ann


def test_advice_is_from_the_position_and_a_saved_image_has_its_pawns(rivals):
    assert rivals.headline.startswith("Ann wins ")
    rivals.set("Most to spend", 600)
    assert rivals.headline.startswith("Put $600 on Pink | As things stand, Ann wins ")
    assert "Spend $600: build up to 2 houses each on Pink" in words_in(rivals.panel)
    saved = rivals.panel.source()()
    assert (saved.title, saved.subtitle[:17]) == ("Put $600 on Pink", "Build: Spend $600")
    scene = rivals.workspace.board_source()()
    assert (scene.art.position, len(scene.pawns)) == (RIVALS, 2)
    rivals.view.setFocus()
    rivals.keys("2")
    rivals.set("Show on board", "Where next?")
    rivals.settle()
    assert "Jail" in words_in(rivals.panel)
    assert rivals.model.overlay.values[10] > 5 / 6


def test_a_bid_and_a_trade_are_asked_by_clicking(rivals):
    press(rivals.panel, "Bid or trade")
    rivals.click(39)
    assert "For Boardwalk" in rivals.headline
    assert "Spend" not in words_in(rivals.panel)
    rivals.click(11, SHIFT)
    assert rivals.headline.startswith("Fair if Bo <b> pays Ann $")
    rivals.click(31)
    rivals.set("Cash paid", -50)
    rivals.settle()
    assert "Ann gives Pink to Bo <b> for Pacific Avenue and $50." in words_in(rivals.panel)
    assert "2.5 times as much" in words_in(rivals.panel)
    rivals.set("Cash paid", -500)
    rivals.settle()
    assert "has $200 but would have to pay $500" in rivals.panel.pane.message
    assert rivals.board.position == RIVALS
    right_click(rivals, rivals.at(31), "Owner", "The Bank")
    assert rivals.model.my_game.trade is None


def test_a_whole_game_is_watched_and_any_moment_taken_to_my_game(user):
    user.page("This game")
    playback = user.model.playback
    playback.reseed(3)
    until(lambda: playback.story)
    story = playback.story
    playback.seek(playback.length)
    assert user.headline.startswith(story.ending)
    assert (len(user.view.moment.pawns), user.panel.take.isEnabled()) == (1, False)
    playback.seek(60)
    assert user.view.art.position == story.positions[60]
    assert [series.y[-1] for series in user.figure.series] == list(story.worths[60])
    drag_pawn(user, 0, user.at(39))
    assert user.board == US
    press(user.panel, "Take this moment")
    assert (user.panel.title, user.board.position) == ("My game", story.positions[60])
    press(user.workspace.transport, "Play")
    until(lambda: playback.story)
    assert (user.panel.title, playback.story.positions[0]) == ("This game", story.positions[60])


def test_the_gif_of_a_game_goes_to_its_end(rivals, tmp_path):
    story = rivals.model.game_to_play(1)()
    frames = animation.game_frames(rivals.workspace.views.kind.art(rivals.board), story)
    assert frames[0].scene.art.position == RIVALS
    assert (frames[-1].scene.title, len(frames[-1].scene.pawns)) == (story.ending, 1)
    animation.save_gif([frames[0], frames[-1]], tmp_path / "game.gif", Style(LIGHT))
    with Image.open(tmp_path / "game.gif") as gif:
        assert gif.n_frames == 2


def test_cancel_keeps_the_estimate_and_leaves_no_process(user, monkeypatch):
    monkeypatch.setattr(pool, "cores", lambda: 2)
    user.model.games = 10**6
    user.page("Length", settle=False)
    until(lambda: pool._workers and user.window.status.cancel.isVisible())
    press(user.window.status, "Cancel")
    assert user.headline.startswith("Half of games end")
    assert not multiprocessing.active_children()
