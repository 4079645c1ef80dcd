from PySide6.QtCore import QPoint

from core import load
from core.story import Move
from gui.race.art import RaceArt
from tests.boards import race
from tests.gui.test_race_tools import right_click, stroke
from tests.gui.user import fill, press


def test_a_branch_is_drawn_with_the_path_tool_and_removed_by_a_right_click(user):
    user.show(before := race(30, shape="trail"))
    user.settle()
    user.keys("Ctrl+B", "D")
    press(user.view, "Branch")
    stroke(user.view, user.at(2), QPoint(3, 200))
    assert user.board == before and "ends on another" in user.view.note[1]
    below = user.at(3) - user.at(2)
    below = QPoint(0, 2 * below.x())
    stroke(user.view, user.at(2), user.at(2) + below, user.at(5) + below, user.at(5))
    new = user.board.squares - 30
    assert new > 3 and user.board.next == {2: (3, 5), 4: (5 + new,)}
    assert user.at(7).y() > user.at(3).y()
    right_click(user, user.at(7), "Remove the Way from 2 to 5")
    assert user.board.plays_like(before)
    user.keys("Ctrl+Z", "Ctrl+Z")
    assert user.board == before


def test_a_pawn_follows_the_curve_of_a_side_road(qapp):
    art = RaceArt(race(30, next={2: (3, 6)}))
    straight = (art.stand(2).center() + art.stand(6).center()) / 2
    middle = straight + art.detour(0, Move("fly", 2, 6), 0.5)
    assert art.square_at(straight) == 4 and art.square_at(middle) is None


def test_ur_keeps_its_lanes_when_it_is_resized(user):
    def longer(dialog):
        fill(dialog, "Squares", 16)
        press(dialog, "Resize")

    user.show(load("ur"))
    user.expect(longer)
    user.menu("Board", "Resize")
    assert user.board.squares == 16 and user.view.art.arms
