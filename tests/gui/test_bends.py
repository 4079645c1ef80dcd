from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from core import load
from core.race.board import Jump
from gui.race.art.points import in_cells, point
from tests.gui.test_race_tools import stroke
from tests.gui.user import LEFT, choose, until


def drawing(user):
    routes = user.view.art.routing.routes
    return {ends: (route.points.tolist(), route.bend.shade) for ends, route in routes.items()}


def on_body(user, jump, share):
    return user.view.to_pixels.map(point(user.view.art.route(jump).at(share) * 100)).toPoint()


def foot(user, jump):
    return user.view.to_pixels.map(user.view.art.ends(jump)[1]).toPoint()


def test_dragging_one_jump_or_adding_another_leaves_the_rest_as_they_were(user, tmp_path):
    user.show(load("classic"))
    before = drawing(user)
    stroke(user.view, foot(user, Jump(87, 24)), user.at(25))
    user.drag(61, 38)
    after = drawing(user)
    assert after.pop((87, 25))[1] == before.pop((87, 24))[1] and after.pop((61, 38))
    assert after == before
    edited, path = drawing(user), tmp_path / "still.boardodds"
    user.expect(choose(path))
    user.menu("File", "Save As")
    user.show(load("snakes"))
    user.window.files.open([str(path)])
    until(lambda: user.window.document.path == path)
    assert drawing(user) == edited


def test_a_jump_is_bent_by_hand_without_a_solve_and_tidied_when_asked(user):
    user.show(load("classic"))
    user.settle()
    chute, before, analysis = Jump(87, 24), drawing(user), user.model.analysis
    QTest.mouseClick(user.view, LEFT, pos=on_body(user, chute, 0.2))
    user.settle()
    handle = on_body(user, chute, 0.5)
    stroke(user.view, handle, handle + QPoint(60, 0))
    assert user.model.analysis is analysis and user.model.live.up_to_date
    assert analysis.board == user.board and user.board.plays_like(load("classic"))
    pointer = user.view.to_board((handle + QPoint(60, 0)).toPointF())
    assert user.view.art.route(chute).distance(in_cells(pointer)) < 0.1
    assert [ends for ends in before if before[ends] != drawing(user)[ends]] == [(87, 24)]
    middle = user.view.art.middle(chute)
    user.keys("Shift+Left")
    assert user.view.art.middle(chute).x() < middle.x()
    user.menu("Board", "Look", "Tidy")
    assert drawing(user) == before
    user.keys("Ctrl+Z", "Ctrl+Z")
    assert user.view.art.middle(chute) == middle
