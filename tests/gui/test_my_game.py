"""My game: setting up a position, its plan, a bid and a trade."""

import re
import threading
from itertools import combinations

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton, QToolButton

from core import load
from core.monopoly.board.parts import Holding, MonopolyRules, Position
from core.monopoly.board.positions import with_position
from core.monopoly.board.trades import Trade
from gui.monopoly.art.holdings import Holdings
from gui.monopoly.art.ring import BAND, ring_for
from tests.boards import largest_monopoly
from tests.gui.user import LEFT, NO_KEYS, field, pick, press, until, words_in

US = load("monopoly-us")
SHIFT = Qt.KeyboardModifier.ShiftModifier
RIVALS = Position(
    (
        Holding(1200, 20, {11: 0, 13: 0, 14: 0, 24: 0}, name="Ann"),
        Holding(200, 10, {31: 0, 32: 0, 34: 0}, in_jail=True, name="Bo <b>"),
    )
)
# Each holds the last deed of another's group.
THREE_WAY = Position(
    (
        Holding(1000, owns={16: 0, 18: 0, 26: 0, 5: 0}),
        Holding(1000, owns={21: 0, 23: 0, 19: 0, 15: 0}),
        Holding(1000, owns={27: 0, 29: 0, 24: 0, 25: 0}),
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
    assert "games of 2 experts" in user.headline


def test_a_deed_is_first_offered_to_whoever_has_the_rest_of_its_group(user):
    user.show(with_position(US, Position((*RIVALS.players, Holding(90, owns={21: 0, 23: 0})))))
    user.page("My game")
    press(user.panel, "Bid or trade")
    user.click(24)
    assert user.model.my_game.trade.deeds == ((24, 2),)


def test_the_players_fields_lead_and_the_rules_are_folded_until_the_page_is_left(user):
    inspector = user.workspace.inspector

    def top(widget):
        return widget.mapTo(inspector, QPoint()).y()

    (rules,) = (each for each in inspector.findChildren(QPushButton) if each.text()[:5] == "Rules")
    assert top(field(inspector, "Cash")) < top(rules)
    assert "Dice" not in words_in(inspector)
    user.page("Groups")
    assert "Dice" in words_in(inspector) and "Called" not in words_in(inspector)


def test_the_pot_the_clock_and_the_first_lap_are_asked_only_under_their_rules(user):
    assert "Minutes played" not in words_in(user.workspace.inspector)
    user.show(replace(US, rules=MonopolyRules(parking_pot=True, time_limit=90, first_lap=True)))
    user.page("My game")
    user.set("In the pot", 350)
    user.set("Minutes played", 85)
    press(user.window, "Has yet to pass Go")
    position = user.board.position
    assert (position.pot, position.minutes) == (350, 85)
    assert [player.on_first_lap for player in position.players] == [False, True, True, True]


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
    rivals.model.games = 1000
    rivals.set("Most to spend", 600)
    steps = [line for line in rivals.figure.lines if line.number]
    assert [step.number for step in steps] == list(range(1, len(steps) + 1))
    said = re.search(r"which leaves (\d+) houses.+leaves \$([\d,]+)", words_in(rivals.panel), re.S)
    built, spent = 32 - int(said[1]), RIVALS.players[0].cash - int(said[2].replace(",", ""))
    assert 0 < spent == 100 * built <= 600
    assert rivals.headline.startswith(f"Ann wins {rivals.figure.bars[0].note} of games")
    assert "No trade" not in words_in(rivals.panel)
    assert rivals.figure.table.cells()[1][-1] == "partly simulated from 1,000 games"
    saved = rivals.panel.source()()
    assert rivals.headline.startswith(saved.title) and saved.subtitle.startswith(steps[0].words)
    scene = rivals.workspace.board_source()()
    assert (scene.art.position, len(scene.pawns)) == (RIVALS, 2)
    rivals.view.setFocus()
    rivals.keys("2")
    rivals.set("Show on board", "Where next?")
    rivals.settle()
    assert " jail" in words_in(rivals.panel)
    assert rivals.model.overlay.values[10] > 5 / 6


def test_a_bid_and_a_trade_are_asked_by_clicking(rivals):
    press(rivals.panel, "Bid or trade")
    rivals.click(39)
    assert "For Boardwalk" in rivals.headline
    assert "Spend" not in words_in(rivals.panel)
    rivals.click(11, SHIFT)
    assert rivals.headline.startswith("The trade ")
    assert "Ann gives Pink to Bo <b> for nothing." in words_in(rivals.panel)
    rivals.click(31)
    rivals.set("Cash paid", -50)
    rivals.settle()
    assert "Ann gives Pink to Bo <b> for Pacific Avenue and $50." in words_in(rivals.panel)
    rivals.set("Cash paid", -500)
    rivals.settle()
    assert "has $200 but would have to pay $500" in rivals.panel.pane.message
    assert rivals.board.position == RIVALS
    right_click(rivals, rivals.at(31), "Owner", "The Bank")
    assert rivals.model.my_game.trade is None


def test_a_trade_among_three_is_clicked_together_and_loses_no_deed(user):
    user.show(with_position(US, THREE_WAY))
    press(user.page("My game"), "Bid or trade")
    for square in (19, 26, 24):
        user.click(square)
    user.set("Cash paid", 100)
    user.set("Cash paid by party 2", -30)
    game = user.model.my_game
    assert game.trade == Trade(((19, 0), (24, 1), (26, 2)), ((0, -100), (1, 30), (2, 70)))
    assert [bar.name for bar in user.figure.bars[:6:2]] == ["Player 1", "Player 2", "Player 3"]
    said = words_in(user.panel)
    assert "Player 2 gets Illinois Avenue and $30" in said
    assert all(f"Player {seat} from " in said for seat in (1, 2, 3))

    right_click(user, user.at(19), "Trade To", "Player 3")
    user.click(26)
    assert game.trade == Trade(((19, 2), (24, 1)))
    user.settle()
    assert "Player 2 gives New York Avenue to Player 3 for Illinois Avenue" in words_in(user.panel)
    assert "Player 2 pays Player 3" in words_in(user.panel)
    assert "Player 1 from " in words_in(user.panel)


def test_an_offer_of_the_advice_can_be_weighed(user):
    user.show(with_position(US, THREE_WAY))
    user.page("My game")
    offer = next(line.offer for line in user.figure.lines if line.offer)
    buttons = user.panel.advice.findChildren(QToolButton)
    QTest.mouseClick(next(each for each in buttons if each.isVisible()), LEFT)
    assert user.model.my_game.trade == offer and user.headline.startswith("The trade ")
    assert field(user.panel, "Cash paid").value() == -offer.cash_to(0)


def test_cancel_keeps_the_estimate_and_leaves_no_games_running(user):
    def is_playing():
        return any(thread.name.startswith("games") for thread in threading.enumerate())

    user.model.games = 10**6
    user.page("Length", settle=False)
    until(lambda: is_playing() and user.panel.pane.figure and user.window.status.cancel.isVisible())
    press(user.window.status, "Cancel")
    assert user.headline.startswith("Half of games end")
    until(lambda: not is_playing(), seconds=5)


@pytest.mark.parametrize("board", [US, largest_monopoly(3)], ids=["us", "largest"])
def test_no_owner_hides_another_even_at_a_corner(board):
    holdings = Holdings(board, ring_for(board), RIVALS, None)
    tags = [holdings.tag(square) for square in board.deeds]
    assert not any(one.intersects(other) for one, other in combinations(tags, 2))
